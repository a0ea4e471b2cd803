"""What maps refer to: tilesets, templates and images. Each is read once, from the mod's files."""

import copy
import io
import math
import posixpath
from bisect import bisect
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import pytiled_parser as parser
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile
from pytiled_parser import tiled_object as shapes

from torchfall.api import Mistake
from torchfall_levels.rooms import Point
from torchfall_levels.tiled.limits import FARTHEST, LARGEST_TILE, MOST_FRAMES
from torchfall_levels.tiled.properties import tidied
from torchfall_levels.tiled.sources import Source, blamed_on, source_of
from torchfall_levels.tiled.workshop import FLIPS, LONGEST_FRAME, Picture, Workshop

NUMBER_BITS = (1 << 28) - 1  # the flag above them is for hexagonal maps, yet may be left set
OVERRIDES = {
    "name": {"name"}, "class_": {"type", "class"}, "size": {"width", "height"},
    "rotation": {"rotation"}, "visible": {"visible"},
}  # fmt: skip
"""The fields of a template's object, with the values of an instance that replace them."""


class Rectangle(NamedTuple):
    """In pixels, with y down, as Tiled counts."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: list[Point]) -> "Rectangle":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for y in (self.top, self.bottom) for x in (self.left, self.right)]

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def turned(shape: shapes.TiledObject, points: list[Point]) -> list[Point]:
    """Where points of an object come to lie. It turns clockwise around its origin."""
    turn = complex(math.cos(angle := math.radians(shape.rotation)), math.sin(angle))
    places = [complex(*shape.coordinates) + complex(x, y) * turn for x, y in points]
    if not all(abs(place) < FARTHEST for place in places):
        raise ValueError("an object is too far away")
    return [(round(place.real, 4), round(place.imag, 4)) for place in places]


def outline(shape: shapes.TiledObject) -> list[Point]:
    if isinstance(shape, shapes.Polyline | shapes.Polygon):
        return turned(shape, [(x, y) for x, y in shape.points])
    return turned(shape, Rectangle(0, 0, *shape.size).corners)


class Tile:
    def __init__(self, tileset: "Tileset", parsed: parser.Tile) -> None:
        self.tileset, self._parsed = tileset, parsed
        self.where = f"{tileset.path}: tile {parsed.id} of {tileset.parsed.name!r}"
        self.properties, self.kind = tidied(parsed.properties), parsed.class_ or ""

    @cached_property
    def _frames(self) -> list[tuple["Tile", int]]:
        written = self._parsed.animation or [parser.Frame(self._parsed.id, 1000)]
        if len(written) > MOST_FRAMES:
            raise Mistake(f"{self.where}: an animation may have at most {MOST_FRAMES} frames")
        if not all(0 < frame.duration <= LONGEST_FRAME for frame in written):
            raise Mistake(f"{self.where}: a frame lasts 1 to {LONGEST_FRAME:,} ms")
        return [(self.tileset.tile(self.where, id), int(duration)) for id, duration in written]

    @cached_property
    def _cutting(self) -> tuple[Path, tuple[int, int, int, int]]:
        tile, sheet = self._parsed, self.tileset.parsed
        if sheet.image:
            width, height, gap = sheet.tile_width, sheet.tile_height, sheet.spacing
            across = sheet.columns or (
                (self.tileset.image(sheet.image).width - sheet.margin + gap) // (width + gap)
            )
            row, column = divmod(tile.id, across)
            x, y = sheet.margin + column * (width + gap), sheet.margin + row * (height + gap)
        elif tile.image:
            x, y, width, height = tile.x, tile.y, tile.width, tile.height
            if not (width and height):
                width, height = self.tileset.image(tile.image).size
        else:
            raise Mistake(f"{self.where}: it has no image")
        if not (0 < width <= LARGEST_TILE and 0 < height <= LARGEST_TILE):
            raise Mistake(f"{self.where}: a tile has 1 to {LARGEST_TILE} pixels on a side")
        return sheet.image or tile.image or Path(), (x, y, x + width, y + height)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Frames of different sizes share their bottom left corner."""
        boxes = [frame._cutting[1] for frame, _ in self._frames]
        return max(box[2] - box[0] for box in boxes), max(box[3] - box[1] for box in boxes)

    @cached_property
    def picture(self) -> Picture:
        self.tileset.library.workshop.reserve(self.where, self.size, len(self._frames))
        frames, recipe, unseen = [], [], self.tileset.parsed.transparent_color
        for frame, duration in self._frames:
            path, box = frame._cutting
            image = self.tileset.image(path)
            if min(box) < 0 or box[2] > image.width or box[3] > image.height:
                raise Mistake(f"{frame.where}: it lies outside of {path.name}")
            cutting = image.crop(box)
            if unseen:
                plain = Image.new("RGB", cutting.size, unseen[:3])
                bands = ImageChops.difference(cutting.convert("RGB"), plain).split()
                differs = ImageChops.lighter(bands[0], ImageChops.lighter(*bands[1:]))
                seen = differs.point([0] + [255] * 255)
                cutting.putalpha(ImageChops.darker(cutting.getchannel("A"), seen))
            frames.append(Image.new("RGBA", self.size))
            frames[-1].paste(cutting, (0, self.size[1] - cutting.height))
            recipe.append((beside(self.tileset.path, path.as_posix()).lower(), box, duration))
        return Picture(f"{recipe} {unseen}", frames, [duration for _, duration in self._frames])

    def boxes(self) -> list[Rectangle]:
        """Around each collision shape that is drawn on it or on one of its frames."""
        boxes = []
        for tile in dict.fromkeys((self, *(frame for frame, _ in self._frames))):
            for each in getattr(tile._parsed.objects, "tiled_objects", ()):
                self.tileset.library.workshop.allowed.shapes.spend(1, self.where)
                shape = self.tileset.library.resolved(self.tileset.source, each).shape
                left, top, right, bottom = Rectangle.around(outline(shape))
                lift = self.size[1] - (tile._cutting[1][3] - tile._cutting[1][1])
                if (left, top) != (right, bottom):
                    boxes.append(Rectangle(left, top + lift, right, bottom + lift))
        return boxes


