"""A menu that a plugin or a mod offers to a player."""

from torchfall.client.client import Client
from torchfall.net import messages
from torchfall.text import plain
from torchfall_launcher.app import App
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.font import LINE_HEIGHT

WIDTH, ROWS, STEP, MOST_LINES = 380, 6, 26, 5
DEAF_SECONDS = 0.4  # so that the presses of a fight pick nothing


class Offer:
    def __init__(self, app: App, client: Client, menu: messages.Menu) -> None:
        self._app, self._client, self._menu = app, client, menu
        self._page, self._opened_at = 0, app.canvas.now

    def frame(self) -> bool:
        ui, canvas, menu, session = self._app.ui, self._app.canvas, self._menu, self._client.session
        if canvas.now < self._opened_at + DEAF_SECONDS:
            ui.hush()
        text, rows = plain(menu.text), min(len(menu.options), ROWS)
        lines = min(len(canvas.font.wrapped(text, WIDTH - 32)), MOST_LINES) if text else 0
        area = ui.dialog(plain(menu.title), WIDTH, 88 + lines * LINE_HEIGHT + rows * STEP)
        canvas.paragraph(text, area.x, area.y, area.width, align=CENTRE, most_lines=MOST_LINES)
        top, picked = area.y + lines * LINE_HEIGHT + 4, None
        for row, (index, option) in enumerate(
            list(enumerate(menu.options))[self._page * ROWS :][:ROWS]
        ):
            place = Rect(area.x, top + row * STEP, area.width, STEP - 3)
            if ui.button(plain(option), place, key=f"option {index}"):
                picked = index
        self._page = ui.pager("page", foot(area, 0), self._page, len(menu.options), ROWS, of=area)
        closed = (
            ui.button("Close", foot(area, 1 if rows < len(menu.options) else CENTRE)) or ui.back
        )
        if closed or picked is not None:
            self._client.send(messages.Pick(menu.serial, picked))
            return False
        return session is not None and session.view.menu is menu
