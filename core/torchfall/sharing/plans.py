"""What an install or an update will do, worked out before anything is changed."""

import graphlib
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from torchfall.errors import Mistake, unknown
from torchfall.lua.choices import Choice, Choices
from torchfall.lua.manifest import ModManifest, mod_name
from torchfall.lua.versions import alternatives, comparable
from torchfall.sharing.fetching import Fetcher
from torchfall.sharing.installed import LocalMod, LocalMods, ModLibrary
from torchfall.sharing.offers import Offer, Offers, fetch_offers
from torchfall.sharing.resolving import Candidate, Demand, resolve
from torchfall.translatable import tr


class Download(NamedTuple):
    """A zip to fetch, and the mod whose place it takes."""

    offer: Offer
    replaces: LocalMod | None


@dataclass
class Plan:
    """Downloads, each after those that it needs, and the choices to store with them."""

    downloads: list[Download] = field(default_factory=list)
    choices: Choices = field(default_factory=dict)
    replaces_settings: bool = False
    """Whether the settings of the mods that are switched on are exactly those chosen here."""
    notes: list[str] = field(default_factory=list)
    """What is left as it is, and why."""
    troubles: list[Mistake] = field(default_factory=list)
    """Why some part of what was asked is not in it."""

    @property
    def size(self) -> int:
        return sum(each.offer.release.size for each in self.downloads)

    def switched(self, on: bool) -> list[str]:
        """Besides those that are downloaded."""
        fetched = {each.offer.name for each in self.downloads}
        return sorted(n for n, c in self.choices.items() if c.enabled == on and n not in fetched)


def demand_of(written: str) -> Demand:
    """From such as `hats`, `hats@1.2.0` or `hats>=1.2`."""
    name, wanted = re.split(r"@|(?=[<>=!^~])|\Z", written, maxsplit=1)
    alternatives(wanted := wanted.strip() or "*")
    if not mod_name(name):
        raise Mistake(tr("{name} is no name for a mod", name=repr(written[:60])))
    return Demand(mod_name(name), wanted)


def needed(names: Iterable[str], chosen: dict[str, Candidate]) -> list[Candidate]:
    """They and all that they require, each after what it requires."""
    needs: dict[str, list[str]] = {}
    waiting = sorted(names)
    while waiting:
        if (name := waiting.pop()) not in needs and (about := chosen[name].about):
            needs[name] = sorted(about.requires.keys() & chosen.keys())
            waiting += needs[name]
    try:
        return [chosen[name] for name in graphlib.TopologicalSorter(needs).static_order()]
    except graphlib.CycleError as error:
        circle = " -> ".join(error.args[1][::-1])
        raise Mistake(tr("these mods need each other in a circle: {mods}", mods=circle)) from None


def downloads_of(chosen: dict[str, Candidate], local: LocalMods) -> list[Download]:
    return [Download(c.offer, local.get(c.name)) for c in needed(chosen, chosen) if c.offer]


def _switch_on(names: Iterable[str], chosen: dict[str, Candidate], local: LocalMods) -> Choices:
    off = (c for c in needed(names, chosen) if c.offer or not local[c.name].is_on)
    return {each.name: Choice(True) for each in off}


def _kept(mod: LocalMod) -> str:
    return tr(
        "{mod} is left as it is, since it has been edited or came from no index: {path}",
        mod=mod.name,
        path=str(mod.path),
    )


def origins_among(places: Collection[str], local: LocalMods) -> dict[str, str]:
    return {name: mod.origin for name, mod in local.items() if mod.origin in places}


def plan_install(
    library: ModLibrary, offers: Offers, asked: Sequence[Demand], *, newest: bool = True
) -> Plan:
    """Unless `newest`, a version that the user has will do."""
    local, names = library.mods(), [each.name for each in asked]
    for name in names:
        if name in library.reserved:
            raise Mistake(tr("{name} is the name of the game or of a plugin", name=name))
    chosen = resolve(asked, offers, local, library.reserved, names if newest else ())
    plan = Plan(downloads_of(chosen, local), _switch_on(names, chosen, local))
    for mine in filter(None, (chosen[name].local for name in dict.fromkeys(names))):
        if newest and not mine.is_replaceable and mine.name in offers.by_name:
            plan.notes.append(_kept(mine))
        elif mine.name not in plan.choices:
            plan.notes.append(tr("You have {mod} already.", mod=chosen[mine.name].title))
    return plan


