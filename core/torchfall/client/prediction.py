"""Moves the own player at once, with the server's movement kernel, and mends it when told better.

Each word from the server replaces the state, and the inputs that it had not yet used are applied
again. Any difference becomes an offset that fades, so a correction is a glide and not a jump.
"""

import math
from collections import deque

import numpy as np
from msgspec.structs import replace

from torchfall.client.view import RoomView
from torchfall.kernels.contacts import entry_time
from torchfall.kernels.motion import cast_ray, drive
from torchfall.kernels.tables import BODY, Table
from torchfall.kernels.volleys import heading_of
from torchfall.protocol import messages, snapshots
from torchfall.protocol.controls import PLACE_SUBPIXELS, Controls

MOST_UNCONFIRMED = 120
GLIDE = 0.8  # of a correction is left after each tick
JUMP = 48.0  # a correction longer than this is a teleport, and is shown as one


def compile_kernels() -> None:
    """Those that a client calls."""
    solid = np.zeros((1, 1, 1), np.uint16)
    drive(Table(BODY, 1).rows, 0, solid, 0.0, 0.0, False)
    cast_ray(solid, 0, 0, 0.0, 0.0, 0.0, 0.0)
    entry_time(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    heading_of(0, 1, 0.0, 0.0)
    snapshots.compile_kernels()


class Prediction:
    """The own player's body, and the inputs that the server has yet to confirm."""

    def __init__(self) -> None:
        self._table = Table(BODY, 1)
        self.body = self._table.append()
        self.sent = 0
        self.unconfirmed: deque[Controls] = deque(maxlen=MOST_UNCONFIRMED)
        self.last_correction = 0.0
        self.confirmed = Controls()
        """The last input that the server has used."""
        self._room: RoomView | None = None
        self._moves = False
        self._before = self._offset = 0j

    @property
    def place(self) -> complex:
        return complex(self.body.x, self.body.y)

    def position(self, blend: float = 1.0) -> tuple[float, float]:
        """Where to draw the player, `blend` of the way through the last tick."""
        shown = self._before + (self.place + self._offset - self._before) * blend
        return shown.real, shown.imag

    def _drive(self, controls: Controls) -> None:
        if self._room and self._moves:
            drive(self._table.rows, 0, self._room.solid[None], *controls.movement)

    def advance(self, controls: Controls) -> None:
        self.sent += 1
        self.unconfirmed.append(controls)
        self._before = self.place + self._offset
        self._offset *= GLIDE
        self._drive(controls)

    def tell_place(self) -> None:
        """Has the last input say where it has left the player."""
        place = round(self.body.x * PLACE_SUBPIXELS), round(self.body.y * PLACE_SUBPIXELS)
        self.unconfirmed[-1] = replace(self.unconfirmed[-1], place=place)

    def correct(self, own: messages.OwnState, room: RoomView) -> None:
        while self.unconfirmed and self.sent - len(self.unconfirmed) < own.applied:
            self.confirmed = self.unconfirmed.popleft()
        believed, same_room = self.place, self._room and self._room.serial == room.serial
        self._room, self._moves = room, own.is_free
        for name in own.motion.__struct_fields__:
            setattr(self.body, name, getattr(own.motion, name))
        for controls in self.unconfirmed:
            self._drive(controls)
        error = believed - self.place
        if same_room and math.hypot(error.real, error.imag) < JUMP:
            self._offset, self.last_correction = self._offset + error, abs(error)
        else:
            self._before, self._offset, self.last_correction = self.place, 0j, 0.0
