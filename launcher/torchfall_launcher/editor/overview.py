"""The editor's first page: all that the mod holds, and what can be added to it."""

import functools
from collections.abc import Callable
from typing import Any

from torchfall import api
from torchfall.content.toml_definitions import WRITABLE
from torchfall.folders import data_folder
from torchfall.render.atlas import Sprite
from torchfall.tools.mod_zip import pack_mod
from torchfall.tools.selected_mods import SelectedMods
from torchfall.translatable import tr
from torchfall_launcher.editor import pages
from torchfall_launcher.editor.context import SQUARE, EditorContext, grid
from torchfall_launcher.editor.id_options import first_for
from torchfall_launcher.editor.import_dialog import PictureChooser
from torchfall_launcher.editor.pages import Page
from torchfall_launcher.editor.pickers import NamePrompt, Option, Picker
from torchfall_launcher.editor.toml_form_model import FormTable
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog

NEW_WIDTH, CARD_WIDTH, CARD_HEIGHT = 124, 240, 26
COMMON = "enemies", "towers", "items", "weapons", "props"
WELCOME = tr("Nothing is here yet. Begin with a room or an enemy, from the list on the left.")


class ModOverview:
    """The editor's first page: a card for each page of the mod, and buttons that make new ones."""

    def __init__(
        self,
        context: EditorContext,
        open_page: Callable[[Page], object],
        save: Callable[[], object],
    ) -> None:
        self._context, self._open, self._save, self._page = context, open_page, save, 0
        self._listed: tuple[int, list[Page]] = -1, []

    @property
    def pages(self) -> list[Page]:
        if self._listed[0] != (revision := self._context.workspace.revision):
            self._listed = revision, list(pages.pages_of(self._context.draft))
        return self._listed[1]

    def draw(self, area: Rect) -> None:
        context, ui, listed = self._context, self._context.ui, self.pages
        context.canvas.fill(area, theme.NIGHT)
        area = area.inset(6)
        self._draw_makers(area._replace(width=NEW_WIDTH))
        shown = Rect(
            area.x + NEW_WIDTH + 10, area.y, area.width - NEW_WIDTH - 10, area.height - SQUARE - 4
        )
        places = grid(shown, max(1, int(shown.width // CARD_WIDTH)), CARD_HEIGHT)
        for page, place in zip(listed[self._page * len(places) :], places, strict=False):
            self._draw_card(page, place)
        if len(listed) == 1:
            ui.canvas.paragraph(
                WELCOME, shown.centre[0] - 150, shown.centre[1] - 12, 300, align=CENTRE
            )
        foot = Rect(shown.x, area.bottom - SQUARE, 130, SQUARE)
        context.explain(
            foot, tr("Save, and make one zip that a friend drops into their mods folder.")
        )
        if ui.button(tr("Pack to share"), foot, enabled=len(listed) > 1):
            self._pack()
        pager = foot._replace(x=area.right - 90, width=90)
        self._page = ui.pager("pages", pager, self._page, len(listed), len(places), of=shown)

    def _look(self, page: Page) -> Sprite | str:
        art, id = self._context.art, self._context.full(page.name)
        if page.kind or page.document is pages.SpriteFile:
            return (art.of(page.kind.kind, id) if page.kind else art.sprite(id.lower())) or "pick"
        return "brush" if page.document.sketch is not api.Document.sketch else "folder"

    def _draw_card(self, page: Page, place: Rect) -> None:
        context, key = self._context, f"{page.title.lower()} {page.name}"
        is_wrong = page.path in context.draft.faulty
        is_about = page.document is pages.ManifestFile
        card = place._replace(width=place.width - (0 if is_about else 2 * SQUARE + 2))
        name, tint = page.title if is_about else page.name, theme.RED if is_wrong else theme.BRIGHT
        if context.row(f"open {key}", card, "", self._look(page)):
            self._open(page)
        words = Rect(card.x + CARD_HEIGHT + 4, card.y + 3, card.width - CARD_HEIGHT - 8, 10)
        context.canvas.label(name, words, tint, LEFT)
        kind = tr("Its name and version") if is_about else page.title
        context.canvas.label(kind, words._replace(y=words.y + 10), theme.DIM, LEFT)
        context.explain(card, page.path, f"open {key}")
        if is_about:
            return
        copy, bin = (
            Rect(card.right + 1 + n * (SQUARE + 1), card.y, SQUARE, card.height) for n in (0, 1)
        )
        if context.square(
            f"copy {key}", copy, "copy", tr("Make a copy of {name}.", name=page.name)
        ):
            self._ask(
                tr("A copy of {name}", name=page.name),
                functools.partial(pages.duplicate, context.draft, page),
            )
        if context.square(f"delete {key}", bin, "cross", tr("Delete {name}.", name=page.name)):
            users = ", ".join(pages.users_of(context.draft, page))
            pages.delete(context.draft, page)
            text = (
                tr(
                    "{name} is deleted, but is still used in {files}. Ctrl+Z brings it back.",
                    name=page.name,
                    files=users,
                )
                if users
                else tr("{name} is deleted. Ctrl+Z brings it back.", name=page.name)
            )
            context.say(text, theme.GOLD)

    def _ask(self, title: str, make: Callable[[str], Page]) -> None:
        prompt = NamePrompt(
            self._context, title, tr("What is it called?"), lambda n: self._open(make(n))
        )
        self._context.app.open(prompt)

    def _draw_makers(self, area: Rect) -> None:
        context, draft = self._context, self._context.draft
        makers: dict[str, Callable[[], object]] = {}
        for document in (each for each in pages.documents(draft) if each.home):
            make = functools.partial(pages.make_file, draft, document)
            makers[document.title] = functools.partial(
                self._ask, pages.asking_for(document.title), make
            )
        for kind in (*COMMON, *WRITABLE):
            title = pages.TOWER if kind == "towers" else pages.title_of(WRITABLE[kind])
            make = functools.partial(self._define, kind)
            makers[title] = functools.partial(self._ask, pages.asking_for(title), make)
            if kind == COMMON[-1]:
                makers[pages.SpriteFile.title] = lambda: context.app.open(
                    PictureChooser(context, self._open_sprite)
                )
        context.canvas.label(tr("Make a new"), area._replace(height=12), theme.DIM, LEFT)
        *places, last = grid(Rect(area.x, area.y + 14, area.width, area.height - 14), 1, SQUARE)
        for title, place in zip(makers, places, strict=False):
            if context.row(f"new {title.lower()}", place, title):
                makers[title]()
        others = [Option(title, title) for title in list(makers)[len(places) :]]
        if others and context.row("new other", last, tr("Other...")):
            context.app.open(
                Picker(context, tr("Make a new"), others, lambda title: makers[title]())
            )

    def _open_sprite(self, name: str) -> None:
        self._open(Page(pages.SpriteFile, f"sprites/{name}.png"))

    def _define(self, kind: str, name: str) -> Page:
        """A tower is a prop that senses enemies and shoots."""
        context, kind, is_tower = self._context, kind.replace("towers", "props"), kind == "towers"
        table = FormTable("", WRITABLE[kind], lambda text, what: None, context.registry.components)
        first = functools.partial(first_for, context)
        values: dict[str, Any] = table.node(()).fresh(first)
        if is_tower:
            shooter = table.node(("components",)).entry("shooter").fresh(first)
            towers = (e for e in context.registry.all(api.Prop) if e.get(api.Shooter) and e.sprite)
            values["sprite"] = next((context.short(each.sprite) for each in towers), "")
            values["components"] = {"sensor": {"mask": ["enemy"]}, "shooter": shooter}
        if kind == "synergies":  # which must need something
            values["needs"] = [
                context.short(each.id) for each in context.registry.all(api.Gear)[:2]
            ]
        return pages.make_definition(context.draft, kind, name, values)

    def _pack(self) -> None:
        context, folder = self._context, self._context.draft.folder
        self._save()
        which = str(folder) if folder.exists() else context.draft.name
        selected = SelectedMods([which], context.app.mods_folder, context.draft.mods.shared.base)
        out = pack_mod(selected, data_folder() / "packed" / f"{context.draft.source.name}.zip")
        text = tr(
            "It is in {path}. Whoever puts that into their mods folder has all of it.", path=out
        )
        context.app.open(MessageDialog(context.ui, tr("Packed"), text))
