"""The dialog that saves, switches, exports, imports and deletes mod sets."""

import contextlib
import functools
import os
from collections.abc import Iterator
from pathlib import Path

import click

from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.lua.manifest import LONGEST_NAME
from torchfall.sharing.mod_sets import ModSet, import_set, set_path, stored_sets, write_set
from torchfall.sharing.places import LONGEST_PLACE
from torchfall.sharing.plans import Plan
from torchfall.sharing.set_switching import discard_set, plan_switch, save_set, switch
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.screens.mod_access import ModAccess
from torchfall_launcher.screens.mod_plan import PlanDialog
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.background_job import BackgroundJob
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import YesNoDialog, foot
from torchfall_launcher.ui.widgets import ROW

HEIGHT, SHOWN, BUTTON = 38, 5, 76


class SetsDialog:
    """A row for each set. Choosing one switches to it."""

    def __init__(self, access: ModAccess) -> None:
        self._access, self._app = access, access.app
        self._name, self._file, self._page = "", "", 0
        self._saving: BackgroundJob[ModSet] | None = None
        self._exported: Path | None = None
        self._sets, troubles = stored_sets()
        self._remark = str(troubles[0]) if troubles else ""

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        self._remark = ""
        try:
            yield
        except Mistake as mistake:
            self._remark = str(mistake)
        self._sets = stored_sets()[0]

    def frame(self) -> bool:
        ui = self._app.ui
        area = ui.dialog(tr("Mod sets"), 600, 352)
        if self._saving and self._saving.is_done:
            with self._changing():
                mistake, self._saving = self._saving.mistake, None
                if mistake:
                    raise mistake
        self._entries(area)
        top = area.y + 2 * (ROW + 4) + 2
        self._page = ui.pager(
            "page", foot(area, CENTRE), self._page, len(self._sets), SHOWN, of=area
        )
        for row, each in enumerate(self._sets[self._page * SHOWN :][:SHOWN]):
            self._row(each, Rect(area.x, top + row * HEIGHT, area.width, HEIGHT - 4))
        if not self._sets:
            about = tr("A set holds the mods that are on, with their exact versions and settings.")
            ui.canvas.paragraph(about, area.x, top + 70, area.width, align=CENTRE)
        y = top + SHOWN * HEIGHT
        ui.canvas.paragraph(plain(self._remark), area.x, y, area.width, theme.GOLD, most_lines=2)
        if self._exported and ui.button(tr("Open the folder"), foot(area, LEFT, 150)):
            click.launch(str(self._exported.parent))
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)

    def _entries(self, area: Rect) -> None:
        ui, line = self._app.ui, Rect(area.x, area.y, area.width - 2 * (BUTTON + 4), ROW)
        side = Rect(line.right + 4, line.y, 2 * BUTTON + 4, ROW)
        hint = tr("A name for the mods that are on now")
        self._name, entered = ui.entry("set name", line, self._name, LONGEST_NAME, hint)
        can_save = bool(self._name.strip()) and not self._saving
        if ui.button(tr("Save"), side, enabled=can_save) or (entered and can_save):
            self._ask_and_save(self._name.strip())
        line, side = (each._replace(y=each.bottom + 4) for each in (line, side))
        hint = tr("The path of a set's file")
        self._file, entered = ui.entry("set file", line, self._file, LONGEST_PLACE, hint)
        path = self._file.strip().strip("\"'")
        if ui.button(tr("Import"), side, enabled=bool(path)) or (entered and path):
            with self._changing():
                name, self._file = import_set(Path(os.path.expanduser(path))).name, ""  # noqa: PTH111
                self._remark = tr("{name} is imported. Choose it to switch to it.", name=name)

    def _ask_and_save(self, name: str) -> None:
        def save() -> None:
            self._name = ""
            self._saving = BackgroundJob(lambda _: save_set(self._access.library, name))

        with self._changing():
            if set_path(name).exists():
                text = tr("{name} will hold the mods that are on now instead.", name=plain(name))
                answers = tr("Keep"), tr("Replace")
                self._app.open(YesNoDialog(self._app.ui, tr("Replace it?"), text, answers, save))
            else:
                save()

    def _row(self, mod_set: ModSet, area: Rect) -> None:
        app, ui, access, name = self._app, self._app.ui, self._access, mod_set.name
        main = area._replace(width=area.width - 2 * (BUTTON + 4))
        if ui.button("", main, key=f"switch {name}"):

            def make_plan() -> Plan:
                return plan_switch(mod_set, access.library, access.fetcher, access.places)

            app.open(PlanDialog(access, name, make_plan, follow=switch))
        mods = ", ".join(f"{mod} {pin.version}" for mod, pin in mod_set.mods.items())
        line = Rect(main.x + 8, main.y + 5, main.width - 16, 12)
        ui.canvas.label(name, line, theme.BRIGHT, LEFT)
        ui.canvas.label(mods or tr("No mods"), line._replace(y=line.y + 13), theme.DIM, LEFT)
        side = Rect(main.right + 4, area.y, BUTTON, area.height)
        if ui.button(tr("Export"), side, key=f"export {name}"):
            with self._changing():
                self._exported = write_set(mod_set, data_folder() / "packed" / set_path(name).name)
                self._remark = tr("It is written to {path}", path=str(self._exported))
        if ui.button(tr("Delete"), side._replace(x=side.right + 4), key=f"delete {name}"):
            text = tr("The set {name} will be gone. Its mods stay.", name=name)
            answers, delete = (tr("Keep"), tr("Delete")), functools.partial(self._delete, name)
            app.open(YesNoDialog(ui, tr("Delete it?"), text, answers, delete))

    def _delete(self, name: str) -> None:
        with self._changing():
            discard_set(name)
