"""A folder of saves: `DAY-ID.save` for each run, and the one before as `DAY-ID.save.before`.

Such a pair is the game's own. Any other file has been copied or named by a person, and is never
changed: a run that is resumed from it gets a new pair.
"""

import contextlib
import itertools
import os
import re
import time
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from torchfall.errors import Mistake
from torchfall.folders import set_aside, write_atomically
from torchfall.saves.format import (
    MOST_BYTES,
    DamagedSave,
    Header,
    RunInfo,
    Save,
    from_bytes,
    to_bytes,
)
from torchfall.shared_files import file_stamp
from torchfall.translatable import joined, tr

SUFFIX, BEFORE = ".save", ".before"
_OWN_NAME = re.compile(r"\d{4}-\d\d-\d\d-[0-9a-f]{16}(-\d+)?\.save")


class Unsavable(Mistake):
    """The run holds what no save can, so there is no use in trying again."""


class ListedSave(NamedTuple):
    """With no header, `trouble` says why it cannot be opened."""

    path: Path
    header: Header | None
    trouble: str = ""


def read_save(path: Path) -> Save:
    try:
        with path.open("rb") as file:
            return from_bytes(file.read(MOST_BYTES))
    except OSError as error:
        raise Mistake(f"it cannot be read: {error.strerror}") from None


def _before(path: Path) -> Path:
    return path.with_name(path.name + BEFORE)


def _is_a_save(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and ".damaged-" not in path.name


def summary(header: Header) -> str:
    difficulty = joined(" + ", map(tr, header.difficulty.split(" + ")))
    floor = tr("floor {number}", number=header.floor)
    return joined(", ", filter(None, (tr(header.mode_name), difficulty, floor)))


class SaveFolder:
    """The folder of saves: it lists, writes and deletes them."""

    def __init__(self, data: Path) -> None:
        self.path, self._locks = data / "saves", data / "locks"
        self._claimed: dict[Path, BaseFileLock] = {}

    def files(self) -> list[Path]:
        """The newest first."""
        with contextlib.suppress(OSError):
            stamps = {each: file_stamp(each) for each in self.path.iterdir() if _is_a_save(each)}
            times = {path: stamp[1] for path, stamp in stamps.items() if stamp}
            return sorted(times, key=times.__getitem__, reverse=True)
        return []

    def is_own(self, path: Path) -> bool:
        is_here = os.path.realpath(path.parent) == os.path.realpath(self.path)
        return is_here and bool(_OWN_NAME.fullmatch(path.name) and file_stamp(_before(path)))

    def claim(self, papers: RunInfo, source: Path | None) -> Path:
        """Where a run is to be saved, and no other process will write until it is released.

        That is the `source` from which it was resumed, if that is the game's own and not in use.
        """
        if source and self.is_own(source) and self._lock(self.path / source.name):
            return self.path / source.name
        day = time.strftime("%Y-%m-%d", time.localtime(papers.started))
        ends = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        places = (self.path / f"{day}-{papers.id}{end}{SUFFIX}" for end in ends)
        return next(place for place in places if not os.path.lexists(place) and self._lock(place))

    def _lock(self, path: Path) -> bool:
        lock = self._claimed.get(path) or FileLock(self._locks / path.stem, 0, thread_local=False)
        try:
            self._claimed[path] = lock if lock.is_locked else lock.acquire().lock
        except Timeout:
            return False
        except OSError:
            pass  # the write will fail as well, and say why
        return True

    def release(self, but: Path | None = None) -> None:
        for path in [each for each in self._claimed if each != but]:
            lock = self._claimed.pop(path)
            lock.release()
            with contextlib.suppress(OSError):
                if not path.exists():
                    Path(lock.lock_file).unlink()

    def look_at(self, path: Path, news: list[str]) -> ListedSave | None:
        """A damaged one of the game's own gives way to the one before, as `news` then tells."""
        try:
            try:
                return ListedSave(path, read_save(path).header)
            except DamagedSave as damage:
                if not self.is_own(path):
                    raise
                news.append(
                    tr(
                        "The save {name}: {damage}. {set_aside}",
                        name=path.name,
                        damage=damage,
                        set_aside=set_aside(path),
                    )
                )
            with contextlib.suppress(DamagedSave):
                header = read_save(_before(path)).header
                write_atomically(path, _before(path).read_bytes(), private=False)
                news.append(tr("The save before it is offered instead."))
                return ListedSave(path, header)
            return None
        except (Mistake, OSError) as error:
            return ListedSave(path, None, str(error))

    def write(self, path: Path, save: Save) -> None:
        """Whatever happens meanwhile, `path` is whole: the last save, or this one."""
        try:
            from_bytes(data := to_bytes(save))  # a plugin may have set what no save can hold
        except Mistake as mistake:
            raise Unsavable(
                tr("The run is not saved in {path}: {reason}.", path=self.path, reason=mistake)
            ) from None
        try:
            for partial in self.path.glob("*.part"):  # left by a crash
                if partial.name.startswith(path.name):
                    partial.unlink()
            last = path.read_bytes() if path.exists() else data
            write_atomically(_before(path), last, private=False)
            write_atomically(path, data, private=False)
        except OSError as error:
            raise Mistake(
                tr(
                    "The run is not saved in {path}: {reason}.",
                    path=self.path,
                    reason=error.strerror,
                )
            ) from None

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
            _before(path).unlink(missing_ok=True)
        except OSError as error:
            raise Mistake(
                tr("{path} cannot be deleted: {reason}.", path=path, reason=error.strerror)
            ) from None
