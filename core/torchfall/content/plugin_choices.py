"""What the user has chosen for plugins, as `plugins.json` has it: on or off, and settings."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Literal

import msgspec
from msgspec import Struct

from torchfall.content.reports import Value
from torchfall.folders import data_folder, write_output
from torchfall.shared_files import locked
from torchfall.text import field_name
from torchfall.text_files import read_json

ChosenSettings = Mapping[str, Mapping[str, Value]]
"""Values by a plugin's name, and then by a setting's."""
NO_SETTINGS: ChosenSettings = MappingProxyType({})


class _Stored(Struct, omit_defaults=True):
    """The contents of `plugins.json`."""

    version: Literal[1]
    disabled: list[str] = []
    settings: dict[str, dict[str, Value]] = {}


def switches_path() -> Path:
    return data_folder() / "plugins.json"


def _read() -> _Stored:
    return read_json(switches_path(), _Stored) if switches_path().exists() else _Stored(1)


def _write(stored: _Stored) -> None:
    write_output(switches_path(), msgspec.json.format(msgspec.json.encode(stored)) + b"\n")


def disabled_plugins() -> set[str]:
    return {name.lower() for name in _read().disabled}


def switch(name: str, *, on: bool) -> None:
    with locked(switches_path()):
        disabled = disabled_plugins() - {name.lower()} | (set() if on else {name.lower()})
        _write(msgspec.structs.replace(_read(), disabled=sorted(disabled)))


def merged(*layers: ChosenSettings) -> dict[str, dict[str, Value]]:
    """The later wins. Names come out in lower case, however they were written."""
    chosen: dict[str, dict[str, Value]] = {}
    for plugin, values in (entry for layer in layers for entry in layer.items()):
        chosen.setdefault(plugin.lower(), {}).update({field_name(n): values[n] for n in values})
    return chosen


def stored_settings() -> dict[str, dict[str, Value]]:
    return merged(_read().settings)


def store_setting(plugin: str, name: str, value: Value) -> None:
    """A damaged file is named, and left as it is."""
    with locked(switches_path()):
        stored = _read()
        stored.settings = merged(stored.settings, {plugin: {name: value}})
        _write(stored)
