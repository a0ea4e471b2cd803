"""The event queue and the timers. `events.py` delivers from the queue."""

from __future__ import annotations

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from torchfall import api
from torchfall.api import Event
from torchfall.engine.faults import Faults
from torchfall.engine.periods import tick_of_turn
from torchfall.errors import Mistake

Handler = Callable[[Any], object]
Renew = Callable[[Callable[..., Any]], Callable[..., Any] | None]
"""Gives what takes the place of a function that is gone, if anything does."""
MAX_EVENTS_PER_TICK = 50_000
FEW_TIMERS = 256


def is_gone(function: object) -> bool:
    """Whether it belongs to a mod that has been stopped or replaced."""
    return getattr(function, "gone", False)


class Listeners:
    """Handlers by event type. Those of the game are one set, and each entity has its own."""

    def __init__(self) -> None:
        self.by_event: dict[type[Event], tuple[Handler, ...]] = {}

    def add(self, event: type[Event], handler: Handler) -> None:
        if not (isinstance(event, type) and issubclass(event, Event)):
            raise Mistake(f"expected an event class, got {event!r}")
        self.by_event[event] = (*self.by_event.get(event, ()), handler)

    def discard(self, event: type[Event], handler: Handler) -> None:
        kept = tuple(other for other in self.by_event.pop(event, ()) if other != handler)
        if kept:
            self.by_event[event] = kept

    def of(self, event: type[Event]) -> Iterator[Handler]:
        """The handlers that are on now, less any that is taken off before its turn."""
        handlers = self.by_event.get(event, ())
        for handler in handlers:
            if (current := self.by_event.get(event, ())) is handlers or handler in current:
                yield handler

    def renew(self, renew: Renew) -> None:
        """Those that are renewed come last, as they were set after those that a mod starts with."""
        for event, handlers in list(self.by_event.items()):
            gone = list(filter(is_gone, handlers))
            kept = [each for each in handlers if not is_gone(each)]
            self.by_event[event] = (*kept, *filter(None, map(renew, gone)))
            if not self.by_event[event]:
                del self.by_event[event]


def _nothing() -> None:
    pass


class Timer(api.Timer):
    """With a `period`, in ticks, it repeats from the tick `start` on."""

    def __init__(self, callback: Callable[[], object], period: float = 0, start: int = 0) -> None:
        self.callback, self.period, self.cancelled = callback, period, False
        self.cause, self.actor = "", 0
        self._start, self._turns = start, 0

    def next_turn(self) -> int:
        """Count a turn, and give its tick."""
        self._turns += 1
        return self._start + max(1, tick_of_turn(self._turns, self.period))

    def cancel(self) -> None:
        self.callback, self.cancelled = _nothing, True


class Bus:
    """The events and timers that are waiting, and the game's own handlers."""

    def __init__(self, faults: Faults) -> None:
        self.listeners = Listeners()
        self._faults = faults
        self.cause = ""
        """The id of the definition whose code is running, which its hits are given as `cause`."""
        self.chain = 0
        """What has set off the code that is running, as in `chains.py`."""
        self.actor = 0
        """The id of the entity for which it runs. A crowd sees a player's cues only from near."""
        self.queue: deque[tuple[Event, Handler | None, str, str, int, int]] = deque()
        self.emitted = 0
        self.setups_done: list[object] = []
        """Modes' `setup`s whose handlers outlast a reload, and which must not run twice."""
        self._timers: list[tuple[int, int, Timer]] = []
        self._tidy_at = FEW_TIMERS
        self._order = itertools.count()

    def call_as(
        self, cause: str, function: Callable[..., Any], *arguments: object, failed: Any = None
    ) -> Any:
        """As `Faults.call`, with a `cause`, which the function's timers and `then`s keep."""
        before, self.cause = self.cause, cause
        try:
            return self._faults.call(function, *arguments, failed=failed)
        finally:
            self.cause = before

    def emit(self, event: Event, then: Handler | None = None, author: str = "") -> None:
        """Queue one of the core's own events. `author` is the mod that has brought it about."""
        self.queue.append((event, then, author, self.cause, self.chain, self.actor))

    def emit_limited(self, event: Event, then: Handler | None, author: str = "") -> None:
        """Queue a script's event. The limit ends a handler that feeds itself."""
        self.emitted += 1
        if self.emitted > MAX_EVENTS_PER_TICK:
            raise Mistake(f"more than {MAX_EVENTS_PER_TICK} events in one tick")
        self.emit(event, then, author)

    def withdraw(self, author: str) -> None:
        """Drop the queued events that a mod has caused."""
        self.queue = deque(each for each in self.queue if each[2] != author)

    def renew(self, renew: Renew) -> None:
        """A timer keeps its time, and is still cancelled by whoever holds it."""
        self.listeners.renew(renew)
        for _, _, timer in sorted(self._timers):
            if is_gone(timer.callback):
                if callback := renew(timer.callback):
                    timer.callback = callback
                else:
                    timer.cancel()
        self._timers = sorted(each for each in self._timers if not each[2].cancelled)
        self.queue = deque(
            (each[0], renew(each[1]), *each[2:]) if each[1] and is_gone(each[1]) else each
            for each in self.queue
        )

    def schedule(self, due: int, timer: Timer) -> Timer:
        timer.cause, timer.actor = timer.cause or self.cause, timer.actor or self.actor
        if len(self._timers) > self._tidy_at:
            self._timers = sorted(each for each in self._timers if not each[2].cancelled)
            self._tidy_at = 2 * len(self._timers) + FEW_TIMERS
        heapq.heappush(self._timers, (due, next(self._order), timer))
        return timer

    def ends_a_wait(self, tick: int) -> bool:
        """Whether a timer that rings only once is due by then."""
        return any(due <= tick and not timer.period for due, _, timer in self._timers)

    def ring_timers(self, tick: int) -> None:
        while self._timers and self._timers[0][0] <= tick:
            timer = heapq.heappop(self._timers)[2]
            if not timer.cancelled:
                self.actor = timer.actor
                self.call_as(timer.cause, timer.callback)
                self.actor = 0
                if timer.period:
                    self.schedule(timer.next_turn(), timer)
