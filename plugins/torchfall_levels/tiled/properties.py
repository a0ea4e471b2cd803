"""Tiled's custom properties, as the fields of the game's own declarations."""

import contextlib
import re
from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from torchfall.api import Layer
from torchfall_levels.tiled.schema import Described, Property
from torchfall_levels.tiled.warnings import Warnings

BLOCKS = {"wall": Layer.WALL, "pit": Layer.PIT, "obstacle": Layer.OBSTACLE, "nothing": Layer.NONE}
TYPES = {"int": int, "float": float, "bool": bool}


def _entry(written: Property) -> tuple[str, Any]:
    """Names are in any letter case, with spaces or dashes. Lists and classes match no name."""
    name, value = re.sub(r"[\s-]+", "_", written.name.strip().lower()), written.value
    if written.type in ("class", "list"):
        return f"{name}({written.type})", ""
    with contextlib.suppress(KeyError, msgspec.ValidationError):
        return name, msgspec.convert(value, TYPES[written.type], strict=False)
    return name, value.strip() if isinstance(value, str) else value


def properties_of(part: Described) -> dict[str, Any]:
    listed = part.properties
    if isinstance(listed, dict):
        listed = [Property(name, value=value) for name, value in listed.items()]
    return dict(map(_entry, listed))


def keyword(text: object, words: Collection[str]) -> str:
    """One of the words, whatever its letter case, or else the text as it is."""
    return lower if (lower := str(text).strip().lower()) in words else str(text).strip()


def id_in(properties: Mapping[str, Any], name: str) -> str:
    """A check box or a table of that name is another game's, and no id."""
    value = properties.get(name)
    return str(value) if type(value) in (str, int) and value else ""


def blocking(warnings: Warnings, where: str, properties: Mapping[str, Any]) -> Layer | None:
    word = keyword(properties.get("blocks", ""), BLOCKS)
    if word and word not in BLOCKS:
        choices = ", ".join(BLOCKS)
        warnings.add(where, f"`blocks` is {word!r}, which has no effect; it may be {choices}")
    return BLOCKS.get(word)


def as_fields(
    warnings: Warnings,
    where: str,
    properties: Mapping[str, Any],
    kind: type[msgspec.Struct],
    names: Collection[str],
) -> dict[str, Any]:
    """Those that have these names, and fit. A number may be a string, and a list always is."""
    values = {}
    for field in msgspec.structs.fields(kind):
        if field.name in names and field.name in properties:
            value = properties[field.name]
            if isinstance(field.default, tuple) and isinstance(value, str):
                value = value.replace(",", " ").split()
            try:
                values[field.name] = msgspec.convert(value, field.type, strict=False)
            except msgspec.ValidationError as error:
                warnings.add(where, f"the property {field.name!r} is left out: {error}")
    return values
