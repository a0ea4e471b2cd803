"""The server's end of the worker: it starts the process, talks to it, and notices its end."""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable

from torchfall.lua.limits import CALL, HELLO, LENGTH, MOST_MESSAGE_BYTES

POLL_SECONDS = 0.2
SILENT_SECONDS, STARTING_SECONDS = 5.0, 30.0


class WorkerLost(Exception):
    """The worker has ended, with the exit code in `args[0]`."""


class Oversize(Exception):
    """The worker has sent a message over `MOST_MESSAGE_BYTES`."""


class WorkerProcess:
    """The worker's process and pipes. In a long wait on it, a thread calls `keep_alive`."""

    def __init__(self, keep_alive: Callable[[], object]) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "torchfall.lua.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self.process.stdin and self.process.stdout
        self._to, self._from = self.process.stdin, self.process.stdout
        self.call: object | None = object()
        """Something new for each call, while it lasts."""
        self._keep_alive, self._heard = keep_alive, 0
        self._turn, self._closed = threading.Lock(), threading.Event()
        self._turn.acquire()
        threading.Thread(target=self._watch, daemon=True).start()

    def greet(self) -> None:
        self._read(len(HELLO))
        self.call = None

    @property
    def alive(self) -> bool:
        return not self._closed.is_set()

    def _watch(self) -> None:
        # Looks are counted instead of seconds, so that a computer's sleep is no silence.
        call, heard, silent_looks = None, 0, 0
        while not self._closed.wait(POLL_SECONDS):
            is_long = self.call is not None and self.call is call
            silent_looks = silent_looks + 1 if is_long and heard == self._heard else 0
            call, heard = self.call, self._heard
            if silent_looks * POLL_SECONDS >= (SILENT_SECONDS if heard else STARTING_SECONDS):
                self.process.kill()
            elif is_long and self._turn.acquire(timeout=POLL_SECONDS):
                try:
                    self._keep_alive()
                finally:
                    self._turn.release()

    def _read(self, size: int, after: bytes = b"") -> bytes:
        self._turn.release()
        try:
            if after:
                self._to.write(after)
                self._to.flush()
            data = self._from.read(size)
        except (OSError, ValueError):
            data = b""
        finally:
            self._turn.acquire()
        if len(data) < size:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(POLL_SECONDS)
            raise WorkerLost(self.close())
        self._heard += 1
        return data

    def exchange(self, message: bytes, opening: bytes = b"") -> bytes:
        """A call begins with an `opening`, made with `CALL`."""
        (size,) = LENGTH.unpack(
            self._read(LENGTH.size, opening + LENGTH.pack(len(message)) + message)
        )
        if size > MOST_MESSAGE_BYTES:
            self.close()
            raise Oversize
        return self._read(size)

    def discard(self, runtime: int) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._to.write(CALL.pack(runtime, 0))
            self._to.flush()

    def close(self) -> int:
        self._closed.set()
        self.process.kill()
        for pipe in (self._to, self._from):
            with contextlib.suppress(OSError):
                pipe.close()
        return self.process.wait()
