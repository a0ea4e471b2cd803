"""Saves a mod set, switches to one, and gathers one for a server.

The zips of stored sets are kept in `sets/zips/SHA256/`, so a set outlasts updates and needs no
index once it has been used.
"""

import contextlib
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from torchfall.errors import Mistake
from torchfall.folders import write_atomically
from torchfall.lua.choices import Choice
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.sources import read_source
from torchfall.sharing.fetching import Fetcher, Progress
from torchfall.sharing.index_builder import release_of
from torchfall.sharing.installed import LocalMod, LocalMods, ModLibrary, digest_of
from torchfall.sharing.installing import carry_out, fetch_zip, writing_in
from torchfall.sharing.mod_sets import (
    ModSet,
    Pin,
    current_set,
    delete_set,
    set_path,
    sets_folder,
    stored_sets,
    write_set,
)
from torchfall.sharing.offers import Offer, Offers, fetch_offers
from torchfall.sharing.plans import Download, Plan
from torchfall.translatable import tr


class IndexNotAdded(Mistake):
    """A set's mod is in none of the user's indexes, and the set names another."""

    def __init__(self, message: str, place: str) -> None:
        super().__init__(message)
        self.place = place


def _kept_path(name: str, digest: str) -> Path:
    return sets_folder() / "zips" / digest / f"{name}.zip"


def _keep(name: str, path: Path) -> Path:
    kept = _kept_path(name, digest := digest_of(path))
    if digest_of(kept) != digest:
        with writing_in(kept.parent):
            write_atomically(kept, path.read_bytes(), private=False)
    return kept


def _digests(sets: list[ModSet]) -> set[str]:
    return {pin.sha256 for each in sets for pin in each.mods.values() if pin.sha256}


def _keep_zips(local: LocalMods) -> None:
    pinned = _digests(stored_sets()[0])
    for mod in local.values():
        if mod.kind == "installed" and mod.sha256 in pinned:
            _keep(mod.name, mod.path)


def save_set(library: ModLibrary, name: str) -> ModSet:
    """The mods that are on, in the place of any set of that name."""
    local = library.mods()
    write_set(mod_set := current_set(name, local), set_path(name))
    _keep_zips(local)
    return mod_set


def _is_pinned(mod: LocalMod | None, pin: Pin) -> bool:
    """A mod that the user is working on, or an example, counts by its version alone."""
    if not mod or mod.version != pin.version:
        return False
    return mod.kind != "installed" or pin.sha256 in (None, mod.sha256)


def _kept_offer(name: str, pin: Pin, library: ModLibrary, origin: str) -> Offer | None:
    if pin.sha256 and digest_of(path := _kept_path(name, pin.sha256)) == pin.sha256:
        release = release_of(read_source(path, library.formats))
        if release.version == pin.version:
            return Offer(name, origin, release, str(path.parent))
    return None


def _offered(name: str, pin: Pin, indexes: dict[str, Offers]) -> Offer:
    title, is_another = f"{name} {pin.version}", False
    for offer in (each for offers in indexes.values() for each in offers.by_name.get(name, ())):
        if offer.release.version == pin.version:
            if pin.sha256 in (None, offer.release.sha256):
                return offer
            is_another = True
    if pin.index and pin.index not in indexes:
        message = tr(
            "the set has {mod} from {place}, which is not among your indexes",
            mod=title,
            place=pin.index,
        )
        raise IndexNotAdded(message, pin.index)
    if is_another:
        raise Mistake(tr("the index's {mod} is not the one that the set has", mod=title))
    for offers in indexes.values():
        if offers.troubles:
            raise offers.troubles[0]
    raise Mistake(tr("the set has {mod}, but no index has it", mod=title))


def _lacking(
    mod_set: ModSet, local: LocalMods, library: ModLibrary, fetcher: Fetcher, places: Sequence[str]
) -> list[Offer]:
    """No index is contacted unless a zip is neither installed nor kept."""
    offers: list[Offer] = []
    indexes: dict[str, Offers] = {}
    for name, pin in mod_set.mods.items():
        if not _is_pinned(mine := local.get(name), pin):
            origin = mine.origin if mine and mine.origin else pin.index * (pin.index in places)
            if not (offer := _kept_offer(name, pin, library, origin)):
                indexes = indexes or {each: fetch_offers(fetcher, [each], {}) for each in places}
                offer = _offered(name, pin, indexes)
            offers.append(offer)
    return offers


def plan_switch(
    mod_set: ModSet, library: ModLibrary, fetcher: Fetcher, places: Sequence[str]
) -> Plan:
    """Afterwards its mods are on, and all others but the game's own modes are off."""
    local = library.mods()
    for name, pin in mod_set.mods.items():
        if (mine := local.get(name)) and not (mine.is_replaceable or _is_pinned(mine, pin)):
            message = tr(
                "the set has {mod}, but your own copy is version {version}: {path}",
                mod=f"{name} {pin.version}",
                version=mine.version,
                path=str(mine.path),
            )
            raise Mistake(message)
    choices = {name: Choice(False) for name, m in local.items() if m.is_on and not m.is_standard}
    choices |= {name: Choice(True, pin.settings) for name, pin in mod_set.mods.items()}
    offers = _lacking(mod_set, local, library, fetcher, places)
    downloads = [Download(offer, local.get(offer.name)) for offer in offers]
    return Plan(downloads, choices, replaces_settings=True)


def switch(
    plan: Plan, library: ModLibrary, fetcher: Fetcher, progress: Progress | None = None
) -> None:
    _keep_zips(library.mods())
    carry_out(plan, library, fetcher, progress)
    with contextlib.suppress(Mistake):  # the switch is made, and its zips are still installed
        _keep_zips(library.mods())


def discard_set(name: str) -> None:
    """With the zips that are kept for it, unless another set has them or may have."""
    before = stored_sets()[0]
    delete_set(name)
    after, troubles = stored_sets()
    for digest in () if troubles else _digests(before) - _digests(after):
        shutil.rmtree(sets_folder() / "zips" / digest, ignore_errors=True)


def served_folders(
    mod_set: ModSet, library: ModLibrary, fetcher: Fetcher, places: Sequence[str]
) -> ModFolders:
    """Exactly the set and the game's own modes. The user's mods and choices stay as they are."""
    local = library.mods()
    paths = {name: mod.path for name, mod in local.items() if mod.is_standard}
    for name, pin in mod_set.mods.items():
        if _is_pinned(mine := local.get(name), pin) and mine:
            paths[name] = _keep(name, mine.path) if mine.kind == "installed" else mine.path
    for offer in _lacking(mod_set, local, library, fetcher, places):
        with writing_in(sets_folder()), tempfile.TemporaryDirectory(dir=sets_folder()) as staging:
            fetched = fetch_zip(fetcher, offer, Path(staging), library.formats)
            paths[offer.name] = _keep(offer.name, fetched)
    folders = ModFolders([], singles=list(paths.values()))
    folders.alone = {name: Choice(True, pin.settings) for name, pin in mod_set.mods.items()}
    return folders
