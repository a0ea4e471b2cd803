"""Which assets of a catalog a client has, and where. Those in its cache are named by digest."""

import hashlib
from pathlib import Path

from torchfall.client.installed import InstalledAssets
from torchfall.folders import write_atomically
from torchfall.protocol.catalog import AssetInfo, Catalog
from torchfall.protocol.messages import Malformed

MAX_TOTAL_BYTES, MAX_FETCHED_BYTES = 256 << 20, 1 << 30


class Downloads:
    """What a client still has to fetch into a folder. A bot has none, and wants nothing."""

    def __init__(
        self, catalog: Catalog, folder: Path | None, installed: InstalledAssets | None = None
    ) -> None:
        self._folder, self._installed = folder, installed
        self._found: dict[str, Path] = {}
        self._counted: set[str] = set()
        self._total = 0
        self.use(catalog)

    def use(self, catalog: Catalog) -> None:
        art = (*catalog.sprites, *catalog.translations)
        wanted = (*art, *sorted(catalog.sounds, key=lambda each: each.size)) if self._folder else ()
        assets = {asset.digest: asset for asset in wanted}
        if sum(asset.size for asset in assets.values()) > MAX_TOTAL_BYTES:
            raise Malformed(f"more than {MAX_TOTAL_BYTES >> 20} MB of assets")
        self.missing = {d: asset for d, asset in assets.items() if not self._is_here(asset)}
        """By digest, in order of need: pictures and texts, then sounds, and music last."""
        self._missing_art = {each.digest: each.size for each in art if each.digest in self.missing}
        self._art_bytes = sum(self._missing_art.values())
        self._total += sum(each.size for d, each in self.missing.items() if d not in self._counted)
        self._counted.update(self.missing)
        if self._total > MAX_FETCHED_BYTES:
            raise Malformed(f"more than {MAX_FETCHED_BYTES >> 20} MB of changing assets")

    def _in_cache(self, asset: AssetInfo) -> Path:
        return (self._folder or Path()) / (asset.digest + asset.suffix)

    def found(self, asset: AssetInfo) -> Path | None:
        """Its file, unless that has yet to arrive."""
        return self._found.get(asset.digest)

    def _is_cached(self, asset: AssetInfo) -> bool:
        path = self._in_cache(asset)
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == asset.digest

    def _keep(self, asset: AssetInfo, data: bytes) -> None:
        if not self._is_cached(asset):  # by another window, whose music may hold the file open
            write_atomically(self._in_cache(asset), data, durable=False)
        self._found[asset.digest] = self._in_cache(asset)

    def _is_here(self, asset: AssetInfo) -> bool:
        if asset.digest not in self._found:
            installed = self._installed.find(asset) if self._installed else None
            if isinstance(installed, Path):
                self._found[asset.digest] = installed
            elif installed is not None:
                self._keep(asset, installed)
            elif self._is_cached(asset):
                self._found[asset.digest] = self._in_cache(asset)
        return asset.digest in self._found

    @property
    def done(self) -> bool:
        return not self.missing

    @property
    def has_art(self) -> bool:
        """Then one can play, while the sounds go on arriving."""
        return not self._missing_art

    def progress(self, bytes_on_hand: int = 0) -> float:
        """Towards `has_art`."""
        left = max(0, sum(self._missing_art.values()) - bytes_on_hand)
        return 1 - left / self._art_bytes if self._art_bytes else 1.0

    def add(self, digest: str, data: bytes) -> None:
        if asset := self.missing.get(digest):
            if hashlib.sha256(data).hexdigest() != digest:
                raise Malformed("an asset that does not match its digest")
            self._keep(asset, data)
            del self.missing[digest]
            self._missing_art.pop(digest, None)
