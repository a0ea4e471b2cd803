"""Waits for a server to start, to answer, and to send its assets."""

import time

from torchfall.errors import Mistake
from torchfall.net import messages
from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.visit import Visit

SLOW_SECONDS = 5
REST_SECONDS = 0.03  # leaves the processor to the server that is starting


class Loading:
    """With `straight_in`, the lobby is passed through, and a failure ends the program."""

    def __init__(self, app: App, visit: Visit, *, straight_in: bool = False) -> None:
        self._app, self._visit, self._straight_in = app, visit, straight_in
        self._waited = 0.0

    def frame(self, seconds: float) -> Screen | None:
        app, visit = self._app, self._visit
        self._waited += seconds
        time.sleep(REST_SECONDS)
        visit.poll()
        if visit.ended and self._straight_in:
            raise Mistake(visit.ended)
        session = visit.client.session if visit.client else None
        self._draw(session.downloads.progress if session and not session.downloads.done else None)
        if visit.ended or app.ui.menu(["Cancel"], app.canvas.height // 2 + 60, 100) or app.ui.back:
            return screens.Title(app, visit.ended or "")
        if visit.client and session and session.seat and session.downloads.done:
            if self._straight_in:
                visit.client.send(messages.Choose(session.seat.hero, True))
                visit.client.send(messages.Start())
            return screens.Lobby(app, visit, hidden=self._straight_in)
        return self

    def _draw(self, progress: float | None) -> None:
        canvas = self._app.canvas
        self._app.menu_scene()
        x, y = canvas.width // 2, canvas.height // 2
        canvas.glow(x, y - 60, 90, "#f58c28", 0.3)
        canvas.stand(canvas.theme["brazier"], x, y - 40, scale=2)
        if progress is not None:
            canvas.text("Fetching art and sound", x, y - 10, align=CENTRE)
            canvas.bar(Rect(x - 100, y + 8, 200, 12), progress, theme.GOLD)
            return
        canvas.text("Lighting the torches", x, y - 10, align=CENTRE)
        if self._waited > SLOW_SECONDS:
            hint = (
                "The first start prepares the game for this computer, which takes up to a minute."
            )
            canvas.paragraph(hint, x - 150, y + 10, 300, theme.DIM, align=CENTRE)
