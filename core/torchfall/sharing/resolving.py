"""Chooses a version of each mod such that all demands hold, with resolvelib.

The mods that the user has make their demands too, so nothing that works is broken by an install.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import resolvelib
from resolvelib.structs import RequirementInformation

from torchfall.errors import Mistake, nearest
from torchfall.lua.manifest import ModManifest
from torchfall.lua.versions import comparable, fits
from torchfall.sharing.index_format import Release
from torchfall.sharing.installed import LocalMod, LocalMods
from torchfall.sharing.offers import Offer, Offers
from torchfall.translatable import tr

MOST_ROUNDS, MOST_COMPARISONS = 2000, 200_000


class Demand(NamedTuple):
    """A range of a mod's versions. One that `is_against` must not be on."""

    name: str
    wanted: str = "*"
    is_against: bool = False
    is_of_a_save: bool = False
    is_an_update: bool = False


@dataclass(eq=False)
class Candidate:
    """A version of a mod: one that is offered, one on disk, or with neither, doing without it."""

    name: str
    offer: Offer | None = None
    local: LocalMod | None = None

    @property
    def about(self) -> Release | ModManifest | None:
        return self.offer.release if self.offer else self.local.manifest if self.local else None

    @property
    def version(self) -> str:
        return self.about.version.strip() if self.about else ""

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"


_Cause = RequirementInformation[Demand, Candidate]


@dataclass
class _Provider(resolvelib.AbstractProvider[Demand, Candidate, str]):
    """Tells resolvelib of the versions. For the `fresh` names, the newest is preferred.

    A release gives way to a pre-release only for those whose version has been `asked` for.
    """

    offers: Offers
    local: LocalMods
    reserved: Collection[str]
    fresh: Collection[str]
    asked: Collection[str]

    def __post_init__(self) -> None:
        self._candidates: dict[str, list[Candidate]] = {}
        self._comparisons = 0

    def candidates(self, name: str) -> list[Candidate]:
        """The preferred one first."""
        if name not in self._candidates:
            offers, mine = self.offers.by_name.get(name, []), self.local.get(name)
            found = [Candidate(name, each) for each in offers if each.can_run]
            if mine and not mine.is_replaceable:
                found = [Candidate(name, local=mine)]
            elif mine:
                if name not in self.asked and not comparable(mine.version).prerelease:
                    found = [each for each in found if not comparable(each.version).prerelease]
                if mine.kind == "installed":
                    found = [each for each in found if each.version != mine.version]
                better = [each for each in found if name in self.fresh and _is_better(each, mine)]
                found = [
                    *better,
                    Candidate(name, local=mine),
                    *(c for c in found if c not in better),
                ]
            self._candidates[name] = [Candidate(name), *found]
        return self._candidates[name]

    def identify(self, requirement_or_candidate: Demand | Candidate) -> str:
        return requirement_or_candidate.name

    def get_preference(
        self,
        identifier: str,
        resolutions: Mapping[str, Candidate],
        candidates: Mapping[str, Iterator[Candidate]],
        information: Mapping[str, Iterator[_Cause]],
        backtrack_causes: Sequence[_Cause],
    ) -> tuple[bool, str]:
        return identifier not in self.fresh, identifier

    def find_matches(
        self,
        identifier: str,
        requirements: Mapping[str, Iterator[Demand]],
        incompatibilities: Mapping[str, Iterator[Candidate]],
    ) -> list[Candidate]:
        demands, refused = set(requirements[identifier]), set(incompatibilities[identifier])
        return [
            each
            for each in self.candidates(identifier)
            if each not in refused and all(self.is_satisfied_by(d, each) for d in demands)
        ]

    def is_satisfied_by(self, requirement: Demand, candidate: Candidate) -> bool:
        self._comparisons += 1 + len(requirement.wanted) // 8
        if self._comparisons > MOST_COMPARISONS:
            raise resolvelib.ResolutionTooDeep(MOST_ROUNDS)
        is_within = bool(candidate.about) and fits(candidate.version, requirement.wanted)
        return is_within != requirement.is_against

    def get_dependencies(self, candidate: Candidate) -> list[Demand]:
        if not (about := candidate.about):
            return []
        demands = [Demand(*each) for each in about.requires.items()]
        demands += [Demand(*each, is_against=True) for each in about.conflicts.items()]
        return [d for d in demands if d.name not in self.reserved and d.name != candidate.name]


