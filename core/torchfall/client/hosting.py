"""Starts a server in a child process, which cannot outlive this one."""

import subprocess
import sys
import threading
from typing import Any

import msgspec

STOP_SECONDS = 3


class HostedServer:
    """`port` is set once the server listens, or `error` if it could not start."""

    def __init__(self, **options: Any) -> None:
        self.port: int | None = None
        self.error: str | None = None
        # -P keeps the working directory, and whatever modules lie in it, off the import path.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "torchfall.server.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self.process.stdin and self.process.stdout
        self._to_child, self._from_child = self.process.stdin, self.process.stdout
        self._to_child.write(msgspec.json.encode(options) + b"\n")
        self._to_child.flush()
        threading.Thread(target=self._await_answer, daemon=True).start()

    def _await_answer(self) -> None:
        with self._from_child:
            line = self._from_child.readline()
        answer = msgspec.json.decode(line or b'{"error": "The server stopped while starting."}')
        self.port, self.error = answer.get("port"), answer.get("error")

    def stop(self) -> None:
        self._to_child.close()
        try:
            self.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
