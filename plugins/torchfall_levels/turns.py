"""The eight ways in which a room can lie: flipped, turned by quarters, or as it was drawn."""

from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from torchfall.api import BORDER, Cell, Layout, Sketch


def corners(one: tuple[float, float], other: tuple[float, float]) -> tuple[Cell, Cell]:
    """Of the rectangle between two opposite corners: the south-west and the north-east one."""
    (west, east), (south, north) = (
        sorted(map(round, pair)) for pair in zip(one, other, strict=True)
    )
    return (west, south), (east, north)


class Turn(NamedTuple):
    """The flips come first. Swapping x and y after one flip makes a quarter turn."""

    flips_x: bool
    flips_y: bool
    swaps: bool

    def _size(self, sketch: Sketch) -> Cell:
        return (sketch.height, sketch.width) if self.swaps else (sketch.width, sketch.height)

    def fits(self, sketch: Sketch, layout: Layout) -> bool:
        width, height = self._size(sketch)
        return width + 2 * BORDER <= layout.width and height + 2 * BORDER <= layout.height

    def of(self, sketch: Sketch) -> Sketch:
        def moved(x: float, y: float) -> tuple[float, float]:
            x = 2 * BORDER + sketch.width - 1 - x if self.flips_x else x
            y = 2 * BORDER + sketch.height - 1 - y if self.flips_y else y
            return (y, x) if self.swaps else (x, y)

        def cell(place: Cell) -> Cell:
            x, y = moved(*place)
            return int(x), int(y)

        places = [moved(each.x, each.y) for each in sketch.things]
        return Sketch(
            *self._size(sketch),
            {cell(place): tile for place, tile in sketch.tiles.items()},
            [replace(each, x=x, y=y) for each, (x, y) in zip(sketch.things, places, strict=True)],
            {name: [moved(*point) for point in points] for name, points in sketch.paths.items()},
            {name: cell(place) for name, place in sketch.marks.items()},
            {name: corners(moved(*a), moved(*b)) for name, (a, b) in sketch.regions.items()},
        )


def allowed(*, mirror: bool, turn: bool) -> list[Turn]:
    """Four with either, and all eight with both."""
    every = [Turn(*each) for each in product((False, True), repeat=3)]
    if mirror:
        return [each for each in every if turn or not each.swaps]
    return [each for each in every if sum(each) % 2 == 0] if turn else every[:1]
