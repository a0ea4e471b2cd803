"""Every picture that is drawn, packed into one image, so that a whole layer is one draw call.

A frame is a number. Its row in `frames` gives its place in the image and its edges around its
anchor, with y up. Frame 0 is empty. Pixel arrays are RGBA, top row first, as in a PNG.
"""

import bisect
import hashlib
import itertools
import weakref
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from torchfall.content.assets import pixels_of
from torchfall.content.sheets import Sheet, check_fit
from torchfall.errors import Mistake

Pixels = NDArray[np.uint8]

WIDTH, FIRST_HEIGHT, MAX_HEIGHT = 4096, 256, 8192
"""The game's own sprites must fit in 4,096 rows, which is the most that the software renderer of
tests and of `torchfall map` draws. The rest is for mods."""
MOST_DECODED_PIXELS = 64 << 20
GAP = 1
GLOW_RADIUS = 64
U0, V0, U1, V1, LEFT, BOTTOM, RIGHT, TOP = range(8)


class Clip(NamedTuple):
    """One animation. Its frames are consecutive, and their white silhouettes follow them."""

    first: int
    length: int
    fps: float
    loop: bool
    ends: tuple[float, ...] = ()
    """If its frames differ in duration, the second at which each ends."""

    def frame(self, seconds: float) -> int:
        if self.ends:
            step = bisect.bisect(self.ends, seconds % self.seconds if self.loop else seconds)
        else:
            step = max(0, int(seconds * self.fps))
        return self.first + (step % self.length if self.loop else min(step, self.length - 1))

    @property
    def seconds(self) -> float:
        return self.ends[-1] if self.ends else self.length / self.fps


@dataclass
class Sprite:
    """A sheet that has been put into the atlas: its animations, pixels and bounds."""

    sheet: Sheet
    pixels: Pixels
    clips: dict[str, Clip]
    bounds: tuple[float, float, float, float]
    """Left, bottom, right and top of what is drawn in its first frame."""

    def clip(self, name: str = "idle") -> Clip:
        return self.clips.get(name) or self.clips.get("idle") or next(iter(self.clips.values()))


def decode(data: bytes, sheet: Sheet) -> Pixels:
    image = pixels_of(data)
    check_fit(sheet, image.size)
    return np.asarray(image)


def cut(pixels: Pixels, sheet: Sheet, animation: str) -> Pixels:
    """An animation's frames as [frame, row, column, channel]; the first one's if it is missing."""
    found = sheet.animations.get(animation) or next(iter(sheet.animations.values()))
    width, height = sheet.frame
    strip = pixels[found.row * height : (found.row + 1) * height, : found.frames * width]
    return strip.reshape(height, found.frames, width, 4).transpose(1, 0, 2, 3)


def _white(alpha: NDArray[np.generic]) -> Pixels:
    pixels = np.full((*alpha.shape, 4), 255, np.uint8)
    pixels[..., 3] = alpha
    return pixels


