"""What the tools do to a sketch's regions and names. Each gives a new sketch."""

from dataclasses import replace

import msgspec

from torchfall.api import BORDER, Cell, Sketch
from torchfall.errors import Mistake
from torchfall.translatable import tr

Corners = tuple[Cell, Cell]


def spanned(width: int, height: int, one: Cell, other: Cell) -> Corners:
    """The rectangle between two tiles, as far as it is within a room of that size."""
    (west, east), (south, north) = (
        sorted(min(max(at, BORDER), BORDER + side - 1) for at in pair)
        for *pair, side in zip(one, other, (width, height), strict=True)
    )
    return (west, south), (east, north)


def region_at(sketch: Sketch, cell: Cell) -> str:
    """The smallest there, or else the empty name."""
    sizes = {
        name: (east - west + 1) * (north - south + 1)
        for name, ((west, south), (east, north)) in sketch.regions.items()
        if west <= cell[0] <= east and south <= cell[1] <= north
    }
    return min(sizes, key=sizes.__getitem__, default="")


def opposite_corner(sketch: Sketch, name: str, cell: Cell) -> Cell | None:
    """If the tile is a corner of that region."""
    (west, south), (east, north) = sketch.regions[name]
    is_corner = cell[0] in (west, east) and cell[1] in (south, north)
    return (west + east - cell[0], south + north - cell[1]) if is_corner else None


def with_region(sketch: Sketch, name: str, one: Cell, other: Cell) -> Sketch:
    corners = spanned(sketch.width, sketch.height, one, other)
    return replace(sketch, regions=sketch.regions | {name: corners})


def without_region(sketch: Sketch, name: str) -> Sketch:
    return replace(sketch, regions={n: each for n, each in sketch.regions.items() if n != name})


def shifted(sketch: Sketch, name: str, start: Cell, end: Cell) -> Sketch:
    """It stops at the room's edge."""
    (west, south), (east, north) = sketch.regions[name]
    dx = min(max(end[0] - start[0], BORDER - west), BORDER + sketch.width - 1 - east)
    dy = min(max(end[1] - start[1], BORDER - south), BORDER + sketch.height - 1 - north)
    return with_region(sketch, name, (west + dx, south + dy), (east + dx, north + dy))


def with_name(sketch: Sketch, target: int | str, name: str) -> Sketch:
    """`target` is a thing's number or a region's name."""
    if isinstance(target, int):
        things = list(sketch.things)
        things[target] = msgspec.structs.replace(things[target], name=name)
        return replace(sketch, things=things)
    if name in sketch.regions:
        raise Mistake(tr("there is a region called {name} already", name=name))
    regions = {name if old == target else old: each for old, each in sketch.regions.items()}
    return replace(sketch, regions=regions)
