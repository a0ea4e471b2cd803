"""An invite: one word that says where a server may be, and which certificate it has.

After `PREFIX` comes base32, in either case, of a MessagePack list and two bytes of its CRC-32.
The list has the digest, the addresses, and the relay or nil. An address is a host, as a name or
as the bytes of an IP address, and a port.
"""

import base64
import binascii
import contextlib
import ipaddress
import zlib
from dataclasses import dataclass
from typing import Annotated

import msgpack
import msgspec
from msgspec import Meta

from torchfall.errors import Mistake
from torchfall.net.addresses import Address, ip_of, parse, pasted_text, resolve, written
from torchfall.translatable import tr

PREFIX = "torchfall1"
DIGEST_BYTES = 20
"""Of the certificate's SHA-256. A second certificate with those would take 2^160 tries."""
MOST_ADDRESSES, LONGEST_NAME = 4, 64
_SHORTEST = 40  # so that a computer may be called torchfall1
_Packed = tuple[object, Annotated[int, Meta(ge=1, le=65535)]]
_Contents = tuple[
    Annotated[bytes, Meta(min_length=DIGEST_BYTES, max_length=DIGEST_BYTES)],
    Annotated[list[_Packed], Meta(max_length=MOST_ADDRESSES)],
    _Packed | None,
]


@dataclass(frozen=True)
class Destination:
    """The ways to one server, as IP addresses. A `certificate` is the start of its digest."""

    addresses: tuple[Address, ...]
    relay: tuple[Address, ...] = ()
    """All the addresses of one relay."""
    certificate: bytes = b""

    @classmethod
    def of(cls, server: "Address | Destination") -> "Destination":
        return server if isinstance(server, Destination) else cls((server,))

    @property
    def first(self) -> Address:
        return (self.addresses or self.relay)[0]


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)[-2:]


def _packed(address: Address) -> _Packed:
    return ip.packed if (ip := ip_of(address[0])) else address[0], address[1]


def _unpacked(address: _Packed) -> Address:
    host, port = address
    if not isinstance(host, bytes | str):
        raise ValueError(host)
    return parse(
        written((host if isinstance(host, str) else str(ipaddress.ip_address(host)), port))
    )


@dataclass(frozen=True)
class Invite:
    """Where a server is, as a person has given it. A typed address has no `certificate`."""

    addresses: tuple[Address, ...]
    relay: Address | None = None
    certificate: bytes = b""

    def __str__(self) -> str:
        if not self.certificate:
            return written(self.addresses[0])
        addresses = [*map(_packed, self.addresses[:MOST_ADDRESSES])]
        relay = self.relay and _packed(self.relay)
        data: bytes = msgpack.packb((self.certificate[:DIGEST_BYTES], addresses, relay))
        return PREFIX + base64.b32encode(data + _checksum(data)).decode().rstrip("=").lower()

    @property
    def shown(self) -> str:
        """Short enough for a sentence."""
        return written(self.addresses[0] if self.addresses else self.relay or ("", 0))

    def resolved(self, interface: str) -> Destination:
        """Can take seconds. What is unknown or out of reach is left out, unless that is all."""
        failures = []

        def found(address: Address) -> list[Address]:
            try:
                return resolve(address, interface)
            except Mistake as mistake:
                failures.append(mistake)
                return []

        addresses = tuple(each for address in self.addresses for each in found(address))
        relay = tuple(found(self.relay)) if self.relay else ()
        if not (addresses or relay):
            raise failures[0]
        return Destination(addresses, relay, self.certificate)


def read_invite(text: str) -> Invite:
    """An invite or an address, also with what pasting and a mail's line breaks bring along."""
    word = "".join(pasted_text(text).split()).lower().rstrip(".,;!")
    if not word.startswith(PREFIX) or len(word) < _SHORTEST or "." in word:
        return Invite((parse(text),))
    body = word.removeprefix(PREFIX)
    with contextlib.suppress(binascii.Error, ValueError, msgspec.ValidationError, Mistake):
        data = base64.b32decode(body + "=" * (-len(body) % 8), casefold=True)
        if _checksum(data[:-2]) == data[-2:]:
            parts = msgpack.unpackb(data[:-2])
            digest, addresses, relay = msgspec.convert(parts, _Contents, builtin_types=(bytes,))
            if addresses or relay:
                return Invite((*map(_unpacked, addresses),), relay and _unpacked(relay), digest)
    raise Mistake(tr("That invite is cut short or mistyped. Copy all of it again."))
