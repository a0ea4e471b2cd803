"""Cues: moments that clients show and sound, such as a hit. They never change the simulation."""

import struct
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

KEPT_TICKS = 30  # long enough for a lost snapshot to be made good
MOST_KEPT = 8192


class CueKind(IntEnum):
    EFFECT = 0
    """`sprite`, `sound`, `angle`, and `amount` pixels of shake. It follows `entity` if not 0."""
    HIT = 1
    """`entity`, a `thing`, lost `amount`; `detail` is a `HitStrength`."""
    HEAL = 2
    DEATH = 3
    """A `thing` that faced `angle` has died."""
    USE = 4
    """The player `entity` used the gear `thing` towards `angle`; `detail` counts its uses, and
    `amount` is its reach in percent."""
    TELEGRAPH = 5
    BURST = 6
    REFUSED = 7
    PING = 8
    BEAM = 9
    """`sprite`, repeated for `amount` pixels towards `angle`."""
    ARC = 10
    """A hit has leapt `amount` pixels towards `angle`."""
    BLAST = 11
    PULL = 12
    """These two have the radius `amount`."""
    REACTION = 13
    """`detail` is its number, and `amount` is 1 if two players have made it."""
    CLEARING = 14
    """Shots within `amount` pixels were ended, of the teams whose bits `detail` has. It is not
    drawn: a client that flies its own shots expects the same of them."""


class HitStrength(IntEnum):
    """How a hit's number is shown."""

    PLAIN = 0
    RESISTED = 1
    WEAK = 2
    CRITICAL = 3


_HIT = int(CueKind.HIT)


class Cue(NamedTuple):
    id: int
    tick: int
    kind: int
    x: int
    y: int
    entity: int = 0
    thing: int = -1
    sprite: int = -1
    sound: int = -1
    angle: int = 0
    amount: int = 0
    detail: int = 0
    by: int = 0
    """The entity whose doing it is, or 0."""


_ROW = struct.Struct(f"={len(Cue._fields)}i")
_ID_AND_TICK = struct.Struct("=2i")


class Cues:
    """One room's recent cues, oldest first."""

    def __init__(self) -> None:
        self._rows = bytearray()
        self._count = 0

    def add(
        self, tick: int, kind: CueKind, x: float, y: float, by: int = 0, *, entity: int = 0,
        thing: int = -1, sprite: int = -1, sound: int = -1, angle: int = 0, amount: int = 0,
        detail: int = 0,
    ) -> None:  # fmt: skip
        head, look = (self._count + 1, tick, kind, round(x), round(y)), (thing, sprite, sound)
        self._keep(_ROW.pack(*head, entity, *look, angle, amount, detail, by))

    def add_hit(
        self, tick: int, x: int, y: int, entity: int, thing: int, angle: int, amount: int,
        effect: int, by: int,
    ) -> None:  # fmt: skip
        """As `add`, at half the cost, since hits come in crowds."""
        id = self._count + 1
        self._keep(
            _ROW.pack(id, tick, _HIT, x, y, entity, thing, -1, -1, angle, amount, effect, by)
        )

    def _keep(self, row: bytes) -> None:
        self._count += 1
        self._rows += row
        if len(self._rows) > MOST_KEPT * _ROW.size:
            del self._rows[: _ROW.size]

    def recent(self, tick: int, most: int = MOST_KEPT) -> NDArray[np.int32]:
        """A row for each, with the fields of a `Cue`."""
        rows = self._rows
        while rows and _ID_AND_TICK.unpack_from(rows)[1] < tick - KEPT_TICKS:
            del rows[: _ROW.size]
        return np.frombuffer(rows[-most * _ROW.size :], np.int32).reshape(-1, _ROW.size // 4)
