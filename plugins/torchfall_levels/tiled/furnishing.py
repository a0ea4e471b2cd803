"""What stands on a map, gathered into a room file. Places come in pixels, as Tiled counts."""

import itertools
import math
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from torchfall.api import TILE, Cell, Mistake
from torchfall_levels import rooms
from torchfall_levels.rooms import MARKS, Meaning, Placed, PlacedSpawner, Point, RoomFile
from torchfall_levels.tiled.cells import Cells
from torchfall_levels.tiled.properties import as_fields

SPAWNING = "thing", "count", "interval", "path"
EDGE = 0.49
"""In tiles from the middle of the last one: as far out as a place can be."""
FIRST_CHARACTER = 0x4E00  # of a long run that has no spaces, and that normalising leaves alone


class Furnishing:
    def __init__(self, path: str, columns: range, rows: range) -> None:
        self._path, self._columns, self._rows = path, columns, rows
        self._things: list[Placed] = []
        self._spawners: list[tuple[str, PlacedSpawner]] = []
        self._paths: dict[str, str | tuple[rooms.Place, ...]] = {}
        self._path_ids: dict[str, str] = {}
        self._marks: dict[Cell, str] = {}

    def _place(self, where: str, point: Point) -> Point:
        """Up to a tile beyond the edge counts as on it."""

        def along(pixels: float, cells: range) -> float:
            place = pixels / TILE - cells.start + 0.5
            if not -0.5 <= place <= len(cells) + 1.5:
                raise Mistake(f"{where}: it is outside of the map")
            return round(min(max(place, 1 - EDGE), len(cells) + EDGE), 4)

        return along(point[0], self._columns), along(point[1], self._rows)

    def _count(self) -> None:
        if len(self._things) + len(self._spawners) > rooms.MOST_THINGS:
            raise Mistake(
                f"{self._path}: a room may start with at most {rooms.MOST_THINGS:,} things,"
                " and each cell whose tiles have gaps is one"
            )

    def put(self, where: str, thing: str, point: Point) -> None:
        """A thing, the start or the exit."""
        column, row = self._place(where, point)
        if mark := MARKS.get(thing.lower()):
            if mark in self._marks.values():
                raise Mistake(f"{where}: the map already has its {thing.lower()}")
            cell = self._columns[math.floor(column - 0.5)], self._rows[math.floor(row - 0.5)]
            if self._marks.setdefault(cell, mark) != mark:
                raise Mistake(f"{where}: the start and the exit are on one tile")
        else:
            self._things.append(Placed(thing=thing, at=(column, row)))
            self._count()

    def add_spawner(self, where: str, properties: Mapping[str, Any], point: Point) -> None:
        if not properties.get("thing"):
            raise Mistake(f"{where}: a spawner needs the property `thing`")
        written = {**properties, "path": str(properties.get("path", ""))}
        values = as_fields(where, written, PlacedSpawner, SPAWNING)
        self._spawners.append((where, PlacedSpawner(at=self._place(where, point), **values)))
        self._count()

    def add_path(self, where: str, id: str, name: str, points: list[Point]) -> None:
        if name in self._paths:
            raise Mistake(f"{where}: there is already a path called {name!r}")
        if len(self._paths) == rooms.MOST_PATHS or len(points) > rooms.MOST_POINTS:
            raise Mistake(
                f"{where}: a room may have {rooms.MOST_PATHS} paths of {rooms.MOST_POINTS} points"
            )
        self._paths[name] = tuple(self._place(where, point) for point in points)
        self._path_ids[id] = name

    def _spawner(self, where: str, spawner: PlacedSpawner) -> PlacedSpawner:
        """Its path is a name, or a reference to an object, where 0 is none."""
        names = {"": "", "0": ""} | self._path_ids | {name: name for name in self._paths}
        if spawner.path not in names:
            there = ", ".join(self._paths) or "none"
            raise Mistake(f"{where}: the map has no path {spawner.path!r}; it has {there}")
        return replace(spawner, path=names[spawner.path])

    def room(self, cells: Cells, empty: str, settings: Mapping[str, Any]) -> RoomFile:
        characters: dict[str, str] = {}
        legend, grid = {}, []
        for row, column in itertools.product(self._rows, self._columns):
            tile, prop = cells.meaning((column, row), empty)
            if prop:
                self.put(self._path, prop, ((column + 0.5) * TILE, (row + 0.5) * TILE))
            usual = characters.setdefault(tile, chr(FIRST_CHARACTER + len(characters)))
            character = self._marks.get((column, row), usual)
            legend[character] = Meaning(tile=tile)
            grid.append(character + "\n" * (column == self._columns[-1]))
        return RoomFile(
            grid="".join(grid), legend=legend, things=tuple(self._things), paths=self._paths,
            spawners=tuple(itertools.starmap(self._spawner, self._spawners)), **settings,
        )  # fmt: skip
