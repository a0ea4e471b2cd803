"""Mod sets: named lists of mods with exact versions and settings, each a TOML file in `sets/`."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import tomlkit
from msgspec import Meta, Struct
from msgspec.structs import replace

from torchfall.content.reports import Value
from torchfall.errors import Mistake, nearest
from torchfall.folders import data_folder, portable, write_output
from torchfall.lua.choices import Choice, read_choices
from torchfall.lua.manifest import LONGEST_NAME, mod_name
from torchfall.lua.mod_folders import MOST_MODS
from torchfall.lua.versions import comparable
from torchfall.sharing.index_format import Digest
from torchfall.sharing.installed import LocalMods
from torchfall.sharing.places import is_url, place_of
from torchfall.text import plain, shortened
from torchfall.text_files import as_struct, blaming, read_toml
from torchfall.translatable import tr

SUFFIX = ".toml"


class Pin(Struct, frozen=True, omit_defaults=True):
    """One mod of a set."""

    version: str
    sha256: Digest | None = None
    """Of its zip, if it came from an index."""
    index: str = ""
    """Where it came from. That is told to whoever lacks it, and is not contacted for them."""
    settings: dict[str, Value] = {}


class ModSet(Struct, frozen=True, kw_only=True):
    """The contents of a set's file."""

    version: Literal[1] = 1
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    mods: Annotated[dict[str, Pin], Meta(max_length=MOST_MODS)]


def sets_folder() -> Path:
    return data_folder() / "sets"


def set_path(name: str) -> Path:
    if not mod_name(name):
        raise Mistake(tr("a set's name needs a letter or a digit"))
    return sets_folder() / (portable(mod_name(name)) + SUFFIX)


def _checked(values: dict[str, Any]) -> ModSet:
    found, pins = as_struct(values, ModSet), {}
    for written, pin in found.mods.items():
        with blaming("mods", written):
            comparable(pin.version)
            if not mod_name(written) or mod_name(written) in pins:
                raise Mistake(f"{shortened(written, 60)!r} is no name, or is there twice")
            index = place_of(pin.index) if is_url(pin.index) else ""
        pins[mod_name(written)] = replace(pin, version=plain(pin.version), index=index)
    return ModSet(name=plain(found.name), mods=pins)


def read_set(path: Path) -> ModSet:
    found = read_toml(path, _checked)
    return replace(found, name=found.name or plain(path.stem)[:LONGEST_NAME])


def stored_sets() -> tuple[list[ModSet], list[Mistake]]:
    """And why the other files cannot be read. A set is called as its file, if the two differ."""
    sets, troubles = [], []
    for path in sorted(sets_folder().glob(f"*{SUFFIX}")):
        try:
            found = read_set(path)
            is_named_so = mod_name(found.name) == mod_name(path.stem)
            sets.append(found if is_named_so else replace(found, name=plain(path.stem)))
        except Mistake as mistake:
            troubles.append(mistake)
    return sets, troubles


def _stored_path(name: str) -> Path:
    paths = {mod_name(path.stem): path for path in sets_folder().glob(f"*{SUFFIX}")}
    if mod_name(name) in paths:
        return paths[mod_name(name)]
    if close := nearest(name, paths):
        raise Mistake(tr("there is no set {name}; did you mean {other}?", name=name, other=close))
    raise Mistake(tr("there is no set {name}", name=shortened(name, 200)))


def find_set(asked: str) -> ModSet:
    """By its file, or else its name."""
    is_a_file = asked.lower().endswith(SUFFIX) or os.path.isfile(asked)  # noqa: PTH113
    return read_set(Path(asked) if is_a_file else _stored_path(asked))


def current_set(name: str, local: LocalMods) -> ModSet:
    """The mods that are on. The game's own modes are in every set, and named only for settings."""
    choices, pins = read_choices(), {}
    for mod in sorted(local.values()):
        settings = choices.get(mod.name, Choice()).settings
        if mod.is_on and (settings or not mod.is_standard):
            digest = mod.sha256 if mod.kind == "installed" else None
            pins[mod.name] = Pin(mod.version, digest, mod.origin * is_url(mod.origin), settings)
    return ModSet(name=plain(name)[:LONGEST_NAME], mods=pins)


def write_set(mod_set: ModSet, path: Path) -> Path:
    write_output(path, tomlkit.dumps(msgspec.to_builtins(mod_set)).encode())
    return path


def import_set(path: Path) -> ModSet:
    """If another set has its name, it gets a number."""
    found, number = read_set(path), 1
    named = found
    while set_path(named.name).exists():
        if named in stored_sets()[0]:
            return named
        number += 1
        named = replace(found, name=f"{found.name[: LONGEST_NAME - 5]} {number}")
    write_set(named, set_path(named.name))
    return named


def delete_set(name: str) -> None:
    path = _stored_path(name)
    try:
        path.unlink()
    except OSError as error:
        message = tr("{path} cannot be deleted: {reason}", path=str(path), reason=error.strerror)
        raise Mistake(message) from None
