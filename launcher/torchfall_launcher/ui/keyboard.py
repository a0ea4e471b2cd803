"""A keyboard on the screen, with which a gamepad types into the entry that had the focus."""

from torchfall.translatable import tr
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.ui.widgets import ROW, Widgets

ROWS = "1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm.-/"
SHIFTED = "!?#$%&*()+", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM,_@"
KEY = 28


class ScreenKeyboard:
    """A dialog of letter buttons that types into the line editor."""

    def __init__(self, ui: Widgets) -> None:
        self._ui, self._shifted = ui, False

    def frame(self) -> bool:
        ui, editor, pressed = self._ui, self._ui.editor, self._ui.devices.pressed
        area = ui.dialog(tr("Type"), 10 * KEY + 30, 232)
        ui.show_entry(Rect(area.x, area.y, area.width, ROW), editor.text, editor.caret, "", True)
        strokes = [each for each in ui.devices.strokes if not each.startswith("arrow")]
        strokes += ["backspace"] * strokes.count("pad_face_x")
        ui.accept &= "space" not in pressed
        for row, letters in enumerate(SHIFTED if self._shifted else ROWS):
            for column, letter in enumerate(letters):
                cap = Rect(area.x + column * KEY, area.y + 30 + row * 26, KEY - 2, 24)
                if ui.button(letter, cap, key=f"key {row} {column}"):
                    strokes.append(letter)
        shift, space, erase, done = (
            ui.button(label, Rect(area.x + index * 70, area.y + 134, 68, 24))
            for index, label in enumerate((tr("Shift"), tr("Space"), tr("Erase"), tr("Done")))
        )
        hint = tr("X erases, Y shifts, Start enters")
        ui.canvas.text(hint, area.centre[0], area.bottom - 10, theme.DIM, align=CENTRE)
        self._shifted ^= shift or "pad_face_y" in pressed
        for stroke in strokes + [" "] * space + ["backspace"] * erase:
            editor.apply(stroke)
        editor.entered = done or "pad_start" in pressed
        editor.returned = editor.entered or ui.back
        return not editor.returned
