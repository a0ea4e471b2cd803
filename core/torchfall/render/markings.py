"""Flat marks over the world: the health of hurt enemies, and the collision boxes that F3 shows."""

import numpy as np
from numpy.typing import ArrayLike

from torchfall.api import TILE, Layer
from torchfall.client.view import Points, RoomView, Rows, View
from torchfall.protocol.snapshots import HARMFUL, SUBPIXELS
from torchfall.render.batch import SPRITE, Sprites, colour, joined, sprites
from torchfall.render.sprite_cache import SpriteCache

BAR_WIDTH, BAR_GAP = 12, 3
LINE = 0.5
TROUGH, HEALTH, FRIEND = colour("#0d0b16"), colour("#cc2f42"), colour("#a5d95f")
FEET, HIT, BLOCKED = colour("#a5d95f"), colour("#ff6155"), colour("#3595dc", 0.3)


def _rectangles(
    square: int, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike, tint: ArrayLike
) -> Sprites:
    return sprites(square, x, y, scale_x=width, scale_y=height, colour=tint)


def health_bars(actors: Rows, points: Points, sprite_cache: SpriteCache, view: View) -> Sprites:
    """Red for an enemy that is hurt, and always shown, in green, for one that is no foe."""
    hurt = (actors["layer"] == Layer.ENEMY.value) & ~sprite_cache.is_boss[actors["kind"]]
    foes = view.are_foes(actors)
    hurt &= (actors["health"] < actors["max_health"]) | ~foes
    if not hurt.any():
        return np.zeros(0, SPRITE)
    actors, square, tints = (
        actors[hurt],
        sprite_cache.atlas.square,
        np.where(foes[hurt], HEALTH, FRIEND),
    )
    x, y = (
        points[hurt, 0] - BAR_WIDTH / 2,
        points[hurt, 1] + sprite_cache.thing_top[actors["kind"]] + BAR_GAP,
    )
    filled = np.ceil(BAR_WIDTH * actors["health"] / np.maximum(1, actors["max_health"]))
    trough = _rectangles(square, x - 1, y - 1, BAR_WIDTH + 2, 3, TROUGH)
    return joined(trough, _rectangles(square, x, y, filled, 1, tints))


def _outlines(square: int, centres: Points, half_w: Rows, half_h: Rows, tint: int) -> list[Sprites]:
    width, height = 2 * half_w / SUBPIXELS, 2 * half_h / SUBPIXELS
    left, bottom = centres[:, 0] - width / 2, centres[:, 1] - height / 2
    return [
        _rectangles(square, left, bottom, width, LINE, tint),
        _rectangles(square, left, bottom + height - LINE, width, LINE, tint),
        _rectangles(square, left, bottom, LINE, height, tint),
        _rectangles(square, left + width - LINE, bottom, LINE, height, tint),
    ]


def collision_boxes(actors: Rows, points: Points, room: RoomView, square: int) -> Sprites:
    rows, columns = np.nonzero(room.solid)
    marks = [_rectangles(square, columns * TILE + 1, rows * TILE + 1, TILE - 2, TILE - 2, BLOCKED)]
    moves = actors["layer"] != Layer.PROP
    marks += _outlines(
        square, points[moves], actors["half_w"][moves], actors["half_h"][moves], FEET
    )
    side = np.where(np.abs(actors["facing"]) > 90, -1, 1)
    centres = points + np.column_stack((actors["box_x"] * side, actors["box_y"])) / SUBPIXELS
    hit = (actors["health"] > 0) | (actors["flags"] & HARMFUL != 0)
    marks += _outlines(
        square, centres[hit], actors["box_half_w"][hit], actors["box_half_h"][hit], HIT
    )
    return joined(*marks)
