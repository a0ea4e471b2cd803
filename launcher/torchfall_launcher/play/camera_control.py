"""Where the camera is while a script has taken it: at a point, on an entity, or free."""

import math

from torchfall.client.view import View
from torchfall.render.scene import Scene
from torchfall_launcher.input.actions import Actions

EASING_RATE, HOME_WITHIN = 5.0, 3
PAN_SPEED, CURSOR_SPEED = 0.75, 0.42  # of the view's width, each second
EDGE_PIXELS = 4


class CameraControl:
    """`focus` is None while the camera follows the player by itself."""

    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self.focus: complex | None = None
        self.is_free, self.zoom = False, 1.0
        self._serial: tuple[int, int] = 0, 0
        self._is_new = False
        """Whether it has been set in this frame, so that the view has yet to take its zoom."""

    def follow(self, view: View, scene: Scene, here: complex, seconds: float) -> None:
        assert view.kit and view.own and view.room
        camera = view.kit.camera
        self.zoom, goal = camera.zoom if camera else 1, None
        self.is_free = bool(camera and camera.free and not view.own.is_free)
        if camera and (point := scene.place_of(camera.entity) or camera.point):
            goal = complex(*point)
        serial = camera.serial if camera else 0, view.room.serial
        if self.is_free and (serial != self._serial or self.focus is None):
            self.focus = goal or self.focus or here
        elif serial[1] != self._serial[1]:
            self.focus = goal
        elif not self.is_free and (goal is not None or self.focus is not None):
            here = complex(*scene.place_of(view.own.watching) or (here.real, here.imag))
            at, to = here if self.focus is None else self.focus, here if goal is None else goal
            at = to + (at - to) * math.exp(-EASING_RATE * seconds)
            self.focus = None if goal is None and abs(at - to) < HOME_WITHIN else at
        self._is_new, self._serial = serial != self._serial, serial

    def _pushed_edge(self, size: tuple[int, int]) -> complex:
        x, y = self._actions.devices.pointer or (size[0] / 2, size[1] / 2)
        across = (x >= size[0] - EDGE_PIXELS) - (x < EDGE_PIXELS)
        return complex(across, (y < EDGE_PIXELS) - (y >= size[1] - EDGE_PIXELS))

    def pan(self, view: View, scene: Scene, window: tuple[int, int], seconds: float) -> None:
        """A free one. Without a mouse, its focus is also what the player points at."""
        assert view.room and self.focus is not None
        if self._is_new:
            return
        actions, (width, height), room = self._actions, scene.stage.size, view.room
        has_mouse = actions.devices.hands == "mouse"
        way = actions.stick() + (
            self._pushed_edge(window) if has_mouse else actions.stick("aim_") * 2
        )
        at = self.focus + way * width * seconds * (PAN_SPEED if has_mouse else CURSOR_SPEED)
        # Beyond these the view would stand still, and the keys would then seem dead.
        edge_x, edge_y = (
            (min(width, room.width) / 2, min(height, room.height) / 2) if has_mouse else (0, 0)
        )
        self.focus = complex(
            min(max(at.real, edge_x), room.width - edge_x),
            min(max(at.imag, edge_y), room.height - edge_y),
        )
