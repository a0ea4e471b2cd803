"""What a mod is called if its `mod.toml` does not say: as its file, without what a download adds.

So `hats-1.2.0.zip` is `hats`. It has its long name, `hats-1_2_0`, wherever something depends on
that: see `ModFolders`.
"""

import contextlib
import gzip
import posixpath
import re
import zlib
from pathlib import Path
from typing import NamedTuple

import msgpack

from torchfall.folders import data_folder
from torchfall.lua.manifest import mod_name

MOST_HEADER_BYTES = 1 << 20
_BRANCH = re.compile(r"-(main|master)$", re.IGNORECASE)
_COPY = re.compile(r" ?\(\d+\)$")
_RELEASE = re.compile(
    r"""(
        (^|[-_ ]) v?\d+\.\d+\.\d+ [-+][\w.+-]+  # a pre-release or a build
        | (^|[-_ ]) (v\d+ | v?\d+(\.\d+)+) (-?(a|alpha|b|beta|rc|pre|dev|snapshot)[.\d]*)?
        | (^|-) (main | master | (?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40})  # a branch or a commit
    ) ([- ]\d\d?)? (\ ?\(\d+\))* $  # macOS and browsers number copies""",
    re.IGNORECASE | re.VERBOSE,
)


class ModNames(NamedTuple):
    """A mod's name without and with its download's version."""

    short: str
    long: str
    """With the version or the commit."""


def names_of(path: Path, root: str = "") -> ModNames:
    """`root` is the mod's own folder within the path, and counts first if a download named it.

    A zip such as `v1.2.0.zip` is named by the folder that it holds.
    """
    stem, inner = path.name if path.is_dir() else path.stem, posixpath.basename(root)
    outer = mod_name(_BRANCH.sub("", _COPY.sub("", stem))) or "mod"
    long = (_BRANCH.search(inner) and mod_name(_BRANCH.sub("", inner))) or outer
    written = inner, stem, root.partition("/")[0] if _RELEASE.fullmatch(stem) else ""
    bare = (mod_name(_RELEASE.sub("", each)) for each in written if _RELEASE.search(each))
    return ModNames(next(filter(None, bare), long), long)


def _needs(save: Path) -> list[str]:
    """The mods that a save's header names. Whoever resumes a damaged save is told of that."""
    damage = OSError, EOFError, zlib.error, ValueError, TypeError, LookupError
    with contextlib.suppress(*damage, msgpack.UnpackException), gzip.open(save) as file:
        unpacker = msgpack.Unpacker(unicode_errors="replace")
        unpacker.feed(file.read(MOST_HEADER_BYTES))
        for _ in range(unpacker.read_map_header()):
            if unpacker.unpack() == "header":
                return list(map(str, unpacker.unpack()["needs"]))
            unpacker.skip()
    return []


def stored_names() -> set[str]:
    """The namespaces in the user's saves, remembered values and profiles, and in their servers'."""
    home, names = data_folder(), set()
    for folder in (home, *home.glob("servers/*")):
        names |= {path.stem.removeprefix("by-") for path in folder.glob("remembered/by-*.json")}
        names |= {name for path in folder.glob("saves/*.save") for name in _needs(path)}
    for path in home.glob("profiles/*.json"):
        with contextlib.suppress(OSError):
            names |= set(re.findall(r'"([\w-]+):', path.read_text("utf-8", "replace")))
    return names
