"""The pictures of a map that keep to no cell: image layers and tile objects. Each is a prop.

The game draws cells, then flat props, then standing ones from north to south. Whatever Tiled draws
later and the game draws earlier is worked into the prop's own picture, so that both look alike.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from torchfall import api
from torchfall.api import TILE, Cell, Layer, Mistake
from torchfall_levels.rooms import Placed
from torchfall_levels.tiled.cells import NAME, TAGS, Cells
from torchfall_levels.tiled.furnishing import Furnishing, middle_of
from torchfall_levels.tiled.geometry import Rectangle
from torchfall_levels.tiled.things import FEET
from torchfall_levels.tiled.workshop import Picture, Workshop, name_of

PATCH = 256
"""The side of the props that image layers are cut into, in pixels."""
_PAINT = Picture("paint", [Image.new("RGBA", (TILE, TILE), "black")], [1000])
"""Stands for a tile of the game's, which hides all that is under it."""


@dataclass(eq=False)
class Overlay:
    where: str
    """Empty for a piece of a tile layer."""
    order: tuple[int, int]
    """Its layer's number, and its turn within that."""
    picture: Picture
    left: int
    top: int
    stands_in_for: str = ""
    """A class. If that is a thing's id, the thing is placed and this is not."""
    blocked: dict[Cell, Layer] = field(default_factory=dict)
    """Only of a stand-in, since the map's own cells cannot depend on it."""

    @property
    def box(self) -> Rectangle:
        width, height = self.picture.size
        return Rectangle(self.left, self.top, self.left + width, self.top + height)


def _overdraw(frame: Image.Image, over: Picture, x: int, y: int) -> None:
    """The frame gets a hole where `over` is always opaque, and is tinged where it is less so."""
    box = (
        max(x, 0),
        max(y, 0),
        min(x + over.size[0], frame.width),
        min(y + over.size[1], frame.height),
    )
    if box[0] >= box[2] or box[1] >= box[3]:
        return
    if over.is_opaque:
        frame.paste(0, box)
    else:
        within = box[0] - x, box[1] - y, box[2] - x, box[3] - y
        tops, under = [each.crop(within) for each in over.frames], frame.crop(box)
        is_hidden = np.all([np.asarray(each)[..., 3] == 255 for each in tops], axis=0)
        pixels = np.array(Image.alpha_composite(under.convert("RGB").convert("RGBA"), tops[0]))
        pixels[..., 3] = np.asarray(under)[..., 3] * ~is_hidden
        frame.paste(Image.fromarray(pixels), box)


def _seen(frame: Image.Image) -> bytes:
    return frame.convert("RGBa").tobytes()


