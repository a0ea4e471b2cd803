"""The tiles of all built rooms in one array, and the flow fields over them.

Bodies with the same mask and the same goal share one field in a room.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from torchfall.kernels.paths import Field, cells_sought, fields_followed, fill_field
from torchfall.kernels.tables import EVERY_LAYER, Rows, Slots, Solid


class PathGoal(NamedTuple):
    """What a field leads to: a cell, an entity, or else all that a body's `seeks` stands for."""

    cell: tuple[int, int] | None = None
    entity: int = 0
    seeks: int = 0


_Key = tuple[int, int, PathGoal]  # with the room and the mask
FIRST_FIELDS = 8


def _grown(array: Rows, shape: Sequence[int], fill: int) -> Rows:
    extra = [(0, max(0, new - old)) for old, new in zip(array.shape, shape, strict=True)]
    return np.pad(array, extra, constant_values=fill)


class Terrain:
    """What blocks each cell of a floor, which rooms are awake, and the flow fields."""

    def __init__(self, rooms: int) -> None:
        self.solid: Solid = np.full((rooms, 1, 1), EVERY_LAYER, np.uint16)
        self.awake = np.zeros(rooms, np.bool_)
        self.fields: Field = np.zeros((FIRST_FIELDS, 1, 1), np.int32)
        self._numbers: dict[_Key, int] = {}
        self._filled_for: dict[_Key, bytes] = {}
        self._free = list(range(FIRST_FIELDS))

    def set_room(self, room: int, solid: Solid) -> None:
        height, width = solid.shape
        if height > self.solid.shape[1] or width > self.solid.shape[2]:
            self.solid = _grown(self.solid, (0, height, width), EVERY_LAYER)
            self.fields = _grown(self.fields, (0, height, width), 0)
            self._filled_for.clear()
        self.solid[room, :height, :width] = solid
        self._filled_for = {key: goals for key, goals in self._filled_for.items() if key[0] != room}

    def field_for(self, room: int, mask: int, goal: PathGoal, bodies: Rows) -> int:
        """The number of a field that `refresh` keeps current while any of `bodies` follows it."""
        key = room, mask, goal
        if key not in self._numbers:
            if not self._free:
                self._make_room(bodies)
            self._numbers[key] = self._free.pop()
        return self._numbers[key]

    def _make_room(self, bodies: Rows) -> None:
        in_use = set(bodies["field"][bodies["id"] != 0].tolist())
        self._numbers = {key: field for key, field in self._numbers.items() if field in in_use}
        self._filled_for = {k: goals for k, goals in self._filled_for.items() if k in self._numbers}
        if len(self._numbers) > len(self.fields) // 2:
            self.fields = _grown(self.fields, (2 * len(self.fields), 0, 0), 0)
        self._free = sorted(set(range(len(self.fields))) - in_use)

    def refresh(self, bodies: Rows, slots: Slots) -> None:
        """Fill the fields whose goals or tiles have changed. `slots` are the awake bodies."""
        found: dict[tuple[int, PathGoal], Slots] = {}
        followed = fields_followed(bodies, slots, len(self.fields)).tolist()
        for key, number in self._numbers.items():
            room, mask, goal = key
            if not followed[number] or (goal.cell and key in self._filled_for):
                continue
            if goal.cell:
                cells = np.array([goal.cell], np.int32)
            elif (room, goal) in found:
                cells = found[room, goal]
            else:
                cells = found[room, goal] = cells_sought(
                    bodies, slots, room, goal.seeks, goal.entity
                )
            if self._filled_for.get(key) != (packed := cells.tobytes()):
                fill_field(self.fields[number], self.solid[room], mask, cells)
                self._filled_for[key] = packed
