"""Finds mods, and reads each one whole into memory: a file, a folder or a zip.

A running mod sees only what was read here, so it reaches no file outside itself.
"""

import os
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from torchfall.api import FileFormat
from torchfall.content.assets import SUFFIXES, is_asset_file, passed_over
from torchfall.content.catalogs import catalog_paths
from torchfall.content.data import belongs_to, read_data
from torchfall.content.pack import Keys, Pack
from torchfall.content.registry import Registry
from torchfall.errors import Mistake, ScriptError, described, unknown
from torchfall.lua import zips
from torchfall.lua.field_lines import field_line
from torchfall.lua.manifest import ModManifest, checked
from torchfall.lua.naming import names_of
from torchfall.lua.zips import Listing
from torchfall.text import folded
from torchfall.text_files import decoded, parse_toml

MOST_FILES, MOST_BYTES, MOST_SCRIPT_BYTES = 10_000, 200 << 20, 2 << 20
MOST_ENTRIES = 20_000
USED = ".lua", ".toml", ".png", ".wav", ".ogg"
ENTRY, MANIFEST = "init.lua", "mod.toml"

Formats = Sequence[FileFormat]
Stamp = tuple[tuple[str, int, int, int], ...]


class _Contents(NamedTuple):
    """The files read from a mod's folder or zip, with warnings about those left out."""

    root: str
    """The mod's own folder within its path."""
    files: dict[str, bytes]
    """From there down."""
    warnings: list[str]
    """Of the files that are not among those."""


@dataclass(eq=False)
class Source:
    """A mod's manifest and files, in memory. With an `error`, only name and path are certain."""

    name: str
    path: Path
    manifest: ModManifest = field(default_factory=ModManifest)
    files: dict[str, bytes] = field(default_factory=dict)
    entry: str = ""
    data: Pack = field(default_factory=lambda: Pack("", ""))
    """What it brings without Lua."""
    error: ScriptError | None = None
    long_name: str = ""
    """Its name with its download's version, if it has been named without that."""

    def find(self, path: str) -> str | None:
        """A path as it is really spelt, since not every system minds letter case."""
        return next((each for each in self.files if folded(each) == folded(path)), None)

    def script(self, path: str) -> tuple[str, str]:
        text = decoded(path, self.files[path], MOST_SCRIPT_BYTES)
        return path, f"--{text}" if text.startswith("#") else text

    def text_of(self, path: str) -> str | None:
        """If that is one of its scripts."""
        is_a_script = path in self.files and path.lower().endswith(".lua")
        return self.script(path)[1] if is_a_script else None

    def field_line(self, call: str, keys: Keys) -> str:
        """From the file and line of a call to those of a field in the table that it is given."""
        path, _, line = call.rpartition(":")
        text = self.text_of(path) if keys and line.isdecimal() else None
        return f"{path}:{field_line(text, int(line), keys)}" if text else call

    def module(self, name: str, patterns: str) -> tuple[str, str]:
        stem = name.replace(".", "/")
        if name.endswith(".lua") and self.find(name):
            raise Mistake(f"require takes a name without .lua: write {name[:-4]!r}")
        for pattern in patterns.split(";"):
            if path := self.find(posixpath.normpath(pattern.replace("?", stem))):
                return self.script(path)
        scripts = (path[:-4] for path in self.files if path.lower().endswith(".lua"))
        raise unknown("file of this mod", name, (path.replace("/", ".") for path in scripts))


def is_litter(name: str) -> bool:
    return name.startswith((".", "~")) or name in ("__MACOSX", "__pycache__", "node_modules")


def candidates(folder: Path) -> list[Path]:
    try:
        paths = sorted(path for path in folder.iterdir() if not is_litter(path.name))
    except OSError:
        return []
    return [path for path in paths if path.is_dir() or path.suffix.lower() in (".lua", ".zip")]


