"""Versions of mods, and the ranges that ask for them, by semantic versioning.

Python's forms, such as `1.0rc1`, `1.2.3.4` and `~=1.2`, are read too, and by Python's rules.
"""

import contextlib
import operator
import re
from typing import NamedTuple

import semver
from packaging.specifiers import InvalidSpecifier, Specifier
from packaging.version import InvalidVersion, Version

from torchfall.errors import Mistake

LONGEST = 200
_COMPARISONS = {
    "==": operator.eq,
    "===": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_CLAUSE = re.compile(r"(===?|[<>]=?|!=|~=|[=^~])?\s*([^\s,<>=^~]+)[\s,]*")
_WILDCARD = re.compile(r"(\.[*xX])+$")


class _Clause(NamedTuple):
    """One comparison in a range of versions, such as `>=1.2`."""

    sign: str
    bound: str


def _semantic(text: str) -> semver.Version | None:
    try:
        return semver.Version.parse(text.strip().lstrip("vV"), optional_minor_and_patch=True)
    except ValueError:
        return None


def _is_semantic(text: str) -> bool:
    """Rather than in a form that Python reads its own way, as it does `1.0-1`."""
    found = _semantic(text)
    return found is not None and (not found.prerelease or text.partition("-")[0].count(".") == 2)


def _python(text: str) -> Version | None:
    with contextlib.suppress(InvalidVersion):
        return Version(text)
    return None


def comparable(text: str) -> semver.Version:
    """A version in one of Python's forms gives the nearest that semantic versioning has."""
    if len(text) <= LONGEST:
        if found := _semantic(text):
            return found
        if other := _python(text):
            stage = other.pre and "{}.{}".format(*other.pre)
            early = stage or ("0" if other.is_devrelease else None)
            return semver.Version(other.major, other.minor, other.micro, early)
    raise Mistake(f'the version must be such as "1.2.0", not {text[:LONGEST]!r}')


def _series_end(clause: _Clause, start: semver.Version) -> semver.Version:
    """The first version past a clause such as `^1.2`, `~1.2` or `1.*`."""
    given = re.split("[-+]", _WILDCARD.sub("", clause.bound))[0].count(".") + 1
    parts = [start.major, start.minor, start.patch][:given]
    if clause.sign == "^":
        fixed = next((place for place, part in enumerate(parts, 1) if part), len(parts))
    else:
        fixed = {"~": min(given, 2), "~=": min(max(given - 1, 1), 3)}.get(clause.sign, len(parts))
    bump = (start.bump_major, start.bump_minor, start.bump_patch)[fixed - 1]
    return bump().replace(prerelease="0")


def _by_semver(version: semver.Version, clause: _Clause) -> bool:
    sign, bound = clause.sign, comparable(_WILDCARD.sub("", clause.bound))
    if sign in ("^", "~", "~="):
        return bound <= version < _series_end(clause, bound)
    if _WILDCARD.search(clause.bound):
        is_within = bound.replace(prerelease="0") <= version < _series_end(clause, bound)
        return is_within == (sign == "==")
    if sign == "<" and re.fullmatch(r"v?\d+(\.\d+)?", clause.bound):
        bound = bound.replace(prerelease="0")  # `<2` is to keep out 2's pre-releases too
    return bool(_COMPARISONS[sign](version, bound))


def _holds(version: str, clause: _Clause) -> bool:
    texts = version, _WILDCARD.sub("", clause.bound)
    readings = [each for each in map(_python, texts) if each]
    with contextlib.suppress(InvalidSpecifier):
        if len(readings) == 2:
            by_python = Specifier("".join(clause)).contains(version, prereleases=True)
            if not all(map(_is_semantic, texts)):
                return by_python
            # To Python, 1.0.0-1 comes after 1.0.0. Otherwise, what it accepts is accepted.
            if by_python and not any(each.is_postrelease for each in readings):
                return True
    return _by_semver(comparable(version), clause)


def _clauses(text: str) -> list[_Clause]:
    clauses, rest = [], re.sub(r"^(\S+) - (\S+)$", r">=\1, <=\2", text.strip(" \t,"))
    while rest:
        if not (found := _CLAUSE.match(rest)):
            raise Mistake(rest)
        clause = _Clause("==" if found[1] in (None, "=") else found[1], found[2])
        rest = rest[found.end() :]
        if clause.sign not in ("==", "!=") and _WILDCARD.search(clause.bound):
            raise Mistake(clause.bound)
        if clause not in (("==", "*"), ("==", "x")):
            comparable(_WILDCARD.sub("", clause.bound))
            clauses.append(clause)
    return clauses


def alternatives(wanted: str) -> list[list[_Clause]]:
    """A range holds if all clauses of any one of these do."""
    with contextlib.suppress(Mistake):
        if len(wanted) <= LONGEST:
            return [_clauses(each) for each in wanted.split("||")]
    raise Mistake(f'a range is such as ">=1.2, <2", "^1.2" or "*", not {wanted[:LONGEST]!r}')


def fits(version: str, wanted: str) -> bool:
    return any(all(_holds(version, each) for each in clauses) for clauses in alternatives(wanted))
