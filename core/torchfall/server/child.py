"""The server of a game that is hosted from a window: `python -m torchfall.server.child`.

It reads its options as one line of JSON, answers with one line that has its port or an error, and
serves until its standard input closes. The system closes that however the window's process ends.
"""

import logging
import os
import signal
import sys
import threading
import time

import msgspec

from torchfall.content.plugins import load_content
from torchfall.errors import Mistake
from torchfall.server.server import Options, Server
from torchfall.sim.warmup import compile_kernels

GRACE_SECONDS = 1.0


def _stop_with_parent(stop: threading.Event) -> None:
    # Not through `sys.stdin`: a thread that holds its lock would abort the interpreter's exit.
    while os.read(sys.stdin.fileno(), 1024):
        pass
    stop.set()
    time.sleep(GRACE_SECONDS)
    os._exit(0)  # the main thread is compiling, or is stuck in a plugin


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window, which then ends this
    logging.basicConfig(format="%(message)s")
    options = msgspec.json.decode(sys.stdin.buffer.readline(), type=Options)
    answer, sys.stdout = sys.stdout, sys.stderr
    stop = threading.Event()
    threading.Thread(target=_stop_with_parent, args=(stop,), daemon=True).start()
    try:
        server = Server(load_content(), options)
    except Mistake as mistake:
        print(msgspec.json.encode({"error": str(mistake)}).decode(), file=answer, flush=True)
        return
    compile_kernels()
    print(
        msgspec.json.encode({"port": server.listener.address[1]}).decode(), file=answer, flush=True
    )
    server.serve(stop)


if __name__ == "__main__":
    main()
