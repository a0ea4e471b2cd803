"""The Mods dialog. It only stores choices; whatever runs the mods notices, and reports back.

After the mods come the plugins that have settings.
"""

import contextlib
from collections.abc import Callable, Collection
from pathlib import Path

import click

from torchfall.content.reports import ModReport, Setting, Value
from torchfall.content.settings import LONGEST_VALUE, typed_value
from torchfall.errors import Mistake
from torchfall.lua.choices import Choice, choose, mod_folders
from torchfall.shared_files import file_stamp
from torchfall.sharing.installed import read_origins, record_path
from torchfall.text import plain
from torchfall.translatable import Translatable, tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.mod_access import ModAccess
from torchfall_launcher.screens.mod_browser import ModBrowser
from torchfall_launcher.screens.mod_loader import BackgroundModLoader
from torchfall_launcher.screens.mod_plan import RemoveDialog
from torchfall_launcher.screens.mod_sets import SetsDialog
from torchfall_launcher.screens.plugin_settings import PluginSettings
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.form import Form

LIST_WIDTH, ROWS, STEP = 216, 10, 23
SETTINGS_SHOWN, HELP_HEIGHT, MOST_STEPS = 4, 13, 100
TRUSTED_SECONDS = 2  # a choice is shown for this long before its report comes
STATES = {
    "on": (tr("On"), theme.GREEN, ""),
    "off": (tr("Off"), theme.DIM, ""),
    "outdated": (tr("Error"), theme.RED, tr("The last version that loaded is running.")),
    "failed": (tr("Error"), theme.RED, tr("It does not load.")),
    "stopped": (tr("Stopped"), theme.RED, tr("Save it, or switch it off and on, to try again.")),
    "skipped": (tr("Skipped"), theme.GOLD, ""),
}


