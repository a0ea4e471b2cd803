"""Packs pictures into one image, in rows of like height. The image can grow, and nothing moves."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
GAP = 1


def _shelf_height(height: int) -> int:
    """Rounded up, by an eighth of it at most if it is large, so that few shelves are half empty."""
    step = max(4, 1 << height.bit_length() >> 4)
    return -(-height // step) * step


class Shelves:
    """An image, bottom row first as a texture wants it, and the room that is left in it."""

    def __init__(self, width: int, height: int) -> None:
        self.image: Pixels = np.zeros((height, width, 4), np.uint8)
        self.fresh_rows: set[int] = set()
        """The rows of `image` at which pictures have begun and ended, until someone clears them."""
        self._ends: dict[int, dict[int, int]] = {}
        """By a shelf's height and its y, the x at which it has room."""
        self._top = GAP

    def grow(self, width: int, height: int) -> None:
        old, self.image = self.image, np.zeros((height, width, 4), np.uint8)
        self.image[: len(old), : old.shape[1]] = old

    def clear(self) -> None:
        self.image[: self._top], self._ends, self._top = 0, {}, GAP

    def put(self, pixels: Pixels) -> tuple[int, int] | None:
        """Its x and y, or None if there is no room."""
        (height, width), (rows, columns) = pixels.shape[:2], self.image.shape[:2]
        ends = self._ends.setdefault(shelf := _shelf_height(height), {})
        y = next((y for y, x in ends.items() if x + width + GAP <= columns), None)
        if y is None:
            if self._top + shelf + GAP > rows or width + 2 * GAP > columns:
                return None
            y, self._top = self._top, self._top + shelf + GAP
        x = ends.get(y, GAP)
        ends[y] = x + width + GAP
        self.image[y : y + height, x : x + width] = pixels[::-1]
        self.fresh_rows |= {y - GAP, y + height + GAP}
        return x, y
