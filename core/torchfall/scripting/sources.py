"""Finds mods, and reads each one whole into memory: a file, a folder or a zip.

A running mod sees only what was read here, so it reaches no file outside itself.
"""

import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from torchfall.api import FileFormat
from torchfall.content.assembly import Pack
from torchfall.content.data import belongs_to, read_data
from torchfall.errors import Mistake, ScriptError, described, unknown
from torchfall.scripting.manifest import Manifest, checked, mod_name
from torchfall.text import folded
from torchfall.written import decoded, parse_toml

MOST_FILES, MOST_BYTES, MOST_SCRIPT_BYTES = 2000, 32 << 20, 2 << 20
MOST_ENTRIES = 20_000
USED = ".lua", ".toml", ".png", ".wav", ".ogg"
ENTRY, MANIFEST = "init.lua", "mod.toml"
_BRANCH = re.compile(r"-(main|master)$", re.IGNORECASE)
_COPY = re.compile(r" ?\(\d+\)$")

Formats = Sequence[FileFormat]
Stamp = tuple[tuple[str, int, int, int], ...]
Listing = dict[str, tuple[int, Callable[[], bytes]]]
"""By path within a mod: a file's size, and how to read it."""


@dataclass(eq=False)
class Source:
    """With an `error`, it cannot be loaded, and only its name and path are certain."""

    name: str
    path: Path
    manifest: Manifest = field(default_factory=Manifest)
    files: dict[str, bytes] = field(default_factory=dict)
    entry: str = ""
    data: Pack = field(default_factory=lambda: Pack("", ""))
    """What it brings without Lua."""
    error: ScriptError | None = None

    def find(self, path: str) -> str | None:
        """A path as it is really spelt, since not every system minds letter case."""
        return next((each for each in self.files if folded(each) == folded(path)), None)

    def script(self, path: str) -> tuple[str, str]:
        text = decoded(path, self.files[path], MOST_SCRIPT_BYTES)
        return path, f"--{text}" if text.startswith("#") else text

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
    return name.lower().endswith((*USED, *attached)) or _data_root(name, formats) is not None


def _data_root(name: str, formats: Formats) -> str | None:
    """The folder of the mod, if this is a file of one of the formats."""
    parts = name.split("/")
    depths = (n for n in range(len(parts)) for f in formats if belongs_to("/".join(parts[n:]), f))
    return None if (depth := next(depths, None)) is None else "/".join(parts[:depth])


def _used(path: Path, formats: Formats) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [each for each in walk(path) if _is_used(each.relative_to(path).as_posix(), formats)]


def stamp_of(path: Path, formats: Formats) -> Stamp:
    """Changes whenever a file of the mod is saved, added or deleted."""
    try:
        found = ((str(each), each.stat()) for each in _used(path, formats))
        return tuple((name, s.st_mtime_ns, s.st_ctime_ns, s.st_size) for name, s in found)
    except (OSError, Mistake):
        return ()


def _folder(folder: Path, formats: Formats) -> Listing:
    listing: Listing = {}
    for path in _used(folder, formats):
        name = path.relative_to(folder).as_posix()
        if not (path.resolve().is_relative_to(folder.resolve()) and path.is_file()):
            raise Mistake(f"{name}: it is a link out of the mod, or no ordinary file")
        listing[name] = path.stat().st_size, path.read_bytes
    return listing


def _zip(archive: zipfile.ZipFile, formats: Formats) -> Listing:
    def read(entry: zipfile.ZipInfo) -> bytes:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Mistake(f"{entry.filename}: a zip must be stored or deflated, as most are")
        with archive.open(entry) as file:
            return file.read(entry.file_size)

    listing: Listing = {}
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/").removeprefix("./")
        if _is_used(name, formats) and not any(map(is_litter, name.split("/"))):
            listing[name] = entry.file_size, lambda entry=entry: read(entry)  # type: ignore[misc]
    return listing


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


def _contents(listing: Listing, formats: Formats) -> tuple[str, dict[str, bytes]]:
    """The mod's own folder, and the files from there down."""
    root = _root(listing, formats)
    prefix = f"{root}/" if root else ""
    inside = {n.removeprefix(prefix): each for n, each in listing.items() if n.startswith(prefix)}
    if len(inside) > MOST_FILES or sum(size for size, _ in inside.values()) > MOST_BYTES:
        raise Mistake(f"a mod may have {MOST_FILES:,} files, and {MOST_BYTES >> 20} MB in all")
    spelt: dict[str, str] = {}
    for name in inside:
        if spelt.setdefault(folded(name), name) != name:
            raise Mistake(f"{name}: it differs from {spelt[folded(name)]} only in its spelling")
    return root, {name: read() for name, (_, read) in inside.items()}


def files_of_mod(path: Path, formats: Formats) -> tuple[str, dict[str, bytes]]:
    """Its own folder within the path, and the files from there down."""
    try:
        if path.is_dir():
            return _contents(_folder(path, formats), formats)
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            raise Mistake(f"a mod is an ordinary file or folder of at most {MOST_BYTES >> 20} MB")
        if path.suffix.lower() != ".zip":
            return "", {path.name: path.read_bytes()}
        with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive:
            return _contents(_zip(archive, formats), formats)
    except OSError as error:
        raise ScriptError("", path.name, error.strerror or str(error)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise ScriptError("", path.name, f"the zip cannot be read: {error}") from None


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


def read_source(path: Path, formats: Formats) -> Source:
    stem = path.name if path.is_dir() else path.stem
    name = mod_name(_BRANCH.sub("", _COPY.sub("", stem))) or "mod"
    try:
        root, files = files_of_mod(path, formats)
    except Mistake as mistake:
        return Source(name, path, error=located(name, mistake))
    if _BRANCH.search(inner := posixpath.basename(root)):
        name = mod_name(_BRANCH.sub("", inner)) or name
    source = source_of(name, path, files, formats)
    if not (source.entry or any(belongs_to(each, format) for each in files for format in formats)):
        folders = ", ".join(f"{each.folder}/" for each in formats)
        lack = f"it has no {ENTRY}, and no file in any of {folders}"
        source.error = source.error or ScriptError(source.name, "", lack)
    return source
