"""What every screen on a server does: poll, reconnect, take notices, and notice the end."""

import math

from torchfall.errors import Mistake
from torchfall.net.endings import told
from torchfall.translatable import tr, trn
from torchfall_launcher.app import App
from torchfall_launcher.play.server_connection import PLAYTEST_KEY, ServerConnection
from torchfall_launcher.screens.seats import attend_to_seats
from torchfall_launcher.screens.voting import attend_to_vote
from torchfall_launcher.ui.canvas import CENTRE
from torchfall_launcher.ui.dialogs import foot, text_dialog
from torchfall_launcher.ui.screen import Route, Screen

DEAF_SECONDS = 2  # so that the presses of a fight that was cut short do not give up


class ReconnectDialog:
    """Counts down while the client reconnects, and offers to give up."""

    def __init__(self, app: App, connection: ServerConnection) -> None:
        self._app, self._connection, self._opened_at = app, connection, app.canvas.now

    def frame(self) -> bool:
        app, client = self._app, self._connection.client
        assert client
        left = max(0, math.ceil((client.gives_up_at or 0) - app.canvas.now))
        text = (
            tr("The server does not answer.")
            + " "
            + trn("Trying for {n} more second.", "Trying for {n} more seconds.", left)
        )
        button = foot(text_dialog(app.ui, tr("Reconnecting"), text), CENTRE)
        is_listening = app.canvas.now > self._opened_at + DEAF_SECONDS
        if app.ui.button(tr("Give up"), button, enabled=is_listening):
            app.go(Route.DISCONNECT)
        return True


class ConnectedScreen:
    """The base of the lobby, run and summary screens, which implement `show`."""

    def __init__(self, app: App) -> None:
        connection = app.connection
        assert connection and connection.client and connection.client.session
        self._app, self._connection = app, connection
        self._client, self._session = connection.client, connection.client.session

    def show(self, seconds: float) -> Screen | Route:
        raise NotImplementedError

    def frame(self, seconds: float) -> Screen | Route:
        app, connection, client = self._app, self._connection, self._client
        connection.poll()
        if not connection.back_to_editor:  # first, since the last embers may come with the goodbye
            connection.profile_sync.follow(app.profile, client)
        if connection.ending or (connection.back_to_editor and PLAYTEST_KEY in app.devices.pressed):
            return Route.DISCONNECT
        if client.session is not self._session:
            connection.close_scene()
            return Route.LOADING
        if client.gives_up_at and not any(isinstance(o, ReconnectDialog) for o, _ in app.dialogs):
            app.open(ReconnectDialog(app, connection))
        app.actions.follow(self._session)
        if app.devices.touched:
            client.show_activity()
        if connection.notices.take(self._session.notices, app.canvas.now):
            app.play("chat")
        if connection.clip and (news := connection.clip.news()):
            connection.notices.add(news, app.canvas.now)
            connection.clip = None
        attend_to_seats(app, connection, client)
        try:
            following = self.show(seconds)
            attend_to_vote(app, client)
            return following
        except Mistake as mistake:
            client.close(
                told(tr("The server sent art that cannot be drawn: {reason}.", reason=mistake))
            )
            return Route.DISCONNECT
