"""The handle to a shot in the air."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Protocol

from torchfall.api.fields import FASTEST, LARGEST, Colour, about

if TYPE_CHECKING:
    from torchfall.api.entity import Entity


class Shot(Protocol):
    """A projectile in the air. After its end it reads as it last did, and takes no change."""

    angle: Annotated[float, about("Which way it flies.")]
    speed: Annotated[float, about("Pixels a second.", 0, FASTEST)]
    damage: Annotated[float, about("Of its hit.", 0, LARGEST)]
    size: Annotated[float, about("Its width.", 0.1, 128)]
    tint: Annotated[Colour, about("White is none.")]
    seconds: Annotated[float, about("That it has left.", 0, 600)]
    pierce: Annotated[int, about("How many more it passes through.", 0, 1000)]
    bounces: Annotated[int, about("How often it may still bounce off walls.", 0, LARGEST)]
    homing: Annotated[float, about("Degrees a second that it turns to a foe.", 0, 3600)]
    source: Annotated[Entity | None, about("Whose it is. With another, it changes sides too.")]

    @property
    def id(self) -> int:
        """A number that no other shot in the air has."""

    @property
    def projectile(self) -> str:
        """Its definition's id."""

    @property
    def alive(self) -> bool:
        """Whether it is still in the air."""

    @property
    def x(self) -> float:
        """Pixels from the room's west edge."""

    @property
    def y(self) -> float:
        """Pixels from the room's south edge."""

    def move_to(self, x: float, y: float) -> None:
        """Put it at a point, from which it flies on."""

    def remove(self) -> None:
        """End it now."""
