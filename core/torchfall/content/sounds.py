"""Decodes WAV, Ogg, Opus, FLAC and MP3 into 16-bit stereo, a block at a time.

What a header says of the length is not relied on, so a file of any content takes little memory.
"""

import contextlib
import io
from collections.abc import Iterator

import numpy as np
import soundfile
from numpy.typing import NDArray

from torchfall.content.sound_containers import rewrapped
from torchfall.errors import Mistake

MOST_CHANNELS, LOWEST_RATE, HIGHEST_RATE = 8, 1000, 384_000
MOST_MINUTES = 60
BLOCK_FRAMES = 4096
_UNKNOWN_LENGTH = 2**62

# Speakers are left, right, centre and bass, and in lower case those behind and beside.
_TO_STEREO = {
    "L": (1, 0),
    "R": (0, 1),
    "C": (0.7, 0.7),
    "B": (0.5, 0.5),
    "l": (0.7, 0),
    "r": (0, 0.7),
    "c": (0.5, 0.5),
}
_WAV_ORDERS = "C", "LR", "LRC", "LRlr", "LRClr", "LRCBlr", "LRCBclr", "LRCBlrlr"
_VORBIS_ORDERS = "C", "LR", "LCR", "LRlr", "LCRlr", "LCRlrB", "LCRlrcB", "LCRlrlrB"
_MASK_ORDER = "LRCBlrLRclrclcrlcr"

Block = NDArray[np.int16]
"""As [frame, left and right]."""


class _Forward(soundfile.SoundFile):  # type: ignore[misc]
    """A sound file that is only read forwards."""

    def seekable(self) -> bool:
        """Or soundfile seeks after each read, which fails in a FLAC of unknown length."""
        return False


@contextlib.contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except soundfile.LibsndfileError as error:
        reason = error.error_string.removeprefix("Error : ").rstrip(".")
        raise Mistake(f"the sound cannot be decoded: {reason}") from None


def _mixing(file: _Forward, mask: int) -> NDArray[np.float32]:
    """How much of each channel goes to the left and to the right."""
    speakers = "".join(each for bit, each in enumerate(_MASK_ORDER) if mask >> bit & 1)
    if len(speakers) != file.channels or file.channels <= 2:
        speakers = (_VORBIS_ORDERS if file.format == "OGG" else _WAV_ORDERS)[file.channels - 1]
    weights = np.array([_TO_STEREO[each] for each in speakers], np.float32)
    weights /= weights.sum(axis=0).max()
    return weights


class Sound:
    """A file whose header has been checked. Raises `Mistake`, and so may `blocks`."""

    def __init__(self, data: bytes) -> None:
        self._container, rates = rewrapped(data), set()
        self.stated_frames = 0
        """0 if it is not known without decoding it."""
        for stream in self._container.streams:
            with _decoding(), _Forward(io.BytesIO(stream)) as file:
                if file.channels > MOST_CHANNELS:
                    raise Mistake(f"a sound may have at most {MOST_CHANNELS} channels")
                is_stated = file.frames < _UNKNOWN_LENGTH and file.format != "MP3"
                self.stated_frames += file.frames * is_stated
                rates.add(file.samplerate)
        self.rate: int = rates.pop()
        if rates:
            raise Mistake("its streams differ in their sample rates; export it as one")
        if not LOWEST_RATE <= self.rate <= HIGHEST_RATE:
            raise Mistake(f"a sound's sample rate is from {LOWEST_RATE:,} to {HIGHEST_RATE:,} Hz")
        self._check_length(self.stated_frames)

    def _check_length(self, frames: int) -> None:
        if frames > MOST_MINUTES * 60 * self.rate:
            raise Mistake(f"a sound may last at most {MOST_MINUTES} minutes")

    def blocks(self) -> Iterator[Block]:
        """From its start. There is at least one."""
        frames = 0
        for stream in self._container.streams:
            with _decoding(), _Forward(io.BytesIO(stream)) as file:
                mixing = _mixing(file, self._container.speakers) * 32768
                while len(block := file.read(BLOCK_FRAMES, "float32", always_2d=True)):
                    self._check_length(frames := frames + len(block))
                    mixed = np.nan_to_num(block).clip(-1, 1) @ mixing
                    yield mixed.round().clip(-32768, 32767).astype(np.int16)
        if not frames:
            raise Mistake("the sound is empty")
