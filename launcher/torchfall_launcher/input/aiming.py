"""Aims for a player who has no mouse in hand."""

import cmath
import math

from torchfall.api import Layer
from torchfall.client.view import View, points_of
from torchfall.kernels.motion import cast_ray

REACH = 64.0  # how far ahead the aim is, when it is at nothing
SIGHT = 220.0
STICK_CONE = math.radians(14)
BEHIND_COST = 0.5  # an enemy behind the player counts as this much further away
HIDDEN_COST = 1000.0


def assisted(view: View, here: complex, way: complex, *, steered: bool) -> complex:
    """The offset to aim at. A `steered` way is only bent onto an enemy that is nearly on it.
    Otherwise the nearest enemy in sight is taken, and with none the way itself.
    """
    actors = view.frame.actors
    enemies = actors[view.are_foes(actors) & (actors["health"] > 0)]
    costs = {}
    for x, y in points_of(enemies).tolist():
        offset = complex(x, y) - here
        turn = abs(cmath.phase(offset / way))
        if 0 < abs(offset) < SIGHT and (turn < STICK_CONE or not steered):
            cost = abs(offset) * (1 + BEHIND_COST * turn / math.pi)
            costs[offset] = cost + HIDDEN_COST * _is_hidden(view, here, offset)
    return min(costs, key=costs.__getitem__, default=way / abs(way) * REACH)


def _is_hidden(view: View, here: complex, offset: complex) -> bool:
    assert view.room
    solid, walls = view.room.solid[None], int(Layer.WALL)
    return bool(cast_ray(solid, 0, walls, here.real, here.imag, offset.real, offset.imag) < 1)
