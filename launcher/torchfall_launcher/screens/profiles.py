"""Chooses and names who is playing at this computer."""

from functools import partial

from torchfall.protocol.messages import MAX_NAME
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import YesNoDialog, foot, text_dialog
from torchfall_launcher.ui.widgets import ROW
from torchfall_launcher.user.profile import GUEST, profiles, unused_stem

STEP, SHOWN = 26, 6
HINT = tr("Each has its own key, embers and records. A guest's are not kept.")


class NameDialog:
    """Asks for the name of the profile that is in use."""

    def __init__(self, app: App) -> None:
        self._app, self._name = app, app.profile.name if app.profile.is_named else ""
        app.profile.is_named = True

    def frame(self) -> bool:
        ui, profile = self._app.ui, self._app.profile
        area = text_dialog(ui, tr("Your name"), tr("Friends see it over your hero."), ROW + 10)
        box = area._replace(height=ROW)
        self._name, entered = ui.entry("new name", box, self._name, MAX_NAME, plain(profile.name))
        if is_done := ui.button(tr("OK"), foot(area, CENTRE)) or entered:
            profile.name = self._name.strip() or profile.name
        return not (is_done or ui.back)


class ProfilesDialog:
    """Lists the profiles: to switch to one, make one, rename the one in use or delete another."""

    def __init__(self, app: App) -> None:
        self._app, self._page, self._profiles = app, 0, profiles()

    def _delete(self, stem: str) -> None:
        self._app.files.delete_profile(stem)
        self._profiles = profiles()

    def _draw_row(self, place: Rect, stem: str, name: str) -> bool:
        app, ui, is_in_use = self._app, self._app.ui, stem == self._app.files.current.stem
        label = tr("{name} (now)", name=plain(app.profile.name)) if is_in_use else plain(name)
        is_chosen = ui.button(label, place._replace(width=place.width - 84), key=f"profile {stem}")
        side = Rect(place.right - 80, place.y, 80, place.height)
        if is_in_use and ui.button(tr("Rename"), side):
            app.open(NameDialog(app))
        elif (
            not is_in_use and stem != GUEST and ui.button(tr("Delete"), side, key=f"delete {stem}")
        ):
            text, delete = (
                tr("{name} goes, with its embers and unlocks.", name=name),
                partial(self._delete, stem),
            )
            app.open(
                YesNoDialog(
                    ui, tr("Delete a profile?"), text, (tr("Keep it"), tr("Delete")), delete
                )
            )
        return is_chosen

    def frame(self) -> bool:
        app, ui, chosen = self._app, self._app.ui, ""
        listed = [*self._profiles.items(), (GUEST, tr("Guest"))]
        area = ui.dialog(tr("Who is playing?"), 420, 128 + STEP * min(SHOWN, len(listed)))
        for row, (stem, name) in enumerate(listed[self._page * SHOWN :][:SHOWN]):
            place = Rect(area.x, area.y + row * STEP, area.width, STEP - 2)
            chosen = stem if self._draw_row(place, stem, name) else chosen
        app.canvas.paragraph(HINT, area.x, area.bottom - 64, area.width, theme.DIM, align=CENTRE)
        self._page = ui.pager("page", foot(area, CENTRE), self._page, len(listed), SHOWN, of=area)
        if chosen := unused_stem() if ui.button(tr("New profile"), foot(area, LEFT)) else chosen:
            app.files.use_profile(chosen)
        return not (chosen or ui.button(tr("Back"), foot(area, RIGHT)) or ui.back)
