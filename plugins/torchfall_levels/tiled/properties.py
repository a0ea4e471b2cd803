"""Tiled's custom properties, as the fields of the game's own declarations."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from torchfall.api import Layer, Mistake

BLOCKS = {"wall": Layer.WALL, "pit": Layer.PIT, "obstacle": Layer.OBSTACLE, "nothing": Layer.NONE}


def tidied(properties: Mapping[str, Any] | None) -> dict[str, Any]:
    """Names are in any letter case, with spaces or dashes."""
    return {
        re.sub(r"[\s-]+", "_", name.strip().lower()): v.strip() if isinstance(v, str) else v
        for name, v in (properties or {}).items()
    }


def keyword(text: object, words: Collection[str]) -> str:
    """One of the words, whatever its letter case, or else the text as it is."""
    return lower if (lower := str(text).strip().lower()) in words else str(text).strip()


def blocking(where: str, properties: Mapping[str, Any]) -> Layer | None:
    word = keyword(properties.get("blocks", ""), BLOCKS)
    if word and word not in BLOCKS:
        raise Mistake(f"{where}: `blocks` is {word!r}, and must be one of {', '.join(BLOCKS)}")
    return BLOCKS.get(word)


def as_fields(
    where: str, properties: Mapping[str, Any], kind: type[msgspec.Struct], names: Collection[str]
) -> dict[str, Any]:
    """Those that have these names, checked. A number may be a string, and a list always is."""
    values = {}
    for field in msgspec.structs.fields(kind):
        if field.name in names and field.name in properties:
            value = properties[field.name]
            if isinstance(field.default, tuple) and isinstance(value, str):
                value = value.replace(",", " ").split()
            try:
                values[field.name] = msgspec.convert(value, field.type, strict=False)
            except msgspec.ValidationError as error:
                raise Mistake(f"{where}: the property {field.name!r}: {error}") from None
    return values
