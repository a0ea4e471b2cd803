"""Lays a map's layers, from the bottom up: tiles onto its cells, and objects into its room."""

import functools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pytiled_parser as parser
from pytiled_parser import tiled_object as shapes

from torchfall import api
from torchfall.api import TILE, Cell, Layer, Mistake
from torchfall_levels.documents import PAINTS
from torchfall_levels.rooms import MARKS, Point
from torchfall_levels.tiled.cells import NAME, TAGS, Cells, cells_under
from torchfall_levels.tiled.furnishing import SPAWNING, Furnishing
from torchfall_levels.tiled.library import Library, Object, Rectangle, Tile, outline, turned
from torchfall_levels.tiled.limits import LARGEST_TILE
from torchfall_levels.tiled.properties import blocking, keyword, tidied
from torchfall_levels.tiled.sources import Source, blamed_on
from torchfall_levels.tiled.things import FEET, defined_by
from torchfall_levels.tiled.workshop import (
    ACROSS,
    DIAGONAL,
    DOWN,
    UNTINTED,
    Picture,
    Tint,
    name_of,
)

OF_A_TILE = "tile", "thing", "blocks", "enemy", "prop"
ALIGNMENTS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1), "unspecified": (0, 1),
}  # fmt: skip
"""Where in its picture a tile object has its origin."""


class Style(NamedTuple):
    """What a layer has of its own and from the groups around it."""

    x: float = 0
    y: float = 0
    tint: Tint = UNTINTED
    visible: bool = True

    def of(self, layer: parser.Layer) -> "Style":
        *colour, alpha = (part / 255 for part in layer.tint_color or (255,) * 4)
        tint = tuple(
            a * b for a, b in zip(self.tint, (*colour, alpha * layer.opacity), strict=True)
        )
        x, y = self.x + layer.offset.x, self.y + layer.offset.y
        return Style(x, y, tint, self.visible and bool(layer.visible))


def flattened(layers: list[parser.Layer], around: Style) -> Iterator[tuple[parser.Layer, Style]]:
    for layer in layers:
        yield layer, (style := around.of(layer))
        if isinstance(layer, parser.LayerGroup):
            yield from flattened(layer.layers or [], style)


def gids_of(layer: parser.Layer) -> Iterator[tuple[Cell, int]]:
    if isinstance(layer, parser.TileLayer):
        parts = [(*each.coordinates, each.data) for each in layer.chunks or ()]
        for left, top, rows in parts or [(0, 0, layer.data or [])]:
            for y, row in enumerate(rows, int(top)):
                yield from (((x, y), gid) for x, gid in enumerate(row, int(left)) if gid)


def _flipped(tile: Tile, flips: int, point: Point) -> Point:
    """A point of a tile, as shares of its picture's width and height."""
    x, y = point[0] / tile.size[0], point[1] / tile.size[1]
    x, y = (y, x) if flips & DIAGONAL else (x, y)
    return 1 - x if flips & ACROSS else x, 1 - y if flips & DOWN else y


def _blocked(tile: Tile, flips: int, place: Callable[[Point], Point]) -> tuple[list[Cell], Layer]:
    """`place` says where a point of the picture lies, given as shares of its sides."""
    layer, whole = blocking(tile.where, tile.properties), Rectangle(0, 0, *tile.size)
    cells = set[Cell]()
    for box in tile.boxes() or [whole] * (layer is not None):
        corners = [_flipped(tile, flips, corner) for corner in box.corners]
        within = [place((min(max(x, 0), 1), min(max(y, 0), 1))) for x, y in corners]
        cells.update(cells_under(Rectangle.around(within)))
    return sorted(cells), Layer.WALL if layer is None else layer


@dataclass
class Stamp:
    """What a global id does on one layer. Its places are those that it has at cell (0, 0)."""

    point: Point
    paint: str = ""
    thing: str = ""
    picture: Picture | None = None
    corner: Cell = (0, 0)
    blocked: tuple[list[Cell], Layer] | None = None