class Overlays:
    def __init__(self, workshop: Workshop, cells: Cells, furnishing: Furnishing) -> None:
        self._workshop, self._cells, self._furnishing = workshop, cells, furnishing
        self.objects: list[Overlay] = []
        self.image_layers: list[tuple[str, Callable[[], Overlay]]] = []
        """Behind where each is written. They are read last, as a map can do without them."""
        self._images: list[Overlay] = []
        columns, rows = furnishing.columns, furnishing.rows
        self.corner = columns.start * TILE, rows.start * TILE
        self.size = len(columns) * TILE, len(rows) * TILE

    def reserve(self) -> None:
        """Plain tile objects come before the images and overlaps of any map."""
        plain = [each for each in self.objects if not each.stands_in_for]
        self._furnishing.check_count(len(plain))
        for each in plain:
            with self._workshop.warnings.instead_of():
                self._standing(each, each.picture)

    def place(self) -> None:
        """What does not fit within the limits is left out."""
        warnings = self._workshop.warnings
        for where, read in self.image_layers:
            with warnings.instead_of(Mistake, f"{where.partition(': ')[2]} is left out"):
                self._images.append(read())
        if self._images:
            with warnings.instead_of(Mistake, "some of its image layers are left out"):
                self._place_images()
        self.objects.sort(key=lambda each: each.order)
        on_cell = defaultdict[Cell, list[Overlay]](list)
        for each in self.objects:
            for cell in () if each.stands_in_for else each.box.cells():
                on_cell[cell].append(each)
        for each in self.objects:
            with warnings.instead_of(Mistake):
                self._place_object(each, on_cell)

    def _pieces(self, cell: Cell) -> Iterator[Overlay]:
        """From the top down, as far as they are seen."""
        for layer, piece in reversed(self._cells.laid.get(cell, ())):
            yield Overlay("", (layer, 0), piece or _PAINT, cell[0] * TILE, cell[1] * TILE)
            if not piece or piece.is_opaque:
                return

    def _add(self, picture: Picture, left: int, top: int) -> None:
        self._furnishing.check_count(1 + len(self.objects))
        at = self._furnishing.place((left + picture.size[0] // 2, top + picture.size[1] // 2))
        self._furnishing.pictures.append(Placed(thing=self._cells.flat(picture), at=at))

    def _place_images(self) -> None:
        """All are merged into one. Moving tiles with gaps are laid on that a second time."""
        workshop, path, (left, top) = self._workshop, self._furnishing.path, self.corner
        merged, later, moving = Image.new("RGBA", self.size), list[Overlay](), {}
        for cell in self._furnishing.cells():
            pieces = [each for each in self._pieces(cell) if each.order > self._images[0].order]
            workshop.reserve(path, (TILE, TILE), len(pieces))
            gapped = [each.picture for each in pieces if not each.picture.is_opaque]
            if any(len(each.frames) > 1 for each in gapped):
                moving[cell], pieces = gapped[::-1], pieces[len(gapped) :]
            later += reversed(pieces)
        for each in sorted((*self._images, *later), key=lambda each: each.order):
            if each.where:
                merged.alpha_composite(each.picture.frames[0])
            else:
                _overdraw(merged, each.picture, each.left - left, each.top - top)
        for y, x in itertools.product(*(range(0, side, PATCH) for side in self.size[::-1])):
            patch = merged.crop((x, y, min(x + PATCH, self.size[0]), min(y + PATCH, self.size[1])))
            if patch.getbbox():
                self._add(Picture(f"images of {path} {x} {y}", [patch], [1000]), left + x, top + y)
        for (column, row), pictures in moving.items():
            x, y = column * TILE - left, row * TILE - top
            if merged.crop((x, y, x + TILE, y + TILE)).getbbox():
                self._add(workshop.stacked(path, pictures), left + x, top + y)

    def _overdrawn(self, under: Overlay, others: Sequence[Overlay]) -> Picture:
        picture, recipes = under.picture, []
        for other in others:
            x, y = other.left - under.left, other.top - under.top
            self._workshop.reserve(under.where, under.picture.size, len(picture.frames))
            frames = [frame.copy() for frame in picture.frames]
            for frame in frames:
                _overdraw(frame, other.picture, x, y)
            if list(map(_seen, frames)) != list(map(_seen, picture.frames)):
                recipes.append((other.picture.recipe, x, y))
                recipe = f"{under.picture.recipe} under {recipes}"
                picture = Picture(recipe, frames, picture.durations)
        return picture

    def _feet(self, overlay: Overlay) -> Cell:
        """Where it stands, which is never beyond the map's edge."""
        (width, height), (left, top) = overlay.picture.size, self.corner
        x = min(max(overlay.left + width // 2, left + 1), left + self.size[0] - 1)
        return x, min(max(overlay.top + height - FEET, top + 1), top + self.size[1] - 1)

    def _standing(self, overlay: Overlay, picture: Picture) -> Placed:
        (x, y), usual = self._feet(overlay), (picture.size[0] // 2, picture.size[1] - FEET)
        anchor = x - overlay.left, y - overlay.top
        name = name_of("standing", picture.recipe, *[anchor] * (anchor != usual))
        sprite = self._workshop.sprite(overlay.where, name, {"idle": picture}, anchor)
        prop = api.Prop(name, name=NAME, tags=TAGS, sprite=sprite)
        self._workshop.define(self._furnishing.path, prop)
        return Placed(thing=name, at=self._furnishing.place((x, y)))

    def _place_object(self, overlay: Overlay, on_cell: dict[Cell, list[Overlay]]) -> None:
        furnishing, box = self._furnishing, overlay.box
        furnishing.check_count(1 + len(overlay.blocked))
        placed, cells = self._standing(overlay, overlay.picture), list(box.cells())
        self._workshop.allowed.covered.spend(len(cells), furnishing.path)
        standing = dict.fromkeys(each for cell in cells for each in on_cell.get(cell, ()))
        behind = (each for each in standing if self._feet(each)[1] < self._feet(overlay)[1])
        others = (
            *self._images,
            *behind,
            *(each for cell in cells for each in [*self._pieces(cell)][::-1]),
        )
        later = sorted((e for e in others if e.order > overlay.order), key=lambda e: e.order)
        with self._workshop.warnings.instead_of(Mistake, "objects overlap otherwise than in Tiled"):
            placed = self._standing(overlay, self._overdrawn(overlay, later))
        if not overlay.stands_in_for:
            furnishing.pictures.append(placed)
            return
        blockers = [
            Placed(thing=self._cells.flat(None, int(layer)), at=furnishing.place(middle_of(cell)))
            for cell, layer in overlay.blocked.items()
            if layer and cell in furnishing.grid
        ]
        furnishing.stand_ins.setdefault(overlay.stands_in_for, []).extend((placed, *blockers))
