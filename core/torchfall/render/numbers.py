"""Damage and healing numbers: a sum for each target, never over another or over a creature."""

import bisect
import math
from dataclasses import dataclass
from typing import NamedTuple

from torchfall.render.batch import Quad, colour
from torchfall.render.lettering import LETTER_HEIGHT, Lettering

MOST_NUMBERS = 16
SECONDS, FADE_SECONDS = 0.7, 0.15
"""After the last hit. Until then, another hit is added to it."""
LONGEST_SUM_SECONDS = 2.5
ABOVE, RISE, LINE = 7, 6, LETTER_HEIGHT + 2
MOST_RAISED = 28
Area = tuple[float, float, float, float]
"""Its bottom, its middle, its width and its height."""


class NumberStyle(NamedTuple):
    """A number's marks differ as well as its colour. A sum has that of its highest `rank`."""

    pattern: str
    colour: str
    rank: int = 0


@dataclass
class Number:
    """The sum of what an entity has just lost or gained. x and y are the top of its head."""

    entity: int
    amount: int
    style: NumberStyle
    born: float
    added: float
    x: float
    y: float


class Numbers:
    """Those that are in the air, oldest first."""

    def __init__(self, lettering: Lettering) -> None:
        self._lettering = lettering
        self.shown: dict[tuple[int, bool], Number] = {}

    def add(
        self, entity: int, amount: int, style: NumberStyle, now: float, place: tuple[float, float]
    ) -> None:
        key = entity, style.pattern[0] == "+"
        if (old := self.shown.get(key)) and now < old.born + LONGEST_SUM_SECONDS:
            old.amount, old.added, (old.x, old.y) = old.amount + amount, now, place
            old.style = max(old.style, style, key=lambda each: each.rank)
        else:
            self.shown[key] = Number(entity, amount, style, now, now, *place)
        if len(self.shown) > MOST_NUMBERS:
            del self.shown[min(self.shown, key=lambda each: self.shown[each].added)]

    def quads(self, now: float, taken: list[Area]) -> list[Quad]:
        """One that would touch what is `taken`, or an older one, goes higher, or is left out."""
        self.shown = {key: each for key, each in self.shown.items() if now < each.added + SECONDS}
        quads: list[Quad] = []
        taken = sorted(taken)
        for number in self.shown.values():
            letters, width = self._lettering.line(number.style.pattern.format(abs(number.amount)))
            x = number.x
            y = number.y + ABOVE + RISE * math.sqrt(min(1, max(0, now - number.born) / SECONDS))
            highest = y + MOST_RAISED
            for bottom, middle, wide, high in taken:
                if (
                    abs(x - middle) < (width + wide) / 2 + 2
                    and bottom - LINE < y < bottom + high + 1
                ):
                    y = bottom + high + 1
            if y <= highest:
                bisect.insort(taken, (y, x, width, LINE - 1))
                left = round(min(1, (number.added + SECONDS - now) / FADE_SECONDS), 1)
                tint = colour(number.style.colour, left)
                quads += [(it, x - width / 2 + pen, y, 0, 0, 1, 1, tint) for it, pen in letters]
        return quads
