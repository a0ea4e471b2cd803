"""A relay on loopback that a table attends to, and parties that speak to one with no socket."""

import secrets

from torchfall.net import relay_packets as packets
from torchfall.net.certificate import digest_of, make_certificate, signed
from torchfall.net.invites import DIGEST_BYTES
from torchfall.net.relay import Relay, RelayLimits
from torchfall.net.udp import UdpSocket


class LoopbackRelay:
    """Put it among a table's `proxies`."""

    def __init__(self, port=0, **limits):
        self.socket, self.state = UdpSocket(("127.0.0.1", port)), Relay(RelayLimits(**limits))
        self.address, self.written = self.socket.address, "{}:{}".format(*self.socket.address)

    def relay(self, now):
        self.state.attend(self.socket)

    def close(self):
        self.socket.close()


class Party:
    """One address, which has fetched its cookie."""

    def __init__(self, relay, host, port=1000, now=0.0):
        self.relay, self.address, self.now = relay, (host, port), now
        self.nonce = secrets.token_bytes(packets.NONCE_BYTES)
        self.cookie = self.ask(packets.Call(self.nonce, b"", b""))[0].cookie

    def ask(self, signal):
        """What the relay sends, and to whom."""
        sent = self.relay.take(packets.packet_of(signal), self.address, self.now)
        return (packets.signal_in(sent[0][0]), sent[0][1]) if sent else (None, None)

    def register(self, pem=None, advert=None):
        self.pem = pem or make_certificate()
        self.digest = digest_of(self.pem)[:DIGEST_BYTES]
        proof = signed(self.pem, packets.statement(self.nonce, self.cookie))
        self.registration = packets.Register(self.nonce, self.cookie, *proof, advert)
        return self.ask(self.registration)[0]

    def call(self, server):
        return self.ask(packets.Call(self.nonce, self.cookie, server.digest))[0]

    def accept(self, channel):
        return self.ask(packets.Accept(self.nonce, self.cookie, channel))[0]

    def carry(self, channel, data=b"secret"):
        """Where it is passed on to."""
        sent = self.relay.take(packets.carried(channel, data), self.address, self.now)
        return [to for _, to in sent]
