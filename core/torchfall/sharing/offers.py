"""What several indexes offer together. Each name is served by one index alone."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Thread
from typing import NamedTuple

from torchfall.api import API_VERSION
from torchfall.errors import Mistake
from torchfall.lua.versions import comparable
from torchfall.sharing.fetching import Fetcher
from torchfall.sharing.index_format import Index, Release
from torchfall.text import folded


class Offer(NamedTuple):
    """A version of a mod, and the index that has it."""

    name: str
    place: str
    release: Release
    copy_in: str = ""
    """A folder that has its zip, so that the index need not be asked."""

    @property
    def can_run(self) -> bool:
        return self.release.api <= API_VERSION


@dataclass
class Offers:
    """The versions of each mod, the best first, and why some indexes could not be read."""

    by_name: dict[str, list[Offer]] = field(default_factory=dict)
    troubles: list[Mistake] = field(default_factory=list)

    def search(self, text: str) -> list[list[Offer]]:
        """The mods that mention every word. Those that have one in their names come first."""
        words = folded(text).split()

        def matches(name: str) -> bool:
            best = self.by_name[name][0].release
            said = folded(" ".join((name, best.description, best.author, *best.tags)))
            return all(word in said for word in words)

        def rank(name: str) -> tuple[bool, bool, str]:
            return [name] != words, not any(word in name for word in words), name

        return [self.by_name[name] for name in sorted(filter(matches, self.by_name), key=rank)]


def _rank(offer: Offer) -> tuple[bool, bool]:
    return not offer.can_run, bool(comparable(offer.release.version).prerelease)


def _fetch_soon(fetcher: Fetcher, place: str) -> Future[Index]:
    """A pool's threads would keep the program from ending while a server is silent."""
    index = Future[Index]()

    def fetch() -> None:
        try:
            index.set_result(fetcher.index(place))
        except Exception as error:
            index.set_exception(error)

    Thread(target=fetch, daemon=True).start()
    return index


def fetch_offers(fetcher: Fetcher, places: Iterable[str], origins: Mapping[str, str]) -> Offers:
    """A name is served by the first index that has it, unless `origins` gives it another.

    So a higher version in some other index never takes a mod's place.
    """
    offers, fetched = Offers(), {p: _fetch_soon(fetcher, p) for p in dict.fromkeys(places)}
    for place, index in fetched.items():
        try:
            mods = index.result().mods
        except Mistake as mistake:
            offers.troubles.append(mistake)
            continue
        for mod in mods:
            if mod.name not in offers.by_name and origins.get(mod.name, place) == place:
                versions = (Offer(mod.name, place, each) for each in mod.versions)
                offers.by_name[mod.name] = sorted(versions, key=_rank)
    return offers
