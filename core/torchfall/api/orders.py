"""Orders: what a behaviour yields. It sleeps while kernels carry the order out.

The `yield` gives True if the order reached its aim, and False if its time ran out. Make orders
with the methods of the same names on `Entity`.
"""

from collections.abc import Generator
from typing import Annotated, Any

from msgspec import Struct

from torchfall.api.fields import FASTEST, LARGEST, about

_Distance = Annotated[float, about("A distance from the target.", 0, LARGEST)]
_Target = Annotated[int, about("An entity's id. It ends if that leaves. 0 is the nearest foe.")]
_Pace = Annotated[float, about("A factor on the entity's speed.", 0, 100)]


class Order(Struct, frozen=True):
    """What a behaviour yields, and sleeps through."""

    seconds: Annotated[float, about("The longest that it lasts.", 0, LARGEST)]
    animation: Annotated[str, about("Shown while it lasts. Empty means idle or move.")]


class Wait(Order, frozen=True):
    """Stand still."""


class Telegraph(Order, frozen=True):
    """Face the nearest foe and warn of an attack, after coming onto a player's screen."""


class Chase(Order, frozen=True):
    """Take the shortest path to a target."""

    within: Annotated[float, about("Stop this near. Negative never stops.", -1, LARGEST)]
    pace: _Pace
    target: _Target = 0


class Flee(Order, frozen=True):
    """Back away from a target."""

    beyond: _Distance
    pace: _Pace
    target: _Target = 0


class Circle(Order, frozen=True):
    """Go around a target."""

    radius: _Distance
    clockwise: Annotated[bool, about("Which way round.")]
    pace: _Pace
    target: _Target = 0


class WalkTo(Order, frozen=True):
    """Take the shortest path to a point."""

    x: Annotated[float, about("Where to.", -LARGEST, LARGEST)]
    y: Annotated[float, about("Where to.", -LARGEST, LARGEST)]
    pace: _Pace


class Rush(Order, frozen=True):
    """Go in a straight line. Its aim is reached when it meets a wall."""

    angle: Annotated[float, about("Which way.", -LARGEST, LARGEST)]
    speed: Annotated[float, about("Pixels a second.", 0, FASTEST)]


Script = Generator[Order, bool, Any]
"""What a behaviour returns: write it as a generator function of one entity."""
