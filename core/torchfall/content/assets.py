"""Reads a folder of assets: `sprites/NAME.png`, each with an optional `NAME.toml`, and `sounds/`.

An asset's name is its file's, in lower case. A sprite with no description is one frame that
stands on the middle of its bottom edge.
"""

import functools
import hashlib
import io
import unicodedata
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from torchfall.api.fields import about
from torchfall.errors import Mistake
from torchfall.written import read_toml

MAX_SHEET_SIDE = 1024
MAX_ASSET_BYTES = 8 << 20
_Side = Annotated[int, Meta(ge=1, le=MAX_SHEET_SIDE)]
_Offset = Annotated[int, Meta(ge=-MAX_SHEET_SIDE, le=MAX_SHEET_SIDE)]


class Animation(Struct, frozen=True, forbid_unknown_fields=True):
    row: Annotated[int, about("Its row of the sheet, counted from 0 at the top.", 0, 1023)] = 0
    frames: Annotated[int, about("How many frames, from the left.", 1, 64)] = 1
    fps: Annotated[float, about("Frames a second.", 0.1, 60)] = 8
    loop: Annotated[bool, about("If not, it stays on its last frame.")] = True


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """How a PNG is cut into frames."""

    frame: Annotated[tuple[_Side, _Side], about("Width and height of a frame.")]
    anchor: Annotated[tuple[_Offset, _Offset], about("Where it stands, from the top left.")]
    animations: Annotated[dict[str, Animation], Meta(min_length=1, max_length=64)]
    shadow: Annotated[int, about("Width of its shadow on the ground.", 0, 256)] = 0
    glow: Annotated[bool, about("Darkness does not dim it.")] = False


class Asset(Struct, frozen=True):
    data: bytes
    digest: str
    suffix: str
    sheet: Sheet | None = None


def open_png(data: bytes) -> Image.Image:
    """An image whose size is known and within bounds. Its pixels are not yet decoded."""
    try:
        image = Image.open(io.BytesIO(data), formats=["PNG"])
    except (OSError, ValueError, Image.DecompressionBombError):
        raise Mistake("it is not a PNG image") from None
    if max(image.size) > MAX_SHEET_SIDE:
        raise Mistake(f"a sheet may be at most {MAX_SHEET_SIDE} pixels on a side")
    return image


def check_fit(sheet: Sheet, size: tuple[int, int]) -> None:
    for name, animation in sheet.animations.items():
        right, bottom = animation.frames * sheet.frame[0], (animation.row + 1) * sheet.frame[1]
        if right > size[0] or bottom > size[1]:
            raise Mistake(
                f"animation {name!r} needs an image of {right} x {bottom} pixels,"
                f" and this one is {size[0]} x {size[1]}"
            )


def _files(folder: Path, *suffixes: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix.lower() in suffixes:
            name = unicodedata.normalize("NFC", path.stem).lower()
            if name in found:
                raise Mistake(f"{path}: it has the same name as {found[name].name}")
            if path.stat().st_size > MAX_ASSET_BYTES:
                raise Mistake(f"{path}: an asset may be at most {MAX_ASSET_BYTES >> 20} MB")
            found[name] = path
    return found


def _sheet(size: tuple[int, int], written: dict[str, Any]) -> Sheet:
    values = {"frame": size, "anchor": (0, 0), "animations": {"idle": {}}} | written
    sheet = msgspec.convert(values, Sheet)
    if "anchor" not in written:
        sheet = msgspec.structs.replace(sheet, anchor=(sheet.frame[0] // 2, sheet.frame[1]))
    check_fit(sheet, size)
    return sheet


def _asset(path: Path) -> Asset:
    data = path.read_bytes()
    return Asset(data, hashlib.sha256(data).hexdigest(), path.suffix.lower())


def read_sprites(folder: Path) -> dict[str, Asset]:
    descriptions = _files(folder / "sprites", ".toml")
    sprites = {}
    for name, path in _files(folder / "sprites", ".png").items():
        asset = _asset(path)
        try:
            convert = functools.partial(_sheet, open_png(asset.data).size)
        except Mistake as error:
            raise Mistake(f"{path}: {error}") from None
        sheet = read_toml(descriptions[name], convert) if name in descriptions else convert({})
        sprites[name] = msgspec.structs.replace(asset, sheet=sheet)
    return sprites


def read_sounds(folder: Path) -> dict[str, Asset]:
    return {name: _asset(path) for name, path in _files(folder / "sounds", ".wav", ".ogg").items()}
