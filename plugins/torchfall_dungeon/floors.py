"""How a floor's rooms are laid out: as a loop, a hub, a gauntlet, or two wings with a key.

Every shape has the same number of fights, one shop, one chest and one exit, which are dead ends.
Shapes are drawn going east, and then turned at random.
"""

from collections.abc import Callable
from random import Random

from torchfall.api import Cell, RoomPlan, Side

FIRST_FIGHTS, MOST_FIGHTS = 9, 12
WIDE_RING = 10  # fights
LAIR_FLOORS = 4  # every so many floors, a walled-up room lies beside the exit
START = 0, 0
NORTH, EAST, SOUTH, WEST = Side.NORTH, Side.EAST, Side.SOUTH, Side.WEST


def beside(cell: Cell, side: Side) -> Cell:
    return cell[0] + side.step[0], cell[1] + side.step[1]


class _Map:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.types: dict[Cell, str] = {START: "start"}
        self.doors: dict[Cell, int] = {}

    def join(self, cell: Cell, side: Side) -> Cell:
        other = beside(cell, side)
        self.doors[cell] = self.doors.get(cell, 0) | side
        self.doors[other] = self.doors.get(other, 0) | side.opposite
        return other

    def grow(self, cell: Cell, side: Side, kind: str = "fight") -> Cell:
        self.types[beside(cell, side)] = kind
        return self.join(cell, side)

    def walk(self, cell: Cell, sides: list[Side]) -> list[Cell]:
        """A row of fights."""
        return [cell := self.grow(cell, side) for side in sides]

    def wind(self, cell: Cell, ahead: Side, aside: Side, count: int) -> list[Cell]:
        """A row of fights that sets off straight, and then bends now and then."""
        return self.walk(cell, [ahead, *self.random.choices((ahead, aside), (3, 2), k=count - 1)])

    def of_type(self, kind: str) -> list[Cell]:
        return [cell for cell, each in self.types.items() if each == kind]

    def branch(self, cells: list[Cell], kind: str) -> Cell:
        """A dead end at one of these rooms, or if they are built around, at any fight."""

        def openings(rooms: list[Cell]) -> list[tuple[Cell, Side]]:
            return [(c, side) for c in rooms for side in Side if beside(c, side) not in self.types]

        return self.grow(
            *self.random.choice(openings(cells) or openings(self.of_type("fight"))), kind
        )

    def depths(self) -> dict[Cell, int]:
        depths, queue = {START: 0}, [START]
        for cell in queue:
            for side in Side:
                if self.doors[cell] & side and beside(cell, side) not in depths:
                    depths[beside(cell, side)] = depths[cell] + 1
                    queue.append(beside(cell, side))
        return depths


def _loop(floor: _Map, fights: int) -> None:
    """A ring that can be taken either way round, with the exit on its far side."""
    width = 4 if fights >= WIDE_RING else 3
    ring = floor.walk(START, [EAST] * width + [NORTH] * 2 + [WEST] * (width - 1) + [SOUTH])
    floor.join(ring[-1], SOUTH)
    floor.grow((width, 2), EAST, "exit")
    floor.grow((2, 2), NORTH, "shop")
    spur = floor.walk((floor.random.choice((2, 3)), 0), [SOUTH] * (fights - len(ring)))
    floor.branch(spur or ring, "chest")


def _hub(floor: _Map, fights: int) -> None:
    """One fight in the middle, with an arm each to the shop, the chest and the exit."""
    hub, arms = floor.grow(START, EAST), ["exit", "shop", "chest"]
    floor.random.shuffle(arms)
    for index, (side, end) in enumerate(zip((EAST, NORTH, SOUTH), arms, strict=True)):
        length = (fights - 1 + index) // len(arms)
        bend = [WEST if side != EAST else floor.random.choice((NORTH, SOUTH))] * (length - 2)
        arm = floor.walk(hub, [side, side, *bend])
        floor.grow(arm[-1], side, end)


def _gauntlet(floor: _Map, fights: int) -> None:
    """One winding way, with no fight to skip. The shop comes just before the boss."""
    rows = floor.random.choice((3, 4))
    sides = [EAST] * rows + [NORTH] * 2 + [WEST] * fights
    way = floor.walk(START, sides[:fights])
    floor.grow(way[-1], WEST, "exit")
    floor.branch(way[-2:], "shop")
    floor.branch(way[2:4], "chest")


def _wings(floor: _Map, fights: int) -> None:
    """The exit is next to the start, and sealed. Its key lies at the end of one of two wings."""
    floor.grow(START, EAST, "exit")
    keyed = floor.wind(START, NORTH, WEST, (fights + 1) // 2)
    other = floor.wind(START, SOUTH, WEST, fights // 2)
    floor.grow(keyed[-1], NORTH, "key")
    floor.grow(other[-1], SOUTH, "chest")
    floor.branch(keyed[1:] + other[1:], "shop")


SHAPES: dict[str, Callable[[_Map, int], None]] = {
    "loop": _loop,
    "hub": _hub,
    "gauntlet": _gauntlet,
    "wings": _wings,
}


def _turned(random: Random, rooms: list[RoomPlan]) -> list[RoomPlan]:
    across, up, swaps = random.choice((1, -1)), random.choice((1, -1)), random.getrandbits(1)

    def moved(x: int, y: int) -> Cell:
        return (y * up, x * across) if swaps else (x * across, y * up)

    by_step = {side.step: side for side in Side}
    return [
        RoomPlan(
            *moved(room.x, room.y),
            room.type,
            sum(by_step[moved(*side.step)] for side in Side if room.doors & side),
            room.depth,
        )
        for room in rooms
    ]


def shaped(shape: str, random: Random, number: int) -> list[RoomPlan]:
    """The rooms of a numbered floor, in one of the `SHAPES`."""
    floor = _Map(random)
    SHAPES[shape](floor, min(FIRST_FIGHTS + number - 1, MOST_FIGHTS))
    if number % LAIR_FLOORS == 0:
        floor.branch(floor.of_type("exit"), "lair")
    depths = floor.depths().items()
    return _turned(random, [RoomPlan(*at, floor.types[at], floor.doors[at], n) for at, n in depths])


def any_shape(random: Random, number: int) -> list[RoomPlan]:
    """The first floor has no wings, so that a new player begins with only one way to go."""
    shapes = [shape for shape in SHAPES if number > 1 or shape != "wings"]
    return shaped(random.choice(shapes), random, number)
