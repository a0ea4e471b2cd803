"""The offscreen launcher that `tour.py` leads from screen to screen."""

import contextlib
import functools

from support.network import Table
from support.programs import wait_for
from support.proofreading import Proofreader
from torchfall.folders import data_folder
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.net.invites import Invite
from torchfall_launcher.app import App
from torchfall_launcher.screens.lobby import LobbyScreen
from torchfall_launcher.screens.routes import ROUTES
from torchfall_launcher.screens.run import RunScreen
from torchfall_launcher.screens.summary import SummaryScreen
from torchfall_launcher.screens.title import TitleScreen


class Tour:
    """A window of 1280 x 720 whose clock is the tour's. `mods` has the example mods."""

    def __init__(self, registry, cache, mods, language):
        self.registry, self.cache = registry, cache
        self.app = app = App(ROUTES, offscreen=True, language=language)
        self.reader, self.table, self._keys, self._now = Proofreader(app.canvas), None, [], 0.0
        self.render, app.display.show_frame = app.display.show_frame, lambda: False
        app.mods_folder, begin = str(mods), app.canvas.begin
        app.canvas.begin = lambda _, largest=0: begin(self._now, largest)
        app.devices.poll = self._poll
        self.mods = app.closing.enter_context(Mods(registry, ModFolders([mods])))
        self.screen = TitleScreen(app)

    def _poll(self, now):
        devices = self.app.devices
        devices.pressed, devices.strokes, self._keys = self._keys, list(self._keys), []

    def frames(self, count=1, seconds=0.3, ticks=2):
        for _ in range(count):
            if self.table:
                self.table.tick(ticks)
            self._now, is_summary = self._now + seconds, isinstance(self.screen, SummaryScreen)
            self.screen = self.app.step(self.screen, 1 if is_summary else 0.01)

    def until(self, condition):
        wait_for(lambda: self.frames(seconds=0.05) or condition(), "the next stop of the tour")
        self.frames(2)

    def faults(self, english=None):
        """What stands in the world may lie beyond the screen's edge."""
        is_open = isinstance(self.screen, RunScreen) and not self.screen.plays[0].interface.modal
        found = self.reader.faults(english)
        return [each for each in found if not (is_open and each.startswith("off the screen"))]

    def press(self, *keys):
        for key in keys:
            self._keys = [key]
            self.frames(2)

    def look_at(self, widget):
        self.until(lambda: any(key.startswith(widget) for key in self.app.ui.areas))
        areas = self.app.ui.areas
        self.app.ui.focus = (
            widget if widget in areas else next(k for k in areas if k.startswith(widget))
        )
        self.frames()

    def choose(self, *widgets):
        for widget in widgets:
            self.look_at(widget)
            self.press("enter")

    def close(self):
        self.app.dialogs.clear()
        self.frames()

    def open(self, dialog):
        self.app.dialogs.clear()
        self.app.open(dialog)
        self.frames(2)

    def tabs(self, name, tabs):
        for tab in tabs:
            self.choose(f"tab {tab}")
            yield f"{name} {tab}"

    @contextlib.contextmanager
    def serving(self, *others, solo=False, **config):
        """The window is Ada's."""
        app = self.app
        with (
            Table(
                self.registry,
                self.cache,
                mods=self.mods,
                pace=0.001,
                name="Den",
                host="Ada",
                data=data_folder(),
                **config,
            ) as table,
        ):
            self.table, connection = table, app.connect(Invite((table.address,)))
            connection.client, connection.solo = table.join("Ada"), solo
            connection.poll, connection.shared = lambda: None, ["127.0.0.1:27460"]
            connection.client.play = functools.partial(
                _once_a_tick, table, connection.client.play, [0]
            )
            for name in others:
                table.join(name)
            self.screen = LobbyScreen(app)
            self.frames(2)
            self.close()
            yield table
            connection.client, self.table = None, None
            app.leave()
            self.screen = TitleScreen(app)
            self.close()

    def start(self):
        world = self.table.start()
        self.until(lambda: isinstance(self.screen, RunScreen))
        self.frames(3, ticks=4)
        self.hero = self.table.player(self.table.clients[0])
        self.hero.invulnerable = True
        return world

    def end(self):
        self.until(lambda: isinstance(self.screen, SummaryScreen))
        self.close()


def _once_a_tick(table, play, last, *arguments):
    if last[0] != table.ticks:
        last[0] = table.ticks
        play(*arguments)
