"""Real OpenAL, on its device that plays to nowhere."""

import time
from pathlib import Path

import numpy as np
import pytest
from panda3d.core import AudioSound

import torchfall_assets
from support.media import sound
from support.mods import write
from torchfall.render import audio

SOUNDS = Path(torchfall_assets.__file__).with_name("sounds")


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    speaker = audio.Audio()
    yield speaker
    speaker.close()


def playing(sounds):
    return sum(sound.status() == AudioSound.PLAYING for sound in sounds)


def test_a_prepared_sound_is_silent_until_played_and_has_few_voices(speaker):
    path = SOUNDS / "victory.ogg"
    speaker.prepare(path)
    speaker.prepare(None)
    (voice,) = speaker._voices[path]
    assert voice.length() > 1 and not playing([voice])
    speaker.play(path)
    assert playing(speaker._voices[path]) == 1
    for _ in range(2 * audio.VOICES_PER_SOUND):
        time.sleep(audio.RETRIGGER_SECONDS)
        speaker.play(path)
    assert len(speaker._voices[path]) == audio.VOICES_PER_SOUND


def test_one_tune_fades_into_the_next(speaker):
    old, new = SOUNDS / "music_menu.ogg", SOUNDS / "music_boss.ogg"
    speaker.music(old)
    speaker.update(audio.FADE_SECONDS)
    speaker.music(new)
    speaker.update(audio.FADE_SECONDS / 2)
    assert [track.get_volume() for track in speaker._tracks.values()] == [0.5, 0.5]
    speaker.update(audio.FADE_SECONDS)
    assert list(speaker._tracks) == [new] and playing(speaker._tracks.values())


def test_the_memory_of_decoded_sounds_is_bounded(speaker, tmp_path, monkeypatch):
    monkeypatch.setattr(audio, "MOST_KEPT_BYTES", 300_000)
    short = write(tmp_path / "short", {f"{n}.flac": sound("FLAC") for n in range(9)})
    hour = sound("FLAC", samples=np.zeros(3_000_000, np.int16), rate=1000)
    long = write(tmp_path / "long", {f"{n}.flac": hour for n in range(20)})
    for path in (*sorted(short.iterdir()), *long.iterdir(), short / "0.flac"):
        speaker._started.clear()
        speaker.play(path)
    assert [path.stem for path in speaker._voices] == ["7", "8", "0"]
    assert len(speaker._files.scan_directory(speaker._ramdisk)) == 3
    assert playing(each.voice for each in speaker._streams) == audio.MOST_STREAMS
