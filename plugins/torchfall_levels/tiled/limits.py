"""How much a mod's maps may ask for. Small files can stand for a great deal of work."""

from torchfall.api import Mistake

MOST_BYTES, DEEPEST = 4 << 20, 32
MOST_FRAMES, LARGEST_SHEET = 64, 1024
MOST_WARNINGS = 100
FARTHEST = 1_000_000
"""In pixels, from a map's origin."""


class TokenBucket:
    def __init__(self, most: int, what: str) -> None:
        self._left, self._refusal = most, f"a mod's maps may have at most {most:,} {what}"

    def refusal(self, where: str) -> Mistake:
        return Mistake(f"{where}: {self._refusal}")

    def spend(self, amount: int, where: str) -> None:
        if amount > self._left:
            raise self.refusal(where)
        self._left -= amount


class Allowances:
    """For all the maps of one mod together."""

    def __init__(self) -> None:
        self.cells = TokenBucket(2_000_000, "cells in their layers")
        self.covered = TokenBucket(2_000_000, "cells covered by tiles")
        self.shapes = TokenBucket(100_000, "uses of collision shapes")
        self.images = TokenBucket(16_000_000, "pixels in their images")
        self.drawing = TokenBucket(64_000_000, "pixels to cut, turn and stack")
        self.sheets = TokenBucket(4_000_000, "pixels in the sprites that are made of them")
        self.definitions = TokenBucket(900, "different stacks of tiles, props and enemies")
