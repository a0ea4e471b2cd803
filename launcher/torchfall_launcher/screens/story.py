"""A mode's opening or ending: pictures with a few lines each, which can be skipped."""

from torchfall.protocol.catalog import ModeInfo, Story
from torchfall.render.batch import colour
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect

WIDTH, HEIGHT, TEXT_WIDTH = 600, 246, 520
FADE_SECONDS = 0.6
DEAF_SECONDS = 0.8  # so that the last blows of a fight turn no page


def story_key(mode: ModeInfo, part: str) -> str:
    """In a profile's `met`, once it has seen the `opening` or the `ending`."""
    return f"story/{mode.id}/{part}"


class StoryDialog:
    """Fills the window with one page at a time."""

    def __init__(self, app: App, sprites: SpriteCache, mode: ModeInfo, part: str) -> None:
        self._app, self._sprites = app, sprites
        self._pages: Story = getattr(mode, part)
        self._page, self._opened_at = 0, app.canvas.now
        self._turned_at = self._opened_at
        app.profile.met = sorted({*app.profile.met, story_key(mode, part)})

    def frame(self) -> bool:
        ui, canvas = self._app.ui, self._app.canvas
        picture, text = self._pages[self._page]
        area, shown = (
            canvas.centred(WIDTH, HEIGHT, -46),
            (canvas.now - self._turned_at) / FADE_SECONDS,
        )
        canvas.fill(canvas.whole, theme.INK)
        if sprite := self._sprites.sprite(picture):
            (width, height), (left, top) = sprite.sheet.frame, sprite.sheet.anchor
            fit = min(WIDTH / width, HEIGHT / height)
            scale, (x, y) = int(fit * canvas.unit) / canvas.unit or fit, area.centre
            x, y = round(x + (left - width / 2) * scale), round(y + (top - height / 2) * scale)
            canvas.stand(sprite, x, y, scale=scale, tint=colour("#ffffff", round(min(1, shown), 1)))
        edge = (canvas.width - TEXT_WIDTH) // 2
        canvas.paragraph(
            plain(text), edge, area.bottom + 12, TEXT_WIDTH, align=CENTRE, most_lines=4
        )
        button = Rect(canvas.width // 2 - 50, area.bottom + 68, 100, 22)
        goes_on = ui.button(
            tr("Next") if self._pages[self._page + 1 :] else tr("Done"), button, key="Next"
        )
        skips = ui.button(tr("Skip"), button._replace(x=area.right - 70, width=70)) or ui.back
        if canvas.now < self._opened_at + DEAF_SECONDS and not ui.back:
            return True
        if goes_on:
            self._page, self._turned_at = self._page + 1, canvas.now
        return not skips and self._page < len(self._pages)
