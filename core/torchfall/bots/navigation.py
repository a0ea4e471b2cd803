"""Finds the way within a room, and from room to room over the minimap."""

import math

import numpy as np

from torchfall.api import TILE, Cell, Layer, Side
from torchfall.client.view import RoomView
from torchfall.kernels.paths import Field, fill_field, heading
from torchfall.protocol.messages import Minimap

HALF_WIDTH, HALF_HEIGHT = 6.0, 4.0
HEADWAY, HELD_TICKS = 4, 45


class Navigation:
    """A bot's flow field to its goal, and whether it is stuck."""

    def __init__(self) -> None:
        self._field: Field = np.zeros((1, 1), np.int32)
        self._room: RoomView | None = None
        self._cell = (-1, -1)
        self._mark, self._held_ticks = 0j, 0

    def towards(self, room: RoomView, here: complex, goal: complex) -> complex:
        """The direction of the shortest walk to a point."""
        cell = int(goal.real // TILE), int(goal.imag // TILE)
        if room is not self._room or cell != self._cell:
            self._room, self._cell = room, cell
            self._field = np.empty(room.solid.shape, np.int32)
            fill_field(self._field, room.solid, int(Layer.TERRAIN), np.array([cell], np.int32))
        box, to = (here.real, here.imag, HALF_WIDTH, HALF_HEIGHT), (goal.real, goal.imag)
        way = complex(*heading(self._field, *box, *to))
        if abs(here - self._mark) > HEADWAY:
            self._mark, self._held_ticks = here, 0
        self._held_ticks += 1
        if self._held_ticks > HELD_TICKS:  # as by a current at a corner, so it presses aslant
            return complex(math.copysign(1, way.real), math.copysign(1, way.imag)) / math.sqrt(2)
        return way


def doorway(room: RoomView, side: Side) -> complex:
    """A point in a door's outermost tiles."""
    out_x, out_y = side.step
    return complex(
        room.width / 2 + out_x * (room.width / 2 - 1),
        room.height / 2 + out_y * (room.height / 2 - 1),
    )


def route(minimap: Minimap, start: Cell, goal: Cell | None) -> list[tuple[Side, Cell]]:
    """Each door and room on the way to `goal`, or with none, to a room not yet discovered."""
    doors = {(room.x, room.y): room.doors for room in minimap.rooms}
    ways: dict[Cell, list[tuple[Side, Cell]]] = {start: []}
    queue = [start]
    for x, y in queue:
        if (x, y) == goal or (goal is None and (x, y) not in doors):
            return ways[x, y]
        for side in Side:
            beyond = x + side.step[0], y + side.step[1]
            if doors.get((x, y), 0) & side and beyond not in ways:
                ways[beyond] = [*ways[x, y], (side, beyond)]
                queue.append(beyond)
    return []


def shortcut(minimap: Minimap, start: Cell, way: list[tuple[Side, Cell]]) -> Cell | None:
    """The furthest room of a route to which the map travels, unless that is only the next."""
    waypoints = {(room.x, room.y) for room in minimap.rooms if room.waypoint}
    further = (place for _, place in reversed(way[1:]) if place in waypoints)
    return next(further, None) if start in waypoints else None
