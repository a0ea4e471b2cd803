"""What maps refer to: tilesets, templates and images. Each is read once, from the mod's files."""

import base64
import posixpath
from bisect import bisect
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from PIL import Image

from torchfall.api import Mistake
from torchfall_levels.tiled import schema
from torchfall_levels.tiled.geometry import Rectangle, outline
from torchfall_levels.tiled.images import decoded, without_colour
from torchfall_levels.tiled.limits import LARGEST_SHEET
from torchfall_levels.tiled.properties import properties_of
from torchfall_levels.tiled.schema import Written, colour_of, converted
from torchfall_levels.tiled.sources import Source, source_of
from torchfall_levels.tiled.warnings import Unusable
from torchfall_levels.tiled.workshop import FLIPS, Picture, Workshop, name_of

NUMBER_BITS = (1 << 28) - 1  # the flag above them is for hexagonal maps, yet may be left set
OUTLINES = {"gid", "polyline", "polygon"}
"""An instance with one of these has none of them from its template."""
UNSEEN = "Color(red={}, green={}, blue={}, alpha={})"
"""A transparent colour in a recipe, and so in the ids by which saves name tiles."""


def beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative.replace("\\", "/")))


def has_image(part: schema.Pictured) -> bool:
    return bool(part.image or part.imagedata)


