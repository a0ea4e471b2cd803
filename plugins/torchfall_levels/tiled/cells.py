"""What lies on each cell of a map, and the tile of the game's that this becomes.

A stack that covers its cell is a tile. One with gaps is a flat prop on the floor's own tile.
Cells are counted as in Tiled: from 0 at the top left.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image

from torchfall import api
from torchfall.api import TILE, Cell, Layer
from torchfall_levels.tiled.properties import BLOCKS
from torchfall_levels.tiled.workshop import Picture, Workshop, name_of

WALKABLE = "", "ground", "paving"
NAME, TAGS = "A picture", ("unlisted",)
_DIMMED = [round(level / factor) for factor in (*api.TILE_EXPOSURE, 1) for level in range(256)]


@dataclass(slots=True)
class Stack:
    """From the bottom up: a paint of the game's, and pictures. The last word on blocking counts."""

    paint: str = ""
    pictures: tuple[Picture, ...] = ()
    blocks: Layer | None = None


def _dimmed(frame: Image.Image) -> Image.Image:
    """So that, as the game brightens its tiles, it comes out as it was drawn."""
    return frame.point(_DIMMED)


class Cells:
    def __init__(self, workshop: Workshop, path: str) -> None:
        self._workshop, self._path = workshop, path
        self._stacks: defaultdict[Cell, Stack] = defaultdict(Stack)
        self.laid: defaultdict[Cell, list[tuple[int, Picture | None]]] = defaultdict(list)
        """Every piece of a picture, or None for a paint, behind the number of its layer."""
        self._pieces, self._made = functools.cache(self._cut), functools.cache(self._make)

    def paint(self, layer: int, cell: Cell, paint: str) -> None:
        self._stacks[cell] = Stack(paint)
        self.laid[cell].append((layer, None))

    def block(self, cells: Iterable[Cell], layer: Layer) -> None:
        for cell in cells:
            self._workshop.allowed.covered.spend(1, self._path)
            self._stacks[cell].blocks = layer

    def _cut(self, picture: Picture, x: int, y: int) -> list[tuple[int, int, Picture]]:
        cut = functools.partial(self._workshop.cropped, self._path, picture, size=(TILE, TILE))
        pieces = (
            (column, row, cut(column * TILE - x, row * TILE - y))
            for row in range(math.ceil((y + picture.size[1]) / TILE))
            for column in range(math.ceil((x + picture.size[0]) / TILE))
        )
        return [each for each in pieces if not each[2].is_blank]

    def draw(self, layer: int, picture: Picture, left: int, top: int) -> None:
        pieces = self._pieces(picture, left % TILE, top % TILE)
        self._workshop.allowed.covered.spend(len(pieces), self._path)
        for column, row, piece in pieces:
            stack = self._stacks[cell := (left // TILE + column, top // TILE + row)]
            self.laid[cell].append((layer, piece))
            stack.pictures = (piece,) if piece.is_opaque else (*stack.pictures, piece)

    def _make(
        self, paint: str, pictures: tuple[Picture, ...], blocks: Layer | None
    ) -> tuple[str, str]:
        workshop, path, layer = self._workshop, self._path, int(blocks or 0)
        picture = workshop.stacked(path, pictures) if pictures else None
        if picture and picture.is_opaque and (paint in WALKABLE or blocks is not None):
            first = Picture("", picture.frames[:1], [1000])
            animations = {"idle": workshop.changed(path, first, "", _dimmed)}
            animations |= {"cycle": picture} if len(picture.frames) > 1 else {}
            sprite = workshop.sprite(path, name_of("tile", picture.recipe), animations, (0, 0))
            tile = api.Tile(
                name_of(sprite, layer), name=NAME, tags=TAGS, sprite=sprite, layer=layer
            )
            return workshop.define(path, tile), ""
        paint = "ground" if blocks is Layer.NONE and paint not in WALKABLE else paint
        if not (picture or layer):
            return paint, ""
        return paint, self.flat(picture, layer)

    def flat(self, picture: Picture | None, layer: int = 0) -> str:
        """A prop that lies on the floor with its middle at its place, and may block its cell."""
        workshop, path, sprite = self._workshop, self._path, ""
        if picture:
            middle = picture.size[0] // 2, picture.size[1] // 2
            sprite = workshop.sprite(path, name_of(picture.recipe), {"idle": picture}, middle)
        parts = (api.Obstacle(layer=layer),) if layer else ()
        prop = api.Prop(
            name_of("flat", sprite, layer), name=NAME, tags=TAGS, sprite=sprite, flat=True,
            components=parts,
        )  # fmt: skip
        return workshop.define(path, prop)

    def meaning(self, cell: Cell, empty: str) -> tuple[str, str]:
        """Its tile, and any prop that lies on that."""
        stack = self._stacks[cell]
        tile, prop = self._made(stack.paint, stack.pictures, stack.blocks)
        return tile or ("ground" if stack.blocks is Layer.NONE else empty), prop

    def blocks(self, cell: Cell, empty: str) -> Layer:
        """As far as the map says: a paint that is an id counts as open."""
        stack = self._stacks[cell]
        if stack.blocks is Layer.NONE:
            return Layer.NONE
        return stack.blocks or BLOCKS.get(self.meaning(cell, empty)[0], Layer.NONE)

    def closed(self, cell: Cell, empty: str, paint: str) -> tuple[str, str]:
        """As `meaning`, if it looked the same and blocked as `wall` or `pit` does."""
        stack = self._stacks[cell]
        if not (stack.paint or stack.pictures):
            return paint, ""
        tile, prop = self._made(stack.paint, stack.pictures, BLOCKS[paint])
        return tile or empty, prop
