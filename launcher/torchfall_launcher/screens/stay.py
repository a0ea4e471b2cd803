"""What every screen on a server does: poll, reconnect, hear the news, and notice the end."""

import math

from torchfall.errors import Mistake
from torchfall.net.endings import told
from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen
from torchfall_launcher.screens.way_out import TRIAL_KEY, way_out
from torchfall_launcher.ui.canvas import CENTRE
from torchfall_launcher.ui.dialogs import foot, worded
from torchfall_launcher.visit import Visit

DEAF_SECONDS = 2  # so that the presses of a fight that was cut short do not give up


class Reconnecting:
    def __init__(self, app: App, visit: Visit) -> None:
        self._app, self._visit, self._opened_at = app, visit, app.canvas.now

    def frame(self) -> bool:
        app, client = self._app, self._visit.client
        assert client
        left = max(0, math.ceil((client.gives_up_at or 0) - app.canvas.now))
        text = f"The server does not answer. Trying for {left} more seconds."
        button = foot(worded(app.ui, "Reconnecting", text), CENTRE)
        if app.ui.button(
            "Give up", button, enabled=app.canvas.now > self._opened_at + DEAF_SECONDS
        ):
            app.go(lambda: way_out(app))
        return True


class Stay:
    def __init__(self, app: App, visit: Visit) -> None:
        assert visit.client and visit.client.session
        self._app, self._visit = app, visit
        self._client, self._session = visit.client, visit.client.session

    def show(self, seconds: float) -> Screen | None:
        raise NotImplementedError

    def frame(self, seconds: float) -> Screen | None:
        app, visit, client = self._app, self._visit, self._client
        visit.poll()
        if not visit.way_back:  # first, since the last embers may come with the goodbye
            visit.progress.follow(app.profile, client)
        if visit.ending or (visit.way_back and TRIAL_KEY in app.devices.pressed):
            return way_out(app)
        if client.session is not self._session:
            visit.close_scene()
            return screens.Loading(app, visit)
        if client.gives_up_at and not any(isinstance(o, Reconnecting) for o, _ in app.overlays):
            app.open(Reconnecting(app, visit))
        app.actions.follow(self._session)
        if app.devices.touched:
            client.show_activity()
        if visit.news.take(self._session.notices, app.canvas.now):
            app.play("chat")
        try:
            return self.show(seconds)
        except Mistake as mistake:
            client.close(told(f"The server sent art that cannot be drawn: {mistake}."))
            return way_out(app)
