"""Flat marks over the world: health bars, the pips of statuses, and the boxes that F3 shows."""

import bisect

import numpy as np
from numpy.typing import ArrayLike

from torchfall.api import TILE, Layer
from torchfall.client.view import Points, RoomView, Rows
from torchfall.protocol.snapshots import HARMFUL, SUBPIXELS, find
from torchfall.render.atlas import BOTTOM, LEFT, RIGHT, TOP
from torchfall.render.batch import (
    SPRITE,
    WHITE,
    Quad,
    Sprites,
    colour,
    joined,
    pack,
    packed,
    sprites,
)
from torchfall.render.bodies import ENEMY, PLAYER, Mask, Placed
from torchfall.render.numbers import Area
from torchfall.render.sprite_cache import SpriteCache

BAR_WIDTH, BAR_GAP, FRAME, BAR_STEP = 10, 3, 2, 5
PIP_STEP, PIP_ROW, MOST_PIPS, MOST_BEARERS = 6, 7, 3, 60
Pips = dict[int, dict[int, int]]
LINE = 0.5
TROUGH, FRIEND = colour("#0d0b16"), colour("#a5d95f")
HEALTH, FOE_FRAME = colour("#ff4038"), colour("#ffb0a0")
FEET, HIT, BLOCKED = colour("#a5d95f"), colour("#ff6155"), colour("#3595dc", 0.3)


def _rectangles(
    square: int, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike, tint: ArrayLike
) -> Sprites:
    return sprites(square, x, y, scale_x=width, scale_y=height, colour=tint)


def unstacked(placed: Placed, tops: Rows, chosen: Mask) -> None:
    """Raise the `tops` of the chosen until no two bars touch, so that a heap can be counted."""
    rows, taken = np.flatnonzero(chosen)[:MOST_BEARERS], list[tuple[float, float]]()
    places = zip(tops[rows].tolist(), placed.points[rows, 0].tolist(), rows.tolist(), strict=True)
    for y, x, row in sorted(places):
        for below, at in taken:
            if abs(x - at) < BAR_WIDTH + 2 * FRAME and abs(y - below) < BAR_STEP:
                y = tops[row] = below + BAR_STEP
        bisect.insort(taken, (y, x))


def health_bars(placed: Placed, tops: Rows, always: Mask) -> Sprites:
    """Over those that `always` have one, or with none such, over the hurt. A foe's is red.

    Its bright frame shows however empty it is.
    """
    actors, points, sides, sprite_cache, _ = placed
    hurt = ((actors["layer"] == ENEMY) | sides.foes) & ~sprite_cache.has_boss_bar[actors["kind"]]
    hurt &= always if always.any() else actors["health"] < actors["max_health"]
    if not hurt.any():
        return np.zeros(0, SPRITE)
    square, foes = sprite_cache.atlas.square, sides.foes[hurt]
    x, y = points[hurt, 0] - BAR_WIDTH / 2, tops[hurt] + BAR_GAP
    filled = np.ceil(BAR_WIDTH * actors["health"][hurt] / np.maximum(1, actors["max_health"][hurt]))
    layers = (
        pack(square, -FRAME, -FRAME, 0, 0, BAR_WIDTH + 2 * FRAME, 1 + 2 * FRAME, TROUGH),
        pack(square, -1, -1, 0, 0, BAR_WIDTH + 2, 3, FRIEND),
        pack(square, 0, 0, 0, 0, BAR_WIDTH, 1, TROUGH),
        pack(square, 0, 0, 0, 0, 0, 1, FRIEND),
    )
    bars = np.frombuffer(bytearray(b"".join(each * len(x) for each in layers)), SPRITE)
    bars = bars.reshape(len(layers), -1)
    bars["x"] += x
    bars["y"] += y
    bars["colour"][1, foes], bars["colour"][3, foes] = FOE_FRAME, HEALTH
    bars["scale_x"][3] = filled
    return bars.ravel()


def hearts(placed: Placed, tops: Rows, heart: int) -> Sprites:
    """Over the creatures that are no foes, however much they look like one."""
    allies = placed.sides.allies
    return sprites(heart, placed.points[allies, 0], tops[allies] + BAR_GAP + 1, colour=FRIEND)


def pips_by_bearer(actors: Rows, sprite_cache: SpriteCache) -> Pips:
    """By the row of an actor that has any: each pip's frame, and its own row."""
    frames = sprite_cache.thing_pip[actors["kind"]]
    rows = np.flatnonzero(frames * (actors["parent"] != 0))[: 4 * MOST_BEARERS]
    bearers, found = find(actors["id"], actors["parent"][rows])[0], dict[int, dict[int, int]]()
    for bearer, frame, row in zip(
        bearers.tolist(), frames[rows].tolist(), rows.tolist(), strict=True
    ):
        found.setdefault(bearer, {})[frame] = row
    return found


def hide_under_pips(placed: Placed, pips: Pips, bodies: Sprites) -> None:
    """Several statuses on one body cannot be told apart, and one would hide a hero's face."""
    actors, frames = placed.actors, bodies["frame"]
    for bearer, each in pips.items():
        if len(each) > 1 or actors["layer"][bearer] == PLAYER:
            frames[list(each.values())] = 0
    frames[placed.cache.is_only_a_pip[actors["kind"]] & (actors["parent"] != 0)] = 0


def pip_rows(placed: Placed, pips: Pips, tops: Rows) -> tuple[Sprites, list[Area]]:
    """Side by side on a dark strip over each bearer's health bar, and where the strips are.

    Of too many, the newest are shown. A strip that would lie on an earlier one is left out.
    """
    strips, quads, atlas, areas = list[Quad](), list[Quad](), placed.cache.atlas, list[Area]()
    for bearer, all_frames in pips.items():
        frames = list(all_frames)[-MOST_PIPS:]
        width, x = len(frames) * PIP_STEP + 1, placed.points.item(bearer, 0)
        left, y = x - width / 2, tops.item(bearer) + BAR_GAP + FRAME
        if any(
            abs(y - up) < PIP_ROW and abs(x - at) < (width + wide) / 2 for up, at, wide, _ in areas
        ):
            continue
        areas.append((y, x, width, PIP_ROW))
        strips.append((atlas.square, left, y, 0, 0, width, PIP_ROW, TROUGH))
        quads += [
            (frame, left + (n + 0.5) * PIP_STEP + 0.5, y + PIP_ROW / 2, 0, 0, 1, 1, WHITE)
            for n, frame in enumerate(frames)
        ]
    if not quads:
        return np.zeros(0, SPRITE), areas
    drawn = packed(quads).copy()
    edges = atlas.measured(drawn["frame"])
    drawn["x"] -= (edges[:, LEFT] + edges[:, RIGHT]) / 2
    drawn["y"] -= (edges[:, BOTTOM] + edges[:, TOP]) / 2
    return joined(packed(strips), drawn), areas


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
