"""What the client adds by itself: one-shot animations, particles and corpses."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import NamedTuple

import numpy as np

from torchfall.api import offset
from torchfall.render.atlas import BOTTOM, GLOW_RADIUS, LEFT, RIGHT, TOP, Atlas, Clip, Sprite, cut
from torchfall.render.batch import WHITE, Quad, colour

MOST_FLASHES, MOST_PARTICLES, MOST_CORPSES = 160, 120, 120
MOST_SEGMENTS, MOST_FLARES = 64, 24
PARTICLE_SECONDS, PARTICLE_GRAVITY = 0.55, 340
DYING_TINT, CORPSE_TINT = colour("#686478", 0.45), colour("#88849c", 0.5)
FLARE, FLARE_REACH = colour("#806838"), 2.6
FRIENDS_OPACITY = 0.5
QUIET_AREA, FAINTEST = 2500, 0.4
"""Beyond so many pixels of the players' effects, all of them grow fainter, down to this."""
DARKEST_PARTICLE = 150  # outlines and shadows make poor sparks


class Whose(Enum):
    """Who has caused an effect, which decides how strongly it is drawn, and over what."""

    OWN = auto()
    FRIEND = auto()
    OTHER = auto()


@dataclass
class Flash:
    """An animation that plays once. With `follows`, x and y are from that entity."""

    clip: Clip
    glow: bool
    born: float
    x: float
    y: float
    follows: int = 0
    angle: float = 0
    scale_x: float = 1
    scale_y: float = 1
    seconds: float = 0
    """How long it is shown, if that is longer than the animation."""
    whose: Whose = Whose.OTHER


class Layers(NamedTuple):
    """The effects of one frame, from the lowest up, and their lights."""

    flat: list[Quad]
    solid: list[Quad]
    own: list[Quad]
    bright: list[Quad]
    lights: list[Quad]


class Effects:
    """The client's running animations, beams, corpses and particles."""

    def __init__(self, atlas: Atlas) -> None:
        self.flashes: list[Flash] = []
        self.corpses: list[Flash] = []
        self._particles: list[tuple[float, float, float, float, float, float, int]] = []
        self.whose = Whose.OTHER
        """Those that are added next."""
        self._strength = 1.0
        self._atlas = atlas
        self._random = Random(0)
        self._palettes: dict[int, list[int]] = {}

    def clear(self) -> None:
        self.flashes, self.corpses, self._particles = [], [], []

    def flash(self, sprite: Sprite | None, now: float, x: float, y: float, **more: float) -> None:
        most = MOST_FLASHES // 2 if self.whose is Whose.FRIEND else MOST_FLASHES
        if sprite and len(self.flashes) < most:
            follows, glow = int(more.pop("follows", 0)), sprite.sheet.glow
            flash = Flash(sprite.clip(), glow, now, x, y, follows, **more, whose=self.whose)
            self.flashes.append(flash)

    def beam(
        self, segment: Sprite, now: float, x: float, y: float, angle: float, length: int
    ) -> None:
        width = segment.sheet.frame[0]
        for along in range(0, length, width)[:MOST_SEGMENTS]:
            dx, dy = offset(angle, along)
            part = min(1, (length - along) / width)
            self.flash(segment, now, x + dx, y + dy, angle=angle, scale_x=part)

    def corpse(self, sprite: Sprite, now: float, x: float, y: float, side: float) -> None:
        if "death" in sprite.clips:
            once = sprite.clips["death"]._replace(loop=False)
            corpse = Flash(once, False, now, x, y, scale_x=side)
            self.corpses = [*self.corpses[1 - MOST_CORPSES :], corpse]

    def burst(
        self,
        sprite: Sprite,
        count: int,
        now: float,
        x: float,
        y: float,
        angle: float,
        spread: float,
    ) -> None:
        """Throw out specks in a sprite's own colours."""
        if (key := sprite.clip().first) not in self._palettes:
            pixels = cut(sprite.pixels, sprite.sheet, "idle")[0].reshape(-1, 4)
            bright = pixels[(pixels[:, 3] > 0) & (pixels[:, :3].sum(axis=1) > DARKEST_PARTICLE)]
            colours = np.ascontiguousarray(bright).view("<u4").ravel().tolist()
            self._palettes[key] = colours or [WHITE]
        random = self._random
        for _ in range(min(count, MOST_PARTICLES - len(self._particles))):
            vx, vy = offset(angle + random.uniform(-spread, spread), random.uniform(15, 75))
            tint = random.choice(self._palettes[key])
            self._particles.append((now, x, y, vx, vy, random.uniform(30, 90), tint))

    def _weigh(self, frames: list[int]) -> float:
        """How strongly the players' effects are drawn. It drops at once, and comes back slowly."""
        if not frames:
            return 1
        edges = self._atlas.measured(frames)
        areas = (edges[:, RIGHT] - edges[:, LEFT]) * (edges[:, TOP] - edges[:, BOTTOM])
        area = sum(
            each * abs(flash.scale_x * flash.scale_y)
            for flash, each in zip(self.flashes, areas.tolist(), strict=True)
            if flash.whose is not Whose.OTHER
        )
        wanted = max(FAINTEST, (QUIET_AREA / max(area, QUIET_AREA)) ** 0.5)
        self._strength = min(wanted, self._strength + 0.02)
        return round(self._strength, 1)

    def quads(self, now: float, places: dict[int, tuple[float, float]]) -> Layers:
        """`places` has the followed entities. Friends' effects lie under all that stands."""
        self.flashes = [f for f in self.flashes if now - f.born < max(f.seconds, f.clip.seconds)]
        self._particles = [each for each in self._particles if now - each[0] < PARTICLE_SECONDS]
        flat, solid, own, bright, lights = layers = Layers([], [], [], [], [])
        for each in self.corpses:
            age = now - each.born
            layer, tint = (solid, DYING_TINT) if age < each.clip.seconds else (flat, CORPSE_TINT)
            layer.append((each.clip.frame(age), each.x, each.y, each.y, 0, each.scale_x, 1, tint))
        frames = [each.clip.frame(now - each.born) for each in self.flashes]
        strength = self._weigh(frames)
        faint, fainter = colour("#ffffff", strength), colour("#ffffff", strength * FRIENDS_OPACITY)
        for each, frame in zip(self.flashes, frames, strict=True):
            if base := places.get(each.follows) if each.follows else (0, 0):
                x, y = base[0] + each.x, base[1] + each.y
                if each.whose is Whose.FRIEND:
                    layer, tint = flat, fainter
                elif each.whose is Whose.OWN:
                    layer, tint = own if each.glow else solid, faint
                else:
                    layer, tint = bright if each.glow else solid, WHITE
                layer.append((frame, x, y, y - 8, each.angle, each.scale_x, each.scale_y, tint))
                if each.glow and layer is not flat and len(lights) < MOST_FLARES:
                    size = FLARE_REACH * abs(self._atlas.measured([frame])[0, RIGHT]) / GLOW_RADIUS
                    lights.append((self._atlas.glow, x, y, 0, 0, size, size, FLARE))
        for born, x, y, vx, vy, rise, tint in self._particles:
            age = now - born
            height = max(0, 6 + rise * age - PARTICLE_GRAVITY * age * age / 2)
            size = 2 if age < PARTICLE_SECONDS / 2 else 1
            x, y = x + vx * age, y + vy * age
            solid.append((self._atlas.square, x, y + height, y, 0, size, size, tint))
        return layers
