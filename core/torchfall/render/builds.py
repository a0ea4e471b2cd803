"""How a build shows: motes that circle its hero, and the size, tint and strength of its shots."""

import math

import numpy as np
from numpy.typing import NDArray

from torchfall.client.view import Rows, View
from torchfall.render.atlas import GLOW_RADIUS, Atlas
from torchfall.render.batch import WHITE, Quad, colour

MOTE_RADIUS, MOTE_HEIGHT, MOTE_TURNS = 14.0, 4.0, 0.3
FRIENDS_OPACITY, FAINTEST, FEW_SHOTS = 0.55, 0.5, 40
RIM = colour("#0d0b16", 0.6)
SMALLEST, LARGEST = 0.5, 2.2
PALEST = 100  # a tint multiplies, and at full strength it would make a shot dull


def motes(
    view: View, places: dict[int, tuple[float, float]], atlas: Atlas, now: float
) -> tuple[list[Quad], list[Quad]]:
    """One for each of a player's newest relics, in its colour; and the light that they cast."""
    quads: list[Quad] = []
    lights: list[Quad] = []
    for member in (each for each in view.party if each.health and each.entity in places):
        x, y = places[member.entity]
        for index, number in enumerate(member.motes):
            if relic := view.catalog.things[number].relic:
                angle = 2 * math.pi * (index / len(member.motes) + now * MOTE_TURNS)
                dx, dy = MOTE_RADIUS * math.cos(angle), MOTE_RADIUS * math.sin(angle) / 2
                lift, side = MOTE_HEIGHT + math.sin(now * 3 + index * 2), 2 + (relic.rarity > 2)
                left, low, size = x + dx - 1, y + dy + lift, 12 / GLOW_RADIUS
                rim = left - 1, low - 1, y + dy + 0.1, 0, side + 2, side + 2
                quads.append((atlas.square, left, low, y + dy, 0, side, side, colour(relic.tint)))
                quads.append((atlas.square, *rim, RIM))
                lights.append((atlas.glow, x + dx, low, 0, 0, size, size, colour(relic.tint, 0.25)))
    return quads, lights


def shot_scales(shots: Rows, usual_sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    """A sprite grows more slowly than the shot, so that a great one does not hide the room."""
    ratio = shots["size"] / 8 / usual_sizes[shots["kind"]]
    return np.clip(np.where(np.abs(ratio - 1) < 0.1, 1, np.abs(ratio) ** 0.75), SMALLEST, LARGEST)


def shot_colours(shots: Rows, harmful: NDArray[np.bool_], own_id: int) -> NDArray[np.uint32]:
    """What can hurt is always at full strength. The more of the others, the fainter they are."""
    tint = shots["tint"].astype(np.uint32)
    parts = [PALEST + (tint >> shift & 31) * (255 - PALEST) // 31 for shift in (10, 5, 0)]
    rgb = np.where(
        (tint == 0) | harmful, WHITE & 0xFFFFFF, parts[0] | parts[1] << 8 | parts[2] << 16
    )
    crowding = max(FAINTEST, min(1, FEW_SHOTS / max(1, int(np.count_nonzero(~harmful)))) ** 0.4)
    opacity = np.where(
        harmful, 1, crowding * np.where(shots["source"] == own_id, 1, FRIENDS_OPACITY)
    )
    return np.asarray(rgb | (opacity * 255).astype(np.uint32) << 24, np.uint32)
