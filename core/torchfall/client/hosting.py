"""Starts a server in a child process, which cannot outlive this one."""

import subprocess
import sys
import threading
from typing import Any

import msgspec

from torchfall.net.addresses import Address
from torchfall.shared_files import PATIENCE_SECONDS
from torchfall.translatable import english

SAVING_SECONDS = PATIENCE_SECONDS + 5
STOP_SECONDS = SAVING_SECONDS + 2


class ServerOptions(msgspec.Struct):
    """What a server that a window starts is told: its configuration, its host and its run."""

    config: dict[str, Any]
    """As in a server's file."""
    host: str
    """The key of the player who hosts."""
    hero: str | None = None
    lasting: bool = False
    options: dict[str, Any] = {}
    debug: bool = False
    save: str = ""
    """The path of a run to resume."""
    is_trial: bool = False
    """If so, nothing of it is saved, recorded or remembered."""


class HostedServer:
    """A server in a child process.

    It loads its code at once, and so may be made some time before `begin`. `address` is set once
    the server listens, or `error` if it could not start.
    """

    def __init__(self) -> None:
        self.address: Address | None = None
        self.error: str | None = None
        # -P keeps the working directory, and whatever modules lie in it, off the import path.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "torchfall.server.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self.process.stdin and self.process.stdout
        self._to_child, self._from_child = self.process.stdin, self.process.stdout

    def begin(self, options: ServerOptions) -> "HostedServer":
        self._to_child.write(msgspec.json.encode(options, enc_hook=english) + b"\n")
        self._to_child.flush()
        threading.Thread(target=self._await_answer, daemon=True).start()
        return self

    def _await_answer(self) -> None:
        with self._from_child:
            line = self._from_child.readline()
        answer = msgspec.json.decode(line or b'{"error": "The server stopped while starting."}')
        self.error = answer.get("error")
        if "address" in answer:
            self.address = tuple(answer["address"])

    @property
    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def attend(self) -> None:
        """It has a clock of its own."""

    def stop(self) -> None:
        self._to_child.close()
        try:
            self.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
