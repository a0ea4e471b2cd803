"""Rooms before they exist: their places on a floor, and the grid that a generator paints.

A layout counts in tiles, with (0, 0) in the south-west corner.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Final

from msgspec import Meta, Struct

from torchfall.api.components import Component
from torchfall.api.fields import LARGEST, ThingId, about, refers_to
from torchfall.api.problems import Problem, problems_of
from torchfall.api.shapes import Cell, Share, Tiles, reachable, rectangle, roughened, scattered
from torchfall.api.space import TILE, Side
from torchfall.errors import Mistake

if TYPE_CHECKING:
    from torchfall.api.definitions import Content, FloorPlan, RoomGenerator

Find = Callable[[str, str], "Content | None"]
"""Gives the definition of a kind that has an id. `things` are all that can stand in a room."""
FLOOR_PAINTS = "ground", "wall", "pit", "paving"
Paint = Annotated[str, Meta(extra={"refers_to": "tiles", "or": FLOOR_PAINTS})]

BORDER = 2
"""The thickness of a room's outer wall, and so the depth of a doorway."""
MIN_ROOM_SIZE, MAX_ROOM_SIZE = 11, 128
RoomSide = Annotated[int, Meta(ge=MIN_ROOM_SIZE, le=MAX_ROOM_SIZE)]
MOST_PLACED, MOST_PATHS, MOST_POINTS = 2048, 64, 256
_Weight = Annotated[float, about("How often it is chosen.", 0, LARGEST)]
_Place = Annotated[float, about("In tiles; whole numbers are a tile's centre.", 0, MAX_ROOM_SIZE)]
_CLEAR_DEPTH = 3  # tiles inside a doorway that stay as they are


class RoomPlan(Struct, frozen=True):
    """One room of a floor. The room to the north is at `y + 1`."""

    x: Annotated[int, about("Its column on the floor.", -1000, 1000)]
    y: Annotated[int, about("Its row on the floor.", -1000, 1000)]
    type: Annotated[str, about("Decides which generators may furnish it.")]
    doors: Annotated[int, about("A sum of `Side` values.", 0, 15)]
    depth: Annotated[int, about("Doors between it and the start.", 0, 10_000)] = 0
    generator: Annotated[
        str, refers_to("room_generators", "Furnishes it. Empty chooses one by its type.")
    ] = ""
    size: Annotated[
        tuple[RoomSide, RoomSide] | None, about("In tiles, whatever its generator says.")
    ] = None


class Door(Struct, frozen=True):
    """A doorway three tiles wide, in the middle of a side."""

    side: Annotated[Side, about("The side of the room that it is in.")]
    column: Annotated[int, about("Of the middle tile of its inner end.")]
    row: Annotated[int, about("Of the middle tile of its inner end.")]
    leads_to: Annotated[str, about("The type of the room beyond.")]

    def cells(self, inward: int = 0) -> list[Cell]:
        """Its three tiles across, so many tiles further into the room."""
        out_x, out_y = self.side.step
        column, row = self.column - out_x * inward, self.row - out_y * inward
        return [(column + across * abs(out_y), row + across * abs(out_x)) for across in (-1, 0, 1)]

    def point(self, inward: float = 0) -> tuple[float, float]:
        """Its middle in pixels, so many tiles further into the room."""
        out_x, out_y = self.side.step
        return (self.column + 0.5 - out_x * inward) * TILE, (self.row + 0.5 - out_y * inward) * TILE


class Placement(Struct, frozen=True):
    """A thing that a room starts with."""

    thing: str
    x: float
    y: float
    """In tiles; whole numbers are the centre of a tile."""
    components: tuple[Component, ...] = ()
    name: str = ""
    """In a sketch, what its author calls it."""

    @property
    def cell(self) -> Cell:
        return round(self.x), round(self.y)


