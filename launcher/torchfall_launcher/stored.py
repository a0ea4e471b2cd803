"""The JSON files of one user. Whatever is wrong with one, it is moved aside and never lost."""

import itertools
from pathlib import Path

import msgspec

from torchfall.errors import Mistake
from torchfall.folders import write_atomically


def set_aside(path: Path) -> str:
    """Returns a sentence that says where it has gone."""
    names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in itertools.count(1))
    try:
        return (
            f"The old file is kept as {path.rename(next(n for n in names if not n.exists())).name}."
        )
    except OSError as error:
        raise Mistake(f"{path} is damaged, and cannot be moved aside: {error.strerror}") from None


def write_json(path: Path, value: object) -> None:
    try:
        write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
    except OSError as error:
        raise Mistake(f"{path} cannot be saved: {error.strerror}") from None
