"""Lays a map's layers, from the bottom up: tiles onto its cells, and objects into its room."""

import contextlib
import difflib
import functools
import itertools
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from PIL import Image

from torchfall.api import TILE, Cell, Layer, Mistake
from torchfall_levels.rooms import MARKS, PAINTS, Point
from torchfall_levels.tiled import schema
from torchfall_levels.tiled.cells import Cells
from torchfall_levels.tiled.furnishing import SPAWNING, Furnishing
from torchfall_levels.tiled.geometry import Rectangle, outline, turned
from torchfall_levels.tiled.gids import gids_of
from torchfall_levels.tiled.images import without_colour
from torchfall_levels.tiled.library import Library, Object, Tile, has_image
from torchfall_levels.tiled.limits import DEEPEST, LARGEST_SHEET, TokenBucket
from torchfall_levels.tiled.overlays import Overlay, Overlays
from torchfall_levels.tiled.properties import blocking, id_in, keyword, properties_of
from torchfall_levels.tiled.sources import Source
from torchfall_levels.tiled.things import FEET, defined_by
from torchfall_levels.tiled.warnings import Unusable
from torchfall_levels.tiled.workshop import ACROSS, DIAGONAL, DOWN, UNTINTED, Picture, Tint

OF_A_TILE = "tile", "thing", "blocks", "enemy", "prop"
CLASSES = *MARKS, "spawner", "path"
FULL_ID = re.compile(r"[\w-]+:[\w-]+")
"""No other game would have such a class."""
SLACK = 3
"""Pixels by which a collision shape may stray into a cell without blocking it."""


class Style(NamedTuple):
    """What a layer has of its own and from the groups around it."""

    x: float = 0
    y: float = 0
    tint: Tint = UNTINTED
    visible: bool = True

    def of(self, layer: schema.Layer) -> "Style":
        *colour, alpha = (part / 255 for part in schema.colour_of(layer.tintcolor))
        tint = tuple(
            a * b for a, b in zip(self.tint, (*colour, alpha * layer.opacity), strict=True)
        )
        x, y = self.x + layer.offsetx, self.y + layer.offsety
        return Style(x, y, tint, self.visible and layer.visible)


class Styled(NamedTuple):
    """A layer, out of its groups."""

    where: str
    layer: schema.Layer
    style: Style
    gids: dict[Cell, int]


def flattened(
    source: Source, listed: list[schema.Written], around: Style, cells: TokenBucket, depth: int = 0
) -> Iterator[Styled]:
    if depth > DEEPEST:
        raise Mistake(f"{source.path}: it is nested too deeply")
    for written in listed:
        where = f"{source.where(written)}: the layer {written.get('name', '')!r}"
        layer = schema.converted(where, written, schema.Layer)
        yield Styled(where, layer, style := around.of(layer), gids_of(where, layer, cells))
        yield from flattened(source, layer.layers, style, cells, depth + 1)


def _pixel(place: float) -> int:
    return math.floor(place + 0.5)


def _flipped(tile: Tile, flips: int, point: Point) -> Point:
    """A point of a tile, as shares of its picture's width and height."""
    x, y = point[0] / tile.size[0], point[1] / tile.size[1]
    x, y = (y, x) if flips & DIAGONAL else (x, y)
    return 1 - x if flips & ACROSS else x, 1 - y if flips & DOWN else y


def _origin(alignment: schema.Alignment) -> Point:
    """Where in its picture a tile object has its origin, as shares of the sides."""
    word = "bottomleft" if alignment == "unspecified" else alignment
    across, down = ("right" in word) - ("left" in word), ("bottom" in word) - ("top" in word)
    return (1 + across) / 2, (1 + down) / 2


@dataclass
class Stamp:
    """What a global id does on one layer. Its places are those that it has at cell (0, 0)."""

    point: Point = 0, 0
    paint: str = ""
    thing: str = ""
    picture: Picture | None = None
    corner: Cell = (0, 0)
    blocked: tuple[list[Cell], Layer] | None = None


