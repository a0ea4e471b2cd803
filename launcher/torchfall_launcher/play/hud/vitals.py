"""The widgets at the top left, such as the player's health. The server says which there are."""

from torchfall.client.view import View
from torchfall.protocol.messages import Widget
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall_launcher.ui.canvas import Canvas, Rect

MARGIN, LEFT, MOST_SHOWN = 8, 22, 8
LABELLED_BAR, PLAIN_BAR = (120, 14), (90, 9)
LINE, GAP = 12, 2
TRAIL_RATE = 0.35  # of a bar, each second


class Vitals:
    """Draws them in a column. A bar with text leaves a trail as it falls."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._trails: dict[tuple[int, str], float] = {}

    def draw(self, view: View, sprite_cache: SpriteCache, seconds: float) -> float:
        """Returns the y below them."""
        widgets = [each for each in view.widgets if each.place == "vitals"][:MOST_SHOWN]
        shown = widgets, sprite_cache, self._trails
        return self._canvas.keep(
            "vitals", shown, lambda: self._draw(widgets, sprite_cache, seconds)
        )

    def _draw(self, widgets: list[Widget], sprite_cache: SpriteCache, seconds: float) -> float:
        canvas, y = self._canvas, MARGIN
        trails, self._trails = self._trails, {}
        for widget in widgets:
            text, height = canvas.font.fitted(plain(widget.text), LABELLED_BAR[0]), LINE
            if widget.bar is None:
                y += GAP
                canvas.text(text, LEFT + 1, y + 2, widget.colour)
            else:
                width, height = LABELLED_BAR if text else PLAIN_BAR
                area, key = Rect(LEFT, y, width, height), (widget.icon, widget.colour)
                self._trails[key] = max(widget.bar, trails.get(key, 0) - TRAIL_RATE * seconds)
                canvas.bar(area, widget.bar, widget.colour, self._trails[key] * bool(text))
                canvas.label(text, area)
            canvas.icon(sprite_cache.sprite(widget.icon), MARGIN + 6, y + (height + 1) // 2)
            y += height + GAP
        return y
