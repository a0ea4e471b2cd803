"""The mods that a user has, and the record of which of them came from an index.

The record, `.installed.json`, lies in the folder of mods. A mod may be replaced or deleted only if
it is the very zip that the record describes: anything else is the user's own work.
"""

import hashlib
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from torchfall.content.data import formats_of
from torchfall.content.registry import Registry
from torchfall.lua.choices import Choice, is_standard, mod_folders, read_choices
from torchfall.lua.manifest import ModManifest
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.sources import catalogs_of
from torchfall.shared_files import write_json
from torchfall.text_files import read_json


class Origin(Struct):
    """The index that a mod came from."""

    index: str
    sha256: list[str]
    """Of its zip. While that is being replaced, of the old one too."""


class _Record(Struct):
    """The contents of `.installed.json`."""

    version: Literal[1]
    mods: dict[str, Origin] = {}


def record_path(folder: Path) -> Path:
    return folder / ".installed.json"


def read_origins(folder: Path) -> dict[str, Origin]:
    path = record_path(folder)
    return read_json(path, _Record).mods if path.exists() else {}


def write_origins(folder: Path, origins: dict[str, Origin]) -> None:
    write_json(record_path(folder), _Record(1, dict(sorted(origins.items()))))


def digest_of(path: Path) -> str:
    """Empty for a folder or a link, and for a file that cannot be read."""
    try:
        with path.open("rb") as file:
            return "" if path.is_symlink() else hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


class LocalMod(NamedTuple):
    """A mod on disk, as the game would load it."""

    name: str
    path: Path
    manifest: ModManifest
    kind: Literal["installed", "edited", "own", "example"]
    """`edited` was installed, and has been changed or copied since. `own` came from no index."""
    origin: str
    """The index that it came from, if any."""
    sha256: str
    is_on: bool
    is_standard: bool

    @property
    def version(self) -> str:
        return self.manifest.version.strip()

    @property
    def is_replaceable(self) -> bool:
        return self.kind in ("installed", "example")


LocalMods = dict[str, LocalMod]


@dataclass
class ModLibrary:
    """The folder into which mods are installed, and what is there. `given` is as `--mods`."""

    plugins: Registry
    given: str = ""

    def __post_init__(self) -> None:
        from torchfall.lua.loader import reserved_names  # which brings the whole engine

        self.places = mod_folders(self.given)
        self.folder = self.places[0]
        self.formats = formats_of(self.plugins.packs)
        self.reserved = reserved_names(self.plugins)
        """The names of the game and its plugins, which a mod may need but not have."""
        self._folders, self._reading = ModFolders(self.places), threading.Lock()
        self._folders.formats = self.formats

    def catalogs(self) -> dict[str, bytes]:
        with self._reading:
            return catalogs_of(self.plugins, self._folders.sources())

    def mods(self) -> LocalMods:
        with self._reading:
            sources = self._folders.sources()
        origins, choices = read_origins(self.folder), read_choices()
        found: LocalMods = {}
        for source in sources:
            name, is_ours = source.name, source.path.parent == self.folder
            if name in found:
                if is_ours and found[name].kind == "installed":  # a copy is being worked on
                    found[name] = found[name]._replace(kind="edited")
                continue
            origin, digest = origins.get(name) if is_ours else None, digest_of(source.path)
            is_intact = origin and digest in origin.sha256 and source.path.name == f"{name}.zip"
            chosen = choices.get(name, Choice()).enabled
            found[name] = LocalMod(
                name,
                source.path,
                source.manifest,
                "installed"
                if is_intact
                else "edited"
                if origin
                else "own"
                if is_ours
                else "example",
                origin.index if origin else "",
                digest,
                not source.manifest.starts_off if chosen is None else chosen,
                is_standard(source),
            )
        return found
