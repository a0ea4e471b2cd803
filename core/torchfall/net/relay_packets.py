"""The packets by which a guest and a server find each other, directly or through a relay.

They share the game's UDP socket, since a hole is punched for one port. Their first byte has a bit
clear that QUIC always sets. `SIGNAL` is followed by MessagePack. `CARRIED` is followed by a
channel's number and one packet of QUIC, which the relay cannot read.

    server -> relay   Register            relay -> server   Registered
    guest  -> relay   Call                relay -> server   Incoming
    server -> relay   Accept              relay -> guest    Introduced
    server -> guest   Punch               guest -> server   Knock, and gets Here

A request is answered with a `Cookie` until it has that of its sender's address, so nothing is done
for a forged one. Requests are padded, since no answer may be longer than its request. An answer
repeats the request's `nonce`, which a forger cannot see.
"""

import struct
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from torchfall.net.addresses import Address
from torchfall.net.invites import DIGEST_BYTES

DEFAULT_RELAY_PORT = 27461
SIGNAL, CARRIED = 0x21, 0x22
QUIC_BIT = 0x40
CHANNEL = struct.Struct(">BI")
NONCE_BYTES = 12
LONGEST_PACKET = 1200 + CHANNEL.size
CALL_PADDING, LIST_PADDING = bytes(64), bytes(1100)

_Token = Annotated[bytes, Meta(max_length=16)]
_Digest = Annotated[bytes, Meta(max_length=DIGEST_BYTES)]
_Channel = Annotated[int, Meta(ge=1, lt=2**32)]
_Count = Annotated[int, Meta(ge=0, le=100_000)]
_Address = tuple[Annotated[str, Meta(max_length=64)], Annotated[int, Meta(ge=1, le=65535)]]


class Signal(Struct, frozen=True, array_like=True, tag=True):
    pass


class Request(Signal, frozen=True):
    nonce: _Token
    cookie: _Token


class Answer(Signal, frozen=True):
    nonce: _Token


class Advert(Struct, frozen=True, array_like=True):
    """What a server that asks to be listed says of itself."""

    name: Annotated[str, Meta(max_length=32)]
    mode: Annotated[str, Meta(max_length=32)]
    players: _Count
    max_players: _Count
    locked: bool
    protocol: _Count


class Register(Request, frozen=True):
    """Is repeated every few seconds. The certificate's key has signed `statement`."""

    certificate: Annotated[bytes, Meta(max_length=600)]
    signature: Annotated[bytes, Meta(max_length=80)]
    advert: Advert | None


class Leave(Request, frozen=True):
    pass


class Call(Request, frozen=True):
    """Is repeated while the channel is needed. One from a new address moves the channel there."""

    server: _Digest
    padding: bytes = CALL_PADDING


class Accept(Request, frozen=True):
    channel: _Channel
    padding: bytes = CALL_PADDING


class AskList(Request, frozen=True):
    start: _Count
    padding: bytes = LIST_PADDING


class Cookie(Answer, frozen=True):
    cookie: _Token


class Registered(Answer, frozen=True):
    pass


class Refusal(Answer, frozen=True):
    reason: Literal["unknown", "full"]


class Incoming(Answer, frozen=True):
    channel: _Channel
    guest: _Address


class Introduced(Answer, frozen=True):
    channel: _Channel
    server: _Address


class Listed(Answer, frozen=True):
    start: _Count
    total: _Count
    servers: Annotated[list[tuple[_Digest, Advert]], Meta(max_length=64)]


class Knock(Signal, frozen=True):
    """Is answered by the server whose digest begins so."""

    nonce: _Token
    server: _Digest


class Here(Answer, frozen=True):
    pass


class Punch(Signal, frozen=True):
    """Opens the server's router to a guest, and shows the guest from where."""

    server: _Digest


_decode = msgspec.msgpack.Decoder(
    Register | Leave | Call | Accept | AskList | Cookie | Registered | Refusal | Incoming
    | Introduced | Listed | Knock | Here | Punch
).decode  # fmt: skip


def packet_of(signal: Signal) -> bytes:
    return bytes((SIGNAL,)) + msgspec.msgpack.encode(signal)


def signal_in(packet: bytes) -> Signal | None:
    """None for anything else."""
    if not (0 < len(packet) <= LONGEST_PACKET and packet[0] == SIGNAL):
        return None
    try:
        signal: Signal = _decode(packet[1:])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return signal


def carried(channel: int, packet: bytes) -> bytes:
    return CHANNEL.pack(CARRIED, channel) + packet


def channel_of(packet: bytes) -> int:
    """0 unless it carries something."""
    is_carried = CHANNEL.size < len(packet) <= LONGEST_PACKET and packet[0] == CARRIED
    return CHANNEL.unpack_from(packet)[1] if is_carried else 0


def statement(nonce: bytes, cookie: bytes) -> bytes:
    return b"torchfall relay" + nonce + cookie


def without_scope(address: Address) -> Address:
    return address[0].partition("%")[0], address[1]
