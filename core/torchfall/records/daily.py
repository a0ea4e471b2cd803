"""The seeds of the day and of the week, which are the same all over the world."""

import time
from collections.abc import Sequence
from random import Random

WEEKLY_CONDITIONS = 3


def daily_seed(moment: float | None = None) -> int:
    return int(time.strftime("%Y%m%d", time.gmtime(moment)))


def weekly_seed(moment: float | None = None) -> int:
    """The year, 99 and the week, which begins on Monday. No day has such a seed."""
    return int(time.strftime("%G99%V", time.gmtime(moment)))


def weekly_conditions(seed: int, offered: Sequence[str]) -> list[str]:
    """Those that the week draws, in the order of `offered`, as a run lists them.

    A mod's further ones take a place only if they draw a better lot, and move no other.
    """
    drawn = sorted(offered, key=lambda id: Random(f"{seed}/{id}").random())[:WEEKLY_CONDITIONS]
    return [id for id in offered if id in drawn]
