"""The editor's first page: all that the mod holds, and what can be added to it."""

import functools
from collections.abc import Callable
from typing import Any

from torchfall import api
from torchfall.content.registry import singular
from torchfall.content.tables import WRITABLE
from torchfall.folders import data_folder
from torchfall.modding.packing import pack_mod
from torchfall.modding.subjects import Subjects
from torchfall.render.atlas import Sprite
from torchfall_launcher.editor import pages
from torchfall_launcher.editor.import_dialog import PictureChooser
from torchfall_launcher.editor.pages import Page
from torchfall_launcher.editor.pickers import NamePrompt, Option, Picker
from torchfall_launcher.editor.references import first_for
from torchfall_launcher.editor.studio import SQUARE, Studio, grid
from torchfall_launcher.editor.tables import Table
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, Rect
from torchfall_launcher.ui.dialogs import Message

NEW_WIDTH, CARD_WIDTH, CARD_HEIGHT = 124, 240, 26
COMMON = "enemies", "towers", "items", "weapons", "props"
WELCOME = "Nothing is here yet. Begin with a room or an enemy, from the list on the left."


class Contents:
    def __init__(
        self, studio: Studio, open_page: Callable[[Page], object], save: Callable[[], object]
    ) -> None:
        self._studio, self._open, self._save, self._page = studio, open_page, save, 0
        self._listed: tuple[int, list[Page]] = -1, []

    @property
    def pages(self) -> list[Page]:
        if self._listed[0] != (edition := self._studio.workspace.edition):
            self._listed = edition, list(pages.pages_of(self._studio.draft))
        return self._listed[1]

    def draw(self, area: Rect) -> None:
        studio, ui, listed = self._studio, self._studio.ui, self.pages
        studio.canvas.fill(area, theme.NIGHT)
        area = area.inset(6)
        self._draw_makers(area._replace(width=NEW_WIDTH))
        shelf = Rect(
            area.x + NEW_WIDTH + 10, area.y, area.width - NEW_WIDTH - 10, area.height - SQUARE - 4
        )
        places = grid(shelf, max(1, int(shelf.width // CARD_WIDTH)), CARD_HEIGHT)
        for page, place in zip(listed[self._page * len(places) :], places, strict=False):
            self._draw_card(page, place)
        if len(listed) == 1:
            ui.canvas.paragraph(
                WELCOME, shelf.centre[0] - 150, shelf.centre[1] - 12, 300, align=CENTRE
            )
        foot = Rect(shelf.x, area.bottom - SQUARE, 130, SQUARE)
        studio.explain(foot, "Save, and make one zip that a friend drops into their mods folder.")
        if ui.button("Pack to share", foot, enabled=len(listed) > 1):
            self._pack()
        pager = foot._replace(x=area.right - 90, width=90)
        self._page = ui.pager("pages", pager, self._page, len(listed), len(places), of=shelf)

    def _look(self, page: Page) -> Sprite | str:
        art, id = self._studio.art, self._studio.full(page.name)
        if page.kind or page.document is pages.Picture:
            return (art.of(page.kind.kind, id) if page.kind else art.sprite(id.lower())) or "pick"
        return "brush" if page.document.sketch is not api.Document.sketch else "folder"

    def _draw_card(self, page: Page, place: Rect) -> None:
        studio, key = self._studio, f"{page.title.lower()} {page.name}"
        is_wrong = page.path in studio.draft.faulty
        is_about = page.document is pages.About
        card = place._replace(width=place.width - (0 if is_about else 2 * SQUARE + 2))
        name, tint = page.title if is_about else page.name, theme.RED if is_wrong else theme.BRIGHT
        if studio.row(f"open {key}", card, "", self._look(page)):
            self._open(page)
        words = Rect(card.x + CARD_HEIGHT + 4, card.y + 3, card.width - CARD_HEIGHT - 8, 10)
        studio.canvas.label(name, words, tint, LEFT)
        kind = "Its name and version" if is_about else page.title
        studio.canvas.label(kind, words._replace(y=words.y + 10), theme.DIM, LEFT)
        studio.explain(card, page.path, f"open {key}")
        if is_about:
            return
        copy, bin = (
            Rect(card.right + 1 + n * (SQUARE + 1), card.y, SQUARE, card.height) for n in (0, 1)
        )
        if studio.square(f"copy {key}", copy, "copy", f"Make a copy of {page.name}."):
            self._ask(
                f"A copy of {page.name}", functools.partial(pages.duplicate, studio.draft, page)
            )
        if studio.square(f"delete {key}", bin, "cross", f"Delete {page.name}."):
            users = ", ".join(pages.users_of(studio.draft, page))
            pages.delete(studio.draft, page)
            but = f", but is still used in {users}" * bool(users)
            studio.say(f"{page.name} is deleted{but}. Ctrl+Z brings it back.", theme.GOLD)

    def _ask(self, title: str, make: Callable[[str], Page]) -> None:
        prompt = NamePrompt(
            self._studio, title, "What is it called?", lambda n: self._open(make(n))
        )
        self._studio.app.open(prompt)

    def _draw_makers(self, area: Rect) -> None:
        studio, draft = self._studio, self._studio.draft
        makers: dict[str, Callable[[], object]] = {}
        for document in (each for each in pages.documents(draft) if each.home):
            make = functools.partial(pages.make_file, draft, document)
            makers[document.title] = functools.partial(
                self._ask, f"New {document.title.lower()}", make
            )
        for kind in (*COMMON, *WRITABLE):
            title = "tower" if kind == "towers" else singular(WRITABLE[kind])
            make = functools.partial(self._define, kind)
            makers[title.capitalize()] = functools.partial(self._ask, f"New {title}", make)
            if kind == COMMON[-1]:
                makers["Sprite"] = lambda: studio.app.open(
                    PictureChooser(studio, self._open_sprite)
                )
        studio.canvas.label("Make a new", area._replace(height=12), theme.DIM, LEFT)
        *places, last = grid(Rect(area.x, area.y + 14, area.width, area.height - 14), 1, SQUARE)
        for title, place in zip(makers, places, strict=False):
            if studio.row(f"new {title.lower()}", place, title):
                makers[title]()
        others = [Option(title, title) for title in list(makers)[len(places) :]]
        if others and studio.row("new other", last, "Other..."):
            studio.app.open(Picker(studio, "Make a new", others, lambda title: makers[title]()))

    def _open_sprite(self, name: str) -> None:
        self._open(Page(pages.Picture, f"sprites/{name}.png"))

    def _define(self, kind: str, name: str) -> Page:
        """A tower is a prop that senses enemies and shoots."""
        studio, kind, is_tower = self._studio, kind.replace("towers", "props"), kind == "towers"
        table = Table("", WRITABLE[kind], lambda text, what: None, studio.registry.components)
        first = functools.partial(first_for, studio)
        values: dict[str, Any] = table.node(()).fresh(first)
        if is_tower:
            shooter = table.node(("components",)).entry("shooter").fresh(first)
            towers = (e for e in studio.registry.all(api.Prop) if e.get(api.Shooter) and e.sprite)
            values["sprite"] = next((studio.short(each.sprite) for each in towers), "")
            values["components"] = {"sensor": {"mask": ["enemy"]}, "shooter": shooter}
        return pages.make_definition(studio.draft, kind, name, values)

    def _pack(self) -> None:
        studio, folder = self._studio, self._studio.draft.folder
        self._save()
        subjects = Subjects(
            [str(folder) if folder.exists() else studio.draft.name],
            studio.app.mods_folder,
            studio.draft.mods.engine.base,
        )
        out = pack_mod(subjects, data_folder() / "packed" / f"{studio.draft.source.name}.zip")
        text = f"It is in {out}. Whoever puts that into their mods folder has all of it."
        studio.app.open(Message(studio.ui, "Packed", text))
