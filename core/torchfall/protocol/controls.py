"""One tick of input: all that a person or a bot can do in a run."""

from enum import IntEnum
from typing import Annotated, Self

from msgspec import Meta, Struct

FULL_TILT = 100
AIM_RANGE = 1000
WEAPON_SLOTS, ITEM_SLOTS = range(2), range(2, 4)
SLOT_COUNT = 4
BUFFER_TICKS = 9  # a press this early still counts when the cooldown ends
MOST_DELAY = 20
PLACE_SUBPIXELS = 8

_Tilt = Annotated[int, Meta(ge=-FULL_TILT, le=FULL_TILT)]
_Reach = Annotated[int, Meta(ge=-AIM_RANGE, le=AIM_RANGE)]
_Place = Annotated[int, Meta(ge=-(2**31), lt=2**31)]

BURST = "dash"
"""What a burst of speed is called: its key, its animation and its sound."""


class Button(IntEnum):
    """Bits. `HOLD` is set for as long as the use button is down; the others once a press."""

    HOLD = 1
    USE = 2
    BURST = 4
    ABILITY = 8
    INTERACT = 16
    DROP = 32
    PING = 64
    FIRST_ITEM = 128
    SECOND_ITEM = 256


class Controls(Struct, frozen=True, array_like=True, omit_defaults=True):
    move_x: _Tilt = 0
    move_y: _Tilt = 0
    aim_x: _Reach = 1
    aim_y: _Reach = 0
    """The point aimed at, in pixels from the player."""
    buttons: Annotated[int, Meta(ge=0, le=511)] = 0
    slot: Annotated[int, Meta(ge=0, lt=SLOT_COUNT)] = 0
    seen: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    """The tick at which the others were drawn, or 0 if nothing is."""
    shots_ahead: Annotated[int, Meta(ge=0, le=MOST_DELAY)] = 0
    """By so many ticks, shots were drawn later than that."""
    place: tuple[_Place, _Place] | None = None
    """While it attacks: where this input has left the player on its screen, in subpixels."""

    @classmethod
    def of(cls, step: complex, aim: complex, buttons: int, slot: int) -> Self:
        """`step` is 1 long at full tilt, and `aim` is within `AIM_RANGE`."""
        tilt = step * FULL_TILT
        rounded = round(tilt.real), round(tilt.imag), round(aim.real), round(aim.imag)
        return cls(*rounded, int(buttons), slot)

    @property
    def movement(self) -> tuple[float, float, bool]:
        """The last arguments of the movement kernel."""
        return self.move_x / FULL_TILT, self.move_y / FULL_TILT, bool(self.buttons & Button.BURST)
