"""What `Audio` sends to the sound device, recorded by OpenAL Soft's own file writer."""

import os
import subprocess
import sys

import numpy as np
import pytest

from support.media import PITCH, RATE, SOUNDS, pitch, sound, tone
from support.mods import write

PLAYER = """
import sys, time
from pathlib import Path
from torchfall.render.audio import Audio

recording, how, seconds, *paths = sys.argv[1:]
audio, recorded = Audio(), lambda: Path(recording).stat().st_size // 8
for path in paths:
    start = recorded()
    getattr(audio, how)(Path(path))
    while recorded() < start + float(seconds) * 48_000:
        time.sleep(0.01)
        audio.update(1)
    print(start, recorded())
audio.close()
"""


def record(folder, files, how, seconds):
    """For each file, so many seconds of the output from when it is played."""
    recording = folder / "out.wav"
    settings = f"channels=stereo\nfrequency={RATE}\nsample-type=float32\n[wave]\nfile={recording}"
    write(folder, files | {"alsoft.conf": f"[general]\n{settings}\n"})
    spans = subprocess.run(
        [sys.executable, "-c", PLAYER, recording, how, str(seconds), *files],
        env=os.environ | {"ALSOFT_CONF": str(folder / "alsoft.conf"), "ALSOFT_DRIVERS": "wave"},
        cwd=folder,
        capture_output=True,
        timeout=300,
        check=True,
    ).stdout.splitlines()
    data = recording.read_bytes()
    start = data.index(b"data") + 8
    samples = np.frombuffer(data, "<f4", (len(data) - start) // 8 * 2, start).reshape(-1, 2)
    return [samples[slice(*map(int, span.split()))] for span in spans]


def loud_seconds(samples):
    tenths = samples[: len(samples) // 960 * 960].reshape(-1, 960, 2)
    return (tenths.std(axis=1).min(axis=1) > 0.05).sum() * 960 / RATE


def test_every_kind_of_file_is_heard_in_both_ears(tmp_path):
    files = {name: make() for name, make in SOUNDS.items()}
    for name, samples in zip(files, record(tmp_path, files, "play", 0.8), strict=True):
        assert loud_seconds(samples) > 0.35, name
        assert pitch(samples[:, 0], RATE) == pytest.approx(PITCH, rel=0.07), name


def test_a_long_sound_is_heard_to_its_end_and_a_faulty_one_is_silent(tmp_path):
    long = {"long.flac": sound("FLAC", samples=tone(3, 96_000), rate=96_000)}
    assert loud_seconds(*record(tmp_path, long, "play", 5)) == pytest.approx(3, abs=0.1)
    faulty = {"a.ogg": b"OggS", "b.wav": b"nonsense"}
    assert [loud_seconds(each) for each in record(tmp_path, faulty, "play", 0.2)] == [0, 0]


@pytest.mark.parametrize("seconds", [0.5, 3], ids=["kept whole", "decoded as it plays"])
def test_music_loops_without_a_seam(tmp_path, seconds):
    files = {"tune.flac": sound("FLAC", samples=tone(seconds, 96_000), rate=96_000)}
    (samples,) = record(tmp_path, files, "music", 2 * seconds + 1)
    around_the_seam = samples[int(seconds * 0.8 * RATE) :, 0]
    assert loud_seconds(samples) > 1.5 * seconds
    assert np.abs(np.diff(around_the_seam)).max() < 0.04
