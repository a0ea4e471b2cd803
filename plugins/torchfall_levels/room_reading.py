"""Reads a room's file, and names the line of whatever is wrong in it."""

import contextlib
import itertools
import re
import statistics
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from torchfall import api
from torchfall.api import BORDER, Mistake
from torchfall_levels.rooms import (
    LARGEST,
    MARKS,
    MOST_POINTS,
    MOST_THINGS,
    SMALLEST,
    AuthoredRoom,
    Meaning,
    RoomFile,
    composed,
    paint,
)
from torchfall_levels.rule_format import check_name, key_of


def _place_of_row(text: str, index: int) -> tuple[int, int]:
    """The line and the column at which a row of the grid is written."""
    first = api.toml_line(text, ["grid"])
    rest = composed(text).split("\n", first - 1)[-1]
    opening = re.match(r"""[^=]*=\s*("{3}|'{3}|"|')""", rest)
    assert opening
    rest = " " * opening.end() + rest[opening.end() :]
    if '"' in opening[1]:  # an escape may end a row, or join two lines into one
        rest = re.sub(r"\\[nrt]|\\(.)", lambda found: found[0] if found[1] else "  ", rest)
    rows = re.finditer(r"(?:\\\n\s*|\S)+" if '"' in opening[1] else r"\S+", rest)
    start = next(itertools.islice(rows, index, None), opening).start()
    return first + rest.count("\n", 0, start), start - rest.rfind("\n", 0, start)


def _check_grid(path: str, text: str, file: RoomFile) -> None:
    def opening() -> str:
        return f"{path}, line {api.toml_line(text, ['grid']) or 1}"

    rows, meanings = file.rows, file.meanings
    if not rows:
        raise Mistake(f"{opening()}: a room needs a `grid`")
    width, tiles = statistics.mode(map(len, rows)), "".join(rows)
    unknown = set(tiles) - meanings.keys()
    for index, row in enumerate(rows):
        if offsets := [row.index(character) for character in unknown if character in row]:
            (line, column), offset = _place_of_row(text, index), min(offsets)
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
            f"{opening()}: a grid has {SMALLEST} to {LARGEST} tiles on a side,"
            f" not {width} x {len(rows)}"
        )
    for name, mark in MARKS.items():
        if tiles.count(mark) > 1:
            line = _place_of_row(text, tiles.index(mark, tiles.index(mark) + 1) // width)[0]
            raise Mistake(f"{path}, line {line}: a second {mark}, and a room has one {name}")
    standing = sum(tiles.count(c) for c, each in meanings.items() if each.thing or each.choices)
    if standing + len(file.things) + len(file.spawners) > MOST_THINGS:
        raise Mistake(f"{opening()}: a room may start with at most {MOST_THINGS:,} things")


@contextlib.contextmanager
def written_at(*keys: str | int) -> Iterator[None]:
    """Gives a mistake the keys of the value that is being checked."""
    try:
        yield
    except Mistake as mistake:
        raise api.MistakeAt(str(mistake), *keys) from None


def _check_legend(file: RoomFile) -> None:
    meanings = file.meanings
    for key, meaning in file.legend.items():
        if not meaning.tile:
            text = "a tile cannot be empty; left out, it is ground"
            raise api.MistakeAt(text, "legend", key, "tile")
        if meaning.choices and (meaning.thing or meaning.tile != "ground"):
            text = "with `choices`, the tile and the thing come from the character that is chosen"
            raise api.MistakeAt(text, "legend", key, "choices")
        for choice in composed(meaning.choices):
            if choice not in meanings or meanings[choice].is_random:
                text = f"the choice {choice!r} must be a character of the legend that is not random"
                raise api.MistakeAt(text, "legend", key, "choices")
        other = meanings.get(composed(meaning.unless), Meaning())
        if meaning.unless and (other.chance == 1 or other.unless):
            text = "`unless` must be one character that has a `chance`, and no `unless` itself"
            raise api.MistakeAt(text, "legend", key, "unless")


def _check_names(file: RoomFile) -> None:
    taken = set()
    for number, placed in enumerate(file.things):
        if placed.name:
            taken.add(key_of(placed.name))
            with written_at("things", number, "name"):
                check_name(placed.name)
    for name in file.regions:
        with written_at("regions", name):
            check_name(name)
            file.region(name)
            if key_of(name) in taken:
                raise Mistake(f"a region needs a name of its own, and {name!r} is taken")
        taken.add(key_of(name))


def _check_places(file: RoomFile) -> None:
    _check_legend(file)
    _check_names(file)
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
    return re.sub(r"[^\w-]+", "_", composed(PurePosixPath(path).stem).lower())


def fields_of(path: str, file: RoomFile) -> dict[str, Any]:
    """Those of the `AuthoredRoom` that a file is."""
    width, height = len(file.rows[0]) + 2 * BORDER, len(file.rows) + 2 * BORDER
    shared = "name", "description", "types", "weight", "first_floor", "floor_tags", "once", "turn"
    own = {"id": id_of(path), "generate": paint, "file": file}
    sides = {"width": (width, width), "height": (height, height)}
    return {name: getattr(file, name) for name in shared} | own | sides


def read_room(path: str, text: str) -> AuthoredRoom:
    return AuthoredRoom(**fields_of(path, parse_room(path, text)))


def parse_room(path: str, text: str) -> RoomFile:
    file = api.parse_toml(path, text, RoomFile)
    _check_grid(path, text, file)
    try:
        _check_places(file)
    except Mistake:
        return api.parse_toml(path, text, RoomFile, _check_places)  # which finds the line
    return file
