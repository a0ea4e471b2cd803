"""A folder of saves: `NAME.save` for each run, and beside it the one before, `NAME.save.before`."""

import contextlib
import itertools
import os
import time
from pathlib import Path
from typing import NamedTuple

from torchfall.errors import Mistake
from torchfall.folders import set_aside, write_atomically
from torchfall.saves.format import MOST_BYTES, Damaged, Header, Save, from_bytes, to_bytes

SUFFIX, BEFORE = ".save", ".before"
MOST_KEPT = 50


class Listed(NamedTuple):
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
    rules = ", ".join(filter(None, (header.mode_name, header.difficulty)))
    return f"{rules}, floor {header.floor}"


class SaveFolder:
    def __init__(self, data: Path) -> None:
        self.path = data / "saves"

    def files(self) -> list[Path]:
        """The newest first."""
        with contextlib.suppress(OSError):
            found = [each for each in self.path.iterdir() if _is_a_save(each)]
            return sorted(found, key=lambda each: each.stat().st_mtime_ns, reverse=True)
        return []

    def place_for(self, header: Header) -> Path:
        """One that is free, since a copy of a run may be resumed beside the run itself."""
        day = time.strftime("%Y-%m-%d", time.localtime(header.papers.started))
        ends = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        places = (self.path / f"{day}-{header.papers.id}{end}{SUFFIX}" for end in ends)
        return next(place for place in places if not os.path.lexists(place))

    def look_at(self, path: Path, news: list[str]) -> Listed | None:
        """A damaged one is set aside, and the one before takes its place, as `news` then tells."""
        try:
            try:
                return Listed(path, read_save(path).header)
            except Damaged as damage:
                news.append(f"The save {path.name}: {damage}. {set_aside(path)}")
            if not _before(path).exists():
                return None
            _before(path).rename(path)
            news.append("The save before it is offered instead.")
            return self.look_at(path, news)
        except (Mistake, OSError) as error:
            return Listed(path, None, str(error))

    def listing(self, news: list[str]) -> list[Listed]:
        return [each for path in self.files()[:MOST_KEPT] if (each := self.look_at(path, news))]

    def write(self, path: Path, save: Save) -> None:
        """Whatever happens meanwhile, `path` is whole: the last save, or this one."""
        try:
            data, is_new = to_bytes(save), not path.exists()
            from_bytes(data)  # a plugin may have set what no save can hold
            for partial in self.path.glob("*.part"):  # left by a crash
                if partial.name.startswith(path.name):
                    partial.unlink()
            if not is_new:
                write_atomically(_before(path), path.read_bytes(), private=False)
            write_atomically(path, data, private=False)
        except (Mistake, OSError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Mistake(f"The run is not saved in {self.path}: {reason}.") from None
        for old in self.files()[MOST_KEPT:] if is_new else ():
            self.delete(old)

    def delete(self, path: Path) -> None:
        try:
            _before(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Mistake(f"{path} cannot be deleted: {error.strerror}.") from None
