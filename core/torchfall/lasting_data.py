"""Lasting data: plain tables, which may be shared, circular or very deep. To be stored or sent,
they are made a flat list, in which a list of one number stands for the table in that place.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import msgpack

Table = dict[Any, Any] | list[Any]
WIDEST = 2**63
_ALWAYS_PLAIN = frozenset((str, float, bool, bytes, type(None)))
_ANY_BYTES = "surrogateescape"  # a Lua string need not be text


def tables_in(roots: Iterable[Table]) -> Iterator[Table]:
    """Each once, the roots too."""
    waiting, seen = list(roots), set()
    while waiting:
        if id(table := waiting.pop()) not in seen:
            seen.add(id(table))
            yield table
            values = table.values() if isinstance(table, dict) else table
            waiting += [value for value in values if isinstance(value, dict | list)]


def _is_plain(value: object) -> bool:
    if isinstance(value, int):
        return -WIDEST <= value < WIDEST
    return value is None or isinstance(value, str | float | bytes)


class Flattening:
    """Turns nested tables into the flat list, copying each table once."""

    def __init__(self) -> None:
        self._found: list[Any] = []
        self._places: dict[int, int] = {}
        self.strays: set[str] = set()
        """The types of what was left out for being no data."""

    def place_of(self, table: object) -> int:
        if id(table) not in self._places:
            self._places[id(table)] = len(self._found)
            self._found.append(table)
        return self._places[id(table)]

    def _flat(self, value: Any) -> object:
        if type(value) in _ALWAYS_PLAIN:
            return value
        if type(value) in (dict, list):
            return [self.place_of(value)]
        if isinstance(value, tuple):  # Python may share equal ones, which means nothing
            return [self.place_of(list(value))]
        if isinstance(value, dict | list):
            return [self.place_of(value)]
        if _is_plain(value):
            return int(value) if isinstance(value, int) and not isinstance(value, bool) else value
        self.strays.add(type(value).__name__)
        return None

    def _flat_table(self, table: Table) -> Table:
        if isinstance(table, list):
            is_flat = _ALWAYS_PLAIN.issuperset(map(type, table))
            return list(table) if is_flat else [self._flat(value) for value in table]
        if _ALWAYS_PLAIN.issuperset(map(type, table)):
            return {key: self._flat(value) for key, value in table.items()}
        self.strays.update(type(key).__name__ for key in table if not _is_plain(key))
        return {key: self._flat(value) for key, value in table.items() if _is_plain(key)}

    def tables(self) -> list[Table]:
        """Copies of all that has been given a place, and of all that those hold."""
        return [self._flat_table(table) for table in self._found]  # which grows meanwhile


def unflattened(flat: list[Table]) -> list[Table]:
    tables: list[Table] = [table.copy() for table in flat]
    for table in tables:
        for key, value in list(table.items() if isinstance(table, dict) else enumerate(table)):
            if isinstance(value, list):
                table[key] = tables[value[0]]
    return tables


def packed(flat: list[Table]) -> bytes:
    return msgpack.packb(flat, unicode_errors=_ANY_BYTES)


def unpacked(data: bytes) -> list[Table]:
    """The tables of a flat list that has been `packed`, joined up again."""
    return unflattened(msgpack.unpackb(data, strict_map_key=False, unicode_errors=_ANY_BYTES))
