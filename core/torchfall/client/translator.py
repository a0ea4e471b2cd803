"""Turns a `Translatable` into one language, by the game's catalog and those of a server's mods."""

import logging
from collections.abc import Iterable

from torchfall.client.downloads import Downloads
from torchfall.content.catalogs import Catalog, read_catalog
from torchfall.errors import Mistake
from torchfall.protocol.catalog import AssetInfo
from torchfall.translatable import LONGEST_FILLED, Translatable, filled

log = logging.getLogger(__name__)

MOST_SERVED_BYTES = 16 << 20


def closest(language: str, codes: Iterable[str]) -> str:
    """Itself, or else the same language of another country, or else nothing."""
    alike = [code for code in codes if code.partition("_")[0] == language.partition("_")[0]]
    return language if language in alike else min(alike, default="")


class Translator:
    """A mod's own catalog comes first for its texts, then the game's, and then any other."""

    def __init__(self, language: str = "en", *games: Catalog) -> None:
        self.language, self._games = language, games
        self._others: dict[str, Catalog] = {}
        self._files: dict[str, bytes] = {}
        self._served: list[AssetInfo] = []
        self.version = 0
        """It grows as catalogs come and go."""

    def use(self, files: dict[str, bytes]) -> None:
        """The catalogs of mods and plugins, by `NAMESPACE:LANGUAGE`. A faulty one is left out."""
        self._served = []
        if files == self._files:
            return
        self._others, self._files, self.version = {}, files, self.version + 1
        for id in self._suitable(files):
            try:
                self._others[id.partition(":")[0]] = read_catalog(id, files[id])
            except Mistake as mistake:
                log.warning("%s", mistake)

    def _suitable(self, ids: Iterable[str]) -> list[str]:
        codes: dict[str, list[str]] = {}
        for domain, _, code in (id.partition(":") for id in ids):
            codes.setdefault(domain, []).append(code)
        best = ((domain, closest(self.language, each)) for domain, each in codes.items())
        return [f"{domain}:{code}" for domain, code in best if code]

    def follow(self, served: list[AssetInfo], downloads: Downloads) -> None:
        """Use a server's catalogs, once they have arrived."""
        if served is self._served or not downloads.has_art:
            return
        by_id, files, size = {each.id: each for each in served}, {}, 0
        for asset in map(by_id.__getitem__, self._suitable(by_id)):
            path, size = downloads.found(asset), size + asset.size
            if size <= MOST_SERVED_BYTES and path and path.is_file():
                files[asset.id] = path.read_bytes()
        self.use(files)
        self._served = served

    def _form(self, text: Translatable) -> str:
        count = text.arguments.get("n") if text.plural else None
        for catalog in (self._others.get(text.domain), *self._games, *self._others.values()):
            if catalog and (forms := catalog.forms.get(text.template)):
                try:
                    return forms[catalog.form_for(abs(count)) if isinstance(count, int) else 0]
                except (IndexError, ZeroDivisionError):
                    break
        return text.plural if text.plural and count != 1 else text.template

    def __call__(self, text: str) -> str:
        """What is no `Translatable`, such as a player's name, stays as it is."""
        if not isinstance(text, Translatable):
            return text
        arguments = {
            name: self(each) if isinstance(each, str) else each
            for name, each in text.arguments.items()
        }
        return filled(self._form(text), arguments)[:LONGEST_FILLED]
