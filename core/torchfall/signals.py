"""Turns the system's ways of ending a process into a request to stop, so that it saves first."""

import contextlib
import ctypes
import signal
import sys
import threading
import time
from collections.abc import Iterator

TERMINAL_SIGNALS = "SIGINT", "SIGHUP", "SIGBREAK"
"""Those that every process of a terminal gets: Ctrl+C, its closing, and Ctrl+Break."""
CLOSE_EVENT, LOGOFF_EVENT, SHUTDOWN_EVENT = 2, 5, 6
STUCK_SECONDS = 15


def _numbers(*names: str) -> list[int]:
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


def ignore_the_terminal() -> None:
    """For a child process, which its parent ends."""
    for number in _numbers(*TERMINAL_SIGNALS):
        signal.signal(number, signal.SIG_IGN)


def on_console_event(event: int, stop: threading.Event, stopped: threading.Event) -> bool:
    """Windows ends the process as soon as this returns, or else after five seconds."""
    if is_the_end := event in (CLOSE_EVENT, LOGOFF_EVENT, SHUTDOWN_EVENT):
        stop.set()
        stopped.wait()
    return is_the_end


@contextlib.contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """Gives an event that is set on a signal, or as the console closes. Finish inside the block.

    A hang-up that is ignored, as under `nohup`, stays so. A signal that comes long after the first
    interrupts, since a plugin may be stuck.
    """

    def on_signal(*_: object) -> None:
        asked_at.append(time.perf_counter())
        if asked_at[-1] > asked_at[0] + STUCK_SECONDS:
            raise KeyboardInterrupt
        stop.set()

    stop, stopped, asked_at = threading.Event(), threading.Event(), list[float]()
    with contextlib.ExitStack() as stack:
        for number in _numbers("SIGTERM", *TERMINAL_SIGNALS):
            if number in _numbers("SIGHUP") and signal.getsignal(number) == signal.SIG_IGN:
                continue
            stack.callback(signal.signal, number, signal.signal(number, on_signal))
        if sys.platform == "win32":
            routine = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
            handler = routine(lambda event: on_console_event(event, stop, stopped))
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            stack.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
        stack.callback(stopped.set)
        yield stop
