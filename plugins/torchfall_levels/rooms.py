"""`rooms/NAME.toml`: a grid of characters with a legend, and what stands and walks on it.

The grid is the inside of the room. The game adds the outer wall, and a floor's doorways.
"""

import unicodedata
from collections.abc import Callable
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from torchfall import api
from torchfall.api import BORDER, Mistake, about, for_players, refers_to, unlisted
from torchfall_levels import turns
from torchfall_levels.rule_format import MOST_REGIONS, STATE, Named, Rules, key_of

SMALLEST, LARGEST = api.MIN_ROOM_SIZE - 2 * BORDER, api.MAX_ROOM_SIZE - 2 * BORDER - 1
START, EXIT = "@", ">"
PAINTS = "ground", "wall", "pit", "paving"
MARKS, SPAWNER = {"start": START, "exit": EXIT}, "levels:spawner"
MOST_THINGS, MOST_PATHS, MOST_POINTS = 2000, 64, 256
Place = str | tuple[float, float]
"""A character that the grid has once, or a column and a row, counted from 1 at the top left."""
Point = tuple[float, float]
_Thing = Annotated[str, refers_to("things", "An enemy, prop, weapon or item.")]


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


class Meaning(Struct, frozen=True, kw_only=True):
    tile: api.Paint = "ground"
    thing: _Thing = ""
    chance: Annotated[float, about("That it is there. Otherwise its tiles are ground.", 0, 1)] = 1
    choices: Annotated[str, about("Characters, of which one stands for it.")] = ""
    unless: Annotated[str, about("A character with a chance. It is there if that is not.")] = ""

    @property
    def is_random(self) -> bool:
        return bool(self.chance < 1 or self.choices or self.unless)


class Placed(Struct, frozen=True, kw_only=True):
    thing: _Thing
    at: Place
    name: str = ""


class Spawning(Struct, frozen=True, kw_only=True):
    thing: _Thing
    count: Annotated[int, about("How many.", 1, 10_000)] = 1
    interval: Annotated[float, about("Seconds between them.", 0.05, 600)] = 1
    path: Annotated[str, about("What they follow, from its start.")] = ""

    def spawner(self, path: str) -> api.Spawner:
        """The first comes at once."""
        return api.Spawner(
            thing=self.thing, count=self.count, interval=self.interval, path=path,
            waited=self.interval,
        )  # fmt: skip


class PlacedSpawner(Spawning, frozen=True, kw_only=True):
    at: Place = ""


