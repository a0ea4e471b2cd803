"""Pictures and sounds, written byte by byte as other programs write them."""

import io
import json
import struct
import zlib

import numpy as np
import soundfile
from PIL import Image

from torchfall.png import encode_png

RATE, PITCH = 48_000, 440
COLOURS = [(40 * n + 10, 250 - 30 * n, 7 * n, 255) for n in range(6)]
_ADAM7 = (
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
)


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def scanlines(samples, depth, interlaced=False):
    def line(row):
        bits = row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1
        return b"\0" + np.packbits(bits.astype(np.uint8)).tobytes()

    passes = [samples[y::down, x::across] for x, y, across, down in _ADAM7]
    rows = (row for each in (passes if interlaced else [samples]) if each.size for row in each)
    return zlib.compress(b"".join(map(line, rows)))


def png(samples, depth, colour, before=b"", after=b"", interlaced=False):
    """`before` and `after` are chunks around the picture."""
    header = struct.pack(">IIBBBBB", *samples.shape[1::-1], depth, colour, 0, 0, interlaced)
    picture = chunk(b"IDAT", scanlines(samples, depth, interlaced))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + before
        + picture
        + after
        + chunk(b"IEND", b"")
    )


def aseprite(tags=(), durations=(100,) * 4, layout="hash", across=4, name="bug", **meta):
    """Frames of 8 x 8 pixels, each in one of `COLOURS`. A tag is a name, two ends and more."""
    image, frames = Image.new("RGBA", (8 * across, 8 * -(-len(durations) // across))), {}
    for number, duration in enumerate(durations):
        x, y = number % across * 8, number // across * 8
        image.paste(COLOURS[number % len(COLOURS)], (x, y, x + 8, y + 8))
        frames[f"bug {number}.aseprite"] = {
            "frame": {"x": x, "y": y, "w": 8, "h": 8},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8},
            "sourceSize": {"w": 8, "h": 8},
            "duration": duration,
        }
    if layout == "array":
        frames = [{"filename": key} | each for key, each in frames.items()]
    meta["size"] = {"w": image.width, "h": image.height}
    meta["frameTags"] = [
        {"name": tag, "from": first, "to": last, "direction": "forward"} | dict(*more)
        for tag, first, last, *more in tags
    ]
    written = json.dumps({"frames": frames, "meta": meta}, indent=1).encode()
    return {f"sprites/{name}.png": encode_png(image), f"sprites/{name}.json": written}


def tone(seconds=0.5, rate=RATE):
    return 0.4 * np.sin(np.arange(int(seconds * rate)) * 2 * np.pi * PITCH / rate)


def sound(format, subtype=None, samples=None, rate=RATE, **options):
    samples = tone(rate=rate) if samples is None else samples
    soundfile.write(data := io.BytesIO(), samples, rate, subtype, format=format, **options)
    return data.getvalue()


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


def _wav_with_size(size):
    data = bytearray(sound("WAV"))
    at = data.index(b"data") + 4
    data[4:8] = data[at : at + 4] = struct.pack("<I", size)
    return bytes(data)


def _extensible(subtype):
    data = sound("WAV", subtype)
    codec = data[20:22] + bytes.fromhex("000000001000800000aa00389b71")
    header = b"\xfe\xff" + data[22:36] + struct.pack("<HHI", 22, 4, 4) + codec
    rest = data[20 + int.from_bytes(data[16:20], "little") :]
    return data[:16] + struct.pack("<I", len(header)) + header + rest


def _flac_of_unknown_length():
    data = sound("FLAC")
    return data[:22] + bytes(20) + data[42:]


def _ogg_page(body, serial, first):
    lacing = bytes([255] * (len(body) // 255) + [len(body) % 255])
    return struct.pack("<4sxB8xI8xB", b"OggS", 2 * first, serial, len(lacing)) + lacing + body


def _flac_in_ogg():
    data = sound("FLAC")
    pages = [
        b"\x7fFLAC\1\0\0\1" + data[:42],
        *(data[n : n + 4000] for n in range(42, len(data), 4000)),
    ]
    return b"".join(_ogg_page(body, 7, not n) for n, body in enumerate(pages))


def _mp3_of_unstated_length():
    """It starts with noise, so that its first frame is its largest."""
    samples = tone()
    samples[:1500] = np.random.default_rng(1).uniform(-0.4, 0.4, 1500)
    data = sound("MP3", samples=samples, bitrate_mode="VARIABLE", compression_level=0.3)
    return data[data.index(data[:2], data.index(b"Xing")) :]


def _in_the_centre(format, channel):
    return sound(format, samples=tone()[:, None] * (np.arange(6) == channel) * 2)


SOUNDS = {
    "8 bit.wav": lambda: sound("WAV", "PCM_U8"),
    "16 bit at 8 kHz.WAV": lambda: sound("WAV", rate=8000),
    "24 bit.wav": lambda: sound("WAVEX", "PCM_24"),
    "float.wav": lambda: sound("WAV", "FLOAT"),
    "double.wav": lambda: sound("RF64", "DOUBLE"),
    "ima.wav": lambda: sound("WAV", "IMA_ADPCM"),
    "ms.wav": lambda: sound("WAV", "MS_ADPCM"),
    "extensible ima.wav": lambda: _extensible("IMA_ADPCM"),
    "extensible ms.wav": lambda: _extensible("MS_ADPCM"),
    "piped.wav": lambda: _wav_with_size(0xFFFFFFFF),
    "unfinished.wav": lambda: _wav_with_size(0),
    "5.1.wav": lambda: _in_the_centre("WAVEX", 2),
    "Vorbis.Ogg": lambda: sound("OGG", "VORBIS"),
    "surround.ogg": lambda: _in_the_centre("OGG", 1),
    "cover.ogg": lambda: _ogg_page(b"\x80theora", 1, True) + sound("OGG"),
    "chained.ogg": lambda: b"".join(sound("OGG", samples=tone(0.25)) for _ in "ab"),
    "opus in.ogg": lambda: sound("OGG", "OPUS"),
    "flac in.ogg": _flac_in_ogg,
    "Гром.OPUS": lambda: sound("OGG", "OPUS"),
    "lossless.flac": lambda: sound("FLAC", "PCM_24"),
    "streamed.flac": _flac_of_unknown_length,
    "tagged.MP3": lambda: b"ID3\3\0\0\0\0\1\0" + bytes(128) + sound("MP3"),
    "bare.mp3": _mp3_of_unstated_length,
    "misnamed.wav": lambda: sound("MP3"),
}
