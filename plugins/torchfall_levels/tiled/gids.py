"""Unpacks a tile layer's data into global ids: a tile's number, with flags for its flips."""

import base64
import struct
import sys
import zlib
from collections.abc import Callable
from typing import Annotated, Any

import msgspec

from torchfall.api import Cell, Mistake
from torchfall_levels.tiled.limits import TokenBucket
from torchfall_levels.tiled.schema import Chunk, Layer

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

UNPACKERS: dict[str, Callable[[], Any]] = {
    "zlib": zlib.decompressobj,
    "gzip": lambda: zlib.decompressobj(zlib.MAX_WBITS | 16),
    "zstd": zstd.ZstdDecompressor,
}
_Gids = list[Annotated[int, msgspec.Meta(ge=0, lt=1 << 32)]]


def _unpacked(where: str, data: str | list[Any], compression: str, most: int) -> list[int]:
    try:
        if isinstance(data, list):
            return msgspec.convert(data, _Gids, strict=False)
        packed = base64.b64decode("".join(data.split()), validate=True)
        if compression:
            packed = UNPACKERS[compression]().decompress(packed, 4 * most)
        return [gid for (gid,) in struct.iter_unpack("<I", packed)]
    except msgspec.ValidationError:
        raise Mistake(f"{where}: it has something that is not a tile's number") from None
    except (ValueError, struct.error, zlib.error, zstd.ZstdError) as error:
        raise Mistake(f"{where}: its data is damaged: {error}") from None


def gids_of(where: str, layer: Layer, cells: TokenBucket) -> dict[Cell, int]:
    """Of the cells that are not empty."""
    if layer.encoding not in ("csv", "base64"):
        raise Mistake(f"{where}: the encoding {layer.encoding!r} is not supported")
    if layer.compression and layer.compression not in UNPACKERS:
        raise Mistake(f"{where}: {layer.compression!r} is none of {', '.join(UNPACKERS)}")
    whole = [] if layer.data is None else [Chunk(layer.width, layer.height, layer.data)]
    found = {}
    for chunk in layer.chunks or whole:
        size = f"{chunk.width} x {chunk.height}"
        if min(chunk.width, chunk.height) < 0:
            raise Mistake(f"{where}: it cannot be {size} tiles")
        cells.spend(count := chunk.width * chunk.height, where)
        if len(gids := _unpacked(where, chunk.data, layer.compression, count + 1)) != count:
            amount = "many" if len(gids) > count else "few"
            raise Mistake(f"{where}: it has too {amount} tiles for {size}")
        left, top = chunk.x + round(layer.x), chunk.y + round(layer.y)
        for number, gid in enumerate(gids):
            if gid:
                found[left + number % chunk.width, top + number // chunk.width] = gid
    return found
