"""For translators: the editor's texts that derive from declarations, and are not written out."""

from collections.abc import Iterator

from msgspec import Struct, inspect, structs

from torchfall import api
from torchfall.content.data import formats_of
from torchfall.content.lookup import RegistryLookup
from torchfall.content.registry import Registry
from torchfall.content.toml_definitions import WRITABLE
from torchfall.content.validation import fields_of
from torchfall.tools.extraction import Text
from torchfall_launcher.editor import pages
from torchfall_launcher.editor.fields import LAYERS
from torchfall_launcher.editor.sketch_view import SIGNS
from torchfall_launcher.editor.toml_form_model import Lists, adding, one_of, purpose_of, spoken
from torchfall_launcher.editor.toolbox import TOOLS

WHERE = "editor"
PICKED_KINDS = "tiles", "room_generators"
"""Only the editor shows their names and descriptions."""


def _of_type(kind: inspect.Type, name: str, seen: set[type]) -> Iterator[str]:
    match kind:
        case inspect.Metadata():
            extra = kind.extra or {}
            if not extra.get("unlisted"):
                yield (kind.extra_json_schema or {}).get("description", "")
                yield from map(spoken, extra.get("or", ()))
                yield from [adding(extra["one_of"])] if "one_of" in extra else ()
                yield from _of_type(kind.type, name, seen)
        case inspect.UnionType():
            yield from _of_type(kind.types[0], name, seen)
        case inspect.DictType():
            yield from _of_type(kind.value_type, name, seen)
        case inspect.LiteralType():
            yield from (spoken(str(each)) for each in kind.values if each is not None)
        case inspect.StructType():
            yield from _of_declaration(kind.cls, seen)
        case _ if isinstance(kind, Lists):
            yield from [one_of(name)] * _has_rows(kind.item_type)
            yield from _of_type(kind.item_type, name, seen)


def _has_rows(item: inspect.Type) -> bool:
    """Whether a list of these has a row for each. One of plain words is typed on a line."""
    if isinstance(item, inspect.Metadata):
        return "refers_to" in (item.extra or {}) or _has_rows(item.type)
    return not isinstance(item, inspect.LiteralType)


def _of_declaration(
    declaration: type[Struct], seen: set[type], *, is_page: bool = False
) -> Iterator[str]:
    """A page's own form does not show its purpose."""
    yield "" if is_page else purpose_of(declaration)
    if declaration in seen:
        return
    seen.add(declaration)
    names = {each.name: each.encode_name for each in structs.fields(declaration)}
    for each in (e for e in fields_of(declaration) if not e.is_code and e.name != "id"):
        if not each.extra.get("unlisted"):
            yield spoken(names[each.name])
            yield from _of_type(inspect.type_info(each.type), names[each.name], seen)


def _texts(registry: Registry) -> Iterator[str]:
    seen, lookup = set[type](), RegistryLookup(registry)
    documents = [each for format in formats_of(registry.packs) for each in format.documents]
    titles = pages.TOWER, *map(pages.title_of, WRITABLE.values())
    for title in (*titles, *(each.title for each in documents if each.home)):
        yield from (title, pages.asking_for(title))
    tables = pages.ManifestFile.table, pages.SpriteFile.table, *(each.table for each in documents)
    for table in (*WRITABLE.values(), *filter(None, tables)):
        yield from _of_declaration(table, seen, is_page=True)
    for name, component in registry.components.items():
        yield spoken(name)
        yield from _of_declaration(component, seen)
    for given in (each for document in documents for each in document.form_texts(lookup)):
        yield from [given] if isinstance(given, str) else _of_declaration(given, seen)
    types = (type for each in registry.all(api.RoomGenerator) for type in each.types)
    yield from map(spoken, (*LAYERS, *TOOLS, *SIGNS, *types))
    for found in (each for kind in PICKED_KINDS for each in registry[kind].values()):
        yield from (found.name, found.description)


def form_texts(registry: Registry) -> Iterator[Text]:
    """Each label, help line and choice that the forms can show with this content."""
    for text in _texts(registry):
        yield Text(getattr(text, "template", text), "", WHERE)
