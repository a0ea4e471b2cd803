"""An open page's file, parsed: its document, its sketch, its table, and its problems."""

import functools
import tomllib

import msgspec

from torchfall import api
from torchfall.api import Sketch
from torchfall.errors import described
from torchfall.text_files import as_struct, parse_toml
from torchfall.toml_editing import edit_toml
from torchfall.toml_statements import Keys
from torchfall_launcher.editor import pages, strokes
from torchfall_launcher.editor.context import EditorContext
from torchfall_launcher.editor.pages import Page
from torchfall_launcher.editor.toml_form_model import FormTable


class ParsedPage:
    """A page's file, parsed again after each edit. What could not be is None, with `trouble`."""

    def __init__(self, context: EditorContext, page: Page) -> None:
        self._context, self.page = context, page
        self.document: api.Document | None = None
        self.sketch: Sketch | None = None
        self.table: FormTable | None = None
        self.palette, self.trouble = api.Palette(), ""
        self.problems: list[api.Problem] = []
        self._read: object = None

    def refresh(self) -> None:
        """Problems are looked for only once the mod has loaded, as that can be slow."""
        context, page, draft = self._context, self.page, self._context.draft
        if self._read == (now := (context.workspace.revision, draft.source)):
            return
        self._read, self.trouble = now, ""
        self.document = self.sketch = self.table = None
        try:
            self.document = document = pages.opened(draft, page)
            self.table = self._table(document)
            self.sketch, self.palette = document.sketch(), document.palette()
            if draft.is_loaded:
                self.problems = []
                self.problems = document.problems()
        except Exception as error:  # a plugin's document may fail in any way
            self.trouble = described(error)

    def _table(self, document: api.Document) -> FormTable | None:
        context, page = self._context, self.page
        path = pages.table_path(context.draft, page)
        if not (
            declaration := page.kind or document.table or page.document is pages.DefinitionsFile
        ):
            return None
        parse_toml(path, text := context.workspace.text(path), dict)
        if declaration is True:
            return None
        asset = context.art.assets.get(context.full(page.name.lower()))
        sheet = asset.sheet if asset and page.document is pages.SpriteFile else None
        write = functools.partial(context.workspace.write, path)
        components, choices = context.registry.components, functools.cache(document.choices)
        return FormTable(text, declaration, write, components, choices, page.keys, sheet, document)

    def redraw(self, sketch: Sketch, what: object = None) -> None:
        assert self.document
        self._context.workspace.write(self.page.path, self.document.written(sketch), what)
        self.refresh()

    def spawner(self, number: int) -> FormTable | None:
        """The settings of one of the sketch's spawners, as if they were a file."""
        sketch = self.sketch or Sketch(0, 0, {})
        found = [index for index, each in enumerate(sketch.things) if each.components]
        if number >= len(found):
            return None
        placed, text = sketch.things[found[number]], ""
        for name, value in msgspec.structs.asdict(placed.components[0]).items():
            text = edit_toml(text, [name], value if value != "" else None)

        def write(text: str, what: object) -> None:
            parts = (as_struct(tomllib.loads(text), api.Spawner),)
            changed = msgspec.structs.replace(placed, components=parts)
            self.redraw(strokes.with_thing(sketch, found[number], changed), what)

        def choices(keys: Keys) -> list[str]:
            return list(sketch.paths) if keys == ("path",) else []

        return FormTable(text, api.Spawner, write, {}, choices)