class Layers:
    def __init__(
        self, library: Library, source: Source, cells: Cells, furnishing: Furnishing
    ) -> None:
        self._library, self._workshop, self._source = library, library.workshop, source
        self._cells, self._furnishing = cells, furnishing
        self._styled = functools.cache(self._style)

    def lay(self, layer: parser.Layer, style: Style, render_order: str) -> None:
        origin = self._source.origins[layer.id or 0]
        where = f"{origin.where}: the layer {layer.name!r}"
        self._workshop.warn_of_others(where, tidied(layer.properties))
        for feature, used in {
            "an image layer": isinstance(layer, parser.ImageLayer),
            "parallax": tuple(layer.parallax_factor) != (1, 1),
            "a blend mode": origin.written.get("mode", "normal") != "normal",
        }.items():
            if used:
                self._workshop.warn(where, f"{feature} is not supported, and is left out")
        with blamed_on(where):
            self._lay_tiles(where, layer, style, render_order)
        for each in getattr(layer, "tiled_objects", ()):
            origin = self._source.origins[each.id]
            id = str(origin.written.get("id", each.id))
            with blamed_on(where := f"{origin.where}: object {id}"):
                if float(origin.written.get("opacity", 1)) != 1:
                    self._workshop.warn(where, "its own opacity is not supported, and is left out")
                self._lay_object(where, id, self._library.resolved(self._source, each), style)

    def _style(self, tile: Tile, flips: int, tint: Tint, size: Cell) -> Picture:
        workshop, picture = self._workshop, tile.picture
        if size != tile.size:
            if tile.tileset.parsed.fill_mode != "stretch":
                workshop.warn(tile.tileset.path, "only the fill mode `stretch` is supported")
            picture = workshop.resized(tile.where, picture, size)
        return workshop.styled(tile.where, picture, flips, tint)

    def _stamp(self, where: str, style: Style, gid: int) -> Stamp:
        tile, flips = self._library.tile(where, self._source, gid)
        tileset = tile.tileset.parsed
        size = (TILE, TILE) if tileset.tile_render_size == "grid" else tile.size
        width, height = size[::-1] if flips & DIAGONAL else size
        shift = tileset.tile_offset or (0, 0)
        left, top = style.x + shift[0], style.y + shift[1] + TILE - height
        if flips and (thing := defined_by(tile) or tile.properties.get("thing")):
            self._workshop.warn(where, f"{thing!r} cannot be flipped or turned")
        if thing := defined_by(tile):
            return Stamp((left + width // 2, top + height - FEET), thing=thing)
        self._workshop.warn_of_others(tile.tileset.path, tile.properties, OF_A_TILE)
        stamp = Stamp((style.x + TILE / 2, style.y + TILE / 2))
        stamp.paint = keyword(tile.properties.get("tile", ""), PAINTS)
        stamp.thing = str(tile.properties.get("thing", ""))
        if not (stamp.paint or stamp.thing):
            stamp.blocked = _blocked(
                tile, flips, lambda share: (left + share[0] * width, top + share[1] * height)
            )
            stamp.corner = round(left), round(top)
            stamp.picture = self._styled(tile, flips, style.tint, size) if style.visible else None
        return stamp

    def _lay_tiles(self, where: str, layer: parser.Layer, style: Style, render_order: str) -> None:
        stamp_of = functools.cache(functools.partial(self._stamp, where, style))
        across, down = (-1 if word in render_order else 1 for word in ("left", "up"))
        ordered = sorted(gids_of(layer), key=lambda each: (each[0][1] * down, each[0][0] * across))
        for (column, row), gid in ordered:
            stamp, left, top = stamp_of(gid), column * TILE, row * TILE
            x, y = left + stamp.point[0], top + stamp.point[1]
            if stamp.paint:
                self._cells.paint((math.floor(x / TILE), math.floor(y / TILE)), stamp.paint)
            if stamp.thing:
                self._furnishing.put(f"{where} at {column}, {row}", stamp.thing, (x, y))
            if stamp.picture:
                self._cells.draw(stamp.picture, left + stamp.corner[0], top + stamp.corner[1])
            if stamp.blocked and (cells := stamp.blocked[0]):
                self._cells.block(((column + x, row + y) for x, y in cells), stamp.blocked[1])

    def _lay_object(self, where: str, id: str, found: Object, style: Style) -> None:
        shape, tile, properties = found.shape, found.tile, tidied(found.shape.properties)
        kind = keyword(shape.class_ or (tile.kind if tile else ""), ("spawner", "path"))
        if kind == "spawner":
            properties = (tile.properties if tile else {}) | properties
        self._workshop.warn_of_others(where, properties, SPAWNING if kind == "spawner" else ())
        if tile:
            self._lay_tile_object(where, found, tile, style, kind, properties)
            return
        points = [(style.x + x, style.y + y) for x, y in outline(shape)]
        name, centre = shape.name.strip(), Rectangle.around(points).centre
        is_line = isinstance(shape, shapes.Polyline | shapes.Polygon)
        if is_line and (name or kind in ("path", "spawner") or isinstance(shape, shapes.Polyline)):
            closing = points[:1] if isinstance(shape, shapes.Polygon) else []
            self._furnishing.add_path(where, id, name := name or f"path_{id}", points + closing)
            if kind == "spawner":
                self._furnishing.add_spawner(where, {"path": name} | properties, points[0])
            elif kind not in ("", "path"):
                self._workshop.warn(where, f"it is a path, so its class {kind!r} has no effect")
        elif kind == "spawner":
            self._furnishing.add_spawner(where, properties, centre)
        elif name and kind in ("", "path") and isinstance(shape, shapes.Point):
            self._furnishing.add_path(where, id, name, [centre])
            if name.lower() in MARKS:
                self._workshop.warn(where, f"{name!r} is its name, and only a class makes it that")
        elif kind:
            self._furnishing.put(where, kind, centre)
        else:
            reason = (
                "text is not supported" if isinstance(shape, shapes.Text) else "it has no class"
            )
            self._workshop.warn(where, f"{reason}, so it is left out")

    def _lay_tile_object(
        self, where: str, found: Object, tile: Tile, style: Style, kind: str,
        properties: dict[str, object],
    ) -> None:  # fmt: skip
        shape, tileset = found.shape, tile.tileset.parsed
        width, height = shape.size.width or tile.size[0], shape.size.height or tile.size[1]
        if not (1 <= width <= LARGEST_TILE and 1 <= height <= LARGEST_TILE):
            raise Mistake(f"{where}: a tile object has 1 to {LARGEST_TILE} pixels on a side")
        origin, shift = (
            ALIGNMENTS[tileset.alignment or "unspecified"],
            tileset.tile_offset or (0, 0),
        )
        left, top = (shift[axis] / tile.size[axis] - origin[axis] for axis in (0, 1))

        def place(share: Point) -> Point:
            ((x, y),) = turned(shape, [((left + share[0]) * width, (top + share[1]) * height)])
            return style.x + x, style.y + y

        box = Rectangle.around([place(corner) for corner in Rectangle(0, 0, 1, 1).corners])
        own = defined_by(tile)
        thing = kind if shape.class_ else own or str(tile.properties.get("thing", "")) or kind
        feet = FEET if own and thing == own else min(TILE, box.bottom - box.top) / 2
        if kind == "spawner":
            self._furnishing.add_spawner(where, properties, (box.centre[0], box.bottom - feet))
        elif thing:
            if found.flips or shape.rotation or (width, height) != tile.size:
                self._workshop.warn(where, f"{thing!r} cannot be flipped, turned or resized")
            self._furnishing.put(where, thing, (box.centre[0], box.bottom - feet))
        else:
            self._workshop.warn_of_others(where, tile.properties, ("blocks",))
            self._cells.block(*_blocked(tile, found.flips, place))
            if style.visible and shape.visible:
                picture = self._styled(tile, found.flips, style.tint, (round(width), round(height)))
                self._stand(where, picture, shape.rotation % 360, box)

    def _stand(self, where: str, picture: Picture, angle: float, box: Rectangle) -> None:
        """A picture that players walk behind."""
        workshop = self._workshop
        if angle:
            picture = workshop.changed(
                where, picture, float(angle), lambda frame: frame.rotate(-angle, expand=True)
            )
        (width, height), (x, y) = picture.size, box.centre
        name, anchor = name_of("standing", picture.recipe), (width // 2, height - FEET)
        sprite = workshop.sprite(where, name, {"idle": picture}, anchor)
        workshop.define(self._source.path, api.Prop(name, name=NAME, tags=TAGS, sprite=sprite))
        self._furnishing.put(where, name, (x - width / 2 + anchor[0], y - height / 2 + anchor[1]))
