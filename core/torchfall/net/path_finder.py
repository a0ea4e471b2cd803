"""Chooses a guest's way to a server: an address that answers, a punched hole, or the relay.

It knocks at every address at once. The relay is asked only if none answers soon, and it carries
the traffic only if the address that it names stays silent too.
"""

import secrets

from torchfall.net import relay_packets as packets
from torchfall.net.addresses import Address
from torchfall.net.invites import Destination
from torchfall.net.relay_client import RelayLink, may_aim_at
from torchfall.net.udp import UdpSocket

KNOCK_SECONDS, CALL_SECONDS, KEEP_SECONDS = 0.1, 0.25, 2.0
BEFORE_THE_RELAY, FOR_PUNCHING, BEFORE_GUESSING = 0.2, 0.8, 1.5
QUIET_SECONDS = 0.4  # with nothing carried for this long, the own address may have changed
MOST_CANDIDATES = 16


class PathFinder:
    """`address` is where packets go, once that is chosen. With a `channel`, it is the relay's."""

    def __init__(self, socket: UdpSocket, server: Destination, interface: str, now: float) -> None:
        self._socket, self._server, self._interface = socket, server, interface
        self._candidates = list(server.addresses[:MOST_CANDIDATES])
        self._relay = RelayLink(socket, server.relay) if server.relay else None
        is_plain = len(self._candidates) == 1 and not self._relay
        self.address: Address | None = self._candidates[0] if is_plain else None
        self.channel = self._offered_channel = 0
        self.refusal = ""
        """The relay's, or `silent` until it has answered."""
        self._nonce = secrets.token_bytes(packets.NONCE_BYTES)
        self._began = self._heard_at = now
        self._introduced_at: float | None = None
        self._knock_due = self._called_at = 0.0

    def _call(self, now: float) -> None:
        relay = self._relay
        assert relay
        self._called_at, self.refusal = now, self.refusal or ("" if relay.cookie else "silent")
        relay.ask(packets.Call(relay.nonce, relay.cookie, self._server.certificate))

    def poll(self, now: float) -> None:
        if self.channel:
            pause = CALL_SECONDS if now > self._heard_at + QUIET_SECONDS else KEEP_SECONDS
            if now > self._called_at + pause:
                self._call(now)
        elif not self.address:
            self._search(now)

    def _search(self, now: float) -> None:
        relay, waited = self._relay, now - self._began
        if now >= self._knock_due:
            self._knock_due = now + KNOCK_SECONDS
            knock = packets.packet_of(packets.Knock(self._nonce, self._server.certificate))
            for address in self._candidates:
                self._socket.send(knock, address)
        if relay and self._introduced_at is not None:
            if now > self._introduced_at + FOR_PUNCHING:
                self.address, self.channel = relay.address, self._offered_channel
        elif relay:
            is_its_turn = waited > BEFORE_THE_RELAY or not self._server.addresses
            if is_its_turn and now > self._called_at + CALL_SECONDS:
                self._call(now)
        elif waited > BEFORE_GUESSING:  # another server or version does not answer, but says why
            self.address = self._candidates[0]

    def _add(self, address: Address, now: float) -> None:
        assert self._relay
        is_new = address not in self._candidates and len(self._candidates) < MOST_CANDIDATES
        if is_new and may_aim_at(address, self._relay.address, self._interface):
            self._candidates.append(address)
        self._knock_due = now if is_new else self._knock_due

    def hear(self, packet: bytes, sender: Address, now: float) -> bytes:
        """A packet that is not QUIC's. Gives the one that it carries, if any."""
        if self.channel and packets.channel_of(packet) == self.channel and sender == self.address:
            self._heard_at = now
            return packet[packets.CHANNEL.size :]
        relay, signal = self._relay, packets.signal_in(packet)
        if signal == packets.Here(self._nonce):
            self.address = self.address or sender
        elif relay and signal == packets.Punch(self._server.certificate):
            self._add(sender, now)
        elif relay and relay.is_answered_by(signal, sender):
            self.refusal = signal.reason if isinstance(signal, packets.Refusal) else ""
            if relay.takes_cookie(signal):
                self._call(now)
            elif isinstance(signal, packets.Introduced):
                self._introduced_at = self._introduced_at or now
                self._offered_channel = signal.channel
                if self.channel:
                    self.address, self.channel = sender, signal.channel
                self._add(signal.server, now)
        return b""

    def send(self, packet: bytes) -> None:
        if self.address:
            data = packets.carried(self.channel, packet) if self.channel else packet
            self._socket.send(data, self.address)
