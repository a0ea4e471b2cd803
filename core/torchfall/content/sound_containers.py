"""Rewraps the sound files that libsndfile would refuse or cut short, leaving their sound as it is.

Those are a WAV whose sizes were never filled in or whose ADPCM has the extensible header, FLAC in
Ogg, an Ogg of several streams, and an MP3 that does not state its length.
"""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from torchfall.errors import Mistake

MOST_STREAMS = 16
_SIGNATURES = {b"RIFF": ".wav", b"RF64": ".wav", b"OggS": ".ogg", b"fLaC": ".flac"}
_EXTENSIBLE, _MS_ADPCM, _IMA_ADPCM = b"\xfe\xff", b"\x02\x00", b"\x11\x00"
_MS_ADPCM_COEFFICIENTS = 256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232
_OGG_PAGE = struct.Struct("<4sxB8xI8xB")
_OGG_CODECS = b"\x01vorbis", b"OpusHead", b"\x7fFLAC"
_MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x00-\xef].", re.DOTALL)
_MP3_RATES = {3: (44100, 48000, 32000), 2: (22050, 24000, 16000), 0: (11025, 12000, 8000)}
_MP3_SMALLEST_FRAME = 24


class Container(NamedTuple):
    """The streams of one sound file, each ready for libsndfile."""

    streams: list[bytes]
    """Files for libsndfile, to be played one after another."""
    speakers: int = 0
    """A WAV's channel mask, if it has one."""


def _riff(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def _riff_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at, stated = 12, 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<4sI", data, at)
        if kind == b"ds64":
            stated = int.from_bytes(data[at + 16 : at + 24], "little")
        if kind == b"data" and size in (0, 0xFFFFFFFF):  # as a program leaves it in a pipe
            size = stated or len(data)
        yield kind, data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def _plain_adpcm(header: bytes) -> bytes:
    """The ordinary `fmt ` chunk for an extensible one."""
    codec, (channels, block) = header[24:26], struct.unpack_from("<2xH8xH", header)
    each = block // max(channels, 1)
    if codec == _IMA_ADPCM:
        more = struct.pack("<H", (each - 4) * 2 + 1)
    else:
        more = struct.pack("<HH14h", (each - 7) * 2 + 2, 7, *_MS_ADPCM_COEFFICIENTS)
    return codec + header[2:16] + struct.pack("<H", len(more)) + more


def _wav(data: bytes) -> Container:
    wanted = b"fmt ", b"fact", b"data"
    chunks = {kind: body for kind, body in _riff_chunks(data) if kind in wanted}
    header, speakers = chunks.get(b"fmt ", b""), 0
    if header.startswith(_EXTENSIBLE):
        speakers = int.from_bytes(header[20:24], "little")
        if header[24:26] in (_MS_ADPCM, _IMA_ADPCM):
            chunks[b"fmt "] = _plain_adpcm(header)
    body = b"".join(_riff(kind, chunks[kind]) for kind in wanted if kind in chunks)
    return Container([_riff(b"RIFF", b"WAVE" + body)], speakers)


def _ogg(data: bytes) -> Container:
    """Streams that are no sound, such as a cover, are left out."""
    streams: list[bytearray] = []
    by_serial: dict[int, tuple[bytearray, bool]] = {}
    end = 0
    while 0 <= (at := data.find(b"OggS", end)) <= len(data) - _OGG_PAGE.size:
        _, flags, serial, segments = _OGG_PAGE.unpack_from(data, at)
        body = at + _OGG_PAGE.size + segments
        end = body + sum(data[body - segments : body])
        if flags & 2 and data.startswith(_OGG_CODECS, body):  # a stream's first page
            if len(streams) == MOST_STREAMS:
                raise Mistake(f"an Ogg file may hold at most {MOST_STREAMS} streams")
            streams.append(bytearray())
            by_serial[serial] = streams[-1], data.startswith(b"\x7fFLAC", body)
            body += 9  # FLAC's own file begins behind this, and goes on in the other pages' bodies
        if serial in by_serial:
            stream, is_flac = by_serial[serial]
            stream += data[body if is_flac else at : end]
    if not streams:
        raise Mistake("this Ogg file holds no Vorbis, Opus or FLAC sound")
    return Container(list(map(bytes, streams)))


def _mp3(data: bytes) -> Container:
    """Without a Xing frame, the length is guessed from the first frame, and the rest is dropped."""
    version, rate, is_mono = data[1] >> 3 & 3, data[2] >> 2 & 3, data[3] >> 6 == 3
    if rate == 3 or re.search(b"Xing|Info", data[:48]):
        return Container([data])
    side = (17 if is_mono else 32) if version == 3 else (9 if is_mono else 17)
    size = (144 * 128_000 if version == 3 else 72 * 80_000) // _MP3_RATES[version][rate]
    header = bytes((0xFF, data[1] | 1, 0x90 | rate << 2, data[3]))  # the bit rate of that size
    xing = struct.pack(">4sII", b"Xing", 1, len(data) // _MP3_SMALLEST_FRAME)
    return Container([(header + bytes(side) + xing).ljust(size, b"\0") + data])


def _without_id3(data: bytes) -> bytes:
    at = 0
    while data.startswith(b"ID3", at) and at + 10 <= len(data):
        size = sum(byte << 7 * place for place, byte in enumerate(data[at + 9 : at + 5 : -1]))
        at += 10 + size + 10 * bool(data[at + 5] & 0x10)
    return data[at:].lstrip(b"\0")


def suffix_of(data: bytes) -> str:
    """The content decides, whatever the file is called. None of libsndfile's other formats pass."""
    start = _without_id3(data)[:4]
    if not (suffix := ".mp3" if _MP3_FRAME.match(start) else _SIGNATURES.get(start)):
        raise Mistake("it is not WAV, Ogg, Opus, FLAC or MP3 sound, whatever its name says")
    return suffix


def rewrapped(data: bytes) -> Container:
    rewrap, bare = (
        {".wav": _wav, ".ogg": _ogg, ".mp3": _mp3}.get(suffix_of(data)),
        _without_id3(data),
    )
    try:
        return rewrap(bare) if rewrap else Container([bare])
    except struct.error:
        raise Mistake("the sound's header is damaged") from None
