"""How a run ended."""

from torchfall.text import plain
from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen
from torchfall_launcher.screens.stay import Stay
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import RIGHT, Rect
from torchfall_launcher.visit import Visit

DEAF_SECONDS = 0.8  # so that the last blows of a fight do not dismiss it


class Summary(Stay):
    def __init__(self, app: App, visit: Visit) -> None:
        super().__init__(app, visit)
        assert self._session.summary
        self._summary, self._session.summary, self._shown = self._session.summary, None, 0.0
        app.play("victory" if self._summary.won else "defeat")

    def show(self, seconds: float) -> Screen | None:
        app, canvas, summary = self._app, self._app.canvas, self._summary
        if self._session.view.complete:  # an admin has started another
            return screens.Run(app, self._visit)
        self._shown += seconds
        app.audio.music(None)
        app.backdrop.draw(canvas)
        title, tint = ("Victory!", theme.GOLD) if summary.won else ("The torch falls", theme.RED)
        area = app.ui.dialog(title, 300, 200, tint)
        canvas.icon(
            canvas.theme["chest" if summary.won else "grave"], area.centre[0], area.y + 18, scale=2
        )
        rows = (
            (f"{plain(summary.floors_called)} cleared", summary.floors_cleared),
            ("Enemies slain", summary.kills),
            ("Time", f"{summary.seconds // 60}:{summary.seconds % 60:02}"),
            ("Seed", summary.seed),
        )
        for index, (name, value) in enumerate(rows):
            canvas.text(name, area.x + 20, area.y + 48 + index * 15, theme.PALE)
            canvas.text(str(value), area.right - 20, area.y + 48 + index * 15, align=RIGHT)
        onward = app.ui.button("Continue", Rect(area.centre[0] - 60, area.bottom - 24, 120, 24))
        if (onward or app.ui.back) and self._shown > DEAF_SECONDS:
            return screens.Lobby(app, self._visit)
        return self
