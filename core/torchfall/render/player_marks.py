"""Each player's number and colour, the same in every window, and the marks that heroes carry."""

import math
from typing import NamedTuple

from torchfall.protocol.messages import Member
from torchfall.render.batch import WHITE, Quad, colour
from torchfall.render.lettering import LETTER_HEIGHT, Lettering

COLOURS = "#ffc73d", "#6fdcf2", "#a5d95f", "#b49cff", "#f2cfa0", "#4c9cff", "#4fe0b0", "#b4bdd0"
"""None is red or pink, which are the enemies'."""
INK = colour("#0d0b16")
BOB_RATE = 5


class PlayerMark(NamedTuple):
    number: int
    colour: str

    @property
    def label(self) -> str:
        return f"P{self.number}"


def marks_of(party: list[Member]) -> dict[int, PlayerMark]:
    """By entity, in the order of joining."""
    ids = sorted(member.entity for member in party)
    return {id: PlayerMark(n + 1, COLOURS[n % len(COLOURS)]) for n, id in enumerate(ids)}


def arrow(lettering: Lettering, x: float, y: float, now: float) -> Quad:
    """What stands over the own hero."""
    return lettering.arrow, x, y + 1 + math.sin(now * BOB_RATE), 0, 0, 1, 1, WHITE


def plate(lettering: Lettering, square: int, mark: PlayerMark, x: float, y: float) -> list[Quad]:
    """What stands over a friend: its label on its colour, with a tail that points down."""
    (letters, width), tint = lettering.line(mark.label, False), colour(mark.colour)
    left, bottom = x - width / 2, y + 4
    return [
        (square, left - 2, bottom - 2, 0, 0, width + 4, LETTER_HEIGHT + 4, INK),
        (square, x - 1.5, bottom - 3, 0, 0, 3, 1, INK),
        (square, left - 1, bottom - 1, 0, 0, width + 2, LETTER_HEIGHT + 2, tint),
        (square, x - 0.5, bottom - 2, 0, 0, 1, 1, tint),
        *((frame, left + pen, bottom, 0, 0, 1, 1, INK) for frame, pen in letters),
    ]
