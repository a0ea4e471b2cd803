"""Writes the JSON files of one user."""

from pathlib import Path

import msgspec

from torchfall.errors import Mistake
from torchfall.folders import write_atomically


def write_json(path: Path, value: object) -> None:
    try:
        write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
    except OSError as error:
        raise Mistake(f"{path} cannot be saved: {error.strerror}") from None
