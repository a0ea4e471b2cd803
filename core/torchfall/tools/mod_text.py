"""Finds words in a mod's Lua and TOML files, so that a warning can name their file and line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from torchfall.lua.sources import Source

_QUOTED = r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_COMMENTS = {
    ".lua": re.compile(rf"{_QUOTED}|--\[(=*)\[(?s:.*?)(?:\]\2\]|\Z)|--.*"),
    ".toml": re.compile(rf"{_QUOTED}|#.*"),
}


class Found(NamedTuple):
    """A word, and `file:line`."""

    word: str
    where: str


class ModText:
    """A mod's files without their comments. Its tests are left out."""

    def __init__(self, source: Source) -> None:
        self._texts = {
            path: comments.sub(
                lambda found: found[1] or "\n" * found[0].count("\n"),
                re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", "replace")),
            )
            for path, data in sorted(source.files.items())
            for suffix, comments in _COMMENTS.items()
            if path.lower().endswith(suffix) and not path.lower().startswith("tests/")
        }

    def find(self, pattern: str, suffix: str = "") -> Iterator[Found]:
        """Each match of a pattern whose last group is the word."""
        for path, text in self._texts.items():
            line, counted = 1, 0
            for match in re.finditer(pattern, text) if path.lower().endswith(suffix) else ():
                start = match.start(match.re.groups)
                line, counted = line + text.count("\n", counted, start), start
                yield Found(match[match.re.groups], f"{path}:{line}")

    def places_of(self, word: str) -> list[str]:
        """Wherever it stands in quotes."""
        return [each.where for each in self.find(rf"""["']({re.escape(word)})["']""")]

    def line(self, where: str) -> str:
        path, _, number = where.rpartition(":")
        lines = self._texts.get(path, "").split("\n")
        return "".join(lines[int(number) - 1 :][:1]).strip() if number.isdecimal() else ""
