"""One file of Tiled's, as XML or as JSON, made safe for pytiled_parser and then parsed by it.

Left to itself, the parser opens what a file refers to, unpacks without a bound, knows no layer
of XML elements, and insists on values that the format makes optional. All that is settled here.
"""

import base64
import contextlib
import json
import struct
import sys
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from pytiled_parser.layer import Layer
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import properties as xml_properties
from pytiled_parser.parsers.tmx import tiled_object as xml_object
from pytiled_parser.parsers.tmx import tileset as xml_tileset
from pytiled_parser.properties import Properties
from pytiled_parser.tiled_object import TiledObject
from pytiled_parser.tileset import Tileset

from torchfall.api import Mistake
from torchfall_levels.tiled.limits import DEEPEST, MOST_BYTES, Allowance

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ENCODING, LAYERS = "utf-8", ("layer", "objectgroup", "imagelayer", "group")
UNPACKERS: dict[str, Callable[[], Any]] = {
    "zlib": zlib.decompressobj,
    "gzip": lambda: zlib.decompressobj(zlib.MAX_WBITS | 16),
    "zstd": zstd.ZstdDecompressor,
}
LAYER = {"name": "", "opacity": 1, "visible": 1, "offsetx": 0, "offsety": 0, "draworder": "topdown"}
OBJECT = {"name": "", "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": 1}
TILESET = {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0}
_MALFORMED = (
    ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError, TypeError,
    ValueError,
)  # fmt: skip


@contextlib.contextmanager
def blamed_on(where: str) -> Iterator[None]:
    """The parser checks no types, so a value of the wrong one fails only where it is used."""
    try:
        yield
    except RecursionError:
        raise Mistake(f"{where}: it is nested too deeply") from None
    except _MALFORMED as error:
        reason = f"{error} is missing" if isinstance(error, KeyError) else error
        raise Mistake(f"{where}: it is not as Tiled writes it: {reason}") from None


def _simplify(property: dict[str, Any]) -> None:
    """The parser fails on a colour that is not set, and takes a list or a class for empty text."""
    if (kind := property.get("type")) in ("class", "list"):
        property |= {"name": f"{property['name']}({kind})", "value": ""}
    if kind not in ("int", "float", "bool"):
        property["type"] = "string"


def _simplified(written: dict[str, Any]) -> dict[str, Any]:
    if isinstance(properties := written.get("properties"), list):
        for each in (each for each in properties if isinstance(each, dict)):
            _simplify(each)
    return written


@dataclass
class Origin:
    """What the parser forgets of a layer or an object."""

    where: str
    written: dict[str, Any]


class Source(ABC):
    kind: str
    """`map`, `tileset` or `template`, if it is Tiled's."""
    header: Mapping[str, Any]

    def __init__(self, path: str, cells: Allowance) -> None:
        self.path, self._cells = path, cells
        self.origins: list[Origin] = []
        """The id of each parsed layer and object is its place in this list."""

    @abstractmethod
    def properties(self) -> Properties: ...

    @abstractmethod
    def layers(self) -> list[Layer]: ...

    @abstractmethod
    def tilesets(self) -> list[tuple[int, str | Tileset]]:
        """Behind its first global id, each one or else the path to it."""

    @abstractmethod
    def tileset(self) -> Tileset: ...

    @abstractmethod
    def template(self) -> TiledObject: ...

    def _note(self, where: str, values: dict[str, Any], usual: Mapping[str, Any]) -> None:
        self.origins.append(Origin(where, dict(values)))
        values |= {**usual, **values, "id": len(self.origins) - 1}
        values.pop("template", None)

    def _gids(
        self, where: str, area: Mapping[str, Any], data: str | list[int], compression: str
    ) -> list[int]:
        """The global ids of a layer or a chunk, from a list or from base64."""
        width, height = int(area["width"]), int(area["height"])
        if min(width, height) < 1:
            raise Mistake(f"{where}: a layer cannot be {width} x {height} tiles")
        self._cells.spend(count := width * height, where)
        if compression and compression not in UNPACKERS:
            raise Mistake(f"{where}: {compression!r} is none of {', '.join(UNPACKERS)}")
        if isinstance(data, str):
            try:
                packed = base64.b64decode("".join(data.split()), validate=True)
                if compression:
                    packed = UNPACKERS[compression]().decompress(packed, 4 * count + 4)
                data = [gid for (gid,) in struct.iter_unpack("<I", packed)]
            except (ValueError, struct.error, zlib.error, zstd.ZstdError) as error:
                raise Mistake(f"{where}: the layer's data is damaged: {error}") from None
        if len(data) != count:
            amount = "many" if len(data) > count else "few"
            raise Mistake(f"{where}: the layer has too {amount} tiles for {width} x {height}")
        if not all(type(gid) is int and 0 <= gid < 1 << 32 for gid in data):
            raise Mistake(f"{where}: the layer has something that is not a tile's number")
        return data


