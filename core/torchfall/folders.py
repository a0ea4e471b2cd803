"""Where the game keeps a user's files, and how it writes them."""

import os
import tempfile
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("TORCHFALL_HOME")
    return Path(home) if home else platformdirs.user_data_path("torchfall", appauthor=False)


def cache_folder() -> Path:
    home = os.environ.get("TORCHFALL_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("torchfall", False)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step. Only its owner may read it, since some files hold keys."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
