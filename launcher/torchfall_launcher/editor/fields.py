"""The widget for one field of a form, chosen by the field's declared type."""

import functools
import math
import re
from collections.abc import Callable
from typing import Any

from msgspec import inspect

from torchfall import api
from torchfall.errors import Mistake
from torchfall.folders import cache_folder, write_atomically
from torchfall.text import LONGEST_TEXT
from torchfall.translatable import joined, tr, trn
from torchfall_launcher.editor.context import EditorContext
from torchfall_launcher.editor.id_options import offered_option, option_for, options_for
from torchfall_launcher.editor.import_dialog import PictureChooser
from torchfall_launcher.editor.pickers import Option, Picker
from torchfall_launcher.editor.toml_form_model import Lists, Node, Numbers, spoken
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Rect

NOT_SET = tr("Not set")
LAYERS = {str(each.name).lower(): int(each) for each in api.Layer}


def _needed_number(low: float, high: float, *, is_whole: bool) -> str:
    if not math.isfinite(high - low):
        return tr("It must be a whole number.") if is_whole else tr("It must be a number.")
    bounds = {"low": f"{low:,.10g}", "high": f"{high:,.10g}"}
    if is_whole:
        return tr("It must be a whole number from {low} to {high}.", **bounds)
    return tr("It must be a number from {low} to {high}.", **bounds)


def _number(text: str, kind: inspect.Type) -> float:
    assert isinstance(kind, Numbers)
    low, high = -math.inf if kind.ge is None else kind.ge, math.inf if kind.le is None else kind.le
    is_whole = isinstance(kind, inspect.IntType)
    is_number = re.fullmatch(r"-?\d{1,15}" if is_whole else r"-?(\d+\.?|\d*\.\d+)", text.strip())
    if not (is_number and low <= float(text) <= high):
        raise Mistake(_needed_number(low, high, is_whole=is_whole))
    return int(number) if (number := float(text)).is_integer() else number


def _parsed(text: str, node: Node) -> Any:
    kind, parts = node.kind, [each.strip() for each in text.split(",") if each.strip()]
    if isinstance(kind, Lists):
        return parts
    if isinstance(kind, inspect.StrType):
        if kind.pattern and text and not re.search(kind.pattern, text):
            raise Mistake(
                tr(
                    "It must be such as {example}.",
                    example=", ".join(node.examples) or node.default or kind.pattern,
                )
            )
        return text if text or node.required else None
    if not (parts or node.required):
        return None
    if not isinstance(kind, inspect.TupleType):
        return _number(text.replace(",", "."), kind)
    if len(parts) != len(kind.item_types):
        raise Mistake(
            trn(
                "It must be {n} number.",
                "It must be {n} numbers, with a comma between.",
                len(kind.item_types),
            )
        )
    return list(map(_number, parts, kind.item_types))


