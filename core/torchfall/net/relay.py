"""The relay: it introduces guests to servers, carries their packets, and lists servers.

`Relay` has no socket. It is given each packet, and gives back those to send. `relay_packets.py`
has the protocol.
"""

import hashlib
import hmac
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from torchfall.net import relay_packets as packets
from torchfall.net.addresses import Address, network_of
from torchfall.net.certificate import is_signed
from torchfall.net.invites import DIGEST_BYTES
from torchfall.net.rates import TokenBucket, TokenBuckets
from torchfall.net.relay_packets import Signal, packet_of, without_scope
from torchfall.net.udp import UdpSocket

log = logging.getLogger(__name__)

COOKIE_SECONDS, COOKIE_BYTES = 300, 12
SILENT_SECONDS, UNANSWERED_SECONDS = 20, 5
SERVERS_PER_NETWORK, GUESTS_PER_NETWORK, GUESTS_PER_SERVER = 32, 64, 256
REQUESTS, COOKIES, SIGNATURES = (500, 250), (5000, 5000), (20, 2)  # at once, and each second
CHANNEL_BYTES = 1 << 20  # each second, in each direction
PACKET_COST = 100  # bytes that a packet counts for besides its own, so that tiny ones are limited
MOST_NETWORKS, LIST_HEAD_BYTES = 20_000, 48
WAIT_SECONDS = 0.25
Sending = list[tuple[bytes, Address]]


class RelayLimits(NamedTuple):
    servers: int = 500
    guests: int = 1000
    megabits: float = 100
    """Of carried traffic in a second, for all together."""
    lists: bool = True


def _allowance() -> TokenBucket:
    return TokenBucket(CHANNEL_BYTES / 4, CHANNEL_BYTES)


@dataclass(eq=False)
class _Server:
    digest: bytes
    address: Address
    nonce: bytes
    network: str
    heard_at: float = 0
    advert: packets.Advert | None = None
    channels: dict[bytes, "_Channel"] = field(default_factory=dict)
    """By their guests' nonces."""


@dataclass(eq=False)
class _Channel:
    number: int
    server: _Server
    guest: Address
    nonce: bytes
    network: str
    heard_at: float
    is_accepted: bool = False
    up: TokenBucket = field(default_factory=_allowance)
    down: TokenBucket = field(default_factory=_allowance)


