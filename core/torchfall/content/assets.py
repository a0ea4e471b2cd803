"""Reads a folder of assets: `sprites/NAME.png`, each with an optional `NAME.toml`, and `sounds/`.

An asset's name is its file's, in lower case. A sprite with no description is one frame that
stands on the middle of its bottom edge.
"""

import functools
import hashlib
import io
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from torchfall.api.fields import about
from torchfall.errors import Mistake
from torchfall.text import folded
from torchfall.written import decoded, parse_toml

MAX_SHEET_SIDE = 1024
MAX_ASSET_BYTES = 8 << 20
MAX_PIXELS, SMALLEST_FRAME = 4 << 20, 256
SIGNATURES = {".wav": b"RIFF", ".ogg": b"OggS"}
_Name = Annotated[str, Meta(max_length=64)]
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
    animations: Annotated[dict[_Name, Animation], Meta(min_length=1, max_length=64)]
    shadow: Annotated[int, about("Width of its shadow on the ground.", 0, 256)] = 0
    glow: Annotated[bool, about("Darkness does not dim it.")] = False

    @property
    def pixels(self) -> int:
        """What its frames cost a client, where even a tiny one costs something."""
        frames = sum(animation.frames for animation in self.animations.values())
        return frames * max(self.frame[0] * self.frame[1], SMALLEST_FRAME)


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


def pixels_of(data: bytes) -> Image.Image:
    try:
        return open_png(data).convert("RGBA")
    except (OSError, SyntaxError, ValueError) as error:
        raise Mistake(f"the PNG image is damaged: {error}") from None


def check_fit(sheet: Sheet, size: tuple[int, int]) -> None:
    for name, animation in sheet.animations.items():
        right, bottom = animation.frames * sheet.frame[0], (animation.row + 1) * sheet.frame[1]
        if right > size[0] or bottom > size[1]:
            raise Mistake(
                f"animation {name!r} needs an image of {right} x {bottom} pixels,"
                f" and this one is {size[0]} x {size[1]}"
            )


def _files(files: Mapping[str, bytes], folder: str, *suffixes: str) -> dict[str, str]:
    """The paths of a folder's files, by their assets' names."""
    found: dict[str, str] = {}
    for path in sorted(files):
        tidy = PurePosixPath(folded(path))
        if str(tidy.parent) == folder and tidy.suffix in suffixes and tidy.name[0] != ".":
            if tidy.stem in found:
                raise Mistake(f"{path}: it has the same name as {found[tidy.stem]}")
            if len(files[path]) > MAX_ASSET_BYTES:
                raise Mistake(f"{path}: an asset may be at most {MAX_ASSET_BYTES >> 20} MB")
            found[tidy.stem] = path
    return found


def _sheet(size: tuple[int, int], written: dict[str, Any]) -> Sheet:
    values = {"frame": size, "anchor": (0, 0), "animations": {"idle": {}}} | written
    sheet = msgspec.convert(values, Sheet)
    if "anchor" not in written:
        sheet = msgspec.structs.replace(sheet, anchor=(sheet.frame[0] // 2, sheet.frame[1]))
    check_fit(sheet, size)
    return sheet


def _asset(data: bytes, suffix: str, sheet: Sheet | None = None) -> Asset:
    return Asset(data, hashlib.sha256(data).hexdigest(), suffix, sheet)


def files_in(folder: Path, pattern: str = "*/*") -> dict[str, bytes]:
    paths = (path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def read_sprites(files: Mapping[str, bytes]) -> dict[str, Asset]:
    """`files` has the bytes of an assets folder's files, by their paths within it."""
    descriptions, sprites, pixels = _files(files, "sprites", ".toml"), {}, 0
    for name, path in _files(files, "sprites", ".png").items():
        try:
            size = pixels_of(files[path]).size
        except Mistake as error:
            raise Mistake(f"{path}: {error}") from None
        convert, about = functools.partial(_sheet, size), descriptions.get(name)
        sheet = parse_toml(about, decoded(about, files[about]), convert) if about else convert({})
        if (pixels := pixels + max(size[0] * size[1], sheet.pixels)) > MAX_PIXELS:
            raise Mistake(f"{path}: all sheets together may have at most {MAX_PIXELS:,} pixels")
        sprites[name] = _asset(files[path], ".png", sheet)
    return sprites


def read_sounds(files: Mapping[str, bytes]) -> dict[str, Asset]:
    sounds = {}
    for name, path in _files(files, "sounds", *SIGNATURES).items():
        suffix = path[-4:].lower()
        if not files[path].startswith(SIGNATURES[suffix]):
            raise Mistake(f"{path}: it is not {suffix[1:].upper()} sound, whatever its name says")
        sounds[name] = _asset(files[path], suffix)
    return sounds