def _in_short(name: str, value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return joined(": ", (spoken(name), str(len(value))))
    if isinstance(value, str):
        return "" if name == "description" else value.rpartition(":")[2]
    return joined(": ", (spoken(name), shown(value)))


def shown(value: Any) -> str:
    if isinstance(value, dict):
        parts = sorted(value.items(), key=lambda part: not isinstance(part[1], str | list))
        return joined(", ", filter(None, (_in_short(*part) for part in parts)))
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def words_of(node: Node) -> list[str]:
    """Of a field that holds any number of some known words: those words."""
    if node.is_layers:
        return list(LAYERS)
    if not isinstance(node.kind, Lists):
        return []
    if isinstance(kind := node.item.kind, inspect.LiteralType):
        return list(map(str, kind.values))
    offered = node.table.choices(node.where) if isinstance(kind, inspect.StrType) else []
    return list(dict.fromkeys((*offered, *chosen_words(node)))) if offered else []


def chosen_words(node: Node) -> list[str]:
    words = node.value if isinstance(node.value, list) else filter(None, [node.value])
    if not node.is_layers:
        return [str(each).lower() for each in words]
    known = api.Layer.__members__
    masks = [each if isinstance(each, int) else known.get(str(each).upper(), 0) for each in words]
    return [name for name, bit in LAYERS.items() if any(bit & mask for mask in masks)]


def _is_typed(node: Node) -> bool:
    kind, item = node.kind, node.item
    if isinstance(kind, inspect.TupleType):
        return all(isinstance(each, Numbers) for each in kind.item_types)
    is_text = isinstance(item.kind, inspect.StrType) and "refers_to" not in item.extra
    return is_text or isinstance(kind, Numbers)


def _summary(node: Node) -> str:
    if summary := node.table.summary(node.where):
        return summary
    if node.is_components or isinstance(node.kind, inspect.DictType):
        return joined(", ", (each.label for each in node.children)) or tr("None")
    if node.item.declaration and isinstance(node.kind, Lists):
        return tr("{count} in all", count=len(node.children)) if node.children else tr("None")
    return tr("None") if node.value is None else shown(node.value) or tr("As usual")


class FieldWidgets:
    """Draws the widget for a field of a form, and writes what is entered into the file."""

    def __init__(self, context: EditorContext, enter: Callable[[Node], object]) -> None:
        self._context, self._enter = context, enter
        self._typed = "", 0, "", ""
        """Of the line being typed: its key, the edition that it left, its text and its fault."""

    def draw(self, node: Node, key: str, area: Rect) -> None:
        context, ui, kind = self._context, self._context.ui, node.kind
        if not node.word and (sentence := node.table.summary(node.where)):
            if context.sentence(key, area, sentence):
                self._enter(node)
        elif words_of(node):
            text = joined(", ", map(spoken, chosen_words(node))) or tr("None")
            if context.row(key, area, NOT_SET if node.value is None else text, "folder"):
                self._enter(node)
        elif isinstance(kind, inspect.BoolType):
            self._put(node, ui.toggle(key, area, bool(node.value)))
        elif isinstance(kind, inspect.LiteralType):
            self._put(node, ui.stepper(key, area, kind.values, node.value, _literal))
        elif isinstance(kind, inspect.StrType) and (
            "refers_to" in node.extra or node.table.choices(node.where)
        ):
            self._reference(node, key, area)
        elif _is_typed(node):
            self._entry(node, key, area)
        elif isinstance(kind, (*Lists, inspect.StructType, inspect.DictType)):
            wrong = any(each.lacks for each in (node, *node.children))
            needs = joined(", ", map(spoken, node.lacks))
            text = tr("Needs {needs}", needs=needs) if needs else _summary(node)
            tint = theme.RED if wrong else theme.BRIGHT
            look = "warning" if wrong else None if node.word else "folder"
            if context.row(key, area, text, look, tint):
                self._enter(node)
        else:
            ui.canvas.label(tr("Set this in the file itself"), area, theme.DIM)

    def _put(self, node: Node, value: Any) -> None:
        if value != node.value:
            node.put(value)

    def _entry(self, node: Node, key: str, area: Rect) -> None:
        context, ui = self._context, self._context.ui
        is_typed = self._typed[:2] == (ui.focus, context.workspace.revision) and ui.focus == key
        before, trouble = self._typed[2:] if is_typed else (shown(node.value), "")
        hint = NOT_SET * (node.value is None)
        had_caret = ui.typing and ui.editor.key == key
        text, _ = ui.entry(key, area, before, max(LONGEST_TEXT, len(before)), hint)
        if ui.focus == key == ui.editor.key and not had_caret and text == before:
            ui.editor.apply("select_all")
        if text != before:
            try:
                node.put(_parsed(text, node), (node.table.declaration, node.keys))
                trouble = ""
            except Mistake as mistake:
                trouble = str(mistake)
            self._typed = key, context.workspace.revision, text, trouble
        if trouble:
            ui.canvas.outline(area, theme.RED)
            context.hint = trouble
        elif re.fullmatch("#[0-9a-fA-F]{6}", text):
            ui.canvas.fill(Rect(area.right - 44, area.y + 4, 40, area.height - 8), text)

    def _reference(self, node: Node, key: str, area: Rect) -> None:
        context, id, kind = self._context, shown(node.value), node.extra.get("refers_to")
        option = option_for(context, kind, context.full(id)) if kind and id else Option(id, id)
        for each in node.table.choices(node.where):
            if each == id and isinstance(each, api.Choice):
                option = offered_option(context, node, each)
        tint = theme.BRIGHT if option.label else theme.GOLD if node.required else theme.DIM
        label = option.label or (tr("Choose one") if node.required else tr("None"))
        if context.row(key, area, label, option.look(), tint):
            chosen = functools.partial(self._choose, node)
            fetch = (
                tr("Import a picture"),
                lambda: context.app.open(PictureChooser(context, node.put)),
            )
            other = fetch if kind == "sprites" else None
            context.app.open(Picker(context, node.label, options_for(context, node), chosen, other))

    def _choose(self, node: Node, id: str) -> None:
        node.put(id)
        sound = self._context.registry["sounds"].get(self._context.full(id))
        if sound and node.extra.get("refers_to") == "sounds":
            path = cache_folder() / "assets" / f"{sound.digest}{sound.suffix}"
            write_atomically(path, sound.data, durable=False)
            self._context.app.audio.play(path)


def _literal(value: object) -> str:
    return NOT_SET if value is None else spoken(str(value))
