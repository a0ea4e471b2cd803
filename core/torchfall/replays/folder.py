"""Where replays are: `replays/` has those that are kept, and `replays/recent/` the last runs."""

import contextlib
import itertools
import time
from pathlib import Path
from typing import BinaryIO

from torchfall.errors import Mistake
from torchfall.replays.format import SUFFIX

BUDGET_BYTES, MOST_FILE_BYTES = 500_000_000, 200_000_000


def _unused(folder: Path, stem: str) -> Path:
    stems = itertools.chain([stem], (f"{stem} ({number})" for number in itertools.count(2)))
    return next(path for each in stems if not (path := folder / (each + SUFFIX)).exists())


def _newest_first(folder: Path) -> list[tuple[Path, int]]:
    """With their sizes. Another process may be deleting some."""
    found = []
    for path in folder.glob(f"*{SUFFIX}"):
        with contextlib.suppress(OSError):
            found.append((path.stat(), path))
    found.sort(key=lambda each: -each[0].st_mtime_ns)
    return [(path, facts.st_size) for facts, path in found]


class ReplayFolder:
    """Only what is in `recent` is ever deleted, oldest first, to keep that within its budget."""

    def __init__(self, data: Path, budget: int = BUDGET_BYTES) -> None:
        self.kept, self.recent, self._budget = data / "replays", data / "replays" / "recent", budget

    def files(self) -> list[Path]:
        """The recent ones, and then the kept ones, each newest first."""
        return [path for folder in (self.recent, self.kept) for path, _ in _newest_first(folder)]

    def new_file(self) -> BinaryIO:
        """Raises `OSError`."""
        self.recent.mkdir(parents=True, exist_ok=True)
        self.prune()
        while True:
            with contextlib.suppress(FileExistsError):
                return _unused(self.recent, time.strftime("%Y-%m-%d %H.%M.%S")).open("xb")

    def prune(self) -> None:
        used = 0
        for number, (path, size) in enumerate(_newest_first(self.recent)):
            if (used := used + size) > self._budget and number:
                with contextlib.suppress(OSError):
                    path.unlink()

    def keep(self, path: Path) -> Path:
        try:
            return path.rename(_unused(self.kept, path.stem))
        except OSError as error:
            raise Mistake(f"{path}: {error.strerror}") from None
