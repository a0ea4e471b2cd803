"""The pictures that are being drawn, packed into one image, so that a layer is one draw call.

A frame is a number, which stays valid while its sprite is held, and for ever if it has none. Its
pixels enter the image when it is first drawn. When the image is full, all that is not on screen
leaves it, and comes back when it is next drawn. Frame 0 is empty. Pixel arrays are RGBA, top row
first, as in a PNG.
"""

import bisect
import functools
import hashlib
import itertools
import logging
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from torchfall.content.sheets import Animation, Sheet
from torchfall.errors import Mistake
from torchfall.png import encode_png
from torchfall.render.decoded_sheets import DecodedSheets
from torchfall.render.shelves import Pixels as Pixels
from torchfall.render.shelves import Shelves

log = logging.getLogger(__name__)

Frames = NDArray[np.integer]

SIZES = (
    (1024, 512),
    (1024, 1024),
    (2048, 1024),
    (2048, 2048),
    (4096, 2048),
    (4096, 4096),
    (4096, 8192),
)
"""Panda3D uploads a whole texture at each change, so the image is no larger than it must be."""
USUAL_SIZE = 3
"""Past this one of `SIZES`, it grows only if it has filled within `CALM_DRAWS` of an eviction."""
CALM_DRAWS = 300  # about a second of batches
ALONG_PIXELS = 1 << 17
"""A frame brings along its whole sheet, or else its animation, if that has no more pixels."""
MOST_FRAMES = 4 << 20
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


