"""How a floor's rooms are laid out.

A floor is a ring of fights next to the start, with branches grown from it. The exit, the shop and
the chests are dead ends, and the exit is as deep as a room can be put.
"""

from random import Random

from torchfall.api import Cell, RoomPlan, Side, rectangle

MOST_BRANCH_FIGHTS = 5


class _Map:
    def __init__(self) -> None:
        self.types: dict[Cell, str] = {}
        self.doors: dict[Cell, int] = {}

    def join(self, cell: Cell, side: Side) -> None:
        other = _beside(cell, side)
        self.doors[cell] = self.doors.get(cell, 0) | side
        self.doors[other] = self.doors.get(other, 0) | side.opposite

    def openings(self) -> list[tuple[Cell, Side]]:
        """Every place where a new room can be added to a fight room."""
        fights = [cell for cell, kind in self.types.items() if kind == "fight"]
        return [(c, side) for c in fights for side in Side if _beside(c, side) not in self.types]

    def grow(self, cell: Cell, side: Side, kind: str) -> Cell:
        self.types[_beside(cell, side)] = kind
        self.join(cell, side)
        return _beside(cell, side)

    def depths(self, start: Cell) -> dict[Cell, int]:
        depths, queue = {start: 0}, [start]
        for cell in queue:
            for side in Side:
                if self.doors[cell] & side and _beside(cell, side) not in depths:
                    depths[_beside(cell, side)] = depths[cell] + 1
                    queue.append(_beside(cell, side))
        return depths


def _beside(cell: Cell, side: Side) -> Cell:
    return cell[0] + side.step[0], cell[1] + side.step[1]


def ring_and_branches(random: Random, number: int) -> list[RoomPlan]:
    floor = _Map()
    width, height = random.choice(((2, 2),) if number == 1 else ((2, 2), (3, 2), (2, 3)))
    floor.types = dict.fromkeys(rectangle(0, 0, width, height), "fight")
    for x, y in floor.types:
        if x + 1 < width and y in (0, height - 1):
            floor.join((x, y), Side.EAST)
        if y + 1 < height and x in (0, width - 1):
            floor.join((x, y), Side.NORTH)
    start = floor.grow(*random.choice(floor.openings()), "start")
    for _ in range(min(2 + number, MOST_BRANCH_FIGHTS) - (width * height > 4)):
        floor.grow(*random.choice(floor.openings()), "fight")
    depths = floor.depths(start)
    deepest = max(floor.openings(), key=lambda opening: (depths[opening[0]], random.random()))
    floor.grow(*deepest, "exit")
    for kind in ("shop", "chest"):
        floor.grow(*random.choice(floor.openings()), kind)
    return [
        RoomPlan(x - start[0], y - start[1], floor.types[x, y], floor.doors[x, y], depth)
        for (x, y), depth in floor.depths(start).items()
    ]
