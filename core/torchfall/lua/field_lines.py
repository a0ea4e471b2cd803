"""Finds the line of a field in a table that a mod's script writes, since Lua keeps no record."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment> --\[(?P<a>=*)\[.*?(?:\](?P=a)\]|\Z) | --[^\n]*)
    | \[(?P<b>=*)\[.*?(?:\](?P=b)\]|\Z)
    | "(?:\\.|[^"\\])*+"? | '(?:\\.|[^'\\])*+'?
    | \w+ | [=~<>]= | \S""",
    re.DOTALL | re.VERBOSE,
)
_OPENING = {"{", "(", "[", "function", "do", "if", "repeat"}
_CLOSING = {"}", ")", "]", "end", "until"}


class _Token(NamedTuple):
    """A word, a text or a sign of a script."""

    text: str
    line: int


def _tokens(script: str) -> Iterator[_Token]:
    line, last = 1, 0
    for found in _TOKEN.finditer(script):
        line, last = line + script.count("\n", last, found.start()), found.start()
        if not found["comment"]:
            yield _Token(found[0], line)


class _Tables:
    """The tables that one script writes. A place is the index of a token."""

    def __init__(self, script: str) -> None:
        self.tokens = list(_tokens(script))
        self._texts = [*(token.text for token in self.tokens), "", "", "", ""]

    def parts(self, opening: int) -> Iterator[int]:
        """Where each field of a table begins, or each argument of a call."""
        depth = 0
        for place in range(opening + 1, len(self.tokens)):
            text = self._texts[place]
            if depth == 0 and text in _CLOSING:
                return
            if depth == 0 and self._texts[place - 1] in ("{", "(", ",", ";"):
                yield place
            depth += (text in _OPENING) - (text in _CLOSING)

    def _table_at(self, place: int) -> int | None:
        """It is written there, or was last given to the variable that is."""
        texts = self._texts
        if texts[place] == "{":
            return place
        if texts[place + 1] not in (",", ";", ")", "}"):
            return None
        given = [texts[place], "=", "{"]
        return next((at + 2 for at in range(place, -1, -1) if texts[at : at + 3] == given), None)

    def _field(self, table: int, key: str | int) -> tuple[int, int] | None:
        """Where it begins, and where its value does."""
        texts, count = self._texts, 0
        for place in self.parts(table):
            if texts[place + 1] == "=":
                name, value = texts[place], place + 2
            elif texts[place] == "[":
                name, value = texts[place + 1].strip("\"'"), place + 4
            else:
                name, value, count = str(count), place, count + 1
            if str(key) == name or str(key).endswith(f":{name}"):
                return place, value
        return None

    def lines_to(self, place: int, keys: Sequence[str | int]) -> list[int]:
        """A line for each key, as far as they can be followed from the value at a place."""
        lines = []
        for key in keys:
            table = self._table_at(place)
            if table is None or (field := self._field(table, key)) is None:
                break
            lines.append(self.tokens[field[0]].line)
            place = field[1]
        return lines


def field_line(script: str, call: int, keys: Sequence[str | int]) -> int:
    """The keys lead down from the last argument of a call at that line. Lists count from 0.

    Where they cannot be followed, this is the line of the last that can, or else of the call.
    """
    tables = _Tables(script)
    calls = (at for at, token in enumerate(tables.tokens) if token == ("(", call))
    arguments = (place for at in calls for place in list(tables.parts(at))[-1:])
    return [call, *max((tables.lines_to(at, keys) for at in arguments), key=len, default=[])][-1]
