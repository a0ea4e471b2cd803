"""Reads a folder of assets: `sprites/NAME.png`, cut as `NAME.toml` or `NAME.json` says, and sounds.

An asset's name is its file's, in lower case. A sprite with no description is one frame that
stands on the middle of its bottom edge. Every file that is passed over gets a warning.
"""

import contextlib
import functools
import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from msgspec import Struct
from PIL import Image

from torchfall.content import aseprite
from torchfall.content.sheets import MAX_PACK_PIXELS, MAX_PIXELS, MAX_SHEET_SIDE, Sheet, check_fit
from torchfall.content.sound_containers import suffix_of
from torchfall.content.sounds import Sound
from torchfall.errors import Mistake
from torchfall.png import decode_png, encode_png, is_intact, png_size
from torchfall.text import folded
from torchfall.text_files import decoded, parse_toml

MAX_ASSET_BYTES = 8 << 20
LONGEST_NAME = 255
SOUND_SUFFIXES = ".ogg", ".wav", ".opus", ".flac", ".mp3"
SUFFIXES = {"sprites": (".png", ".toml", ".json"), "sounds": SOUND_SUFFIXES}
NOTICES = "readme", "license", "licence", "copying", "credits", "changelog"
_SYSTEM_FILES = "thumbs.db", "desktop.ini"
_ADVICE = {
    "sprites": "it makes no sprite; only a .png that lies directly in sprites/ does",
    "sounds": "it makes no sound; only a .wav, .ogg, .opus, .flac or .mp3 directly in sounds/ does",
}


class Asset(Struct, frozen=True):
    """The bytes of one sprite or sound, with the digest by which clients cache it."""

    data: bytes
    digest: str
    suffix: str
    sheet: Sheet | None = None
    path: str = ""
    """Of its file, within its mod or plugin."""


def pixels_of(data: bytes) -> Image.Image:
    """A sheet's PNG as RGBA."""
    return decode_png(data, MAX_PIXELS)


@functools.lru_cache(4096)
def _parts(path: str) -> tuple[str, str, str]:
    """Its folder, stem and suffix, as they are compared."""
    tidy = PurePosixPath(folded(path))
    return str(tidy.parent), tidy.stem, tidy.suffix


def is_asset_file(path: str) -> bool:
    """Whether a path within a mod is that of a sprite, of its description or of a sound."""
    folder, stem, suffix = _parts(path)
    return suffix in SUFFIXES.get(folder, ()) and stem[0] != "."


def passed_over(paths: Iterable[str]) -> list[str]:
    """A warning for each file in `sprites/` or `sounds/` that is of no kind that is read there."""
    warnings = []
    for path in sorted(paths):
        folder, *inner = folded(path).split("/")
        if folder in SUFFIXES and inner and not is_asset_file(path):
            is_hidden = any(each.startswith(".") for each in inner) or inner[-1] in _SYSTEM_FILES
            if not (is_hidden or inner[-1].startswith(NOTICES)):
                warnings.append(f"{path}: {_ADVICE[folder]}")
    return warnings


@contextlib.contextmanager
def blamed_on(path: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake}") from None


def _files(files: Mapping[str, bytes], folder: str, *suffixes: str) -> dict[str, str]:
    """The paths of a folder's files, by their assets' names."""
    found: dict[str, str] = {}
    for path in sorted(filter(is_asset_file, files)):
        parent, stem, suffix = _parts(path)
        if parent == folder and suffix in suffixes:
            if stem in found:
                raise Mistake(f"{path}: it has the same name as {found[stem]}")
            found[stem] = path
    return found


def _asset(name: str, path: str, data: bytes, suffix: str, sheet: Sheet | None = None) -> Asset:
    if len(name) > LONGEST_NAME:
        raise Mistake(f"{path}: a file's name may have at most {LONGEST_NAME} letters")
    if any("\ud800" <= letter <= "\udfff" for letter in name):
        raise Mistake(f"{path.encode(errors='replace').decode()}: its name is not UTF-8; rename it")
    if len(data) > MAX_ASSET_BYTES:
        raise Mistake(f"{path}: an asset may be at most {MAX_ASSET_BYTES >> 20} MB")
    return Asset(data, hashlib.sha256(data).hexdigest(), suffix, sheet, path)


def entries_in(folder: Path, subfolders: str) -> Iterator[os.DirEntry[str]]:
    """The files of those that match. An entry spares a `stat`, which is slow on Windows."""
    for each in folder.glob(f"{subfolders}/"):
        with contextlib.suppress(PermissionError):  # as at another user's `__pycache__`
            yield from filter(os.DirEntry.is_file, os.scandir(each))


