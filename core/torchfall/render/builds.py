"""How a build shows: motes that circle its hero, and the size, tint and strength of its shots."""

import math

import numpy as np
from numpy.typing import NDArray

from torchfall.client.view import Points, Rows, View
from torchfall.protocol.messages import Member
from torchfall.protocol.snapshots import find
from torchfall.render.atlas import GLOW_RADIUS, Atlas
from torchfall.render.batch import SPRITE, WHITE, Quad, Sprites, colour, packed

MOTE_RADIUS, MOTE_HEIGHT, MOTE_TURNS = 14.0, 4.0, 0.3
FRIENDS_OPACITY, FAINTEST, FEW_SHOTS = 0.6, 0.5, 24
RIM = colour("#0d0b16", 0.6)
SMALLEST, LARGEST = 0.5, 2.2
PALEST = 100  # a tint multiplies, and at full strength it would make a shot dull


class Motes:
    """One for each of a player's newest relics, in its colour; and the light that they cast."""

    def __init__(self) -> None:
        self._known: tuple[object, ...] = ()
        self._owners = np.zeros(0, np.int32)
        self._phases = np.zeros((2, 0))
        self._patterns = np.zeros((3, 0), SPRITE)
        """Each one's square, rim and light, as offsets from where it is."""

    def _prepare(self, view: View, atlas: Atlas, members: list[Member]) -> None:
        owners, phases, quads, size = [], [], list[Quad](), 12 / GLOW_RADIUS
        for member in members:
            for index, number in enumerate(member.motes):
                if relic := view.catalog.things[number].relic:
                    side, glow = 2 + (relic.rarity > 2), colour(relic.tint, 0.25)
                    owners.append(member.entity)
                    phases.append((2 * math.pi * index / len(member.motes), 2 * index))
                    quads.append((atlas.square, -1, 0, 0, 0, side, side, colour(relic.tint)))
                    quads.append((atlas.square, -2, -1, 0.1, 0, side + 2, side + 2, RIM))
                    quads.append((atlas.glow, 0, 0, 0, 0, size, size, glow))
        self._owners, self._phases = np.array(owners, np.int32), np.reshape(phases, (-1, 2)).T
        self._patterns = packed(quads).reshape(-1, 3).T

    def sprites(
        self, view: View, actors: Rows, points: Points, atlas: Atlas, now: float, is_busy: bool
    ) -> tuple[Sprites, Sprites]:
        """In a crowd or a fight, only those of the player who is watched."""
        watched = view.own.watching if view.own else 0
        if self._known != (known := (view.party, view.catalog, watched, is_busy)):
            shown = (m for m in view.party if m.health and (m.entity == watched or not is_busy))
            self._prepare(view, atlas, list(shown))
        self._known, (places, here) = known, find(actors["id"], self._owners)
        drawn, (turn, bob) = self._patterns.compress(here, 1), self._phases[:, here]
        if drawn.size:
            (x, y), angle = points[places[here]].T, turn + 2 * math.pi * (now * MOTE_TURNS % 1)
            y = y + MOTE_RADIUS / 2 * np.sin(angle)
            drawn["x"] += x + MOTE_RADIUS * np.cos(angle)
            drawn["y"] += y + MOTE_HEIGHT + np.sin(now * 3 + bob)
            drawn["depth"] += y
        return drawn[:2].ravel(), drawn[2]


def shot_scales(shots: Rows, usual_sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    """A sprite grows more slowly than the shot, so that a great one does not hide the room."""
    ratio = shots["size"] / 8 / usual_sizes[shots["kind"]]
    return np.clip(np.where(np.abs(ratio - 1) < 0.1, 1, np.abs(ratio) ** 0.75), SMALLEST, LARGEST)


def shot_colours(
    shots: Rows, harmful: NDArray[np.bool_], own: NDArray[np.bool_]
) -> NDArray[np.uint32]:
    """What can hurt is always at full strength. The more of the others, the fainter they are."""
    tint = shots["tint"].astype(np.uint32)
    parts = [PALEST + (tint >> shift & 31) * (255 - PALEST) // 31 for shift in (10, 5, 0)]
    rgb = np.where(
        (tint == 0) | harmful, WHITE & 0xFFFFFF, parts[0] | parts[1] << 8 | parts[2] << 16
    )
    crowding = max(FAINTEST, min(1, FEW_SHOTS / max(1, int(np.count_nonzero(~harmful)))) ** 0.4)
    opacity = np.where(harmful, 1, crowding * np.where(own, 1, FRIENDS_OPACITY))
    return np.asarray(rgb | (opacity * 255).astype(np.uint32) << 24, np.uint32)
