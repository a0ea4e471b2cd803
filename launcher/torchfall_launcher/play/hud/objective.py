"""The mode's objective, the latest reactions, and the health bars of bosses."""

import numpy as np

from torchfall.client.view import View
from torchfall.render.cue_effects import REACTION_SECONDS
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, RIGHT, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

LONE_WIDTH, WIDTH, BOSS_WIDTH, BOSS_STEP = 336, 120, 264, 28
MOST_REACTIONS = 2
PLATE_OPACITY = 0.75  # behind the objective, which may lie over the room


def draw_objective(canvas: Canvas, view: View, *, is_alone: bool) -> Rect:
    """At the canvas's corner. Without a minimap to stand under, it is wide and centred."""
    assert view.kit
    goal, y = view.kit.goal, 2.0
    width, align, lines = (LONE_WIDTH, CENTRE, 3) if is_alone else (WIDTH, RIGHT, 5)
    is_urgent = is_alone or goal.seconds is not None
    if is_urgent or goal.is_own or not (view.room and view.room.data.locked):
        tint = theme.BRIGHT if is_urgent else theme.PALE
        for row, line in enumerate(canvas.font.wrapped(goal.text, width, lines)):
            wide = canvas.font.width(line)
            plate = Rect(
                (width - wide) * align - 3, y - 2 + row * LINE_HEIGHT, wide + 6, LINE_HEIGHT
            )
            canvas.fill(plate, theme.INK, PLATE_OPACITY)
        y = canvas.paragraph(goal.text, 0, y, width, tint, align=align, most_lines=lines)
    if goal.seconds is not None:
        canvas.text(str(goal.seconds), width * align, y + 2, theme.GOLD, align=align, scale=2)
        y += 22
    return Rect(0, 0, width, y)


def draw_reactions(canvas: Canvas, scene: Scene, view: View, bottom: float) -> None:
    """At the right, each with how often it has come about. `!` is for one made by two."""
    fresh = [
        (view.catalog.reactions[number], each)
        for number, each in scene.reactions.reacted.items()
        if canvas.now < each.when + REACTION_SECONDS
    ]
    for row, (reaction, each) in enumerate(fresh[:MOST_REACTIONS]):
        text = (
            plain(reaction.name) + "!" * each.is_joint + f" \u00d7{each.count}" * (each.count > 1)
        )
        y = bottom - (row + 1) * LINE_HEIGHT
        opacity = 3 * (each.when + REACTION_SECONDS - canvas.now)
        canvas.text(text, canvas.width - 9, y, reaction.tint, align=RIGHT, opacity=opacity)


def draw_boss_bars(canvas: Canvas, scene: Scene, view: View) -> Rect:
    """At the canvas's corner, the first lowest."""
    bosses = np.flatnonzero(scene.sprite_cache.has_boss_bar[scene.actors["kind"]])[:2]
    for row, index in enumerate(bosses[::-1]):
        boss, area = scene.actors[index], Rect(0, 14 + BOSS_STEP * row, BOSS_WIDTH, 12)
        name = view.catalog.things[boss["kind"]].name
        canvas.label(name, area._replace(y=area.y - 13), theme.RED)
        canvas.bar(area, boss["health"] / max(1, boss["max_health"]), theme.HEALTH)
    return Rect(0, 0, BOSS_WIDTH, BOSS_STEP * len(bosses))
