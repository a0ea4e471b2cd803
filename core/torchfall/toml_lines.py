"""Finds the line on which a value of a TOML text is written."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torchfall.toml_editing import TEXTS, Keys, only_keys, statements_of

_TOKENS = re.compile(rf"""{TEXTS}|#[^\n]*|[][{{}}=,]|[^][{{}}=,#"'\s]+""", re.DOTALL)


@dataclass
class _Open:
    """A list or an inline table whose end is yet to come."""

    keys: Keys
    is_list: bool
    index: int = 0
    entry_at: int | None = None


def _entries(keys: Keys, value: str) -> Iterator[tuple[Keys, int]]:
    """All that is inside a value, each with where it begins."""
    opened: list[_Open] = []
    for token in (each for each in _TOKENS.finditer(value) if each[0][0] != "#"):
        if token[0] in ("]", "}"):
            opened.pop()
        elif token[0] == ",":
            opened[-1].index, opened[-1].entry_at = opened[-1].index + 1, None
        elif opened and opened[-1].entry_at is None:
            opened[-1].entry_at = token.start()
            if opened[-1].is_list:
                yield (keys := (*opened[-1].keys, opened[-1].index)), token.start()
        elif token[0] == "=":
            key = value[opened[-1].entry_at : token.end()]
            yield (keys := (*opened[-1].keys, *only_keys(f"{key}0"))), token.start()
        if token[0] in ("[", "{"):
            opened.append(_Open(keys, token[0] == "["))


def _places(text: str) -> Iterator[tuple[Keys, int]]:
    start = 0
    for statement in statements_of(text):
        yield statement.keys, start
        if at := statement.value_at:
            entries = _entries(statement.keys, statement.text[at:])
            yield from ((keys, start + at + offset) for keys, offset in entries)
        start += len(statement.text)


def _folded(keys: Sequence[str | int]) -> list[str]:
    return [str(key).lower().replace("-", "_") for key in keys]


def toml_line(text: str, keys: Sequence[str | int]) -> int:
    """The line of the value that keys lead to, or else of the nearest table around it, or 0."""

    def shared(one: Sequence[object], other: Sequence[object]) -> int:
        return sum(itertools.takewhile(bool, (a == b for a, b in zip(one, other, strict=False))))

    def likeness(place: tuple[Keys, int]) -> tuple[int, int]:
        return shared(_folded(place[0]), _folded(keys)), shared(place[0], keys)

    best = max(_places(text), key=likeness, default=((), 0))
    return text.count("\n", 0, best[1]) + 1 if likeness(best)[0] else 0