class Tileset:
    def __init__(self, library: "Library", source: Source, parsed: parser.Tileset) -> None:
        self.library, self.source, self.parsed, self.path = library, source, parsed, source.path
        self.described = {id: Tile(self, each) for id, each in (parsed.tiles or {}).items()}
        self._tiles = dict(self.described)

    def image(self, path: Path) -> Image.Image:
        return self.library.image(self.path, beside(self.path, path.as_posix()))

    def tile(self, where: str, id: int) -> Tile:
        if id not in self._tiles:
            if not self.parsed.image or not 0 <= id < (self.parsed.tile_count or NUMBER_BITS):
                raise Mistake(f"{where}: the tileset {self.parsed.name!r} has no tile {id}")
            self._tiles[id] = Tile(self, parser.Tile(id=id))
        return self._tiles[id]


class Object(NamedTuple):
    """An object with all that its template gives it."""

    shape: shapes.TiledObject
    tile: Tile | None = None
    flips: int = 0


def beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative.replace("\\", "/")))


class Library:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.tilesets = cache(self._tilesets)
        self._sources: dict[str, Source] = {}
        self._images: dict[str, Image.Image] = {}
        self._external, self._template = cache(self._read_tileset), cache(self._read_template)

    def _bytes(self, where: str, path: str) -> bytes:
        try:
            return self.workshop.files.attachment(path)
        except Mistake as mistake:
            raise Mistake(f"{where}: {mistake}") from None

    def source(self, where: str, path: str, kind: str = "") -> Source:
        if (key := path.lower()) not in self._sources:
            data = self._bytes(where, path)
            self._sources[key] = source_of(path, data, self.workshop.allowed.cells)
        if kind and self._sources[key].kind != kind:
            raise Mistake(f"{path}: it is not a {kind} of Tiled's")
        return self._sources[key]

    def image(self, where: str, path: str) -> Image.Image:
        if not (key := path.lower()).endswith(".png"):
            raise Mistake(f"{where}: {path} is not supported; images must be PNG")
        if key not in self._images:
            try:
                image = PngImageFile(io.BytesIO(self._bytes(where, path)))
                self.workshop.allowed.images.spend(image.width * image.height, path)
                self._images[key] = image.convert("RGBA")
            except (OSError, SyntaxError, ValueError):
                raise Mistake(f"{path}: it is not a PNG image, or it is damaged") from None
        return self._images[key]

    def _read_tileset(self, source: Source) -> Tileset:
        with blamed_on(source.path):
            return Tileset(self, source, source.tileset())

    def _listed(self, source: Source) -> Iterator[tuple[int, Tileset]]:
        for first, each in source.tilesets():
            if isinstance(each, str):
                path = beside(source.path, each)
                yield first, self._external(self.source(source.path, path, "tileset"))
            else:
                yield first, Tileset(self, source, each)

    def _tilesets(self, source: Source) -> list[tuple[int, Tileset]]:
        return sorted(self._listed(source), key=lambda entry: entry[0])

    def tile(self, where: str, source: Source, gid: int) -> tuple[Tile, int]:
        """What a global id means in a map or a template, and how that is flipped."""
        tilesets, number = self.tilesets(source), gid & NUMBER_BITS
        if not (place := bisect(tilesets, number, key=lambda entry: entry[0])):
            raise Mistake(f"{where}: no tileset has the tile {number}")
        first, tileset = tilesets[place - 1]
        return tileset.tile(where, number - first), gid & sum(FLIPS)

    def _own(self, source: Source, shape: shapes.TiledObject) -> Object:
        if isinstance(shape, shapes.Tile) and shape.gid:
            return Object(shape, *self.tile(source.origins[shape.id].where, source, shape.gid))
        return Object(shape)

    def _read_template(self, source: Source) -> Object:
        with blamed_on(source.path):
            return self._own(source, source.template())

    def resolved(self, source: Source, shape: shapes.TiledObject) -> Object:
        origin, own = source.origins[shape.id], self._own(source, shape)
        if not (relative := origin.written.get("template")):
            return own
        path = beside(source.path, relative)
        template = self._template(self.source(origin.where, path, "template"))
        base = own if origin.written.keys() & {"gid", "polyline", "polygon"} else template
        merged = copy.copy(base.shape)
        merged.id, merged.coordinates = shape.id, shape.coordinates
        merged.properties = tidied(template.shape.properties) | tidied(shape.properties)
        for field, keys in OVERRIDES.items():
            giver = shape if keys & origin.written.keys() else template.shape
            setattr(merged, field, getattr(giver, field))
        return base._replace(shape=merged)