class Relay:
    """The servers that have registered, and the channels between them and their guests."""

    def __init__(self, limits: RelayLimits) -> None:
        self.limits, self.carried_bytes = limits, 0
        self.servers: dict[bytes, _Server] = {}
        self.channels: dict[int, _Channel] = {}
        self._by_nonce: dict[bytes, _Server] = {}
        self._servers_of, self._guests_of = Counter[str](), Counter[str]()
        self._secret, self._swept_at = secrets.token_bytes(32), 0.0
        self._cookies = TokenBucket(*COOKIES)
        self._requests = TokenBuckets(*REQUESTS, MOST_NETWORKS)
        self._signatures = TokenBuckets(*SIGNATURES, MOST_NETWORKS)
        rate = limits.megabits * 1e6 / 8
        self._traffic = TokenBucket(max(rate / 4, 2 * packets.LONGEST_PACKET), rate)
        self._listed: list[tuple[bytes, packets.Advert]] | None = None

    def take(self, packet: bytes, sender: Address, now: float) -> Sending:
        """One packet at the most, and never a longer one."""
        if number := packets.channel_of(packet):
            return self._carry(number, packet, sender, now)
        if not isinstance(request := packets.signal_in(packet), packets.Request):
            return []
        answer: tuple[Signal, Address] | None = None
        epoch = int(now // COOKIE_SECONDS)
        cookie = self._cookie(sender, epoch)
        if not (
            hmac.compare_digest(request.cookie, cookie)
            or hmac.compare_digest(request.cookie, self._cookie(sender, epoch - 1))
        ):
            if self._cookies.take(now):
                answer = packets.Cookie(request.nonce, cookie), sender
        elif self._requests[network_of(sender[0])].take(now):
            answer = self._answer(request, len(packet), sender, now)
        if answer and len(data := packet_of(answer[0])) <= len(packet):
            return [(data, answer[1])]
        return []

    def _cookie(self, sender: Address, epoch: int) -> bytes:
        return hmac.digest(self._secret, f"{sender} {epoch}".encode(), "sha256")[:COOKIE_BYTES]

    def _carry(self, number: int, packet: bytes, sender: Address, now: float) -> Sending:
        if not ((channel := self.channels.get(number)) and channel.is_accepted):
            return []
        if sender == channel.guest:
            allowance, to = channel.up, channel.server.address
        elif sender == channel.server.address:
            allowance, to = channel.down, channel.guest
        else:
            return []
        cost = len(packet) + PACKET_COST
        if not (allowance.take(now, cost) and self._traffic.take(now, cost)):
            return []
        self.carried_bytes += len(packet)
        return [(packet, to)]

    def _answer(
        self, request: packets.Request, size: int, sender: Address, now: float
    ) -> tuple[Signal, Address] | None:
        server = self._by_nonce.get(request.nonce)
        server = server if server and server.address == sender else None
        match request:
            case packets.Register():
                answer = self._register(request, server, sender, now)
                return (answer, sender) if answer else None
            case packets.Call():
                return self._call(request, sender, now)
            case packets.AskList():
                return self._page(request, size), sender
            case packets.Accept() if server:
                channel = self.channels.get(request.channel)
                if channel and channel.server is server:
                    channel.is_accepted = True
                    return self._introduction(channel)
            case packets.Leave() if server:
                self._drop_server(server)
        return None

    def _register(
        self, request: packets.Register, server: _Server | None, sender: Address, now: float
    ) -> Signal | None:
        digest, network = hashlib.sha256(request.certificate).digest(), network_of(sender[0])
        digest, nonce = digest[:DIGEST_BYTES], request.nonce
        if not (server and server.digest == digest):
            signed = packets.statement(nonce, request.cookie)
            if not (
                self._signatures[network].take(now)
                and is_signed(request.certificate, request.signature, signed)
            ):
                return None
            if (server := self.servers.get(digest)) and server.nonce != nonce:
                self._drop_server(server)  # it has started again
                server = None
            if self._by_nonce.get(nonce) is not server:
                return None
            is_crowded = self._servers_of[network] >= SERVERS_PER_NETWORK
            if not server and (is_crowded or len(self.servers) >= self.limits.servers):
                return packets.Refusal(nonce, "full")
            if not server:
                server = _Server(digest, sender, nonce, network)
                self.servers[digest] = self._by_nonce[nonce] = server
                self._servers_of[network] += 1
                log.info("A server has registered from %s", sender[0])
        if server.advert != request.advert:
            self._listed = None
        server.address, server.heard_at, server.advert = sender, now, request.advert
        return packets.Registered(nonce)

    def _call(self, call: packets.Call, sender: Address, now: float) -> tuple[Signal, Address]:
        if not (server := self.servers.get(call.server)):
            return packets.Refusal(call.nonce, "unknown"), sender
        if not (channel := server.channels.get(call.nonce)):
            network = network_of(sender[0])
            if (
                len(self.channels) >= self.limits.guests
                or len(server.channels) >= GUESTS_PER_SERVER
                or self._guests_of[network] >= GUESTS_PER_NETWORK
            ):
                return packets.Refusal(call.nonce, "full"), sender
            while (number := secrets.randbits(32)) in self.channels or not number:
                pass
            channel = _Channel(number, server, sender, call.nonce, network, now)
            self.channels[number] = server.channels[call.nonce] = channel
            self._guests_of[network] += 1
        if channel.guest != sender:  # the server is asked again, since it may ban that address
            channel.guest, channel.is_accepted, channel.heard_at = sender, False, now
        if not channel.is_accepted:
            incoming = packets.Incoming(server.nonce, channel.number, without_scope(sender))
            return incoming, server.address
        channel.heard_at = now
        return self._introduction(channel)

    @staticmethod
    def _introduction(channel: _Channel) -> tuple[Signal, Address]:
        where = without_scope(channel.server.address)
        return packets.Introduced(channel.nonce, channel.number, where), channel.guest

    def _page(self, request: packets.AskList, size: int) -> packets.Listed:
        if self._listed is None:
            servers = self.servers.values() if self.limits.lists else ()
            self._listed = [(each.digest, each.advert) for each in servers if each.advert]
        page, room = [], size - LIST_HEAD_BYTES
        for entry in self._listed[request.start :][:64]:
            if (room := room - len(msgspec.msgpack.encode(entry))) < 0:
                break
            page.append(entry)
        return packets.Listed(request.nonce, request.start, len(self._listed), page)

    def _drop_channel(self, channel: _Channel) -> None:
        del self.channels[channel.number], channel.server.channels[channel.nonce]
        self._guests_of[channel.network] -= 1

    def _drop_server(self, server: _Server) -> None:
        for channel in list(server.channels.values()):
            self._drop_channel(channel)
        del self.servers[server.digest], self._by_nonce[server.nonce]
        self._servers_of[server.network] -= 1
        self._listed = None

    def forget_the_silent(self, now: float) -> None:
        if now < self._swept_at + 1:
            return
        self._swept_at = now
        for server in [s for s in self.servers.values() if now > s.heard_at + SILENT_SECONDS]:
            self._drop_server(server)
        for channel in list(self.channels.values()):
            patience = SILENT_SECONDS if channel.is_accepted else UNANSWERED_SECONDS
            if now > channel.heard_at + patience:
                self._drop_channel(channel)
        self._servers_of, self._guests_of = +self._servers_of, +self._guests_of

    def attend(self, socket: UdpSocket) -> None:
        """To all that has arrived."""
        now = time.perf_counter()
        for packet, sender in socket.received():
            for data, to in self.take(packet, sender, now):
                socket.send(data, to)
        self.forget_the_silent(now)

    def serve(self, socket: UdpSocket, is_stopped: Callable[[], bool]) -> None:
        while not is_stopped():
            socket.wait(WAIT_SECONDS)
            self.attend(socket)
