"""Tiled's files, described as its JSON has them, and saved as either JSON or XML."""

import base64
import functools
import gzip
import io
import json
import struct
import sys
import zlib
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from PIL import Image

from support.mods import write
from torchfall import api
from torchfall.api import TILE
from torchfall.content.assembly import assemble
from torchfall.content.data import formats_of
from torchfall.engine.faults import Faults
from torchfall.engine.generation import Floor
from torchfall.lua.sources import read_source

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SIDE = 7
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
TYPES = {str: "string", int: "int", float: "float", bool: "bool"}
TAGS = {"tilelayer": "layer"}
RED, GREEN, BLUE, GREY = (180, 0, 0, 255), (0, 150, 0, 255), (0, 0, 230, 255), (90, 90, 92, 255)
CLEAR = 0, 0, 0, 0
CORNERS, PLAIN, SPOT, WATER = 1, 2, 3, 4
"""The global ids of `art`."""


def png(image):
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def art():
    """Red, green, blue and grey quarters; grey; a red spot with gaps around it; and blue."""
    image = Image.new("RGBA", (4 * TILE, TILE), GREY)
    for colour, box in (
        (RED, (0, 0, 8, 8)), (GREEN, (8, 0, 16, 8)), (BLUE, (0, 8, 8, 16)),
        (CLEAR, (32, 0, 48, 16)), (RED, (36, 4, 40, 8)), (BLUE, (48, 0, 64, 16)),
    ):  # fmt: skip
        image.paste(colour, box)
    return image


def properties(**values):
    listed = [{"name": name, "type": TYPES[type(v)], "value": v} for name, v in values.items()]
    return {"properties": listed}


def box(x, y, width, height, **more):
    return {"x": x, "y": y, "width": width, "height": height, **more}


def point(x, y, kind="", **more):
    return {"x": x, "y": y, "type": kind, "point": True, **more}


def line(x, y, *points, shape="polyline", **more):
    return {"x": x, "y": y, shape: [{"x": x, "y": y} for x, y in points], **more}


def objects(*shapes, **more):
    listed = [{"id": id, **each} for id, each in enumerate(shapes, 1)]
    return {"type": "objectgroup", "name": "Things", "objects": listed, **more}


def tile(gid, *shapes, frames=(), **values):
    """`frames` are global ids, each with its milliseconds."""
    animation = [{"tileid": gid - 1, "duration": duration} for gid, duration in frames]
    parts = {"objectgroup": shapes and objects(*shapes), "animation": animation}
    return {"id": gid - 1, **properties(**values), **{k: v for k, v in parts.items() if v}}


def tileset(*tiles, **more):
    return {
        "type": "tileset", "name": "art", "tilewidth": TILE, "tileheight": TILE, "tilecount": 4,
        "columns": 4, "image": "../art/art.png", "tiles": list(tiles), **more,
    }  # fmt: skip


def packed(gids, compression=""):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def layer(cells=(), fill=0, **more):
    """`cells` has global ids by column and row, from 0 at the top left."""
    data = [dict(cells).get((x, y), fill) for y in range(SIDE) for x in range(SIDE)]
    whole = {"type": "tilelayer", "name": "Floor", "width": SIDE, "height": SIDE, "data": data}
    return whole | more


def level(*layers, tiles=(), **more):
    return {
        "type": "map", "orientation": "orthogonal", "width": SIDE, "height": SIDE,
        "tilewidth": TILE, "tileheight": TILE, "tilesets": [tileset(*tiles, firstgid=1)],
        "layers": list(layers), **more,
    }  # fmt: skip


def _put_gids(element, gids, encoding):
    if encoding == "xml":
        element.extend(Element("tile", {"gid": str(gid)} if gid else {}) for gid in gids)
    else:
        element.text = f"\n{gids if isinstance(gids, str) else ','.join(map(str, gids))}\n"


def _put_data(element, written):
    encoding = written.pop("encoding", "csv")
    how = {"encoding": encoding, "compression": written.pop("compression", "")}
    data = SubElement(element, "data", {k: v for k, v in how.items() if v not in ("", "xml")})
    if "data" in written:
        _put_gids(data, written.pop("data"), encoding)
    for chunk in map(dict, written.pop("chunks", ())):
        gids = chunk.pop("data")
        data.append(_element("chunk", chunk))
        _put_gids(data[-1], gids, encoding)


