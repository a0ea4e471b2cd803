"""What belongs to places in the world: prices, a charge, and a dragged box."""

import numpy as np

from torchfall.client.view import View
from torchfall.render.scene import Scene
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect

PRICE_BELOW, CHARGE_BELOW = 20, 8


def on_canvas(canvas: Canvas, scene: Scene, x: float, y: float) -> tuple[float, float]:
    window_x, window_y = scene.stage.to_window(x, y)
    return window_x / canvas.unit, window_y / canvas.unit


def draw_prices(canvas: Canvas, scene: Scene, view: View) -> None:
    for index in np.flatnonzero(scene.actors["price"] > 0).tolist():
        price, (world_x, world_y) = int(scene.actors["price"][index]), scene.points[index]
        x, y = on_canvas(canvas, scene, world_x, world_y - PRICE_BELOW)
        tint = theme.GOLD if view.coins >= price else theme.RED
        width = canvas.text(str(price), x + 6, y, tint, align=CENTRE)
        canvas.icon(canvas.theme["ui_coin"], x - width / 2 - 1, y + 4)


def draw_charge(canvas: Canvas, scene: Scene, view: View) -> None:
    if view.own and view.own.charge and (place := scene.place_of(view.own.entity)):
        x, y = on_canvas(canvas, scene, place[0], place[1] - CHARGE_BELOW)
        canvas.bar(Rect(round(x) - 14, round(y), 28, 7), view.own.charge / 100, theme.GOLD)


def draw_box(canvas: Canvas, scene: Scene, start: complex, end: complex) -> None:
    """One that is being dragged in the world."""
    (left, right), (top, bottom) = map(
        sorted,
        zip(*(on_canvas(canvas, scene, at.real, at.imag) for at in (start, end)), strict=True),
    )
    canvas.fill(area := Rect(left, top, right - left, bottom - top), theme.GREEN, 0.12)
    canvas.outline(area, theme.GREEN)
