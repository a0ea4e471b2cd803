"""When something that repeats is due. Each turn falls on the tick nearest to its exact time, so a
period that is no whole number of ticks keeps its rate. Ticks and turns count from its start.
"""

import math

from torchfall.api.space import TICKS_PER_SECOND

SHORTEST_SECONDS = 0.001  # bounds the turns in one tick


def period_in_ticks(seconds: float) -> float:
    """0 seconds means every tick."""
    return max(seconds, SHORTEST_SECONDS) * TICKS_PER_SECOND if seconds else 1


def tick_of_turn(turn: int, period: float) -> int:
    return math.ceil(turn * period - 0.5)


def turns_on_tick(tick: int, period: float) -> int:
    return math.floor((tick + 0.5) / period) - math.floor((tick - 0.5) / period)


LOOK_TICKS = 6
"""Components are looked at every so many ticks, which is as finely as anyone can tell."""
LOOK_SECONDS = LOOK_TICKS / TICKS_PER_SECOND
ROUNDING = 1e-6


def turns_at_a_look(waited: float, seconds: float) -> tuple[int, float]:
    """How many are due, and the seconds left over. Time spent ready is not saved up."""
    if waited + ROUNDING >= seconds:
        return 1, 0
    turns = int((waited + LOOK_SECONDS + ROUNDING) // seconds)
    return turns, max(0, waited + LOOK_SECONDS - turns * seconds)
