"""Profiles: who a player is and what they have earned. Each has a file, but for the guest."""

import contextlib
import copy
import itertools
import logging
import secrets
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from torchfall.errors import Mistake, unknown
from torchfall.folders import data_folder
from torchfall.net.identity import SECRET_BYTES, Identity
from torchfall.shared_files import file_stamp, locked, read_or_set_aside, write_json
from torchfall.text_files import read_json
from torchfall.translatable import tr

log = logging.getLogger(__name__)

RUNS_REMEMBERED, MOST_MET = 200, 2000
MOST_PROGRESS = 3000
Progress = dict[str, dict[str, int]]
FIRST_NAMES = "Ash", "Cinder", "Ember", "Flint", "Spark", "Tinder", "Wick"
FIRST, GUEST = "default", "guest"
"""A profile goes by its file's stem."""


class Profile(Struct):
    """The stored format of a profile: a player's name, key, embers and unlocks."""

    version: Literal[1]
    name: str
    secret: Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]
    embers: Annotated[int, Meta(ge=0)] = 0
    unlocks: list[str] = []
    met: list[str] = []
    """The ids in its codex."""
    earned: dict[str, int] = {}
    """The embers that it has had from each of its last runs."""
    hero: str = ""
    """The id of the class that it last played."""
    achieved: list[str] = []
    progress: Progress = {}
    """By run, how far that has advanced each achievement that is not yet earned."""
    is_named: bool = True
    """False until its player has been asked for a name."""

    @property
    def identity(self) -> Identity:
        return Identity(self.secret)


def profile_path(stem: str = FIRST) -> Path:
    return data_folder() / "profiles" / f"{stem}.json"


def _fresh(name: str = "") -> Profile:
    made_up = f"{secrets.choice(FIRST_NAMES)} {10 + secrets.randbelow(90)}"
    return Profile(1, name or made_up, Identity().secret, is_named=bool(name))


def _read_or_make(path: Path) -> tuple[Profile, str]:
    profile, problem = read_or_set_aside(path, Profile)
    if profile is None:
        write_json(path, profile := _fresh())
    return profile, problem and problem + " " + tr("You have a new key.")


def load_profile(stem: str = FIRST) -> tuple[Profile, str]:
    """The profile, made now if there is none, and what the user must be told of its file."""
    if stem == GUEST:
        return _fresh("Guest"), ""
    with contextlib.suppress(Mistake):  # which needs no lock, and so works on a read-only disk
        return read_json(profile_path(stem), Profile), ""
    with locked(profile_path(stem)):
        return _read_or_make(profile_path(stem))


def _merged_progress(ours: Progress, theirs: Progress, achieved: set[str]) -> Progress:
    """A file must stay small. Beyond a limit, the runs that have advanced least are forgotten."""
    merged = {}
    for run in theirs | ours:
        mine, others = ours.get(run, {}), theirs.get(run, {})
        ids = [id for id in others | mine if id not in achieved]
        if ids:
            merged[run] = {id: max(mine.get(id, 0), others.get(id, 0)) for id in ids}
    while sum(len(each) + 1 for each in merged.values()) > MOST_PROGRESS:
        del merged[min(merged, key=lambda run: sum(merged[run].values()))]
    return merged


def _merged(before: Profile, ours: Profile, theirs: Profile) -> Profile:
    """`theirs`, with what has happened to `ours` since `before`. No run's embers count twice."""

    def gain_over(earned: dict[str, int]) -> int:
        return sum(max(0, embers - earned.get(run, 0)) for run, embers in ours.earned.items())

    spent = before.embers + gain_over(before.earned) - ours.embers
    counted = {run: max(n, before.earned.get(run, 0)) for run, n in theirs.earned.items()}
    counted = before.earned | counted
    earned = counted | {run: max(n, counted.get(run, 0)) for run, n in ours.earned.items()}
    achieved = list(dict.fromkeys([*theirs.achieved, *ours.achieved]))
    return Profile(
        version=1,
        name=theirs.name if ours.name == before.name else ours.name,
        secret=theirs.secret,
        embers=max(0, theirs.embers + gain_over(counted) - spent),
        unlocks=list(dict.fromkeys([*theirs.unlocks, *ours.unlocks])),
        met=sorted({*theirs.met, *ours.met})[:MOST_MET],
        earned=dict(list(earned.items())[-RUNS_REMEMBERED:]),
        hero=theirs.hero if ours.hero == before.hero else ours.hero,
        achieved=achieved,
        progress=_merged_progress(ours.progress, theirs.progress, set(achieved)),
        is_named=ours.is_named or theirs.is_named,
    )


class ProfileFile:
    """A profile and its file, which another window may be changing as well."""

    def __init__(self, stem: str) -> None:
        self.stem, self._path = stem, profile_path(stem)
        self._stamp = file_stamp(self._path)
        self.profile, self.trouble = load_profile(stem)
        self._synced = copy.deepcopy(self.profile)

    def sync(self, *, with_progress: bool = True) -> None:
        """Add this window's changes to the file, and take up the others'. Raises `Mistake`.

        Without `with_progress`, a mere step towards an achievement is no reason to write.
        """
        progress = self.profile.progress if with_progress else self._synced.progress
        has_changed = replace(self.profile, progress=progress) != self._synced
        if self.stem == GUEST or not (has_changed or file_stamp(self._path) != self._stamp):
            return
        with locked(self._path):
            stored, trouble = read_or_set_aside(self._path, Profile)
            if trouble:
                log.warning("%s", trouble)
            merged = _merged(self._synced, self.profile, stored or self._synced)
            if merged != stored:
                write_json(self._path, merged)
            self._stamp = file_stamp(self._path)
        self.profile, self._synced = merged, copy.deepcopy(merged)


def profiles() -> dict[str, str]:
    """The name of each, by its stem. One that cannot be read goes by its stem."""
    found = {}
    for path in sorted(profile_path().parent.glob("*.json")):
        if "." not in path.stem and path.stem != GUEST:
            try:
                found[path.stem] = read_json(path, Profile).name
            except Mistake:
                found[path.stem] = path.stem
    return found


def unused_stem() -> str:
    stems = (f"player-{number}" for number in itertools.count(2))
    return next(stem for stem in stems if not profile_path(stem).exists())


def stem_of(typed: str) -> str:
    """What a person means by a profile's name, or its file's."""
    known = {GUEST: GUEST, **profiles()}
    for stem, name in known.items():
        if typed.casefold() in (stem.casefold(), name.casefold()):
            return stem
    raise unknown("profile", typed, known.values())


def delete_profile(stem: str) -> Path:
    """Its file is only renamed, since a key that is lost cannot be had again. Returns the name."""
    path = profile_path(stem)
    names = (path.with_name(f"{stem}.deleted-{number}.json") for number in itertools.count(1))
    try:
        with locked(path):
            return path.rename(next(each for each in names if not each.exists()))
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