class Layers:
    def __init__(self, library: Library, source: Source, furnishing: Furnishing) -> None:
        self._library, self._workshop, self._source = library, library.workshop, source
        self._warnings, self._furnishing = library.workshop.warnings, furnishing
        self.cells = Cells(library.workshop, source.path)
        self.overlays = Overlays(library.workshop, self.cells, furnishing)
        self._styled = functools.cache(self._style)
        self._number = 0
        """Of the layer that is being laid."""

    def lay(self, styled: Styled, render_order: str) -> None:
        where, layer, style, _ = styled
        self._number += 1
        self._warnings.of_others(where, properties_of(layer))
        if (layer.parallaxx, layer.parallaxy) != (1, 1):
            self._warnings.add(where, "parallax is not supported, and is left out")
        if layer.mode != "normal":
            self._warnings.add(where, "a blend mode is not supported, and is left out")
        if has_image(layer) and style.visible:
            read = functools.partial(self._image_layer, styled, self._number)
            self.overlays.image_layers.append((where, read))
        self._lay_tiles(styled, render_order)
        first, heights = len(self.overlays.objects), list[float]()
        for number, written in enumerate(layer.objects):
            where = f"{self._source.where(written)}: object {written.get('id', number + 1)}"
            with self._warnings.instead_of():
                found = self._library.object(where, self._source, written)
                self._lay_object(where, found, style)
                heights += [found.shape.y] * (len(self.overlays.objects) - first - len(heights))
        turns = sorted(range(len(heights)), key=lambda n: heights[n] * (layer.draworder != "index"))
        for turn, number in enumerate(turns):
            self.overlays.objects[first + number].order = self._number, turn

    def _image_layer(self, styled: Styled, number: int) -> Overlay:
        """As large as the map."""
        (where, layer, style, _), workshop = styled, self._workshop
        path, image = self._library.image(self._source, layer)
        picture = Picture(path, [without_colour(image, layer.transparentcolor)], [1000])
        image = workshop.styled(where, picture, 0, style.tint).frames[0]
        corner, size = self.overlays.corner, self.overlays.size
        x, y = _pixel(style.x + layer.x) - corner[0], _pixel(style.y + layer.y) - corner[1]
        lefts = range(x % -image.width, size[0], image.width) if layer.repeatx else [x]
        tops = range(y % -image.height, size[1], image.height) if layer.repeaty else [y]
        workshop.reserve(where, size, 1)
        whole = Image.new("RGBA", size)
        workshop.reserve(where, (1, 1), len(lefts) * len(tops))
        for place in itertools.product(lefts, tops):
            whole.paste(image, place)
        picture = Picture(f"{self._source.path} {number}", [whole], [1000])
        return Overlay(where, (number, 0), picture, *corner)

    def _style(self, tile: Tile, flips: int, tint: Tint, size: Cell) -> Picture:
        workshop, picture = self._workshop, tile.picture
        if size != tile.size:
            stretches = tile.tileset.parsed.fillmode == "stretch"
            picture = (workshop.resized if stretches else workshop.fitted)(
                tile.where, picture, size
            )
        return workshop.styled(tile.where, picture, flips, tint)

    def _blocked(
        self, tile: Tile, flips: int, place: Callable[[Point], Point]
    ) -> tuple[list[Cell], Layer]:
        """`place` says where a point of the picture lies, given as shares of its sides."""
        layer, cells = blocking(self._warnings, tile.where, tile.properties), set[Cell]()
        for box in tile.boxes() or [Rectangle(0, 0, *tile.size)] * (layer is not None):
            corners = [_flipped(tile, flips, corner) for corner in box.corners]
            within = [place((min(max(x, 0), 1), min(max(y, 0), 1))) for x, y in corners]
            cells.update(Rectangle.around(within).cells(SLACK))
        return sorted(cells), Layer.WALL if layer is None else layer

    def _stamp(self, where: str, style: Style, gid: int) -> Stamp:
        tile, flips = self._library.tile(where, self._source, gid)
        own, thing = defined_by(tile), id_in(tile.properties, "thing")
        paint = keyword(id_in(tile.properties, "tile"), PAINTS)
        if flips and (own or thing):
            self._warnings.add(where, f"{own or thing!r} cannot be flipped or turned")
        if not own:
            self._warnings.of_others(tile.tileset.path, tile.properties, OF_A_TILE)
            if paint or thing:
                return Stamp((style.x + TILE / 2, style.y + TILE / 2), paint, thing)
        tileset = tile.tileset.parsed
        size = (TILE, TILE) if tileset.tilerendersize == "grid" else tile.size
        width, height = size[::-1] if flips & DIAGONAL else size
        left, top = style.x + tileset.tileoffset.x, style.y + tileset.tileoffset.y + TILE - height
        if own:
            return Stamp((left + width // 2, top + height - FEET), thing=own)
        return Stamp(
            picture=self._styled(tile, flips, style.tint, size) if style.visible else None,
            corner=(round(left), round(top)),
            blocked=self._blocked(
                tile, flips, lambda share: (left + share[0] * width, top + share[1] * height)
            ),
        )

    def _lay_tiles(self, styled: Styled, render_order: str) -> None:
        (where, _, style, gids), cells = styled, self.cells
        stamps = dict.fromkeys(gids.values(), Stamp())
        for gid in stamps:
            with self._warnings.instead_of():
                stamps[gid] = self._stamp(where, style, gid)
        across, down = (-1 if word in render_order else 1 for word in ("left", "up"))
        for column, row in sorted(gids, key=lambda cell: (cell[1] * down, cell[0] * across)):
            stamp, left, top = stamps[gids[column, row]], column * TILE, row * TILE
            x, y = left + stamp.point[0], top + stamp.point[1]
            if stamp.paint:
                cells.paint(self._number, (int(x // TILE), int(y // TILE)), stamp.paint)
            if stamp.thing:
                with self._warnings.instead_of():
                    self._furnishing.put(f"{where} at {column}, {row}", stamp.thing, (x, y))
            if stamp.picture:
                x, y = stamp.corner
                cells.draw(self._number, stamp.picture, left + x, top + y)
            if stamp.blocked and (blocked := stamp.blocked[0]):
                cells.block(((column + x, row + y) for x, y in blocked), stamp.blocked[1])

    def _lay_object(self, where: str, found: Object, style: Style) -> None:
        shape, properties, tile, _ = found
        furnishing, kind = self._furnishing, shape.type or (tile.kind if tile else "")
        if (kind := keyword(kind, CLASSES)) == "spawner":
            properties = (tile.properties if tile else {}) | properties
        elif kind not in CLASSES:
            for meant in difflib.get_close_matches(kind[:20].lower(), CLASSES, 1, 0.75):
                self._warnings.add(where, f"its class is {kind!r}; did you mean {meant!r}?")
        self._warnings.of_others(where, properties, SPAWNING if kind == "spawner" else ())
        if tile:
            self._lay_tile_object(where, found, style, kind, properties)
            return
        points = [(style.x + x, style.y + y) for x, y in outline(where, shape)]
        name, centre = shape.name.strip(), Rectangle.around(points).centre
        if shape.polyline or (shape.polygon and (name or kind in ("path", "spawner"))):
            closed = points + points[:1] * bool(shape.polygon)
            name = furnishing.add_path(where, shape.id, name or f"path_{shape.id}", closed)
            if kind == "spawner":
                furnishing.add_spawner(where, {"path": name} | properties, points[0])
            elif kind not in ("", "path"):
                self._warnings.add(where, f"it is a path, so its class {kind!r} has no effect")
        elif kind == "spawner":
            furnishing.add_spawner(where, properties, centre)
        elif name and kind in ("", "path") and shape.point:
            furnishing.add_path(where, shape.id, name, [centre])
            if name.lower() in MARKS:
                self._warnings.add(where, f"{name!r} is its name, and only a class makes it that")
        elif kind:
            furnishing.put(where, kind, centre)
        else:
            reason = "it has no class" if shape.text is None else "text is not supported"
            raise Unusable(f"{where}: {reason}")

    def _lay_tile_object(
        self, where: str, found: Object, style: Style, kind: str, properties: dict[str, Any]
    ) -> None:
        shape, _, tile, flips = found
        assert tile
        width, height = shape.width or tile.size[0], shape.height or tile.size[1]
        if not (1 <= width <= LARGEST_SHEET and 1 <= height <= LARGEST_SHEET):
            raise Unusable(f"{where}: a tile object has 1 to {LARGEST_SHEET:,} pixels on a side")
        origin, shift = _origin(tile.tileset.parsed.objectalignment), tile.tileset.parsed.tileoffset
        left, top = shift.x / tile.size[0] - origin[0], shift.y / tile.size[1] - origin[1]

        def place(share: Point) -> Point:
            point = (left + share[0]) * width, (top + share[1]) * height
            ((x, y),) = turned(where, shape, [point])
            return style.x + x, style.y + y

        box = Rectangle.around([place(corner) for corner in Rectangle(0, 0, 1, 1).corners])
        own = defined_by(tile)
        thing = kind if shape.type else own or id_in(tile.properties, "thing") or kind
        feet = FEET if own and thing == own else min(TILE, box.bottom - box.top) / 2
        if kind == "spawner":
            self._furnishing.add_spawner(where, properties, (box.centre[0], box.bottom - feet))
            return
        is_certain = thing and (thing in (own, *MARKS) or FULL_ID.fullmatch(thing))
        if is_certain and (flips or shape.rotation or (width, height) != tile.size):
            self._warnings.add(where, f"{thing!r} cannot be flipped, turned or resized")
        if thing:
            self._furnishing.put(where, thing, (box.centre[0], box.bottom - feet))
        if is_certain:
            return
        # A class may be another game's, and then the picture stands in. A thing needs none.
        with contextlib.suppress(Mistake) if thing else contextlib.nullcontext():
            blocked, layer = self._blocked(tile, flips, place)
            if not thing:
                self._warnings.of_others(where, tile.properties, ("blocks",))
                self.cells.block(blocked, layer)
            if style.visible and shape.visible:
                tint = *style.tint[:3], style.tint[3] * shape.opacity
                picture = self._styled(tile, flips, tint, (round(width), round(height)))
                overlay = self._overlay(where, picture, shape.rotation % 360, box)
                overlay.stands_in_for = thing
                overlay.blocked = dict.fromkeys(blocked if thing else (), layer)
                self.overlays.objects.append(overlay)

    def _overlay(self, where: str, picture: Picture, angle: float, box: Rectangle) -> Overlay:
        (left, top), (width, height) = self.overlays.corner, self.overlays.size
        if not (left < box.right and box.left < left + width) or not (
            top < box.bottom and box.top < top + height
        ):
            raise Unusable(f"{where}: it is outside of the map")
        if angle:
            picture = self._workshop.changed(
                where, picture, float(angle), lambda frame: frame.rotate(-angle, expand=True)
            )
        (x, y), (width, height) = box.centre, picture.size
        return Overlay(where, (0, 0), picture, _pixel(x - width / 2), _pixel(y - height / 2))
