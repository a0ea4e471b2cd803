"""The mode's objective and counters, and the health bars of bosses."""

import numpy as np

from torchfall.client.view import View
from torchfall.render.scene import Scene
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, RIGHT, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

LONE_WIDTH, BAR_WIDTH = 336, 86


def _draw_widgets(canvas: Canvas, scene: Scene, view: View, right: float, y: float) -> float:
    for widget in (each for each in view.widgets if each.place == "map"):
        text = canvas.font.fitted(widget.text, 200 if widget.bar is None else BAR_WIDTH - 4)
        if widget.bar is None:
            tint = theme.BRIGHT if widget.colour == "#ffffff" else widget.colour
            width = canvas.text(text, right - 1, y, tint, align=RIGHT)
        else:
            area, width = Rect(right - BAR_WIDTH, y - 2, BAR_WIDTH, 13), BAR_WIDTH
            canvas.bar(area, widget.bar, widget.colour)
            canvas.label(text, area)
        sprite = scene.sprite_cache.sprite(widget.icon)
        canvas.icon(sprite, right - width - 10, y + 4)
        y += LINE_HEIGHT + 3 * bool(sprite or widget.bar is not None)
    return y


def draw_lone_objective(canvas: Canvas, scene: Scene, view: View) -> None:
    """A floor of one room needs no minimap, which leaves the top of the window free."""
    assert view.kit
    _draw_widgets(canvas, scene, view, canvas.width - 8, 10)
    goal, left = view.kit.goal, (canvas.width - LONE_WIDTH) // 2
    y = canvas.paragraph(goal.text, left, 10, LONE_WIDTH, theme.BRIGHT, align=CENTRE, most_lines=3)
    if goal.seconds is not None:
        canvas.text(str(goal.seconds), canvas.width // 2, y + 2, theme.GOLD, align=CENTRE, scale=2)


def draw_objective(canvas: Canvas, scene: Scene, view: View, under: Rect) -> None:
    assert view.kit
    y, goal = _draw_widgets(canvas, scene, view, under.right, under.bottom + 5), view.kit.goal
    fighting = view.room is not None and view.room.data.locked
    if not fighting:
        canvas.paragraph(
            goal.text, under.right - 121, y, 120, theme.PALE, align=RIGHT, most_lines=3
        )
    if goal.seconds is not None:
        canvas.text(goal.text, canvas.width // 2, 44, align=CENTRE)
        canvas.text(str(goal.seconds), canvas.width // 2, 58, theme.GOLD, align=CENTRE, scale=2)


def draw_boss_bar(canvas: Canvas, scene: Scene, view: View) -> bool:
    """True if there is a boss."""
    bosses = np.flatnonzero(scene.sprite_cache.is_boss[scene.actors["kind"]])[:2]
    for row, index in enumerate(bosses):
        boss = scene.actors[index]
        area = Rect(canvas.width // 2 - 120, canvas.height - 22 - 28 * row, 264, 12)
        canvas.label(
            view.catalog.things[boss["kind"]].name, area._replace(y=area.y - 13), theme.RED
        )
        canvas.bar(area, boss["health"] / max(1, boss["max_health"]), theme.HEALTH)
    return bool(len(bosses))
