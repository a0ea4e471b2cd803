"""Rows of labelled widgets, one under another."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from torchfall.translatable import tr
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, Rect
from torchfall_launcher.ui.widgets import ROW, Widgets

GAP = 3
T = TypeVar("T")


class Form:
    """Lays out labelled widgets in rows. `entered` says that Enter was pressed in one."""

    def __init__(self, ui: Widgets, area: Rect, width: float) -> None:
        self._ui, self._area, self._width = ui, area, width
        self.left, self.right, self.y = area.x, area.right, area.y
        self.entered = False

    def row(self, label: str) -> Rect:
        """Draws a label, and returns the place for its widget."""
        area, top = self._area, self.y
        tint = theme.GOLD if self._ui.focus == label else theme.PALE
        self._ui.canvas.label(
            label, Rect(area.x, top, area.width - self._width - 4, ROW), tint, LEFT
        )
        self.y += ROW + GAP
        return Rect(area.right - self._width, top, self._width, ROW)

    def entry(self, label: str, text: str, longest: int, hint: str = "") -> str:
        text, entered = self._ui.entry(label, self.row(label), text, longest, hint)
        self.entered |= entered
        return text

    def port(self, text: str) -> tuple[str, int]:
        """The digits typed, and their number if it is a port's; otherwise 0."""
        text = "".join(filter(str.isdecimal, self.entry(tr("Port"), text, 5)))
        return text, int(text) if text and int(text) < 65536 else 0

    def stepper(
        self, label: str, options: Sequence[T], value: T, name: Callable[[T], str] = str
    ) -> T:
        return self._ui.stepper(label, self.row(label), options, value, name)

    def toggle(self, label: str, on: bool) -> bool:
        return self._ui.toggle(label, self.row(label), on)

    def slider(self, label: str, percent: int) -> int:
        return self._ui.slider(label, self.row(label), percent)

    def note(self, text: str, tint: str = theme.DIM) -> None:
        self.y = self._ui.canvas.paragraph(text, self._area.x, self.y + 6, self._area.width, tint)
