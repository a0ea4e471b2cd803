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

import msgspec

from torchfall.client.hosting import Order
from torchfall.errors import Mistake
from torchfall.server.hosted import hosted
from torchfall.server.loop import serve

GRACE_SECONDS, SAVING_SECONDS = 1.0, 8.0


def _stop_with_parent(stop: threading.Event, closing: threading.Event) -> None:
    # Not through `sys.stdin`: a thread that holds its lock would abort the interpreter's exit.
    while os.read(sys.stdin.fileno(), 1024):
        pass
    stop.set()
    time.sleep(GRACE_SECONDS)
    if closing.is_set():  # which saves the run
        time.sleep(SAVING_SECONDS)
    os._exit(0)  # the main thread is compiling, or is stuck in a plugin


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window, which then ends this
    logging.basicConfig(format="%(message)s")
    order = msgspec.json.decode(sys.stdin.buffer.readline(), type=Order)
    parent, sys.stdout = sys.stdout, sys.stderr
    stop, closing = threading.Event(), threading.Event()
    threading.Thread(target=_stop_with_parent, args=(stop, closing), daemon=True).start()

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
