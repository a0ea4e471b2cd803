"""Which plugins the user has switched off, as `plugins.json` has it."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from torchfall.folders import data_folder, write_output
from torchfall.shared_files import locked
from torchfall.text_files import read_json


class _Stored(Struct):
    """The contents of `plugins.json`."""

    version: Literal[1]
    disabled: list[str] = []


def switches_path() -> Path:
    return data_folder() / "plugins.json"


def disabled_plugins() -> set[str]:
    stored = read_json(switches_path(), _Stored).disabled if switches_path().exists() else []
    return {name.lower() for name in stored}


def switch(name: str, *, on: bool) -> None:
    with locked(switches_path()):
        disabled = disabled_plugins() - {name.lower()} | (set() if on else {name.lower()})
        data = msgspec.json.encode(_Stored(1, sorted(disabled)))
        write_output(switches_path(), msgspec.json.format(data) + b"\n")
