"""Cues: moments that clients show and sound, such as a hit. They never change the simulation."""

from collections import deque
from enum import IntEnum
from typing import NamedTuple

KEPT_TICKS = 30  # long enough for a lost snapshot to be made good
MOST_KEPT = 256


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


class Cues:
    """One room's recent cues, oldest first."""

    def __init__(self) -> None:
        self._recent: deque[Cue] = deque(maxlen=MOST_KEPT)
        self._count = 0

    def add(self, tick: int, kind: CueKind, x: float, y: float, **details: int) -> None:
        self._count += 1
        self._recent.append(Cue(self._count, tick, kind, round(x), round(y), **details))

    def add_hit(
        self, tick: int, x: int, y: int, entity: int, thing: int, angle: int, amount: int,
        effect: int,
    ) -> None:  # fmt: skip
        """As `add`, at a third of the cost, since hits come in crowds."""
        self._count += 1
        fields = self._count, tick, _HIT, x, y, entity, thing, -1, -1, angle, amount, effect
        self._recent.append(tuple.__new__(Cue, fields))

    def recent(self, tick: int) -> list[Cue]:
        while self._recent and self._recent[0].tick < tick - KEPT_TICKS:
            self._recent.popleft()
        return list(self._recent)
