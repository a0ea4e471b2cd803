"""The assets that this computer has already, in the game, its plugins and its mods."""

import contextlib
import hashlib
import importlib.util
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from torchfall.content.assets import entries_in
from torchfall.content.plugins import entry_points, is_built_in
from torchfall.protocol.catalog import AssetInfo

PLACES = {"sprites": ".png", "sounds": "", "locale": ".po"}
"""The folders, each with how its files' names end."""


def _files_of(module: str) -> Iterator[os.DirEntry[str]]:
    """None of its code is run."""
    spec = importlib.util.find_spec(module.partition(".")[0])
    for folder in map(Path, (spec and spec.submodule_search_locations) or ()):
        for place, ending in PLACES.items():
            entries = *entries_in(folder, place), *entries_in(folder, f"*/{place}")
            yield from (each for each in entries if each.name.endswith(ending))


class InstalledAssets:
    """Plugins' files are looked for at the first question, and read only if their size fits."""

    def __init__(self, of_mods: Iterable[bytes] = ()) -> None:
        self._found: dict[str, Path | bytes] = {hashlib.sha256(b).hexdigest(): b for b in of_mods}
        self._unread: dict[int, list[tuple[Path, bool]]] | None = None

    def _look(self) -> dict[int, list[tuple[Path, bool]]]:
        by_size = defaultdict[int, list[tuple[Path, bool]]](list)
        for point in entry_points().values():
            is_ours = is_built_in(point)
            with contextlib.suppress(OSError, ImportError, ValueError):
                for entry in _files_of(point.module):
                    by_size[entry.stat().st_size].append((Path(entry), is_ours))
        return by_size

    def find(self, asset: AssetInfo) -> Path | bytes | None:
        """The game's own file, to be used where it is. Of another, which may change, the bytes."""
        self._unread = self._look() if self._unread is None else self._unread
        for path, is_ours in self._unread.pop(asset.size, ()):
            with contextlib.suppress(OSError):
                data = path.read_bytes()
                self._found[hashlib.sha256(data).hexdigest()] = path if is_ours else data
        return self._found.get(asset.digest)