def files_in(folder: Path, subfolders: str = "**") -> dict[str, bytes]:
    paths = map(Path, entries_in(folder, subfolders))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _described(size: tuple[int, int], written: dict[str, Any]) -> Sheet:
    values = {"frame": size, "anchor": (0, 0), "animations": {"idle": {}}} | written
    sheet = msgspec.convert(values, Sheet)
    if "anchor" not in written:
        sheet = msgspec.structs.replace(sheet, anchor=(sheet.frame[0] // 2, sheet.frame[1]))
    check_fit(sheet, size)
    return sheet


def _amended(exported: Sheet, size: tuple[int, int], written: dict[str, Any]) -> Sheet:
    """Aseprite's sheet, with what the TOML beside it adds or changes."""
    values = msgspec.to_builtins(exported)
    animations = values["animations"]
    changes = msgspec.convert(written.get("animations", {}), dict[str, dict[str, Any]])
    for name, change in changes.items():
        retimed = {"durations": ()} if change.keys() & {"fps", "frames"} else {}
        animations[name] = animations.get(name, {}) | retimed | change
    return _described(size, values | written | {"animations": animations})


@functools.lru_cache(4096)
def _arranged(png: str, data: bytes, json: str, text: bytes) -> tuple[bytes, Sheet, int]:
    """An export as a PNG with a row for each tag. Kept, or each reload of a mod would redo it."""
    export = aseprite.read_export(json, text)
    assert export
    with blamed_on(png):
        image = pixels_of(data)
    with blamed_on(json):
        image, sheet, untagged = aseprite.arranged(export, image)
    return encode_png(image), sheet, untagged


def _sprite(
    files: Mapping[str, bytes], png: str, toml: str | None, json: str | None, warnings: list[str]
) -> tuple[bytes, Sheet]:
    data, text = files[png], decoded(toml, files[toml]) if toml else ""
    export = None
    if json and toml and "frame" in parse_toml(toml, text, dict):
        warnings.append(f"{json}: it is ignored, since {toml} gives a frame")
    elif json and not (export := aseprite.read_export(json, files[json])):
        warnings.append(f"{json}: it is ignored, since it has no frames as Aseprite exports them")
    with blamed_on(png):
        if max(png_size(data)) > MAX_SHEET_SIDE and not export:
            raise Mistake(f"a sheet may be at most {MAX_SHEET_SIDE} pixels on a side")
        if not is_intact(data):
            pixels_of(data)  # which says what is wrong, unless that does not matter
    convert = functools.partial(_described, png_size(data))
    if json and export:
        data, exported, untagged = _arranged(png, data, json, files[json])
        if untagged:
            warnings.append(f"{json}: no tag has {untagged} of its frames, so they are not shown")
        convert = functools.partial(_amended, exported, png_size(data))
    return data, parse_toml(toml, text, convert) if toml else convert({})


def read_sprites(files: Mapping[str, bytes], warnings: list[str] | None = None) -> dict[str, Asset]:
    """`files` has the bytes of an assets folder's files, by their paths within it."""
    pngs, tomls, jsons = (_files(files, "sprites", each) for each in SUFFIXES["sprites"])
    sprites, pixels, said = {}, 0, [] if warnings is None else warnings
    for name, path in pngs.items():
        data, sheet = _sprite(files, path, tomls.pop(name, None), jsons.pop(name, None), said)
        width, height = png_size(data)
        if (pixels := pixels + max(width * height, sheet.pixels)) > MAX_PACK_PIXELS:
            raise Mistake(
                f"{path}: all sheets together may have at most {MAX_PACK_PIXELS:,} pixels"
            )
        sprites[name] = _asset(name, path, data, ".png", sheet)
    for name, path in (*tomls.items(), *jsons.items()):
        said.append(f"{path}: it describes no sprite, since there is no {name}.png beside it")
    return sprites


def read_built_in_sprite(folder: Path, name: str) -> Asset:
    """Each has a description."""
    paths = f"sprites/{name}.png", f"sprites/{name}.toml"
    return read_sprites({path: (folder / path).read_bytes() for path in paths})[name]


def _sound(name: str, path: str, data: bytes, warnings: list[str]) -> Asset:
    """Only its header is read, to keep loading quick. If that fails, the rest still loads."""
    with blamed_on(path):
        suffix = suffix_of(data)
    asset = _asset(name, path, data, suffix)
    try:
        Sound(data)
    except Mistake as mistake:
        warnings.append(f"{path}: {mistake}")
    return asset


def read_sounds(files: Mapping[str, bytes], warnings: list[str] | None = None) -> dict[str, Asset]:
    """Of several with one name, the one whose suffix comes first in `SOUND_SUFFIXES` counts."""
    sounds: dict[str, Asset] = {}
    said = [] if warnings is None else warnings
    for suffix in SOUND_SUFFIXES:
        for name, path in _files(files, "sounds", suffix).items():
            if name in sounds:
                said.append(f"{path}: it is ignored, since {sounds[name].path} has its name")
            else:
                sounds[name] = _sound(name, path, files[path], said)
    return dict(sorted(sounds.items()))
