"""Small dialogs that lie over a screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.widgets import Widgets

WIDTH, BUTTON = 420, 120


class Dialog(Protocol):
    """A panel that lies over a screen and takes its input."""

    def frame(self) -> bool:
        """Act and draw. Returns whether it stays open."""


def text_dialog(ui: Widgets, title: str, text: str, more: float = 0) -> Rect:
    """A dialog as high as its text. Returns the area under that, with `more` room than buttons."""
    lines = min(12, len(ui.canvas.font.wrapped(text := plain(text), WIDTH - 32)))
    area = ui.dialog(title, WIDTH, 88 + more + LINE_HEIGHT * lines)
    below = ui.canvas.paragraph(text, area.x, area.y, area.width, align=CENTRE) + 8
    return Rect(area.x, below, area.width, area.bottom - below)


def foot(area: Rect, side: float, width: float = BUTTON) -> Rect:
    """A button's place along the bottom of an area."""
    return Rect(area.x + (area.width - width) * side // 1, area.bottom - 24, width, 24)


@dataclass
class MessageDialog:
    """A text with an OK button."""

    ui: Widgets
    title: str
    text: str

    def frame(self) -> bool:
        area = text_dialog(self.ui, self.title, self.text)
        return not (self.ui.button(tr("OK"), foot(area, CENTRE)) or self.ui.back)


@dataclass
class YesNoDialog:
    """A question with two answers, the safe one first. The second calls `agreed`."""

    ui: Widgets
    title: str
    text: str
    answers: tuple[str, str]
    agreed: Callable[[], object]

    def frame(self) -> bool:
        area = text_dialog(self.ui, self.title, self.text)
        no, yes = (
            self.ui.button(label, foot(area, side)) for side, label in enumerate(self.answers)
        )
        if yes:
            self.agreed()
        return not (no or yes or self.ui.back)
