"""The free words in definitions, which nothing declares: tags, damage types and room types."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from torchfall import api

TAG, DAMAGE_TYPE, ROOM_TYPE = "tag", "damage_type", "room_type"
Word = tuple[str, str]
"""Its family, as `Keyword` has it, and the word itself."""

_BY_FIELD = {
    "tags": TAG, "tag": TAG, "floor_tags": TAG, "needs_tags": TAG,
    "damage_type": DAMAGE_TYPE, "weak_to": DAMAGE_TYPE, "resists": DAMAGE_TYPE,
    "types": ROOM_TYPE, "branches_from": ROOM_TYPE,
}  # fmt: skip
_PARTS = api.Component, api.Trigger


def words_in(fields: Struct | Mapping[str, Any]) -> Iterator[Word]:
    """Those of a definition, or of a change's fields, with its components and triggers."""
    for name, value in (asdict(fields) if isinstance(fields, Struct) else fields).items():
        for each in value if isinstance(value, tuple | list | dict) else [value]:
            if isinstance(each, _PARTS):
                yield from words_in(each)
            elif name in _BY_FIELD and isinstance(each, str) and each:
                yield _BY_FIELD[name], each
