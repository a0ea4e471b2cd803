"""Writes a sketch into a room's file. What still says the right thing stays as it was written."""

import contextlib
import string
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from msgspec.structs import replace

from torchfall import api
from torchfall.api import BORDER, Cell, Mistake, Placement, Sketch
from torchfall_levels.rooms import MARKS, SPAWNER, USUAL, Meaning, Point, RoomFile, Spawning

_SPARE = string.ascii_letters + "!$%&*+-/:;<=?^|" + "".join(map(chr, range(0xC0, 0x250)))
DECIMALS = 2


def with_ids(sketch: Sketch, name: Callable[[str], str]) -> Sketch:
    """A copy in which every id has gone through a function."""

    def renamed(placed: Placement) -> Placement:
        parts = (p for p in placed.components if isinstance(p, api.Spawner))
        spawners = tuple(replace(p, thing=name(p.thing), waited=p.interval) for p in parts)
        if spawners and placed.thing == SPAWNER:
            return replace(placed, components=spawners)
        x, y = round(placed.x, DECIMALS), round(placed.y, DECIMALS)
        return Placement(name(placed.thing), x, y, name=placed.name)

    paints = {tile: name(tile) for tile in set(sketch.tiles.values())}
    return Sketch(
        sketch.width, sketch.height, {cell: paints[tile] for cell, tile in sketch.tiles.items()},
        list(map(renamed, sketch.things)), dict(sketch.paths), dict(sketch.marks),
        dict(sketch.regions),
    )  # fmt: skip


def _table(meaning: Meaning) -> dict[str, str]:
    tile = {} if meaning.tile == "ground" and meaning.thing else {"tile": meaning.tile}
    return tile | ({"thing": meaning.thing} if meaning.thing else {})