class Layout:
    """A room being generated: open ground inside a wall with doorways.

    Paint with a tile's id, or with `ground`, `wall`, `pit` or `paving` for the floor's own.
    The outer wall, the doorways and the tiles just inside them cannot be blocked.
    """

    plan: Final[Annotated[RoomPlan, about("The room's type, and its place on the floor.")]]
    floor: Final[Annotated[int, about("The floor, counted from 1.")]]
    floor_plan: Final[Annotated[FloorPlan | None, about("That of its floor, if it is on one.")]]
    width: Final[Annotated[int, about("In tiles, with the outer wall.")]]
    height: Final[Annotated[int, about("In tiles, with the outer wall.")]]
    centre: Final[Annotated[Cell, about("The middle tile.")]]
    doors: Final[Annotated[list[Door], about("Its doorways.")]]
    random: Final[Annotated[Random, about("This room's own random stream.")]]
    generator: Final[Annotated[RoomGenerator | None, about("The one that is painting it.")]]
    darkness: Annotated[float, about("Dims the light where nothing shines; 1 is black.", 0, 1)]

    def __init__(
        self, plan: RoomPlan, floor: int, size: Cell, beyond: Mapping[Side, str], random: Random,
        generator: RoomGenerator | None = None, find: Find = lambda kind, id: None,
        floor_plan: FloorPlan | None = None,
    ) -> None:  # fmt: skip
        self.plan, self.generator, self.darkness = plan, generator, 0
        self.paths: dict[str, list[tuple[float, float]]] = {}
        self.data: dict[str, Any] = {}
        """What the room's `data` begins as."""
        self.floor, self.floor_plan, self.find = floor, floor_plan, find
        self.width, self.height = size
        self.random = random
        self.centre = self.width // 2, self.height // 2
        inner_ends = {
            Side.NORTH: (self.centre[0], self.height - BORDER),
            Side.EAST: (self.width - BORDER, self.centre[1]),
            Side.SOUTH: (self.centre[0], BORDER - 1),
            Side.WEST: (BORDER - 1, self.centre[1]),
        }
        self.doors = [Door(side, *inner_ends[side], kind) for side, kind in beyond.items()]
        self.placements: list[Placement] = []
        self._tiles = dict.fromkeys(self.inside(-BORDER), "wall")
        self._tiles |= dict.fromkeys(self.inside(), "ground")
        self._kept: set[Cell] = set()
        self._doorways: set[Cell] = set()
        self._taken: set[Cell] = set()
        for door in self.doors:
            for inward in range(1 - BORDER, _CLEAR_DEPTH + 1):
                self._tiles |= dict.fromkeys(door.cells(inward), "ground")
                self._doorways.update(door.cells(inward))

    def painted(self, cell: Cell) -> str:
        """What a tile is painted with. Beyond the room, all is wall."""
        return self._tiles.get(cell, "wall")

    def inside(self, margin: Tiles = 0) -> list[Cell]:
        """Every tile within the outer wall, less a margin."""
        edge = BORDER + margin
        columns, rows = range(edge, self.width - edge), range(edge, self.height - edge)
        return [(x, y) for y in rows for x in columns]

    def is_free(self, cell: Cell) -> bool:
        """Whether a tile is bare ground or paving, with nothing placed and no doorway near."""
        return self.painted(cell) in ("ground", "paving") and not (
            cell in self._kept or cell in self._doorways or cell in self._taken
        )

    def keep_clear(self, cells: Iterable[Cell]) -> None:
        """From now on these tiles take no paint but ground and paving, and are not free."""
        self._kept.update(cells)

    def paint(self, tile: Paint, cells: Iterable[Cell]) -> None:
        """Give these tiles another kind."""
        is_plain = tile in ("ground", "paving")
        is_open = is_plain or not getattr(self.find("tiles", tile), "layer", True)
        for x, y in cells:
            within = BORDER <= x < self.width - BORDER and BORDER <= y < self.height - BORDER
            is_kept = not is_plain and (x, y) in self._kept
            if within and not is_kept and (is_open or (x, y) not in self._doorways):
                self._tiles[x, y] = tile

    def place(
        self, thing: ThingId, x: _Place, y: _Place, components: tuple[Component, ...] = ()
    ) -> None:
        """Have a prop, enemy, weapon or item stand on a tile, with any further components.

        If the floor plan has a `Substitute` for it, that stands there instead.
        """
        for substitute in self.floor_plan.substitutes if self.floor_plan else ():
            if substitute.placed == thing:
                if not substitute.things:
                    return
                thing = self.random.choice(substitute.things)
                break
        if len(self.placements) == MOST_PLACED:
            raise Mistake(f"a room may start with at most {MOST_PLACED} things")
        self.placements.append(Placement(thing, x, y, tuple(components)))
        self._taken.add((round(x), round(y)))

    def add_path(self, name: str, points: Sequence[tuple[_Place, _Place]]) -> None:
        """Name a path for `PathFollower`. With one point, it marks a place."""
        if len(self.paths) == MOST_PATHS or not 0 < len(points) <= MOST_POINTS:
            raise Mistake(f"a room may have {MOST_PATHS} paths, of 1 to {MOST_POINTS} points")
        if not all(0 <= x < self.width and 0 <= y < self.height for x, y in points):
            raise Mistake(f"the path {name} leaves the room")
        self.paths[name] = [((x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in points]

    def region(self, cell: Cell) -> list[Cell]:
        """The tiles that a fill from this one would paint."""
        alike = [each for each in self.inside() if self.painted(each) == self.painted(cell)]
        return sorted(reachable(cell, alike))

    def roughened(self, cells: Iterable[Cell], amount: Share = 0.5) -> list[Cell]:
        """A shape with a ragged edge."""
        return roughened(list(cells), amount, self.random)

    def scatter(
        self, weights: Mapping[Paint, _Weight], cells: Iterable[Cell], share: Share = 1
    ) -> None:
        """Paint a share of these tiles, each with a kind that is chosen by weight."""
        for cell, tile in scattered(weights, cells, share, self.random).items():
            self.paint(tile, [cell])

    def strew(
        self, weights: Mapping[ThingId, _Weight], cells: Iterable[Cell], share: Share = 1
    ) -> None:
        """On a share of those tiles that are free, place things that are chosen by weight."""
        free = filter(self.is_free, dict.fromkeys(cells))
        for cell, thing in scattered(weights, free, share, self.random).items():
            self.place(thing, *cell)

    def problems(self) -> list[Problem]:
        """Doors and things that cannot be walked to, things in walls, and broken paths."""
        return problems_of(self, self.find)

    def mirrored(self, cells: Iterable[Cell]) -> list[Cell]:
        """These tiles, and their mirror images in the other three quarters of the room."""
        right, top = self.width - 1, self.height - 1
        images = (((x, y), (right - x, y), (x, top - y), (right - x, top - y)) for x, y in cells)
        return sorted({cell for four in images for cell in four})

    def blob(
        self, x: Tiles, y: Tiles, size: Annotated[int, about("Tiles.", 0, 16_384)]
    ) -> list[Cell]:
        """A rounded, uneven patch of about `size` tiles around one."""
        cells = {(x, y)}
        radius = 1 + (size / 3) ** 0.5
        for _ in range(size):
            if len(cells) >= size:
                break
            left = x + round(self.random.triangular(-radius, radius))
            bottom = y + round(self.random.triangular(-radius, radius) * 0.7)
            square = rectangle(left, bottom, 2, 2)
            if cells.intersection(square):
                cells.update(square)
        return sorted(cells)