def walk(folder: Path) -> Iterator[Path]:
    """Every file that is no litter. A link to a folder is not followed."""
    count = 0
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_litter(name))
        if (count := count + len(folders) + len(files)) > MOST_ENTRIES:
            raise Mistake(f"a mod's folder may hold at most {MOST_ENTRIES:,} files")
        yield from (Path(parent, name) for name in sorted(files) if not is_litter(name))


def _is_used(name: str, formats: Formats) -> bool:
    attached = (suffix for each in formats for suffix in each.attachments)
    return (
        name.lower().endswith((*USED, *attached, ".po", ".pot"))
        or is_asset_file("/".join(name.split("/")[-2:]))
        or _data_root(name, formats) is not None
    )


def _data_root(name: str, formats: Formats) -> str | None:
    """The folder of the mod, if this is a file of one of the formats."""
    parts = name.split("/")
    depths = (n for n in range(len(parts)) for f in formats if belongs_to("/".join(parts[n:]), f))
    return None if (depth := next(depths, None)) is None else "/".join(parts[:depth])


def _is_watched(name: str) -> bool:
    """Whether a file that is not read may deserve a warning."""
    return any(folder in SUFFIXES for folder in folded(name).split("/")[:-1])


def stamp_of(path: Path, formats: Formats) -> Stamp:
    """Changes whenever a file of the mod is saved, added or deleted."""
    stamp = []
    try:
        for each in walk(path) if path.is_dir() else [path]:
            if each == path or _is_used(name := each.relative_to(path).as_posix(), formats):
                found = each.stat()
                stamp.append((str(each), found.st_mtime_ns, found.st_ctime_ns, found.st_size))
            elif _is_watched(name):
                stamp.append((str(each), 0, 0, 0))
    except (OSError, Mistake):
        return ()
    return tuple(stamp)


def _folder(folder: Path, formats: Formats) -> tuple[Listing, list[str]]:
    """The files that are used, and the paths of all."""
    listing: Listing = {}
    paths = {path.relative_to(folder).as_posix(): path for path in walk(folder)}
    root = folder.resolve()
    for name, path in paths.items():
        if _is_used(name, formats):
            if not (path.resolve().is_relative_to(root) and path.is_file()):
                raise Mistake(f"{name}: it is a link out of the mod, or no ordinary file")
            listing[name] = path.stat().st_size, path.read_bytes
    return listing, list(paths)


def _zip(archive: zipfile.ZipFile, formats: Formats) -> tuple[Listing, list[str]]:
    """The files that are used, and the paths of all."""
    listing = zips.list_zip(archive)
    names = [name for name in listing if not any(map(is_litter, name.split("/")))]
    return {name: listing[name] for name in names if _is_used(name, formats)}, names


def _root(listing: Listing, formats: Formats) -> str:
    """The outermost folder that holds `init.lua`, or with none, a folder of one of the formats."""
    found = {posixpath.dirname(n) for n in listing if posixpath.basename(n).lower() == ENTRY}
    found = found or {root for name in listing if (root := _data_root(name, formats)) is not None}
    found = found or {""}
    depth = min(len(Path(root).parts) for root in found)
    root, *others = sorted(root for root in found if len(Path(root).parts) == depth)
    if others:
        raise Mistake(f"it holds several mods: {', '.join((root, *others))}")
    return root


def _left_out(prefix: str, listing: Listing, names: list[str]) -> list[str]:
    unread = (n.removeprefix(prefix) for n in names if n.startswith(prefix) and n not in listing)
    outside = (name for name in listing if not name.startswith(prefix))
    return passed_over(unread) + [
        f"{name}: it is ignored, since it lies outside the mod's own folder, {prefix}"
        for name in outside
        if posixpath.basename(name).lower() == MANIFEST or _is_watched(name)
    ]


def _contents(listing: Listing, names: list[str], formats: Formats) -> _Contents:
    root = _root(listing, formats)
    prefix = f"{root}/" if root else ""
    inside = {n.removeprefix(prefix): each for n, each in listing.items() if n.startswith(prefix)}
    if len(inside) > MOST_FILES or sum(size for size, _ in inside.values()) > MOST_BYTES:
        raise Mistake(f"a mod may have {MOST_FILES:,} files, and {MOST_BYTES >> 20} MB in all")
    spelt: dict[str, str] = {}
    for name in inside:
        if spelt.setdefault(folded(name), name) != name:
            raise Mistake(f"{name}: it differs from {spelt[folded(name)]} only in its spelling")
    files = {name: read() for name, (_, read) in inside.items()}
    return _Contents(root, files, _left_out(prefix, listing, names))


