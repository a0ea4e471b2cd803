"""The file of a replay: `MAGIC`, a version of two bytes, and then blocks that are only ever added.

    kind, head's length, body's length, head's CRC-32, CRC-32 of those four; head; body

A head is MessagePack, and is all that is read on opening. A body is compressed with zlib.
"""

import struct
import zlib
from enum import IntEnum
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from torchfall.protocol.catalog import Digest, Text
from torchfall.protocol.messages import MAX_PLAYERS, MAX_SEATS, Count

MAGIC, VERSION, SUFFIX = b"Torchfall replay", 1, ".replay"
START = struct.Struct(f"<{len(MAGIC)}sH")
SIZES, CHECK = struct.Struct("<BIII"), struct.Struct("<I")
MOST_HEAD_BYTES, MOST_BODY_BYTES, MOST_BLOCKS, MOST_MARKS = 1 << 18, 32 << 20, 200_000, 256

Outcome = Literal["won", "lost", "timeout", "unfinished"]
Record = tuple[Count, Count, bytes]
"""A tick, a screen, and an encoded message that the screen was sent by then."""


class Kind(IntEnum):
    """Of a block."""

    ABOUT = 1
    CATALOG = 2
    """Its body is the catalog. Ids keep their numbers, so the last one serves the whole run."""
    ASSET = 3
    STRETCH = 4
    ENDING = 5


class About(Struct, frozen=True):
    """The first block."""

    game_version: Text
    started: Annotated[int, Meta(ge=0, lt=2**33)]
    """In seconds since 1970."""
    mode: Text


class StoredAsset(Struct, frozen=True):
    digest: Digest


class Track(Struct, frozen=True, array_like=True):
    """A recorded player's view. A screen is one connection, and has its seats by place."""

    screen: Count
    place: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
    name: Text


class Mark(Struct, frozen=True, array_like=True):
    """A moment on the timeline."""

    tick: Count
    kind: Literal["boss", "death"]
    name: Text


class Stretch(Struct, frozen=True):
    """A few seconds. Its body is two lists of `Record`s: its keyframe, and what follows that."""

    first_tick: Count
    last_tick: Count
    tracks: Annotated[list[Track], Meta(max_length=4 * MAX_PLAYERS)]
    marks: Annotated[list[Mark], Meta(max_length=MOST_MARKS)] = []
    has_keyframe: bool = True
    follows_on: bool = True
    """If not, messages are missing before it, and its keyframe must be used."""


class Ending(Struct, frozen=True):
    ticks: Count
    outcome: Outcome
    kills: Count


HEADS = {
    Kind.ABOUT: About,
    Kind.CATALOG: type(None),
    Kind.ASSET: StoredAsset,
    Kind.STRETCH: Stretch,
    Kind.ENDING: Ending,
}


def block(kind: Kind, head: object, body: bytes | None = None) -> bytes:
    packed, effort = msgspec.msgpack.encode(head), 1 if kind is Kind.ASSET else 6
    body = b"" if body is None else zlib.compress(body, effort)
    sizes = SIZES.pack(kind, len(packed), len(body), zlib.crc32(packed))
    return sizes + CHECK.pack(zlib.crc32(sizes)) + packed + body