class RoomWriter:
    """`name` gives an id as this file would write it."""

    def __init__(self, text: str, old: RoomFile, name: Callable[[str], str]) -> None:
        self._text, self._old, self._name = text, old, name
        self._spelt = {key.lower(): key for key in tomllib.loads(text)}
        self._meanings = {
            character: Meaning(tile=name(each.tile), thing=each.thing and name(each.thing))
            for character, each in old.settled().items()
        }
        randoms = {character: each for character, each in old.meanings.items() if each.is_random}
        self._random = set(randoms)
        self._named = {c for each in randoms.values() for c in each.choices + each.unless}

    def _set(self, field: str, keys: Sequence[str | int], value: Any) -> None:
        self._text = api.edit_toml(self._text, (self._spelt.get(field, field), *keys), value)

    def _define(self, character: str, meaning: Meaning) -> None:
        self._set("legend", [character], None)  # of two keys with a character, the later counts
        self._set("legend", [character], _table(meaning))
        self._meanings[character] = meaning

    def _place_names(self) -> set[str]:
        old = self._old
        places = [each.at for each in old.things] + [each.at for each in old.spawners]
        places += [place for path in (*old.paths.values(), *old.regions.values()) for place in path]
        return {*MARKS.values(), *string.digits, *(p for p in places if isinstance(p, str))}

    def _character(self, meaning: Meaning, reserved: set[str]) -> str:
        known = (c for c, each in self._meanings.items() if each == meaning and c not in reserved)
        if not (character := next(known, "")):
            initial = (meaning.thing or meaning.tile).rpartition(":")[2][:1]
            spare = (c for c in initial + initial.upper() + _SPARE if c not in self._meanings)
            if not (character := next(spare, "")):
                raise Mistake("this room has too many kinds of tile and thing for one legend")
            self._define(character, meaning)
        return character

    def _old_characters(self, sketch: Sketch, grid: dict[Cell, Meaning]) -> dict[Cell, str]:
        """Where they are now. A sketch does not tell random parts from others, so after a change
        of size they are moved as far as fits the new grid best.
        """
        old, rows = self._old.characters(), self._old.rows
        wider, taller = sketch.width - len(rows[0]), sketch.height - len(rows)
        if not (self._random and (wider or taller)):
            return old
        shifts = product((0, int(wider / 2), wider), (0, int(taller / 2), taller))
        moved = ({(x + dx, y + dy): c for (x, y), c in old.items()} for dx, dy in shifts)
        return max(
            moved, key=lambda each: sum(self._meanings[c] == grid.get(at) for at, c in each.items())
        )

    def _write_grid(self, sketch: Sketch, grid: dict[Cell, Meaning]) -> RoomFile:
        old, reserved = self._old_characters(sketch, grid), self._place_names() | self._random
        marks = {cell: MARKS[name] for name, cell in sketch.marks.items()}
        chosen: dict[Meaning, str] = {}
        characters = {}
        for cell, meaning in grid.items():
            character = marks.get(cell) or old.get(cell, "")
            if cell in marks and self._meanings[character] != meaning:
                self._define(character, meaning)
            elif cell not in marks and (
                self._meanings.get(character) != meaning or character in MARKS.values()
            ):
                character = chosen.get(meaning) or self._character(meaning, reserved)
                chosen[meaning] = character
            characters[cell] = character
        gone = set(old.values()) - set(characters.values()) - USUAL.keys() - self._named
        for character in sorted(gone.intersection(self._old.legend)):
            self._set("legend", [character], None)
        rows = [
            "".join(characters[BORDER + x, BORDER + y] for x in range(sketch.width))
            for y in reversed(range(sketch.height))
        ]
        if rows != self._old.rows:
            self._set("grid", [], "\n".join((*rows, "")))
        return replace(self._old, grid="\n".join(rows))

    def _placements(self, file: RoomFile, field: str) -> Iterator[Placement | None]:
        """Of the old entries of a list, or None for one whose place is no more."""
        for entry in getattr(self._old, field):
            try:
                placed = file.placement(entry)
            except Mistake:
                yield None
            else:
                yield with_ids(Sketch(0, 0, {}, [placed]), self._name).things[0]

    def _write_list(self, field: str, file: RoomFile, wanted: list[Placement]) -> None:
        left, old = list(wanted), list(self._placements(file, field))
        stale = []
        for number, placed in enumerate(old):
            left.remove(placed) if placed in left else stale.append(number)
        fresh = [*stale, *range(len(old), len(old) + len(left))]
        for number, placed in zip(fresh, left, strict=False):
            self._set(field, [number], _entry(placed, len(file.rows)))
        for number in reversed(stale[len(left) :]):
            self._set(field, [number], None)

    def _write_regions(self, file: RoomFile, sketch: Sketch) -> None:
        for name in dict.fromkeys((*self._old.regions, *sketch.regions)):
            with contextlib.suppress(Mistake):
                if name in file.regions and file.region(name) == sketch.regions.get(name):
                    continue
            if name in sketch.regions:
                (west, south), (east, north) = sketch.regions[name]
                places = [_place(each, sketch.height) for each in ((west, north), (east, south))]
            self._set("regions", [name], places if name in sketch.regions else None)

    def written(self, sketch: Sketch) -> str:
        sketch = with_ids(sketch, self._name)
        listed = [each for each in self._placements(self._old, "things") if each and not each.name]
        counts = Counter((each.thing, each.x, each.y) for each in listed)
        grid = {cell: Meaning(tile=tile) for cell, tile in sketch.tiles.items()}
        things = []
        for placed in (each for each in sketch.things if not each.components):
            key, cell = (placed.thing, placed.x, placed.y), placed.cell
            if placed.name:
                things.append(placed)
            elif counts[key] > 0 or grid[cell].thing or key[1:] != cell:
                counts[key] -= 1
                things.append(placed)
            else:
                grid[cell] = replace(grid[cell], thing=placed.thing)
        file = self._write_grid(sketch, grid)
        for name in dict.fromkeys((*self._old.paths, *sketch.paths)):
            with contextlib.suppress(Mistake):
                if file.points(name) == sketch.paths.get(name):
                    continue
            points = [_place(point, sketch.height) for point in sketch.paths.get(name, ())]
            self._set("paths", [name], points or None)
        file = replace(file, paths={
            name: tuple((x, y) for x, y in (_place(point, sketch.height) for point in points))
            for name, points in sketch.paths.items()
        })  # fmt: skip
        self._write_regions(file, sketch)
        self._write_list("things", file, things)
        self._write_list("spawners", file, [each for each in sketch.things if each.components])
        return self._text


def _place(point: Point, height: int) -> list[float]:
    place = round(point[0] - BORDER + 1, DECIMALS), round(BORDER + height - point[1], DECIMALS)
    return [int(each) if each == int(each) else each for each in place]


def _entry(placed: Placement, height: int) -> dict[str, Any]:
    entry: dict[str, Any] = {"thing": placed.thing, "at": _place((placed.x, placed.y), height)}
    entry |= {"name": placed.name} if placed.name else {}
    for spawner in placed.components:
        fields = {name: getattr(spawner, name) for name in Spawning.__struct_fields__}
        entry |= {name: value for name, value in fields.items() if value != ""}
    return entry
