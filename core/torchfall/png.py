"""Decodes a PNG of any colour type and bit depth into 8-bit RGBA.

Pillow gets only the chunks that hold the picture, so metadata can neither refuse a file nor fill
the memory. An animated PNG gives its first frame. Gamma and colour profiles are not applied.
"""

import io
import struct
import zlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from torchfall.errors import Mistake

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB = 0, 2
_DESCRIBING = b"IHDR", b"PLTE", b"tRNS"
_HEADER = struct.Struct(">8s4x4sIIBB")


def png_size(data: bytes) -> tuple[int, int]:
    """Width and height, without decoding anything."""
    signature, first_chunk, width, height, _, _ = _HEADER.unpack_from(data.ljust(_HEADER.size))
    if (signature, first_chunk) != (SIGNATURE, b"IHDR"):
        raise Mistake("it is not a PNG image")
    return width, height


def encode_png(image: Image.Image) -> bytes:
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def _checksum(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", zlib.crc32(kind + body))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = len(SIGNATURE)
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IEND":
            return
        body, at = data[at + 8 : at + 8 + length], at + length + 12
        if kind in _DESCRIBING and data[at - 4 : at] != _checksum(kind, body):
            raise ValueError(f"the checksum of its {kind.decode()} chunk is wrong")
        yield kind, body


def _first_frame(data: bytes) -> tuple[dict[bytes, bytes], tuple[int, int]]:
    """The chunks of a plain PNG that shows it, and its place in the whole image."""
    found: dict[bytes, bytes] = {}
    still, animated = bytearray(), bytearray()
    for kind, body in _chunks(data):
        if kind == b"fcTL" and kind in found:
            break
        if kind == b"IDAT":
            still += body
        elif kind == b"fdAT":
            animated += body[4:]
        elif kind in (*_DESCRIBING, b"fcTL"):
            found.setdefault(kind, body)
    left = top = 0
    if animated and b"fcTL" in found:  # the still picture is no part of the animation
        width, height, left, top = struct.unpack_from(">4I", found[b"fcTL"], 4)
        if left + width > png_size(data)[0] or top + height > png_size(data)[1]:
            raise ValueError("its first frame lies outside it")
        found[b"IHDR"], still = struct.pack(">II", width, height) + found[b"IHDR"][8:], animated
    chunks = {kind: found[kind] for kind in _DESCRIBING if kind in found}
    return chunks | {b"IDAT": bytes(still), b"IEND": b""}, (left, top)


def _opened(chunks: dict[bytes, bytes]) -> PngImageFile:
    whole = (
        struct.pack(">I", len(body)) + kind + body + _checksum(kind, body)
        for kind, body in chunks.items()
    )
    return PngImageFile(io.BytesIO(SIGNATURE + b"".join(whole)))


def _samples(chunks: dict[bytes, bytes], depth: int, colour: int) -> NDArray[np.uint32]:
    """Of a grey or RGB image, as [row, column, channel], with the values that the file has."""
    image = _opened(chunks)
    samples = np.atleast_3d(np.array(image.convert("L") if depth == 1 else image, np.uint32))
    if depth == 16 and colour == RGB:  # Pillow keeps one byte of each, so it is asked for the other
        low = _opened(chunks)
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        samples = samples << 8 | np.array(low, np.uint32)
    if depth < 8:  # Pillow has spread these from 0 to 255
        samples //= 255 // (2**depth - 1)
    return samples


def _rgba(chunks: dict[bytes, bytes]) -> Image.Image:
    """Pillow turns 16-bit grey white, and matches a transparent colour only at 8 bits."""
    depth, colour = chunks[b"IHDR"][8:10]
    if colour not in (GREY, RGB):
        return _opened(chunks).convert("RGBA")
    key = chunks.pop(b"tRNS", b"")
    samples, brightest = _samples(chunks, depth, colour), 2**depth - 1
    pixels = np.full((*samples.shape[:2], 4), 255, np.uint8)
    pixels[..., :3] = samples >> 8 if depth == 16 else samples * (255 // brightest)
    if len(key) == 2 * samples.shape[2]:
        pixels[(samples == np.frombuffer(key, ">u2") & brightest).all(axis=2), 3] = 0
    return Image.fromarray(pixels)


def is_intact(data: bytes) -> bool:
    """Whether it has all its chunks with the right checksums. That is far quicker than decoding."""
    at, view, kinds = len(SIGNATURE), memoryview(data), set[bytes]()
    while at + 12 <= len(data) and b"IEND" not in kinds:
        length, kind = struct.unpack_from(">I4s", data, at)
        start, at = at + 4, at + length + 12
        if data[at - 4 : at] != struct.pack(">I", zlib.crc32(view[start : at - 4])):
            return False
        kinds.add(kind)
    return kinds >= {b"IDAT", b"IEND"} and min(png_size(data)) > 0


def decode_png(data: bytes, most_pixels: int) -> Image.Image:
    """A PNG of any kind as an RGBA image of Pillow's. Raises `Mistake`."""
    width, height = png_size(data)
    if width * height > most_pixels:
        raise Mistake(f"an image may have at most {most_pixels:,} pixels")
    try:
        chunks, place = _first_frame(data)
        frame = _rgba(chunks)
    except (OSError, SyntaxError, ValueError, struct.error) as error:
        raise Mistake(f"the PNG image is damaged: {error}") from None
    image = Image.new("RGBA", (width, height))
    image.paste(frame, place)
    return image
