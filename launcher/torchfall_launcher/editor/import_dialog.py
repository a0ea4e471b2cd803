"""Finding a picture on this computer, and saying how it is cut into frames."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from torchfall.content.assets import read_sprites
from torchfall.errors import Mistake
from torchfall.lua.manifest import LONGEST_NAME, mod_name
from torchfall.render.atlas import Sprite
from torchfall.text import folded, plain
from torchfall.translatable import tr
from torchfall_launcher.editor import importing
from torchfall_launcher.editor.context import EditorContext, grid
from torchfall_launcher.editor.pages import Page, SpriteFile, free_name
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.form import Form
from torchfall_launcher.ui.widgets import ROW

LONGEST_PATH = 1000


def _listing(folder: Path) -> list[Path]:
    """Folders, and then pictures."""
    with contextlib.suppress(OSError, ValueError):
        shown = (each for each in folder.iterdir() if not each.name.startswith("."))
        found = [each for each in shown if each.is_dir() or each.suffix.lower() == ".png"]
        return sorted(found, key=lambda each: (not each.is_dir(), folded(each.name)))
    return []


def _add(context: EditorContext, typed: str, files: Callable[[str], dict[str, bytes]]) -> str:
    """Returns the new sprite's name."""
    name = free_name(context.draft, typed, Page(SpriteFile, ""))
    context.workspace.change(files(name))
    context.draft.load()
    return name


class PictureChooser:
    """A file dialog that imports a PNG as a sprite. `done` gets the new sprite's name."""

    def __init__(self, context: EditorContext, done: Callable[[str], object]) -> None:
        self._context, self._done, self._trouble = context, done, ""
        self._show(context.pictures_folder)

    def _show(self, folder: Path) -> None:
        self._context.pictures_folder, self._typed, self._page = folder, str(folder), 0
        self._paths = {plain(each.name): each for each in _listing(folder)}

    def frame(self) -> bool:
        context, ui = self._context, self._context.ui
        area = ui.dialog(tr("Import a picture"), 580, 336)
        line = Rect(area.x, area.y, area.width - ROW - 2, ROW)
        self._typed, entered = ui.entry("path", line, self._typed, LONGEST_PATH)
        chosen = Path(self._typed.strip().strip('"')) if entered else None
        if context.square("parent", Rect(line.right + 2, line.y, ROW, ROW), "up", ""):
            chosen = context.pictures_folder.parent
        places = grid(Rect(area.x, line.bottom + 4, area.width, 208), 3, 24)
        names = list(self._paths)[self._page * len(places) :]
        for name, place in zip(names, places, strict=False):
            look = "brush" if name.lower().endswith(".png") else "folder"
            chosen = self._paths[name] if context.row(f"file {name}", place, name, look) else chosen
        self._page = ui.pager(
            "page", foot(area, RIGHT), self._page, len(self._paths), len(places), of=area
        )
        text = self._trouble or tr(
            "A PNG. Frames go across, and rows are idle, move, attack and death."
        )
        note = Rect(area.x, area.bottom - 44, area.width, 16)
        ui.canvas.label(text, note, theme.RED if self._trouble else theme.PALE, LEFT)
        if chosen and self._take(chosen):
            return False
        return not (ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)

    def _take(self, path: Path) -> bool:
        try:
            self._trouble, path = "", path.expanduser().absolute()
            if path.is_dir():
                self._show(path)
                return False
            if files := importing.aseprite_export(path, mod_name(path.stem)):
                self._done(_add(self._context, path.stem, lambda name: files))
            else:
                self._context.app.open(_FramesDialog(self._context, path, self._done))
        except (Mistake, OSError, RuntimeError) as error:
            self._trouble = plain(str(error))
        return not self._trouble


class _FramesDialog:
    """Asks for an imported picture's name, and for how many frames and rows it has."""

    def __init__(self, context: EditorContext, path: Path, done: Callable[[str], object]) -> None:
        self._context, self._done, self._pixels = context, done, importing.read_picture(path)
        self._name, self._trouble = mod_name(path.stem), ""
        self._grid = importing.likely_grid(self._pixels)
        self._cuts: dict[tuple[int, int], Sprite] = {}
        self._sprite()

    def _files(self, name: str) -> dict[str, bytes]:
        png, text = importing.trimmed(self._pixels, *self._grid)
        return {f"sprites/{name}.png": png, f"sprites/{name}.toml": text.encode()}

    def _sprite(self) -> Sprite:
        if self._grid not in self._cuts:
            asset = read_sprites(self._files("new"))["new"]
            assert asset.sheet
            atlas = self._context.app.display.pictures.atlas
            self._cuts[self._grid] = atlas.sprite(asset.data, asset.sheet)
        return self._cuts[self._grid]

    def frame(self) -> bool:
        context, ui = self._context, self._context.ui
        area = ui.dialog(tr("Import a picture"), 520, 250)
        form, (high, wide) = Form(ui, area._replace(width=300), 170), self._pixels.shape[:2]
        self._name = form.entry(tr("Name"), self._name, LONGEST_NAME)
        self._grid = (
            form.stepper(tr("Frames across"), importing.divisions(wide), self._grid[0]),
            form.stepper(tr("Rows"), importing.divisions(high), self._grid[1]),
        )
        stage = Rect(area.right - 160, area.y, 160, 160)
        ui.canvas.fill(stage, theme.SLATE)
        try:
            sheet = (sprite := self._sprite()).sheet
            scale = min(4, int(fit := (stage.width - 8) / max(sheet.frame))) or fit
            feet = stage.centre[1] + sheet.frame[1] * scale // 2
            ui.canvas.stand(sprite, stage.centre[0], feet, scale=scale)
            size = "{} x {}".format(*sheet.frame)
            form.note(
                tr(
                    "Without its empty border, a frame is {size} pixels. A hero is about 16 x 20.",
                    size=size,
                )
            )
            if ui.button(tr("Import"), foot(area, RIGHT)) or form.entered:
                self._done(_add(context, self._name, self._files))
                return False
        except Mistake as mistake:
            self._trouble = plain(tr("That will not do: {reason}.", reason=mistake))
        form.note(self._trouble, theme.RED)
        return not (ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)
