"""Errors that are somebody's mistake, and are shown as one clear line instead of a traceback."""

import difflib
import traceback
from collections.abc import Collection, Iterable
from pathlib import Path

LONGEST_NAME = 200


class Mistake(Exception):
    """Something that a user, or the author of a plugin, can put right."""


def _bare(name: str) -> str:
    return name.rpartition(":")[2].lower()


def nearest(name: str, known: Iterable[str]) -> str | None:
    """A shared namespace alone does not make two ids alike, but decides between equals."""
    known = sorted(known, key=lambda other: other.partition(":")[0] != name.partition(":")[0])
    alike = difflib.get_close_matches(_bare(name[:LONGEST_NAME]), map(_bare, known), 1)
    return next((other for other in known if _bare(other) in alike), None)


def unknown(what: str, name: str, known: Iterable[str]) -> Mistake:
    """The error for a name that does not exist, with the nearest one that does."""
    hint = f"; did you mean {close!r}?" if (close := nearest(name, known)) else ""
    return Mistake(f"unknown {what} {name[:LONGEST_NAME]!r}{hint}")


def described(error: BaseException) -> str:
    return str(error) if isinstance(error, Mistake) else f"{type(error).__name__}: {error}"


def last_line_in(error: BaseException, packages: Collection[str]) -> tuple[str, str] | None:
    """The innermost of these packages that an error has come through, and the file and line."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if (package := str(frame.f_globals.get("__name__")).partition(".")[0]) in packages:
            return package, f"{Path(frame.f_code.co_filename).name}:{line}"
    return None


class ScriptError(Mistake):
    """A mod's mistake. `where` is a file of the mod, and if known a colon and the line."""

    def __init__(self, source: str, where: str, message: str) -> None:
        super().__init__(f"{where}: {message}" if where else message)
        self.source, self.where, self.message = source, where, message


class ModLimitExceeded(Mistake):
    """The mod called `author` has made more of something than any honest mod does."""

    def __init__(self, author: str, message: str) -> None:
        super().__init__(message)
        self.author = author


class ModStopped(Exception):
    """The mod that was called has been stopped. Why is told elsewhere, and once."""
