"""The content that clients have been sent: its registry, its catalog, and its assets by digest."""

import hashlib
from typing import NamedTuple

from msgspec import msgpack

from torchfall.content.assets import Asset
from torchfall.content.plugins import entry_points, is_built_in
from torchfall.content.registry import Registry
from torchfall.protocol import messages, texts
from torchfall.protocol.catalog import Catalog
from torchfall.server.build_catalog import describe
from torchfall.zstandard import zstd


class CatalogFile(NamedTuple):
    """A catalog as a newcomer fetches it."""

    digest: str
    size: int
    packed: bytes


def _as_file(catalog: Catalog) -> CatalogFile:
    data = msgpack.encode(catalog, enc_hook=texts.packed)
    return CatalogFile(hashlib.sha256(data).hexdigest(), len(data), zstd.compress(data))


def _assets(registry: Registry) -> dict[str, Asset]:
    return {
        a.digest: a
        for kind in ("sprites", "sounds", "translations")
        for a in registry[kind].by_number
    }


class ServedContent:
    """The registry as clients know it, which lags behind the mods' until `revise` is called."""

    def __init__(self, registry: Registry) -> None:
        self.registry, self.catalog, self.assets = registry, describe(registry), _assets(registry)
        self._file: CatalogFile | None = None
        self._packed: dict[str, bytes] = {}
        self.former_assets: set[str] = set()
        """Digests that a client may still ask for, before it has heard of a change."""
        own = [name for name, point in entry_points().items() if is_built_in(point)]
        loaded = [plugin.name for plugin in registry.plugins if plugin.status == "loaded"]
        self.added_plugins = [name for name in loaded if name not in own]

    @property
    def catalog_file(self) -> CatalogFile:
        self._file = self._file or _as_file(self.catalog)
        return self._file

    def packed(self, digest: str) -> bytes:
        if digest not in self._packed:
            self._packed[digest] = zstd.compress(self.assets[digest].data)
        return self._packed[digest]

    def revise(self, registry: Registry) -> messages.Revision:
        """Change to a new registry. Gives the message that brings clients up to date."""
        self.former_assets.update(self.assets)
        old, self.catalog = self.catalog, describe(registry)
        self.registry, self.assets = registry, _assets(registry)
        self._file, self._packed = None, {d: b for d, b in self._packed.items() if d in self.assets}
        return messages.Revision.between(old, self.catalog)
