"""Reads a mod's maps. Whatever a file holds, it gives a room or a `Mistake` that names it."""

from collections.abc import Iterable, Sequence

from torchfall import api
from torchfall.api import TILE, Mistake
from torchfall_levels import room_reading
from torchfall_levels.rooms import LARGEST, PAINTS, SMALLEST, MapRoom, RoomFile
from torchfall_levels.tiled import schema
from torchfall_levels.tiled.furnishing import Furnishing
from torchfall_levels.tiled.layers import Layers, Style, Styled, flattened
from torchfall_levels.tiled.library import Library, Tileset
from torchfall_levels.tiled.pockets import close_pockets
from torchfall_levels.tiled.properties import as_fields, id_in, keyword, properties_of
from torchfall_levels.tiled.sources import Source
from torchfall_levels.tiled.things import define_things
from torchfall_levels.tiled.workshop import Workshop

SETTINGS = "name", "description", "types", "weight", "first_floor", "darkness"


def _header(source: Source) -> schema.Map:
    path = source.path
    header = schema.converted(source.where(source.root), source.root, schema.Map)
    if header.orientation != "orthogonal":
        raise Mistake(f"{path}: {header.orientation} maps are not supported, only orthogonal ones")
    if (header.tilewidth, header.tileheight) != (TILE, TILE):
        raise Mistake(
            f"{path}: tiles of {header.tilewidth} x {header.tileheight} pixels are not supported;"
            f" set the map's to {TILE} x {TILE}"
        )
    return header


def _extent(path: str, header: schema.Map, layers: Sequence[Styled]) -> list[range]:
    """The columns and the rows. A map that is infinite or too large reaches as far as its tiles,
    and one that is too small gets empty cells all around.
    """
    spans = [range(header.width), range(header.height)]
    cells = [cell for layer in layers for cell in layer.gids]
    if cells and (header.infinite or max(map(len, spans)) > LARGEST):
        spans = [range(min(places), max(places) + 1) for places in zip(*cells, strict=True)]
    width, height = (span.stop - span.start for span in spans)
    if max(width, height) > LARGEST:
        raise Mistake(f"{path}: a map has up to {LARGEST} tiles on a side, not {width} x {height}")
    lacks = [max(0, SMALLEST - len(span)) for span in spans]
    return [
        range(span.start - lack // 2, span.stop + (lack + 1) // 2)
        for span, lack in zip(spans, lacks, strict=True)
    ]


class Map:
    """Making one lays its layers. `room` adds what it could do without, as far as limits allow."""

    def __init__(self, library: Library, source: Source) -> None:
        self._workshop, self._path, header = library.workshop, source.path, _header(source)
        path, warnings, allowed = source.path, library.workshop.warnings, library.workshop.allowed
        properties = properties_of(header)
        warnings.of_others(path, properties, (*SETTINGS, "empty"))
        self._settings = as_fields(warnings, path, properties, RoomFile, SETTINGS)
        self._empty = keyword(id_in(properties, "empty"), PAINTS) or "ground"
        if header.backgroundcolor:
            warnings.add(path, "a background colour is not supported, and is left out")
        layers = list(flattened(source, header.layers, Style(), allowed.cells))
        columns, rows = _extent(path, header, layers)
        allowed.covered.spend(len(columns) * len(rows), path)
        self._furnishing = furnishing = Furnishing(warnings, path, columns, rows)
        self._layers = Layers(library, source, furnishing)
        for layer in layers:
            self._layers.lay(layer, header.renderorder)
        meaning = self._layers.cells.meaning
        furnishing.lay({cell: meaning(cell, self._empty) for cell in furnishing.cells()})
        self._layers.overlays.reserve()

    def room(self) -> MapRoom:
        furnishing, namespace = self._furnishing, self._workshop.files.namespace
        self._layers.overlays.place()
        with self._workshop.warnings.instead_of(Mistake, "the game digs to tiles that are cut off"):
            has_doors = bool(self._settings.get("types", True))
            close_pockets(self._layers.cells, furnishing, self._empty, has_doors=has_doors)
        stand_ins = {
            id if ":" in id else f"{namespace}:{id}": tuple(placed)
            for id, placed in furnishing.stand_ins.items()
        }
        fields = room_reading.fields_of(self._path, furnishing.room(self._settings))
        return MapRoom(**fields, stand_ins=stand_ins)


class Importer:
    """Its workshop collects the definitions that the maps need, and its files their sprites."""

    def __init__(self, files: api.Files) -> None:
        self.workshop = Workshop(files)
        self._library, self._warnings = Library(self.workshop), self.workshop.warnings
        self._searched: set[Tileset] = set()

    def maps_among(self, paths: Iterable[str]) -> list[str]:
        """JSON files may also be tilesets or templates, exports, or nothing of Tiled's."""
        by_id: dict[str, str] = {}
        for path in sorted(paths, key=lambda path: path.lower().rpartition(".")[2], reverse=True):
            kind = self._library.source(path, path).kind
            if kind == "map" or not path.lower().endswith(".json"):
                if (first := by_id.setdefault(room_reading.id_of(path), path)) != path:
                    self._warnings.add(path, f"{first} has the same id, so it is left out")
            elif kind not in ("tileset", "template"):
                self._warnings.add(path, "it is not a map of Tiled's, so it is left out")
        return sorted(by_id.values())

    def read(self, path: str) -> Map:
        source = self._library.source(path, path, "map")
        _header(source)
        for _, tileset in self._library.tilesets(source):
            if isinstance(tileset, Mistake):
                self._warnings.say(f"{tileset}, so it is left out")
            elif tileset not in self._searched:
                self._searched.add(tileset)
                self._warnings.of_others(tileset.path, properties_of(tileset.parsed))
                define_things(self.workshop, tileset)
        return Map(self._library, source)
