"""The tiles of a sketch as the game paints them. A stroke repaints only what is around it."""

import operator
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from torchfall import api
from torchfall.api import TILE, Sketch
from torchfall.protocol.catalog import TileLook
from torchfall.render import tiles
from torchfall.render.atlas import Pixels, Sprite
from torchfall_launcher.editor.context import EditorContext

SURROUND = 2
"""How far from a tile others can change its look."""
Cells = dict[api.Cell, str]


def _changed(old: Cells, new: Cells) -> list[api.Cell]:
    if list(old) == list(new):
        return list(compress(new, map(operator.ne, old.values(), new.values())))
    return [cell for cell in old.keys() | new.keys() if old.get(cell) != new.get(cell)]


class TileImage:
    """The painted tiles of a sketch as one image."""

    def __init__(self, context: EditorContext) -> None:
        self._context = context
        self._picture: Pixels = np.zeros((0, 0, 4), np.uint8)
        self._tiles: Cells = {}
        self._frame: tuple[object, api.Layout] | None = None
        """The outer wall and its doors, behind all that they depend on."""
        self._art: object = None
        self._sprites: dict[str, list[Sprite | None]] = {}

    def picture(self, sketch: Sketch, palette: api.Palette, plan: api.FloorPlan | None) -> Pixels:
        """The same object for as long as nothing has changed."""
        registry, old, self._tiles = self._context.registry, self._tiles, sketch.tiles
        shape, is_stale = (sketch.width, sketch.height, palette.doors), False
        if self._frame is None or self._frame[0] != shape:
            bare = Sketch(sketch.width, sketch.height, {})
            self._frame, is_stale = (shape, palette.layout(bare, registry.lookup)), True
        if self._art != (plan, registry):
            self._art, known = (plan, registry), self._sprites
            self._sprites = {paint: self._look_up(paint, plan) for paint in known}
            is_stale |= any([*map(id, known[k])] != [*map(id, self._sprites[k])] for k in known)
        layout = self._frame[1]
        if is_stale:
            self._picture = np.empty((layout.height * TILE, layout.width * TILE, 4), np.uint8)
            self._repaint([(0, 0), (layout.width - 1, layout.height - 1)], layout, plan)
        elif old is not sketch.tiles and (changed := _changed(old, sketch.tiles)):
            self._picture = self._picture.view()  # a new object, so that it is uploaded
            self._repaint(changed, layout, plan)
        return self._picture

    def _look_up(self, paint: str, plan: api.FloorPlan | None) -> list[Sprite | None]:
        art = self._context.art
        tile = art.find("tiles", art.tile(paint, plan))
        return [art.sprite(getattr(tile, side, "")) for side in ("sprite", "face")]

    def _repaint(
        self, changed: list[api.Cell], layout: api.Layout, plan: api.FloorPlan | None
    ) -> None:
        """A wall behind a door is shown, since the room may not get that door."""
        size = np.array((layout.width, layout.height))
        low, high = np.min(changed, 0), np.max(changed, 0) + 1
        start, end = np.maximum(low - 2 * SURROUND, 0), np.minimum(high + 2 * SURROUND, size)
        cells = api.rectangle(*start.tolist(), *(end - start).tolist())
        paints = [self._tiles.get(cell) or layout.painted(cell) for cell in cells]
        numbers = {paint: number for number, paint in enumerate(dict.fromkeys(paints))}
        grid = np.array([numbers[each] for each in paints], np.uint16).reshape(
            -1, end[0] - start[0]
        )
        for paint in numbers.keys() - self._sprites.keys():
            self._sprites[paint] = self._look_up(paint, plan)
        sprites = [self._sprites[paint] for paint in numbers]
        art = [(each.pixels, each.sheet) for pair in sprites for each in pair if each]
        places = iter(range(len(art)))
        numbered = ([next(places) if each else -1 for each in pair] for pair in sprites)
        looks = [TileLook(top, face, "#000000") for top, face in numbered]
        painted = tiles.paint(grid, looks, art, 0, (int(start[0]), int(size[1] - end[1]))).picture
        low, high = np.maximum(low - SURROUND, 0), np.minimum(high + SURROUND, size)
        within = tiles.MARGIN - start
        _part(self._picture, low, high)[:] = _part(painted, low + within, high + within)


def _part(picture: Pixels, low: NDArray[np.intp], high: NDArray[np.intp]) -> Pixels:
    """Between two corners, in tiles from the south-west."""
    return picture[::-1][low[1] * TILE : high[1] * TILE, low[0] * TILE : high[0] * TILE]
