"""Where mods are looked for, and what the host has chosen for them: on or off, and settings."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Struct

from torchfall.api.fields import about
from torchfall.bundled import bundle_folder
from torchfall.content.reports import Value
from torchfall.errors import Mistake
from torchfall.folders import data_folder, write_output
from torchfall.lua.manifest import mod_name
from torchfall.lua.sources import Source
from torchfall.shared_files import locked
from torchfall.text_files import read_json


class Choice(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Whether the host has switched one mod on or off, and its settings."""

    enabled: Annotated[bool | None, about("Left out, the mod's own manifest decides.")] = None
    settings: dict[str, Value] = {}


Choices = dict[str, Choice]


class _Stored(Struct):
    """The contents of `mods.json`."""

    version: Literal[1]
    mods: Choices = {}


def own_folder() -> Path:
    return data_folder() / "mods"


def _examples_folder() -> Path:
    package = Path(__file__).parents[1]
    checkout = package.parents[1]
    in_checkout = package.parent.name == "core" and (checkout / "run.py").is_file()
    return checkout / "mods" if in_checkout else package / "examples"


def mod_folders(given: Path | str | None = None) -> list[Path]:
    """Of two mods with one name, the earlier folder's is used. The examples come last."""
    if given:
        if not Path(given).is_dir():
            raise Mistake(f"{given}: there is no such folder of mods")
        if Path(given, "init.lua").exists():
            raise Mistake(f"{given} is a mod itself: give the folder that holds it")
        return [Path(given).absolute()]
    bundled = [bundle / "mods"] if (bundle := bundle_folder()) else []
    return [own_folder(), *filter(Path.is_dir, bundled), _examples_folder()]


def is_standard(source: Source) -> bool:
    """Whether a mod is part of the game as it comes."""
    return source.path.parent == _examples_folder() and not source.manifest.starts_off


def choices_path() -> Path:
    return data_folder() / "mods.json"


def by_name(choices: Choices) -> Choices:
    return {mod_name(name): choice for name, choice in choices.items()}


def read_choices() -> Choices:
    return by_name(read_json(choices_path(), _Stored).mods) if choices_path().exists() else {}


def overlaid(under: Choices, over: Choices) -> Choices:
    both = dict(under)
    for name, choice in over.items():
        old = both.get(name, Choice())
        enabled = old.enabled if choice.enabled is None else choice.enabled
        both[name] = Choice(enabled, old.settings | choice.settings)
    return both


def choose(name: str, choice: Choice) -> None:
    choose_all({name: choice})


def choose_all(choices: Choices, *, replace_settings: bool = False) -> None:
    """A running game notices by itself. A damaged file is named, and left as it is.

    With `replace_settings`, a mod that is switched on has no settings but those given.
    """
    with locked(choices_path()):
        both = overlaid(read_choices(), choices)
        both |= {name: each for name, each in choices.items() if replace_settings and each.enabled}
        data = msgspec.json.encode(_Stored(1, both))
        write_output(choices_path(), msgspec.json.format(data) + b"\n")
