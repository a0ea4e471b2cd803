"""Asks far servers how they are, and a relay which servers it lists, each from a thread."""

import contextlib
import threading
import time
from collections.abc import Sequence

from torchfall.client.queries import BUSY_POLL_SECONDS, POLL_SECONDS, Listing, Probe
from torchfall.errors import Mistake
from torchfall.net.addresses import Address, resolve
from torchfall.net.endpoints import source_for
from torchfall.net.invites import Invite
from torchfall.net.relay_client import RelayLink, RelayList
from torchfall.net.relay_packets import Advert
from torchfall.net.udp import UdpSocket
from torchfall.translatable import tr

AGAIN_SECONDS, SILENT_SECONDS = 10.0, 4.0


class ServerWatch:
    """Only the servers that it is told to `watch` are called. None is one that does not answer."""

    def __init__(self, interface: str) -> None:
        self.listings: dict[Invite, Listing | None] = {}
        self._interface, self._due = interface, dict[Invite, float]()
        self._stop = threading.Event()

    def watch(self, invites: Sequence[Invite]) -> None:
        for invite in invites:
            if time.perf_counter() > self._due.get(invite, 0):
                self._due[invite] = float("inf")
                threading.Thread(target=self._ask, args=(invite,), daemon=True).start()

    def _ask(self, invite: Invite) -> None:
        listing = None
        with contextlib.suppress(Mistake):
            probe = Probe(invite.resolved(self._interface), self._interface)
            while not (probe.call.ending or self._stop.is_set()):
                probe.call.wait(BUSY_POLL_SECONDS if probe.call.link.connected else POLL_SECONDS)
                probe.call.poll()
            probe.call.close()
            listing = probe.listing
        self.listings[invite], self._due[invite] = listing, time.perf_counter() + AGAIN_SECONDS

    def close(self) -> None:
        self._stop.set()


class RelayServers:
    """The servers that have asked a relay to list them."""

    def __init__(self, relay: Address, interface: str) -> None:
        self.servers: list[tuple[Invite, Advert]] | None = None
        self.error = ""
        self._stop = threading.Event()
        threading.Thread(target=self._keep_asking, args=(relay, interface), daemon=True).start()

    def _keep_asking(self, relay: Address, interface: str) -> None:
        try:
            found = resolve(relay, interface)
            socket = UdpSocket((source_for([host for host, _ in found], interface), 0))
        except (Mistake, OSError) as error:
            self.error = str(error)
            return
        pages, began = RelayList(RelayLink(socket, found)), time.perf_counter()
        with contextlib.closing(socket):
            while not self._stop.is_set():
                pages.poll(now := time.perf_counter(), AGAIN_SECONDS)
                is_silent = pages.servers is None and now > began + SILENT_SECONDS
                self.error = tr("The relay does not answer.") if is_silent else ""
                if pages.servers is not None:
                    fullest = sorted(pages.servers.items(), key=lambda each: -each[1].players)
                    self.servers = [(Invite((), relay, digest), it) for digest, it in fullest]
                socket.wait(5 * POLL_SECONDS)

    def close(self) -> None:
        self._stop.set()
