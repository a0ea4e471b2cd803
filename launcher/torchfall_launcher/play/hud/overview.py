"""A small map of the room: its walls, its fog, who is where, and what the camera shows."""

import functools
from collections.abc import Iterable

import numpy as np

from torchfall.api import TILE, Layer
from torchfall.client.view import RoomView, View
from torchfall.protocol import snapshots
from torchfall.render.scene import Scene
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect

LARGEST, FRAME = (112, 76), 3
MOST_DOTS = 300
GROUND, SEEN = "#1a1829", "#62698c"


def _scale(room: RoomView) -> float:
    return min(LARGEST[0] / room.width, LARGEST[1] / room.height)


def _draw_walls(canvas: Canvas, room: RoomView) -> None:
    side, blocked = TILE * _scale(room), np.pad(room.solid[::-1] != 0, ((0, 0), (1, 1)))
    rows, edges = np.nonzero(np.diff(blocked, axis=1))
    for row, start, end in zip(
        rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True
    ):
        canvas.fill(
            Rect(FRAME + start * side, FRAME + row * side, (end - start) * side, side), theme.SLATE
        )


def draw_overview(
    canvas: Canvas, scene: Scene, view: View, markers: Iterable[tuple[complex, str]]
) -> Rect:
    """At the canvas's corner."""
    assert view.room
    room, scale, actors = view.room, _scale(view.room), scene.actors
    inside = Rect(FRAME, FRAME, round(room.width * scale), round(room.height * scale))
    canvas.panel(inside.inset(-FRAME), "ui_button")
    canvas.fill(inside, GROUND)
    xs, ys = FRAME + scene.points[:, 0] * scale, inside.bottom - scene.points[:, 1] * scale
    for row in np.flatnonzero(actors["sight"] * room.data.fog)[:MOST_DOTS].tolist():
        x, y = xs[row], ys[row]
        nearest_edge = min(x - inside.x, inside.right - x, y - inside.y, inside.bottom - y)
        canvas.glow(x, y, min(actors["sight"][row] * scale * 1.3, nearest_edge + 6), SEEN, 0.4)
    canvas.keep("overview", (room,), functools.partial(_draw_walls, canvas, room))
    is_foe, has_team = view.are_foes(actors), actors["team"] != 0
    is_of_use = (actors["layer"] == Layer.PICKUP.value) | (actors["flags"] & snapshots.PROMPTS != 0)
    shown = (has_team & (actors["layer"] != 0) | is_of_use) & (actors["parent"] == 0)
    for row in np.flatnonzero(shown)[:MOST_DOTS].tolist():
        tint = theme.RED if is_foe[row] else theme.GREEN if has_team[row] else theme.GOLD
        size = 4 if actors["layer"][row] in (Layer.PROP.value, Layer.PLAYER.value) else 2
        canvas.fill(Rect(xs[row] - size / 2, ys[row] - size / 2, size, size), tint)
    for at, tint in markers:
        canvas.diamond(FRAME + at.real * scale, inside.bottom - at.imag * scale, 2, tint)
    left, top, width, height = scene.stage.box
    (west, north), (east, south) = (
        scene.stage.to_world(left + n * width, top + n * height) for n in (0, 1)
    )
    west, south, east, north = (
        max(west, 0),
        max(south, 0),
        min(east, room.width),
        min(north, room.height),
    )
    seen = Rect(
        FRAME + west * scale,
        inside.bottom - north * scale,
        (east - west) * scale,
        (north - south) * scale,
    )
    canvas.outline(seen, theme.BRIGHT, 0.7)
    return inside.inset(-FRAME)


def point_in_room(room: RoomView, area: Rect, pointer: tuple[float, float]) -> complex:
    """Under a pointer, where the overview fills an area."""
    return complex(pointer[0] - area.x - FRAME, area.bottom - FRAME - pointer[1]) / _scale(room)
