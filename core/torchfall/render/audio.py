"""Plays sounds and music from files. With no sound device, all of it is silent."""

import time
from pathlib import Path
from random import Random

from panda3d import core as panda

VOICES_PER_SOUND = 3
RETRIGGER_SECONDS = 0.04  # many of one sound at once would only be louder
PITCH_VARIATION = 0.06
LONGEST_VARIED = 1.0  # anything longer is a tune, and keeps its pitch
FADE_SECONDS = 0.8
_CONFIGURATION = """
audio-library-name p3openal_audio
notify-level-audio fatal
# So much of a tune is decoded in the frame that starts it. A longer stall makes a gap in it.
audio-buffering-seconds 1.5
# Or on Windows, a path that was typed in another letter case would make every sound silent.
vfs-case-sensitive false
"""


class Audio:
    def __init__(self) -> None:
        panda.load_prc_file_data("audio", _CONFIGURATION)
        self._effects = panda.AudioManager.create_AudioManager()
        self._music = panda.AudioManager.create_AudioManager()
        self._voices: dict[Path, list[panda.AudioSound]] = {}
        self._started: dict[Path, float] = {}
        self._tracks: dict[Path, panda.AudioSound] = {}
        self._wanted: Path | None = None
        self._random = Random(0)

    @property
    def working(self) -> bool:
        return self._effects.is_valid()

    def set_volumes(self, effects: float, music: float) -> None:
        self._effects.set_volume(effects)
        self._music.set_volume(music)

    def _voice(self, path: Path) -> panda.AudioSound:
        return self._effects.get_sound(panda.Filename.from_os_specific(str(path)))

    def prepare(self, path: Path | None) -> None:
        """Decode a sound now, which takes milliseconds, and not when it is first played."""
        if path and path not in self._voices:
            self._voices[path] = [self._voice(path)]

    def play(self, path: Path | None) -> None:
        now = time.perf_counter()
        if path is None or now - self._started.get(path, 0) < RETRIGGER_SECONDS:
            return
        self._started[path] = now
        voices = self._voices.setdefault(path, [])
        if len(voices) < VOICES_PER_SOUND:
            voices.append(self._voice(path))
        else:
            voices.append(voices.pop(0))
        variation = PITCH_VARIATION if voices[-1].length() < LONGEST_VARIED else 0
        voices[-1].set_play_rate(1 + self._random.uniform(-variation, variation))
        voices[-1].play()

    def music(self, path: Path | None) -> None:
        """Fade over to another loop, or to silence."""
        self._wanted = path
        if path and path not in self._tracks:
            name = panda.Filename.from_os_specific(str(path))
            track = self._tracks[path] = self._music.get_sound(
                name, False, panda.AudioManager.SM_stream
            )
            track.set_loop(True)
            track.set_volume(0)
            track.play()

    def update(self, seconds: float) -> None:
        for path, track in list(self._tracks.items()):
            change = seconds / FADE_SECONDS * (1 if path == self._wanted else -1)
            track.set_volume(min(1, max(0, track.get_volume() + change)))
            if path != self._wanted and track.get_volume() == 0:
                self._tracks.pop(path).stop()
        self._effects.update()
        self._music.update()

    def close(self) -> None:
        self._effects.stop_all_sounds()
        self._music.stop_all_sounds()
        self._effects.shutdown()
