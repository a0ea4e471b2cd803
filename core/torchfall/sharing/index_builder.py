"""`torchfall mod index`: makes a folder of zips into an index, the same for the same zips."""

import contextlib
import hashlib
import re
from pathlib import Path

import msgspec
from PIL import Image

from torchfall.content.assets import blamed_on
from torchfall.errors import Mistake
from torchfall.folders import portable, write_output
from torchfall.lua.sources import Formats, Source, candidates, read_source
from torchfall.png import decode_png, encode_png
from torchfall.sharing.index_format import (
    INDEX_FILE,
    LONGEST_VERSION,
    MOST_PICTURES,
    PICTURE_SIZE,
    Index,
    ListedMod,
    Picture,
    Release,
    check_path,
    newest_first,
    parse_index,
)
from torchfall.sharing.index_page import PAGE_FILE, index_page, is_index_page
from torchfall.text import folded, shortened

PICTURES = "pictures"
MOST_PIXELS = 3840 * 2160
_OWN_PICTURE = re.compile(r"[0-9a-f]{64}\.png")


def release_of(source: Source) -> Release:
    """Of a zip, without its pictures."""
    manifest, data = source.manifest, source.path.read_bytes()
    return Release(
        version=manifest.version.strip(),
        api=manifest.api,
        description=shortened(manifest.description),
        author=shortened(manifest.author),
        license=shortened(manifest.license),
        tags=manifest.tags,
        requires=manifest.requires,
        optional=manifest.optional,
        conflicts=manifest.conflicts,
        file=source.path.name,
        size=len(data),
        sha256=hashlib.sha256(data).hexdigest(),
    )


def _pictures(source: Source) -> dict[Picture, bytes]:
    """Each is encoded anew, so that the index holds nothing of it but pixels."""
    made = {}
    named = (name for name in source.files if re.fullmatch(rf"{PICTURES}/.+\.png", folded(name)))
    for name in sorted(named, key=folded)[:MOST_PICTURES]:
        with blamed_on(name):
            image = decode_png(source.files[name], MOST_PIXELS)
        image.thumbnail(PICTURE_SIZE, Image.Resampling.BOX)
        ground = Image.new("RGBA", image.size, "#0d0b16")
        data = encode_png(Image.alpha_composite(ground, image).convert("RGB"))
        digest = hashlib.sha256(data).hexdigest()
        made[Picture(f"{PICTURES}/{digest}.png", len(data), digest)] = data
    return made


def _entry(path: Path, formats: Formats) -> tuple[str, Release, dict[Picture, bytes]]:
    check_path(path.name)
    if not path.resolve().is_relative_to(path.parent.resolve()):
        raise Mistake("it is a link out of the folder")
    source = read_source(path, formats)
    if source.error:
        raise Mistake(str(source.error).removeprefix(f"{path.name}: "))
    if len(source.manifest.version) > LONGEST_VERSION:
        raise Mistake(f"its version may have {LONGEST_VERSION} characters")
    pictures = _pictures(source)
    release = msgspec.structs.replace(release_of(source), pictures=tuple(pictures))
    return portable(source.name), release, pictures


def write_index(folder: Path, formats: Formats) -> tuple[Index, list[str]]:
    """Also returns why each zip that is not in it was left out."""
    mods: dict[str, dict[str, Release]] = {}
    pictures: dict[Picture, bytes] = {}
    faults = []
    for path in candidates(folder):
        if path.suffix.lower() != ".zip" or path.is_dir():
            continue
        try:
            name, release, own = _entry(path, formats)
            first = mods.setdefault(name, {}).setdefault(release.version, release)
            if first.sha256 != release.sha256:
                raise Mistake(f"{first.file} is {name} {release.version} too, and differs")
            pictures |= own
        except (Mistake, OSError) as error:
            faults.append(f"{path.name}: {error}")
    listed = [ListedMod(name, newest_first([*mods[name].values()])) for name in sorted(mods)]
    data = msgspec.json.format(msgspec.json.encode(Index(1, listed)), indent=1) + b"\n"
    index = parse_index(str(folder / INDEX_FILE), data)  # which holds it to the limits
    for picture, pixels in pictures.items():
        write_output(folder / picture.file, pixels)
    write_output(folder / INDEX_FILE, data)
    if is_index_page(folder / PAGE_FILE) or not (folder / PAGE_FILE).exists():
        write_output(folder / PAGE_FILE, index_page(index).encode())
    in_use = {folder / picture.file for picture in pictures}
    for path in set((folder / PICTURES).glob("*.png")) - in_use:
        if _OWN_PICTURE.fullmatch(path.name):
            with contextlib.suppress(OSError):
                path.unlink()
    return index, faults