def _is_better(offered: Candidate, mine: LocalMod) -> bool:
    """A pre-release replaces only another. An example gives way to its equal in an index."""
    new, old = comparable(offered.version), comparable(mine.version)
    if new.prerelease and not old.prerelease:
        return False
    return new >= old if mine.kind == "example" else new > old


def _said(cause: _Cause, asked: Collection[Demand]) -> str:
    demand, parent = cause
    mod = demand.name if demand.wanted.strip() == "*" else f"{demand.name} {demand.wanted}"
    if parent and demand.is_against:
        return tr("{parent} conflicts with {mod}", parent=parent.title, mod=mod)
    if parent:
        return tr("{parent} needs {mod}", parent=parent.title, mod=mod)
    if demand.is_of_a_save:
        return tr("the run needs {mod}", mod=mod)
    if demand.is_an_update:
        return tr("the update is {mod}", mod=mod)
    return tr("you asked for {mod}", mod=mod) if demand in asked else tr("{mod} is on", mod=mod)


def _lack(name: str, provider: _Provider) -> str:
    """Why no version of a mod will do."""
    mine, offers = provider.local.get(name), provider.offers.by_name
    if mine and not mine.is_replaceable:
        return tr(
            "your own copy is version {version}, and is left as it is: {path}",
            version=mine.version,
            path=str(mine.path),
        )
    if versions := [*dict.fromkeys(c.version for c in provider.candidates(name) if c.about)]:
        return tr("there is only {versions}", versions=", ".join(versions[:6]))
    if name in offers:
        return tr("that needs a newer game")
    if provider.offers.troubles:
        return str(provider.offers.troubles[0])
    if close := nearest(name, offers):
        return tr("no index has it; did you mean {name}?", name=close)
    return tr("no index has it")


def _explained(causes: Collection[_Cause], provider: _Provider, asked: Collection[Demand]) -> str:
    def allowed(cause: _Cause) -> set[Candidate]:
        demand = cause.requirement
        return {c for c in provider.candidates(demand.name) if provider.is_satisfied_by(demand, c)}

    left = [(cause, allowed(cause)) for cause in causes]
    for cause, fitting in left:
        if not fitting:
            lack = _lack(cause.requirement.name, provider)
            return tr("{demand}, but {obstacle}", demand=_said(cause, asked), obstacle=lack)
    alike = [(c, fitting) for c, fitting in left if c[0].name == left[0][0][0].name]
    clashes = ((a, b) for a, some in alike for b, others in alike if not some & others)
    first, second = next(clashes, (alike[0][0], alike[-1][0]))
    return tr("{demand}, but {obstacle}", demand=_said(first, asked), obstacle=_said(second, asked))


def _works(mod: LocalMod, local: LocalMods, reserved: Collection[str]) -> bool:
    """Whether it is on, with all that it needs. One that is broken already stops no install."""
    found = [mod]
    for each in found:
        for name, wanted in each.manifest.requires.items():
            if name not in reserved:
                if name not in local or not fits(local[name].version, wanted):
                    return False
                found += [local[name]] * (local[name] not in found)
        for name, wanted in each.manifest.conflicts.items():
            if name in local and local[name].is_on and fits(local[name].version, wanted):
                return False
    return all(each.is_on for each in found)


def resolve(
    asked: Sequence[Demand],
    offers: Offers,
    local: LocalMods,
    reserved: Collection[str],
    fresh: Collection[str] = (),
) -> dict[str, Candidate]:
    """All that will be on: what is asked for, what is on and works, and what those need."""
    provider = _Provider(
        offers, local, reserved, fresh, {each.name for each in asked if each.wanted != "*"}
    )
    running = [Demand(name) for name, mod in local.items() if _works(mod, local, reserved)]
    resolver = resolvelib.Resolver(provider, resolvelib.BaseReporter[Demand, Candidate, str]())
    try:
        try:
            chosen = resolver.resolve([*asked, *running], MOST_ROUNDS).mapping
        except resolvelib.ResolutionImpossible as error:
            raise Mistake(_explained(error.causes, provider, asked)) from None
    except resolvelib.ResolutionTooDeep:
        raise Mistake(tr("these mods have too many combinations of versions to try")) from None
    return {name: each for name, each in chosen.items() if each.about}
