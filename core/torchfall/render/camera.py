"""Follows a player smoothly, leans towards the aim, and stops at the room's edge."""

import math
from random import Random

FOLLOW_RATE = 9.0
LEAN, MOST_LEAN = 0.14, 20.0
MOST_OFFSET = 30.0  # within the margin that the server counts on to keep attackers on screen
SHAKE_DECAY, LEAST_SHAKE = 9.0, 0.3


def _within_room(centre: float, view: float, room: float) -> float:
    return room / 2 if room <= view else min(max(centre, view / 2), room - view / 2)


class Camera:
    """The point of the room that is at the middle of the view, with its shake."""

    def __init__(self) -> None:
        self._at: complex | None = None
        self._shake = 0.0
        self._random = Random(0)

    def cut(self) -> None:
        """Be at the target at once on the next frame."""
        self._at = None

    def shake(self, pixels: float) -> None:
        self._shake = max(self._shake, pixels)

    def follow(
        self,
        target: complex,
        aim: complex,
        view: tuple[float, float],
        room: tuple[int, int],
        seconds: float,
    ) -> tuple[float, float]:
        """The centre of the view for this frame. `aim` is from the target."""
        lean = aim * LEAN
        goal = target + lean * min(1, MOST_LEAN / (abs(lean) or 1))
        behind = 0 if self._at is None else self._at - goal
        at = goal + behind * math.exp(-FOLLOW_RATE * seconds)
        self._at = at = target + (at - target) * min(1, MOST_OFFSET / (abs(at - target) or 1))
        self._shake *= math.exp(-SHAKE_DECAY * seconds)
        jolt = self._shake if self._shake > LEAST_SHAKE else 0
        return (
            _within_room(at.real, view[0], room[0]) + self._random.uniform(-jolt, jolt),
            _within_room(at.imag, view[1], room[1]) + self._random.uniform(-jolt, jolt),
        )
