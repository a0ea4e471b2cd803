"""Parses one file of Tiled's. XML is brought into the shape of Tiled's JSON, for one schema."""

import json
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from torchfall.api import Mistake
from torchfall_levels.tiled.limits import DEEPEST, MOST_BYTES
from torchfall_levels.tiled.schema import Written

LINE = "(line)"
"""The key under which what was an XML element has its line."""
LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
SIGNS = {"layers": "map", "object": "template", "tilewidth": "tileset"}
"""What a JSON file is, if it has no `type`."""


@dataclass(eq=False)
class Source:
    path: str
    kind: str
    """`map`, `tileset` or `template`, if it is Tiled's."""
    root: Written

    def where(self, written: Written) -> str:
        return f"{self.path}, line {written[LINE]}" if LINE in written else self.path


def _tree(path: str, data: bytes) -> Element:
    parser, builder, opened = expat.ParserCreate(), TreeBuilder(), list[str]()
    skipped = data[: len(data) - len(data.lstrip())].count(b"\n")

    def refusal(reason: str) -> Mistake:
        return Mistake(f"{path}, line {parser.CurrentLineNumber + skipped}: {reason}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(opened) == DEEPEST:
            raise refusal("it is nested too deeply")
        builder.start(tag, attributes | {LINE: str(parser.CurrentLineNumber + skipped)})
        opened.append(tag)

    def declare(*declaration: object) -> None:
        raise refusal("XML declarations of entities and attributes are not supported")

    parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
    parser.EndElementHandler = lambda tag: builder.end(opened.pop())
    parser.EntityDeclHandler = parser.AttlistDeclHandler = declare
    try:
        parser.Parse(data.lstrip(), True)
    except expat.ExpatError as error:
        raise refusal(f"the XML is damaged: {expat.ErrorString(error.code)}") from None
    except (LookupError, ValueError):
        raise refusal("its encoding is not supported; save it as UTF-8") from None
    return builder.close()


def _gids(element: Element, encoding: str) -> str | list[str]:
    if not encoding:
        return [tile.get("gid", "0") for tile in element.findall("tile")]
    text = (element.text or "").strip()
    return text.replace(",", " ").split() if encoding == "csv" else text


def _data(element: Element) -> Written:
    encoding, chunks = element.get("encoding", ""), element.findall("chunk")
    return {
        "encoding": encoding or "csv",
        "compression": element.get("compression", ""),
        "chunks": [each.attrib | {"data": _gids(each, encoding)} for each in chunks],
        "data": None if chunks else _gids(element, encoding) or None,
    }


def _parts(child: Element) -> Written:
    """What an element adds to its parent, unless it is an entry of a list."""
    match child.tag:
        case "properties":
            listed = child.findall("property")
            return {"properties": [{"value": each.text or ""} | each.attrib for each in listed]}
        case "image":
            return {
                "image": child.get("source", ""),
                "imagewidth": child.get("width", 0),
                "imageheight": child.get("height", 0),
                "imagedata": child.findtext("data", ""),
                "transparentcolor": child.get("trans", ""),
            }
        case "polyline" | "polygon":
            pairs = (each.partition(",") for each in child.get("points", "").split())
            return {child.tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "animation":
            return {"animation": [each.attrib for each in child]}
        case "data":
            return _data(child)
        case "point":
            return {"point": True}
        case "tileoffset" | "text" | "objectgroup" | "object" | "tileset":
            return {child.tag: _written(child)}
    return {}


def _written(element: Element) -> Written:
    written: Written = dict(element.attrib)
    lists: dict[str, list[Written]] = {}
    for child in element:
        if child.tag in LAYERS and element.tag != "tile":
            lists.setdefault("layers", []).append(_written(child) | {"type": LAYERS[child.tag]})
        elif child.tag in LISTS and element.tag != "template":
            lists.setdefault(LISTS[child.tag], []).append(_written(child))
        else:
            written |= _parts(child)
    return _modern(written | lists)


def _modern(written: dict[str, Any]) -> Written:
    """Tiled 1.9 calls a type a class, and JSON from before 1.2 has tiles by their ids."""
    if "class" in written and not written.get("type"):
        written["type"] = written["class"]
    tiles, described = written.get("tiles", {}), written.get("tileproperties", {})
    if "tilewidth" in written and isinstance(tiles, dict) and isinstance(described, dict):
        written["tiles"] = [
            {"id": id, "properties": described.get(id, []), **tiles.get(id, {})}
            for id in described | tiles
            if isinstance(tiles.get(id, {}), dict)
        ]
    return written


def _json(path: str, data: bytes) -> Source:
    try:
        root = json.loads(data, object_hook=_modern)
    except json.JSONDecodeError as error:
        raise Mistake(f"{path}, line {error.lineno}: {error.msg}") from None
    except UnicodeDecodeError:
        raise Mistake(f"{path}: it must be saved as UTF-8") from None
    except ValueError as error:
        raise Mistake(f"{path}: {error}") from None
    except RecursionError:
        raise Mistake(f"{path}: it is nested too deeply") from None
    root = root if isinstance(root, dict) else {}
    guess = next((kind for key, kind in SIGNS.items() if key in root), "")
    return Source(path, str(root.get("type", guess)), root)


def source_of(path: str, data: bytes) -> Source:
    if len(data) > MOST_BYTES:
        raise Mistake(f"{path}: a file of Tiled's may be at most {MOST_BYTES >> 20} MB")
    if not (first := data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")[:1]):  # byte-order marks too
        raise Mistake(f"{path}: it is empty")
    if first != b"<":
        return _json(path, data)
    root = _tree(path, data.removeprefix(b"\xef\xbb\xbf"))
    return Source(path, root.tag, _written(root))
