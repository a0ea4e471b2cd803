"""The main menu."""

from torchfall import VERSION
from torchfall.folders import data_folder
from torchfall.saves.files import SaveFolder
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.codex import LocalCodex
from torchfall_launcher.screens.info import Info
from torchfall_launcher.screens.mod_access import ModAccess
from torchfall_launcher.screens.mod_chooser import ModChooser
from torchfall_launcher.screens.mods import ModsDialog
from torchfall_launcher.screens.profiles import NameDialog, ProfilesDialog
from torchfall_launcher.screens.records import RecordsDialog
from torchfall_launcher.screens.replays import ReplaysDialog
from torchfall_launcher.screens.saves import SavesDialog
from torchfall_launcher.screens.settings import SettingsDialog
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import RIGHT, Rect
from torchfall_launcher.ui.screen import Route, Screen

MENU = [
    tr("Play"),
    tr("Codex"),
    tr("Records"),
    tr("Mods"),
    tr("Editor"),
    tr("Settings"),
    tr("Info"),
    tr("Quit"),
]


class TitleScreen:
    """The main menu. Opening it leaves any server."""

    def __init__(self, app: App) -> None:
        self._app = app
        app.leave()
        self._has_saves = bool(SaveFolder(data_folder()).files())

    def frame(self, seconds: float) -> Screen | Route:
        app, canvas = self._app, self._app.canvas
        app.menu_scene(company=True)
        middle = canvas.height // 2
        canvas.icon(canvas.theme["title"], canvas.width // 2, middle - 121, scale=2)
        canvas.text(VERSION, canvas.width - 6, canvas.height - 13, theme.DIM, align=RIGHT)
        labels = [tr("Continue")] * self._has_saves + MENU
        chosen = app.ui.menu(labels, middle - 76 + 14 * (not self._has_saves))
        corner = Rect(8, canvas.height - 30, 140, 22)
        if app.ui.button(plain(app.profile.name) or tr("Player"), corner, key="profile"):
            app.open(ProfilesDialog(app))
        canvas.text(tr("Playing as"), 10, canvas.height - 42, theme.DIM)
        if app.ui.button(tr("Replays"), Rect(canvas.width - 148, corner.y - 10, 140, 22)):
            app.open(ReplaysDialog(app))
        if not (app.profile.is_named or app.dialogs):
            app.open(NameDialog(app))
        match chosen:
            case "Continue":
                app.open(SavesDialog(app))
            case "Codex":
                app.open(LocalCodex(app))
            case "Records":
                ModAccess(app).translate_names()
                app.open(RecordsDialog(app))
            case "Play":
                return Route.PLAY_MENU
            case "Mods":
                app.open(ModsDialog(app))
            case "Editor":
                app.open(ModChooser(app))
            case "Settings":
                app.open(SettingsDialog(app))
            case "Info":
                app.open(Info(app))
            case "Quit":
                return Route.QUIT
        return self
