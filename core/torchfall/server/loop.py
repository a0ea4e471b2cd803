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


def serve(server: Server, attend: Callable[[], bool]) -> None:
    """`attend` is called between ticks, and returns whether to stop."""
    listener, due = server.premises.listener, time.monotonic()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # or each full collection would look through all of numba, in the middle of a tick
    with contextlib.ExitStack() as stack:
        if server.config.announce:
            stack.callback(Announcement(listener.address).close)
        stack.callback(server.close)
        while not (attend() or server.stopping):
            server.tick()
            if not listener.links:
                listener.wait(DOZE_SECONDS)
                due = time.monotonic()
                continue
            due = max(due + TICK_SECONDS, time.monotonic() - MOST_TICKS_BEHIND * TICK_SECONDS)
            time.sleep(max(0.0, due - time.monotonic()))
    log.info("Stopped")
