"""Files that several processes change, on a disk that may fail for a while.

Each change is made under the file's lock, to what the file has by then. One that fails is kept in
memory and tried again.
"""

import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout

from torchfall.errors import Mistake
from torchfall.folders import set_aside, write_atomically
from torchfall.text_files import read_json
from torchfall.translatable import english, tr

LOCK_SECONDS, LOCK_POLL_SECONDS = 5.0, 0.002
RETRY_SECONDS = 1.0
PATIENCE_SECONDS = 10.0
"""A process that is ending waits for a write until it has been failing for this long."""
_Value = TypeVar("_Value")


@contextlib.contextmanager
def locked(path: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Keeps other processes from changing a file. Raises `Mistake`."""
    lock = FileLock(path.with_name(f".{path.name}.lock"), seconds, poll_interval=LOCK_POLL_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise Mistake(
            tr("cannot write {path}: another Torchfall is holding it", path=path)
        ) from None
    except OSError as error:
        raise Mistake(
            tr("cannot write {path}: {reason}", path=path, reason=error.strerror)
        ) from None
    try:
        yield
    finally:
        lock.release()


def file_stamp(path: Path) -> tuple[int, int, int] | None:
    """Differs after the file has been written or replaced. None if it is not there."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size


def read_or_set_aside(path: Path, kind: type[_Value]) -> tuple[_Value | None, str]:
    """What a JSON file has, if anything. A damaged one is moved aside, as the text then says.

    One that cannot be read just now raises `Mistake`, and stays.
    """
    try:
        path.read_bytes()
        return read_json(path, kind), ""
    except FileNotFoundError:
        return None, ""
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
    except Mistake as mistake:
        return None, f"{mistake}. {set_aside(path)}"


def write_json(path: Path, value: object) -> None:
    try:
        write_atomically(
            path, msgspec.json.format(msgspec.json.encode(value, enc_hook=english)) + b"\n"
        )
    except OSError as error:
        raise Mistake(
            tr("{path} cannot be saved: {reason}", path=path, reason=error.strerror)
        ) from None


class Retry:
    """Says when a write that has failed is to be tried again."""

    def __init__(self) -> None:
        self._failing_since: float | None = None
        self._failed_at = 0.0

    @property
    def is_failing(self) -> bool:
        return self._failing_since is not None

    @property
    def is_due(self) -> bool:
        return not self.is_failing or time.perf_counter() > self._failed_at + RETRY_SECONDS

    def note_failure(self) -> None:
        self._failed_at = time.perf_counter()
        self._failing_since = self._failing_since or self._failed_at

    def note_success(self) -> None:
        self._failing_since = None

    def insist(self, write: Callable[[], object]) -> None:
        """As a process ends: write, and while that notes a failure, again until patience is up."""
        write()
        while self._failing_since and time.perf_counter() < self._failing_since + PATIENCE_SECONDS:
            time.sleep(RETRY_SECONDS / 4)
            write()
