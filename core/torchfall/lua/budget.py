"""The resources that one mod has used and has left, counted by ticks."""

from collections import deque
from collections.abc import Callable

from torchfall.lua import limits
from torchfall.net.rates import TokenBucket

SAMPLE_TICKS, KEPT_SAMPLES = 60, 5


class Budget:
    """One mod's allowances of instructions, CPU time, events and printed lines."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self.clock = clock
        self.kilobytes = 0.0
        self._spent = 0.0
        self._samples = deque([(clock(), 0.0)], maxlen=KEPT_SAMPLES + 1)
        self.renew()

    def renew(self) -> None:
        self.instructions = TokenBucket(*limits.INSTRUCTIONS)
        self._seconds = TokenBucket(*limits.SECONDS)
        self.events = TokenBucket(*limits.EVENTS)
        self.lines_shown = TokenBucket(*limits.LINES_SHOWN)
        self.lines_printed = TokenBucket(*limits.LINES_PRINTED)

    @property
    def seconds_left(self) -> float:
        return self._seconds.left(self.clock())

    def spend(self, seconds: float, instructions: float) -> None:
        if self.clock() >= self._samples[-1][0] + SAMPLE_TICKS:
            self._samples.append((self.clock(), self._spent))
        self._spent += seconds
        self._seconds.spend(seconds)
        self.instructions.spend(instructions)

    def forget_loading(self) -> None:
        self.renew()
        self._samples = deque([(self.clock(), self._spent)], maxlen=KEPT_SAMPLES + 1)

    @property
    def seconds_per_tick(self) -> float:
        """Of both processes, over about the last five seconds."""
        since = self.clock() - SAMPLE_TICKS * KEPT_SAMPLES
        tick, spent = next((each for each in self._samples if each[0] >= since), (0, self._spent))
        return (self._spent - spent) / max(1, self.clock() - tick)
