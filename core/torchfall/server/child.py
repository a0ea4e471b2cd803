"""The server of a game that is hosted from a window: `python -m torchfall.server.child`.

It reads its `Order` as one line of JSON, answers with one line that has its address or an error,
and serves until its standard input closes. The system closes that however the window ends.
"""

import logging
import os
import signal
import sys
import threading
import time
from pathlib import Path

import msgspec

from torchfall.client.hosting import Order
from torchfall.errors import Mistake
from torchfall.server.hosted import hosted
from torchfall.server.loop import serve

GRACE_SECONDS, SAVING_SECONDS = 1.0, 8.0
TERMINAL_SIGNALS = "SIGINT", "SIGHUP", "SIGBREAK"


def _take_input() -> int:
    """On Windows, a library that looks at standard input as it loads would wait behind our read."""
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def _stop_with_parent(pipe: int, stop: threading.Event, closing: threading.Event) -> None:
    while os.read(pipe, 1024):
        pass
    stop.set()
    time.sleep(GRACE_SECONDS)
    if closing.is_set():  # which saves the run
        time.sleep(SAVING_SECONDS)
    os._exit(0)  # the main thread is compiling, or is stuck in a plugin


def main() -> None:
    for name in TERMINAL_SIGNALS:  # they are for the window, whose end then has the run saved
        if number := getattr(signal, name, None):
            signal.signal(number, signal.SIG_IGN)
    logging.basicConfig(format="%(message)s")
    if not (line := sys.stdin.buffer.readline()):
        return  # the window could not be opened
    order = msgspec.json.decode(line, type=Order)
    parent, sys.stdout = sys.stdout, sys.stderr
    pipe, stop, closing = _take_input(), threading.Event(), threading.Event()
    threading.Thread(target=_stop_with_parent, args=(pipe, stop, closing), daemon=True).start()

    def answer(**parts: object) -> None:
        print(msgspec.json.encode(parts).decode(), file=parent, flush=True)

    def is_told_to_stop() -> bool:
        if stop.is_set():
            closing.set()
        return closing.is_set()

    try:
        with hosted(order) as server:
            answer(address=server.premises.listener.address)
            serve(server, is_told_to_stop)
    except Mistake as mistake:
        answer(error=str(mistake))


if __name__ == "__main__":
    main()
