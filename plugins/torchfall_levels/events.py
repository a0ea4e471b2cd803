"""What level sets and rules tell scripts."""

from typing import Annotated

from torchfall.api import Entity, Event, Filter, Player, Room, about


class LevelStarted(Event):
    """In a level set: the party stands in a level's room."""

    number: int
    room: Room


class LevelCleared(Event):
    """In a level set: a level is won."""

    number: int


class WaveStarted(Event):
    """In a level set: a wave begins to spawn."""

    number: int


class WaveCleared(Event):
    """In a level set: none of a wave is left, and its reward is paid."""

    number: int


class LifeLost(Filter):
    """In a level set: an enemy has come to the end of its path, and is taken away."""

    enemy: Entity
    lives: Annotated[int, about("How many that costs.", 0, 10_000)]


class RegionEntered(Event):
    """A player has come into a named region of a room's file."""

    player: Player
    region: str


class RegionLeft(Event):
    """A player has left such a region, or has died in it."""

    player: Player
    region: str
    room: Room


class LeverPulled(Event):
    """A player has moved a lever, down or up."""

    player: Player
    lever: Entity
    down: bool


class CounterChanged(Event):
    """A rule has changed a counter, or a flag, whose value is 1 or 0."""

    room: Room
    counter: str
    value: float


class Answered(Event):
    """A player has read a rule's dialogue. `choice` is the one picked, or `OK` if it had none."""

    player: Player
    speaker: str
    choice: str
