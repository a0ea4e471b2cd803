"""Who the player is, and what they have earned: a file each, or for a guest, none."""

import itertools
import secrets
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from torchfall.errors import Mistake, unknown
from torchfall.folders import data_folder, set_aside
from torchfall.net.identity import SECRET_BYTES, Identity
from torchfall.written import read_json
from torchfall_launcher.stored import write_json

FIRST_NAMES = "Ash", "Cinder", "Ember", "Flint", "Spark", "Tinder", "Wick"
FIRST, GUEST = "default", "guest"
"""A profile goes by its file's stem."""


class Profile(Struct):
    version: Literal[1]
    name: str
    secret: Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]
    embers: Annotated[int, Meta(ge=0)] = 0
    unlocks: list[str] = []
    met: list[str] = []
    """The ids in its codex."""
    earned: dict[str, int] = {}
    """The embers that it has had from each of its last runs."""

    @property
    def identity(self) -> Identity:
        return Identity(self.secret)


def profile_path(stem: str = FIRST) -> Path:
    return data_folder() / "profiles" / f"{stem}.json"


def _fresh(name: str = "") -> Profile:
    name = name or f"{secrets.choice(FIRST_NAMES)} {10 + secrets.randbelow(90)}"
    return Profile(1, name, Identity().secret)


def save_profile(stem: str, profile: Profile) -> None:
    if stem != GUEST:
        write_json(profile_path(stem), profile)


def load_profile(stem: str = FIRST) -> tuple[Profile, str]:
    """The profile, made now if there is none, and what the user must be told of its file."""
    if stem == GUEST:
        return _fresh("Guest"), ""
    path, problem = profile_path(stem), ""
    if path.exists():
        try:
            return read_json(path, Profile), ""
        except Mistake as mistake:
            problem = f"{mistake}. You have a new key. {set_aside(path)}"
    save_profile(stem, profile := _fresh())
    return profile, problem


def profiles() -> dict[str, str]:
    """The name of each, by its stem. One that cannot be read goes by its stem."""
    found = {}
    for path in sorted(profile_path().parent.glob("*.json")):
        if "." not in path.stem and path.stem != GUEST:
            try:
                found[path.stem] = read_json(path, Profile).name
            except Mistake:
                found[path.stem] = path.stem
    return found


def unused_stem() -> str:
    stems = (f"player-{number}" for number in itertools.count(2))
    return next(stem for stem in stems if not profile_path(stem).exists())


def stem_of(typed: str) -> str:
    """What a person means by a profile's name, or its file's."""
    known = {GUEST: GUEST, **profiles()}
    for stem, name in known.items():
        if typed.casefold() in (stem.casefold(), name.casefold()):
            return stem
    raise unknown("profile", typed, known.values())
