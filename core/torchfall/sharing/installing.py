"""Carries out a plan, and removes mods.

A mod is installed as `NAME.zip`, and never unpacked. All of a plan's zips are fetched and checked
in a hidden folder before the first is moved into place, and a failure then moves the old ones
back. What mods remember lies elsewhere, and is never touched.
"""

import contextlib
import os
import secrets
import shutil
import time
from collections.abc import Collection, Iterator
from pathlib import Path

from torchfall.errors import Mistake, unknown
from torchfall.folders import move_over, portable, write_atomically
from torchfall.lua.choices import Choice, choose_all
from torchfall.lua.mod_folders import MOST_MODS
from torchfall.lua.sources import Formats, read_source
from torchfall.shared_files import locked
from torchfall.sharing.fetching import Fetcher, Progress
from torchfall.sharing.installed import (
    LocalMod,
    ModLibrary,
    Origin,
    digest_of,
    read_origins,
    record_path,
    write_origins,
)
from torchfall.sharing.offers import Offer
from torchfall.sharing.plans import Plan
from torchfall.translatable import tr

STAGING, STALE_SECONDS = ".installing-", 24 * 3600


@contextlib.contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        raise Mistake(
            tr("cannot write in {path}: {reason}", path=str(folder), reason=reason)
        ) from None


def fetch_zip(
    fetcher: Fetcher, offer: Offer, folder: Path, formats: Formats, progress: Progress | None = None
) -> Path:
    """Into a folder in which no mods are looked for. It is the mod that the index says it is."""
    release, path = offer.release, folder / f"{portable(offer.name)}.zip"
    data = fetcher.file(offer.copy_in or offer.place, release, progress)
    write_atomically(path, data, private=False)
    source = read_source(path, formats)
    manifest, title = source.manifest, f"{offer.name} {release.version}"
    found = source.name, manifest.version.strip(), manifest.requires, manifest.conflicts
    if source.error:
        raise Mistake(tr("{mod} cannot be used: {reason}", mod=title, reason=str(source.error)))
    if found != (offer.name, release.version, release.requires, release.conflicts):
        raise Mistake(tr("the zip of {mod} is not what its index says", mod=title))
    return path


def _check_untouched(plan: Plan, library: ModLibrary) -> None:
    """The user may have edited a mod, or dropped one in, since the plan was made."""
    local = library.mods()
    for offer, _ in plan.downloads:
        mine, path = local.get(offer.name), library.folder / f"{offer.name}.zip"
        if (mine and mine.kind == "installed") or not (
            os.path.lexists(path) or (mine and not mine.is_replaceable)
        ):
            continue
        in_the_way = path if os.path.lexists(path) or not mine else mine.path
        raise Mistake(tr("{path} is your own, and is in the way", path=str(in_the_way)))


def _move_in(new: Path, path: Path, undo: contextlib.ExitStack) -> None:
    """At no moment is the mod missing, and undoing needs no room on the disk."""
    if path.exists():
        old = shutil.copy2(path, new.with_suffix(".old"))
        move_over(new, path)
        undo.callback(move_over, Path(old), path)
    else:
        undo.callback(move_over(new, path).unlink)


def _commit(plan: Plan, zips: list[Path], folder: Path) -> None:
    before = read_origins(folder)
    after, meanwhile = dict(before), dict(before)
    for offer, _ in plan.downloads:
        new, old = offer.release.sha256, digest_of(folder / f"{offer.name}.zip")
        after[offer.name] = Origin(offer.place, [new])
        meanwhile[offer.name] = Origin(offer.place, [new, old] if old else [new])
    with contextlib.ExitStack() as undo:
        write_origins(folder, meanwhile)
        undo.callback(_tidy_origins, folder, before)
        for path in zips:
            _move_in(path, folder / path.name, undo)
        choose_all(plan.choices, replace_settings=plan.replaces_settings)
        undo.pop_all()
    _tidy_origins(folder, after)


def carry_out(
    plan: Plan, library: ModLibrary, fetcher: Fetcher, progress: Progress | None = None
) -> None:
    """All of it, or nothing."""
    folder, offers = library.folder, [each.offer for each in plan.downloads]
    if not offers:
        choose_all(plan.choices, replace_settings=plan.replaces_settings)
        return
    if len(library.mods().keys() | {each.name for each in offers}) > MOST_MODS:
        raise Mistake(tr("there may be {count} mods: remove some first", count=MOST_MODS))
    for left in folder.glob(f"{STAGING}*"):  # by a crash
        with contextlib.suppress(OSError):
            if left.stat().st_mtime < time.time() - STALE_SECONDS:
                shutil.rmtree(left)
    with writing_in(folder), contextlib.ExitStack() as cleanup:
        # Not `mkdtemp`, whose folder on Windows keeps its files from other users for good.
        (staging := folder / f"{STAGING}{secrets.token_hex(4)}").mkdir()
        cleanup.callback(shutil.rmtree, staging, ignore_errors=True)
        zips = [fetch_zip(fetcher, each, staging, library.formats, progress) for each in offers]
        with locked(record_path(folder)):
            _check_untouched(plan, library)
            _commit(plan, zips, folder)


def _tidy_origins(folder: Path, origins: dict[str, Origin]) -> None:
    """If this fails, the record that stays is true of the old zips and of the new."""
    with contextlib.suppress(Mistake):
        write_origins(folder, origins)


def removable(library: ModLibrary, names: Collection[str]) -> list[LocalMod]:
    """Raises `Mistake` unless each is as it was installed, and no mod that is on needs it."""
    local = library.mods()
    for name in names:
        if name not in local:
            raise unknown("mod", name, local)
        mod = local[name]
        if mod.kind == "example":
            raise Mistake(tr("{mod} comes with the game: switch it off instead", mod=name))
        if mod.kind != "installed":
            raise Mistake(
                tr(
                    "{mod} is kept, since it has been edited or came from no index:"
                    " switch it off, or delete {path} yourself",
                    mod=name,
                    path=str(mod.path),
                )
            )
        has_an_example = any((place / name).is_dir() for place in library.places[1:])
        for other in local.values():
            is_in_need = other.is_on and name in other.manifest.requires
            if is_in_need and other.name not in names and not has_an_example:
                raise Mistake(
                    tr(
                        "{other} needs {mod}: remove it or switch it off first",
                        other=other.name,
                        mod=name,
                    )
                )
    return [local[name] for name in dict.fromkeys(names)]


def remove(library: ModLibrary, names: Collection[str]) -> list[LocalMod]:
    """Their settings and what they remember stay, for when they are back."""
    with writing_in(library.folder), locked(record_path(library.folder)):
        mods, origins = removable(library, names), read_origins(library.folder)
        for mod in mods:
            mod.path.unlink()
            del origins[mod.name]
        _tidy_origins(library.folder, origins)
    if examples := library.mods().keys() & {mod.name for mod in mods}:  # which those had hidden
        choose_all(dict.fromkeys(examples, Choice(False)))
    return mods
