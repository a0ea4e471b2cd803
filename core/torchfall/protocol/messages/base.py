"""The bounds that messages share, and their encoding."""

import typing
from typing import Annotated, Any

import msgpack
import msgspec
from msgspec import Meta, Struct

from torchfall.protocol import texts
from torchfall.protocol.catalog import Catalog
from torchfall.text import shortened

PROTOCOL = 3
MAX_PLAYERS, MAX_SEATS, MAX_SPECTATORS = 128, 4, 32
MAX_NAME, MAX_CHAT, MAX_PASSCODE, MAX_GAME_NAME = 16, 200, 64, 32
MAX_COUNT, MAX_SEED = 2**31 - 1, 2**53
REPEATED_INPUTS, MOST_UNLOCKS, MOST_CONDITIONS = 32, 1000, 64

Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Place = Annotated[int, Meta(ge=-4096, le=4096)]
Seed = Annotated[int, Meta(ge=-MAX_SEED, le=MAX_SEED)]
Token = Annotated[bytes, Meta(max_length=64)]
PartySized = Meta(max_length=4 * MAX_PLAYERS)


class Malformed(Exception):
    """The other end has sent something that no honest peer would."""


class Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class Part(Struct, frozen=True, array_like=True):
    pass


def encode(message: Message) -> bytes:
    return msgspec.msgpack.encode(message, enc_hook=texts.packed)


class Decoder:
    """Reads the messages of one direction. Anything else is `Malformed`.

    Only a server's texts are `translatable`, so that what a player sends stays as it is.
    """

    def __init__(self, union: object, *, translatable: bool = False) -> None:
        self._text = texts.unpacked if translatable else texts.unpacked_as_english
        self._types = {kind.__name__: kind for kind in typing.get_args(union)}

    def __call__(self, data: bytes) -> Any:
        try:
            parts = msgpack.unpackb(data, ext_hook=self._text)  # lengths are bounded by len(data)
            return msgspec.convert(parts, self._types[parts[0]], builtin_types=(bytes,))
        except (ValueError, TypeError, LookupError, msgspec.ValidationError) as error:
            raise Malformed(f"an unreadable message ({shortened(error, 100)})") from None


def read_catalog(data: bytes) -> Catalog:
    try:
        parts = msgpack.unpackb(data, ext_hook=texts.unpacked)
        return msgspec.convert(parts, Catalog, builtin_types=(bytes,))
    except (ValueError, TypeError, LookupError, msgspec.ValidationError) as error:
        raise Malformed(f"unreadable content ({shortened(error, 100)})") from None
