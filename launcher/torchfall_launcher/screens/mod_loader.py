"""Loads the mods while no game is hosted, to learn their states and settings."""

import threading

from torchfall.content.reports import ModReport

LOOK_SECONDS = 0.1


class BackgroundModLoader:
    """A thread that watches the mods, and keeps their `reports` and `catalogs` current."""

    def __init__(self, folder: str) -> None:
        self.reports: list[ModReport] | None = None
        self.catalogs: dict[str, bytes] = {}
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep, args=(folder,))
        self._thread.start()

    def _keep(self, folder: str) -> None:
        from torchfall.lua.mods import watched_mods

        with watched_mods(folder) as mods:
            while True:
                self.catalogs, self.reports = mods.catalogs(), mods.reports()
                if self._closing.wait(LOOK_SECONDS):
                    return
                mods.update(None)

    def close(self) -> None:
        self._closing.set()