def _read(path: Path, formats: Formats) -> _Contents:
    try:
        if path.is_dir():
            return _contents(*_folder(path, formats), formats)
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            raise Mistake(f"a mod is an ordinary file or folder of at most {MOST_BYTES >> 20} MB")
        if path.suffix.lower() != ".zip":
            return _Contents("", {path.name: path.read_bytes()}, [])
        with zipfile.ZipFile(path) as archive:
            return _contents(*_zip(archive, formats), formats)
    except OSError as error:
        raise ScriptError("", path.name, error.strerror or str(error)) from None
    except zips.ERRORS as error:
        raise ScriptError("", path.name, f"the zip cannot be read: {error}") from None


def files_of_mod(path: Path, formats: Formats) -> tuple[str, dict[str, bytes]]:
    """Its own folder within the path, and the files from there down."""
    return _read(path, formats)[:2]


def _fill(source: Source, formats: Formats) -> None:
    source.entry = source.find(ENTRY) or source.find(source.path.name) or ""
    if written := source.find(MANIFEST):
        source.manifest = parse_toml(written, decoded(written, source.files[written]), checked)
        source.name = source.manifest.name or source.name
    if source.entry:
        source.script(source.entry)
    source.data = Pack(source.name, source.name)
    source.data.add_assets(source.files)
    try:
        read_data(source.data, source.files, formats)
    except Exception as error:  # a plugin's format may fail in any way
        raise Mistake(described(error)) from None


def located(name: str, error: Exception) -> ScriptError:
    """An error whose text begins with a file and perhaps a line, with those taken apart."""
    if found := re.fullmatch(
        r"(.+?\.\w+)(?:, line (\d+)(?:, (column \d+))?)?: (.*)", str(error), re.DOTALL
    ):
        line = found[2] or "".join(re.findall(r"\(at line (\d+),", found[4])[:1])
        message = ": ".join(filter(None, found.group(3, 4)))
        return ScriptError(name, found[1] + f":{line}" * bool(line), message)
    return ScriptError(name, "", str(error))


def source_of(name: str, path: Path, files: dict[str, bytes], formats: Formats) -> Source:
    """`name` holds unless its manifest gives another."""
    source = Source(name, path, files=files)
    try:
        _fill(source, formats)
    except Mistake as mistake:
        source.error = located(source.name, mistake)
    return source


def read_source(path: Path, formats: Formats, name: str = "") -> Source:
    """A `name` takes the place of the one that its path gives."""
    try:
        root, files, warnings = _read(path, formats)
    except Mistake as mistake:
        short, long = names_of(path)
        unread = Source(name or short, path, error=located(name or short, mistake))
        unread.long_name = long if unread.name != long else ""
        return unread
    short, long = names_of(path, root)
    source = source_of(name or short, path, files, formats)
    source.data.warnings += warnings
    if not source.manifest.name and source.name != long:
        source.long_name = long
    if not (source.entry or any(belongs_to(each, format) for each in files for format in formats)):
        folders = ", ".join(f"{each.folder}/" for each in formats)
        lack = f"it has no {ENTRY}, and no file in any of {folders}"
        source.error = source.error or ScriptError(source.name, "", lack)
    return source


def catalogs_of(registry: Registry, sources: Iterable[Source]) -> dict[str, bytes]:
    """The translations of the plugins and of these mods, on or off, by `NAMESPACE:LANGUAGE`."""
    found = {id: asset.data for id, asset in registry["translations"].items()}
    for source in sources:
        paths = catalog_paths(source.files)
        found |= {f"{source.name}:{code}": source.files[path] for code, path in paths}
    return found
