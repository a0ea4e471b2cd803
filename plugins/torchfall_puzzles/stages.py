"""A stage's text: an optional line `ROWS COLUMNS`, and then the grid."""

import logging
import re
import statistics
from typing import Annotated

from msgspec import Struct

from torchfall.api import Mistake, about

log = logging.getLogger(__name__)

PLAYER, EMPTY, PAVED, WATER = "L", ".", "_", "~"
TREE, ROCK, MUSHROOM, AXE, FLAMETHROWER = "T", "R", "+", "x", "*"
LOG, ICE, BOMB, FLASH, BEEHIVE = "o", "#", "!", "?", "&"
GROUNDS = EMPTY + PAVED + WATER
PIECES = TREE + ROCK + MUSHROOM + AXE + FLAMETHROWER + LOG + ICE + BOMB + FLASH + BEEHIVE
CHARACTERS = PLAYER + GROUNDS + PIECES
BEES = BEE_LAG = 3

Bees = Annotated[int, about("How many a beehive releases.", 1, 32)]
BeeLag = Annotated[int, about("How many moves behind the first one follows.", 1, 32)]
Darkness = Annotated[int, about("How many cells a player sees. 0 is all of them.", 0, 100)]


class Stage(Struct, frozen=True):
    rows: tuple[str, ...]
    header: str = ""
    """As the file gave it, whether or not it is true."""
    bees: Bees = BEES
    bee_lag: BeeLag = BEE_LAG
    darkness: Darkness = 0

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def size_line(self) -> str:
        return self.header or f"{self.height} {self.width}"

    @property
    def text(self) -> str:
        return "\n".join((self.size_line, *self.rows, ""))


def parse_stage(path: object, text: str) -> Stage:
    """Blank lines, and spaces around a line, do not count.

    The width is that of most rows, and the header decides a tie.
    """
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    size = lines and re.fullmatch(r"([0-9]{1,9})\s+([0-9]{1,9})", lines[0][1].strip())
    header_line, header = lines.pop(0) if size else (0, "")
    if not lines:
        raise Mistake(f"{path}, line {header_line + 1}, column 1: there is no grid")
    usual, said = (
        statistics.multimode(len(line.strip()) for _, line in lines),
        size and int(size[2]),
    )
    width, player = said if said and said in usual else usual[0], ""
    for number, line in lines:
        row, first = line.strip(), len(line) - len(line.lstrip()) + 1
        for column, character in enumerate(row, first):
            place = f"line {number}, column {column}"
            if character not in CHARACTERS:
                other = character.swapcase()
                hint = f"; case matters, so did you mean {other!r}?" * (other in CHARACTERS)
                raise Mistake(f"{path}, {place}: unknown character {character!r}{hint}")
            if character == PLAYER and player:
                raise Mistake(f"{path}, {place}: a second L, after the one at {player}")
            player = place if character == PLAYER else player
        if len(row) != width:
            raise Mistake(
                f"{path}, line {number}, column {first + min(len(row), width)}:"
                f" this row has {len(row)} cells, and should have {width}"
            )
    if not player:
        raise Mistake(f"{path}, line {lines[0][0]}, column 1: the grid has no L for the player")
    if size and (int(size[1]), int(size[2])) != (len(lines), width):
        log.warning(
            "%s, line %d: warning: the header says %s %s, but the grid has %d rows and %d columns",
            path, header_line, size[1], size[2], len(lines), width,
        )  # fmt: skip
    return Stage(tuple(line.strip() for _, line in lines), header.strip())
