"""`index.json`: what an index says of its mods. Nothing in one is trusted until it is checked."""

import json
import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from torchfall.errors import Mistake
from torchfall.lua.manifest import LONGEST_TAG, MOST_TAGS, mod_name
from torchfall.lua.sources import MOST_BYTES
from torchfall.lua.versions import alternatives, comparable
from torchfall.text import LONGEST_TEXT, plain, shortened
from torchfall.text_files import decoded
from torchfall.translatable import tr

INDEX_FILE = "index.json"
MOST_INDEX_BYTES, MOST_MODS, MOST_VERSIONS = 4 << 20, 5000, 200
MOST_PICTURES, MOST_PICTURE_BYTES, PICTURE_SIZE = 4, 512 << 10, (480, 270)
LONGEST_PATH, LONGEST_VERSION = 300, 64

Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
_Path = Annotated[str, Meta(min_length=1, max_length=LONGEST_PATH)]
_Ranges = Annotated[dict[str, str], Meta(max_length=64)]
_Tag = Annotated[str, Meta(max_length=LONGEST_TAG)]


class Picture(Struct, frozen=True):
    """A PNG file of the index."""

    file: _Path
    size: Annotated[int, Meta(ge=1, le=MOST_PICTURE_BYTES)]
    sha256: Digest


class Release(Struct, frozen=True, kw_only=True):
    """One version of a mod: its zip, and what its `mod.toml` says."""

    version: Annotated[str, Meta(max_length=LONGEST_VERSION)]
    api: Annotated[int, Meta(ge=1, le=1000)] = 1
    description: _Text = ""
    author: _Text = ""
    license: _Text = ""
    tags: Annotated[tuple[_Tag, ...], Meta(max_length=MOST_TAGS)] = ()
    pictures: Annotated[tuple[Picture, ...], Meta(max_length=MOST_PICTURES)] = ()
    requires: _Ranges = {}
    optional: _Ranges = {}
    conflicts: _Ranges = {}
    file: _Path
    size: Annotated[int, Meta(ge=1, le=MOST_BYTES)]
    sha256: Digest


class ListedMod(Struct, frozen=True):
    """A mod's name and versions, the newest first."""

    name: _Text
    versions: Annotated[list[Release], Meta(min_length=1, max_length=MOST_VERSIONS)]


class Index(Struct, frozen=True):
    """The contents of `index.json`. Fields that this version does not know are passed over."""

    version: Literal[1]
    mods: Annotated[list[ListedMod], Meta(max_length=MOST_MODS)]


def check_path(path: str) -> None:
    """It must lead down from the index's folder, on every system and in a URL."""
    parts = path.split("/")
    if re.search(r"[\\:]", path) or not path.isprintable() or not all(p.strip(". ") for p in parts):
        raise Mistake(tr("{path} is no file within the index", path=shortened(ascii(path), 80)))


def _check_name(name: str) -> None:
    if not name or mod_name(name) != name:
        raise Mistake(tr("{name} is no name for a mod", name=shortened(ascii(name), 60)))


def _tidied(release: Release) -> Release:
    comparable(release.version)
    for path in (release.file, *(each.file for each in release.pictures)):
        check_path(path)
    for ranges in (release.requires, release.optional, release.conflicts):
        for name, wanted in ranges.items():
            _check_name(name)
            alternatives(wanted)
    texts = {f: plain(getattr(release, f)) for f in ("version", "description", "author", "license")}
    return msgspec.structs.replace(release, tags=tuple(map(plain, release.tags)), **texts)


def newest_first(releases: list[Release]) -> list[Release]:
    return sorted(releases, key=lambda each: (comparable(each.version), each.version), reverse=True)


def parse_index(where: str, data: bytes) -> Index:
    text = decoded(where, data, MOST_INDEX_BYTES)
    try:
        mods: dict[str, ListedMod] = {}
        for mod in msgspec.convert(json.loads(text), Index).mods:
            _check_name(mod.name)
            if mod.name in mods:
                raise Mistake(tr("{name} is listed twice", name=mod.name))
            mods[mod.name] = ListedMod(mod.name, newest_first([*map(_tidied, mod.versions)]))
        return Index(1, list(mods.values()))
    except json.JSONDecodeError as error:
        reason = tr("line {line} is not JSON", line=error.lineno)
    except RecursionError:
        reason = tr("it is nested too deeply")
    except (ValueError, msgspec.ValidationError) as error:
        is_newer = re.fullmatch(r"Invalid enum value \d+ - at `\$.version`", str(error))
        reason = tr("it is for a newer game") if is_newer else shortened(error, 160)
    except Mistake as mistake:
        reason = str(mistake)
    raise Mistake(tr("{place} cannot be read as an index: {reason}", place=where, reason=reason))
