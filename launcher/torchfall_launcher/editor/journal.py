"""Unsaved work, written down after every change so that it outlasts a crash.

Each window on a mod has a file of its own, whose lock it holds for as long as it is open. So a
file that nobody has locked was left by a crash.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from filelock import FileLock, Timeout
from msgspec import Meta, Struct

from torchfall.errors import Mistake
from torchfall.folders import data_folder, set_aside
from torchfall.shared_files import write_json
from torchfall.translatable import tr
from torchfall_launcher.editor.workspace import Workspace, digest

MOST_WINDOWS, SAVE_TIMEOUT = 32, 10
_Within = Annotated[str, Meta(pattern=r"^(?![/\\]|\w:|(.*[/\\])?\.\.[/\\])")]


class _UnsavedFile(Struct):
    """A changed file in a journal. `data` is None if it was deleted."""

    data: bytes | None
    based_on: str
    """The digest of the file as it was on disk."""


class _JournalFile(Struct):
    """The stored format of a journal: a mod's folder, and its changed files by path."""

    version: Literal[1]
    folder: str
    files: dict[_Within, _UnsavedFile]


def journal_path(folder: Path, window: int = 1) -> Path:
    stem = f"{folder.name}-{digest(bytes(folder))[:8]}{f'-{window}' * (window > 1)}"
    return data_folder() / "unsaved" / f"{stem}.json"


def _lock(name: str, timeout: float) -> FileLock:
    """Acquired. Raises `Timeout` if another has it."""
    lock = FileLock(path := data_folder() / "locks" / f"{name}.lock", timeout)
    try:
        lock.acquire()
    except Timeout:
        raise
    except OSError as error:
        raise Mistake(
            tr("cannot write {path}: {reason}", path=path, reason=error.strerror)
        ) from None
    return lock


@contextlib.contextmanager
def saving(folder: Path) -> Iterator[None]:
    """One window at a time saves a mod. Saving matters more than a lock that cannot be made."""
    with contextlib.ExitStack() as held:
        try:
            with contextlib.suppress(Mistake):
                held.callback(_lock(digest(bytes(folder.resolve()))[:16], SAVE_TIMEOUT).release)
        except Timeout:
            raise Mistake(
                tr("another window is saving {folder}: try again", folder=folder)
            ) from None
        yield


def unsaved_folders() -> list[Path]:
    """Of the mods that have a journal. One that was never saved has nothing else."""
    found = []
    for path in sorted((data_folder() / "unsaved").glob("*.json")):
        try:
            found.append(Path(msgspec.json.decode(path.read_bytes(), type=_JournalFile).folder))
        except (OSError, msgspec.DecodeError):
            continue  # it is named when its mod is opened
    return found


class Journal:
    """One window's crash-recovery file for one mod, with the lock on it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: tuple[Path, FileLock] | None = None

    def _free(self, *, existing: bool) -> Iterator[tuple[Path, FileLock]]:
        """Each is locked until the next is asked for."""
        for window in range(1, MOST_WINDOWS + 1):
            if (path := journal_path(self._folder, window)).exists() == existing:
                with contextlib.suppress(Timeout):
                    lock = _lock(path.stem, 0)
                    if path.exists() == existing:
                        yield path, lock
                    lock.release()

    def close(self) -> None:
        if self._held:
            self._held[1].release()
            self._held = None

    def write(self, workspace: Workspace) -> None:
        files = {
            path: _UnsavedFile(
                data, "?" if path in workspace.contested else digest(workspace.saved.get(path))
            )
            for path, data in workspace.unsaved.items()
        }
        if files:
            self._held = self._held or next(self._free(existing=False), None)
            if not self._held:
                raise Mistake(
                    tr("at most {most} windows may have unsaved work on one mod", most=MOST_WINDOWS)
                )
            write_json(self._held[0], _JournalFile(1, str(self._folder), files))
        elif self._held:
            try:
                self._held[0].unlink(missing_ok=True)
            except OSError as error:
                raise Mistake(
                    tr("cannot delete {path}: {reason}", path=self._held[0], reason=error.strerror)
                ) from None

    def recover(self, workspace: Workspace) -> int:
        """Takes in one crashed window's work, as a step that can be undone.

        Returns how many windows have left work, counting that one.
        """
        for held in self._free(existing=True):
            self._held = held
            self._read(held[0], workspace)
            if workspace.unsaved:
                return 1 + sum(1 for _ in self._free(existing=True))
            self.write(workspace)  # all of it had been saved
            self._held = None
        return 0

    def _read(self, path: Path, workspace: Workspace) -> None:
        try:
            files = msgspec.json.decode(path.read_bytes(), type=_JournalFile).files
            workspace.change({name: each.data for name, each in files.items()})
        except (OSError, Mistake, msgspec.DecodeError) as error:
            raise Mistake(
                tr(
                    "{path} cannot be read: {error}. {outcome}",
                    path=path,
                    error=error,
                    outcome=set_aside(path),
                )
            ) from None
        for name in workspace.unsaved:
            if files[name].based_on != digest(workspace.saved.get(name)):
                workspace.contested[name] = None
