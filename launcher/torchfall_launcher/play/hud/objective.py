"""The mode's objective and counters, the latest reactions, and the health bars of bosses."""

import numpy as np

from torchfall.client.view import View
from torchfall.render.cue_effects import REACTION_SECONDS
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, RIGHT, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

LONE_WIDTH, BAR_WIDTH = 336, 86
MOST_REACTIONS = 2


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


def draw_counters(canvas: Canvas, scene: Scene, view: View) -> None:
    """On a floor of one room, in the place of the minimap."""
    _draw_widgets(canvas, scene, view, canvas.width - 8, 10)


def draw_lone_objective(canvas: Canvas, view: View) -> float:
    """A floor of one room has it at the top of the window. Returns the y below it."""
    assert view.kit
    goal, left = view.kit.goal, (canvas.width - LONE_WIDTH) // 2
    y = canvas.paragraph(goal.text, left, 10, LONE_WIDTH, theme.BRIGHT, align=CENTRE, most_lines=3)
    if goal.seconds is not None:
        canvas.text(str(goal.seconds), canvas.width // 2, y + 2, theme.GOLD, align=CENTRE, scale=2)
    return y + 22 * (goal.seconds is not None)


def draw_objective(canvas: Canvas, scene: Scene, view: View, under: Rect) -> None:
    assert view.kit
    y, goal = _draw_widgets(canvas, scene, view, under.right, under.bottom + 5), view.kit.goal
    is_timed = goal.seconds is not None
    if is_timed or not (view.room and view.room.data.locked):
        tint, left = theme.BRIGHT if is_timed else theme.PALE, under.right - 121
        y = canvas.paragraph(goal.text, left, y, 120, tint, align=RIGHT, most_lines=5)
    if is_timed:
        canvas.text(str(goal.seconds), under.right - 1, y + 2, theme.GOLD, align=RIGHT, scale=2)


def draw_reactions(canvas: Canvas, scene: Scene, view: View, bottom: float) -> None:
    """At the right, each with how often it has come about. `!` is for one made by two."""
    fresh = [
        (view.catalog.reactions[number], each)
        for number, each in scene.reactions.reacted.items()
        if canvas.now < each.when + REACTION_SECONDS
    ]
    for row, (reaction, each) in enumerate(fresh[:MOST_REACTIONS]):
        text = plain(reaction.name) + "!" * each.is_joint + f" x{each.count}" * (each.count > 1)
        y = bottom - (row + 1) * LINE_HEIGHT
        opacity = 3 * (each.when + REACTION_SECONDS - canvas.now)
        canvas.text(text, canvas.width - 9, y, reaction.tint, align=RIGHT, opacity=opacity)


def draw_boss_bars(canvas: Canvas, scene: Scene, view: View) -> None:
    bosses = np.flatnonzero(scene.sprite_cache.has_boss_bar[scene.actors["kind"]])[:2]
    for row, index in enumerate(bosses):
        boss = scene.actors[index]
        area = Rect(canvas.width // 2 - 120, canvas.height - 22 - 28 * row, 264, 12)
        canvas.label(
            view.catalog.things[boss["kind"]].name, area._replace(y=area.y - 13), theme.RED
        )
        canvas.bar(area, boss["health"] / max(1, boss["max_health"]), theme.HEALTH)
