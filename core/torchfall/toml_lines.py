"""Finds the line on which a value of a TOML text is written."""

import itertools
import uuid
from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError

from torchfall.text import field_name
from torchfall.toml_statements import Statement, statements_of


def _folded(keys: Sequence[str | int]) -> list[str]:
    return [field_name(str(key)) for key in keys]


def _shared(one: Sequence[object], other: Sequence[object]) -> int:
    return sum(itertools.takewhile(bool, (a == b for a, b in zip(one, other, strict=False))))


def _lines_into(statement: Statement, keys: Sequence[str | int]) -> int:
    """How far down a long value an entry of it is. tomlkit keeps no places, so it is marked."""
    try:
        document = tomlkit.parse(f"v ={statement.text[statement.value_at :]}")
    except ParseError:  # it allows less nesting than tomllib
        return 0
    holder: Any = document
    at: str | int = "v"
    for key in keys:
        if not isinstance(part := holder[at], list | dict):
            break
        names = range(len(part)) if isinstance(part, list) else part
        if not (alike := [name for name in names if _folded([name]) == _folded([key])]):
            break
        holder, at = part, key if key in alike else alike[0]
    holder[at] = mark = uuid.uuid4().hex
    return document.as_string().partition(mark)[0].count("\n")


def toml_line(text: str, keys: Sequence[str | int]) -> int:
    """The line of the value that keys lead to, or else of the nearest table around it, or 0."""
    statements = statements_of(text)
    scores = [(_shared(_folded(s.keys), _folded(keys)), _shared(s.keys, keys)) for s in statements]
    if not (best := max(scores, default=(0, 0)))[0]:
        return 0
    found = statements[scores.index(best)]
    is_inside = found.value_at and len(found.keys) == best[0] < len(keys)
    return found.line + (_lines_into(found, keys[best[0] :]) if is_inside else 0)
