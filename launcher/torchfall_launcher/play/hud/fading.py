"""Fades each part of the HUD while a foe, a hostile shot or the own hero is under it."""

import contextlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from torchfall.render.scene import Scene
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.ui.canvas import Canvas, Rect

FADED, RATE = 0.25, 6.0
READABLE = 0.5  # for a part that must still be read
REACH = 12  # from the middle of what is under it, in the world's pixels


def _middles(canvas: Canvas, scene: Scene) -> NDArray[np.float64]:
    """Of all that must not be hidden, on the canvas: a row of x, and one of y."""
    figures, shots = scene.sides.own | scene.sides.foes & scene.is_fighting, scene.hostile_shots
    x, y = scene.points[figures].T
    y = y + scene.sprite_cache.thing_top[scene.actors["kind"][figures]] / 2
    (left, top), (right, below) = (on_canvas(canvas, scene, n, n) for n in (0, 1))
    x, y = np.concatenate((x, shots["x"])), np.concatenate((y, shots["y"]))
    return np.array((left + x * (right - left), top + y * (below - top)))


class Fading:
    """Each part is drawn within `part`, and `apply` follows the last of them."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._parts: list[tuple[str, int, int, float]] = []
        self._areas: dict[str, tuple[bytes, Rect]] = {}
        self.opacities: dict[str, float] = {}

    @contextlib.contextmanager
    def part(self, name: str, least: float = FADED) -> Iterator[None]:
        start = self._canvas.count
        yield
        if self._canvas.count > start:
            self._parts.append((name, start, self._canvas.count, least))

    def _area(self, name: str, start: int, end: int) -> Rect:
        drawn = self._canvas.drawn(start, end)
        if name not in self._areas or self._areas[name][0] != drawn:
            self._areas[name] = drawn, self._canvas.bounds(drawn)
        return self._areas[name][1]

    def apply(self, scene: Scene, seconds: float) -> None:
        canvas, parts, self._parts = self._canvas, self._parts, []
        if not parts:
            return
        reach = REACH * scene.stage.box[2] / scene.stage.size[0] / canvas.unit
        areas = np.array([self._area(*each[:3]).inset(-reach) for each in parts])[..., None]
        within = _middles(canvas, scene) - areas[:, :2]
        covering = ((within > 0) & (within < areas[:, 2:])).all(axis=1).any(axis=1).tolist()
        for (name, start, end, least), covers in zip(parts, covering, strict=True):
            opacity = self.opacities.get(name, 1) + RATE * seconds * (-1 if covers else 0.5)
            self.opacities[name] = opacity = min(1, max(least, opacity))
            if opacity < 1:
                canvas.fade(start, end, opacity)
