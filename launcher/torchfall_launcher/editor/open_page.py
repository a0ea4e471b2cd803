"""An open page: a sketch editor if it has a sketch, and otherwise a form."""

from torchfall.render.atlas import Sprite
from torchfall.text import shortened
from torchfall.toml_statements import Keys
from torchfall.translatable import joined, tr
from torchfall_launcher.editor.context import EditorContext
from torchfall_launcher.editor.fields import shown
from torchfall_launcher.editor.form import TableForm
from torchfall_launcher.editor.pages import Page, SpriteFile
from torchfall_launcher.editor.parsed_page import ParsedPage
from torchfall_launcher.editor.preview import SpritePreview
from torchfall_launcher.editor.sketch_editor import SketchEditor
from torchfall_launcher.editor.toml_form_model import FormTable, Node
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect

PREVIEW_WIDTH, WIDEST_FORM = 176, 520
BY_HAND = tr("It holds nothing that has a form here. Change it in a text editor.")


class OpenPage:
    """The page that is open in the editor, shown as a sketch editor or as a form."""

    def __init__(self, context: EditorContext, page: Page) -> None:
        self._context, self.parsed = context, ParsedPage(context, page)
        self._form, self._preview = TableForm(context), SpritePreview(context)
        self._sketch_editor = SketchEditor(context, self.parsed, self._open_form)
        self._has_form = False
        self._spawner: int | None = None
        self.trail = [page.name]
        """The labels of the forms that lead to the one shown."""

    @property
    def keys(self) -> Keys:
        return (*self.parsed.page.keys, *(self._form.where if self._spawner is None else ()))

    @property
    def is_busy(self) -> bool:
        return bool(self._sketch_editor.gestures.points)

    def _open_form(self, what: int | Keys) -> None:
        self._has_form, self._spawner = True, what if isinstance(what, int) else None
        self._form.open(() if isinstance(what, int) else what)

    def back(self) -> bool:
        """Returns whether there was anything to go back from, short of closing."""
        if self._sketch_editor.gestures.drop() or self._form.back():
            return True
        had_form, self._has_form, self._spawner = self._has_form, False, None
        return had_form

    def draw(self, area: Rect) -> None:
        canvas, parsed = self._context.canvas, self.parsed
        parsed.refresh()
        table = parsed.table if self._spawner is None else parsed.spawner(self._spawner)
        self.trail = [joined(" ", (parsed.page.title, parsed.page.name))]
        if parsed.sketch and not (self._has_form and table):
            self._has_form, self._spawner = False, None
            self._sketch_editor.draw(parsed.sketch, area)
            return
        canvas.fill(area, theme.NIGHT)
        if table:
            self._draw_form(table, area.inset(6))
        else:
            text = shortened(parsed.trouble) or BY_HAND
            canvas.paragraph(text, area.centre[0] - 220, area.centre[1] - 30, 440, align=CENTRE)

    def _sprite(self, root: Node) -> Sprite | None:
        context, page = self._context, self.parsed.page
        if page.document is SpriteFile:
            return context.art.sprite(context.full(page.name.lower()))
        first = next(each for each in root.children if each.extra.get("refers_to") == "sprites")
        return context.art.sprite(context.full(shown(first.value)))

    def _draw_form(self, table: FormTable, area: Rect) -> None:
        root = table.node(())
        has_sprite = self.parsed.page.document is SpriteFile or any(
            each.extra.get("refers_to") == "sprites" for each in root.children
        )
        beside = (PREVIEW_WIDTH + 8) * has_sprite
        width = min(WIDEST_FORM, area.width - beside)
        form = area._replace(x=area.centre[0] - (width + beside) // 2, width=width)
        node = self._form.draw(table, form)
        if has_sprite:
            stage = area._replace(x=form.right + 8, width=PREVIEW_WIDTH)
            self._preview.draw(self._sprite(root), node, stage)
        self.trail += [tr("Spawner")] * (self._spawner is not None)
        above = (table.node(node.where[: n + 1]) for n in range(len(node.where)))
        self.trail += [each.label for each in above if not each.is_mixed]