class Tile:
    def __init__(self, tileset: "Tileset", parsed: schema.Tile) -> None:
        self.tileset, self._parsed, self._library = tileset, parsed, tileset.library
        self.where = f"{tileset.path}: tile {parsed.id} of {tileset.parsed.name!r}"
        self.properties, self.kind = properties_of(parsed), parsed.type
        self._pictured = tileset.parsed if has_image(tileset.parsed) else parsed

    @cached_property
    def _frames(self) -> list[tuple["Tile", int]]:
        """In Tiled, a frame that lasts 0 ms is where the animation stops."""
        written = [(frame.tileid, frame.duration) for frame in self._parsed.animation]
        still = next((id for id, duration in written if not duration), None)
        if still is not None or not written:
            written = [(self._parsed.id if still is None else still, 1000)]
        return [(self.tileset.tile(self.where, id), duration) for id, duration in written]

    @cached_property
    def _image(self) -> tuple[str, Image.Image]:
        if not has_image(self._pictured):
            raise Unusable(f"{self.where}: it has no image")
        return self._library.image(self.tileset.source, self._pictured)

    @property
    def _image_size(self) -> tuple[int, int]:
        """A tile that only marks a place needs no image, as its size is written down."""
        try:
            return self._image[1].size
        except Mistake:
            if not self._parsed.imagewidth:
                raise
            return self._parsed.imagewidth, self._parsed.imageheight

    @cached_property
    def _own_size(self) -> tuple[int, int]:
        tile, sheet = self._parsed, self.tileset.parsed
        if has_image(sheet):
            size = sheet.tilewidth, sheet.tileheight
        else:
            width, height = self._image_size
            size = tile.width or width, tile.height or height
        if not all(0 < side <= LARGEST_SHEET for side in size):
            raise Unusable(f"{self.where}: a tile has 1 to {LARGEST_SHEET:,} pixels on a side")
        return size

    @cached_property
    def _box(self) -> tuple[int, int, int, int]:
        """Its part of its image."""
        tile, sheet, (path, image) = self._parsed, self.tileset.parsed, self._image
        x, y, (width, height), gap = tile.x, tile.y, self._own_size, sheet.spacing
        if has_image(sheet):
            fitting = max(1, (image.width - sheet.margin + gap) // (width + gap))
            row, column = divmod(tile.id, min(sheet.columns or fitting, fitting))
            x, y = sheet.margin + column * (width + gap), sheet.margin + row * (height + gap)
        if min(x, y) < 0 or x + width > image.width or y + height > image.height:
            raise Unusable(f"{self.where}: it lies outside of {posixpath.basename(path)}")
        return x, y, x + width, y + height

    @cached_property
    def size(self) -> tuple[int, int]:
        """Frames of different sizes share their bottom left corner."""
        widths, heights = zip(*(frame._own_size for frame, _ in self._frames), strict=True)
        return max(widths), max(heights)

    @cached_property
    def picture(self) -> Picture:
        self._library.workshop.reserve(self.where, self.size, len(self._frames))
        frames, recipe = [], []
        for frame, duration in self._frames:
            path, image = frame._image
            cutting = without_colour(image.crop(frame._box), frame._pictured.transparentcolor)
            frames.append(Image.new("RGBA", self.size))
            frames[-1].paste(cutting, (0, self.size[1] - cutting.height))
            recipe.append((path, frame._box, duration))
        colour = self.tileset.parsed.transparentcolor
        unseen = UNSEEN.format(*colour_of(colour)) if colour else None
        return Picture(f"{recipe} {unseen}", frames, [duration for _, duration in self._frames])

    def boxes(self) -> list[Rectangle]:
        """Around each collision shape that is drawn on it or on one of its frames."""
        boxes = []
        for tile in dict.fromkeys((self, *(frame for frame, _ in self._frames))):
            for each in getattr(tile._parsed.objectgroup, "objects", ()):
                self._library.workshop.allowed.shapes.spend(1, self.where)
                shape = self._library.object(tile.where, self.tileset.source, each).shape
                left, top, right, bottom = Rectangle.around(outline(tile.where, shape))
                lift = self.size[1] - tile._own_size[1]
                if (left, top) != (right, bottom):
                    boxes.append(Rectangle(left, top + lift, right, bottom + lift))
        return boxes


class Tileset:
    def __init__(self, library: "Library", source: Source, written: Written) -> None:
        self.library, self.source, self.path = library, source, source.path
        self.parsed = converted(source.where(written), written, schema.Tileset)
        self.described = {each.id: Tile(self, each) for each in self.parsed.tiles}
        self._tiles = dict(self.described)

    def tile(self, where: str, id: int) -> Tile:
        if id not in self._tiles:
            if not has_image(self.parsed):
                raise Unusable(f"{where}: the tileset {self.parsed.name!r} has no tile {id}")
            self._tiles[id] = Tile(self, schema.Tile(id=id))
        return self._tiles[id]


class Object(NamedTuple):
    """An object with all that its template gives it."""

    shape: schema.Object
    properties: dict[str, Any]
    tile: Tile | None = None
    flips: int = 0


class Library:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.tilesets = cache(lambda source: sorted(self._listed(source), key=lambda it: it[0]))
        """Those of a map or a template, behind their first global ids, or why one is missing."""
        self._sources: dict[str, Source] = {}
        self._images: dict[str, Image.Image] = {}
        self._external = cache(lambda source: Tileset(self, source, source.root))

    def _bytes(self, where: str, path: str) -> bytes:
        try:
            return self.workshop.files.attachment(path)
        except Mistake as mistake:
            raise Mistake(f"{where}: {mistake}") from None

    def source(self, where: str, path: str, kind: str = "") -> Source:
        if (key := path.lower()) not in self._sources:
            self._sources[key] = source_of(path, self._bytes(where, path))
        if kind and self._sources[key].kind != kind:
            raise Mistake(f"{path}: it is not a {kind} of Tiled's")
        return self._sources[key]

    def image(self, source: Source, part: schema.Pictured) -> tuple[str, Image.Image]:
        """With its path in lower case, or a name for one that is embedded."""
        path = beside(source.path, part.image) if part.image else source.path
        if (key := path.lower() if part.image else name_of(part.imagedata)) not in self._images:
            try:
                data = base64.b64decode(part.imagedata) or self._bytes(source.path, path)
            except ValueError:
                raise Mistake(f"{path}: an embedded image is damaged") from None
            self._images[key] = decoded(path, data, self.workshop.allowed.images)
        return key, self._images[key]

    def _listed(self, source: Source) -> Iterator[tuple[int, Tileset | Mistake]]:
        if source.kind == "map":
            listed = converted(source.path, source.root, schema.Map).tilesets
        else:
            template = converted(source.path, source.root, schema.Template)
            listed = [template.tileset] if template.tileset else []
        for each in listed:
            use = converted(source.where(each), each, schema.TilesetUse)
            if not use.source:
                yield use.firstgid, Tileset(self, source, each)
                continue
            try:
                self._bytes(source.where(each), path := beside(source.path, use.source))
            except Mistake as missing:
                yield use.firstgid, missing
            else:
                yield use.firstgid, self._external(self.source(source.path, path, "tileset"))

    def tile(self, where: str, source: Source, gid: int) -> tuple[Tile, int]:
        """What a global id means in a map or a template, and how that is flipped."""
        tilesets = [] if source.kind == "tileset" else self.tilesets(source)
        number = gid & NUMBER_BITS
        if not (place := bisect(tilesets, number, key=lambda entry: entry[0])):
            raise Unusable(f"{where}: no tileset has the tile {number}")
        first, tileset = tilesets[place - 1]
        if isinstance(tileset, Mistake):
            raise tileset
        return tileset.tile(where, number - first), gid & sum(FLIPS)

    def object(self, where: str, source: Source, written: Written) -> Object:
        shape = converted(where, written, schema.Object)
        properties = properties_of(shape)
        if shape.template:
            template = self.source(where, beside(source.path, shape.template), "template")
            base = converted(template.path, template.root, schema.Template).object
            properties = properties_of(converted(template.path, base, schema.Object)) | properties
            own = {key: value for key, value in written.items() if value != ""}
            if OUTLINES & own.keys():
                base = {key: value for key, value in base.items() if key not in OUTLINES}
            else:
                source = template
            shape = converted(where, base | {"x": 0, "y": 0} | own, schema.Object)
        if shape.gid & NUMBER_BITS:
            return Object(shape, properties, *self.tile(where, source, shape.gid))
        return Object(shape, properties)