class Xml(Source):
    def __init__(self, path: str, cells: Allowance, text: str) -> None:
        super().__init__(path, cells)
        self._lines: dict[Element, int] = {}
        self._root = self._tree(text)
        self.kind, self.header = self._root.tag, self._root.attrib
        for parent in list(self._root.iter("tileset")):
            parent[:] = [each for each in parent if each.tag != "wangsets"]
        for each in self._root.iter("property"):
            _simplify(each.attrib)

    def _tree(self, text: str) -> Element:
        parser, builder, opened = expat.ParserCreate(), TreeBuilder(), list[Element]()
        skipped = text[: text.index("<")].count("\n")

        def refusal(reason: str) -> Mistake:
            return Mistake(f"{self.path}, line {parser.CurrentLineNumber + skipped}: {reason}")

        def start(tag: str, attributes: dict[str, str]) -> None:
            if len(opened) == DEEPEST:
                raise refusal("it is nested too deeply")
            opened.append(builder.start(tag, attributes))
            self._lines[opened[-1]] = parser.CurrentLineNumber + skipped

        def declare(*declaration: object) -> None:
            raise refusal("XML declarations of entities and attributes are not supported")

        parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
        parser.EndElementHandler = lambda tag: builder.end(opened.pop().tag)
        parser.EntityDeclHandler = parser.AttlistDeclHandler = declare
        try:
            parser.Parse(text.lstrip(), True)
        except expat.ExpatError as error:
            raise refusal(f"the XML is damaged: {expat.ErrorString(error.code)}") from None
        return builder.close()

    def _where(self, element: Element) -> str:
        return f"{self.path}, line {self._lines[element]}"

    def _prepared(self, top: Element) -> Element:
        for element in list(top.iter()):
            where = self._where(element)
            if element.tag in LAYERS or element.tag == "object":
                self._note(where, element.attrib, OBJECT if element.tag == "object" else LAYER)
                self.origins[-1].written |= {child.tag: True for child in element}
            if element.tag == "imagelayer":
                element[:] = [Element("image", source="")]
            elif element.tag == "layer":
                with blamed_on(where):
                    self._to_csv(element)
            elif element.tag == "image" and "source" not in element.attrib:
                raise Mistake(f"{where}: an embedded image is not supported; use a PNG file")
            elif element.tag in ("polyline", "polygon"):
                element.set("points", " ".join(element.get("points", "").split()))
            usual = {"image": ("width", "height"), "tileoffset": ("x", "y")}.get(element.tag, ())
            values = dict.fromkeys(usual, 0) | element.attrib
            element.attrib = {name: str(value) for name, value in values.items()}
        return top

    def _to_csv(self, layer: Element) -> None:
        if (data := layer.find("data")) is None:
            return
        encoding, compression = data.get("encoding", ""), data.attrib.pop("compression", "")
        if encoding not in ("", "csv", "base64"):
            raise Mistake(f"{self._where(data)}: the encoding {encoding!r} is not supported")
        data.set("encoding", "csv")
        if self.header.get("infinite") == "1" and not (len(data) or (data.text or "").strip()):
            layer.remove(data)
            return
        for part in data.findall("chunk") or [data]:
            text = part.text or ""
            written: str | list[int] = text
            if not encoding:
                written = [int(tile.get("gid", 0)) for tile in part.findall("tile")]
            elif encoding == "csv":
                written = list(map(int, text.replace(",", " ").split()))
            area = layer if part is data else part
            gids = self._gids(self._where(part), area.attrib, written, compression)
            part.text = ",".join(map(str, gids))

    def properties(self) -> Properties:
        found = self._root.find("properties")
        return {} if found is None else xml_properties.parse(found)

    def layers(self) -> list[Layer]:
        layers = []
        for element in (each for each in self._root if each.tag in LAYERS):
            with blamed_on(self._where(element)):
                layers.append(xml_layer.parse(self._prepared(element), ENCODING))
        return layers

    def _tileset(self, element: Element) -> Tileset:
        element.attrib = {name: str(value) for name, value in (TILESET | element.attrib).items()}
        with blamed_on(self._where(element)):
            return xml_tileset.parse(self._prepared(element), 0, ENCODING)

    def tilesets(self) -> list[tuple[int, str | Tileset]]:
        return [
            (int(each.attrib["firstgid"]), each.get("source") or self._tileset(each))
            for each in self._root.findall("tileset")
        ]

    def tileset(self) -> Tileset:
        return self._tileset(self._root)

    def template(self) -> TiledObject:
        (element,) = self._root.findall("object")
        return xml_object.parse(self._prepared(element), ENCODING)


