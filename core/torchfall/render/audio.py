"""Plays sounds and music from files. With no sound device, all of it is silent.

Panda3D is given only 16-bit stereo, which every system plays, and never the file itself. A short
sound is decoded once and kept in memory. A long one is decoded as it plays.
"""

import contextlib
import io
import itertools
import logging
import secrets
import time
import wave
from collections.abc import Iterator
from pathlib import Path
from random import Random

from panda3d import core as panda

from torchfall.content.sounds import BLOCK_FRAMES, Block, Sound
from torchfall.errors import Mistake
from torchfall.render.layered_music import LayeredMusic

log = logging.getLogger(__name__)

VOICES_PER_SOUND = 3
RETRIGGER_SECONDS = 0.04  # many of one sound at once would only be louder
PITCH_VARIATION = 0.06
LONGEST_VARIED = 1.0  # anything longer is a tune, and keeps its pitch
FADE_SECONDS = 0.8
SHORT_BLOCKS, MOST_KEPT_BYTES = 64, 64 << 20
MOST_STREAMS = 8
AHEAD_SECONDS = 1.5
"""So much of a long sound is decoded in the frame that starts it. A longer stall makes a gap."""
_CONFIGURATION = f"""
audio-library-name p3openal_audio
notify-level-audio fatal
audio-buffering-seconds {AHEAD_SECONDS}
"""


class _Stream:
    """A long sound, whose decoding stays a little ahead of what is heard."""

    def __init__(
        self, manager: panda.AudioManager, path: Path, sound: Sound | LayeredMusic, loop: bool
    ) -> None:
        self.path, self.sound, self._rate, self._frames = path, sound, sound.rate, 0
        self._blocks = self._decode(sound, loop)
        self._queue = panda.UserDataAudio(sound.rate, 2, True)
        self.voice = manager.get_sound(self._queue, False, panda.AudioManager.SM_stream)
        self._decode_until(AHEAD_SECONDS)

    def _decode(self, sound: Sound | LayeredMusic, loop: bool) -> Iterator[Block]:
        try:
            yield from sound.blocks()
            while loop:
                yield from sound.blocks()
        except Mistake as mistake:
            log.warning("%s: %s", self.path, mistake)
        self._queue.done()

    def _decode_until(self, seconds: float) -> None:
        missing = seconds * self._rate - self._frames
        for block in itertools.islice(self._blocks, min(SHORT_BLOCKS, _blocks_for(missing))):
            self._queue.append(block.tobytes())  # type: ignore[call-overload]
            self._frames += len(block)

    @property
    def is_playing(self) -> bool:
        return self.voice.status() == panda.AudioSound.PLAYING

    def feed(self) -> None:
        if self.is_playing:
            self._decode_until(self.voice.get_time() + AHEAD_SECONDS)


