"""The way from the main menu into the editor, whose code is loaded only when it is wanted."""

from torchfall.errors import Mistake
from torchfall.lua.choices import mod_folders
from torchfall.lua.manifest import LONGEST_NAME
from torchfall.lua.sources import candidates
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.editor.journal import unsaved_folders
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog, foot
from torchfall_launcher.ui.screen import Route, Screen
from torchfall_launcher.ui.widgets import ROW

COLUMNS, ROWS = 3, 6


class EditorLoadingScreen:
    """Shows a line of text for one frame, then loads the editor and the mod."""

    def __init__(self, app: App, asked: str) -> None:
        self._app, self._asked, self._is_shown = app, asked, False

    def frame(self, seconds: float) -> Screen | Route:
        app, canvas = self._app, self._app.canvas
        app.menu_scene()
        canvas.text(tr("Opening the editor"), *canvas.whole.centre, align=CENTRE)
        if not self._is_shown:
            self._is_shown = True
            return self
        from torchfall_launcher.editor.screen import EditorScreen, open_draft

        try:
            return EditorScreen(app, open_draft(self._asked, app.mods_folder))
        except Mistake as mistake:
            app.open(MessageDialog(app.ui, tr("Not opened"), str(mistake)))
            return Route.TITLE


class ModChooser:
    """A dialog that names a new mod, or picks one, to open in the editor."""

    def __init__(self, app: App) -> None:
        self._app, self._name, self._page = app, "", 0
        self._mods: dict[str, str] = {}
        """What to ask for, by label."""
        places, unsaved = mod_folders(app.mods_folder), unsaved_folders()
        for path in (*unsaved, *(path for place in places for path in candidates(place))):
            is_named = path.parent in places and (path.parent != places[0] or not path.exists())
            is_unsaved = any(each.name == path.name for each in unsaved)
            label = tr("{mod} (unsaved)", mod=plain(path.stem)) if is_unsaved else plain(path.stem)
            if is_named or path.exists():
                self._mods.setdefault(label, path.stem if is_named else str(path))

    def frame(self) -> bool:
        app, ui, asked = self._app, self._app.ui, ""
        area = ui.dialog(tr("Editor"), 520, 300)
        ui.canvas.text(tr("Make a new mod"), area.x, area.y, theme.DIM)
        line = Rect(area.x, area.y + 12, area.width - 126, ROW)
        self._name, entered = ui.entry("new mod", line, self._name, LONGEST_NAME, tr("Its name"))
        start, typed = Rect(line.right + 6, line.y, 120, ROW), bool(self._name.strip())
        if ui.button(tr("Start"), start, enabled=typed) or (entered and typed):
            asked = self._name.strip().replace("/", " ").replace("\\", " ").replace(".", " ")
        ui.canvas.text(tr("Or open one"), area.x, area.y + 46, theme.DIM)
        width, each = area.width // COLUMNS, COLUMNS * ROWS
        for index, label in enumerate(list(self._mods)[self._page * each :][:each]):
            row, column = divmod(index, COLUMNS)
            place = Rect(area.x + column * width, area.y + 58 + row * (ROW + 4), width - 4, ROW)
            if ui.button(label, place, key=f"mod {label}"):
                asked = self._mods[label]
        self._page = ui.pager("page", foot(area, RIGHT), self._page, len(self._mods), each, of=area)
        if asked:
            app.go(EditorLoadingScreen(app, asked))
        return not (ui.button(tr("Back"), foot(area, LEFT)) or ui.back)