def plan_update(
    library: ModLibrary,
    fetcher: Fetcher,
    places: Sequence[str],
    names: Collection[str] = (),
    *,
    from_origins: bool = True,
) -> Plan:
    """Of the mods named, or all. Each comes from its own index, and what they need from any."""
    local = library.mods()
    installed = {name: mod for name, mod in local.items() if mod.kind in ("installed", "edited")}
    for name in (name for name in names if name not in installed):
        raise unknown("installed mod", name, installed)
    wanted = {name: installed[name] for name in sorted(names or installed)}
    if not wanted:
        return Plan()
    if from_origins:
        origins = {name: mod.origin for name, mod in installed.items() if mod.origin}
        places = [*filter(None, (mod.origin for mod in wanted.values())), *places]
    else:
        origins = origins_among(places, local)
    offers = fetch_offers(fetcher, places, origins)
    plan, after = Plan(troubles=list(offers.troubles)), dict(local)
    outdated = [name for name, mod in wanted.items() if newer_offer(mod, offers)]
    fresh = [name for name in outdated if wanted[name].is_replaceable]
    on, off = ([name for name in fresh if wanted[name].is_on == is_on] for is_on in (True, False))
    # Those that are on run together, and so are chosen together. The others may even conflict.
    for group in filter(None, (on, *([name] for name in off))):
        _add_update(plan, group, offers, after, library.reserved)
    plan.downloads = [each._replace(replaces=local.get(each.offer.name)) for each in plan.downloads]
    plan.notes += [_kept(wanted[name]) for name in outdated if name not in fresh]
    for name in fresh:
        if better := newer_offer(after[name], offers):
            plan.notes.append(_held_back(better, offers, after, library.reserved))
    return plan


def newer_offer(mod: LocalMod, offers: Offers) -> Offer | None:
    """A pre-release is offered only to those who have one."""
    mine = comparable(mod.version)
    for offer in offers.by_name.get(mod.name, ()):
        version = comparable(offer.release.version)
        if offer.can_run and version > mine and (mine.prerelease or not version.prerelease):
            return offer
    return None


def _beside(group: Collection[str], local: LocalMods) -> LocalMods:
    """For a mod that is off, only those that need it, or what it needs, have a say."""
    if any(local[name].is_on for name in group):
        return local
    return {
        name: mod._replace(
            manifest=replace(mod.manifest, conflicts={}),
            is_on=bool(mod.manifest.requires)
            or any(name in m.manifest.requires for m in local.values()),
        )
        for name, mod in local.items()
    }


def _add_update(
    plan: Plan, group: list[str], offers: Offers, local: LocalMods, reserved: Collection[str]
) -> None:
    """Afterwards, `local` is as it will be once the plan is carried out."""
    try:
        chosen = resolve([*map(Demand, group)], offers, _beside(group, local), reserved, group)
        downloads = downloads_of(chosen, local)
    except Mistake as mistake:
        if len(group) == 1:
            plan.troubles.append(mistake)
        for name in group if len(group) > 1 else ():
            _add_update(plan, [name], offers, local, reserved)
        return
    plan.choices |= _switch_on((name for name in group if local[name].is_on), chosen, local)
    for offer, old in downloads:
        name, release = offer.name, offer.release
        plan.downloads = [each for each in plan.downloads if each.offer.name != name]
        plan.downloads.append(Download(offer, old))
        is_on = bool(plan.choices.setdefault(name, Choice(bool(old and old.is_on))).enabled)
        manifest = ModManifest(
            version=release.version, requires=release.requires, conflicts=release.conflicts
        )
        path = Path(f"{name}.zip")
        local[name] = LocalMod(name, path, manifest, "installed", offer.place, "", is_on, False)


def _held_back(offer: Offer, offers: Offers, local: LocalMods, reserved: Collection[str]) -> str:
    version, reason = offer.release.version, tr("other mods need an older one")
    newest = Demand(offer.name, version, is_an_update=True)
    try:
        resolve([newest], offers, _beside([offer.name], local), reserved)
    except Mistake as mistake:
        reason = str(mistake)
    return tr("{mod} is held back: {reason}", mod=f"{offer.name} {version}", reason=reason)
