"""Runs a server in real time, with its log and its announcement, until it is told to stop."""

import contextlib
import gc
import logging
import sys
import time
from collections.abc import Callable

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.net.discovery import Announcement
from torchfall.server.server import Server
from torchfall.server.tick import shut_down, tick

log = logging.getLogger(__name__)

TICK_SECONDS = 1 / TICKS_PER_SECOND
MOST_TICKS_BEHIND = 15  # further behind than this, the game slows down instead of racing
COLLECTION_TICKS, COLLECTION_THRESHOLDS = 30 * TICKS_PER_SECOND, (2000, 5, 10_000)
IDLE_WAIT_SECONDS = 0.25
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0001
"""A thread that saves or checks a passcode holds up a tick this long at each use of the socket.
Windows waits in whole milliseconds: with less, a waiting thread would spin."""


class GarbageCollection:
    """Has Python's full collections fall between ticks, since one takes as long as many ticks.

    One is also made when a run begins or ends, and after mods have reloaded. A past world or mod is
    a few objects in cycles that hold many megabytes, and Python counts only the objects.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        self._moment: tuple[int, bool] | None = None
        self._due = 0

    def collect_if_due(self) -> None:
        moment = self._server.content.registry.edition, self._server.run is None
        if moment != self._moment or (self._server.ticks > self._due and gc.get_count()[2]):
            self._moment, self._due = moment, self._server.ticks + COLLECTION_TICKS
            gc.collect()


def serve(server: Server, between_ticks: Callable[[], bool]) -> None:
    """`between_ticks` is called between ticks, and returns whether to stop."""
    listener, due = server.folder.listener, time.perf_counter()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # or each full collection would look through all of numba, in the middle of a tick
    collector = GarbageCollection(server)
    with contextlib.ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(*COLLECTION_THRESHOLDS)
        if server.config.announce:
            stack.callback(Announcement(listener.address).close)
        stack.callback(shut_down, server)
        while not (between_ticks() or server.stopping):
            tick(server)
            collector.collect_if_due()
            if not listener.links:
                listener.wait(IDLE_WAIT_SECONDS)
                due = time.perf_counter()
                continue
            due = max(due + TICK_SECONDS, time.perf_counter() - MOST_TICKS_BEHIND * TICK_SECONDS)
            time.sleep(max(0.0, due - time.perf_counter()))
    log.info("Stopped")
