"""What the editor's parts share: the mod, its pictures, the line of help, and small widgets."""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path

from torchfall.content.registry import Registry
from torchfall.content.validation import qualified
from torchfall.errors import Mistake, described
from torchfall.render.atlas import Sprite
from torchfall.render.batch import WHITE
from torchfall.text import shortened
from torchfall_launcher.app import App
from torchfall_launcher.editor.draft import Draft
from torchfall_launcher.editor.sprite_lookup import SpriteLookup
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, Rect
from torchfall_launcher.ui.widgets import GREYED

log = logging.getLogger(__name__)

SQUARE, TWO_LINES = 20, 32
NOTICE_SECONDS = 6
Look = Sprite | str | None
"""A button's picture, or the name of one of the editor's own icons."""


class EditorContext:
    """The app, the draft and the small widgets that every part of the editor uses."""

    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.ui, self.canvas, self.devices = app, app.ui, app.canvas, app.devices
        self.draft, self.workspace = draft, draft.workspace
        self.art = SpriteLookup(draft, app.display.pictures.atlas)
        self.hint = ""
        """For this frame: of what is pointed at."""
        self.pictures_folder = Path.home()
        self._notice = "", "", 0.0

    @property
    def registry(self) -> Registry:
        return self.draft.mods.registry

    def full(self, id: str) -> str:
        return qualified(id, self.draft.source.name)

    def short(self, id: str) -> str:
        return id.removeprefix(f"{self.draft.source.name}:")

    def say(self, text: str, tint: str = theme.GREEN) -> None:
        self._notice = shortened(text), tint, self.canvas.now + NOTICE_SECONDS

    @property
    def notice(self) -> tuple[str, str] | None:
        return self._notice[:2] if self.canvas.now < self._notice[2] else None

    @contextlib.contextmanager
    def attempt(self) -> Iterator[None]:
        """Whatever goes wrong within, in a plugin's document too, is said and ends nothing."""
        try:
            yield
        except Exception as error:
            if self.app.debug and not isinstance(error, Mistake):
                raise
            before, text = self.notice, described(error)
            shown = self.canvas.font.translator(text)
            self.say(shown[:1].upper() + shown[1:], theme.RED)
            if self.notice != before:
                log.warning("%s", text, exc_info=not isinstance(error, Mistake))
                self.app.play("deny")

    def explain(self, area: Rect, text: str, key: str = "") -> None:
        is_meant = area.holds(self.ui.pointer) if self.devices.hands == "mouse" else False
        if self.ui.listening and (is_meant or (key == self.ui.focus and not self.hint)):
            self.hint = shortened(text)

    def sign(self, name: str, x: float, y: float, tint: int = WHITE, scale: float = 1) -> None:
        self.canvas.icon(
            self.canvas.theme["ui_tools"], x, y, tint=tint, animation=name, scale=scale
        )

    def picture(self, sprite: Sprite | None, area: Rect) -> None:
        """Made smaller if it must be."""
        if sprite:
            left, bottom, right, top = sprite.bounds
            fit = min(1, area.width / max(1, right - left), area.height / max(1, top - bottom))
            self.canvas.icon(sprite, *area.centre, scale=fit)

    def square(self, key: str, area: Rect, look: Look, hint: str, *, enabled: bool = True) -> bool:
        """A button with a picture, or one of the editor's own signs."""
        pressed = self.ui.button("", area, enabled=enabled, key=key)
        if isinstance(look, str):
            self.sign(look, *area.centre, WHITE if enabled else GREYED)
        else:
            self.picture(look, area.inset(2))
        self.explain(area, hint)
        return pressed

    def choice(self, key: str, area: Rect, look: Look, hint: str, *, chosen: bool) -> bool:
        """A `square` that is outlined while it is the chosen one of its group."""
        pressed = self.square(key, area, look, hint)
        if chosen:
            self.canvas.outline(area, theme.GOLD)
        return pressed

    def row(
        self, key: str, area: Rect, text: str, look: Look = None, tint: str = theme.BRIGHT
    ) -> bool:
        """A button with a picture at its left, and words beside that."""
        pressed = self.ui.button("", area, key=key)
        beside = Rect(area.x + 3, area.y + 1, area.height - 2 if look else 0, area.height - 2)
        if isinstance(look, str):
            self.sign(look, *beside.centre)
        else:
            self.picture(look, beside)
        words = Rect(beside.right + 3, area.y, area.right - beside.right - 6, area.height)
        lit = self.ui.focus == key and self.ui.listening and tint != theme.RED
        self.canvas.label(shortened(text), words, theme.GOLD if lit else tint, LEFT)
        return pressed

    def sentence(self, key: str, area: Rect, text: str) -> bool:
        """A button with a text of up to two lines."""
        pressed = self.ui.button("", area, key=key)
        tint = theme.GOLD if self.ui.focus == key and self.ui.listening else theme.BRIGHT
        x, y, width, _ = area.inset(5)
        self.canvas.paragraph(shortened(text), x, y, width, tint, most_lines=2)
        return pressed


def grid(area: Rect, columns: int, height: float, gap: float = 2) -> list[Rect]:
    """As many places as fit, in reading order."""
    width = (area.width + gap) // columns
    return [
        Rect(area.x + column * width, area.y + row * (height + gap), width - gap, height)
        for row in range(int((area.height + gap) // (height + gap)))
        for column in range(columns)
    ]
