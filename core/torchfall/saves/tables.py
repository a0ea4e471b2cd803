"""Lasting data as a flat list of tables, so that it may be shared, circular or very deep."""

import logging
from typing import Any

log = logging.getLogger(__name__)

Table = dict[Any, Any] | list[Any]
WIDEST = 2**63


def _is_plain(value: object) -> bool:
    if isinstance(value, int):
        return -WIDEST <= value < WIDEST
    return value is None or isinstance(value, str | float | bytes)


class Flattening:
    def __init__(self) -> None:
        self._found: list[Any] = []
        self._places: dict[int, int] = {}
        self._strays: set[str] = set()

    def place_of(self, table: object) -> int:
        if id(table) not in self._places:
            self._places[id(table)] = len(self._found)
            self._found.append(table)
        return self._places[id(table)]

    def _flat(self, value: Any) -> object:
        if isinstance(value, tuple):  # Python may share equal ones, which means nothing
            return [self.place_of(list(value))]
        if isinstance(value, dict | list):
            return [self.place_of(value)]
        if _is_plain(value):
            return int(value) if isinstance(value, int) and not isinstance(value, bool) else value
        self._strays.add(type(value).__name__)
        return None

    def _flat_table(self, table: Table) -> Table:
        if isinstance(table, list):
            return [self._flat(value) for value in table]
        self._strays.update(type(key).__name__ for key in table if not _is_plain(key))
        return {key: self._flat(value) for key, value in table.items() if _is_plain(key)}

    def tables(self) -> list[Table]:
        """Copies of all that has been given a place, and of all that those hold."""
        flat = [self._flat_table(table) for table in self._found]  # which grows meanwhile
        if self._strays:
            log.warning("A save leaves out lasting data of the type %s", ", ".join(self._strays))
        return flat


def unflattened(flat: list[Table]) -> list[Table]:
    tables: list[Table] = [table.copy() for table in flat]
    for table in tables:
        for key, value in list(table.items() if isinstance(table, dict) else enumerate(table)):
            if isinstance(value, list):
                table[key] = tables[value[0]]
    return tables
