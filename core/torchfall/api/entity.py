"""Handles to entities and players, as scripts see them."""

from __future__ import annotations

import math
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from torchfall.api.components import Component
from torchfall.api.events import Event
from torchfall.api.fields import LARGEST
from torchfall.api.orders import Chase, Circle, Flee, Order, Rush, Script, Telegraph, Wait, WalkTo
from torchfall.api.space import Layer, direction

if TYPE_CHECKING:
    from torchfall.api.definitions import Gear, Thing
    from torchfall.api.game import Game, Room

AnyComponent = TypeVar("AnyComponent", bound=Component)
AnyEvent = TypeVar("AnyEvent", bound=Event)


class Entity(Protocol):
    """Something in a room. Once removed it can still be read, and changing it does nothing."""

    data: dict[str, Any]
    """Lasting state of your own. Keep it here, since a behaviour may be started again."""
    health: float
    max_health: float
    speed: float
    """Pixels a second, before items and status effects."""
    facing: float
    """An angle. A player faces its aim."""
    touch_damage: float
    invulnerable: bool
    price: int
    """What it costs to take, or 0."""
    owner: Player | None
    """If set, the only player who sees it and can take it."""

    @property
    def id(self) -> int: ...
    @property
    def definition(self) -> Thing: ...
    @property
    def game(self) -> Game: ...
    @property
    def room(self) -> Room: ...
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def layer(self) -> Layer: ...

    @property
    def alive(self) -> bool:
        """False once it is removed, and for a player who is dead."""

    @property
    def random(self) -> Random:
        """The run's random stream for behaviours."""
        return self.game.random("behaviour")

    def get(self, component: type[AnyComponent]) -> AnyComponent | None:
        """This entity's own copy of a component, if it has one."""

    def on(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        """Hear the events of a type that name this entity."""

    def off(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        """Stop a handler that was given to `on`."""

    def behave(self, behaviour: Callable[[Entity], Script] | None) -> None:
        """Replace its behaviour, from the next tick on."""

    def animate(self, animation: str) -> None:
        """Start an animation, and take on its hit box. Empty goes back to idle or move."""

    def move_to(self, x: float, y: float) -> None:
        """Put it at a point, or as near to it as it fits."""

    def push(self, angle: float, speed: float, *, lift: float = 0) -> None:
        """Give it an impulse, which friction fades. `lift` throws it upwards."""

    def attach(self, parent: Entity, x: float = 0, y: float = 0) -> None:
        """Follow another entity at an offset, from room to room, and be removed with it."""

    def damage(
        self,
        amount: float,
        damage_type: str = "plain",
        *,
        source: Entity | None = None,
        knockback: float = 0,
        status: str = "",
    ) -> None:
        """Queue a hit on this entity. Knockback is away from the source."""

    def heal(self, amount: float) -> None:
        """Give health back, up to the most."""

    def apply(self, status: str, *, source: Entity | None = None) -> None:
        """Give it a status effect."""

    def has(self, status: str) -> bool:
        """Whether it is under a status effect."""

    def kill(self) -> None:
        """Have it die, past all filters, with a corpse and the events of a death."""

    def remove(self) -> None:
        """Take it out of the game without a death."""

    def shoot(
        self,
        projectile: str,
        angle: float,
        *,
        count: int = 1,
        spread: float = 0,
        speed: float | None = None,
        damage: float | None = None,
    ) -> None:
        """Fire `count` shots, fanned over `spread` degrees; 360 makes a ring.

        Nothing is fired from inside a wall, or by an enemy that no player has on screen.
        """

    def effect(self, sprite: str = "", sound: str = "", *, shake: float = 0) -> None:
        """Show an effect that follows this entity, play a sound, or shake the view."""

    def nearest_player(self) -> Player | None:
        """The nearest living player in its room."""
        return min(self.room.players, key=self.distance_to, default=None)

    def distance_to(self, other: Entity) -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def angle_to(self, other: Entity) -> float:
        return direction(other.x - self.x, other.y - self.y)

    def angle_to_player(self) -> float:
        """The angle to the nearest player; with none there, the way that it faces."""
        player = self.nearest_player()
        return self.facing if player is None else self.angle_to(player)

    def sees(self, other: Entity | None) -> bool:
        """Whether the other is in the same room, with no wall between."""
        return (
            other is not None
            and other.room is self.room
            and self.room.in_sight(self.x, self.y, other.x, other.y)
        )

    def wait(self, seconds: float, *, animation: str = "") -> Order:
        """An order to stand still."""
        return Wait(seconds, animation)

    def telegraph(self, seconds: float, *, animation: str = "windup") -> Order:
        """An order to come onto the nearest player's screen, and then warn of an attack."""
        return Telegraph(seconds, animation)

    def chase(
        self, seconds: float = LARGEST, *, within: float = -1, pace: float = 1, animation: str = ""
    ) -> Order:
        """An order to go for the nearest player, until `within` that distance if one is given."""
        return Chase(seconds, animation, within, pace)

    def flee(
        self, seconds: float, *, beyond: float = LARGEST, pace: float = 1, animation: str = ""
    ) -> Order:
        """An order to back away from the nearest player."""
        return Flee(seconds, animation, beyond, pace)

    def circle(
        self,
        seconds: float,
        *,
        radius: float = 64,
        clockwise: bool = False,
        pace: float = 1,
        animation: str = "",
    ) -> Order:
        """An order to go around the nearest player."""
        return Circle(seconds, animation, radius, clockwise, pace)

    def walk_to(
        self, x: float, y: float, *, seconds: float = 30, pace: float = 1, animation: str = ""
    ) -> Order:
        """An order to take the shortest path to a point."""
        return WalkTo(seconds, animation, x, y, pace)

    def rush(self, angle: float, speed: float, seconds: float, *, animation: str = "") -> Order:
        """An order to go straight on. Its `yield` gives True if it met a wall."""
        return Rush(seconds, animation, angle, speed)


class Player(Entity, Protocol):
    """A player's character. It stays in the game when it dies."""

    energy: float
    money: int

    @property
    def name(self) -> str: ...

    @property
    def aim(self) -> tuple[float, float]:
        """The point that the player is aiming at."""

    @property
    def slots(self) -> tuple[Gear | None, ...]:
        """Two weapons, then two items."""

    @property
    def held(self) -> Gear | None:
        """What is in the selected slot."""

    def give(self, gear: str) -> None:
        """Put a weapon or an item in a free slot; with none free, drop one for it."""

    def enter(self, room: Room, x: float | None = None, y: float | None = None) -> None:
        """Go to a room, by default to its centre."""

    def revive(self, health: float) -> None:
        """Bring a dead player back, where it lies."""

    def tell(self, text: str) -> None:
        """Show this player a line of text."""
