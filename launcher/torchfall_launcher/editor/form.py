"""A form for any declared table. What holds more than a line opens as a form of its own."""

import functools

from msgspec import inspect

from torchfall.errors import Mistake
from torchfall.toml_statements import Keys
from torchfall.translatable import tr
from torchfall_launcher.editor.context import SQUARE, TWO_LINES, EditorContext, grid
from torchfall_launcher.editor.fields import FieldWidgets, chosen_words, words_of
from torchfall_launcher.editor.id_options import first_for, options_for
from torchfall_launcher.editor.pickers import NamePrompt, Option, Picker
from torchfall_launcher.editor.toml_form_model import (
    FormTable,
    Lists,
    Node,
    adding,
    purpose_of,
    spoken,
)
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, Rect

LABEL, SHORT_LABEL, BUTTON, ADD_ROW = 132, 56, 130, 144


class TableForm:
    """A form with a row for each field of a TOML table. `where` leads to the table shown."""

    def __init__(self, context: EditorContext) -> None:
        self._context, self._fields = context, FieldWidgets(context, self._enter)
        self.where: Keys = ()
        self._pages: dict[Keys, int] = {}
        self._top: Keys = ()
        self._above: Keys = ()
        self._label = LABEL
        self._unfilled: object = None
        """While the table shown is new and lacks what it needs: the change that has made it."""

    def open(self, where: Keys) -> None:
        """Going back from there leaves the form."""
        self.where = self._top = where

    def _enter(self, node: Node) -> None:
        if node.declaration and node.value is None:
            node.put(self._fresh(node))
        self.where = node.where

    def back(self) -> bool:
        """Returns whether there was a form above this one."""
        if len(self.where) <= len(self._top):
            self.open(())
            return False
        self.where = min(self._above, self.where[:-1], key=len) if self._above else self.where[:-1]
        self._above = ()
        return True

    def _fresh(self, node: Node) -> object:
        return node.fresh(functools.partial(first_for, self._context))

    def draw(self, table: FormTable, area: Rect) -> Node:
        context, node = self._context, table.node(self.where)
        node = node.parent if node.is_mixed and node.parent else node  # its entry has been undone
        self.where = where = node.where
        self._above = where[:-2] if node.parent and node.parent.is_mixed else ()
        if self._unfilled:
            self._fill(node)
        has_sentences = bool(table.summary((*where, 0))) if isinstance(node.kind, Lists) else False
        height = TWO_LINES if has_sentences else SQUARE
        places = grid(area._replace(height=area.height - SQUARE - 4), 1, height, 1)
        foot = Rect(area.x, area.bottom - SQUARE, BUTTON, SQUARE)
        if words := words_of(node):
            for word, place in zip(
                words, grid(area, 1 + (len(words) > len(places)), SQUARE, 1), strict=False
            ):
                self._draw_word(node, word, place)
            return node
        first = self._pages.get(where, 0) * len(places)
        rows = [row for each in node.children for row in (*each.children * each.is_mixed, each)]
        self._label = SHORT_LABEL if has_sentences or any(e.is_mixed for e in rows) else LABEL
        for child, place in zip(rows[first:], places, strict=False):
            if child.is_mixed:
                self._draw_add_row(child, place)
            else:
                self._draw_row(child.parent or node, child, place)
        if not node.declaration:
            self._draw_add(node, foot)
        elif node.lacks and node.parent:
            if context.ui.button(tr("Add {component}", component=spoken(node.lacks[0])), foot):
                (needed := node.parent.entry(node.lacks[0])).put(self._fresh(needed))
        elif node.parent and node.declaration.__doc__:
            note = purpose_of(node.declaration)
            width = area.width - 94 * (len(rows) > len(places))
            context.canvas.paragraph(note, foot.x, foot.y, width, theme.DIM, most_lines=2)
        pager = foot._replace(x=area.right - 90, width=90)
        self._pages[where] = context.ui.pager(
            "rows", pager, self._pages.get(where, 0), len(rows), len(places), of=area
        )
        return node

    def _draw_word(self, node: Node, word: str, place: Rect) -> None:
        ui, chosen = self._context.ui, chosen_words(node)
        ui.canvas.label(spoken(word), place, theme.PALE, LEFT)
        self._context.explain(place, node.help)
        switch = Rect(place.x + min(LABEL, place.width - 70), place.y, 68, place.height)
        if ui.toggle(f"word {word}", switch, word in chosen) != (word in chosen):
            node.put([each for each in words_of(node) if (each in chosen) != (each == word)])

    def _draw_row(self, node: Node, child: Node, place: Rect) -> None:
        context, key = self._context, "field " + ".".join(map(str, child.where))
        is_listed = isinstance(child.name, int)
        buttons = [
            place._replace(x=place.right - n * (SQUARE + 1) + 1, width=SQUARE) for n in (3, 2, 1)
        ]
        right = buttons[0 if is_listed else 2].x - 2
        tint = theme.GOLD if context.ui.focus == key else theme.PALE
        label = node.label * (child.name == 0) if node.is_mixed else child.label
        context.canvas.label(label, place._replace(width=self._label - 4), tint, LEFT)
        context.explain(place, node.table.summary(child.where) or child.help, key)
        left = place.x + self._label
        self._fields.draw(child, key, Rect(left, place.y, right - left, place.height))
        if is_listed:
            index, last = int(child.name), len(node.children) - 1
            if context.square(f"up {key}", buttons[0], "up", tr("Move it up."), enabled=index > 0):
                node.swap(index - 1)
            if context.square(
                f"down {key}", buttons[1], "down", tr("Move it down."), enabled=index < last
            ):
                node.swap(index)
        if not child.required and (is_listed or child.written is not None):
            hint = tr("Go back to the usual.") if node.declaration else tr("Take it out.")
            if context.square(f"clear {key}", buttons[2], "cross", hint):
                child.put(None)

    def _draw_add_row(self, node: Node, place: Rect) -> None:
        """The last row of a list whose entries stand in the form above it."""
        context, what = self._context, node.extra["one_of"]
        if not node.children:
            context.canvas.label(node.label, place._replace(width=self._label), theme.PALE, LEFT)
        title = adding(what)
        context.explain(place, node.help, f"add {what}")
        area = place._replace(x=place.x + self._label, width=ADD_ROW)
        if context.row(f"add {what}", area, "+ " + title, tint=theme.GREEN):
            options = [
                Option(word, spoken(word), purpose_of(each))
                for word, each in node.declarations.items()
            ]
            context.app.open(Picker(context, title, options, functools.partial(self._begin, node)))

    def _begin(self, node: Node, word: str) -> None:
        """What its fields may be is known only once the file has it, so they are filled then."""
        self._unfilled = object()
        node.item.put({node.extra["one_of"]: word}, self._unfilled)
        self.where = node.item.where

    def _fill(self, node: Node) -> None:
        what, self._unfilled = self._unfilled, None
        if node.word:
            fresh = {each.name: self._fresh(each) for each in node.children if each.required}
            node.put(node.written | fresh, what)
            self.where = node.where if node.children else self._above

    def _draw_add(self, node: Node, place: Rect) -> None:
        context = self._context
        if not context.ui.button(tr("Add"), place):
            return
        if node.is_components:
            absent = [n for n in node.table.components if node.entry(n).written is None]
            options = [Option(name, spoken(name), node.entry(name).help) for name in absent]
            context.app.open(
                Picker(context, tr("Add a component"), options, functools.partial(self._add, node))
            )
        elif isinstance(node.kind, inspect.DictType) and "refers_to" in node.extra:
            add = functools.partial(self._add, node)
            context.app.open(Picker(context, node.label, options_for(context, node), add))
        elif isinstance(node.kind, inspect.DictType):
            add = functools.partial(self._add, node)
            context.app.open(
                NamePrompt(context, node.label, tr("What is the new one called?"), add)
            )
        elif text := node.table.document and node.table.document.added(node.where):
            node.table.write(text, None)
            self.where = node.item.where
        else:
            node.item.put(self._fresh(node.item))
            if node.item.declaration:
                self.where = node.item.where

    def _add(self, node: Node, name: str) -> None:
        if (child := node.entry(name)).value is not None:
            raise Mistake(tr("{name} is there already", name=name))
        child.put(self._fresh(child))
        if child.declaration and child.children:
            self.where = child.where
