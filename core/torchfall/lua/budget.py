"""What one mod has used, and what it has left. Its clock counts ticks."""

import time
from collections import deque
from collections.abc import Callable

from torchfall.lua import limits
from torchfall.net.rates import Allowance

SAMPLE_TICKS, KEPT_SAMPLES = 60, 5
TRIAL_STEPS = 40_000
USUAL_TRIAL_SECONDS = 0.003  # the slowest that the benchmarks' machine gives
SHORTEST_TRIAL = 0.002


def slowness() -> float:
    """How many times more CPU time than usual the same work takes, on this machine and just now."""
    began, numbers, rounds = time.thread_time(), {}, 0
    while (spent := time.thread_time() - began) < SHORTEST_TRIAL:  # some clocks tick coarsely
        for step in range(TRIAL_STEPS):
            numbers[step % 64] = abs(step)
        rounds += 1
    return max(1.0, spent / max(1, rounds) / USUAL_TRIAL_SECONDS)


class Budget:
    """Its seconds are those of a usual machine."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self.clock, self._slowness = clock, slowness()
        self.kilobytes = 0.0
        self._spent = 0.0
        self._samples = deque([(clock(), 0.0)], maxlen=KEPT_SAMPLES + 1)
        self.renew()

    def renew(self) -> None:
        self.instructions = Allowance(*limits.INSTRUCTIONS)
        self._seconds = Allowance(*limits.SECONDS)
        self.events = Allowance(*limits.EVENTS)
        self.lines_shown = Allowance(*limits.LINES_SHOWN)
        self.lines_printed = Allowance(*limits.LINES_PRINTED)

    @property
    def seconds_left(self) -> float:
        return self._seconds.left(self.clock()) * self._slowness

    def affords(self, seconds: float) -> bool:
        """Before saying no, this makes sure that the machine has not become slower."""
        if seconds > self.seconds_left:
            self._slowness = max(self._slowness, slowness())
        return seconds <= self.seconds_left

    def spend(self, seconds: float, instructions: float) -> None:
        if self.clock() >= self._samples[-1][0] + SAMPLE_TICKS:
            self._samples.append((self.clock(), self._spent))
        self._spent += seconds
        self._seconds.spend(seconds / self._slowness)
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
