"""The dialog of one thing or region of a sketch: its name, and the rules that are on it."""

from collections.abc import Callable
from itertools import count

from torchfall.api import Sketch
from torchfall.errors import Mistake
from torchfall.text import folded
from torchfall.toml_statements import Keys
from torchfall.translatable import tr
from torchfall_launcher.editor import regions
from torchfall_launcher.editor.context import SQUARE, TWO_LINES, EditorContext, grid
from torchfall_launcher.editor.id_options import option_for
from torchfall_launcher.editor.parsed_page import ParsedPage
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.widgets import ROW

LONGEST_NAME, MOST_ROWS, LABEL = 40, 4, 48


def free_name(sketch: Sketch, word: str) -> str:
    taken = {folded(name) for name in (*sketch.regions, *(each.name for each in sketch.things))}
    return next(name for n in count(1) if (name := f"{word} {n}") not in taken)


class RulesDialog:
    """`target` is a thing's number or a region's name. A thing with no name is offered one."""

    def __init__(
        self,
        context: EditorContext,
        parsed: ParsedPage,
        target: int | str,
        open_rule: Callable[[Keys], object],
    ) -> None:
        assert parsed.sketch and parsed.document
        self._context, self._parsed, self._open_rule = context, parsed, open_rule
        self._target, self._revision, self._page = target, context.workspace.revision, 0
        if isinstance(target, str):
            self._title, self._old, self._name = tr("Region"), target, target
            self._note = tr("Rules know it by this name.")
        else:
            placed = parsed.sketch.things[target]
            self._title, self._old = option_for(context, "things", placed.thing).label, placed.name
            self._name = placed.name or free_name(parsed.sketch, self._title.lower())
            self._note = tr(
                "Rules know it by this name. Give several the same, and they act as one."
            )
        self._rules = {
            number: parsed.document.summary((parsed.palette.rules, number))
            for number in (parsed.document.rules_on(self._old) if self._old else ())
        }
        self._tint, self._is_new = theme.DIM, True

    def _rename(self) -> None:
        """Its rules follow, unless another thing keeps the old name."""
        parsed, name = self._parsed, self._name.strip()
        assert parsed.sketch and parsed.document
        if name != self._old:
            sketch = regions.with_name(parsed.sketch, self._target, name)
            text = parsed.document.written(sketch)
            if (
                name
                and self._old
                and all(folded(e.name) != folded(self._old) for e in sketch.things)
            ):
                text = parsed.document.renamed(text, self._old, name)
            self._context.workspace.write(parsed.page.path, text)
            parsed.refresh()

    def _add_rule(self) -> None:
        parsed, keys = self._parsed, (self._parsed.palette.rules,)
        assert parsed.document and parsed.table
        place = len(parsed.table.node(keys).children)
        if text := parsed.document.added(keys, self._name.strip()):
            self._context.workspace.write(parsed.page.path, text)
            self._open_rule((*keys, place))

    def frame(self) -> bool:
        context, ui = self._context, self._context.ui
        if self._revision != context.workspace.revision:  # another program has changed the file
            return False
        height = max(1, min(len(self._rules), MOST_ROWS)) * (TWO_LINES + 2)
        area = ui.dialog(self._title, 520, 150 + height)
        line = Rect(area.x + LABEL, area.y, area.width - LABEL, ROW)
        ui.canvas.label(tr("Name"), line._replace(x=area.x, width=LABEL), theme.PALE, LEFT)
        self._name, entered = ui.entry("its name", line, self._name, LONGEST_NAME)
        if self._is_new and ui.editor.key == "its name" == ui.focus:
            self._is_new = False
            ui.editor.apply("select_all")
        ui.canvas.paragraph(
            self._note, line.x, line.bottom + 4, line.width, self._tint, most_lines=2
        )
        listed = Rect(line.x, line.bottom + 30, line.width, height)
        first = listed._replace(height=SQUARE)
        ui.canvas.label(tr("Rules"), first._replace(x=area.x, width=LABEL), theme.PALE, LEFT)
        if not self._rules:
            ui.canvas.label(tr("None is on it yet."), first, theme.DIM, LEFT)
        pager = Rect(area.x, listed.bottom - SQUARE - 2, LABEL - 2, SQUARE)
        self._page = ui.pager(
            "its rules", pager, self._page, len(self._rules), MOST_ROWS, of=listed
        )
        shown, opened = list(self._rules.items())[self._page * MOST_ROWS :], None
        for (number, summary), place in zip(shown, grid(listed, 1, TWO_LINES), strict=False):
            opened = number if context.sentence(f"rule {number}", place, summary) else opened
        adds = ui.button(tr("Add a rule"), foot(area, CENTRE), enabled=bool(self._name.strip()))
        if ui.button(tr("OK"), foot(area, RIGHT)) or entered or adds or opened is not None:
            with context.attempt():
                try:
                    self._rename()
                except Mistake as mistake:
                    why = str(mistake)
                    if type(why) is str:  # it is of the file, and not translatable
                        why = why.removeprefix(self._parsed.page.path).split(": ", 1)[-1]
                    self._note, self._tint = (
                        tr("That will not do: {reason}.", reason=why),
                        theme.RED,
                    )
                    return True
                if adds:
                    self._add_rule()
                elif opened is not None:
                    self._open_rule((self._parsed.palette.rules, opened))
            return False
        return not (ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)
