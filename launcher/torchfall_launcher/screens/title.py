"""The main menu."""

from torchfall import VERSION
from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen
from torchfall_launcher.screens.info import Info
from torchfall_launcher.screens.mods import ModList
from torchfall_launcher.screens.options import Options
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import RIGHT


class Title:
    def __init__(self, app: App) -> None:
        self._app = app
        app.leave()

    def frame(self, seconds: float) -> Screen | None:
        app, canvas = self._app, self._app.canvas
        app.menu_scene(company=True)
        middle = canvas.height // 2
        canvas.icon(canvas.theme["title"], canvas.width // 2, middle - 108, scale=2)
        canvas.text(VERSION, canvas.width - 6, canvas.height - 13, theme.DIM, align=RIGHT)
        match app.ui.menu(["Play", "Mods", "Settings", "Info", "Quit"], middle - 46):
            case "Play":
                return screens.Play(app)
            case "Mods":
                app.open(ModList(app))
            case "Settings":
                app.open(Options(app))
            case "Info":
                app.open(Info(app))
            case "Quit":
                return None
        return self
