"""`levels/NAME.toml`: rooms in order, each with its waves, its stakes and its conditions."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from torchfall import api
from torchfall.api import Mistake, MistakeAt, about, for_players, refers_to
from torchfall_levels.progress import progress
from torchfall_levels.room_reading import id_of, written_at
from torchfall_levels.rooms import EXIT, AuthoredRoom, Spawning
from torchfall_levels.rule_format import Rules

_Seconds = Annotated[float, Meta(ge=0, le=36_000)]
_Limit = Annotated[_Seconds, about("In seconds. 0 is none.")]
_Name = Annotated[str, about("Shown to players."), for_players]
_Description = Annotated[str, about("A sentence for players."), for_players]
_Coins = Annotated[int, about("Coins for each player.", 0, 100_000)]
_Lives = Annotated[int, about("Enemies that come to the end of a path take them.", 1, 10_000)]
_Win = Annotated[
    Literal["waves", "time", "exit", "script"],
    about(
        "Beat all waves, last until the time limit, reach the exit, or as a rule or a script says."
    ),
]
_Lose = Annotated[
    tuple[Literal["lives", "time", "party"], ...],
    about("When no life is left, the time is up, or all of the party are dead at once."),
]


class Group(Spawning, frozen=True, kw_only=True):
    delay: Annotated[_Seconds, about("Seconds into its wave.")] = 0


class Wave(Struct, frozen=True, kw_only=True):
    delay: Annotated[_Seconds, about("Seconds after the one before is beaten.")] = 5
    reward: _Coins = 0
    spawns: Annotated[tuple[Group, ...], Meta(min_length=1, max_length=64)]


class Level(Struct, frozen=True, kw_only=True):
    """What is not set here, a level has from its set."""

    room: Annotated[str, refers_to("room_generators", "A room file, or any other generator.")]
    name: _Name = ""
    description: _Description = ""
    floor_plan: Annotated[str, refers_to("floor_plans", "Its tiles, light and music.")] = ""
    coins: _Coins | None = None
    lives: _Lives | None = None
    time_limit: _Limit | None = None
    win: _Win | None = None
    lose: _Lose | None = None
    waves: Annotated[tuple[Wave, ...], Meta(max_length=1000)] = ()
    rules: Rules = ()


class SetFile(Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    name: _Name = ""
    description: _Description = ""
    mode: Annotated[str, refers_to("modes", "Adds its levels to another's, such as Siege.")] = ""
    coins: _Coins = 0
    lives: _Lives = 10
    time_limit: _Limit = 0
    win: _Win = "waves"
    lose: _Lose = ("lives", "time", "party")
    levels: Annotated[tuple[Level, ...], Meta(max_length=1000)] = ()
    rules: Rules = ()

    def filled(self, level: Level) -> Level:
        names = "coins", "lives", "time_limit", "win", "lose"
        return replace(level, **{n: getattr(self, n) for n in names if getattr(level, n) is None})


class LevelSet(api.Custom, frozen=True, kw_only=True):
    mode: Annotated[str, refers_to("modes", "It plays all the sets that name it, in turn.")]
    file: str
    levels: tuple[Level, ...]

    def check(self, find: Callable[[str, str], api.Content | None]) -> None:
        for number, level in enumerate(self.levels):
            found = find("room_generators", level.room)
            try:
                _check_against(level, found if isinstance(found, AuthoredRoom) else None)
            except MistakeAt as mistake:
                text = f"level {number + 1}, in {level.room}: {mistake}"
                raise MistakeAt(text, "levels", number, *mistake.keys) from None


def _check_against(level: Level, room: AuthoredRoom | None) -> None:
    if level.win == "exit" and not (room and EXIT in room.file.grid):
        raise MistakeAt(f"it is won at the exit, and so its grid needs a {EXIT}", "win")
    for wave_number, wave in enumerate(level.waves):
        for number, group in enumerate(wave.spawns):
            if room and group.path:
                with written_at("waves", wave_number, "spawns", number, "path"):
                    room.file.points(group.path)


def levels_of(game: api.Game) -> list[tuple[LevelSet, Level]]:
    sets = (each for each in game.content(LevelSet) if each.mode == game.current_mode.id)
    return [(each, level) for each in sets for level in each.levels]


def is_plain(game: api.Game) -> bool:
    """Whether the mode is one that a level set has made for itself."""
    return "level_set" in game.current_mode.tags


def _check(file: SetFile) -> None:
    for number, level in enumerate(map(file.filled, file.levels), 1):
        if level.win == "time" and not level.time_limit:
            text = f"level {number} is won by time, and so needs a time_limit"
            raise MistakeAt(text, "levels", number - 1, "win")


def read_sets(texts: Mapping[str, str]) -> Iterator[tuple[str, api.Content]]:
    for path, text in texts.items():
        file, id = api.parse_toml(path, text, SetFile, _check), id_of(path)
        if not file.levels:
            raise Mistake(f"{path}: a level set needs a [[levels]] table with a `room`")
        levels = tuple(map(file.filled, file.levels))
        yield path, LevelSet(id, name=file.name, mode=file.mode or id, file=path, levels=levels)
        if not file.mode:
            yield path, api.Mode(
                id, name=file.name, description=file.description, tags=("level_set",),
                floors=len(levels), floors_called="Levels", weight=0.5, setup=lambda game: None,
                won=lambda game: progress(game).won, lost=lambda game: progress(game).lost,
            )  # fmt: skip
