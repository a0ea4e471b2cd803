"""The parts of Tiled's files that the game reads, with the names of Tiled's JSON format.

Layers, objects and tilesets stay plain dicts until `converted` is asked for one, so that a
mistake can name the line or the object that it is in.
"""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from torchfall.api import Mistake
from torchfall_levels.tiled.limits import FARTHEST

Written = dict[str, Any]
_Part = TypeVar("_Part", bound=Struct)
_Pixels = Annotated[float, Meta(ge=-1e300, le=1e300)]
_Offset = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
_Whole = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
_Count = Annotated[int, Meta(ge=0, lt=1 << 32)]
_Colour = Annotated[str, Meta(pattern=r"^(#?[0-9a-fA-F]{6}([0-9a-fA-F]{2})?)?\Z")]
Alignment = Literal[
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
]


class Property(Struct):
    name: str
    type: str = "string"
    value: Any = ""


class Described(Struct, kw_only=True):
    properties: list[Property] | Written = []
    """A dict before Tiled 1.2."""


class Pictured(Described, kw_only=True):
    image: str = ""
    imagedata: str = ""
    """Base64 of an image that is embedded in XML."""
    transparentcolor: _Colour = ""


class Offset(Struct):
    x: _Offset = 0
    y: _Offset = 0


class Object(Described, kw_only=True):
    id: int = 0
    name: str = ""
    type: str = ""
    x: _Pixels = 0
    y: _Pixels = 0
    width: _Pixels = 0
    height: _Pixels = 0
    rotation: _Pixels = 0
    opacity: _Pixels = 1
    visible: bool = True
    gid: _Count = 0
    template: str = ""
    point: bool = False
    text: Written | None = None
    polyline: list[Offset] | None = None
    polygon: list[Offset] | None = None


class Chunk(Struct):
    width: int
    height: int
    data: str | list[Any]
    x: _Whole = 0
    y: _Whole = 0


class Layer(Pictured, kw_only=True):
    type: str = "objectgroup"
    name: str = ""
    x: _Offset = 0
    y: _Offset = 0
    offsetx: _Offset = 0
    offsety: _Offset = 0
    opacity: _Offset = 1
    tintcolor: _Colour = ""
    visible: bool = True
    parallaxx: float = 1
    parallaxy: float = 1
    mode: str = "normal"
    width: int = 0
    height: int = 0
    encoding: str = "csv"
    compression: str = ""
    data: str | list[Any] | None = None
    chunks: list[Chunk] = []
    draworder: str = "topdown"
    objects: list[Written] = []
    repeatx: bool = False
    repeaty: bool = False
    layers: list[Written] = []


class Frame(Struct):
    tileid: _Count
    duration: _Count


class Tile(Pictured, kw_only=True):
    id: _Count
    type: str = ""
    x: _Whole = 0
    y: _Whole = 0
    width: _Count = 0
    height: _Count = 0
    imagewidth: _Count = 0
    imageheight: _Count = 0
    animation: list[Frame] = []
    objectgroup: Layer | None = None


class Tileset(Pictured, kw_only=True):
    tilewidth: _Count
    tileheight: _Count
    name: str = ""
    columns: _Count = 0
    margin: _Count = 0
    spacing: _Count = 0
    tileoffset: Offset = msgspec.field(default_factory=Offset)
    objectalignment: Alignment = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] = []


class TilesetUse(Struct):
    firstgid: _Count
    source: str = ""


class Map(Described, kw_only=True):
    width: _Count
    height: _Count
    tilewidth: int
    tileheight: int
    orientation: str = "orthogonal"
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    infinite: bool = False
    backgroundcolor: str = ""
    tilesets: list[Written] = []
    layers: list[Written] = []


class Template(Struct):
    object: Written
    tileset: Written | None = None


def converted(where: str, written: Written, kind: type[_Part]) -> _Part:
    try:
        return msgspec.convert(written, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Mistake(f"{where}: it is not as Tiled writes it: {error}") from None


def colour_of(text: str) -> tuple[int, ...]:
    """Red, green, blue and alpha, from `#RRGGBB` or `#AARRGGBB`. With none, white."""
    alpha, *colour = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
    return *colour, alpha
