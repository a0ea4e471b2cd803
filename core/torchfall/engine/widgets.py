"""Trees of widgets: checking and flattening one, changing a widget in it, and saving it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from torchfall.api import ui
from torchfall.content.registry import Registry
from torchfall.engine.bus import is_gone
from torchfall.errors import Mistake
from torchfall.protocol.messages import Node
from torchfall.text import shortened

_TEXTS = "id", "text", "title", "hint", "tooltip"
_VALUES = {ui.Toggle: bool, ui.TextField: str, ui.Slider: int | float, ui.Bar: int | float}


class Flat(NamedTuple):
    """A window's nodes, and the widget that each but the first has come from."""

    nodes: list[Node]
    widgets: list[ui.Widget]


def node_from(fields: dict[str, Any]) -> Node:
    try:
        return msgspec.convert(fields, Node)
    except msgspec.ValidationError as error:
        raise Mistake(f"a {fields['kind']} cannot be shown: {error}") from None


def node_of(widget: ui.Widget, depth: int, registry: Registry) -> Node:
    """A control whose function has gone with its mod is greyed."""
    fields: dict[str, Any] = asdict(widget) | {"kind": widget.kind, "depth": depth}
    del fields["visible"]
    fields.pop("children", None)
    for name in _TEXTS:
        if fields.get(name, "") != "":
            fields[name] = shortened(fields[name])
    if "sprite" in fields:
        fields["sprite"] = registry["sprites"].number(fields["sprite"])
    if is_gone(fields.pop("on_use", None)):
        fields["enabled"] = False
    if "value" in fields and not isinstance(fields["value"], _VALUES[ui.KINDS[widget.kind]]):
        raise Mistake(f"a {widget.kind}'s value cannot be {shortened(repr(fields['value']), 40)}")
    if isinstance(widget, ui.Bar):
        fields["value"] = round(min(1.0, max(0.0, widget.value)), 3)
    elif isinstance(widget, ui.TextField):
        fields["value"] = shortened(widget.value, widget.longest)
    elif isinstance(widget, ui.Slider) and not widget.low <= widget.high:
        raise Mistake("a slider's `low` is above its `high`")
    return node_from(fields)


def walk(
    widget: ui.Widget, depth: int = 1, *, hidden: bool = True
) -> Iterator[tuple[ui.Widget, int]]:
    """It and all that is in it, each with its depth."""
    if not (isinstance(widget, ui.Widget) and widget.kind):
        raise Mistake(f"expected a widget, got {shortened(repr(widget), 40)}")
    if depth > ui.DEEPEST:
        raise Mistake(f"widgets may be nested {ui.DEEPEST} deep")
    if hidden or widget.visible:
        yield widget, depth
        for child in getattr(widget, "children", ()):
            yield from walk(child, depth + 1, hidden=hidden)


def size_of(content: ui.Widget) -> int:
    """Raises `Mistake` past the limit, however large it is."""
    for count, _ in enumerate(walk(content), 1):
        if count > ui.MOST_WIDGETS:
            raise Mistake(f"a window may have {ui.MOST_WIDGETS} widgets")
    return count


def flattened(root: Node, content: ui.Widget, registry: Registry) -> Flat:
    size_of(content)
    shown = list(walk(content, hidden=False))
    nodes = [node_of(widget, depth, registry) for widget, depth in shown]
    return Flat([root, *nodes], [widget for widget, _ in shown])


def mapped(widget: ui.Widget, change: Callable[[ui.Widget], ui.Widget]) -> ui.Widget:
    """A copy in which each widget has gone through a function, but for new children."""
    changed, children = change(widget), getattr(widget, "children", ())
    if children and getattr(changed, "children", ()) is children:
        return replace(changed, children=[mapped(each, change) for each in children])
    return changed


def to_plain(widget: ui.Widget) -> dict[str, Any]:
    """Its kind, and those of its fields that are not as they begin. It must have no function."""
    kind = ui.KINDS[widget.kind]
    usual = {each.name: each.default for each in msgspec.structs.fields(kind)}
    fields = {name: value for name, value in asdict(widget).items() if value != usual[name]}
    if "children" in fields:
        fields["children"] = [*map(to_plain, fields["children"])]
    return {"kind": widget.kind} | fields


def from_plain(plain: dict[str, Any], depth: int = 1) -> ui.Widget:
    fields = dict(plain)
    if depth > ui.DEEPEST or "on_use" in fields:
        raise Mistake("it is damaged (a window in it cannot be shown)")
    if "children" in fields:
        fields["children"] = [from_plain(each, depth + 1) for each in fields["children"]]
    return ui.KINDS[fields.pop("kind")](**fields)