@dataclass(eq=False)
class Sprite:
    """A sheet whose frames have their numbers. Only `pixels` and `bounds` decode it."""

    atlas: "Atlas"
    name: str
    read: Callable[[], bytes]
    sheet: Sheet
    clips: dict[str, Clip]
    frames: range

    def clip(self, name: str = "idle") -> Clip:
        return self.clips.get(name) or self.clips.get("idle") or next(iter(self.clips.values()))

    @property
    def pixels(self) -> Pixels:
        return self.atlas.decoded.get(self.frames.start, self.name, self.read, self.sheet)

    @functools.cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top of what is drawn in its first frame."""
        left, bottom, right, top = self.atlas.measured([self.clip().first])[0, LEFT:].tolist()
        return left, bottom, right, top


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


def _trimmed(pixels: Pixels, anchor: tuple[float, float]) -> tuple[Pixels, tuple[float, ...]]:
    """Without its empty border, and its left, bottom, right and top around its anchor."""
    alpha = pixels[..., 3]
    rows, columns = np.flatnonzero(alpha.any(axis=1)), np.flatnonzero(alpha.any(axis=0))
    if not len(rows):
        return pixels[:0], (0, 0, 0, 0)
    top, bottom, left, right = (
        int(rows[0]),
        int(rows[-1]) + 1,
        int(columns[0]),
        int(columns[-1]) + 1,
    )
    edges = left - anchor[0], anchor[1] - bottom, right - anchor[0], anchor[1] - top
    return pixels[top:bottom, left:right], edges


class Atlas:
    """Numbers frames, and keeps those in the image that are drawn. `on_screen` tells which are."""

    def __init__(self, on_screen: Callable[[], Iterable[Frames]] = tuple) -> None:
        self.sizes = list(SIZES)
        """Those that the renderer can draw."""
        self.shelves, self.decoded = Shelves(*SIZES[0]), DecodedSheets()
        self.frames = np.zeros((1024, 8), np.float32)
        """Each one's place in the image and its edges around its anchor, with y up. Read them
        through `measured`."""
        self.is_placed, self._is_measured = np.zeros(1024, np.bool_), np.zeros(1024, np.bool_)
        self.is_placed[0] = self._is_measured[0] = True
        self.changed: list[int] = []
        """The frames that have entered or left the image, until someone clears them."""
        self.evictions = 0
        self._on_screen, self._count, self._size = on_screen, 1, 0
        self._draws, self._evicted_at, self._overflowed_at = 0, -CALM_DRAWS, -CALM_DRAWS
        self._places: dict[tuple[int, bytes], tuple[int, int]] = {}
        """By width and digest, so that frames which are alike share their pixels."""
        self._firsts: dict[tuple[str, bytes], int] = {}
        self._starts: list[int] = []
        self._sprites = weakref.WeakValueDictionary[int, Sprite]()
        """By their first frames, which `_starts` has in order and `_firsts` by digest and sheet."""
        self._loose: dict[int, tuple[Pixels, tuple[float, ...]]] = {}
        self._once: dict[tuple[object, ...], int] = {}
        dot, clear = (
            Sheet((1, 1), (0, 0), {"idle": Animation()}),
            encode_png(Image.new("RGBA", (1, 1))),
        )
        self.unseen = Sprite(
            self, "", lambda: clear, dot, {"idle": Clip(0, 1, 1.0, False)}, range(1)
        )
        """It stands for a sprite that has yet to arrive."""
        self.square = self.add(_white(np.full((1, 1), 255)), (0, 1))
        """One white pixel, to be stretched from its south-west corner."""
        span = (np.arange(2 * GLOW_RADIUS) + 0.5) / GLOW_RADIUS - 1
        closeness = np.clip(1 - np.hypot(*np.meshgrid(span, span)), 0, 1)
        falloff = closeness**2 * (3 - 2 * closeness)
        self.glow = self.add(_white(falloff * 255), (GLOW_RADIUS, GLOW_RADIUS))

    def _reserve(self, count: int) -> int:
        first = self._count
        if first + count > MOST_FRAMES:
            raise Mistake(
                f"there have been over {MOST_FRAMES:,} frames of sprites; start the game again"
            )
        self._count += count
        if self._count > len(self.frames):
            more = 2 * self._count - len(self.frames)
            self.frames = np.pad(self.frames, ((0, more), (0, 0)))
            self.is_placed = np.pad(self.is_placed, (0, more))
            self._is_measured = np.pad(self._is_measured, (0, more))
        return first

    def add(self, pixels: Pixels, anchor: tuple[float, float]) -> int:
        """A new frame, trimmed of its empty border. The anchor is from the top left."""
        frame, (trimmed, edges) = self._reserve(1), _trimmed(pixels, anchor)
        self._loose[frame] = trimmed.copy(), edges
        self._put(frame, trimmed, edges)
        return frame

    def once(self, pixels: Pixels, anchor: tuple[float, float]) -> int:
        """As `add`, but the same picture is only ever kept once."""
        key = pixels.tobytes(), pixels.shape, anchor
        if key not in self._once:
            self._once[key] = self.add(pixels, anchor)
        return self._once[key]

    def repaint(self, frame: int, pixels: Pixels) -> int:
        """A frame whose picture changes, anchored at its top left. With 0, a new one is made."""
        frame = frame or self._reserve(1)
        self._loose[frame], self.is_placed[frame] = _trimmed(pixels.copy(), (0, 0)), False
        self._put(frame, *self._loose[frame])
        return frame

    def oval(self, width: int) -> int:
        """A white oval, a third as high as it is wide, for a shadow."""
        height = max(3, round(width / 2.6))
        xs, ys = ((np.arange(size) + 0.5) / size * 2 - 1 for size in (width, height))
        inside = np.hypot(*np.meshgrid(xs, ys)) <= 1
        return self.once(_white(inside * 255), (width // 2, height // 2))

    def sprite(self, data: bytes, sheet: Sheet, name: str = "") -> Sprite:
        return self.stored_sprite(hashlib.sha256(data).hexdigest(), lambda: data, sheet, name)

    def stored_sprite(
        self, digest: str, read: Callable[[], bytes], sheet: Sheet, name: str
    ) -> Sprite:
        """`read` gives its PNG, each time that it has to be decoded."""
        key = digest, msgspec.json.encode(sheet)
        if key not in self._firsts:
            count = 2 * sum(each.frames for each in sheet.animations.values())
            self._firsts[key] = self._reserve(count)
            self._starts.append(self._firsts[key])
        first = end = self._firsts[key]
        if found := self._sprites.get(first):
            return found
        clips = {}
        for title, animation in sheet.animations.items():
            ends = tuple(each / 1000 for each in itertools.accumulate(animation.durations))
            clips[title] = Clip(end, animation.frames, animation.fps, animation.loop, ends)
            end += 2 * animation.frames
        sprite = self._sprites[first] = Sprite(self, name, read, sheet, clips, range(first, end))
        return sprite

    def measured(self, frames: ArrayLike) -> NDArray[np.float32]:
        """Their rows of `frames`, whose edges are right whether or not they are in the image."""
        numbers = np.asarray(frames, np.intp)
        if not (known := self._is_measured[numbers]).all():
            for frame in np.unique(numbers[~known]).tolist():
                self._load(frame)
        rows: NDArray[np.float32] = self.frames[numbers]
        return rows

    def need(self, frames: Frames) -> None:
        """Have these in the image. If there is more on screen than fits, some are left out."""
        self._draws += 1
        if (placed := self.is_placed.take(frames, mode="clip")).all():
            return
        missing = np.unique(frames[~placed]).tolist()
        if self._draws < self._overflowed_at + CALM_DRAWS or all(map(self._load, missing)):
            return
        self._evict(np.unique(np.concatenate([frames, *self._on_screen()])))
        if not all(self._load(frame, alone=True) for frame in missing):
            self._overflowed_at = self._draws
            log.warning("More sprites are on screen than fit, so some are not drawn.")

    def _load(self, frame: int, *, alone: bool = False) -> bool:
        """False if there is no room for it. A frame whose sprite is gone is passed over."""
        if self.is_placed[frame]:
            return True
        if frame in self._loose:
            return self._put(frame, *self._loose[frame])
        at = bisect.bisect(self._starts, frame)
        sprite = self._sprites.get(self._starts[at - 1]) if at else None
        if sprite is None or frame not in sprite.frames:
            return True
        name, clip = next(each for each in reversed(sprite.clips.items()) if each[1].first <= frame)
        steps = [(name, (frame - clip.first) % clip.length)]
        if not alone and sprite.sheet.pixels <= ALONG_PIXELS:
            steps += [
                (title, n) for title, each in sprite.clips.items() for n in range(each.length)
            ]
        elif (
            not alone
            and clip.length * sprite.sheet.frame[0] * sprite.sheet.frame[1] <= ALONG_PIXELS
        ):
            steps += [(name, n) for n in range(clip.length)]
        all(self._load_step(sprite, *step) for step in steps)
        return bool(self.is_placed[frame])

    def _load_step(self, sprite: Sprite, animation: str, step: int) -> bool:
        """A frame and its silhouette."""
        clip = sprite.clips[animation]
        frame, silhouette = clip.first + step, clip.first + clip.length + step
        if self.is_placed[frame] and self.is_placed[silhouette]:
            return True
        pixels, edges = _trimmed(
            cut(sprite.pixels, sprite.sheet, animation)[step], sprite.sheet.anchor
        )
        return self._put(frame, pixels, edges) & self._put(
            silhouette, _white(pixels[..., 3]), edges
        )

    def _put(self, frame: int, pixels: Pixels, edges: tuple[float, ...]) -> bool:
        self.frames[frame, LEFT:], self._is_measured[frame] = edges, True
        height, width = pixels.shape[:2]
        if height:
            key = width, hashlib.sha256(pixels.tobytes()).digest()
            while not (place := self._places.get(key) or self.shelves.put(pixels)):
                if not self._grow():
                    return False
            x, y = self._places[key] = place
            self.frames[frame, :LEFT] = x, y, x + width, y + height
        self.is_placed[frame] = True
        self.changed.append(frame)
        return True

    @property
    def _is_calm(self) -> bool:
        return self._draws >= self._evicted_at + CALM_DRAWS

    def _grow(self) -> bool:
        if self._size + 1 == len(self.sizes) or (self._size >= USUAL_SIZE and self._is_calm):
            return False
        self._size += 1
        self.shelves.grow(*self.sizes[self._size])
        self.changed += np.flatnonzero(self.is_placed).tolist()
        return True

    def _evict(self, shown: Frames) -> None:
        """Keep only what is shown. The lowest go in first, so that letters find room."""
        shown = shown[self.is_placed[shown] & (shown > 0)]
        rows, image = self.frames[shown], self.shelves.image
        places = [tuple(each) for each in rows[:, :LEFT].astype(int).tolist()]
        pieces = {p: image[p[V0] : p[V1], p[U0] : p[U1]][::-1].copy() for p in set(places)}
        if self._is_calm and self._size > USUAL_SIZE:
            self._size, self.shelves = USUAL_SIZE, Shelves(*self.sizes[USUAL_SIZE])
        self.shelves.clear()
        self._evicted_at, self._places = self._draws, {}
        self.evictions += 1
        self.changed += np.flatnonzero(self.is_placed).tolist()
        self.is_placed[1:] = False
        for at in (rows[:, V1] - rows[:, V0]).argsort().tolist():
            self._put(int(shown[at]), pieces[places[at]], tuple(rows[at, LEFT:]))
