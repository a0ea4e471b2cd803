"""A catalog's sprites, laid out as arrays for drawing many at once. None is decoded for that."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from torchfall.api import Light
from torchfall.client.session import Session
from torchfall.protocol.catalog import AssetInfo, Catalog
from torchfall.protocol.controls import BURST
from torchfall.render.atlas import Atlas, Clip, Sprite
from torchfall.render.batch import colour

Numbers = NDArray[np.intp]
LIGHT = np.dtype([("radius", "f4"), ("flicker", "f4"), ("height", "f4"), ("colour", "<u4")])
_CLIP = np.dtype(
    [("first", "i4"), ("length", "i4"), ("fps", "f4"), ("loop", "?"), ("is_uneven", "?")]
)
_NO_CLIP = Clip(0, 0, 1.0, False)
PIP = "pip"  # the animation that stands for a follower in the row over its bearer's head
LOOT_LIGHT = Light(radius=34, colour="#584828")


def _lights(lights: Sequence[Light | None]) -> NDArray[np.void]:
    rows = [
        (on.radius, on.flicker, on.height, colour(on.colour)) if on else (0, 0, 0, 0)
        for on in lights
    ]
    return np.array(rows, LIGHT)


def _numbered_clips(
    sprites: list[Sprite], names: list[str]
) -> tuple[list[Clip], NDArray[np.int32]]:
    """Every clip, and by sprite and animation, the number of the one that is played."""
    clips, numbers = [_NO_CLIP], np.zeros((len(sprites) + 1, len(names)), np.int32)
    columns: dict[str, list[int]] = {}
    for column, name in enumerate(names):
        columns.setdefault(name, []).append(column)
    for row, sprite in enumerate(sprites):
        numbers[row] = len(clips)
        clips.append(sprite.clip())
        for name, clip in sprite.clips.items():
            numbers[row, columns.get(name, [])] = len(clips)
            clips.append(clip)
    return clips, numbers


class LazyRows:
    """An array whose rows are worked out when they are first read, since that decodes a sheet."""

    def __init__(self, shape: tuple[int, ...], row: Callable[[int], ArrayLike]) -> None:
        self._rows, self._is_known, self._row = np.zeros(shape), np.zeros(shape[0], np.bool_), row

    def __getitem__(self, numbers: Any) -> Any:
        if not (known := self._is_known[numbers]).all():
            for number in np.unique(np.asarray(numbers)[~known]).tolist():
                self._rows[number], self._is_known[number] = self._row(number), True
        return self._rows[numbers]


def _shift(sprite: Sprite) -> tuple[float, float]:
    """Gear is anchored where it is held, and on the floor it lies around its middle instead."""
    left, bottom, right, _ = sprite.bounds
    return (left + right) // -2, -bottom


def _reader(source: "Session | LocalArt", info: AssetInfo) -> Callable[[], bytes] | None:
    """None until it has arrived. It holds on to nothing else of its source."""
    if isinstance(source, LocalArt):
        data = source.assets.get(info.digest)
        return functools.partial(bytes, data) if data else None
    return path.read_bytes if (path := source.downloads.found(info)) else None


class LocalArt(NamedTuple):
    """A catalog that was made in this process, with its assets by digest."""

    catalog: Catalog
    assets: Mapping[str, bytes]
    looks: tuple[int, bool] = 0, True


class SpriteCache:
    """Arrays by sprite have one more row, so that -1 picks an empty sprite."""

    def __init__(
        self, source: Session | LocalArt, atlas: Atlas, before: "SpriteCache | None" = None
    ) -> None:
        """A sprite that has yet to arrive looks as it did `before`, or is not seen."""
        self.catalog = catalog = source.catalog
        self.atlas, self.looks = atlas, source.looks
        self.sprites: list[Sprite] = [
            atlas.stored_sprite(info.digest, read, info.sheet, info.id)
            if (read := _reader(source, info))
            else (before and before.named(info.id)) or atlas.unseen
            for info in catalog.sprites
            if info.sheet
        ]
        self._by_id = {info.id: s for info, s in zip(catalog.sprites, self.sprites, strict=True)}
        names = [*catalog.animations, "move", BURST]
        self.move, self.burst = len(names) - 2, len(names) - 1
        self._clips, self._clip_numbers = _numbered_clips(self.sprites, names)
        self._columns = np.array([(*clip[:4], bool(clip.ends)) for clip in self._clips], _CLIP)
        shadows = [atlas.oval(s.sheet.shadow) if s.sheet.shadow else 0 for s in self.sprites]
        things = catalog.things
        self.thing_sprite = np.array([thing.sprite for thing in things], np.intp)
        self.thing_shadow = np.array([*shadows, 0])[self.thing_sprite]
        worn = [self.sprite(thing.sprite) or atlas.unseen for thing in things]
        self.thing_top = LazyRows((len(things),), lambda kind: worn[kind].bounds[3])
        self.thing_light = _lights(
            [t.light or (LOOT_LIGHT if t.gear or t.relic else None) for t in things]
        )
        self.has_light = np.array([thing.light is not None for thing in things], np.bool_)
        self.is_flat = np.array([thing.flat for thing in things], np.bool_)
        self.is_gear = np.array([bool(thing.gear or thing.relic) for thing in things], np.bool_)
        self.has_boss_bar = np.array([thing.boss_bar for thing in things], np.bool_)
        self.is_danger = np.array([thing.flat and thing.danger > 0 for thing in things], np.bool_)
        pips = [s.clips[PIP].first if PIP in s.clips else 0 for s in self.sprites]
        self.thing_pip = np.array([*pips, 0])[self.thing_sprite]
        only = [s.clips.keys() == {PIP} for s in self.sprites]
        self.is_only_a_pip = np.array([*only, False])[self.thing_sprite]
        is_gear = self.is_gear
        self.thing_shift = LazyRows(
            (len(things), 2), lambda kind: _shift(worn[kind]) if is_gear[kind] else 0
        )
        self.thing_shadow[self.is_gear] = atlas.oval(12)
        self.shot_sprite = np.array([shot.sprite for shot in catalog.shots], np.intp)
        self.shot_light = _lights([shot.light for shot in catalog.shots])
        self.shot_size = np.array([max(shot.size, 0.1) for shot in catalog.shots])
        self.shot_shadow = atlas.oval(5)

    def sprite(self, number: int) -> Sprite | None:
        return self.sprites[number] if number >= 0 else None

    def named(self, name: str) -> Sprite | None:
        return self._by_id.get(name)

    def frames(
        self,
        sprite: Numbers,
        animation: Numbers | int,
        seconds: NDArray[np.floating],
    ) -> Numbers:
        return self.frames_and_silhouettes(sprite, animation, seconds)[0]

    def frames_and_silhouettes(
        self, sprite: Numbers, animation: Numbers | int, seconds: NDArray[np.floating]
    ) -> tuple[Numbers, Numbers]:
        numbers = self._clip_numbers[sprite, animation]
        clips = self._columns[numbers]
        length, step = np.maximum(clips["length"], 1), (seconds * clips["fps"]).astype(np.intp)
        step = np.where(clips["loop"], step % length, np.minimum(step, length - 1))
        for at in np.flatnonzero(clips["is_uneven"]):
            clip = self._clips[numbers[at]]
            step[at] = clip.frame(seconds[at]) - clip.first
        frames = clips["first"] + step
        return frames, frames + clips["length"] * (clips["first"] > 0)
