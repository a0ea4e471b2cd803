"""The row of the player's relics, beside its vitals."""

from torchfall.client.view import View
from torchfall.render.sprite_cache import SpriteCache
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import RIGHT, Canvas, Rect

LEFT_EDGE, RIGHT_MARGIN, TOP, STEP, ROWS = 156, 110, 15, 16, 2


def draw_relics(canvas: Canvas, view: View, sprite_cache: SpriteCache, key: str) -> None:
    """If there are too many, the newest. `key` opens the build page, which has them all."""
    shown = view.relics, sprite_cache, key
    canvas.keep("relics", shown, lambda: _draw(canvas, view, sprite_cache, key))


def _draw(canvas: Canvas, view: View, sprite_cache: SpriteCache, key: str) -> None:
    relics, columns = view.relics.relics, int((canvas.width - LEFT_EDGE - RIGHT_MARGIN) // STEP)
    shown = [
        each for each in relics[2 - ROWS * columns :] if each[0] < len(sprite_cache.catalog.things)
    ]
    places = [
        (LEFT_EDGE + n % columns * STEP, TOP + n // columns * STEP) for n in range(len(shown) + 1)
    ]
    for first in range(0, len(shown), columns):
        (x, y), count = places[first], min(columns, len(shown) - first)
        canvas.fill(Rect(x - STEP // 2, y - STEP // 2, count * STEP, STEP), theme.NIGHT, 0.7)
    for (number, _), place in zip(shown, places, strict=False):
        canvas.icon(sprite_cache.sprite(sprite_cache.catalog.things[number].sprite), *place)
    for (_, count), (x, y) in zip(shown, places, strict=False):
        if count > 1:
            canvas.text(str(min(count, 99)), x + 9, y + 1, align=RIGHT, scale=0.5)
    if shown and key:
        canvas.text(key, places[-1][0] - 3, places[-1][1] - 4, theme.DIM)
