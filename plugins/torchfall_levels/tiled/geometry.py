"""Where Tiled's objects lie. Places are in pixels, with y down, as Tiled counts."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from torchfall.api import TILE, Cell
from torchfall_levels.rooms import Point
from torchfall_levels.tiled.limits import FARTHEST
from torchfall_levels.tiled.schema import Object
from torchfall_levels.tiled.warnings import Unusable


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: list[Point]) -> "Rectangle":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for y in (self.top, self.bottom) for x in (self.left, self.right)]

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def cells(self, slack: float = 0) -> Iterator[Cell]:
        """Those that it reaches into by more than `slack` pixels, and at least one."""

        def span(low: float, high: float) -> range:
            margin = min(slack, (high - low) / 2)
            first = math.floor((low + margin) / TILE)
            return range(first, max(first + 1, math.ceil((high - margin) / TILE)))

        return ((x, y) for y in span(self.top, self.bottom) for x in span(self.left, self.right))


def turned(where: str, shape: Object, points: list[Point]) -> list[Point]:
    """Where points of an object come to lie. It turns clockwise around its origin."""
    turn = complex(math.cos(angle := math.radians(shape.rotation)), math.sin(angle))
    places = [complex(shape.x, shape.y) + complex(x, y) * turn for x, y in points]
    if not all(abs(place) < FARTHEST for place in places):
        raise Unusable(f"{where}: it is too far away")
    return [(round(place.real, 4), round(place.imag, 4)) for place in places]


def outline(where: str, shape: Object) -> list[Point]:
    corners = [(each.x, each.y) for each in shape.polyline or shape.polygon or ()]
    return turned(where, shape, corners or Rectangle(0, 0, shape.width, shape.height).corners)
