"""A menu that a plugin or a mod offers to a player."""

from torchfall.client.client import Client
from torchfall.protocol import messages
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.font import LINE_HEIGHT

WIDTH, STEP, MOST_LINES, NOTE_LINES = 380, 26, 5, 3
ROOMY_ROWS, TIGHT_STEP = 6, 22
FRAME, TALLEST = 90, 350
DEAF_SECONDS = 0.4  # so that the presses of a fight pick nothing


class OfferedMenu:
    """The dialog for a menu that the server has sent. It sends back the option picked."""

    def __init__(
        self, app: App, client: Client, menu: messages.Menu, sprite_cache: SpriteCache
    ) -> None:
        self._app, self._client, self._menu, self._sprite_cache = app, client, menu, sprite_cache
        self._page, self._opened_at = 0, app.canvas.now

    def _lines(self, text: str, most: int) -> int:
        return min(len(self._app.canvas.font.wrapped(text, WIDTH - 32)), most) if text else 0

    def frame(self) -> bool:
        ui, canvas, menu, session = self._app.ui, self._app.canvas, self._menu, self._client.session
        if canvas.now < self._opened_at + DEAF_SECONDS:
            ui.consume_input()
        text, notes = plain(menu.text), [plain(note) for _, _, note in menu.options]
        lines = self._lines(text, MOST_LINES)
        words = (lines + max(self._lines(note, NOTE_LINES) for note in notes)) * LINE_HEIGHT
        step = STEP if len(notes) <= ROOMY_ROWS else TIGHT_STEP
        rows = min(len(notes), (TALLEST - FRAME - words) // step)
        area = ui.dialog(plain(menu.title), WIDTH, FRAME + words + rows * step)
        canvas.paragraph(text, area.x, area.y, area.width, align=CENTRE, most_lines=MOST_LINES)
        top, picked = area.y + lines * LINE_HEIGHT + 4, None
        for row, index in enumerate(range(len(notes))[self._page * rows :][:rows]):
            option, icon, _ = menu.options[index]
            place = Rect(area.x, top + row * step, area.width, step - 3)
            if ui.button(plain(option), place, key=f"option {index}"):
                picked = index
            if icon < len(self._sprite_cache.sprites):  # it may be newer than what is drawn with
                canvas.icon(self._sprite_cache.sprite(icon), place.x + 18, place.centre[1])
            if ui.focus == f"option {index}":
                note, y = notes[index], top + rows * step + 2
                canvas.paragraph(
                    note, area.x, y, area.width, theme.BLUE, align=CENTRE, most_lines=NOTE_LINES
                )
        self._page = ui.pager("page", foot(area, 0), self._page, len(notes), rows, of=area)
        close = foot(area, 1 if rows < len(menu.options) else CENTRE)
        if ui.button("Close", close) or ui.back or picked is not None:
            self._client.send(messages.Pick(menu.serial, picked))
            return False
        return session is not None and session.view.menu is menu
