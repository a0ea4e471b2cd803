"""The packets of a relay: read by the relay, by a server that has registered, and by a guest."""

import itertools
from types import SimpleNamespace
from unittest import mock

from fuzz.cases import Case, Target
from support.relays import Party
from torchfall.net import relay_packets as packets
from torchfall.net.certificate import make_certificate
from torchfall.net.invites import Destination
from torchfall.net.path_finder import PathFinder
from torchfall.net.relay import Relay, RelayLimits
from torchfall.net.relay_client import Registration, RelayLink, RelayList

RELAY, SENDERS = (
    ("192.0.2.1", 1),
    {"host": "192.0.2.7", "guest": "2001:db8::7", "stranger": "192.0.2.9"},
)
CHANNEL = 77


def _predictable():
    """So that a case may hold the right cookies, nonces and channel."""
    tokens, channels = itertools.count(1), itertools.count(CHANNEL)
    return mock.patch.multiple(
        "secrets",
        token_bytes=lambda size: bytes([next(tokens)]) * size,
        randbits=lambda _: next(channels),
    )


class Relays(Target):
    """A setting is who sends, `carried` or `answers`. A part is a packet less its first byte."""

    most_piled = 40

    def __init__(self, registry, folder):
        self._pem = make_certificate()
        with _predictable():
            _, host, guest = self._party()
        advert = packets.Advert("Attic", "Crawl", 1, 8, True, 3)
        requests = [
            host.registration,
            packets.Call(guest.nonce, guest.cookie, host.digest),
            packets.Call(b"another", guest.cookie, host.digest),
            packets.AskList(b"", guest.cookie, 0),
            packets.Accept(host.nonce, host.cookie, CHANNEL + 1),
            packets.Leave(host.nonce, host.cookie),
        ]
        answers = [
            each
            for nonce in (b"\1" * 12, b"\2" * 12, b"\4" * 12)
            for each in (
                packets.Cookie(nonce, b"cookie"),
                packets.Registered(nonce),
                packets.Refusal(nonce, "full"),
                packets.Incoming(nonce, 5, ("2001:db8::7", 9)),
                packets.Introduced(nonce, 5, ("192.0.2.7", 9)),
                packets.Listed(nonce, 0, 1, [(host.digest, advert)]),
                packets.Punch(b"digest"),
            )
        ]
        series = [*((sender, requests) for sender in SENDERS), ("answers", answers)]
        self.seeds = [Case(who, [packets.packet_of(s)[1:] for s in each]) for who, each in series]
        self.seeds.append(Case("carried", [packets.carried(CHANNEL, b"data")[1:]]))

    def form_of(self, case):
        return "bytes" if case.setting == "carried" else "msgpack"

    def _party(self):
        relay = Relay(RelayLimits(servers=2, guests=3))
        host, guest = Party(relay, SENDERS["host"]), Party(relay, SENDERS["guest"])
        host.register(self._pem)
        host.accept(guest.call(host).channel)
        return relay, host, guest

    def screen(self, case, part):
        if not packets.signal_in(bytes([packets.SIGNAL]) + part):
            raise ValueError("no signal")

    def use(self, case):
        heard = [
            bytes([first]) + part
            for part in case.parts
            for first in (packets.SIGNAL, packets.CARRIED)
        ]
        with _predictable():
            self._answer(heard) if case.setting == "answers" else self._ask(case.setting, heard)
        is_carried = any(part.startswith(packets.carried(CHANNEL, b"")[1:]) for part in case.parts)
        return None if is_carried or any(map(packets.signal_in, heard)) else "it is ignored"

    def _ask(self, who, heard):
        (relay, host, guest), sender = self._party(), (SENDERS.get(who, SENDERS["guest"]), 1000)
        for now, packet in enumerate(heard):
            for answer, to in relay.take(packet, sender, now / 10):
                assert len(answer) <= len(packet)
                assert to in ((sender,) if who == "stranger" else (host.address, guest.address))
            relay.forget_the_silent(now / 10)
        relay.forget_the_silent(10**6)
        assert not (relay.servers or relay.channels)

    def _answer(self, heard):
        socket = SimpleNamespace(send=lambda *_: None, received=lambda: ((p, RELAY) for p in heard))
        server = Registration(RelayLink(socket, [RELAY]), self._pem, "")
        guest = PathFinder(socket, Destination((), (RELAY,), b"digest"), "", 0)
        RelayList(RelayLink(socket, [RELAY])).poll(0, 1)
        for now, packet in enumerate(heard):
            server.hear(packets.signal_in(packet), RELAY, now / 10)
            guest.hear(packet, RELAY, now / 10)
            server.poll(now / 10)
            guest.poll(now / 10)
