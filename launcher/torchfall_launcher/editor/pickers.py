"""Dialogs that ask for one thing: a choice from a list, or a name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from torchfall.errors import Mistake
from torchfall.lua.manifest import LONGEST_NAME
from torchfall.render.atlas import Sprite
from torchfall.text import folded, plain
from torchfall.translatable import tr
from torchfall_launcher.editor.context import EditorContext, grid
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot, text_dialog
from torchfall_launcher.ui.widgets import ROW


class Option(NamedTuple):
    """An entry of a `Picker`. `look` gives its picture."""

    value: str
    label: str
    help: str = ""
    look: Callable[[], Sprite | str | None] = lambda: None


@dataclass
class Picker:
    """A dialog that chooses from a list. Typing narrows the list, and Enter takes its first."""

    context: EditorContext
    title: str
    options: Sequence[Option]
    chosen: Callable[[str], object]
    other: tuple[str, Callable[[], object]] | None = None
    """The label and the action of a further button."""
    _search: str = ""
    _page: int = 0

    def frame(self) -> bool:
        context, ui = self.context, self.context.ui
        area = ui.dialog(self.title, 580, 336)
        line = area._replace(height=ROW)
        self._search, entered = ui.entry("search", line, self._search, 40, tr("Type to search"))
        words = folded(self._search).split()
        read = ui.canvas.font.translator
        named = ((o, folded(f"{read(o.label)} {o.label} {o.value}")) for o in self.options)
        found = [option for option, names in named if all(word in names for word in words)]
        found.sort(key=lambda each: folded(each.label).split() != words)
        places = grid(Rect(area.x, line.bottom + 4, area.width, 208), 3, 24)
        taken, help = found[0] if entered and found else None, "" if found else tr("There is none.")
        self._page = ui.pager(
            "page", foot(area, RIGHT), self._page, len(found), len(places), of=area
        )
        for option, place in zip(found[self._page * len(places) :], places, strict=False):
            if context.row(key := f"option {option.value}", place, option.label, option.look()):
                taken = option
            help = option.help if place.holds(ui.pointer) or key == ui.focus else help
        ui.canvas.paragraph(plain(help), area.x, area.bottom - 49, area.width, most_lines=2)
        with context.attempt():
            if taken:
                self.chosen(taken.value)
            elif self.other and ui.button(self.other[0], foot(area, 0.5, 160)):
                self.other[1]()
                return False
        return not (taken or ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)


class NamePrompt:
    """A dialog that asks for a name. If `given` raises `Mistake`, it asks again."""

    def __init__(
        self, context: EditorContext, title: str, text: str, given: Callable[[str], object]
    ) -> None:
        self._context, self._title, self._text, self._given = context, title, text, given
        self._name = ""

    def frame(self) -> bool:
        ui, area = (
            self._context.ui,
            text_dialog(self._context.ui, self._title, self._text, ROW + 10),
        )
        self._name, entered = ui.entry(
            "new name", area._replace(height=ROW), self._name, LONGEST_NAME
        )
        typed = bool(self._name.strip())
        if ui.button(tr("OK"), foot(area, RIGHT), enabled=typed) or (entered and typed):
            with self._context.attempt():
                try:
                    self._given(self._name.strip())
                    return False
                except Mistake as mistake:
                    self._text = tr("That will not do: {reason}.", reason=mistake)
        return not (ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)
