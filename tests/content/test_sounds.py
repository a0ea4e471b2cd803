"""Sounds as tools export them, decoded to stereo."""

import random

import numpy as np
import pytest

from support.media import PITCH, SOUNDS, pitch, sound, tone
from torchfall.content.assets import read_sounds
from torchfall.content.sounds import Sound
from torchfall.errors import Mistake


@pytest.mark.parametrize("name", SOUNDS)
def test_the_whole_tone_is_in_both_ears(name):
    (asset,) = read_sounds({f"Sounds/{name}": SOUNDS[name]()}, warnings := []).values()
    decoded = Sound(asset.data)
    left, right = np.concatenate(list(decoded.blocks())).T / 32768
    assert warnings == [] and len(left) / decoded.rate == pytest.approx(0.52, abs=0.03)
    assert pitch(left, decoded.rate) == pytest.approx(PITCH, abs=3)
    assert left.std() > 0.1 and np.abs(left - right).max() < 0.01


def test_stereo_stays_as_it_is():
    samples = np.random.default_rng(1).integers(-32768, 32768, (9000, 2), np.int16)
    assert np.array_equal(np.vstack(list(Sound(sound("WAV", samples=samples)).blocks())), samples)


def test_floats_beyond_full_scale_are_clipped():
    data = sound("WAV", "FLOAT", np.array([3, -3, np.nan, np.inf]))
    assert next(Sound(data).blocks())[:, 0].tolist() == [32767, -32768, 0, 32767]


def test_an_ogg_counts_before_its_master():
    files = {"sounds/a.flac": bytes(9 << 20), "sounds/a.ogg": sound("OGG")}
    assert read_sounds(files, warnings := [])["a"].data == files["sounds/a.ogg"]
    assert warnings == ["sounds/a.flac: it is ignored, since sounds/a.ogg has its name"]


def test_a_small_file_cannot_decode_without_end():
    data = sound("FLAC", samples=np.zeros(61 * 60_000, np.int16), rate=1000)
    with pytest.raises(Mistake, match="at most 60 minutes"):
        Sound(data)
    unstated = Sound(data[:22] + bytes(20) + data[42:])
    with pytest.raises(Mistake, match="at most 60 minutes"):
        sum(map(len, unstated.blocks()))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (sound("AIFF"), "it is not WAV, Ogg"),
        (sound("WAV", samples=np.zeros((9, 9))), "at most 8 channels"),
        (sound("WAV", samples=tone(0.01), rate=500_000), "sample rate is from"),
        (sound("OGG") + sound("OGG", rate=8000), "differ in their sample rates"),
        (sound("OGG") * 17, "at most 16 streams"),
        (sound("OGG").replace(b"vorbis", b"speex "), "holds no Vorbis, Opus or FLAC"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_refused_is_named(data, words):
    with pytest.raises(Mistake, match=words):
        Sound(data)


@pytest.mark.parametrize("name", SOUNDS)
def test_damage_raises_nothing_but_a_mistake(name):
    chance, whole, refused = random.Random(name), SOUNDS[name](), 0
    for _ in range(40):
        data = bytearray(whole[: chance.choice([20, 45, 200, len(whole)])])
        for _ in range(3):
            data[chance.randrange(min(len(data), 90))] = chance.choice([0, 255, 1, 128])
        try:
            assert all(block.shape[1] == 2 for block in Sound(bytes(data)).blocks())
        except Mistake:
            refused += 1
    assert refused
