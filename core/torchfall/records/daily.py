"""The seed of the day, which is the same all over the world."""

import time


def daily_seed(moment: float | None = None) -> int:
    return int(time.strftime("%Y%m%d", time.gmtime(moment)))
