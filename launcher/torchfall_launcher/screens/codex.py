"""The codex from the main menu, where there is no server: of this computer's plugins and mods."""

import threading

from torchfall.render.sprite_cache import LocalArt, SpriteCache
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.collection import CollectionDialog
from torchfall_launcher.ui import theme


class LocalCodex:
    """A dialog that loads the content on a thread, and then shows the collection."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._art: LocalArt | None = None
        self._collection: CollectionDialog | None = None
        self._loader = threading.Thread(target=self._load)
        self._loader.start()

    def _load(self) -> None:
        from torchfall.lua.mods import watched_mods
        from torchfall.server.build_catalog import describe

        with watched_mods(self._app.mods_folder) as mods:
            assets = {each.digest: each.data for each in mods.registry["sprites"].by_number}
            self._app.local_catalogs = mods.catalogs()
            self._art = LocalArt(describe(mods.registry), assets)

    def frame(self) -> bool:
        app, is_loading = self._app, self._loader.is_alive()
        if self._art and not self._collection:
            sprites = SpriteCache(self._art, app.display.pictures.atlas)
            self._collection = CollectionDialog(app, sprites, tr("Relics"))
        if self._collection:
            return self._collection.frame()
        area = app.ui.dialog(tr("Collection"), 300, 80)
        app.canvas.label(
            tr("Loading...") if is_loading else tr("It cannot be loaded."), area, theme.PALE
        )
        return not app.ui.back
