"""Dialogs that ask for one thing: a choice from a list, or a name."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from torchfall.errors import Mistake
from torchfall.lua.manifest import LONGEST_NAME
from torchfall.render.atlas import Sprite
from torchfall.text import folded, plain
from torchfall_launcher.editor.context import EditorContext, grid
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot, worded
from torchfall_launcher.ui.widgets import ROW


class Option(NamedTuple):
    value: str
    label: str
    help: str = ""
    look: Callable[[], Sprite | str | None] = lambda: None


class Picker:
    """Typing narrows the list, and Enter takes its first."""

    def __init__(
        self, context: EditorContext, title: str, options: Sequence[Option],
        chosen: Callable[[str], object], other: tuple[str, Callable[[], object]] | None = None,
    ) -> None:  # fmt: skip
        self._context, self._title, self._options, self._chosen = context, title, options, chosen
        self._other, self._search, self._page = other, "", 0

    def frame(self) -> bool:
        context, ui = self._context, self._context.ui
        area = ui.dialog(self._title, 580, 336)
        line = area._replace(height=ROW)
        self._search, entered = ui.entry("search", line, self._search, 40, "Type to search")
        words = folded(self._search).split()
        found = [
            o for o in self._options if all(w in folded(f"{o.label} {o.value}") for w in words)
        ]
        found.sort(key=lambda each: folded(each.label).split() != words)
        places = grid(Rect(area.x, line.bottom + 4, area.width, 208), 3, 24)
        taken, help = found[0] if entered and found else None, "" if found else "There is none."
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
                self._chosen(taken.value)
            elif self._other and ui.button(self._other[0], foot(area, 0.5, 160)):
                self._other[1]()
                return False
        return not (taken or ui.button("Cancel", foot(area, LEFT)) or ui.back)


class NamePrompt:
    """`given` may raise `Mistake`, and then it asks again."""

    def __init__(
        self, context: EditorContext, title: str, text: str, given: Callable[[str], object]
    ) -> None:
        self._context, self._title, self._text, self._given = context, title, text, given
        self._name = ""

    def frame(self) -> bool:
        ui, area = self._context.ui, worded(self._context.ui, self._title, self._text, ROW + 10)
        self._name, entered = ui.entry(
            "new name", area._replace(height=ROW), self._name, LONGEST_NAME
        )
        typed = bool(self._name.strip())
        if ui.button("OK", foot(area, RIGHT), enabled=typed) or (entered and typed):
            with self._context.attempt():
                try:
                    self._given(self._name.strip())
                    return False
                except Mistake as mistake:
                    self._text = f"That will not do: {mistake}."
        return not (ui.button("Cancel", foot(area, LEFT)) or ui.back)