def _blocks_for(frames: float) -> int:
    return max(0, -int(-frames // BLOCK_FRAMES))


def _as_wav(sound: Sound) -> bytes | None:
    """None for a long one."""
    if _blocks_for(sound.stated_frames) > SHORT_BLOCKS:
        return None
    if len(blocks := list(itertools.islice(sound.blocks(), SHORT_BLOCKS + 1))) > SHORT_BLOCKS:
        return None
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((2, 2, sound.rate, 0, "NONE", ""))
        file.writeframes(b"".join(block.tobytes() for block in blocks))
    return data.getvalue()


class Audio:
    """The sound device: it plays effects and music at their volumes."""

    def __init__(self) -> None:
        panda.load_prc_file_data("audio", _CONFIGURATION)
        self._effects = panda.AudioManager.create_AudioManager()
        self._music = panda.AudioManager.create_AudioManager()
        self._files = panda.VirtualFileSystem.get_global_ptr()
        self._ramdisk, self._numbers = f"/sounds-{secrets.token_hex(8)}", itertools.count()
        self._files.mount(panda.VirtualFileMountRamdisk(), self._ramdisk, 0)
        self._kept: dict[Path, tuple[str, int]] = {}
        """The name and size of each short sound on the ramdisk, the last used one last."""
        self._long: set[Path] = set()
        self._faulty: set[Path] = set()
        self._voices: dict[Path, list[panda.AudioSound]] = {}
        self._streams: list[_Stream] = []
        self._started: dict[Path, float] = {}
        self._tracks: dict[Path, panda.AudioSound] = {}
        self._track_streams: dict[Path, _Stream] = {}
        self._layers: dict[Path, Path | None] = {}
        """The layer that each track was started with."""
        self._wanted: Path | None = None
        self._loops: dict[Path, tuple[panda.AudioSound, _Stream | None]] = {}
        self._loop_volumes: dict[Path, float] = {}
        self._random = Random(0)

    @property
    def working(self) -> bool:
        return self._effects.is_valid()

    def set_volumes(self, effects: float, music: float) -> None:
        self._effects.set_volume(effects)
        self._music.set_volume(music)

    @contextlib.contextmanager
    def _silent_if_faulty(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (Mistake, OSError) as error:
            self._faulty.add(path)
            log.warning("%s: %s", path, error)

    def _short(self, path: Path) -> str | None:
        """Its name on the ramdisk, or None for a long one."""
        if path in self._kept:
            self._kept[path] = self._kept.pop(path)
        elif path in self._long or not (wav := _as_wav(Sound(path.read_bytes()))):
            self._long.add(path)
            return None
        else:
            while sum(size for _, size in self._kept.values()) + len(wav) > MOST_KEPT_BYTES:
                self._forget(next(iter(self._kept)))
            self._kept[path] = f"{self._ramdisk}/{next(self._numbers)}.wav", len(wav)
            self._files.write_file(self._kept[path][0], wav, False)
        return self._kept[path][0]

    def _forget(self, path: Path) -> None:
        for voice in self._voices.pop(path, ()):
            voice.stop()
        self._files.delete_file(self._kept.pop(path)[0])

    def prepare(self, path: Path | None) -> None:
        """Decode a sound now, which takes milliseconds, and not when it is first played."""
        if path and path not in self._voices and path not in self._faulty:
            with self._silent_if_faulty(path):
                if name := self._short(path):
                    self._voices[path] = [self._effects.get_sound(name)]

    def play(self, path: Path | None) -> None:
        now = time.perf_counter()
        if not path or path in self._faulty or now - self._started.get(path, 0) < RETRIGGER_SECONDS:
            return
        self._started[path] = now
        with self._silent_if_faulty(path):
            name = self._short(path)
            (self._next_voice(path, name) if name else self._next_stream(path)).play()

    def _next_voice(self, path: Path, name: str) -> panda.AudioSound:
        voices = self._voices.setdefault(path, [])
        is_full = len(voices) == VOICES_PER_SOUND
        voices.append(voice := voices.pop(0) if is_full else self._effects.get_sound(name))
        beside = sum(each.status() == panda.AudioSound.PLAYING for each in voices[:-1])
        voice.set_volume((1 + beside) ** -0.5)  # or a string of blasts would overload
        variation = PITCH_VARIATION if voice.length() < LONGEST_VARIED else 0
        voice.set_play_rate(1 + self._random.uniform(-variation, variation))
        return voice

    def _next_stream(self, path: Path) -> panda.AudioSound:
        alike = [each for each in self._streams if each.path == path]
        if len(alike) == VOICES_PER_SOUND or len(self._streams) == MOST_STREAMS:
            self._streams.remove(oldest := (alike or self._streams)[0])
            oldest.voice.stop()
        self._streams.append(_Stream(self._effects, path, Sound(path.read_bytes()), loop=False))
        return self._streams[-1].voice

    def music(self, path: Path | None, layer: Path | None = None, layered: bool = False) -> None:
        """Fade over to another loop, or to silence. Its `layer` is heard while `layered` is set."""
        self._wanted = path
        if not path or path in self._faulty:
            return
        if path in self._tracks and layer and layer != self._layers[path]:
            self._end_track(path)
        if path not in self._tracks:
            with self._silent_if_faulty(path):
                self._start_track(path, layer, layered)
        if (stream := self._track_streams.get(path)) and isinstance(stream.sound, LayeredMusic):
            stream.sound.is_layered = bool(layer) and layered

    def _with_layer(self, path: Path, layer: Path | None, layered: bool) -> LayeredMusic | None:
        """None if there is no layer that can be played."""
        if layer and layer not in self._faulty:
            base = Sound(path.read_bytes())
            with self._silent_if_faulty(layer):
                return LayeredMusic(base, Sound(layer.read_bytes()), layered)
        return None

    def _start_track(self, path: Path, layer: Path | None, layered: bool) -> None:
        if len(self._tracks) == MOST_STREAMS:
            self._end_track(next(iter(self._tracks)))
        mix = self._with_layer(path, layer, layered)
        if not mix and (name := self._short(path)):
            track = self._music.get_sound(name)
            track.set_loop(True)
        else:
            stream = _Stream(self._music, path, mix or Sound(path.read_bytes()), loop=True)
            track, self._track_streams[path] = stream.voice, stream
        track.set_volume(0)
        track.play()
        self._tracks[path], self._layers[path] = track, layer

    def _end_track(self, path: Path) -> None:
        self._track_streams.pop(path, None)
        del self._layers[path]
        self._tracks.pop(path).stop()

    def loop(self, path: Path | None, volume: float) -> None:
        """Keep a sound going through this frame. Of several alike, the loudest is heard."""
        if path and volume > 0 and path not in self._faulty:
            self._loop_volumes[path] = max(volume, self._loop_volumes.get(path, 0))

    def _start_loop(self, path: Path) -> None:
        if name := self._short(path):
            voice, stream = self._effects.get_sound(name), None
            voice.set_loop(True)
        else:
            stream = _Stream(self._effects, path, Sound(path.read_bytes()), loop=True)
            voice = stream.voice
        voice.play()
        self._loops[path] = voice, stream

    def _update_loops(self) -> None:
        loudest = sorted(self._loop_volumes.items(), key=lambda each: -each[1])[:MOST_STREAMS]
        wanted, self._loop_volumes = dict(loudest), {}
        for path in self._loops.keys() - wanted.keys():
            self._loops.pop(path)[0].stop()
        for path in wanted.keys() - self._loops.keys():
            with self._silent_if_faulty(path):
                self._start_loop(path)
        for path, (voice, stream) in self._loops.items():
            voice.set_volume(wanted[path])
            if stream:
                stream.feed()

    def update(self, seconds: float) -> None:
        for path, track in list(self._tracks.items()):
            change = seconds / FADE_SECONDS * (1 if path == self._wanted else -1)
            track.set_volume(min(1, max(0, track.get_volume() + change)))
            if path != self._wanted and track.get_volume() == 0:
                self._end_track(path)
        self._streams = [each for each in self._streams if each.is_playing]
        for stream in (*self._streams, *self._track_streams.values()):
            stream.feed()
        self._update_loops()
        self._effects.update()
        self._music.update()

    def close(self) -> None:
        self._effects.stop_all_sounds()
        self._music.stop_all_sounds()
        self._effects.shutdown()
        self._files.unmount_point(self._ramdisk)
