"""Where the game keeps a user's files, and how it writes them."""

import contextlib
import functools
import itertools
import os
import re
import secrets
import time
from pathlib import Path

import platformdirs

from torchfall.errors import Mistake
from torchfall.translatable import tr

HELD_TRIES, HELD_SECONDS = 25, 0.02
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def data_folder() -> Path:
    home = os.environ.get("TORCHFALL_HOME")
    return Path(home) if home else platformdirs.user_data_path("torchfall", appauthor=False)


def cache_folder() -> Path:
    home = os.environ.get("TORCHFALL_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("torchfall", False)


def portable(stem: str) -> str:
    """For a new file or folder, which may be taken to any system."""
    if _DEVICE.fullmatch(stem.lower()):
        raise Mistake(tr("Windows allows no file called {name}: choose another name", name=stem))
    return stem


def move_over(partial: Path, path: Path) -> Path:
    """Windows refuses while either is open, as when a game reads it or a virus scanner does."""
    for _ in range(HELD_TRIES):
        with contextlib.suppress(PermissionError):
            return partial.replace(path)
        time.sleep(HELD_SECONDS)
    return partial.replace(path)


def write_atomically(
    path: Path, data: bytes, *, private: bool = True, durable: bool = True
) -> None:
    """Replace a file in one step. Only its owner may read a private one. A durable one
    survives a power cut, which is too slow to ask of a cache.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with open(
            partial, "xb", opener=functools.partial(os.open, mode=0o600 if private else 0o666)
        ) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        move_over(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def write_output(path: Path, data: bytes) -> None:
    """A file that the user has asked for, and may share."""
    try:
        write_atomically(path, data, private=False)
    except OSError as error:
        raise Mistake(
            tr("cannot write {path}: {reason}", path=path, reason=error.strerror)
        ) from None


def set_aside(path: Path) -> str:
    """Returns a sentence that says where it has gone."""
    names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in itertools.count(1))
    try:
        return (
            f"The old file is kept as {path.rename(next(n for n in names if not n.exists())).name}."
        )
    except OSError as error:
        raise Mistake(f"{path} is damaged, and cannot be moved aside: {error.strerror}") from None