def _element(tag, written):
    element, written = Element(tag), dict(written)
    if tag not in ("object", "tile", "property"):
        written.pop("type", None)
    if tag == "layer":
        _put_data(element, written)
    if "image" in written:
        trans = {"trans": written.pop("transparentcolor")} if "transparentcolor" in written else {}
        SubElement(element, "image", source=written.pop("image"), **trans)
    for key, value in written.items():
        if key in ("properties", "animation"):
            child = "frame" if key == "animation" else "property"
            SubElement(element, key).extend(_element(child, each) for each in value)
        elif key in ("polyline", "polygon"):
            SubElement(element, key, points=" ".join("{x},{y}".format(**each) for each in value))
        elif key in ("point", "ellipse", "capsule"):
            SubElement(element, key)
        elif key == "text":
            SubElement(element, key).text = value["text"]
        elif key == "layers":
            element.extend(_element(TAGS.get(each["type"], each["type"]), each) for each in value)
        elif isinstance(value, list):
            element.extend(_element("item" if key == "value" else key[:-1], each) for each in value)
        elif isinstance(value, dict):
            element.append(_element(key, value))
        elif isinstance(value, bool):
            element.set(key, json.dumps(value if tag == "property" else int(value)))
        else:
            element.set(key, str(value))
    return element


def saved(path, written):
    if not isinstance(written, dict):
        return written
    if path.endswith(("j", ".json")):
        return json.dumps(written, indent=1)
    indent(root := _element(written["type"], written))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def mod(files):
    """The mod `m`, with `art`."""
    whole = {"art/art.png": png(art())} | files
    return {f"m/{path}": saved(path, written) for path, written in whole.items()}


class Loaded:
    """A mod as the game reads it. Cells are counted as in Tiled."""

    def __init__(self, registry, folder, files):
        source = read_source(write(folder, mod(files)) / "m", formats_of(registry.packs))
        self.error, self.warnings = str(source.error or ""), source.data.warnings
        self.sprites, self._packs = source.data.sprites, [*registry.packs, source.data]
        self.definitions = {each.id: each for each, _ in source.data.definitions}

    @property
    def room(self):
        assert not self.error
        return self.definitions["m:hall"].file

    @functools.cached_property
    def registry(self):
        assert not self.error
        return assemble(self._packs)

    def built(self, doors=()):
        """As the game makes it, between rooms on those sides."""
        plans = [api.RoomPlan(0, 0, "fight", sum(doors), generator="m:hall")]
        plans += [api.RoomPlan(*side.step, "fight", side.opposite) for side in doors]
        blueprint = Floor(self.registry, faults := Faults(self.registry), 1, 1, plans).build(
            plans[0]
        )
        assert faults.all == []
        return blueprint

    @property
    def things(self):
        """Each with its place in Tiled's pixels."""
        return [(each.thing, *pixels(each.at)) for each in self.room.things]

    def tile_at(self, column, row):
        return self.room.meanings[self.room.rows[row][column]].tile

    def frames(self, sprite, animation="idle"):
        asset = self.sprites[sprite]
        (width, height), row = asset.sheet.frame, asset.sheet.animations[animation]
        image, top = Image.open(io.BytesIO(asset.data)), row.row * height
        return [
            image.crop((n * width, top, (n + 1) * width, top + height)) for n in range(row.frames)
        ]

    def _tiles(self):
        cells = ((x, y) for y, row in enumerate(self.room.rows) for x in range(len(row)))
        return {cell: each for cell in cells if (each := self.definitions.get(self.tile_at(*cell)))}

    def picture(self):
        """Its own tiles, brightened as the game does that, and its own things on them."""
        rows = self.room.rows
        image = Image.new("RGBA", (len(rows[0]) * TILE, len(rows) * TILE))
        for (column, row), each in self._tiles().items():
            image.paste(self.frames(each.sprite)[0], (column * TILE, row * TILE))
        factors = (*api.TILE_EXPOSURE, 1)
        image = image.point([round(n * factor) for factor in factors for n in range(256)])
        own = [(self.definitions[id], x, y) for id, x, y in self.things if id in self.definitions]
        for thing, x, y in sorted(
            own, key=lambda it: 0 if getattr(it[0], "flat", 0) else 1 + it[2]
        ):
            if thing.sprite:
                left, top = self.sprites[thing.sprite].sheet.anchor
                image.alpha_composite(self.frames(thing.sprite)[0], (x - left, y - top))
        return image

    def blocked(self):
        """What blocks each cell, of its own tiles and props."""
        found = {cell: each.layer for cell, each in self._tiles().items() if each.layer}
        for id, x, y in self.things:
            if id in self.definitions and (obstacle := self.definitions[id].get(api.Obstacle)):
                found[x // TILE, y // TILE] = obstacle.layer
        return found


def pixels(place):
    return tuple(round((each - 0.5) * TILE) for each in place)
