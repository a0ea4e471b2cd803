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
from torchfall.lua.sources import MOST_BYTES, MOST_FILES
from torchfall.text import folded
from torchfall.text_files import decoded
from torchfall.toml_editing import merged_toml
from torchfall.translatable import tr

MOST_STEPS = 1000
Changes = Mapping[str, bytes | None]
"""By path. None is a file that is not there."""


class _UndoStep(NamedTuple):
    """The files before and after one edit. Edits in a row with the same `what` are one step."""

    before: Changes
    after: Changes
    what: object
    is_theirs: bool = False
    """Whether it took in another program's changes."""


def digest(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()


def backup_of(path: Path) -> Path:
    names = (path.with_name(f"{path.name}{f'.{n}' * (n > 1)}.bak") for n in range(1, 10_000))
    return next(each for each in names if not each.exists())


def _encoded(text: str, like: bytes) -> bytes:
    """With the line ends and the byte-order mark of a file."""
    data = (text.replace("\n", "\r\n") if b"\r\n" in like else text).encode()
    return codecs.BOM_UTF8 * like.startswith(codecs.BOM_UTF8) + data


def _on_disk(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Mistake(
            tr("cannot write {path}: {reason}", path=path, reason=error.strerror)
        ) from None


def _write(path: Path, data: bytes | None) -> None:
    if data is not None:
        write_output(path, data)
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Mistake(
            tr("cannot delete {path}: {reason}", path=path, reason=error.strerror)
        ) from None


class Workspace:
    """A mod's files in memory, as edited and as saved, with undo and merging."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files, self.saved = dict(files), dict(files)
        self.revision = 0
        """Counts the changes."""
        self.contested: dict[str, bytes | None] = {}
        """Files that were changed here and by another program, with what both began from."""
        self.done: deque[_UndoStep] = deque(maxlen=MOST_STEPS)
        self.undone: list[_UndoStep] = []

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
            decoded(path, data := _encoded(text, self.files.get(path, b"")))
            self.change({path: data}, what)

    def change(self, changes: Changes, what: object = None, *, is_theirs: bool = False) -> None:
        """Changes in a row with the same `what`, such as the letters of a name, are one step."""
        sizes = [len(data) for data in {**self.files, **changes}.values() if data is not None]
        if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
            raise Mistake(
                tr(
                    "a mod may have {files} files, and {megabytes} MB in all",
                    files=f"{MOST_FILES:,}",
                    megabytes=MOST_BYTES >> 20,
                )
            )
        before = {path: self.files.get(path) for path in changes}
        if before != changes:
            if what is not None and self.done and self.done[-1].what == what and not self.undone:
                before |= self.done.pop().before
            self.done.append(_UndoStep(before, changes, what, is_theirs))
            self.undone.clear()
            self._apply(changes)

    def _apply(self, changes: Changes) -> None:
        self.files = {p: data for p, data in {**self.files, **changes}.items() if data is not None}
        self.revision += 1

    def undo(self) -> list[str]:
        """Returns the paths that it has changed."""
        if not self.done:
            return []
        self.undone.append(step := self.done.pop())
        self._apply(step.before)
        self.contested |= dict.fromkeys(step.before if step.is_theirs else ())
        return list(step.before)

    def redo(self) -> list[str]:
        if not self.undone:
            return []
        self.done.append((step := self.undone.pop())._replace(what=None))
        self._apply(step.after)
        for path in self.contested.keys() - self.unsaved.keys():
            del self.contested[path]
        return list(step.after)

    def merge_disk(self, disk: Mapping[str, bytes]) -> list[str]:
        """Takes in what other programs have saved, but for files that have unsaved changes here."""
        unsaved, paths = self.unsaved, sorted({*disk, *self.saved})
        changed = [path for path in paths if disk.get(path) != self.saved.get(path)]
        self.change({p: disk.get(p) for p in changed if p not in unsaved}, is_theirs=True)
        for path in (path for path in changed if path in unsaved):
            self.contested.setdefault(path, self.saved.get(path, b""))
        self.saved = dict(disk)
        return changed

    def _merge(self, path: str, theirs: bytes) -> bool:
        """Takes their changes into ours, unless both have changed one value."""
        base, ours = self.contested[path], self.files.get(path)
        if base is None or ours is None or not path.lower().endswith(".toml"):
            return False
        try:
            text = merged_toml(*(decoded(path, each) for each in (base, ours, theirs)))
        except (Mistake, ValueError, RecursionError):
            return False
        self.change({path: _encoded(text, theirs)}, is_theirs=True)
        return True

    def save(self, folder: Path) -> list[str]:
        """Returns the names under which other programs' versions have been kept.

        Deleting comes last, and whatever a failure leaves unwritten stays unsaved.
        """
        kept = []
        for path in sorted(self.unsaved, key=lambda path: path not in self.files):
            if (theirs := _on_disk(folder / path)) != self.saved.get(path):
                self.contested.setdefault(path, self.saved.get(path, b""))
            is_lost = path in self.contested and theirs != self.files.get(path)
            if is_lost and theirs is not None and not self._merge(path, theirs):
                write_output(backup := backup_of(folder / path), theirs)
                kept.append(backup.relative_to(folder).as_posix())
            self.contested.pop(path, None)
            self._note_saved(path, theirs)
            _write(folder / path, self.files.get(path))
            self._note_saved(path, self.files.get(path))
        self.contested.clear()
        return kept

    def _note_saved(self, path: str, data: bytes | None) -> None:
        self.saved = {p: each for p, each in {**self.saved, path: data}.items() if each is not None}
