"""The cursor with which a player chooses a tile for a thing: its ghost, and how far it senses."""

import cmath
import math

from torchfall.api import TILE, Cell
from torchfall.client.view import View
from torchfall.protocol.messages import Cursor, PointAt
from torchfall.protocol.placing import is_placeable
from torchfall.render.batch import colour
from torchfall.render.scene import Scene
from torchfall.translatable import tr
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect

AHEAD = 1.5 * TILE  # of a player who has no mouse in hand
DOT_SPACING, MOST_DOTS = 6, 200
GHOST, REFUSED_GHOST = colour("#ffffff", 0.75), colour("#ff6155", 0.45)


class PlacementCursor:
    """Reads and draws the tile cursor with which a player places a thing."""

    def __init__(self, actions: Actions) -> None:
        self._actions, self._way = actions, 1 + 0j
        self._cell: Cell = 0, 0

    def read(self, cursor: Cursor, here: complex, pointer: complex | None) -> PointAt | None:
        actions = self._actions
        self._way = actions.stick("aim_") or actions.stick() or self._way
        if pointer is None:
            pointer = here + self._way / abs(self._way) * AHEAD
        self._cell = int(pointer.real // TILE), int(pointer.imag // TILE)
        if actions.pressed("use") or actions.pressed("interact"):
            return PointAt(cursor.serial, self._cell)
        if actions.pressed("ability") or actions.pressed("menu"):
            return PointAt(cursor.serial, None)
        return None

    def draw(
        self, canvas: Canvas, scene: Scene, view: View, cursor: Cursor, here: tuple[float, float]
    ) -> None:
        assert view.room
        room, thing = view.room, view.catalog.things[cursor.thing]
        columns, rows = size = cursor.columns, cursor.rows
        fits = is_placeable(
            self._cell, room.tiles, room.solid, cursor.tiles, here, cursor.reach, size
        )
        x, y = on_canvas(canvas, scene, *((side + 0.5) * TILE for side in self._cell))
        scale = scene.stage.box[2] / scene.stage.size[0] / canvas.unit
        tint, side = theme.GREEN if fits else theme.RED, TILE * scale
        dots = min(round(math.tau * thing.range / DOT_SPACING), MOST_DOTS) * fits
        for index in range(dots):
            dot = cmath.rect(thing.range * scale, math.tau * index / dots + canvas.now / 8)
            canvas.fill(Rect(x + dot.real - 1, y + dot.imag - 1, 2, 2), tint, 0.8)
        left, top = x - ((columns - 1) // 2 + 0.5) * side, y - (rows - 0.5) * side
        canvas.outline(Rect(left, top, columns * side, rows * side), tint)
        if sprite := scene.sprite_cache.sprite(thing.sprite):
            canvas.stand(sprite, x, y, scale=scale, tint=GHOST if fits else REFUSED_GHOST)
        if not fits:
            far = math.dist(here, [(side + 0.5) * TILE for side in self._cell]) > cursor.reach
            words = tr("Too far") if far else tr("Not here")
            canvas.text(words, x, y + side / 2 + 4, theme.RED, align=CENTRE)
