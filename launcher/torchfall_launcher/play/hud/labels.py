"""What belongs to places in the world: prices, a charge, and a dragged box."""

import numpy as np

from torchfall.client.view import View
from torchfall.render.scene import Scene
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect

PRICE_BELOW, CHARGE_BELOW, OWNER_BELOW, OWNER_STEP = 20, 8, 7, 9


def on_canvas(canvas: Canvas, scene: Scene, x: float, y: float) -> tuple[float, float]:
    return canvas.from_window(*scene.stage.to_window(x, y))


def draw_prices(canvas: Canvas, scene: Scene, view: View) -> None:
    for index in np.flatnonzero(scene.actors["price"] > 0).tolist():
        price, (world_x, world_y) = int(scene.actors["price"][index]), scene.points[index]
        x, y = on_canvas(canvas, scene, world_x, world_y - PRICE_BELOW)
        tint = theme.GOLD if view.coins >= price else theme.RED
        width = canvas.text(str(price), x + 6, y, tint, align=CENTRE)
        canvas.icon(canvas.theme["ui_coin"], x - width / 2 - 1, y + 4)


def draw_charge(canvas: Canvas, scene: Scene, view: View) -> None:
    told = view.own.charge / 100 if view.own else 0
    charge = told if view.foreseen.charge is None else view.foreseen.charge
    if view.own and charge and (place := scene.place_of(view.own.entity)):
        x, y = on_canvas(canvas, scene, place[0], place[1] - CHARGE_BELOW)
        canvas.bar(Rect(round(x) - 14, round(y), 28, 7), charge, theme.GOLD)


def draw_box(canvas: Canvas, scene: Scene, start: complex, end: complex) -> None:
    """One that is being dragged in the world."""
    (left, right), (top, bottom) = map(
        sorted,
        zip(*(on_canvas(canvas, scene, at.real, at.imag) for at in (start, end)), strict=True),
    )
    canvas.fill(area := Rect(left, top, right - left, bottom - top), theme.GREEN, 0.12)
    canvas.outline(area, theme.GREEN)


def draw_owners(canvas: Canvas, scene: Scene) -> None:
    """In a shared view, a pip in its player's colour under each thing that is one player's own."""
    owned = np.flatnonzero(scene.actors["owner"] * (scene.actors["parent"] == 0))
    piles: dict[tuple[float, float], list[str]] = {}
    for owner, (x, y) in zip(
        scene.actors["owner"][owned].tolist(), scene.points[owned].tolist(), strict=True
    ):
        if mark := scene.figures.players.get(owner):
            piles.setdefault((x, y), []).append(mark.colour)
    for (x, y), tints in piles.items():
        x, y = on_canvas(canvas, scene, x, y - OWNER_BELOW)
        for number, tint in enumerate(tints):
            canvas.diamond(x + OWNER_STEP * (number - (len(tints) - 1) / 2), y, 3, tint)


def draw_owner(canvas: Canvas, area: Rect, name: str, tint: str) -> None:
    """A frame in a player's colour, with the name at the middle of its top."""
    canvas.outline(area, tint)
    width = canvas.font.width(name) + 10
    tab = Rect(area.centre[0] - width // 2, max(area.y - 9, 0), width, 12)
    canvas.fill(tab, theme.INK, 0.85)
    canvas.outline(tab, tint)
    canvas.label(name, tab, tint)