class RoomFile(Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    name: Annotated[str, about("Shown to players."), for_players] = ""
    description: Annotated[str, about("A sentence for players.")] = ""
    types: Annotated[
        tuple[str, ...], about("The dungeon's rooms that it may be. With none, it is for a level.")
    ] = ("fight",)
    weight: Annotated[float, about("How often it is chosen.", 0, 1e6)] = 1
    first_floor: Annotated[int, about("The first that may have it.", 1, 1000)] = 1
    floor_tags: Annotated[
        tuple[str, ...], about("Only floors with one of these tags, such as `crypt`. None is all.")
    ] = ()
    once: Annotated[bool, about("It comes at most once in a run.")] = False
    mirror: Annotated[bool, about("The dungeon may flip it, either way or both.")] = False
    turn: Annotated[bool, about("The dungeon may turn it by quarters.")] = False
    dressing: Annotated[
        str, refers_to("room_generators", "Goes over it afterwards, such as `base:dressing`.")
    ] = ""
    darkness: Annotated[float, about("1 is black where nothing shines.", 0, 1)] = 0
    grid: Annotated[str, unlisted] = ""
    legend: Annotated[dict[str, Meaning], unlisted] = {}
    things: Annotated[tuple[Placed, ...], unlisted] = ()
    paths: Annotated[dict[str, str | tuple[Place, ...]], unlisted, Meta(max_length=MOST_PATHS)] = {}
    spawners: Annotated[tuple[PlacedSpawner, ...], unlisted] = ()
    regions: Annotated[dict[str, tuple[Place, Place]], unlisted, Meta(max_length=MOST_REGIONS)] = {}
    rules: Rules = ()

    @property
    def rows(self) -> list[str]:
        return composed(self.grid).split()

    @property
    def meanings(self) -> dict[str, Meaning]:
        """A key of several characters gives them all one meaning."""
        keys = {composed(key): each for key, each in self.legend.items()}
        return USUAL | {character: each for key, each in keys.items() for character in key}

    def settled(self, random: Random | None = None) -> dict[str, Meaning]:
        """The meanings, with each random one decided. With no `random`, as the editor shows them:
        what has a chance is there, and a choice is its first.
        """
        meanings = self.meanings
        is_there = {
            character: each.chance == 1 or not random or random.random() < each.chance
            for character, each in meanings.items()
        }
        for character, each in meanings.items():
            if not is_there[character] or (each.unless and is_there[composed(each.unless)]):
                meanings[character] = Meaning()
            elif each.is_random:
                choices = composed(each.choices)
                chosen = (
                    meanings[(random.choice(choices) if random else choices[0])]
                    if choices
                    else each
                )
                meanings[character] = Meaning(tile=chosen.tile, thing=chosen.thing)
        return meanings

    def cell(self, place: Place) -> Point:
        """As a layout counts."""
        rows = self.rows
        row: float
        column: float
        if isinstance(place, str):
            if len(place) != 1 or (count := "".join(rows).count(place)) > 1:
                raise Mistake(f"{place!r} names no place: the grid must have that character once")
            if not count:
                raise Mistake(f"the grid has no {place!r}")
            row, column = divmod("".join(rows).index(place), len(rows[0]))
        else:
            column, row = place[0] - 1, place[1] - 1
            if not (-0.5 < row < len(rows) - 0.5 and -0.5 < column < len(rows[0]) - 0.5):
                raise Mistake(f"column {place[0]:g}, row {place[1]:g} is outside of the grid")
        return BORDER + column, BORDER + len(rows) - 1 - row

    def points(self, path: str) -> list[Point]:
        if path not in self.paths:
            raise Mistake(
                f"the room has no path {path!r}; it has {', '.join(self.paths) or 'none'}"
            )
        written = self.paths[path]
        places = "".join(written.split()) if isinstance(written, str) else written
        if not 0 < len(places) <= MOST_POINTS:
            raise Mistake(f"the path {path!r} must have 1 to {MOST_POINTS} points")
        return [self.cell(place) for place in places]

    def region(self, name: str) -> tuple[api.Cell, api.Cell]:
        return turns.corners(*map(self.cell, self.regions[name]))

    def source(self, spawner: PlacedSpawner) -> Point:
        points = self.points(spawner.path) if spawner.path else []
        if not (spawner.at or points):
            raise Mistake("a spawner needs `at`, or a `path` at whose start it stands")
        return self.cell(spawner.at) if spawner.at else points[0]

    def placement(self, entry: Placed | PlacedSpawner) -> api.Placement:
        if isinstance(entry, Placed):
            return api.Placement(entry.thing, *self.cell(entry.at), name=entry.name)
        return api.Placement(SPAWNER, *self.source(entry), (entry.spawner(entry.path),))

    def characters(self) -> dict[api.Cell, str]:
        return {
            (column, row): character
            for row, line in enumerate(reversed(self.rows), BORDER)
            for column, character in enumerate(line, BORDER)
        }

    def sketch(self, random: Random | None = None) -> api.Sketch:
        rows, meanings, characters = self.rows, self.settled(random), self.characters()
        grid = {cell: meanings[character] for cell, character in characters.items()}
        things = [api.Placement(each.thing, *cell) for cell, each in grid.items() if each.thing]
        things += [*map(self.placement, self.things), *map(self.placement, self.spawners)]
        places = {character: cell for cell, character in characters.items()}
        return api.Sketch(
            len(rows[0]), len(rows), {cell: each.tile for cell, each in grid.items()}, things,
            {name: self.points(name) for name in self.paths},
            {name: places[mark] for name, mark in MARKS.items() if mark in places},
            {name: self.region(name) for name in self.regions},
        )  # fmt: skip


USUAL = dict.fromkeys(f".{START}{EXIT}0123456789", Meaning()) | {
    "#": Meaning(tile="wall"), "~": Meaning(tile="pit"), "_": Meaning(tile="paving"),
}  # fmt: skip


class AuthoredRoom(api.RoomGenerator, frozen=True, kw_only=True):
    file: RoomFile

    def sketch(self, is_known: Callable[[str, str], object]) -> api.Sketch:
        """`is_known` says whether a kind of content has an id."""
        return self.file.sketch()


class MapRoom(AuthoredRoom, frozen=True, kw_only=True):
    """From another program's map, whose words may be no ids of the game's."""

    file: Annotated[RoomFile, Meta(extra={"may_be_unknown": True})]
    stand_ins: dict[str, tuple[Placed, ...]]
    """By id, what is placed if there is no such thing."""

    def sketch(self, is_known: Callable[[str, str], object]) -> api.Sketch:
        sketch = self.file.sketch()
        paints = {*sketch.tiles.values()} - {*PAINTS}
        unknown = {paint for paint in paints if not is_known("tiles", paint)}
        sketch.tiles = {c: "ground" if t in unknown else t for c, t in sketch.tiles.items()}
        sketch.things = [
            placed
            for placed in sketch.things
            if all(
                is_known("things", getattr(e, "thing", "")) for e in (placed, *placed.components)
            )
        ]
        for id, placed in self.stand_ins.items():
            sketch.things += () if is_known("things", id) else map(self.file.placement, placed)
        return sketch


def behind(door: api.Door) -> list[api.Cell]:
    """The tiles inside a door that the game keeps clear."""
    return [cell for inward in (1, 2, 3) for cell in door.cells(inward)]


def paint(layout: api.Layout) -> None:
    """A level is never flipped or turned, since its rules go by the places in its file."""
    room = layout.generator
    assert isinstance(room, AuthoredRoom)
    file, random = room.file, layout.random
    layout.darkness = file.darkness
    sketch = room.sketch(layout.find) if isinstance(room, MapRoom) else file.sketch(random)
    if (file.mirror or file.turn) and layout.plan.type in file.types:
        allowed = turns.allowed(mirror=file.mirror, turn=file.turn)
        fitting = [each for each in allowed if each.fits(sketch, layout)]
        sketch = random.choice(fitting).of(sketch) if fitting else sketch
    sketch.things = [
        replace(each, components=(Named(name=each.name),)) if each.name else each
        for each in sketch.things
    ]
    sketch.paint(layout)
    if file.rules or file.regions:
        regions = {key_of(name): [*low, *high] for name, (low, high) in sketch.regions.items()}
        layout.data[STATE] = {"room": room.id, "regions": regions}
    dressing = layout.find("room_generators", file.dressing)
    if isinstance(dressing, api.RoomGenerator) and not isinstance(dressing, AuthoredRoom):
        dressing.generate(layout)
