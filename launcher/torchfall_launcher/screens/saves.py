"""The saved runs of this computer, to go on with alone or as a host."""

import contextlib
import functools
import time
from collections.abc import Callable
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.client.hosting import ServerOptions
from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.lua.manifest import mod_name
from torchfall.saves.files import ListedSave, SaveFolder, summary
from torchfall.sharing.offers import Offers
from torchfall.sharing.plans import Plan, plan_install
from torchfall.sharing.resolving import Demand
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.mod_access import ModAccess
from torchfall_launcher.screens.mod_plan import PlanDialog
from torchfall_launcher.screens.prompts import HostPrompt
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.background_job import BackgroundJob
from torchfall_launcher.ui.canvas import CENTRE, LEFT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog, YesNoDialog, foot
from torchfall_launcher.ui.screen import Route

HEIGHT, SHOWN, BUTTON = 40, 6, 62


def _words(listed: ListedSave) -> tuple[str, str]:
    if not (header := listed.header):
        return listed.path.name, tr("It cannot be resumed, as {reason}.", reason=listed.trouble)
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(header.saved))
    minutes = header.tick // TICKS_PER_SECOND // 60
    title = tr("{run} ({minutes} min)", run=summary(header), minutes=minutes)
    return title, f"{when} {', '.join(header.players.values())}"


class SavesDialog:
    """Lists the saved runs, to resume, host or delete."""

    def __init__(self, app: App) -> None:
        self._app, self._folder, self._page = app, SaveFolder(data_folder()), 0
        self._news: list[str] = []
        self._saves = self._folder.files()
        self._opened: dict[Path, ListedSave | None] = {}
        """Each is read when its page is first shown, since there may be very many."""
        self._access = ModAccess(app)
        self._access.translate_names()
        self._present = self._look_at_mods()
        self._waiting: tuple[ListedSave, Callable[[], object]] | None = None
        """A save that has been chosen, and how to go on once its mods are there."""

    def _look_at_mods(self) -> BackgroundJob[set[str]]:
        def present(_: object) -> set[str]:
            library = self._access.library
            return library.reserved | {name for name, mod in library.mods().items() if mod.is_on}

        return BackgroundJob(present)

    def _go_on(self, listed: ListedSave, onward: Callable[[], object]) -> None:
        """First offers to install and switch on the mods that the save lacks."""
        access, present = self._access, self._present.result
        needs = listed.header.needs if listed.header and present else []
        lacking = (mod_name(name) for name in needs if name not in (present or ()))
        if not (asked := [Demand(name, is_of_a_save=True) for name in lacking]):
            onward()
            return

        def make_plan() -> Plan:
            with contextlib.suppress(Mistake):  # no index is asked if switching on will do
                return plan_install(access.library, Offers(), asked, newest=False)
            return plan_install(access.library, access.offers(), asked, newest=False)

        def done() -> None:
            self._present = self._look_at_mods()
            onward()

        self._app.open(PlanDialog(access, tr("This run needs mods"), make_plan, done))

    def _shown(self) -> list[ListedSave]:
        paths = self._saves[self._page * SHOWN :][:SHOWN]
        for path in (path for path in paths if path not in self._opened):
            self._opened[path] = self._folder.look_at(path, self._news)
        return [listed for path in paths if (listed := self._opened[path])]

    def frame(self) -> bool:
        app, ui = self._app, self._app.ui
        area = ui.dialog(tr("Continue"), 600, 340)
        self._page = ui.pager(
            "page", foot(area, CENTRE), self._page, len(self._saves), SHOWN, of=area
        )
        for row, listed in enumerate(self._shown()):
            self._row(listed, Rect(area.x, area.y + row * HEIGHT, area.width, HEIGHT - 4), row)
        if not self._saves:
            app.canvas.label(tr("There is no saved run."), area._replace(height=120), theme.PALE)
        ui.focus = ui.focus if ui.focus in ui.areas else "play 0"
        if self._waiting and self._present.is_done:
            waiting, self._waiting = self._waiting, None
            self._go_on(*waiting)
        if self._news:
            app.open(MessageDialog(ui, tr("Saved runs"), joined(" ", self._news)))
            self._news.clear()
        return not (ui.button(tr("Back"), foot(area, LEFT)) or ui.back)

    def _row(self, listed: ListedSave, area: Rect, row: int) -> None:
        app, ui, (title, detail) = self._app, self._app.ui, _words(listed)
        main = area._replace(width=area.width - 2 * (BUTTON + 4))
        is_own = bool(listed.header and app.profile.identity.key in listed.header.players)
        if listed.header and not self._folder.is_own(listed.path):
            title = joined(": ", (plain(listed.path.stem), title))
        if listed.header and not is_own:
            detail = joined(". ", (plain(detail), tr("Not yours, but you can host it.")))
        if ui.button("", main, key=f"play {row}", enabled=is_own):
            options = app.solo_server()
            options.save = str(listed.path)
            self._waiting = listed, functools.partial(self._connect, options)
        line = Rect(main.x + 8, main.y + 6, main.width - 16, 12)
        app.canvas.label(plain(title), line, theme.BRIGHT, LEFT)
        app.canvas.label(plain(detail), line._replace(y=line.y + 13), theme.DIM, LEFT)
        side = Rect(main.right + 4, area.y, BUTTON, area.height)
        if ui.button(tr("Host"), side, key=f"host {row}", enabled=bool(listed.header)):
            prompt = HostPrompt(app, self._connect, str(listed.path))
            self._waiting = listed, functools.partial(app.open, prompt)
        if ui.button(tr("Delete"), side._replace(x=side.right + 4), key=f"delete {row}"):
            text = tr("{save} will be gone for good. Its records stay.", save=title)
            delete = functools.partial(self._delete, listed.path)
            app.open(YesNoDialog(ui, tr("Delete it?"), text, (tr("Keep"), tr("Delete")), delete))

    def _connect(self, options: ServerOptions, passcode: str = "") -> None:
        self._app.connect(options, passcode)
        self._app.go(Route.LOADING)

    def _delete(self, path: Path) -> None:
        try:
            self._folder.delete(path)
        except Mistake as mistake:
            self._news.append(str(mistake))
        self._saves = self._folder.files()
