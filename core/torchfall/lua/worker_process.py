"""The server's end of the worker: it starts the process, talks to it, and notices its end."""

import contextlib
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO

from torchfall.errors import Mistake
from torchfall.lua.confinement.report import UNCONFINED, Confinement
from torchfall.lua.limits import CALL, LENGTH, MOST_MESSAGE_BYTES

log = logging.getLogger(__name__)

POLL_SECONDS = 0.2
SILENT_SECONDS, STARTING_SECONDS = 5.0, 30.0
MOST_ERROR_LINES, LONGEST_ERROR_LINE = 100, 500
INHERITED = (
    *("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYTHONPLATLIBDIR"),
    *("PYTHONUTF8", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX", "LANG", "LC_ALL", "LC_CTYPE"),
    *("HOME", "APPDATA", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "TZ", "TZDIR"),
)
"""All of the environment that the worker gets: what Python needs to start, and the time zone."""


class WorkerLost(Exception):
    """The worker has ended, with the exit code in `args[0]`."""


class Oversize(Exception):
    """The worker has sent a message over `MOST_MESSAGE_BYTES`."""


def _log_errors(pipe: IO[bytes]) -> None:
    """The worker has a pipe for them, since the server's own may be a terminal or a file."""
    with pipe:
        for count, line in enumerate(iter(lambda: pipe.readline(LONGEST_ERROR_LINE), b"")):
            if count < MOST_ERROR_LINES:
                log.error(
                    "The process in which mods run: %r", line.decode(errors="replace").rstrip()
                )


class WorkerProcess:
    """The worker's process and pipes. In a long wait on it, a thread calls `keep_alive`."""

    def __init__(self, keep_alive: Callable[[], object], *arguments: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "torchfall.lua.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={name: os.environ[name] for name in INHERITED if name in os.environ},
        )
        assert self.process.stdin and self.process.stdout
        self._to, self._from = self.process.stdin, self.process.stdout
        self.confinement = Confinement()
        """What the worker has found to be in force, before any mod ran in it."""
        self.call: object | None = object()
        """Something new for each call, while it lasts."""
        self._keep_alive, self._heard = keep_alive, 0
        self._turn, self._closed = threading.Lock(), threading.Event()
        self._turn.acquire()
        threading.Thread(target=self._watch, daemon=True).start()
        threading.Thread(target=_log_errors, args=(self.process.stderr,), daemon=True).start()

    def greet(self) -> None:
        (size,) = LENGTH.unpack(self._read(LENGTH.size))
        self.confinement = Confinement.decode(self._read(size))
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


def start_worker(keep_alive: Callable[[], object]) -> WorkerProcess:
    """A confined one, unless that ends before it greets. No mod has run by then to cause that."""
    for arguments in ((), (UNCONFINED,)):
        worker = WorkerProcess(keep_alive, *arguments)
        with contextlib.suppress(WorkerLost):
            worker.greet()
            if worker.confinement.errors:
                log.warning("The system's confinement of mods is %s", worker.confinement)
            return worker
    raise Mistake("the process in which mods run does not start")
