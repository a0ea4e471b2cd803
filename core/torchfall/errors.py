"""Errors that are somebody's mistake, and are shown as one clear line instead of a traceback."""

import difflib
from collections.abc import Iterable


class Mistake(Exception):
    """Something that a user, or the author of a plugin, can put right."""


def unknown(what: str, name: str, known: Iterable[str]) -> Mistake:
    """The error for a name that does not exist, with the nearest one that does."""
    known = list(known)
    close = [other for other in known if other.partition(":")[2] == name.rpartition(":")[2]]
    close = close or difflib.get_close_matches(name, known, 1)
    hint = f"; did you mean {close[0]!r}?" if close else ""
    return Mistake(f"unknown {what} {name!r}{hint}")
