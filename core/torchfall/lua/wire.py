"""How values are written for Lua: msgpack, with the extension types that `runtime/` knows too."""

import struct
from collections.abc import Callable
from typing import Any

import msgpack

HANDLE, KNOWN, FUNCTION, DICE, NODE, GAME, TABLES = range(1, 8)
LIVE, CONSTANT, METHOD, ORDER = range(4)
"""What a name is on an object."""
ANSWER, MISTAKE, STOP = range(3)
"""How a request of Lua's turned out."""
KEY = struct.Struct("<q")
_ANY_BYTES = "surrogateescape"  # a Lua string need not be text, and must come back as it went


def packed(value: object) -> bytes:
    return msgpack.packb(value, unicode_errors=_ANY_BYTES)


def unpacked(data: bytes, extension: Callable[[int, bytes], object]) -> Any:
    return msgpack.unpackb(
        data, ext_hook=extension, strict_map_key=False, unicode_errors=_ANY_BYTES
    )
