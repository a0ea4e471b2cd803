"""The shots of a room as sprites, sorted by what they mean to the player."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from torchfall.client.view import Points, Rows, View, shot_motion
from torchfall.protocol.catalog import MOST_OF_A_KIND
from torchfall.protocol.snapshots import find
from torchfall.render import builds
from torchfall.render.atlas import BOTTOM, LEFT, RIGHT, TOP
from torchfall.render.batch import SPRITE, Sprites, colour, sprites
from torchfall.render.hands import HAND_HEIGHT
from torchfall.render.lights import light_sprites
from torchfall.render.sprite_cache import SpriteCache

SHADOW, RIM = colour("#0d0b16", 0.45), colour("#0d0b16")
TURNED = colour("#70d8b0", 0.5)  # it takes the red out of an enemy's shot that can no longer hurt
HALO = colour("#ffd8f0")
RIM_WIDTH, HALO_WIDTH = 1.25, 2.25
MOST_SPACED, ROOM_FOR_ONE, SMALLEST = 200, 11, 0.4
MOST_ENDS = 12


class ShotSprites(NamedTuple):
    friendly: Sprites
    own: Sprites
    hostile: Sprites
    outlined: Sprites
    """The hostile ones again, each with its own outline, so that a volley can be counted."""
    shadows: Sprites
    lights: Sprites


NO_SHOTS = ShotSprites(*[np.zeros(0, SPRITE)] * 6)


def _shrink_crowded(drawn: Sprites) -> None:
    """Those that would lie on one another are drawn smaller, so a volley grows as it fans out."""
    places = drawn["x"] + 1j * drawn["y"]
    gaps = np.abs(places[:, None] - places)
    gaps[gaps < 1] = ROOM_FOR_ONE  # itself, or one in the very same place
    shrunk = np.clip(gaps.min(axis=1) / ROOM_FOR_ONE, SMALLEST, 1)
    drawn["scale_x"] *= shrunk
    drawn["scale_y"] *= shrunk


def _outlined(drawn: Sprites, silhouettes: Rows, sprite_cache: SpriteCache) -> Sprites:
    """Each in turn as a pale halo, a dark rim and itself. Nothing else in a room looks so."""
    if not len(drawn):
        return drawn
    is_mass = len(drawn) > MOST_SPACED
    outlines = [(RIM_WIDTH, RIM)] if is_mass else [(HALO_WIDTH, HALO), (RIM_WIDTH, RIM)]
    if not is_mass:
        _shrink_crowded(drawn)
    layers = drawn.repeat(len(outlines) + 1).reshape(len(drawn), -1)
    edges = sprite_cache.atlas.measured(drawn["frame"])
    widths = np.maximum(edges[:, RIGHT] - edges[:, LEFT], 1)
    heights = np.maximum(edges[:, TOP] - edges[:, BOTTOM], 1)
    for layer, (width, tint) in zip(layers.T, outlines, strict=False):
        layer["frame"], layer["colour"] = silhouettes, tint
        layer["scale_x"] += 2 * width / widths * np.minimum(drawn["scale_x"], 1)
        layer["scale_y"] += 2 * width / heights * np.minimum(drawn["scale_y"], 1)
    return layers.ravel()


class Shots:
    """Tells `ended` the time and place at which one of the player's own shots has gone."""

    def __init__(self, ended: Callable[[float, float, float], object]) -> None:
        self._ended = ended
        self._is_enemys = np.zeros(MOST_OF_A_KIND, np.bool_)
        """By kind: whether one that was no player's has been a danger."""
        self.clear()

    def clear(self) -> None:
        self._last: tuple[Rows, Points] = np.zeros(0, np.int32), np.zeros((0, 2))

    def sprites(
        self,
        view: View,
        shots: Rows,
        sprite_cache: SpriteCache,
        now: float,
        tick: float,
        company: Sequence[View] = (),
    ) -> ShotSprites:
        if not (len(shots) or len(self._last[0])):
            return NO_SHOTS
        points, velocities = shot_motion(shots, tick)
        harmful = view.are_harmful(shots)
        own = shots["source"] == (view.own.watching if view.own else 0)
        for each in company:
            harmful |= each.are_harmful(shots)
            own |= shots["source"] == (each.own.watching if each.own else 0)
        own &= ~harmful
        moving = velocities.any(axis=1)  # one that only lies there goes out quietly
        noticed, (ids, last_points) = moving & own, self._last
        self._last = shots["id"][noticed], points[noticed]
        for x, y in last_points[~find(shots["id"], ids)[1]][:MOST_ENDS].tolist():
            self._ended(now, x, y)
        kinds, (x, y) = shots["kind"], points.T
        frames, silhouettes = sprite_cache.frames_and_silhouettes(
            sprite_cache.shot_sprite[kinds], 0, now + shots["id"] * 0.13
        )
        drawn = sprites(frames, x, y + HAND_HEIGHT)
        drawn["angle"] = np.degrees(np.arctan2(velocities[:, 1], velocities[:, 0]))
        drawn["scale_x"] = drawn["scale_y"] = builds.shot_scales(shots, sprite_cache.shot_size)
        drawn["colour"] = builds.shot_colours(shots, harmful, own)
        if len(new := np.flatnonzero(harmful & ~self._is_enemys[kinds])):
            players = {member.entity for member in view.party}
            for kind, source in set(shots[new][["kind", "source"]].tolist()):
                self._is_enemys[kind] |= source not in players
        drawn["colour"][self._is_enemys[kinds] & ~harmful] = TURNED
        hostile, casting = drawn.compress(harmful), moving & (own | harmful)
        lamps = sprite_cache.shot_light[kinds]
        return ShotSprites(
            drawn.compress(~(harmful | own)),
            drawn.compress(own),
            hostile,
            _outlined(hostile, silhouettes[harmful], sprite_cache),
            sprites(sprite_cache.shot_shadow, x[casting], y[casting] - 1, colour=SHADOW),
            light_sprites(sprite_cache.atlas.glow, lamps, points, shots["id"], now),
        )
