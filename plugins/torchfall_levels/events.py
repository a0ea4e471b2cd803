"""What a level set tells scripts."""

from typing import Annotated

from torchfall.api import Entity, Event, Filter, Room, about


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
