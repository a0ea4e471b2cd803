"""What the client adds by itself: one-shot animations, particles, corpses and floating numbers."""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from torchfall.api import offset
from torchfall.render.atlas import GLOW_RADIUS, RIGHT, Atlas, Clip, Sprite, cut
from torchfall.render.batch import WHITE, Quad, colour

MOST_FLASHES, MOST_PARTICLES, MOST_CORPSES, MOST_NUMBERS = 160, 120, 120, 24
MOST_SEGMENTS, MOST_FLARES = 64, 24
PARTICLE_SECONDS, PARTICLE_GRAVITY = 0.55, 340
NUMBER_SECONDS, NUMBER_RISE = 0.7, 16
CORPSE_TINT = colour("#a8a4b8")
FLARE, FLARE_REACH = colour("#806838"), 2.6
MERGE_SECONDS = 0.35  # hits on one target as close as this show as one sum
DARKEST_PARTICLE = 150  # outlines and shadows make poor sparks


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


class NumberStyle(NamedTuple):
    """The look of a floating number, whose marks and size differ as well as its colour."""

    pattern: str
    colour: str
    scale: float = 1


@dataclass
class Number:
    """A damage or healing number that floats up from a place."""

    entity: int
    amount: int
    style: NumberStyle
    born: float
    x: float
    y: float

    def risen(self, now: float) -> float:
        return self.y + NUMBER_RISE * math.sqrt(min(1, max(0, now - self.born) / NUMBER_SECONDS))


class Effects:
    """The client's running animations, beams, corpses, particles and numbers."""

    def __init__(self, atlas: Atlas) -> None:
        self.flashes: list[Flash] = []
        self.numbers: list[Number] = []
        self.corpses: list[Flash] = []
        self._particles: list[tuple[float, float, float, float, float, float, int]] = []
        self._atlas = atlas
        self._random = Random(0)
        self._palettes: dict[int, list[int]] = {}

    def clear(self) -> None:
        self.flashes, self.numbers, self.corpses, self._particles = [], [], [], []

    def flash(self, sprite: Sprite | None, now: float, x: float, y: float, **more: float) -> None:
        if sprite and len(self.flashes) < MOST_FLASHES:
            follows = int(more.pop("follows", 0))
            self.flashes.append(Flash(sprite.clip(), sprite.sheet.glow, now, x, y, follows, **more))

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

    def number(
        self, entity: int, amount: int, style: NumberStyle, now: float, x: float, y: float
    ) -> None:
        for shown in self.numbers:
            is_alike = shown.entity == entity and (shown.style.pattern[0] == "+") == (
                style.pattern[0] == "+"
            )
            if is_alike and now - shown.born < MERGE_SECONDS:
                shown.amount += amount
                shown.style = max(shown.style, style, key=lambda each: each.scale)
                return
        number = Number(entity, amount, style, now, x + self._random.uniform(-5, 5), y)
        self.numbers = [*self.numbers[1 - MOST_NUMBERS :], number]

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

    def quads(self, now: float, places: dict[int, tuple[float, float]]) -> tuple[list[Quad], ...]:
        """What lies flat, stands, glows and casts light. `places` has the followed entities."""
        self.flashes = [f for f in self.flashes if now - f.born < max(f.seconds, f.clip.seconds)]
        self.numbers = [number for number in self.numbers if now - number.born < NUMBER_SECONDS]
        self._particles = [each for each in self._particles if now - each[0] < PARTICLE_SECONDS]
        flat: list[Quad] = []
        solid: list[Quad] = []
        bright: list[Quad] = []
        lights: list[Quad] = []
        for each in self.corpses:
            age = now - each.born
            layer, tint = (solid, WHITE) if age < each.clip.seconds else (flat, CORPSE_TINT)
            layer.append((each.clip.frame(age), each.x, each.y, each.y, 0, each.scale_x, 1, tint))
        for each in self.flashes:
            if base := places.get(each.follows) if each.follows else (0, 0):
                x, y, frame = base[0] + each.x, base[1] + each.y, each.clip.frame(now - each.born)
                quad = frame, x, y, y - 8, each.angle, each.scale_x, each.scale_y, WHITE
                (bright if each.glow else solid).append(quad)
                if each.glow and len(lights) < MOST_FLARES:
                    size = FLARE_REACH * abs(self._atlas.frames[frame, RIGHT]) / GLOW_RADIUS
                    lights.append((self._atlas.glow, x, y, 0, 0, size, size, FLARE))
        for born, x, y, vx, vy, rise, tint in self._particles:
            age = now - born
            height = max(0, 6 + rise * age - PARTICLE_GRAVITY * age * age / 2)
            size = 2 if age < PARTICLE_SECONDS / 2 else 1
            x, y = x + vx * age, y + vy * age
            solid.append((self._atlas.square, x, y + height, y, 0, size, size, tint))
        return flat, solid, bright, lights
