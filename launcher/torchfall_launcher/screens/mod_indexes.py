"""The user's indexes of mods: a page of the settings, and the same as a dialog."""

from torchfall.errors import Mistake
from torchfall.sharing.places import LONGEST_PLACE
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.widgets import ROW
from torchfall_launcher.user.indexes import with_index, without_index

BUTTON, STEP = 90, ROW + 3


class IndexesPage:
    """Adds and removes indexes. It contacts none."""

    def __init__(self, app: App) -> None:
        self._app, self._typed, self._trouble = app, "", ""

    def add_typed(self) -> bool:
        """Whether nothing is left in the entry."""
        settings = self._app.settings
        try:
            if self._typed.strip():
                settings.indexes = with_index(settings.indexes, self._typed)
            self._typed = self._trouble = ""
        except Mistake as mistake:
            self._trouble = plain(str(mistake))
        return not self._typed

    def draw(self, area: Rect) -> None:
        ui, settings = self._app.ui, self._app.settings
        about = tr(
            "An index is a web address or a folder that offers mods. Only those that you add here"
            " are contacted. Of two that have one mod, the upper one counts."
        )
        text, tint = (self._trouble, theme.RED) if self._trouble else (about, theme.PALE)
        ui.canvas.paragraph(text, area.x, area.y, area.width, tint, most_lines=3)
        line = Rect(area.x, area.y + 42, area.width - BUTTON - 4, ROW)
        side = Rect(line.right + 4, line.y, BUTTON, ROW)
        hint = tr("Its address or folder")
        self._typed, entered = ui.entry("index", line, self._typed, LONGEST_PLACE, hint)
        if ui.button(tr("Add"), side, enabled=bool(self._typed.strip())) or entered:
            self.add_typed()
        for number, place in enumerate(settings.indexes):
            y = line.y + 6 + (number + 1) * STEP
            ui.canvas.label(plain(place), line._replace(y=y), theme.BRIGHT, LEFT)
            if ui.button(tr("Remove"), side._replace(y=y), key=f"remove index {number}"):
                settings.indexes = without_index(settings.indexes, place)


class IndexesDialog:
    """The page of indexes, for one who is looking for mods."""

    def __init__(self, app: App) -> None:
        self._ui, self._page = app.ui, IndexesPage(app)

    def frame(self) -> bool:
        area = self._ui.dialog(tr("Indexes"), 500, 310)
        self._page.draw(area)
        is_done = self._ui.button(tr("Done"), foot(area, RIGHT)) and self._page.add_typed()
        return not (is_done or self._ui.back)
