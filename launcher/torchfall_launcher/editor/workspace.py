"""The files of the mod that is being edited, as they are now and as they are on disk.

Every edit is a change of whole files, so one undo serves everything, and a file that was not
touched is never written.
"""

import codecs
import hashlib
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from torchfall.errors import Mistake
from torchfall.folders import write_output
from torchfall.scripting.sources import MOST_BYTES, MOST_FILES
from torchfall.text import folded
from torchfall.written import decoded

MOST_STEPS = 1000
Changes = Mapping[str, bytes | None]
"""By path. None is a file that is not there."""


class _Step(NamedTuple):
    before: Changes
    after: Changes
    what: object


def digest(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()


def backup_of(path: Path) -> Path:
    names = (path.with_name(f"{path.name}{f'.{n}' * (n > 1)}.bak") for n in range(1, 10_000))
    return next(each for each in names if not each.exists())


class Workspace:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files, self.saved = dict(files), dict(files)
        self.edition = 0
        """Counts the changes."""
        self.contested: set[str] = set()
        """Files that were changed here, and by another program too."""
        self.done: deque[_Step] = deque(maxlen=MOST_STEPS)
        self.undone: list[_Step] = []

    @property
    def unsaved(self) -> dict[str, bytes | None]:
        paths = sorted({*self.files, *self.saved})
        return {p: self.files.get(p) for p in paths if self.files.get(p) != self.saved.get(p)}

    def spelt(self, path: str) -> str:
        """As an existing file's is, whatever the letter case."""
        return next((each for each in self.files if folded(each) == folded(path)), path)

    def text(self, path: str) -> str:
        return decoded(path, self.files.get(path, b""))

    def write(self, path: str, text: str, what: object = None) -> None:
        """The file keeps its line ends and its byte-order mark."""
        if text != self.text(path) or path not in self.files:
            old = self.files.get(path, b"")
            data = (text.replace("\n", "\r\n") if b"\r\n" in old else text).encode()
            data = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + data
            decoded(path, data)
            self.change({path: data}, what)

    def change(self, changes: Changes, what: object = None) -> None:
        """Changes in a row with the same `what`, such as the letters of a name, are one step."""
        sizes = [len(data) for data in {**self.files, **changes}.values() if data is not None]
        if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
            raise Mistake(f"a mod may have {MOST_FILES:,} files, and {MOST_BYTES >> 20} MB in all")
        before = {path: self.files.get(path) for path in changes}
        if before != changes:
            if what is not None and self.done and self.done[-1].what == what and not self.undone:
                before |= self.done.pop().before
            self.done.append(_Step(before, changes, what))
            self.undone.clear()
            self._apply(changes)

    def _apply(self, changes: Changes) -> None:
        self.files = {p: data for p, data in {**self.files, **changes}.items() if data is not None}
        self.edition += 1

    def undo(self) -> list[str]:
        """Returns the paths that it has changed."""
        if not self.done:
            return []
        self.undone.append(step := self.done.pop())
        self._apply(step.before)
        return list(step.before)

    def redo(self) -> list[str]:
        if not self.undone:
            return []
        self.done.append((step := self.undone.pop())._replace(what=None))
        self._apply(step.after)
        return list(step.after)

    def meet(self, disk: Mapping[str, bytes]) -> list[str]:
        """Takes in what other programs have saved, but for files that have unsaved changes here."""
        unsaved, paths = self.unsaved, sorted({*disk, *self.saved})
        changed = [path for path in paths if disk.get(path) != self.saved.get(path)]
        taken = {path: disk.get(path) for path in changed if path not in unsaved}
        self.contested.update(path for path in changed if path in unsaved)
        self.saved = dict(disk)
        self.change(taken)
        return changed

    def save(self, folder: Path) -> list[str]:
        """Returns the names under which other programs' versions have been kept."""
        kept = []
        for path, data in self.unsaved.items():
            if path in self.contested and path in self.saved:
                write_output(backup := backup_of(folder / path), self.saved[path])
                kept.append(backup.relative_to(folder).as_posix())
            if data is not None:
                write_output(folder / path, data)
                self.saved[path] = data
                continue
            try:
                (folder / path).unlink(missing_ok=True)
            except OSError as error:
                raise Mistake(f"cannot delete {folder / path}: {error.strerror}") from None
            del self.saved[path]
        self.contested.clear()
        return kept
