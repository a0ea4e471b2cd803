"""How far a level set has come, which is kept in the run's storage, and what mods may ask of it."""

from typing import Annotated

import msgspec

from torchfall.api import Game, Mistake, about


class Progress(msgspec.Struct, kw_only=True):
    """How far the level sets of a mode have come. Outside of such a mode, `levels` is 0."""

    level: Annotated[int, about("The current one, counted from 1.")] = 0
    levels: Annotated[int, about("How many there are.")] = 0
    wave: Annotated[int, about("The last that has started, or 0.")] = 0
    waves: Annotated[int, about("How many this level has.")] = 0
    lives: Annotated[int, about("How many are left.")] = 0
    next_wave_at: Annotated[float | None, about("A `time`, between waves.")] = None
    deadline: Annotated[float | None, about("The `time` at which the limit is up.")] = None
    cleared: Annotated[bool, about("This level is won, and the next is about to open.")] = False
    won: Annotated[bool, about("The last level is won.")] = False
    lost: Annotated[bool, about("One of the level's `lose` conditions has come true.")] = False


def progress(game: Game) -> Progress:
    """How far the level set has come."""
    return msgspec.convert(game.storage("levels").get("progress", {}), Progress)


def keep(game: Game, now: Progress) -> None:
    game.storage("levels")["progress"] = msgspec.to_builtins(now)


def call_wave(game: Game) -> float:
    """Start the next wave now, if one is being waited for. Gives the seconds that are saved."""
    now = progress(game)
    if now.next_wave_at is None:
        return 0
    saved, now.next_wave_at = max(0, now.next_wave_at - game.time), game.time
    keep(game, now)
    return saved


def open_level(game: Game, number: int) -> None:
    """Go to a level, or start this one again."""
    if not 1 <= number <= (levels := progress(game).levels):
        raise Mistake(f"there is no level {number}: this mode has {levels}")
    game.storage("levels")["asked_for"] = number


def clear_level(game: Game) -> None:
    """Have this level won, whatever its `win` says."""
    game.storage("levels")["granted"] = True
