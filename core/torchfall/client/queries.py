"""Short connections that take no seat: a server's status, an admin's command, nearby games."""

import contextlib
import threading
import time
from typing import NamedTuple

from torchfall.client.call import (
    OTHER_SERVER,
    Conversation,
    Credentials,
    ScriptedConnection,
    expect,
    greet,
)
from torchfall.errors import Mistake
from torchfall.net.addresses import Address, is_in_reach
from torchfall.net.discovery import Browser
from torchfall.net.endings import Refused
from torchfall.net.identity import Identity
from torchfall.net.invites import Destination
from torchfall.protocol import messages
from torchfall.translatable import tr

PROBE_SECONDS = 2.0
STALE_SECONDS = 5.0
PROBES_PER_POLL = 2
POLL_SECONDS, BUSY_POLL_SECONDS = 0.02, 0.001


class Listing(NamedTuple):
    """A server's address and status, with its ping in seconds."""

    address: Address
    status: messages.Status
    ping: float
    heard_at: float


class Probe:
    """One request for a server's status. `listing` is set once it has answered."""

    def __init__(self, server: Address | Destination, interface: str) -> None:
        self.listing: Listing | None = None
        self._pinned = Destination.of(server).certificate
        self.call = ScriptedConnection(server, interface, self._ask)

    def _ask(self, call: ScriptedConnection) -> Conversation:
        call.send(messages.Ask())
        status = expect((yield), messages.Status)
        if not call.link.certificate.startswith(self._pinned):
            raise Refused(OTHER_SERVER)
        now = time.perf_counter()
        self.listing = Listing(call.link.address, status, now - call.link.connected_at, now)


def _finish(call: ScriptedConnection) -> Mistake:
    while call.ending is None:
        call.wait(POLL_SECONDS)
        call.poll()
    return Mistake(call.ending.text or tr("The server hung up."))


def ask_status(server: Address | Destination, interface: str) -> Listing:
    probe = Probe(server, interface)
    failure = _finish(probe.call)
    if probe.listing is None:
        raise failure
    return probe.listing


def give_command(server: Address, certificate: bytes, secret: bytes, line: str) -> messages.Answer:
    answers: list[messages.Answer] = []

    def converse(call: ScriptedConnection) -> Conversation:
        yield from greet(call, Credentials("", Identity(secret), None), certificate)
        call.send(messages.Say(line))
        answers.append(expect((yield), messages.Answer))

    failure = _finish(ScriptedConnection(server, server[0], converse))
    if not answers:
        raise failure
    return answers[0]


class GameList:
    """The announced games that also answer, since the record of a crashed server lingers.

    It asks from a thread of its own, or each ping would have the length of a frame in it.
    """

    def __init__(self, interface: str) -> None:
        self.browser, self._interface = Browser(interface), interface
        self._probes: dict[Address, Probe] = {}
        self._listings: dict[Address, Listing] = {}
        self._stop = threading.Event()
        threading.Thread(target=self._keep_asking, daemon=True).start()

    @property
    def games(self) -> list[Listing]:
        """Each once, however many addresses it has."""
        listings = self._listings
        heard = (
            next((listings[each] for each in addresses if each in listings), None)
            for addresses in self.browser.found.values()
        )
        unique = {listing.address: listing for listing in heard if listing}
        return sorted(unique.values(), key=lambda game: (game.status.name, game.address))

    def _keep_asking(self) -> None:
        answering = False
        while not self._stop.wait(BUSY_POLL_SECONDS if answering else POLL_SECONDS):
            self._ask()
            answering = any(
                p.call.link.connected and not p.call.ending for p in self._probes.values()
            )
        for probe in self._probes.values():
            probe.call.close()

    def _ask(self) -> None:
        now, listings = time.perf_counter(), dict(self._listings)
        for address, probe in list(self._probes.items()):
            probe.call.poll()
            if probe.listing:
                listings[address] = probe.listing
            if now > probe.call.link.opened_at + PROBE_SECONDS:
                self._probes.pop(address).call.close()
        self._listings = {a: it for a, it in listings.items() if now < it.heard_at + STALE_SECONDS}
        announced = {address for addresses in self.browser.found.values() for address in addresses}
        due = [a for a in announced - set(self._probes) if is_in_reach(a[0], self._interface)]
        for address in due[:PROBES_PER_POLL]:
            with contextlib.suppress(Mistake):  # the browser reports an interface that is down
                self._probes[address] = Probe(address, self._interface)

    def close(self) -> None:
        self.browser.close()
        self._stop.set()
