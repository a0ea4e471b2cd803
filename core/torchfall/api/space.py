"""Units: pixels, seconds and degrees. 0 is east, angles run anticlockwise, and y is up."""

import math
from enum import IntEnum, IntFlag

TILE = 16
TICKS_PER_SECOND = 60
VIEW_WIDTH, VIEW_HEIGHT = 480, 270
VIEW_MARGIN = 32  # from which nothing attacks: it covers the camera's lean and its lag
MOST_GENERATIONS = 5  # of entities that follow one another in a chain
PLAYERS, ENEMIES = "players", "enemies"
"""The teams that players and enemies begin in."""
TILE_EXPOSURE = 1.8, 1.5, 1.15
"""On a tile's red, green and blue. Light only darkens, so tiles are painted as by a torch."""


class Layer(IntFlag):
    """What a tile or an entity is. A mask is the layers that stop something, or that it hits.

    In the mask of an attack or a sensor, PLAYER and ENEMY follow the attacker's team: an enemy's
    PLAYER is its foes, and anything else's is its friends.
    """

    NONE = 0
    WALL = 1
    PIT = 2
    OBSTACLE = 4
    PLAYER = 8
    ENEMY = 16
    PROP = 32
    PICKUP = 64
    TERRAIN = WALL | PIT | OBSTACLE
    ENTITIES = PLAYER | ENEMY | PROP | PICKUP


class Side(IntEnum):
    """A side of a room. The values are bits, so a sum of them is a set of doors."""

    NORTH = 8
    EAST = 4
    SOUTH = 2
    WEST = 1

    @property
    def step(self) -> tuple[int, int]:
        """The way out through this side, as a change of x and y."""
        return _STEPS[self]

    @property
    def opposite(self) -> "Side":
        return Side(self >> 2 or self << 2)


_STEPS = {Side.NORTH: (0, 1), Side.EAST: (1, 0), Side.SOUTH: (0, -1), Side.WEST: (-1, 0)}


def offset(angle: float, distance: float) -> tuple[float, float]:
    """The change of x and y that goes `distance` towards `angle`."""
    return math.cos(math.radians(angle)) * distance, math.sin(math.radians(angle)) * distance


def direction(dx: float, dy: float) -> float:
    """The angle of a change of x and y, from -180 to 180."""
    return math.degrees(math.atan2(dy, dx))


def turn(start: float, goal: float) -> float:
    """The shortest turn from one angle to another, from -180 to 180."""
    return (goal - start + 180) % 360 - 180


def ticks(seconds: float) -> int:
    """The whole number of ticks nearest to a time."""
    return round(seconds * TICKS_PER_SECOND)
