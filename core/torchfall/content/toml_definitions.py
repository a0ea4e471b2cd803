"""Definitions and changes written as TOML: `[KIND.ID]`, and `[change.KIND."ID"]`."""

import functools
import operator
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from torchfall import api
from torchfall.content.registry import KINDS
from torchfall.content.validation import checked, checked_definition, fields_of
from torchfall.errors import Mistake, unknown
from torchfall.text_files import as_struct, by_field, parse_toml

Components = Mapping[str, type[api.Component]]
LAYER_FIELDS = "layer", "mask"
WRITABLE = {
    name: kind
    for name, kind in KINDS.items()
    if kind is not api.Custom and not any(f.required and f.is_code for f in fields_of(kind))
}


def _table(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(f"{what} must be a table")
    return value


def _layers(value: Any) -> Any:
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list):
        return value
    known = {name.lower(): int(layer) for name, layer in api.Layer.__members__.items()}
    for name in (name for name in names if str(name).lower() not in known):
        raise unknown("layer", str(name), known)
    return functools.reduce(operator.or_, (known[name.lower()] for name in names), 0)


def _fields(kind: type[msgspec.Struct], value: Any, what: str, parts: Components) -> dict[str, Any]:
    fields = by_field(_table(value, what), set(kind.__struct_fields__) - {"id"})
    for name in (field.name for field in fields_of(kind) if field.is_code and field.name in fields):
        raise Mistake(f"{name} is code: give it from Lua, with game.change")
    if "components" in fields:
        written = by_field(_table(fields["components"], "components"), parts, "component")
        fields["components"] = tuple(
            as_struct(_fields(parts[name], each, name, parts), parts[name])
            for name, each in written.items()
        )
    return fields | {name: _layers(fields[name]) for name in LAYER_FIELDS if name in fields}


def _definition(kind: type[api.Content], id: str, fields: dict[str, Any]) -> api.Content:
    for field in fields_of(kind):
        if field.required and field.name not in (*fields, "id"):
            raise Mistake(f"{id} needs `{field.name}`")
    checked_definition(made := kind(id, **fields), "", [])
    return made


def _change(kind: type[api.Content], id: str, fields: dict[str, Any]) -> api.Change:
    for field in (field for field in fields_of(kind) if field.name in fields):
        if field.name != "components":
            msgspec.convert(fields[field.name], field.type)
    return checked(api.Change(kind.kind, id, fields), "", id, [])


def _entries(parts: Components, values: dict[str, Any]) -> list[api.Content | api.Change]:
    tables = by_field(values, (*WRITABLE, "change", "version"), "kind")
    if tables.pop("version", 1) != 1:
        raise Mistake("this Torchfall reads only version 1 of a file of definitions")
    changes = by_field(_table(tables.pop("change", {}), "change"), KINDS, "kind")
    return [
        make(KINDS[kind], id, _fields(KINDS[kind], fields, f"{kind}.{id}", parts))
        for make, by_kind in ((_definition, tables), (_change, changes))
        for kind, table in by_kind.items()
        for id, fields in _table(table, kind).items()
    ]


def definitions_format(parts: Components) -> api.FileFormat:
    def read(texts: Mapping[str, str]) -> Iterator[tuple[str, api.Content | api.Change]]:
        for path, text in texts.items():
            entries = parse_toml(path, text, functools.partial(_entries, parts))
            yield from ((path, entry) for entry in entries)

    return api.FileFormat(folder="content", read=read)
