"""What a server's records say of one player, and its leaderboards. Times are in seconds."""

from typing import Annotated

from msgspec import Meta, Struct

from torchfall.protocol.catalog import Text

MOST_ROWS, MOST_PLACES = 200, 10
Figure = Annotated[float, Meta(ge=0, le=1e18)]
_Rows = Meta(max_length=MOST_ROWS)


class Entry(Struct, frozen=True):
    """One run, or its time for one level."""

    started: Annotated[int, Meta(ge=0, le=2**35)]
    mode: Text
    difficulty: Text
    seed: int
    outcome: Text
    levels_cleared: int
    seconds: Figure
    party_size: int
    players: Text
    hero_class: Text
    """Of the player who asks; empty on a leaderboard."""
    mods: Text
    console: bool
    level: Text = ""


class Board(Struct, frozen=True):
    """With no `level`, of whole runs: the most levels cleared, and then the least time."""

    mode: Text
    difficulty: Text
    level: Text
    daily: bool
    entries: Annotated[list[Entry], Meta(max_length=MOST_PLACES)]
    weekly: bool = False


class Report(Struct, frozen=True):
    totals: Annotated[dict[Text, Figure], _Rows] = {}
    history: Annotated[list[Entry], _Rows] = []
    best_times: Annotated[list[Entry], _Rows] = []
    leaderboards: Annotated[list[Board], _Rows] = []
