"""The screen of a run, HUD and all, drawn offscreen for a table's client by the table's clock."""

import numpy as np

from torchfall.net.invites import Invite
from torchfall.protocol import messages
from torchfall_launcher.app import App
from torchfall_launcher.screens.routes import ROUTES
from torchfall_launcher.screens.run import RunScreen


def seat_party(table, heroes):
    """Starts a run with one client for each name, as the class that it is mapped to."""
    for name, hero in heroes.items():
        client = table.join(name)
        ids = [thing.id for thing in client.session.catalog.things]
        client.send(messages.Choose(number := ids.index(hero), False))
        table.until(lambda c=client, number=number: c.session.seat.hero == number)
    return table.start()


class RunWindow:
    """A window of 1280 x 720. `watch` makes it that of a client which is in a run."""

    def __init__(self, table):
        self.table, self.app = table, App(ROUTES, offscreen=True)
        self.connection = self.app.connect(Invite((table.address,)))

    def watch(self, client, *, is_live=False):
        """If it `is_live`, the screen has its own clock, and sends the inputs."""
        self.connection.close_scene()
        self.connection.client, self.view = client, client.session.view
        self.screen = RunScreen(self.app)
        self.play = self.screen.plays[0]
        if not is_live:
            client.session.timeline.tick_at = lambda now: self.view.tick
            self.play._send_input = lambda seconds: None  # whoever ticks the table plays

    @property
    def scene(self):
        return self.connection.scene

    def draw(self, aim=30 + 0j, seconds=1 / 30):
        app = self.app
        self.play.steering.aim = aim
        self.play.steering.read = lambda *_: None
        app.dialogs.clear()
        app.canvas.begin(self.table.ticks / 60)
        app.ui.begin(listening=True)
        self.screen.frame(seconds)
        app.ui.end()
        app.canvas.end()

    def picture(self):
        """Of what was last drawn."""
        self.app.display.show_frame()
        return self.app.display.screenshot()

    def pixels(self):
        self.draw()
        return np.asarray(self.picture()).astype(int)

    def close(self):
        self.connection.client = None
        self.app.close()
