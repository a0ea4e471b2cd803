"""The tiles of a sketch as the game paints them. A stroke repaints only the patches it touches."""

from itertools import product

import numpy as np

from torchfall import api
from torchfall.api import TILE, Sketch
from torchfall.protocol.catalog import TileLook
from torchfall.render import tiles
from torchfall.render.atlas import Pixels, Sprite
from torchfall_launcher.editor.context import EditorContext

PATCH, SURROUND = 16, 2
"""In tiles: a patch's side, and how far beyond it tiles can change its look."""


class TileImage:
    """The painted tiles of a sketch as one image, cached in square patches."""

    def __init__(self, context: EditorContext) -> None:
        self._context = context
        self._picture: Pixels = np.zeros((0, 0, 4), np.uint8)
        self._patches: dict[api.Cell, object] = {}
        self._shown: object = None

    def picture(self, sketch: Sketch, palette: api.Palette, plan: api.FloorPlan | None) -> Pixels:
        """The same object for as long as nothing has changed."""
        registry = self._context.registry
        if self._shown != (shown := (sketch.tiles, palette.doors, plan, registry)):
            self._shown, bare = shown, Sketch(sketch.width, sketch.height, sketch.tiles)
            self._repaint(sketch, palette.layout(bare, registry.lookup), plan)
        return self._picture

    def _sprites(self, paint: str, plan: api.FloorPlan | None) -> list[Sprite | None]:
        art = self._context.art
        tile = art.find("tiles", art.tile(paint, plan))
        return [art.sprite(getattr(tile, side, "")) for side in ("sprite", "face")]

    def _repaint(self, sketch: Sketch, layout: api.Layout, plan: api.FloorPlan | None) -> None:
        """A wall behind a door is shown, since the room may not get that door."""
        cells = api.rectangle(0, 0, layout.width, layout.height)
        paints = [sketch.tiles.get(cell) or layout.painted(cell) for cell in cells]
        numbers = {paint: number for number, paint in enumerate(dict.fromkeys(paints))}
        grid = np.array([numbers[each] for each in paints], np.uint16).reshape(layout.height, -1)
        sprites = [self._sprites(paint, plan) for paint in numbers]
        identities = np.array([hash(tuple(map(id, pair))) for pair in sprites])[grid]
        art = [(each.pixels, each.sheet) for pair in sprites for each in pair if each]
        places = iter(range(len(art)))
        numbered = ([next(places) if each else -1 for each in pair] for pair in sprites)
        looks = [TileLook(top, face, "#000000") for top, face in numbered]
        if self._picture.shape[:2] != (shape := (layout.height * TILE, layout.width * TILE)):
            self._picture, self._patches = np.zeros((*shape, 4), np.uint8), {}
        for x, y in product(range(0, layout.width, PATCH), range(0, layout.height, PATCH)):
            left, bottom = max(0, x - SURROUND), max(0, y - SURROUND)
            around = np.s_[bottom : y + PATCH + SURROUND, left : x + PATCH + SURROUND]
            if self._patches.get((x, y)) != (seen := identities[around].tobytes()):
                self._patches[x, y] = seen
                painting = tiles.paint(grid[around], looks, art, x + layout.width * y)
                painted = np.asarray(tiles.without_margin(painting))[::-1]
                self._picture = self._picture.view()  # a new object, so that it is uploaded
                _patch(self._picture[::-1], x, y)[:] = _patch(painted, x - left, y - bottom)


def _patch(south_first: Pixels, x: int, y: int) -> Pixels:
    return south_first[y * TILE : (y + PATCH) * TILE, x * TILE : (x + PATCH) * TILE]
