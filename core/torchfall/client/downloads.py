"""Fetches the assets of a catalog that are not in the cache. Files are named by digest."""

import hashlib
from pathlib import Path

from torchfall.folders import write_atomically
from torchfall.net.catalog import AssetInfo, Catalog
from torchfall.net.messages import AssetPiece, Malformed, WantAssets

MAX_TOTAL_BYTES = 256 << 20
DIGESTS_PER_REQUEST = 32


class Downloads:
    """With no folder, as for a bot, nothing is fetched."""

    def __init__(self, catalog: Catalog, folder: Path | None) -> None:
        self._folder = folder or Path()
        wanted = (*catalog.sprites, *catalog.sounds) if folder else ()
        assets = {asset.digest: asset for asset in wanted}
        if sum(asset.size for asset in assets.values()) > MAX_TOTAL_BYTES:
            raise Malformed(f"more than {MAX_TOTAL_BYTES >> 20} MB of assets")
        self._missing = {d: asset for d, asset in assets.items() if not self._is_cached(asset)}
        self._arriving: dict[str, bytearray] = {}
        self._total = sum(asset.size for asset in self._missing.values())
        self._received = 0

    def path(self, asset: AssetInfo) -> Path:
        return self._folder / (asset.digest + asset.suffix)

    def _is_cached(self, asset: AssetInfo) -> bool:
        path = self.path(asset)
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == asset.digest

    @property
    def done(self) -> bool:
        return not self._missing

    @property
    def progress(self) -> float:
        return self._received / self._total if self._total else 1.0

    def requests(self) -> list[WantAssets]:
        digests = list(self._missing)
        starts = range(0, len(digests), DIGESTS_PER_REQUEST)
        return [WantAssets(digests[start : start + DIGESTS_PER_REQUEST]) for start in starts]

    def add(self, piece: AssetPiece) -> None:
        if (asset := self._missing.get(piece.digest)) is None:
            raise Malformed("an asset that was not asked for")
        data = self._arriving.setdefault(piece.digest, bytearray())
        data += piece.data
        self._received += len(piece.data)
        if len(data) >= asset.size:
            if hashlib.sha256(data).hexdigest() != asset.digest:
                raise Malformed("an asset that does not match its digest")
            write_atomically(self.path(asset), bytes(data), durable=False)
            del self._missing[piece.digest], self._arriving[piece.digest]
