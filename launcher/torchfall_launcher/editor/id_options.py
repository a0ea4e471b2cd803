"""The ids that a field of a form can be set to, as options for a picker."""

import functools

from torchfall import api
from torchfall.translatable import english, joined, tr
from torchfall_launcher.editor.context import EditorContext
from torchfall_launcher.editor.pages import pages_of
from torchfall_launcher.editor.pickers import Option
from torchfall_launcher.editor.toml_form_model import Node, spoken

UNLISTED = "unlisted"
PLAIN = {"base:bolt"}
"""Preferred where one must be given, as it does nothing special."""


def option_for(context: EditorContext, kind: str, id: str) -> Option:
    found = context.registry[kind].get(id)
    look = functools.partial(context.art.of, kind, id)
    if isinstance(found, api.Content):
        about = joined(" ", filter(None, (found.description, f"({id})")))
        return Option(context.short(id), found.name, about, look)
    return Option(context.short(id), english(spoken(id)), id, look)


def _ids(context: EditorContext, kind: str) -> list[str]:
    """The mod's own come first, and are there even while it does not load."""
    family = api.Thing if kind == "things" else ()
    written = [
        context.full(page.name)
        for page in pages_of(context.draft)
        if page.kind and (page.kind.kind == kind or issubclass(page.kind, family))
    ]
    loaded = [
        id
        for id, each in context.registry[kind].items()
        if UNLISTED not in getattr(each, "tags", ())
        if not (kind == "things" and isinstance(each, api.HeroClass))
    ]
    loaded.sort(
        key=lambda id: (id == context.short(id), not context.registry.lookup("enemies", id))
    )
    return list(dict.fromkeys((*written, *loaded)))


def _sprites(context: EditorContext, node: Node) -> list[str]:
    """The mod's own come first, and then those that others of its kind have in this field."""
    kind = node.table.declaration
    alike = context.registry.all(kind) if issubclass(kind, api.Content) else []
    used = {getattr(each, str(node.name), "") for each in alike}
    return sorted(context.art.assets, key=lambda id: (id == context.short(id), id not in used))


def offered_option(context: EditorContext, node: Node, choice: str) -> Option:
    """For one of the choices that a document gives."""
    if not isinstance(choice, api.Choice):
        return Option(choice, english(choice) or tr("None"))
    if kind := node.extra.get("refers_to"):
        return option_for(context, kind, choice)
    return Option(str(choice), choice.label, choice.help)


def options_for(context: EditorContext, node: Node) -> list[Option]:
    """None at all for a field that takes any text."""
    if offered := node.table.choices(node.where):
        return [offered_option(context, node, each) for each in offered]
    if not (kind := node.extra.get("refers_to")):
        return []
    if kind == "sprites":
        return [option_for(context, kind, id) for id in _sprites(context, node)]
    words = [Option(each, spoken(each)) for each in node.extra.get("or", ())]
    return [*words, *(option_for(context, kind, id) for id in _ids(context, kind))]


def first_for(context: EditorContext, node: Node) -> str:
    """What a text that must be given begins as."""
    if node.extra.get("refers_to") == "sprites":
        return ""
    values = [each.value for each in options_for(context, node)]
    return next((each for each in values if each in PLAIN), [*values, *node.examples, ""][0])


def first_spawned(context: EditorContext) -> str:
    return next(iter(_ids(context, "enemies") or _ids(context, "things")))