class Atlas:
    """The packed image of all frames, with each frame's place and edges."""

    def __init__(self) -> None:
        self.image: Pixels = np.zeros((FIRST_HEIGHT, WIDTH, 4), np.uint8)
        """Bottom row first, as a texture wants it."""
        self.frames = np.zeros((1024, 8), np.float32)
        self.version = 0
        self.fresh_rows: set[int] = set()
        """The rows of `image` at which frames have begun and ended, until someone clears them."""
        self._count = 1
        self._decoded = 0
        """The pixels of the images of those sprites that are still in use."""
        self._shelves: dict[int, tuple[int, int]] = {}
        self._top = GAP
        self._places: dict[tuple[int, bytes], tuple[int, int]] = {}
        """By width and digest, so that frames which are alike share their pixels."""
        self._clips: dict[tuple[bytes, str], dict[str, Clip]] = {}
        self._sprites = weakref.WeakValueDictionary[tuple[bytes, str], Sprite]()
        self._loose: dict[tuple[object, ...], int] = {}
        self.square = self.add(_white(np.full((1, 1), 255)), (0, 1))
        """One white pixel, to be stretched from its south-west corner."""
        span = (np.arange(2 * GLOW_RADIUS) + 0.5) / GLOW_RADIUS - 1
        closeness = np.clip(1 - np.hypot(*np.meshgrid(span, span)), 0, 1)
        falloff = closeness**2 * (3 - 2 * closeness)
        self.glow = self.add(_white(falloff * 255), (GLOW_RADIUS, GLOW_RADIUS))

    def _place(self, width: int, height: int) -> tuple[int, int]:
        folders = -(-height // 4) * 4
        x, y = self._shelves.get(folders, (WIDTH, 0))
        if x + width + GAP > WIDTH:
            x, y, self._top = GAP, self._top, self._top + folders + GAP
        while self._top > len(self.image):
            if len(self.image) == MAX_HEIGHT:
                raise Mistake(f"the sprites do not fit in {WIDTH} x {MAX_HEIGHT} pixels")
            self.image = np.concatenate((self.image, np.zeros_like(self.image)))
        self._shelves[folders] = x + width + GAP, y
        return x, y

    def _store(self, pixels: Pixels) -> tuple[int, int]:
        height, width = pixels.shape[:2]
        key = width, hashlib.sha256(pixels.tobytes()).digest()
        if key not in self._places:
            x, y = self._places[key] = self._place(width, height)
            self.image[y : y + height, x : x + width] = pixels[::-1]
            self.fresh_rows |= {y, y + height}
        return self._places[key]

    def add(self, pixels: Pixels, anchor: tuple[float, float]) -> int:
        """A new frame, trimmed of its empty border. The anchor is from the top left."""
        if self._count == len(self.frames):
            self.frames = np.concatenate((self.frames, np.zeros_like(self.frames)))
        alpha = pixels[..., 3]
        rows, columns = np.flatnonzero(alpha.any(axis=1)), np.flatnonzero(alpha.any(axis=0))
        if len(rows):
            top, bottom, left, right = rows[0], rows[-1] + 1, columns[0], columns[-1] + 1
            width, height = int(right - left), int(bottom - top)
            x, y = self._store(pixels[top:bottom, left:right])
            edges = left - anchor[0], anchor[1] - bottom, right - anchor[0], anchor[1] - top
            self.frames[self._count] = x, y, x + width, y + height, *edges
        self._count += 1
        self.version += 1
        return self._count - 1

    def once(self, pixels: Pixels, anchor: tuple[float, float]) -> int:
        """As `add`, but the same picture is only ever kept once."""
        key = pixels.tobytes(), pixels.shape, anchor
        if key not in self._loose:
            self._loose[key] = self.add(pixels, anchor)
        return self._loose[key]

    def repaint(self, frame: int, pixels: Pixels) -> int:
        """A frame whose picture changes but keeps its size. With 0, a new one is made."""
        height, width = pixels.shape[:2]
        if not frame:
            frame, (x, y) = self.add(pixels[:0], (0, 0)), self._place(width, height)
            self.frames[frame] = x, y, x + width, y + height, 0, -height, width, 0
        x, y = map(int, self.frames[frame, :2])
        self.image[y : y + height, x : x + width] = pixels[::-1]
        self.fresh_rows |= {y, y + height}
        self.version += 1
        return frame

    def oval(self, width: int) -> int:
        """A white oval, a third as high as it is wide, for a shadow."""
        height = max(3, round(width / 2.6))
        xs, ys = ((np.arange(size) + 0.5) / size * 2 - 1 for size in (width, height))
        inside = np.hypot(*np.meshgrid(xs, ys)) <= 1
        return self.once(_white(inside * 255), (width // 2, height // 2))

    def _add_clips(self, pixels: Pixels, sheet: Sheet) -> dict[str, Clip]:
        clips = {}
        for name, animation in sheet.animations.items():
            frames = cut(pixels, sheet, name)
            ends = tuple(each / 1000 for each in itertools.accumulate(animation.durations))
            clips[name] = Clip(self._count, len(frames), animation.fps, animation.loop, ends)
            for frame in (*frames, *_white(frames[..., 3])):
                self.add(frame, sheet.anchor)
        return clips

    def _count_decoded(self, pixels: int) -> None:
        self._decoded += pixels

    def sprite(self, data: bytes, sheet: Sheet) -> Sprite:
        key = hashlib.sha256(data).digest(), repr(sheet)
        if found := self._sprites.get(key):
            return found
        pixels = decode(data, sheet)
        if self._decoded + (area := pixels[..., 0].size) > MOST_DECODED_PIXELS:
            raise Mistake(f"the sprites' images have over {MOST_DECODED_PIXELS:,} pixels")
        clips = self._clips[key] = self._clips.get(key) or self._add_clips(pixels, sheet)
        first = (clips.get("idle") or next(iter(clips.values()))).first
        left, bottom, right, top = self.frames[first, LEFT:].tolist()
        sprite = self._sprites[key] = Sprite(sheet, pixels, clips, (left, bottom, right, top))
        self._count_decoded(area)
        weakref.finalize(sprite, self._count_decoded, -area)
        return sprite
