"""Waits for a server to start, to answer, and to send its assets."""

import time

from torchfall.client.client import Client
from torchfall.client.hosting import ServerOptions
from torchfall.client.session import Session
from torchfall.errors import Mistake
from torchfall.net.invites import Invite
from torchfall.protocol import messages
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.hero_picker import is_open
from torchfall_launcher.screens.seats import are_all_ready, attend_to_seats
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.ui.screen import Route, Screen

SLOW_SECONDS = 5
SLOW_HINT = tr("The first start prepares the game for this computer, which takes up to a minute.")
FRAME_SECONDS, POLL_SECONDS = 0.06, 0.004


class LoadingScreen:
    """Waits until the server has answered and its assets are here.

    With `straight_in`, the lobby is passed through, and a failure ends the program or the playtest.
    """

    def __init__(self, app: App, *, straight_in: bool = False) -> None:
        assert app.connection
        self._app, self._connection, self._straight_in = app, app.connection, straight_in
        self._waited, self._asked = 0.0, False

    def frame(self, seconds: float) -> Screen | Route:
        app, connection = self._app, self._connection
        self._waited += seconds
        self._wait()
        if connection.ending and self._straight_in and not connection.back_to_editor:
            raise Mistake(connection.ending.text)
        session = connection.session
        if connection.client and not connection.back_to_editor:
            connection.profile_sync.follow(app.profile, connection.client)
        self._draw(self._progress)
        top = app.canvas.height // 2 + 60
        if connection.ending or app.ui.menu([tr("Cancel")], top, 100) or app.ui.back:
            return Route.DISCONNECT
        if connection.client and session and session.downloads.has_art:
            return self._onward(connection.client, session)
        return self

    @property
    def _progress(self) -> float | None:
        client, session = self._connection.client, self._connection.session
        if not (client and session) or session.downloads.has_art:
            return None
        return session.downloads.progress(client.fetcher.bytes_on_hand)

    def _wait(self) -> None:
        """Few frames are drawn, to leave the processor to a server that is starting. A greeting
        takes many trips, of which none should wait for a frame.
        """
        connection, end = self._connection, time.perf_counter() + FRAME_SECONDS
        connection.poll()
        while time.perf_counter() < end and not (connection.ending or self._has_news):
            time.sleep(POLL_SECONDS)
            connection.poll()

    @property
    def _has_news(self) -> bool:
        if not ((session := self._connection.session) and session.downloads.has_art):
            return False
        return session.view.complete or bool(session.seat and not self._asked)

    def _onward(self, client: Client, session: Session) -> Screen | Route:
        app, connection, seat = self._app, self._connection, session.seat
        if session.motd and (session.view.complete or (seat and not seat.playing)):
            connection.notices.add(session.motd, app.canvas.now)
        if session.view.complete:
            return Route.RUN
        if seat is None or seat.playing:
            return self
        if not self._straight_in:
            return Route.LOBBY
        for notice in session.notices:
            if notice.style == "line" and connection.back_to_editor:
                connection.failure = notice.text
                return Route.DISCONNECT
            if notice.style == "line":
                raise Mistake(notice.text)
        attend_to_seats(app, connection, client)
        if not are_all_ready(app, session):
            return self
        if not self._asked:
            client.send(messages.Choose(self._hero(session, seat.hero), True))
            client.send(messages.Start())
        self._asked = True
        return self

    def _hero(self, session: Session, usual: int) -> int:
        """The class that was last played, unless one has been asked for."""
        where, profile = self._connection.where, self._app.profile
        if isinstance(where, ServerOptions) and where.hero:
            return usual
        things = enumerate(session.catalog.things)
        return next(
            (n for n, t in things if t.id == profile.hero and is_open(t, profile.unlocks)), usual
        )

    def _draw(self, progress: float | None) -> None:
        canvas, connection = self._app.canvas, self._connection
        self._app.menu_scene()
        x, y = canvas.width // 2, canvas.height // 2
        canvas.glow(x, y - 60, 90, "#f58c28", 0.3)
        canvas.stand(canvas.theme["brazier"], x, y - 40, scale=2)
        if progress is not None:
            canvas.text(tr("Fetching art and sound"), x, y - 10, align=CENTRE)
            canvas.bar(Rect(x - 100, y + 8, 200, 12), progress, theme.GOLD)
            return
        text = tr("Lighting the torches")
        if connection.client and isinstance(connection.where, Invite):
            text = tr("Calling {address}", address=connection.where.shown)
        canvas.text(canvas.font.fitted(text, canvas.width - 20), x, y - 10, align=CENTRE)
        if self._waited > SLOW_SECONDS and not connection.client:
            canvas.paragraph(SLOW_HINT, x - 150, y + 10, 300, theme.PALE, align=CENTRE)
