"""The plugins that have settings, in the form in which the Mods dialog shows a mod."""

import contextlib
import threading

from torchfall.content.plugin_choices import store_setting
from torchfall.content.reports import ModReport, Value
from torchfall.errors import Mistake
from torchfall.translatable import tr

DESCRIPTION = tr("A Python plugin. Changes count from the next game.")


class PluginSettings:
    """A thread imports the plugins, and then fills `reports`."""

    def __init__(self) -> None:
        self.reports: list[ModReport] = []
        threading.Thread(target=self._read).start()

    def _read(self) -> None:
        from torchfall.content.plugins import settings_of_plugins

        with contextlib.suppress(Mistake):  # of a damaged file, which starting a game names
            self.reports = [
                ModReport(name, "0", DESCRIPTION, f"plugin {name}", True, "on", [], [], settings)
                for name, settings in settings_of_plugins().items()
            ]

    def choose(self, plugin: ModReport, name: str, value: Value) -> None:
        store_setting(plugin.name, name, value)
        next(each for each in plugin.settings if each.name == name).value = value
