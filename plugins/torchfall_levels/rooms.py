"""`rooms/NAME.toml`: a grid of characters with a legend, and what stands and walks on it.

The grid is the inside of the room. The game adds the outer wall, and a floor's doorways.
"""

import contextlib
import itertools
import re
import statistics
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from torchfall import api
from torchfall.api import BORDER, Mistake, about, refers_to, unlisted

SMALLEST, LARGEST = api.MIN_ROOM_SIZE - 2 * BORDER, api.MAX_ROOM_SIZE - 2 * BORDER - 1
START, EXIT = "@", ">"
PAINTS = "ground", "wall", "pit", "paving"
MARKS, SPAWNER = {"start": START, "exit": EXIT}, "levels:spawner"
MOST_THINGS, MOST_PATHS, MOST_POINTS = 2000, 64, 256
Place = str | tuple[float, float]
"""A character that the grid has once, or a column and a row, counted from 1 at the top left."""
Point = tuple[float, float]
_Thing = Annotated[str, refers_to("things", "An enemy, prop, weapon or item.")]


class Meaning(Struct, frozen=True, kw_only=True):
    tile: api.Paint = "ground"
    thing: _Thing = ""


class Placed(Struct, frozen=True, kw_only=True):
    thing: _Thing
    at: Place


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
    name: Annotated[str, about("Shown to players.")] = ""
    description: Annotated[str, about("A sentence for players.")] = ""
    types: Annotated[
        tuple[str, ...], about("The dungeon's rooms that it may be. With none, it is for a level.")
    ] = ("fight",)
    weight: Annotated[float, about("How often it is chosen.", 0, 1e6)] = 1
    first_floor: Annotated[int, about("The first that may have it.", 1, 1000)] = 1
    darkness: Annotated[float, about("1 is black where nothing shines.", 0, 1)] = 0
    grid: Annotated[str, unlisted] = ""
    legend: Annotated[dict[str, Meaning], unlisted] = {}
    things: Annotated[tuple[Placed, ...], unlisted] = ()
    paths: Annotated[dict[str, str | tuple[Place, ...]], unlisted, Meta(max_length=MOST_PATHS)] = {}
    spawners: Annotated[tuple[PlacedSpawner, ...], unlisted] = ()

    @property
    def rows(self) -> list[str]:
        return unicodedata.normalize("NFC", self.grid).split()

    @property
    def meanings(self) -> dict[str, Meaning]:
        """A key of several characters gives them all one meaning."""
        keys = {unicodedata.normalize("NFC", key): each for key, each in self.legend.items()}
        return USUAL | {character: each for key, each in keys.items() for character in key}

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

    def source(self, spawner: PlacedSpawner) -> Point:
        points = self.points(spawner.path) if spawner.path else []
        if not (spawner.at or points):
            raise Mistake("a spawner needs `at`, or a `path` at whose start it stands")
        return self.cell(spawner.at) if spawner.at else points[0]

    def placement(self, entry: Placed | PlacedSpawner) -> api.Placement:
        if isinstance(entry, Placed):
            return api.Placement(entry.thing, *self.cell(entry.at))
        return api.Placement(SPAWNER, *self.source(entry), (entry.spawner(entry.path),))

    def characters(self) -> dict[api.Cell, str]:
        return {
            (column, row): character
            for row, line in enumerate(reversed(self.rows), BORDER)
            for column, character in enumerate(line, BORDER)
        }

    def sketch(self) -> api.Sketch:
        rows, meanings, characters = self.rows, self.meanings, self.characters()
        grid = {cell: meanings[character] for cell, character in characters.items()}
        things = [api.Placement(each.thing, *cell) for cell, each in grid.items() if each.thing]
        things += [*map(self.placement, self.things), *map(self.placement, self.spawners)]
        places = {character: cell for cell, character in characters.items()}
        return api.Sketch(
            len(rows[0]), len(rows), {cell: each.tile for cell, each in grid.items()}, things,
            {name: self.points(name) for name in self.paths},
            {name: places[mark] for name, mark in MARKS.items() if mark in places},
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


def _paint(layout: api.Layout) -> None:
    assert isinstance(layout.generator, AuthoredRoom)
    layout.darkness = layout.generator.file.darkness
    layout.generator.sketch(layout.find).paint(layout)


def _place_of_row(text: str, index: int) -> tuple[int, int]:
    """The line and the column at which a row of the grid is written."""
    first = api.toml_line(text, ["grid"])
    rest = unicodedata.normalize("NFC", text).split("\n", first - 1)[-1]
    opening = re.match(r"""[^=]*=\s*("{3}|'{3}|"|')""", rest)
    assert opening
    rest = " " * opening.end() + rest[opening.end() :]
    if '"' in opening[1]:  # an escape may end a row, or join two lines into one
        rest = re.sub(r"\\[nrt]|\\(.)", lambda found: found[0] if found[1] else "  ", rest)
    rows = re.finditer(r"(?:\\\n\s*|\S)+" if '"' in opening[1] else r"\S+", rest)
    start = next(itertools.islice(rows, index, None), opening).start()
    return first + rest.count("\n", 0, start), start - rest.rfind("\n", 0, start)


def _check_grid(path: str, text: str, file: RoomFile) -> None:
    rows, meanings = file.rows, file.meanings
    opening = f"{path}, line {api.toml_line(text, ['grid']) or 1}"
    if not rows:
        raise Mistake(f"{opening}: a room needs a `grid`")
    width = statistics.mode(map(len, rows))
    for index, row in enumerate(rows):
        for offset in (n for n, character in enumerate(row) if character not in meanings):
            line, column = _place_of_row(text, index)
            raise Mistake(
                f"{path}, line {line}, column {column + offset}: the legend has no {row[offset]!r}"
            )
        if len(row) != width:
            raise Mistake(
                f"{path}, line {_place_of_row(text, index)[0]}: this row has {len(row)} tiles, and"
                f" others have {width}. A space is no tile."
            )
    if not all(SMALLEST <= side <= LARGEST for side in (len(rows), width)):
        raise Mistake(
            f"{opening}: a grid has {SMALLEST} to {LARGEST} tiles on a side,"
            f" not {width} x {len(rows)}"
        )
    for name, mark in MARKS.items():
        holding = [index for index, row in enumerate(rows) for _ in range(row.count(mark))]
        for index in holding[1:]:
            line = _place_of_row(text, index)[0]
            raise Mistake(f"{path}, line {line}: a second {mark}, and a room has one {name}")
    standing = sum(bool(meanings[character].thing) for row in rows for character in row)
    if standing + len(file.things) + len(file.spawners) > MOST_THINGS:
        raise Mistake(f"{opening}: a room may start with at most {MOST_THINGS:,} things")


@contextlib.contextmanager
def written_at(*keys: str | int) -> Iterator[None]:
    """Gives a mistake the keys of the value that is being checked."""
    try:
        yield
    except Mistake as mistake:
        raise api.MistakeAt(str(mistake), *keys) from None


def _check_places(file: RoomFile) -> None:
    for key in (key for key, meaning in file.legend.items() if not meaning.tile):
        raise api.MistakeAt("a tile cannot be empty; left out, it is ground", "legend", key, "tile")
    for number, placed in enumerate(file.things):
        with written_at("things", number, "at"):
            file.cell(placed.at)
    for name, places in file.paths.items():
        for number, place in enumerate(() if isinstance(places, str) else places[:MOST_POINTS]):
            with written_at("paths", name, number):
                file.cell(place)
        with written_at("paths", name):
            file.points(name)
    for number, spawner in enumerate(file.spawners):
        is_lost = spawner.path and spawner.path not in file.paths
        with written_at("spawners", number, "path" if is_lost else "at"):
            file.source(spawner)


def id_of(path: str) -> str:
    return re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", PurePosixPath(path).stem).lower())


def fields_of(path: str, file: RoomFile) -> dict[str, Any]:
    """Those of the `AuthoredRoom` that a file is."""
    width, height = len(file.rows[0]) + 2 * BORDER, len(file.rows) + 2 * BORDER
    shared = "name", "description", "types", "weight", "first_floor"
    own = {"id": id_of(path), "generate": _paint, "file": file}
    sides = {"width": (width, width), "height": (height, height)}
    return {name: getattr(file, name) for name in shared} | own | sides


def read_room(path: str, text: str) -> AuthoredRoom:
    return AuthoredRoom(**fields_of(path, parse_room(path, text)))


def parse_room(path: str, text: str) -> RoomFile:
    file = api.parse_toml(path, text, RoomFile)
    _check_grid(path, text, file)
    return api.parse_toml(path, text, RoomFile, _check_places)
