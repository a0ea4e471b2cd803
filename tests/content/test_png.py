"""Every kind of PNG gives the pixels that its samples stand for."""

import struct
import zlib

import numpy as np
import pytest

from support.media import chunk, png, scanlines
from torchfall.content.assets import pixels_of
from torchfall.errors import Mistake

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
KINDS = [(GREY, depth) for depth in (1, 2, 4, 8, 16)]
KINDS += [(PALETTE, depth) for depth in (1, 2, 4, 8)]
KINDS += [(colour, depth) for colour in (RGB, GREY_ALPHA, RGBA) for depth in (8, 16)]


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize(("colour", "depth"), KINDS)
def test_every_colour_type_and_depth(colour, depth, keyed, interlaced):
    random = np.random.default_rng(depth)
    samples = random.integers(0, 2**depth, (9, 11, CHANNELS[colour]))
    samples[0, 0] |= 1
    samples[0, 1] = samples[0, 0] ^ 1  # as near to the transparent colour as can be
    expected, before = np.full((9, 11, 4), 255.0), b""
    if colour == PALETTE:
        palette = random.integers(0, 256, (2**depth, 4), np.uint8)
        palette[keyed * (len(palette) - 1) :, 3] = 255
        before = chunk(b"PLTE", palette[:, :3].tobytes())
        before += chunk(b"tRNS", palette[:-1, 3].tobytes()) * keyed
        expected = palette[samples[..., 0]]
    else:
        scaled = samples * 255 / (2**depth - 1)
        expected[..., :3] = scaled[..., : 3 if colour in (RGB, RGBA) else 1]
        if colour in (GREY_ALPHA, RGBA):
            expected[..., 3] = scaled[..., -1]
        elif keyed:
            before = chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes())
            expected[(samples == samples[0, 0]).all(axis=2), 3] = 0
    pixels = np.asarray(pixels_of(png(samples, depth, colour, before, interlaced=interlaced)))
    assert np.abs(pixels - expected.astype(float)).max() < 1


def flat(value, size=4):
    return np.full((size, size, 1), value)


def frame_control(number, size=4, at=0):
    return chunk(b"fcTL", struct.pack(">5I2H2B", number, size, size, at, at, 1, 10, 0, 1))


def frame_data(number, samples):
    return chunk(b"fdAT", struct.pack(">I", number) + scanlines(samples, 8))


def test_an_animated_png_gives_its_first_frame():
    control = chunk(b"acTL", struct.pack(">II", 2, 0))
    second = frame_control(1) + frame_data(2, flat(90))
    image = pixels_of(png(flat(30), 8, GREY, control + frame_control(0), second))
    assert image.getcolors() == [(16, (30, 30, 30, 255))]
    frames = frame_control(0, 2, 1) + frame_data(1, flat(60, 2))
    frames += frame_control(2) + frame_data(3, flat(90))
    image = pixels_of(png(flat(30), 8, GREY, control, frames))
    assert (image.getbbox(), image.getpixel((1, 1))) == ((1, 1, 3, 3), (60, 60, 60, 255))


def test_metadata_does_not_matter():
    notes = chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(5 << 20)))
    stale = chunk(b"iCCP", b"x\0\0nonsense")[:-4] + bytes(4)
    assert pixels_of(png(flat(30), 8, GREY, notes + stale)).getpixel((0, 0)) == (30, 30, 30, 255)


def test_damage_is_refused_wherever_it_lies():
    data = png(np.arange(16).reshape(4, 4, 1), 4, PALETTE, chunk(b"PLTE", bytes(range(48))))
    with pytest.raises(Mistake, match="checksum of its PLTE"):
        pixels_of(data.replace(b"\1\2\3", b"\1\2\4", 1))
    for length in range(data.index(b"IDAT") + 10):
        with pytest.raises(Mistake):
            pixels_of(data[:length])
    with pytest.raises(Mistake, match="at most 4,194,304 pixels"):
        pixels_of(data[:16] + struct.pack(">II", 50_000, 50_000) + data[24:])
