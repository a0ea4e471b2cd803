"""The main menu."""

from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE
from torchfall_launcher.visit import Visit


class Title:
    def __init__(self, app: App, message: str = "") -> None:
        self._app, self._message = app, message
        app.leave()

    def frame(self, seconds: float) -> Screen | None:
        app, canvas = self._app, self._app.canvas
        app.menu_scene(company=True)
        middle = canvas.height // 2
        canvas.icon(canvas.theme["title"], canvas.width // 2, middle - 108, scale=2)
        canvas.paragraph(
            self._message, 40, canvas.height - 40, canvas.width - 80, theme.RED, align=CENTRE
        )
        match app.ui.menu(["Play", "Quit"], middle - 20):
            case "Play":
                app.visit = Visit()
                return screens.Loading(app, app.visit)
            case "Quit":
                return None
        return self