class ModsDialog:
    """Lists the mods with their switches and settings; while hosting, those of that game."""

    def __init__(self, app: App) -> None:
        self._app, self._folder = app, mod_folders(app.mods_folder)[0]
        session = app.connection.session if app.connection else None
        self._reports: Callable[[], list[ModReport] | None]
        self._catalogs: Callable[[], dict[str, bytes]] = lambda: app.local_catalogs
        self._closing = contextlib.ExitStack()
        if session:
            self._reports = lambda: session.mods
        else:
            loader = BackgroundModLoader(app.mods_folder)
            self._reports = lambda: loader.reports
            self._catalogs = lambda: loader.catalogs
            self._closing.callback(loader.close)
            app.closing.push(self._closing)
        self._plugins, self._access = PluginSettings(), ModAccess(app)
        self._installed: tuple[object, Collection[str]] = None, ()
        self._path, self._page, self._settings_page, self._remark = "", 0, 0, ""
        self._chosen: dict[tuple[str, str], tuple[Value, float]] = {}
        self._draft: tuple[ModReport, Setting, str] | None = None

    def frame(self) -> bool:
        ui, reports = self._app.ui, self._reports()
        self._app.local_catalogs = self._catalogs()
        if reports is not None:
            reports = [*reports, *self._plugins.reports]
        area = ui.dialog(tr("Mods"), 628, 352)
        height = area.height - 30 - 24 * bool(self._remark)
        side = Rect(area.x + LIST_WIDTH + 14, area.y, area.width - LIST_WIDTH - 14, height)
        if reports:
            self._details(self._list(reports, area._replace(width=LIST_WIDTH)), side)
        else:
            text = (
                tr("Loading...")
                if reports is None
                else tr("No mods yet. Get one, or drop one into the folder.")
            )
            ui.canvas.label(text, area._replace(height=200), theme.PALE)
        first = foot(area, LEFT, 104)
        if ui.button(tr("Get mods"), first):
            self._app.open(ModBrowser(self._access))
        if ui.button(tr("Sets"), first._replace(x=first.right + 8)):
            self._app.open(SetsDialog(self._access))
        if ui.button(tr("Open the folder"), first._replace(x=side.x, width=150)):
            self._open(self._folder)
        y = area.bottom - 52
        ui.canvas.paragraph(self._remark, side.x, y, side.width, theme.GOLD, most_lines=2)
        if ui.button(tr("Done"), foot(area, RIGHT)) or ui.back:
            self._commit_draft()
            self._closing.close()
            return False
        return True

    def _open(self, folder: Path) -> None:
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        click.launch(str(folder))
        self._remark = plain(str(folder))

    def _is_installed(self, name: str) -> bool:
        """Whether it came from an index."""
        if (stamp := file_stamp(record_path(self._folder))) != self._installed[0]:
            self._installed = stamp, ()
            with contextlib.suppress(Mistake):  # of a damaged record, which installing names
                self._installed = stamp, read_origins(self._folder).keys()
        return name in self._installed[1]

    def _list(self, reports: list[ModReport], area: Rect) -> ModReport:
        ui = self._app.ui
        chosen = next((report for report in reports if report.path == self._path), reports[0])
        for index, report in enumerate(reports[self._page * ROWS :][:ROWS]):
            row = Rect(area.x, area.y + index * STEP, area.width, STEP - 2)
            if ui.button("", row, key=f"mod {report.name} {index}"):
                chosen, self._settings_page = report, 0
            word, tint, _ = STATES[report.state]
            word = tr("Plugin") if report in self._plugins.reports else word
            if report.state == "on" and (report.errors or report.warnings):
                word, tint = tr("On (!)"), theme.GOLD
            inside = row.inset(6)
            name = inside._replace(width=inside.width - 60)
            ui.canvas.label(
                report.name, name, theme.GOLD if report is chosen else theme.BRIGHT, LEFT
            )
            ui.canvas.label(word, inside, tint, RIGHT)
            if report is chosen:
                ui.canvas.outline(row, theme.GOLD)
        pager = Rect(area.x, area.y + ROWS * STEP + 2, area.width, 19)
        self._page = ui.pager("mods", pager, self._page, len(reports), ROWS, of=area)
        self._path = chosen.path
        return chosen

    def _details(self, report: ModReport, area: Rect) -> None:
        ui, canvas = self._app.ui, self._app.canvas
        title = report.name + (f" {report.version}" if report.version != "0" else "")
        is_installed = self._is_installed(report.name)
        head = Rect(area.x, area.y, area.width - 100 - 84 * is_installed, 21)
        canvas.label(title, head, theme.GOLD, LEFT)
        if is_installed and ui.button(tr("Remove"), Rect(head.right + 2, area.y, 78, 21)):
            self._app.open(RemoveDialog(self._access, report.name))
        enabled = bool(self._shown(report.name, "", report.enabled))
        switch, is_mod = Rect(area.right - 96, area.y, 96, 21), report not in self._plugins.reports
        if is_mod and ui.toggle("Switch", switch, enabled) != enabled:
            self._choose(report, "", not enabled)
        about = _text_of(report, report.description) or report.path
        y = canvas.paragraph(about, area.x, area.y + 27, area.width, most_lines=3) + 5
        shown = min(len(report.settings), SETTINGS_SHOWN)
        below = area.bottom - shown * (25 + HELP_HEIGHT) - 22 * (shown < len(report.settings))
        troubles = [(line, theme.RED) for line in report.errors]
        troubles += [
            (line, theme.GOLD) for line in (STATES[report.state][2], *report.warnings) if line
        ]
        for line, tint in troubles:
            if (room := int(below - y) // 12) > 0:
                y = canvas.paragraph(line, area.x, y, area.width, tint, most_lines=room) + 4
        self._settings(report, Rect(area.x, y + 4, area.width, area.bottom - y))

    def _settings(self, report: ModReport, area: Rect) -> None:
        ui = self._app.ui
        form = Form(ui, area, 150)
        for setting in report.settings[self._settings_page * SETTINGS_SHOWN :][:SETTINGS_SHOWN]:
            self._setting(form, report, setting)
            if setting.description:
                line = Rect(area.x, form.y - 1, area.width, 10)
                ui.canvas.label(_text_of(report, setting.description), line, theme.DIM, LEFT)
                form.y += HELP_HEIGHT
        if len(report.settings) > SETTINGS_SHOWN:
            pager, form.y = Rect(area.right - 150, form.y, 150, 19), form.y + 22
            page, count = self._settings_page, len(report.settings)
            self._settings_page = ui.pager("settings", pager, page, count, SETTINGS_SHOWN, of=area)
        if self._draft and (form.entered or ui.focus != self._draft[1].label):
            self._commit_draft()

    def _setting(self, form: Form, mod: ModReport, setting: Setting) -> None:
        label = _text_of(mod, setting.label)
        value = self._shown(mod.name, setting.name, setting.value)
        new: Value = value
        if isinstance(setting.default, bool):
            new = form.toggle(label, bool(value))
        elif setting.choices:
            new = form.stepper(label, setting.choices, str(value), lambda c: _text_of(mod, c))
        elif isinstance(setting.default, int) and setting.max - setting.min <= MOST_STEPS:
            new = form.stepper(label, range(int(setting.min), int(setting.max) + 1), int(value))
        else:
            draft = self._draft
            text = draft[2] if draft and draft[1].name == setting.name else str(value)
            if (typed := form.entry(label, text, LONGEST_VALUE)) != text:
                self._draft = mod, setting, typed
        if new != value:
            self._choose(mod, setting.name, new)

    def _commit_draft(self) -> None:
        if self._draft:
            (mod, setting, text), self._draft = self._draft, None
            try:
                self._choose(mod, setting.name, typed_value(setting, text))
            except Mistake as mistake:
                self._remark = str(mistake)

    def _shown(self, mod: str, setting: str, reported: Value) -> Value:
        value, until = self._chosen.get((mod, setting), (reported, 0.0))
        return value if self._app.canvas.now < until else reported

    def _choose(self, mod: ModReport, setting: str, value: Value) -> None:
        """With no setting, the value is whether the mod is on."""
        try:
            if mod in self._plugins.reports:
                self._plugins.choose(mod, setting, value)
            else:
                choice = Choice(settings={setting: value}) if setting else Choice(bool(value))
                choose(mod.name, choice)
                self._chosen[mod.name, setting] = value, self._app.canvas.now + TRUSTED_SECONDS
            self._remark = ""
        except Mistake as mistake:
            self._remark = str(mistake)


def _text_of(mod: ModReport, text: str) -> str:
    """One that the mod's own catalog translates."""
    return Translatable(text, domain=mod.name)
