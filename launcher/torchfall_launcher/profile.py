"""Who the player is: a name that may change, and the secret of a key that never does."""

import secrets
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.net.identity import SECRET_BYTES, Identity
from torchfall.written import read_json
from torchfall_launcher.stored import set_aside, write_json

FIRST_NAMES = "Ash", "Cinder", "Ember", "Flint", "Spark", "Tinder", "Wick"


class Profile(Struct):
    version: Literal[1]
    name: str
    secret: Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]

    @property
    def identity(self) -> Identity:
        return Identity(self.secret)


def profile_path() -> Path:
    return data_folder() / "profiles" / "default.json"


def load_profile() -> tuple[Profile, str]:
    """The profile, made now if there is none, and what the user must be told of its file."""
    path, problem = profile_path(), ""
    if path.exists():
        try:
            return read_json(path, Profile), ""
        except Mistake as mistake:
            problem = f"{mistake}. You have a new key. {set_aside(path)}"
    name = f"{secrets.choice(FIRST_NAMES)} {10 + secrets.randbelow(90)}"
    write_json(path, profile := Profile(1, name, Identity().secret))
    return profile, problem
