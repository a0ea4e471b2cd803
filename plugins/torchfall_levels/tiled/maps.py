"""Reads a mod's maps. Whatever a file holds, it gives a room or a `Mistake` that names it."""

from typing import Literal

import msgspec
import pytiled_parser as parser

from torchfall import api
from torchfall.api import TILE, Mistake
from torchfall_levels.documents import PAINTS
from torchfall_levels.rooms import LARGEST, SMALLEST, RoomFile
from torchfall_levels.tiled.cells import Cells
from torchfall_levels.tiled.furnishing import Furnishing
from torchfall_levels.tiled.layers import Layers, Style, flattened, gids_of
from torchfall_levels.tiled.library import Library, Tileset
from torchfall_levels.tiled.limits import MOST_LAYERS
from torchfall_levels.tiled.properties import as_fields, keyword, tidied
from torchfall_levels.tiled.sources import Source, blamed_on
from torchfall_levels.tiled.things import define_things
from torchfall_levels.tiled.workshop import Workshop

SETTINGS = "name", "description", "types", "weight", "first_floor", "darkness"


class Header(msgspec.Struct):
    width: int
    height: int
    tilewidth: int
    tileheight: int
    orientation: str = "orthogonal"
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    infinite: bool = False
    backgroundcolor: str = ""


def _check_sides(path: str, width: int, height: int) -> None:
    if not all(SMALLEST <= side <= LARGEST for side in (width, height)):
        raise Mistake(
            f"{path}: a map has {SMALLEST} to {LARGEST} tiles on a side, not {width} x {height}"
        )


def _header(source: Source) -> Header:
    header, path = msgspec.convert(source.header, Header, strict=False), source.path
    if header.orientation != "orthogonal":
        raise Mistake(f"{path}: {header.orientation} maps are not supported, only orthogonal ones")
    if (header.tilewidth, header.tileheight) != (TILE, TILE):
        raise Mistake(
            f"{path}: tiles of {header.tilewidth} x {header.tileheight} pixels are not supported;"
            f" set the map's to {TILE} x {TILE}"
        )
    if not header.infinite:
        _check_sides(path, header.width, header.height)
    return header


def _extent(path: str, header: Header, layers: list[parser.Layer]) -> tuple[range, range]:
    """The columns and the rows. Those of an infinite map reach as far as its tiles."""
    if not header.infinite:
        return range(header.width), range(header.height)
    cells = {cell for layer in layers for cell, _ in gids_of(layer)}
    columns, rows = (
        range(min(places, default=0), max(places, default=-1) + 1)
        for places in ({x for x, _ in cells}, {y for _, y in cells})
    )
    _check_sides(path, len(columns), len(rows))
    return columns, rows


class Importer:
    """Its workshop collects the definitions that the maps need, and its files their sprites."""

    def __init__(self, files: api.Files) -> None:
        self.workshop = Workshop(files)
        self._library = Library(self.workshop)
        self._searched: set[Tileset] = set()

    def is_map(self, path: str) -> bool:
        """JSON files may also be tilesets or templates, or have nothing to do with Tiled."""
        kind = self._library.source(path, path).kind
        if kind == "map" or not path.lower().endswith(".json"):
            return True
        if kind not in ("tileset", "template"):
            self.workshop.warn(path, "it is not a map of Tiled's, so it is left out")
        return False

    def read(self, path: str) -> RoomFile:
        with blamed_on(path):
            return self._read(self._library.source(path, path, "map"))

    def _read(self, source: Source) -> RoomFile:
        path, header, properties = source.path, _header(source), tidied(source.properties())
        self.workshop.warn_of_others(path, properties, (*SETTINGS, "empty"))
        if header.backgroundcolor:
            self.workshop.warn(path, "a background colour is not supported, and is left out")
        for _, tileset in self._library.tilesets(source):
            if tileset not in self._searched:
                self._searched.add(tileset)
                self.workshop.warn_of_others(tileset.path, tileset.parsed.properties or ())
                with blamed_on(tileset.path):
                    define_things(self.workshop, tileset)
        layers = list(flattened(source.layers(), Style()))
        if len(layers) > MOST_LAYERS:
            raise Mistake(f"{path}: a map may have at most {MOST_LAYERS} layers")
        columns, rows = _extent(path, header, [layer for layer, _ in layers])
        self.workshop.allowed.covered.spend(len(columns) * len(rows), path)
        cells, furnishing = Cells(self.workshop, path), Furnishing(path, columns, rows)
        laying = Layers(self._library, source, cells, furnishing)
        for layer, style in layers:
            laying.lay(layer, style, header.renderorder)
        empty = keyword(properties.get("empty") or "ground", PAINTS)
        return furnishing.room(cells, empty, as_fields(path, properties, RoomFile, SETTINGS))
