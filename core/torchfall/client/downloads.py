"""Fetches the assets of a catalog that are not in the cache. Files are named by digest."""

import hashlib
from pathlib import Path

from torchfall.folders import write_atomically
from torchfall.protocol.catalog import AssetInfo, Catalog
from torchfall.protocol.messages import AssetPiece, Malformed, WantAssets

MAX_TOTAL_BYTES, MAX_FETCHED_BYTES = 256 << 20, 1 << 30
DIGESTS_PER_REQUEST = 32


class Downloads:
    """The assets that a client still has to fetch into a folder. A bot has none, and skips it."""

    def __init__(self, catalog: Catalog, folder: Path | None) -> None:
        self._folder = folder
        self._cached: set[str] = set()
        self._paths: dict[str, Path] = {}
        self._asked: dict[str, AssetInfo] = {}
        """Also for earlier catalogs, since what was asked for may be on its way."""
        self._arriving: dict[str, bytearray] = {}
        self._total = self._received = 0
        self.use(catalog)

    def use(self, catalog: Catalog) -> None:
        wanted = (*catalog.sprites, *catalog.sounds, *catalog.translations) if self._folder else ()
        assets = {asset.digest: asset for asset in wanted}
        if sum(asset.size for asset in assets.values()) > MAX_TOTAL_BYTES:
            raise Malformed(f"more than {MAX_TOTAL_BYTES >> 20} MB of assets")
        self._missing = {d: asset for d, asset in assets.items() if not self._is_cached(asset)}
        self._total += sum(each.size for d, each in self._missing.items() if d not in self._asked)
        if self._total > MAX_FETCHED_BYTES:
            raise Malformed(f"more than {MAX_FETCHED_BYTES >> 20} MB of changing assets")
        self._asked |= self._missing
        self._to_request = list(self._missing)

    def path(self, asset: AssetInfo) -> Path:
        """A digest keeps the suffix that it first came with, since it is fetched only once."""
        if asset.digest not in self._paths:
            self._paths[asset.digest] = (self._folder or Path()) / (asset.digest + asset.suffix)
        return self._paths[asset.digest]

    def found(self, asset: AssetInfo) -> Path | None:
        """Its file, unless that has yet to arrive."""
        return None if asset.digest in self._missing else self.path(asset)

    def _is_cached(self, asset: AssetInfo) -> bool:
        path = self.path(asset)
        unknown = asset.digest not in self._cached and path.is_file()
        if unknown and hashlib.sha256(path.read_bytes()).hexdigest() == asset.digest:
            self._cached.add(asset.digest)
        return asset.digest in self._cached

    @property
    def done(self) -> bool:
        return not self._missing

    @property
    def progress(self) -> float:
        return self._received / self._total if self._total else 1.0

    def requests(self) -> list[WantAssets]:
        """Those that have not been sent yet."""
        digests, self._to_request = self._to_request, []
        starts = range(0, len(digests), DIGESTS_PER_REQUEST)
        return [WantAssets(digests[start : start + DIGESTS_PER_REQUEST]) for start in starts]

    def add(self, piece: AssetPiece) -> None:
        if (asset := self._asked.get(piece.digest)) is None:
            raise Malformed("an asset that was not asked for")
        data = self._arriving.setdefault(piece.digest, bytearray())
        data += piece.data
        self._received += len(piece.data)
        if len(data) >= asset.size:
            if hashlib.sha256(data).hexdigest() != asset.digest:
                raise Malformed("an asset that does not match its digest")
            if not self._is_cached(asset):  # by another window, whose music may hold the file open
                write_atomically(self.path(asset), bytes(data), durable=False)
            self._cached.add(piece.digest)
            self._missing.pop(piece.digest, None)
            del self._asked[piece.digest], self._arriving[piece.digest]
