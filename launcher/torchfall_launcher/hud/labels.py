"""Text that belongs to places in the world: damage numbers, prices, and the prompt."""

import numpy as np

from torchfall.client.view import View
from torchfall.net.catalog import GearInfo, ThingLook
from torchfall.render.effects import NUMBER_SECONDS
from torchfall.render.scene import Scene
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

PROMPT_WIDTH = 270
PRICE_BELOW = 20


def on_canvas(canvas: Canvas, scene: Scene, x: float, y: float) -> tuple[float, float]:
    window_x, window_y = scene.stage.to_window(x, y)
    return window_x / canvas.unit, window_y / canvas.unit


def draw_numbers(canvas: Canvas, scene: Scene, now: float) -> None:
    for number in scene.reactions.effects.numbers:
        x, y = on_canvas(canvas, scene, number.x, number.risen(now))
        opacity = 4 * (1 - (now - number.born) / NUMBER_SECONDS)
        pattern, tint, scale = number.style
        canvas.text(
            pattern.format(number.amount),
            x,
            y - 8,
            tint,
            align=CENTRE,
            scale=scale,
            opacity=opacity,
        )


def draw_prices(canvas: Canvas, scene: Scene, view: View) -> None:
    for index in np.flatnonzero(scene.actors["price"] > 0).tolist():
        price, (world_x, world_y) = int(scene.actors["price"][index]), scene.points[index]
        x, y = on_canvas(canvas, scene, world_x, world_y - PRICE_BELOW)
        tint = theme.GOLD if view.kit and view.kit.money >= price else theme.RED
        width = canvas.text(str(price), x + 6, y, tint, align=CENTRE)
        canvas.icon(canvas.theme["ui_coin"], x - width / 2 - 1, y + 4)


def stats_of(gear: GearInfo) -> str:
    if not gear.is_weapon:
        return (
            "One use"
            if gear.consumed
            else f"Recharges in {gear.cooldown:g} s"
            if gear.usable
            else "Works while carried"
        )
    cost = f", {gear.energy:g} energy" if gear.energy else ""
    return f"{gear.damage:g} {gear.damage_type}, {1 / max(gear.cooldown, 0.01):.1f}/s{cost}"


def _prompt_lines(canvas: Canvas, thing: ThingLook) -> list[tuple[str, str]]:
    lines = [
        (line, theme.PALE) for line in canvas.font.wrapped(thing.description, PROMPT_WIDTH - 24)[:3]
    ]
    return [*lines, (stats_of(thing.gear), theme.BLUE)] if thing.gear else lines


def draw_prompt(canvas: Canvas, scene: Scene, view: View, key: str) -> None:
    """The key over the thing itself, and a card about it at the foot of the window."""
    prompt = view.kit.prompt if view.kit else None
    if not (view.kit and prompt and (place := scene.place_of(prompt.entity))):
        return
    thing = view.catalog.things[prompt.thing]
    top = scene.wardrobe.thing_top[prompt.thing] + scene.wardrobe.thing_shift[prompt.thing, 1]
    x, y = on_canvas(canvas, scene, place[0], place[1] + top + 4)
    cap = Rect(
        round(x) - canvas.font.width(key) // 2 - 5, round(y) - 16, canvas.font.width(key) + 10, 16
    )
    canvas.panel(cap, "ui_button", "hover")
    canvas.label(key, cap, theme.GOLD)
    lines = _prompt_lines(canvas, thing)
    height = 30 + LINE_HEIGHT * len(lines)
    card = Rect(
        (canvas.width - PROMPT_WIDTH) // 2 + 12, canvas.height - height - 8, PROMPT_WIDTH, height
    )
    canvas.panel(card)
    affordable = prompt.price is not None and prompt.price <= view.kit.money
    cost = (
        " (not for sale)"
        if prompt.price is None
        else f" for {prompt.price}"
        if prompt.price
        else ""
    )
    lines.insert(0, (f"{prompt.verb}: {thing.name}{cost}", theme.GOLD if affordable else theme.RED))
    for index, (text, tint) in enumerate(lines):
        canvas.label(
            text,
            Rect(card.x + 12, card.y + 9 + index * LINE_HEIGHT, card.width - 24, LINE_HEIGHT),
            tint,
        )
