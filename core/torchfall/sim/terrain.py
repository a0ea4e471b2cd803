"""The tiles of all built rooms in one array, and the flow fields over them.

Chasers with the same mask share one field in a room; walkers share one for each goal tile.
"""

from collections.abc import Sequence

import numpy as np

from torchfall.kernels.paths import Field, fill_field
from torchfall.kernels.tables import EVERY_LAYER, Rows, Solid

Goals = tuple[tuple[int, int], ...]
_Key = tuple[int, int, Goals | None]  # room, mask, and fixed goals or None for the players
FIRST_FIELDS = 8


def _grown(array: Rows, shape: Sequence[int], fill: int) -> Rows:
    extra = [(0, max(0, new - old)) for old, new in zip(array.shape, shape, strict=True)]
    return np.pad(array, extra, constant_values=fill)


class Terrain:
    def __init__(self, rooms: int) -> None:
        self.solid: Solid = np.full((rooms, 1, 1), EVERY_LAYER, np.uint16)
        self.awake = np.zeros(rooms, np.bool_)
        self.fields: Field = np.zeros((FIRST_FIELDS, 1, 1), np.int32)
        self._numbers: dict[_Key, int] = {}
        self._filled_for: dict[_Key, Goals] = {}
        self._free = list(range(FIRST_FIELDS))

    def set_room(self, room: int, solid: Solid) -> None:
        height, width = solid.shape
        if height > self.solid.shape[1] or width > self.solid.shape[2]:
            self.solid = _grown(self.solid, (0, height, width), EVERY_LAYER)
            self.fields = _grown(self.fields, (0, height, width), 0)
            self._filled_for.clear()
        self.solid[room, :height, :width] = solid
        self._filled_for = {key: goals for key, goals in self._filled_for.items() if key[0] != room}

    def field_for(self, room: int, mask: int, goals: Goals | None, bodies: Rows) -> int:
        """The number of a field that `refresh` keeps current while any of `bodies` follows it."""
        key = room, mask, goals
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

    def refresh(self, players: dict[int, Goals]) -> None:
        """Fill the fields whose goals or tiles have changed. `players` has each occupied room."""
        for key, number in self._numbers.items():
            room, mask, fixed = key
            if room in players and self._filled_for.get(key) != (goals := fixed or players[room]):
                fill_field(self.fields[number], self.solid[room], mask, np.array(goals, np.int32))
                self._filled_for[key] = goals
