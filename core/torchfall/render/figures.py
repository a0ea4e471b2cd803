"""What makes heroes and enemies stand out from the room: their rims, rings and marks.

A rim is red for a foe, the player's colour for a friend, and white for one's own hero. Heroes who
share a picture each have their colour and their label.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from torchfall.client.view import Rows, View
from torchfall.render import markings, player_marks
from torchfall.render.batch import SPRITE, WHITE, Quad, Sprites, colour, joined, packed
from torchfall.render.bodies import Mask, Placed
from torchfall.render.lettering import Lettering
from torchfall.render.numbers import Numbers
from torchfall.render.player_marks import PlayerMark

FOE_RIM = colour("#ff8070")
RING_OPACITY = 0.85
BODY_WIDTH, MOST_AVOIDED = 14, 60
LABEL_HEIGHT, OWN_HEIGHT = 8, 44  # with its arrow
_ACROSS, _UP = np.array([[-1, 1, 0, 0], [0, 0, -1, 1]], np.float32)[..., None]


class Marks(NamedTuple):
    """What is drawn about the figures, from the lowest up."""

    rings: Sprites
    texts: Sprites
    """The pips of statuses, and the numbers."""
    over_heads: Sprites


def lies_on(hero: Sequence[float], x: float, top: float) -> bool:
    """Whether a label over a friend's head would cover the own hero, who stands at `hero`."""
    return abs(x - hero[0]) < BODY_WIDTH and 0 < top + LABEL_HEIGHT - hero[1] < OWN_HEIGHT


class Figures:
    """Draws them. `players` has each player's number and colour, by entity."""

    def __init__(self, lettering: Lettering, numbers: Numbers) -> None:
        self._lettering, self._numbers = lettering, numbers
        self._party: object = None
        self.is_shared = False
        self.players: dict[int, PlayerMark] = {}

    def follow(self, view: View) -> None:
        if self._party is not view.party:
            self._party, self.players = view.party, player_marks.marks_of(view.party)

    def _tint(self, entity: int, opacity: float = 1) -> int:
        return colour(mark.colour, opacity) if (mark := self.players.get(entity)) else WHITE

    def rims(self, placed: Placed, bodies: Sprites, silhouettes: Rows, chosen: Mask) -> Sprites:
        """Each silhouette four times, a pixel aside, just behind its body."""
        rows, sides = np.flatnonzero(chosen), placed.sides
        tints = np.where(sides.foes[rows], FOE_RIM, WHITE)
        friends = (sides.friends | sides.own & self.is_shared)[rows]
        tints[friends] = [self._tint(id) for id in placed.actors["id"][rows[friends]].tolist()]
        made = np.frombuffer(bytearray(bodies.take(rows).tobytes() * 4), SPRITE).reshape(4, -1)
        made["frame"], made["colour"] = silhouettes[rows], tints
        made["x"] += _ACROSS
        made["y"] += _UP
        made["depth"] += 0.125
        return made.ravel()

    def marks(
        self, placed: Placed, bodies: Sprites, pips: markings.Pips, chosen: Mask, *, has_arrow: bool
    ) -> Marks:
        """Numbers keep clear of the `chosen`, who all have a bar, or else a ring and a mark.

        The own hero goes without its arrow when that would hide what it stands before.
        """
        actors, points, sides, cache, now = placed
        heights, lettering = cache.thing_top[actors["kind"]], self._lettering
        heights = heights * bodies["scale_y"]
        tops = bodies["y"] + heights
        foes = sides.foes & (chosen & sides.foes).any()  # also those too faint for a rim
        markings.unstacked(placed, tops, foes)
        over = [markings.health_bars(placed, tops, foes)]
        texts, taken = markings.pip_rows(placed, pips, tops)
        if self._numbers.shown:
            rows = np.flatnonzero(chosen)[:MOST_AVOIDED]
            boxes = bodies["y"][rows].tolist(), points[rows, 0].tolist(), heights[rows].tolist()
            taken += [(y, x, BODY_WIDTH, high) for y, x, high in zip(*boxes, strict=True)]
            texts = joined(texts, packed(self._numbers.quads(now, taken)))
        tops[list(pips)] += markings.PIP_ROW + markings.BAR_GAP
        if sides.allies.any() and sides.own.any():  # one with no hero commands them, and knows
            over.append(markings.hearts(placed, tops, lettering.heart))
        own = points[sides.own].tolist()
        rings, plates, arrows = list[Quad](), list[Quad](), list[Quad]()
        rows = np.flatnonzero(chosen & (sides.own | sides.friends))
        columns = actors["id"][rows], points[rows], tops[rows], sides.own[rows]
        for id, (x, y), top, is_own in zip(*(each.tolist() for each in columns), strict=True):
            if is_own:
                rings.append((lettering.thick_ring, x, y, y, 0, 1, 1, self._tint(id)))
                if self.is_shared and (mark := self.players.get(id)):
                    arrows += player_marks.plate(lettering, cache.atlas.square, mark, x, top)
                elif has_arrow:
                    arrows.append(player_marks.arrow(lettering, x, top, now))
            elif mark := self.players.get(id):
                rings.append((lettering.ring, x, y, y, 0, 1, 1, self._tint(id, RING_OPACITY)))
                if not any(lies_on(hero, x, top) for hero in own):
                    plates += player_marks.plate(lettering, cache.atlas.square, mark, x, top)
        return Marks(packed(rings), texts, joined(*over, packed(plates + arrows)))
