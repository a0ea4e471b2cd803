"""Chooses who is playing at this computer."""

from torchfall.text import plain
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.user.profile import GUEST, profiles, unused_stem

STEP, SHOWN = 26, 6
HINT = "Each has its own key, embers and records. A guest's are not kept. Rename yours under Play."


class ProfilesDialog:
    """Lists the profiles, to switch to one or make a new one."""

    def __init__(self, app: App) -> None:
        self._app, self._page = app, 0
        self._profiles = list((profiles() | {GUEST: "Guest"}).items())

    def frame(self) -> bool:
        app, ui, chosen = self._app, self._app.ui, ""
        area = ui.dialog("Who is playing?", 420, 140 + STEP * min(SHOWN, len(self._profiles)))
        for row, (stem, name) in enumerate(self._profiles[self._page * SHOWN :][:SHOWN]):
            place = Rect(area.x, area.y + row * STEP, area.width, STEP - 2)
            label = plain(name) + " (now)" * (stem == app.files.current.stem)
            chosen = stem if ui.button(label, place, key=f"profile {stem}") else chosen
        app.canvas.paragraph(HINT, area.x, area.bottom - 78, area.width, theme.DIM, align=CENTRE)
        count = len(self._profiles)
        self._page = ui.pager("page", foot(area, CENTRE), self._page, count, SHOWN, of=area)
        if chosen := unused_stem() if ui.button("New profile", foot(area, LEFT)) else chosen:
            app.files.use_profile(chosen)
        return not (chosen or ui.button("Back", foot(area, RIGHT)) or ui.back)
