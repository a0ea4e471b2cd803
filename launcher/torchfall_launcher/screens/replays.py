"""The replays of this computer, to watch, keep or delete."""

import functools
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.replays.folder import BUDGET_BYTES, ReplayFolder
from torchfall.replays.reader import Replay
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.replay_viewer import ReplayScreen, clock
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog, YesNoDialog, foot

HEIGHT, SHOWN, BUTTON = 38, 6, 84
OUTCOMES = {"won": tr("Victory!"), "lost": tr("The torch falls")}


def _described(path: Path) -> str:
    try:
        replay = Replay(path)
    except Mistake as mistake:
        return str(mistake)
    replay.close()
    length = clock((replay.last_tick - replay.first_tick) / TICKS_PER_SECOND)
    outcome = OUTCOMES.get(replay.ending.outcome if replay.ending else "", "")
    parts = tr(plain(replay.about.mode)), length, outcome, plain(", ".join(replay.players))
    return joined("  \u00b7  ", filter(None, parts))


class ReplaysDialog:
    """Lists them, the last runs first. Each is read when its page is first shown."""

    def __init__(self, app: App) -> None:
        self._app, self._folder, self._page = app, ReplayFolder(data_folder()), 0
        self._paths, self._described = self._folder.files(), functools.cache(_described)

    def frame(self) -> bool:
        app, ui = self._app, self._app.ui
        area = ui.dialog(tr("Replays"), 600, 348)
        try:
            for row, path in enumerate(self._paths[self._page * SHOWN :][:SHOWN]):
                self._row(path, Rect(area.x, area.y + row * HEIGHT, area.width, HEIGHT - 4), row)
        except Mistake as mistake:
            app.open(MessageDialog(ui, tr("Replays"), str(mistake)))
        if not self._paths:
            app.canvas.label(
                tr("No run has been recorded yet."), area._replace(height=120), theme.PALE
            )
        note = tr(
            "The last runs are recorded, up to {megabytes} MB. Kept ones stay in {folder}.",
            megabytes=BUDGET_BYTES // 1_000_000,
            folder=str(self._folder.kept),
        )
        app.canvas.paragraph(note, area.x, area.bottom - 64, area.width, theme.DIM, most_lines=3)
        self._page = ui.pager(
            "page", foot(area, CENTRE), self._page, len(self._paths), SHOWN, of=area
        )
        return not (ui.button(tr("Back"), foot(area, LEFT)) or ui.back)

    def _row(self, path: Path, area: Rect, row: int) -> None:
        app, ui, main = self._app, self._app.ui, area._replace(width=area.width - 2 * (BUTTON + 4))
        if ui.button("", main, key=f"watch {row}"):
            app.go(ReplayScreen(app, path))
        line = Rect(main.x + 8, main.y + 5, main.width - 16, 12)
        app.canvas.label(plain(path.stem), line, theme.BRIGHT, LEFT)
        app.canvas.label(self._described(path), line._replace(y=line.y + 13), theme.DIM, LEFT)
        side = Rect(main.right + 4, area.y, BUTTON, area.height)
        if path.parent == self._folder.kept:
            app.canvas.label(tr("Kept"), side, theme.GREEN)
        elif ui.button(tr("Keep"), side, key=f"keep {row}"):
            self._paths[self._paths.index(path)] = self._folder.keep(path)
        if ui.button(tr("Delete"), side._replace(x=side.right + 4), key=f"delete {row}"):
            text, answers = (
                tr("{name} will be gone for good.", name=path.stem),
                (tr("Keep"), tr("Delete")),
            )
            delete = functools.partial(self._delete, path)
            app.open(YesNoDialog(ui, tr("Delete it?"), text, answers, delete))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
            self._paths.remove(path)
        except OSError as error:
            self._app.open(MessageDialog(self._app.ui, tr("Replays"), f"{path}: {error.strerror}"))
