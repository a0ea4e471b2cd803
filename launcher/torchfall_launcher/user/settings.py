"""The user's settings, in `settings.json`. One bad value loses only itself."""

import copy
import logging
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from torchfall.errors import Mistake, unknown
from torchfall.folders import data_folder, set_aside
from torchfall.net.addresses import DEFAULT_PORT, checked_ip
from torchfall.shared_files import locked, write_json
from torchfall.text import shortened
from torchfall.text_files import read_json, read_text
from torchfall.translatable import joined, tr
from torchfall_launcher.user.bindings import ACTIONS, Binding

log = logging.getLogger(__name__)

LONGEST_ADDRESS, MOST_INDEXES = 400, 6
Percent = Annotated[int, Meta(ge=0, le=100)]
_Side = Annotated[int, Meta(ge=200, le=16384)]


Stem = Annotated[str, Meta(pattern=r"^[^./\\:\x00]{1,64}\Z")]


class SeatSettings(Struct, kw_only=True):
    """Of a further player at one screen."""

    profile: Stem = "guest"
    """The one that was last chosen."""
    controls: dict[str, Binding] = {}


class Settings(Struct, kw_only=True):
    """The stored format of `settings.json`."""

    version: Literal[1] = 1
    master_volume: Percent = 80
    music_volume: Percent = 70
    effects_volume: Percent = 100
    window_size: tuple[_Side, _Side] = (1280, 720)
    full_screen: bool = False
    ui_scale: Annotated[int, Meta(ge=0, le=16)] = 0
    """Window pixels to a unit of the interface; 0 is as many as fit."""
    whole_pixels: bool = False
    vsync: bool = True
    frame_cap: Annotated[int, Meta(ge=20, le=1000)] = 240
    shake: Percent = 100
    flashes: bool = True
    aim_assist: bool = True
    dead_zone: Annotated[int, Meta(ge=0, le=60)] = 20
    rumble: Percent = 60
    record: bool = True
    """Whether each run is recorded as a replay."""
    port: Annotated[int, Meta(ge=1, le=65535)] = DEFAULT_PORT
    interface: str = ""
    profile: Stem = "default"
    """The stem of the last one's file."""
    last_address: Annotated[str, Meta(max_length=LONGEST_ADDRESS)] = ""
    relay: Annotated[str, Meta(max_length=LONGEST_ADDRESS)] = ""
    """For hosting and for its list. It is called only when the player asks for either."""
    language: Annotated[str, Meta(max_length=16)] = ""
    """Empty is the system's."""
    indexes: Annotated[tuple[str, ...], Meta(max_length=MOST_INDEXES)] = ()
    """The folders and URLs in which mods are looked for."""
    controls: dict[str, Binding] = {}
    """Only those that have been rebound."""
    seats: dict[Literal["2", "3", "4"], SeatSettings] = {}

    def seat(self, place: int) -> SeatSettings:
        """Of a further player. The second has place 1."""
        number: Any = str(place + 1)
        return self.seats.setdefault(number, SeatSettings())


def settings_path() -> Path:
    return data_folder() / "settings.json"


def _take(settings: Settings, name: str, value: Any) -> None:
    if name not in Settings.__struct_fields__:
        raise unknown("setting", name, Settings.__struct_fields__)
    value = getattr(msgspec.convert({name: value}, Settings, strict=False), name)
    setattr(settings, name, checked_ip(value, "It") if name == "interface" and value else value)


def _take_control(settings: Settings, name: str, value: Any) -> None:
    if name not in ACTIONS and ":" not in name:  # with a colon, it is a plugin's or a mod's
        raise unknown("action", name, ACTIONS)
    key, other, pad = (button.lower() for button in msgspec.convert(value, Binding))
    settings.controls[name] = key, other, pad


def _salvage(path: Path, values: dict[str, Any]) -> tuple[Settings, list[str]]:
    settings, problems = Settings(), []
    parts = [(_take, name, value) for name, value in values.items()]
    while parts:
        take, name, value = parts.pop(0)
        if take is _take and name.lower() == "controls" and isinstance(value, dict):
            parts += [(_take_control, *each) for each in value.items()]
            continue
        try:
            take(settings, name.lower(), value)
        except (Mistake, msgspec.ValidationError) as error:
            problems.append((name, str(error).partition(" - at ")[0]))
    return settings, [_located(path, *problem) for problem in problems[:3]]


def _located(path: Path, name: str, error: str) -> str:
    found = re.search(rf'"{re.escape(name)}"\s*:', text := read_text(path))
    line = text.count("\n", 0, found.start() if found else 0) + 1
    words = tr("{file}, line {line}: {name} is ignored ({reason}).")
    return tr(
        words, file=path.name, line=line, name=shortened(name, 30), reason=shortened(error, 80)
    )


def _read(path: Path) -> tuple[Settings, list[str]]:
    if not path.exists():
        return Settings(), []
    try:
        return _salvage(path, read_json(path, dict[str, Any]))
    except Mistake as mistake:
        return Settings(), [f"{mistake}. " + tr("The default settings are used.")]


def load_settings() -> tuple[Settings, str]:
    """The settings, and what the user must be told of their file."""
    settings, problems = _read(path := settings_path())
    if problems:
        with locked(path):
            problems.append(set_aside(path))
            write_json(path, settings)
    return settings, joined(" ", problems)


def save_settings(before: Settings, now: Settings) -> None:
    """Only what has changed since `before`, since another window may have changed the rest."""
    with locked(path := settings_path()):
        stored, problems = _read(path)
        if problems:
            log.warning("%s %s", " ".join(problems), set_aside(path))
        stored = stored if path.exists() else copy.deepcopy(before)
        for name in set(Settings.__struct_fields__) - {"controls"}:
            if getattr(now, name) != getattr(before, name):
                setattr(stored, name, getattr(now, name))
        for action in before.controls.keys() - now.controls.keys():
            stored.controls.pop(action, None)
        stored.controls |= dict(now.controls.items() - before.controls.items())
        write_json(path, stored)
