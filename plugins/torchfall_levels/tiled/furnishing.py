"""What lies and stands on a map, gathered into a room. Places come in pixels, as Tiled counts."""

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from torchfall import api
from torchfall.api import BORDER, TILE, Cell, Mistake
from torchfall_levels import rooms
from torchfall_levels.rooms import MARKS, Meaning, Placed, PlacedSpawner, Point, RoomFile
from torchfall_levels.tiled.properties import as_fields, id_in
from torchfall_levels.tiled.warnings import Unusable, Warnings

SPAWNING = "thing", "count", "interval", "path"
EDGE = 0.49
"""In tiles from the middle of the last one: as far out as a place can be."""
FIRST_CHARACTER = 0x4E00  # of a long run that has no spaces, and that normalising leaves alone


def middle_of(cell: Cell) -> Point:
    return (cell[0] + 0.5) * TILE, (cell[1] + 0.5) * TILE


class Furnishing:
    def __init__(self, warnings: Warnings, path: str, columns: range, rows: range) -> None:
        self._warnings, self.path, self.columns, self.rows = warnings, path, columns, rows
        self.grid: dict[Cell, tuple[str, str]] = {}
        """Each cell's tile, and any flat prop on it, in reading order."""
        self.pictures: list[Placed] = []
        """In the order in which they are drawn."""
        self.stand_ins: dict[str, list[Placed]] = {}
        """By an object's class: what is placed if the game has no thing with that id."""
        self.start: Cell | None = None
        self._lying = 0
        self._things: list[Placed] = []
        self._spawners: list[tuple[str, PlacedSpawner]] = []
        self._paths: dict[str, list[Point]] = {}
        self._path_ids: dict[str, str] = {}
        self._marks: dict[Cell, str] = {}

    def cells(self) -> Iterator[Cell]:
        return ((column, row) for row in self.rows for column in self.columns)

    def _is_near(self, point: Point) -> bool:
        """Up to a tile beyond the edge counts as on it."""
        spans = zip(point, (self.columns, self.rows), strict=True)
        return all(span.start - 1 <= pixels / TILE <= span.stop + 1 for pixels, span in spans)

    def place(self, point: Point) -> Point:
        """The nearest in the room, as a room file counts."""
        column, row = (
            round(min(max(pixels / TILE - span.start + 0.5, 1 - EDGE), len(span) + EDGE), 4)
            for pixels, span in zip(point, (self.columns, self.rows), strict=True)
        )
        return column, row

    def _place_within(self, where: str, point: Point) -> Point:
        if not self._is_near(point):
            raise Unusable(f"{where}: it is outside of the map")
        return self.place(point)

    def _cell(self, place: Point) -> Cell:
        return self.columns[math.floor(place[0] - 0.5)], self.rows[math.floor(place[1] - 0.5)]

    def check_count(self, more: int = 0) -> None:
        placed = sum(map(len, (self._things, self.pictures, *self.stand_ins.values())))
        if placed + len(self._spawners) + self._lying + more > rooms.MOST_THINGS:
            raise Mistake(
                f"{self.path}: a room may start with at most {rooms.MOST_THINGS:,} things,"
                " and each cell whose tiles have gaps is one"
            )

    def lay(self, cells: Mapping[Cell, tuple[str, str]]) -> None:
        before = sum(bool(self.grid[cell][1]) for cell in cells if cell in self.grid)
        self.check_count(more := sum(bool(prop) for _, prop in cells.values()) - before)
        self.grid |= cells
        self._lying += more

    def put(self, where: str, thing: str, point: Point) -> None:
        """A thing, the start or the exit."""
        place = self._place_within(where, point)
        if not (mark := MARKS.get(thing.lower())):
            self._things.append(Placed(thing=thing, at=place))
            self.check_count()
        elif mark in self._marks.values():
            raise Unusable(f"{where}: the map already has its {thing.lower()}")
        elif self._marks.setdefault(cell := self._cell(place), mark) != mark:
            raise Unusable(f"{where}: the start and the exit are on one tile")
        elif mark == rooms.START:
            self.start = cell

    def add_spawner(self, where: str, properties: Mapping[str, Any], point: Point) -> None:
        if not (thing := id_in(properties, "thing")):
            raise Unusable(f"{where}: a spawner needs the property `thing`")
        written = {**properties, "thing": thing, "path": str(properties.get("path", ""))}
        values = as_fields(self._warnings, where, written, PlacedSpawner, SPAWNING)
        self._spawners.append((where, PlacedSpawner(at=self._place_within(where, point), **values)))
        self.check_count()

    def add_path(self, where: str, id: int, name: str, points: list[Point]) -> str:
        """Returns the name that it has got."""
        if len(self._paths) == rooms.MOST_PATHS or len(points) > rooms.MOST_POINTS:
            raise Unusable(
                f"{where}: a room may have {rooms.MOST_PATHS} paths of {rooms.MOST_POINTS} points"
            )
        if not any(map(self._is_near, points)):
            raise Unusable(f"{where}: it is outside of the map")
        if not all(map(self._is_near, points)):
            self._warnings.add(where, "its points outside of the map are moved to the edge")
        names = itertools.chain([name], (f"{name}_{n}" for n in itertools.count(2)))
        if (free := next(each for each in names if each not in self._paths)) != name:
            self._warnings.add(where, f"there is already a path {name!r}, so it is called {free!r}")
        self._paths[free], self._path_ids[str(id)] = list(map(self.place, points)), free
        return free

    def _spawner(self, where: str, spawner: PlacedSpawner) -> PlacedSpawner:
        """Its path is a name, or a reference to an object, where 0 is none."""
        names = {"": "", "0": ""} | self._path_ids | {name: name for name in self._paths}
        if spawner.path not in names:
            there = ", ".join(self._paths) or "none"
            self._warnings.add(
                where, f"the map has no path {spawner.path!r}, so it follows none; it has {there}"
            )
        return replace(spawner, path=names.get(spawner.path, ""))

    def used_cells(self) -> set[Cell]:
        """Those with a thing, a spawner, a mark, or a point of a path."""
        placed = [each.at for each in self._things] + [each.at for _, each in self._spawners]
        places = itertools.chain(placed, *self._paths.values())
        return {self._cell(each) for each in places if isinstance(each, tuple)} | {*self._marks}

    def doorways(self) -> set[Cell]:
        """The cells that the game keeps clear behind the four doors."""
        empty = api.Sketch(len(self.columns), len(self.rows), {})
        layout = api.Palette(doors=True).layout(empty, lambda kind, id: None)
        left, bottom = self.columns.start - BORDER, self.rows.stop - 1 + BORDER
        return {(left + x, bottom - y) for door in layout.doors for x, y in rooms.behind(door)}

    def room(self, settings: Mapping[str, Any]) -> RoomFile:
        characters: dict[str, str] = {}
        legend, grid, lying = {}, [], []
        for cell, (tile, prop) in self.grid.items():
            if prop:
                lying.append(Placed(thing=prop, at=self.place(middle_of(cell))))
            usual = characters.setdefault(tile, chr(FIRST_CHARACTER + len(characters)))
            character = self._marks.get(cell, usual)
            legend[character] = Meaning(tile=tile)
            grid.append(character + "\n" * (cell[0] == self.columns[-1]))
        return RoomFile(
            grid="".join(grid),
            legend=legend,
            things=(*self._things, *lying, *self.pictures),
            paths={name: tuple(places) for name, places in self._paths.items()},
            spawners=tuple(itertools.starmap(self._spawner, self._spawners)),
            **settings,
        )
