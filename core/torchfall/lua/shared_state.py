"""What the scripts of one server share: the worker, the count of ticks, and the events' names."""

import itertools
from collections import Counter, deque
from collections.abc import Callable

import msgspec

from torchfall.content.registry import Registry
from torchfall.errors import Mistake
from torchfall.lua.references import ModEvent
from torchfall.lua.worker_process import WorkerProcess, start_worker

MOST_MOD_EVENTS, LONGEST_EVENT_NAME = 1000, 96
FATAL_LOSSES, LOSS_TICKS = 3, 600
KEPT_LINES = 16


class SharedState:
    """The worker process, the registries and the mods' event classes of one server."""

    def __init__(self, base: Registry) -> None:
        self.base = self.registry = base
        """What the plugins alone bring, and all that is loaded now."""
        self.ticks = 0
        self.keep_alive: Callable[[], object] = lambda: None
        self.printed: deque[str] = deque(maxlen=KEPT_LINES)
        self.worker: WorkerProcess | None = None
        self._numbers = itertools.count(1)
        self._mod_events: dict[str, type[ModEvent]] = {}
        self._events_named: Counter[str] = Counter()
        self._losses: dict[str, list[int]] = {}

    def live_worker(self) -> WorkerProcess:
        """The worker is started when a mod first needs it, and again after it has ended."""
        if self.worker is None or not self.worker.alive:
            self.worker = start_worker(lambda: self.keep_alive())
        return self.worker

    def next_number(self) -> int:
        return next(self._numbers)

    def note_loss(self, name: str) -> str:
        """The worker has died or fallen silent in a mod's call. That may be no fault of the mod,
        unless it goes on happening. Then this gives the reason to stop it.
        """
        recent = [tick for tick in self._losses.get(name, ()) if tick > self.ticks - LOSS_TICKS]
        self._losses[name] = [*recent, self.ticks]
        fatal = len(self._losses[name]) >= FATAL_LOSSES
        return f"the process in which mods run has ended {FATAL_LOSSES} times in it" * fatal

    def mod_event(self, name: str, author: str) -> type[ModEvent]:
        if name not in self._mod_events:
            if len(name) > LONGEST_EVENT_NAME or self._events_named[author] == MOST_MOD_EVENTS:
                raise Mistake(
                    f"a mod may name {MOST_MOD_EVENTS} events of {LONGEST_EVENT_NAME} characters"
                )
            self._events_named[author] += 1
            made = msgspec.defstruct("ModEvent", [], bases=(ModEvent,), module=__name__)
            assert issubclass(made, ModEvent)
            self._mod_events[name] = made
        return self._mod_events[name]

    def event_names(self) -> dict[type, str]:
        return {event: name for name, event in (self.base.events | self._mod_events).items()}

    def close(self) -> None:
        if self.worker:
            self.worker.close()
