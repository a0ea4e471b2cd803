"""Cuts a valid TOML text into its statements, in the order written, each with its full keys.

Only the ends of statements are found here; tomllib reads their keys. tomlkit cannot do this, since
it gathers the tables of a list in one place and so loses the order of the text.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

Keys = tuple[str | int, ...]
_STRINGS = r'"""(?:\\.|[^\\])*?"{3,5}|' + r"'{3}.*?'{3,5}|" + r""""(?:\\.|[^"\\])*"|'[^']*'"""
_TOKENS = re.compile(rf"{_STRINGS}|#[^\n]*|[][{{}}=\n]", re.DOTALL)


class Statement(NamedTuple):
    """A header, a key with its value, or a line with neither, whose `keys` are empty."""

    text: str
    line: int
    keys: Keys
    value_at: int
    """Where in `text` the value begins, or 0."""

    @property
    def is_header(self) -> bool:
        return bool(self.keys) and not self.value_at

    def is_under(self, keys: Keys) -> bool:
        return bool(self.keys) and self.keys[: len(keys)] == keys


def _keys_of(text: str) -> Iterator[str]:
    table = tomllib.loads(text)
    while isinstance(table, dict) and table:
        ((key, table),) = table.items()
        yield key


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    start = depth = value_at = 0
    for token in _TOKENS.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "=" and not value_at:
            value_at = token.end() - start
        elif token[0] == "\n" and not depth:
            yield text[start : token.end()], value_at
            start, value_at = token.end(), 0


def statements_of(text: str) -> list[Statement]:
    found, counts, line = [], Counter[Keys](), 1
    table: Keys = ()
    for piece, value_at in _pieces(text + "\n" * (text[-1:] not in "\n")):
        if value_at:
            keys = *table, *_keys_of(f"{piece[:value_at]}0")
        elif piece.lstrip().startswith("["):
            names, table = list(_keys_of(piece)), ()
            for number, name in enumerate(names, 1):
                table = *table, name
                counts[table] += number == len(names) and piece.lstrip().startswith("[[")
                table = (*table, counts[table] - 1) if counts[table] else table
            keys = table
        else:
            keys = ()
        found.append(Statement(piece, line, keys, value_at))
        line += piece.count("\n")
    return found


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKENS.findall(text) if token[0] == "#"]
