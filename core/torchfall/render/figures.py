"""What makes heroes and enemies stand out from the room, and from whatever is drawn over them.

Each has a rim: red for a foe, the player's colour for a friend, white for one's own hero. Each is
drawn a second time, undimmed, over the players' effects. Heroes stand in rings and carry marks.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from torchfall.api import Layer
from torchfall.client.view import Points, Rows, View
from torchfall.render import player_marks
from torchfall.render.batch import SPRITE, WHITE, Quad, Sprites, colour, joined, packed
from torchfall.render.lettering import Lettering
from torchfall.render.player_marks import PlayerMark
from torchfall.render.sprite_cache import SpriteCache

Mask = NDArray[np.bool_]
FOE_RIM = colour("#ff7060")
THROUGH = colour("#ffffff", 0.8)
MOST_RIMMED = 150  # more foes than this are a mass, and need no pointing out
RING_OPACITY = 0.85
_PLAYER, _ENEMY = int(Layer.PLAYER), int(Layer.ENEMY)  # numpy is slow to compare with an enum
_ACROSS, _UP = np.array([[-1, 1, 0, 0], [0, 0, -1, 1]], np.float32)[..., None]
NO_SPRITES = np.zeros(0, SPRITE)


class Sides(NamedTuple):
    """Which actors are what to the player. `own` is the hero that the camera follows."""

    own: Mask
    friends: Mask
    foes: Mask
    allies: Mask
    """Creatures that are no foes."""


def sides_of(view: View, actors: Rows) -> Sides:
    own = actors["id"] == (view.own.watching if view.own else 0)
    heroes, creatures = actors["layer"] == _PLAYER, actors["layer"] == _ENEMY
    foes = view.are_foes(actors) & (heroes | creatures) & ~own
    return Sides(own, heroes & ~(own | foes), foes, creatures & ~foes)


def rims(bodies: Sprites, silhouettes: Rows, tints: ArrayLike) -> Sprites:
    """Each silhouette four times, a pixel aside, just behind its body."""
    made = np.frombuffer(bytearray(bodies.tobytes() * 4), SPRITE).reshape(4, -1)
    made["frame"], made["colour"] = silhouettes, tints
    made["x"] += _ACROSS
    made["y"] += _UP
    made["depth"] += 0.125
    return made.ravel()


class Figures:
    """The further sprites of one frame's heroes and enemies."""

    def __init__(self, lettering: Lettering) -> None:
        self._lettering = lettering
        self._party: object = None
        self.marks: dict[int, PlayerMark] = {}

    def follow(self, view: View) -> None:
        if self._party is not view.party:
            self._party, self.marks = view.party, player_marks.marks_of(view.party)

    def _tint(self, entity: int, opacity: float = 1) -> int:
        return colour(mark.colour, opacity) if (mark := self.marks.get(entity)) else WHITE

    def outlined(
        self, actors: Rows, bodies: Sprites, silhouettes: Rows, friends: Mask, foes: Mask
    ) -> tuple[Sprites, Sprites]:
        """The rims of these friends and foes, and their bodies once more, from back to front."""
        chosen = friends | foes if np.count_nonzero(foes) <= MOST_RIMMED else friends
        if not len(rows := np.flatnonzero(chosen)):
            return NO_SPRITES, NO_SPRITES
        rows = rows[np.argsort(-bodies["depth"][rows])]
        again, tints = bodies.take(rows), np.full(len(rows), FOE_RIM, np.uint32)
        tints[friends[rows]] = [self._tint(id) for id in actors["id"][rows][friends[rows]].tolist()]
        again["colour"] = np.minimum(again["colour"], THROUGH)
        return rims(again, silhouettes[rows], tints), again

    def own_hero(self, bodies: Sprites, silhouettes: Rows, own: Mask, gear: Sprites) -> Sprites:
        body = bodies.compress(own)
        parts = joined(rims(body, silhouettes[own], WHITE), body, gear)
        return parts.take(np.argsort(-parts["depth"], kind="stable"))

    def rings_and_marks(
        self, actors: Rows, points: Points, tops: Rows, marked: Mask, own: Mask,
        sprite_cache: SpriteCache, now: float,
    ) -> tuple[Sprites, Sprites, Sprites]:  # fmt: skip
        """Friends' rings, the own ring, and what stands over the heads of all."""
        lettering, rings, own_ring, plates, arrows = self._lettering, [], [], list[Quad](), []
        rows = np.flatnonzero(marked | own)
        columns = actors["id"][rows], points[rows], tops[rows], own[rows]
        for id, (x, y), top, is_own in zip(*(each.tolist() for each in columns), strict=True):
            if is_own:
                own_ring.append((lettering.thick_ring, x, y, y, 0, 1, 1, self._tint(id)))
                arrows.append(player_marks.arrow(lettering, x, top, now))
            elif mark := self.marks.get(id):
                rings.append((lettering.ring, x, y, y, 0, 1, 1, self._tint(id, RING_OPACITY)))
                plates += player_marks.plate(lettering, sprite_cache.atlas.square, mark, x, top)
        return packed(rings), packed(own_ring), packed(plates + arrows)
