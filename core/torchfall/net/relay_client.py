"""What a relay is asked: by a server to register it, and by a player for its list."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import Literal

from torchfall.net import relay_packets as packets
from torchfall.net.addresses import Address, ip_of, is_in_reach, is_loopback
from torchfall.net.certificate import digest_of, signed
from torchfall.net.invites import DIGEST_BYTES
from torchfall.net.rates import TokenBucket
from torchfall.net.relay_packets import Signal, packet_of
from torchfall.net.udp import UdpSocket

REGISTER_SECONDS, RETRY_SECONDS, LOST_SECONDS = 4.0, 0.5, 15.0
FIRST_WAIT_SECONDS, TRIES_PER_ADDRESS = 5.0, 3
PUNCHES, PUNCH_SECONDS, GUESTS = 6, 0.12, (128, 20)
CHANNEL_SECONDS, MOST_CHANNELS = 30.0, 512
MOST_LISTED = 500


class RelayLink:
    """Requests to one relay, by whichever of its addresses answers."""

    def __init__(self, socket: UdpSocket, addresses: Sequence[Address]) -> None:
        self.socket, self._addresses = socket, addresses
        self.nonce, self.cookie = secrets.token_bytes(packets.NONCE_BYTES), b""
        self.address = addresses[0]
        self._unanswered = 0

    def send(self, signal: Signal) -> None:
        self.socket.send(packet_of(signal), self.address)

    def ask(self, request: packets.Request) -> None:
        self._unanswered += 1
        if self._unanswered % TRIES_PER_ADDRESS == 0:
            following = (self._addresses.index(self.address) + 1) % len(self._addresses)
            self.address = self._addresses[following]
        self.send(request)

    def is_answered_by(self, signal: Signal | None, sender: Address) -> bool:
        if not (isinstance(signal, packets.Answer) and sender in self._addresses):
            return False
        if not secrets.compare_digest(signal.nonce, self.nonce):
            return False
        self.address, self._unanswered = sender, 0
        return True

    def takes_cookie(self, signal: Signal | None) -> bool:
        """True if it is a new one, and so the request is worth repeating at once."""
        if not isinstance(signal, packets.Cookie) or signal.cookie == self.cookie:
            return False
        self.cookie = signal.cookie
        return True


def may_aim_at(address: Address, relay: Address, interface: str) -> bool:
    """Whether an address that a relay has named may be sent to."""
    ip = ip_of(address[0])
    if ip is None or ip.is_multicast or ip.is_unspecified:
        return False
    is_too_near = ip.is_loopback and not is_loopback(relay[0])
    return not is_too_near and is_in_reach(address[0], interface)


class Registration:
    """A server's standing with a relay, and the guests whose channels it has accepted."""

    def __init__(self, link: RelayLink, pem: bytes, interface: str) -> None:
        self.link, self._pem, self._interface = link, pem, interface
        self.advert: packets.Advert | None = None
        self.is_welcome: Callable[[str], bool] = lambda host: True
        self.guests: dict[int, tuple[Address, float]] = {}
        """By channel: the guest's own address, and when it was last heard."""
        self._digest = digest_of(pem)[:DIGEST_BYTES]
        self._proof: tuple[bytes, tuple[bytes, bytes]] | None = None
        self._punches: dict[Address, int] = {}
        self._newcomers = TokenBucket(*GUESTS)
        self._due = self._punched_at = 0.0
        self._lost_at = time.perf_counter() + FIRST_WAIT_SECONDS
        self.state: Literal["asking", "registered", "full", "silent"] = "asking"

    def poll(self, now: float) -> None:
        if now > self._lost_at:
            self.state = "silent"
        if now >= self._due:
            link, self._due = self.link, now + RETRY_SECONDS * (1 + 3 * (self.state == "silent"))
            if not self._proof or self._proof[0] != link.cookie:
                statement = packets.statement(link.nonce, link.cookie)
                self._proof = link.cookie, signed(self._pem, statement)
            link.ask(packets.Register(link.nonce, link.cookie, *self._proof[1], self.advert))
            self.guests = {n: g for n, g in self.guests.items() if now < g[1] + CHANNEL_SECONDS}
        if self._punches and now > self._punched_at + PUNCH_SECONDS:
            self._punched_at = now
            for guest in self._punches:
                self._punch(guest)
            self._punches = {guest: left - 1 for guest, left in self._punches.items() if left > 1}

    def _punch(self, guest: Address) -> None:
        self.link.socket.send(packet_of(packets.Punch(self._digest)), guest)

    def hear(self, signal: Signal | None, sender: Address, now: float) -> None:
        if not self.link.is_answered_by(signal, sender):
            return
        if self.link.takes_cookie(signal):
            self._due = now
        elif isinstance(signal, packets.Registered | packets.Refusal):
            self.state = "registered" if isinstance(signal, packets.Registered) else "full"
            self._due, self._lost_at = now + REGISTER_SECONDS, now + LOST_SECONDS
        elif isinstance(signal, packets.Incoming) and ip_of(signal.guest[0]):
            self._accept(signal.channel, (str(ip_of(signal.guest[0])), signal.guest[1]), now)

    def _accept(self, channel: int, guest: Address, now: float) -> None:
        link, has_room = self.link, channel in self.guests or len(self.guests) < MOST_CHANNELS
        if not (has_room and self._newcomers.take(now) and self.is_welcome(guest[0])):
            return
        self.guests[channel] = guest, now
        link.send(packets.Accept(link.nonce, link.cookie, channel))
        if may_aim_at(guest, link.address, self._interface):
            self._punches[guest] = PUNCHES
            self._punch(guest)

    def is_open(self, channel: int, sender: Address, now: float) -> bool:
        if is_open := sender == self.link.address and channel in self.guests:
            self.guests[channel] = self.guests[channel][0], now
        return is_open

    def close(self) -> None:
        self.link.send(packets.Leave(self.link.nonce, self.link.cookie))


class RelayList:
    """Reads a relay's list of servers, page by page. `servers` is set when it is whole."""

    def __init__(self, link: RelayLink) -> None:
        self._link, self._due, self._asked_at = link, 0.0, 0.0
        self._read: list[tuple[bytes, packets.Advert]] = []
        self.servers: dict[bytes, packets.Advert] | None = None
        self.ping = 0.0

    def poll(self, now: float, again_after: float) -> None:
        link = self._link
        for packet, sender in link.socket.received():
            if not link.is_answered_by(signal := packets.signal_in(packet), sender):
                continue
            if link.takes_cookie(signal):
                self._due = now
            elif isinstance(signal, packets.Listed) and signal.start == len(self._read):
                self._read += signal.servers
                self._due, self.ping = now, now - self._asked_at
                if not signal.servers or len(self._read) >= min(signal.total, MOST_LISTED):
                    self.servers, self._read, self._due = dict(self._read), [], now + again_after
        if now >= self._due:
            self._due, self._asked_at = now + RETRY_SECONDS, now
            link.ask(packets.AskList(link.nonce, link.cookie, len(self._read)))
