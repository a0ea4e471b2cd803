"""The server of a game that is hosted from a window: `python -m torchfall.server.child`.

It reads its `ServerOptions` as one line of JSON, answers with one line that has its address or an
error, and serves until its standard input closes. The system closes that however the window ends.
"""

import gc
import importlib
import os
import sys
import threading
import time
from pathlib import Path

import msgspec

from torchfall.client.hosting import SAVING_SECONDS, ServerOptions
from torchfall.errors import Mistake
from torchfall.logs import log_to_terminal
from torchfall.signals import ignore_the_terminal, stop_requests
from torchfall.translatable import english

STARTING_SECONDS = 1.0


def _take_input() -> int:
    """On Windows, a library that looks at standard input as it loads would wait behind our read."""
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def _stop_with_parent(pipe: int, stop: threading.Event, serving: threading.Event) -> None:
    while os.read(pipe, 1024):
        pass
    stop.set()
    time.sleep(STARTING_SECONDS)
    if serving.is_set():  # it has a run to save
        time.sleep(SAVING_SECONDS)
    os._exit(0)  # the main thread is compiling, or is stuck in a plugin


def _serve(options: ServerOptions, stop: threading.Event) -> None:
    from torchfall.server.hosted import hosted
    from torchfall.server.loop import serve

    parent, sys.stdout = sys.stdout, sys.stderr
    pipe, serving = _take_input(), threading.Event()
    threading.Thread(target=_stop_with_parent, args=(pipe, stop, serving), daemon=True).start()

    def answer(**parts: object) -> None:
        print(msgspec.json.encode(parts, enc_hook=english).decode(), file=parent, flush=True)

    try:
        with hosted(options) as server:
            gc.enable()
            serving.set()
            answer(address=server.folder.listener.address)
            serve(server, stop.is_set)
    except Mistake as mistake:
        answer(error=str(mistake))


def main() -> None:
    log_to_terminal()
    gc.disable()  # loading makes little garbage, and looking for it would take a tenth of the time
    importlib.import_module("torchfall.server.hosted")  # while the window is still loading
    with stop_requests() as stop:
        ignore_the_terminal()  # its signals are for the window, whose end then has the run saved
        if line := sys.stdin.buffer.readline():  # or else the window could not be opened
            _serve(msgspec.json.decode(line, type=ServerOptions), stop)


if __name__ == "__main__":
    main()
