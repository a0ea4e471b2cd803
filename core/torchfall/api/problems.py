"""What is wrong with a room as it is painted, before the game digs its way through."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from torchfall.api.components import Interactive, Obstacle, Pickup, Sensor, Spawner
from torchfall.api.fields import about
from torchfall.api.shapes import Cell, line, neighbours, reachable
from torchfall.api.space import TILE, Layer

if TYPE_CHECKING:
    from torchfall.api.layout import Find, Layout, Placement

_LAYERS = {"wall": Layer.WALL, "pit": Layer.PIT}


class Problem(Struct, frozen=True):
    """Something that the author of a room or a file should put right."""

    text: Annotated[str, about("A sentence.")]
    cells: Annotated[tuple[Cell, ...], about("The tiles that it is about.")] = ()


class Standing:
    """What a placed thing asks of the tiles around it."""

    def __init__(self, placed: Placement, find: Find) -> None:
        thing = find("things", placed.thing)
        parts = set(map(type, (*getattr(thing, "components", ()), *placed.components)))
        self.cell, self.name = placed.cell, thing.name if thing else placed.thing
        self.blocks, self.flies = Obstacle in parts, bool(getattr(thing, "flying", False))
        self.is_sought = bool(parts & {Interactive, Pickup} or (thing and thing.kind != "props"))
        """Whether a player must be able to walk up to it."""
        self.is_decoration = not (self.is_sought or parts & {Obstacle, Sensor, Spawner})


def _areas(walkable: set[Cell]) -> dict[Cell, int]:
    """Tiles that are joined have one number, which is the lower the larger their area is."""
    left, found = set(walkable), list[set[Cell]]()
    for cell in sorted(walkable):
        if cell in left:
            found.append(reachable(cell, left))
            left -= found[-1]
    found.sort(key=len, reverse=True)
    return {cell: number for number, area in enumerate(found) for cell in area}


def _of_things(
    things: list[Standing], layers: dict[Cell, int], joined: set[Cell]
) -> Iterator[Problem]:
    for thing in things:
        x, y = cell = thing.cell
        layer = layers.get(cell, Layer.WALL)
        beside = neighbours(cell) if thing.blocks else [cell]
        hangs = thing.is_decoration and not layers.get((x, y - 1), Layer.WALL) & Layer.WALL
        if layer & Layer.WALL and not hangs:
            yield Problem(f"{thing.name} stands in a wall.", (cell,))
        elif layer and not (layer & Layer.WALL or thing.flies):
            yield Problem(f"{thing.name} stands where nobody can walk.", (cell,))
        elif thing.is_sought and not thing.flies and joined.isdisjoint(beside):
            yield Problem(f"{thing.name} cannot be reached.", (cell,))


def _of_paths(layout: Layout, areas: dict[Cell, int]) -> Iterator[Problem]:
    for name, points in layout.paths.items():
        cells = [(int(x // TILE), int(y // TILE)) for x, y in points]
        if blocked := tuple(cell for cell in cells if cell not in areas):
            yield Problem(f"The path {name} has a point where nobody can walk.", blocked)
        for start, goal in () if blocked else itertools.pairwise(cells):
            if areas[start] != areas[goal]:
                gap = tuple(cell for cell in line(start, goal) if cell not in areas)
                yield Problem(f"The path {name} is broken: no way leads on.", gap)
    for placed in layout.placements:
        for part in placed.components:
            if isinstance(part, Spawner) and part.path and part.path not in layout.paths:
                yield Problem(f"A spawner's path {part.path} is not there.", (placed.cell,))


def problems_of(layout: Layout, find: Find) -> list[Problem]:
    tiles = {
        (x, y): layout.painted((x, y)) for x in range(layout.width) for y in range(layout.height)
    }
    by_paint = {
        paint: getattr(find("tiles", paint), "layer", _LAYERS.get(paint, 0)) & Layer.TERRAIN
        for paint in set(tiles.values())
    }
    layers = {cell: by_paint[paint] for cell, paint in tiles.items()}
    things = [Standing(placed, find) for placed in layout.placements]
    obstacles = {thing.cell for thing in things if thing.blocks}
    areas = _areas({cell for cell, layer in layers.items() if not layer} - obstacles)
    doors = [areas.get((door.column, door.row), 0) for door in layout.doors]
    main = min(doors, default=0)
    joined = {cell for cell, number in areas.items() if number == main}
    cut_off = [
        Problem(f"The {door.side.name.lower()} door cannot be reached.", tuple(door.cells()))
        for door, number in zip(layout.doors, doors, strict=True)
        if number != main
    ]
    return [*cut_off, *_of_things(things, layers, joined), *_of_paths(layout, areas)]
