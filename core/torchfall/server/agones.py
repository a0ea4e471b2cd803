"""Tells Agones how a server is, through the REST interface of the sidecar in its pod.

The server is `Ready` once it listens, `Allocated` from its first player on, so that it is not
scaled away, and is shut down once it has been empty for a while. Its health is reported only while
it ticks. Its invite is published as an annotation.
"""

import contextlib
import http.client
import json
import logging
import os
import threading
import time
from typing import Any

from torchfall.net.addresses import LOOPBACK
from torchfall.server.server import Server

log = logging.getLogger(__name__)

USUAL_PORT, HEALTH_SECONDS, ANSWER_SECONDS = "9358", 1.0, 3
EMPTY_SECONDS = 300


class Agones:
    """Works in a thread, so that a slow sidecar holds up no tick."""

    def __init__(self, server: Server) -> None:
        self._server, self._port = server, int(os.environ.get("AGONES_SDK_HTTP_PORT", USUAL_PORT))
        self._is_ready = self._is_allocated = self._is_failing = False
        self._ticks, self._wanted_at, self._invite = -1, 0.0, ""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._attend, daemon=True)
        self._thread.start()

    def _call(self, method: str, path: str, **body: str) -> Any:
        link = http.client.HTTPConnection(LOOPBACK, self._port, timeout=ANSWER_SECONDS)
        with contextlib.closing(link):
            data = None if method == "GET" else json.dumps(body)
            link.request(method, path, data, {"Content-Type": "application/json"})
            if (answer := link.getresponse()).status != http.HTTPStatus.OK:
                raise OSError(f"{path}: {answer.status} {answer.reason}")
            return json.load(answer) if method == "GET" else None

    def _report(self) -> None:
        server, now = self._server, time.perf_counter()
        if server.ticks != self._ticks:
            self._ticks = server.ticks
            self._call("POST", "/health")
        status = self._call("GET", "/gameserver")["status"]
        if status.get("address") and status.get("ports"):
            server.reachability.assigned = status["address"], int(status["ports"][0]["port"])
            if (invite := str(server.reachability.invite(server.config))) != self._invite:
                self._call("PUT", "/metadata/annotation", key="invite", value=invite)
                self._invite = invite
        if status.get("state") == "Allocated" and not self._is_allocated:
            self._is_ready, self._is_allocated, self._wanted_at = True, True, now
        if not self._is_ready:
            self._call("POST", "/ready")
            self._is_ready = True
        if server.lobby.connections:
            self._wanted_at = now
            if not self._is_allocated:
                self._call("POST", "/allocate")
                self._is_allocated = True
        elif self._is_allocated and now > self._wanted_at + EMPTY_SECONDS:
            log.info("The party has gone, so this server makes way for a fresh one")
            server.stopping = True

    def _attend(self) -> None:
        while not self._stop.is_set():
            try:
                self._report()
                self._is_failing = False
            except (
                OSError,
                ValueError,
                LookupError,
                TypeError,
                http.client.HTTPException,
            ) as error:
                if not self._is_failing:
                    log.warning("Agones does not answer as it should: %s", error)
                self._is_failing = True
            self._stop.wait(HEALTH_SECONDS)

    def close(self) -> None:
        """After the run has been saved."""
        self._stop.set()
        self._thread.join(ANSWER_SECONDS)
        with contextlib.suppress(OSError, http.client.HTTPException):
            self._call("POST", "/shutdown")
