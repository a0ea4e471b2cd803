"""The warnings of a mod's maps: whatever the game cannot use is named and left out."""

import contextlib
from collections.abc import Collection, Iterable, Iterator

from torchfall.api import Mistake
from torchfall_levels.tiled.limits import MOST_WARNINGS


class Unusable(Mistake):
    """One tile, object or property that Tiled allows, and that the map can do without."""


class Warnings:
    """`where` is a file, and perhaps the place in it."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def say(self, line: str) -> None:
        if len(self._lines) <= MOST_WARNINGS and line not in self._lines:
            is_last = len(self._lines) == MOST_WARNINGS
            self._lines.append(f"{line.partition(': ')[0]}: and there is more" if is_last else line)

    def add(self, where: str, text: str) -> None:
        self.say(f"{where}: {text}")

    def of_others(self, where: str, names: Iterable[str], known: Collection[str] = ()) -> None:
        there = f"; there are {', '.join(known)}" if known else ""
        for name in (name for name in names if name not in known):
            self.add(where, f"the property {name!r} has no effect{there}")

    @contextlib.contextmanager
    def instead_of(
        self, kind: type[Mistake] = Unusable, outcome: str = "it is left out"
    ) -> Iterator[None]:
        """Such a mistake ends only the block."""
        try:
            yield
        except kind as mistake:
            self.say(f"{mistake}, so {outcome}")