class Json(Source):
    def __init__(self, path: str, cells: Allowance, text: str) -> None:
        super().__init__(path, cells)
        try:
            root = json.loads(text, object_hook=_simplified)
        except json.JSONDecodeError as error:
            raise Mistake(f"{path}, line {error.lineno}: {error.msg}") from None
        self._root: Any = root if isinstance(root, dict) else {}
        signs = {"layers": "map", "object": "template", "tilewidth": "tileset"}
        guess = next((kind for key, kind in signs.items() if key in self._root), "")
        self.kind, self.header = self._root.get("type", guess), self._root

    def _prepared(self, layer: Any) -> Any:
        self._note(self.path, layer, LAYER | {"image": ""})
        where = f"{self.path}: the layer {layer['name']!r}"
        encoding, compression = layer.pop("encoding", "csv"), layer.pop("compression", "")
        if encoding not in ("csv", "base64"):
            raise Mistake(f"{where}: the encoding {encoding!r} is not supported")
        for part in (*layer.get("chunks", ()), *[layer] * ("data" in layer)):
            part["data"] = self._gids(where, part, part["data"], compression)
        for each in layer.get("objects", ()):
            self._note(self.path, each, OBJECT)
        for each in layer.get("layers", ()):
            self._prepared(each)
        return layer

    def properties(self) -> Properties:
        return json_properties.parse(self._root.get("properties", []))

    def layers(self) -> list[Layer]:
        return [json_layer.parse(self._prepared(each), ENCODING) for each in self._root["layers"]]

    def _tileset(self, written: Any) -> Tileset:
        if isinstance(written.get("tiles"), dict) or "tileproperties" in written:
            raise Mistake(f"{self.path}: JSON from before Tiled 1.2 must be saved again")
        for tile in written.get("tiles", ()):
            if "objectgroup" in tile:
                self._prepared(tile["objectgroup"]).setdefault("type", "objectgroup")
        whole: Any = TILESET | written | {"wangsets": None}
        return json_tileset.parse(whole, 0, ENCODING)

    def tilesets(self) -> list[tuple[int, str | Tileset]]:
        listed = [self._root["tileset"]] if "tileset" in self._root else []
        return [
            (int(each["firstgid"]), each.get("source") or self._tileset(each))
            for each in self._root.get("tilesets", listed)
        ]

    def tileset(self) -> Tileset:
        return self._tileset(self._root)

    def template(self) -> TiledObject:
        self._note(self.path, self._root["object"], OBJECT)
        return json_object.parse(self._root["object"], ENCODING)


def source_of(path: str, data: bytes, cells: Allowance) -> Source:
    if len(data) > MOST_BYTES:
        raise Mistake(f"{path}: a file of Tiled's may be at most {MOST_BYTES >> 20} MB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Mistake(f"{path}: it must be saved as UTF-8") from None
    if not text.strip():
        raise Mistake(f"{path}: it is empty")
    with blamed_on(path):
        return (Xml if text.lstrip().startswith("<") else Json)(path, cells, text)
