"""Fades each part of the HUD while the own hero, or anyone or any shot of a fight, is under it."""

import contextlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from torchfall.render.scene import Scene
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.ui.canvas import Canvas, Rect

FADED, RATE, LOOK_SECONDS = 0.14, 6.0, 0.1
READABLE = 0.4  # for a part that must still be read, unless the own hero is under it
MOST_KEPT = 1024
REACH = 12  # from the middle of what is under it, in the world's pixels


def _middles(canvas: Canvas, scene: Scene) -> NDArray[np.float64]:
    """Of all that must not be hidden, on the canvas: a row of x and one of y. The hero is first."""
    sides, shots = scene.sides, scene.hostile_shots
    others = (sides.foes if scene.is_crowded else sides.foes | sides.friends) & scene.is_fighting
    rows = np.concatenate((sides.own.nonzero()[0], others.nonzero()[0]))
    x, y = scene.points[rows].T
    y = y + scene.sprite_cache.thing_top[scene.actors["kind"][rows]] / 2
    (left, top), (right, below) = (on_canvas(canvas, scene, n, n) for n in (0, 1))
    x, y = np.concatenate((x, shots["x"])), np.concatenate((y, shots["y"]))
    return np.array((left + x * (right - left), top + y * (below - top)))


class Fading:
    """Each part is drawn within `part`, and `apply` follows the last of them."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._parts: list[tuple[str, int, int, float]] = []
        self._areas: dict[str, tuple[bytes, Rect]] = {}
        self._wanted: dict[str, float] = {}
        self._unlooked = LOOK_SECONDS
        self.opacities: dict[str, float] = {}

    @contextlib.contextmanager
    def part(self, name: str, least: float = FADED) -> Iterator[None]:
        start = self._canvas.count
        yield
        if self._canvas.count > start and least < 1:
            self._parts.append((name, start, self._canvas.count, least))

    def _area(self, name: str, start: int, end: int) -> Rect:
        drawn = self._canvas.drawn(start, end)
        if name not in self._areas or self._areas[name][0] != drawn:
            self._areas[name] = drawn, self._canvas.bounds(drawn)
        return self._areas[name][1]

    def _look(self, scene: Scene) -> None:
        canvas, parts = self._canvas, self._parts
        reach = REACH * scene.stage.box[2] / scene.stage.size[0] / canvas.unit
        areas = np.array([self._area(*each[:3]).inset(-reach) for each in parts])[..., None]
        within = _middles(canvas, scene) - areas[:, :2]
        under = ((within > 0) & (within < areas[:, 2:])).all(axis=1).tolist()
        for (name, _, _, least), each in zip(parts, under, strict=True):
            hides_hero = scene.is_fighting and any(each[:1])
            self._wanted[name] = FADED if hides_hero else least if any(each) else 1

    def apply(self, scene: Scene, seconds: float) -> None:
        self._unlooked += seconds
        if self._parts and self._unlooked >= LOOK_SECONDS:
            self._unlooked = 0
            self._look(scene)
        for name, start, end, _ in self._parts:
            before, step = self.opacities.get(name, 1), RATE * seconds
            opacity = min(max(self._wanted.get(name, 1), before - step), before + step / 2)
            self.opacities[name] = opacity
            if opacity < 1:
                self._canvas.fade(start, end, opacity)
        if len(self.opacities) > MOST_KEPT:  # windows come and go
            self.opacities, self._areas, self._wanted = {}, {}, {}
        self._parts = []
