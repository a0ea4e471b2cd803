"""The saved runs of this computer, to go on with alone or as a host."""

import functools
import time
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.client.hosting import ServerOptions
from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.saves.files import ListedSave, SaveFolder, summary
from torchfall.text import plain
from torchfall_launcher.app import App
from torchfall_launcher.screens.prompts import HostPrompt
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog, YesNoDialog, foot
from torchfall_launcher.ui.screen import Route

HEIGHT, SHOWN, BUTTON = 40, 6, 62


def _words(listed: ListedSave) -> tuple[str, str]:
    if not (header := listed.header):
        return listed.path.name, f"It cannot be resumed, as {listed.trouble}."
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(header.saved))
    minutes = header.tick // TICKS_PER_SECOND // 60
    return f"{summary(header)} ({minutes} min)", f"{when}  {', '.join(header.players.values())}"


class SavesDialog:
    """Lists the saved runs, to resume, host or delete."""

    def __init__(self, app: App) -> None:
        self._app, self._folder, self._page = app, SaveFolder(data_folder()), 0
        self._news: list[str] = []
        self._saves = self._folder.files()
        self._opened: dict[Path, ListedSave | None] = {}
        """Each is read when its page is first shown, since there may be very many."""

    def _shown(self) -> list[ListedSave]:
        paths = self._saves[self._page * SHOWN :][:SHOWN]
        for path in (path for path in paths if path not in self._opened):
            self._opened[path] = self._folder.look_at(path, self._news)
        return [listed for path in paths if (listed := self._opened[path])]

    def frame(self) -> bool:
        app, ui = self._app, self._app.ui
        area = ui.dialog("Continue", 600, 340)
        self._page = ui.pager(
            "page", foot(area, CENTRE), self._page, len(self._saves), SHOWN, of=area
        )
        for row, listed in enumerate(self._shown()):
            self._row(listed, Rect(area.x, area.y + row * HEIGHT, area.width, HEIGHT - 4), row)
        if not self._saves:
            app.canvas.label("There is no saved run.", area._replace(height=120), theme.PALE)
        ui.focus = ui.focus if ui.focus in ui.areas else "play 0"
        if self._news:
            app.open(MessageDialog(ui, "Saved runs", " ".join(self._news)))
            self._news.clear()
        return not (ui.button("Back", foot(area, LEFT)) or ui.back)

    def _row(self, listed: ListedSave, area: Rect, row: int) -> None:
        app, ui, (title, detail) = self._app, self._app.ui, _words(listed)
        main = area._replace(width=area.width - 2 * (BUTTON + 4))
        is_own = bool(listed.header and app.profile.identity.key in listed.header.players)
        if listed.header and not self._folder.is_own(listed.path):
            title = f"{listed.path.stem}: {title}"
        detail += ". Not yours, but you can host it." * bool(listed.header and not is_own)
        if ui.button("", main, key=f"play {row}", enabled=is_own):
            options = app.solo_server()
            options.save = str(listed.path)
            self._connect(options)
        line = Rect(main.x + 8, main.y + 6, main.width - 16, 12)
        app.canvas.label(plain(title), line, theme.BRIGHT, LEFT)
        app.canvas.label(plain(detail), line._replace(y=line.y + 13), theme.DIM, LEFT)
        side = Rect(main.right + 4, area.y, BUTTON, area.height)
        if ui.button("Host", side, key=f"host {row}", enabled=bool(listed.header)):
            app.open(HostPrompt(app, self._connect, str(listed.path)))
        if ui.button("Delete", side._replace(x=side.right + 4), key=f"delete {row}"):
            text = f"{title} will be gone for good. Its records stay."
            delete = functools.partial(self._delete, listed.path)
            app.open(YesNoDialog(ui, "Delete it?", text, ("Keep", "Delete"), delete))

    def _connect(self, options: ServerOptions, passcode: str = "") -> None:
        self._app.connect(options, passcode)
        self._app.go(Route.LOADING)

    def _delete(self, path: Path) -> None:
        try:
            self._folder.delete(path)
        except Mistake as mistake:
            self._news.append(str(mistake))
        self._saves = self._folder.files()
