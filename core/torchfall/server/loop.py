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

log = logging.getLogger(__name__)

TICK_SECONDS = 1 / TICKS_PER_SECOND
MOST_TICKS_BEHIND = 15  # further behind than this, the game slows down instead of racing
DOZE_SECONDS = 0.25
SWITCH_SECONDS = 0.0001
"""A thread that saves or checks a passcode holds up a tick this long at each use of the socket."""


class GarbageCollection:
    """Collects the garbage when a run begins or ends, and after mods have reloaded.

    A past world or mod is a few objects in cycles that hold many megabytes. Python counts only the
    objects, and would let them pile up. At these moments, nobody notices the few milliseconds.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        self._swept_at: tuple[int, bool] | None = None

    def attend(self) -> None:
        moment = self._server.registry.edition, self._server.run is None
        if moment != self._swept_at:
            self._swept_at = moment
            gc.collect()


def serve(server: Server, attend: Callable[[], bool]) -> None:
    """`attend` is called between ticks, and returns whether to stop."""
    listener, due = server.folder.listener, time.perf_counter()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # or each full collection would look through all of numba, in the middle of a tick
    sweeper = GarbageCollection(server)
    with contextlib.ExitStack() as stack:
        if server.config.announce:
            stack.callback(Announcement(listener.address).close)
        stack.callback(server.close)
        while not (attend() or server.stopping):
            server.tick()
            sweeper.attend()
            if not listener.links:
                listener.wait(DOZE_SECONDS)
                due = time.perf_counter()
                continue
            due = max(due + TICK_SECONDS, time.perf_counter() - MOST_TICKS_BEHIND * TICK_SECONDS)
            time.sleep(max(0.0, due - time.perf_counter()))
    log.info("Stopped")
