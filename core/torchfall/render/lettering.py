"""Small pictures that the renderer draws by itself: figures, the arrow and the rings of heroes.

They are white, to be tinted, and are drawn in the world so that hostile shots can lie over them.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from torchfall.render.atlas import Atlas, Pixels

INK = 13, 11, 22, 255
LETTER_HEIGHT = 5
_LETTERS = "0123456789+-!()P"
_SHAPES = """
### .#. ### ### #.# ### ### ### ### ### ... .. # .# #. ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. .. # #. .# #.#
#.# .#. ### .## ### ### ### .#. ### ### ### ## # #. .# ###
#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .#. .. . #. .# #..
### ### ### ### ..# ### ### .#. ### ### ... .. # .# #. #..
"""
_ARROW = """
...#####...
...#####...
...#####...
###########
.#########.
..#######..
...#####...
....###....
.....#.....
"""
_HEART = """
.##.##.
#######
#######
.#####.
..###..
...#...
"""
RING_WIDTH, RING_HEIGHT = 22, 12


def _masks(grid: str) -> list[NDArray[np.bool_]]:
    rows = [line.split() for line in grid.strip().splitlines()]
    return [np.array([list(row) for row in shape]) == "#" for shape in zip(*rows, strict=True)]


def _outlined(mask: NDArray[np.bool_]) -> Pixels:
    mask = np.pad(mask, 1)
    pixels = np.zeros((*mask.shape, 4), np.uint8)
    for shift in np.ndindex(3, 3):
        pixels[np.roll(mask, (shift[0] - 1, shift[1] - 1), (0, 1))] = INK
    pixels[mask] = 255
    return pixels


def _ring(thickness: int) -> NDArray[np.bool_]:
    xs, ys = (np.arange(side) + 0.5 - side / 2 for side in (RING_WIDTH, RING_HEIGHT))

    def oval(less: int) -> NDArray[np.bool_]:
        squashed = xs / (RING_WIDTH / 2 - less), ys / (RING_HEIGHT / 2 - less)
        return np.asarray(np.hypot(*np.meshgrid(*squashed)) <= 1)

    return oval(0) & ~oval(thickness)


class Lettering:
    """Their frames. A letter stands on its bottom left, and the rest on their bottom middle."""

    def __init__(self, atlas: Atlas) -> None:
        self._letters = {
            letter: (
                atlas.once(_outlined(mask), (1, LETTER_HEIGHT + 1)),
                atlas.once(np.repeat(mask[..., None], 4, 2) * np.uint8(255), (0, LETTER_HEIGHT)),
                mask.shape[1] + 1,
            )
            for letter, mask in zip(_LETTERS, _masks(_SHAPES), strict=True)
        }
        shapes = [_outlined(_masks(grid)[0]) for grid in (_ARROW, _HEART)]
        self.arrow, self.heart = (atlas.once(s, (s.shape[1] / 2, len(s))) for s in shapes)
        middle = RING_WIDTH / 2 + 1, RING_HEIGHT / 2 + 1
        self.ring, self.thick_ring = (atlas.once(_outlined(_ring(n)), middle) for n in (1, 2))
        self.line = functools.lru_cache(512)(self._line)

    def _line(self, text: str, outlined: bool = True) -> tuple[list[tuple[int, int]], int]:
        """Each letter's frame and distance from the start, and the line's width."""
        letters, pen = [], 0
        for letter in text:
            with_outline, bare, advance = self._letters[letter]
            letters.append((with_outline if outlined else bare, pen))
            pen += advance
        return letters, pen - 1
