"""A client's inputs on their way into the simulation: each is used once, in order.

A client earns one input a tick and may save a few for after a hiccup, so sending more of them
never moves it faster.
"""

from collections import deque

from msgspec.structs import replace

from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.messages import MAX_COUNT, Inputs

MOST_SAVED = 20
MOST_WAITING = 45
JITTER_CUSHION = 2  # with no more waiting than this, they are used at one a tick
SILENT_TICKS = 45  # after this long without input, a player stands still instead of being frozen


class InputQueue:
    """The controls that one seat has sent and the run has yet to use."""

    def __init__(self) -> None:
        self._waiting: deque[Controls] = deque(maxlen=MOST_WAITING)
        self._received = 0
        self._credit = 0
        self._silent = 0
        self._last = Controls()

    @property
    def applied(self) -> int:
        """How many inputs have been used or given up on."""
        return self._received - len(self._waiting)

    def add(self, inputs: Inputs) -> None:
        self._waiting.extend(inputs.controls[max(0, self._received - inputs.first) :])
        self._received = min(max(self._received, inputs.first + len(inputs.controls)), MAX_COUNT)

    def discard(self) -> None:
        self._waiting.clear()

    def take(self) -> list[Controls]:
        """The inputs for one tick."""
        self._credit = min(self._credit + 1, MOST_SAVED)
        if not self._waiting:
            self._silent += 1
            is_resting = self._silent > SILENT_TICKS
            return [replace(self._last, move_x=0, move_y=0, buttons=0)] if is_resting else []
        if len(self._waiting) <= JITTER_CUSHION:
            self._credit, self._silent, self._last = self._credit - 1, 0, self._waiting.popleft()
            return [self._last]
        count = min(self._credit, 1 + (len(self._waiting) - 1) // JITTER_CUSHION)
        taken = [self._waiting.popleft() for _ in range(count)]
        self._credit, self._silent, self._last = self._credit - count, 0, taken[-1]
        # What can never be caught up with would be lag for good. Its presses are passed on.
        while len(self._waiting) > self._credit + 2 * JITTER_CUSHION:
            presses = self._waiting.popleft().buttons & ~Button.HOLD.value
            self._waiting[0] = replace(self._waiting[0], buttons=self._waiting[0].buttons | presses)
        return taken
