"""What the dialogs that install mods share: the user's mods, indexes and network interface."""

import functools
from collections.abc import Sequence

from torchfall.sharing.fetching import Fetcher
from torchfall.sharing.installed import ModLibrary
from torchfall.sharing.offers import Offers, fetch_offers
from torchfall.sharing.places import place_of
from torchfall.sharing.plans import origins_among
from torchfall_launcher.app import App
from torchfall_launcher.ui.background_job import BackgroundJob


class ModAccess:
    """`library` and `offers` take a while, and are for a `BackgroundJob`."""

    def __init__(self, app: App) -> None:
        self.app = app

    @functools.cached_property
    def library(self) -> ModLibrary:
        from torchfall.content.plugins import load_content

        return ModLibrary(load_content(), self.app.mods_folder)

    @property
    def fetcher(self) -> Fetcher:
        return Fetcher(self.app.settings.interface)

    @property
    def places(self) -> Sequence[str]:
        return [*map(place_of, self.app.settings.indexes)]

    def offers(self) -> Offers:
        places = self.places
        return fetch_offers(self.fetcher, places, origins_among(places, self.library.mods()))

    def translate_names(self) -> None:
        """Has the mods' catalogs read in the background, for the names in saves and records."""

        def read(_: object) -> None:
            self.app.local_catalogs = self.library.catalogs()

        if self.app.canvas.font.translator.language != "en":
            BackgroundJob(read)
