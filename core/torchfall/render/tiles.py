"""Paints a room's tiles into one picture, once, when the room is entered.

A sheet with an `edges` animation is auto-tiled by quarters, from all eight neighbours. Its five
frames are: an island, a vertical strip, a horizontal strip, a cross, and the fill. Its `idle`
frames, like those of any tile, are variants, of which the early ones are the commonest.

A `pattern` animation replaces the variants with one picture that repeats: a square of 4, 9 or 16
frames, in reading order. It also shows wherever an edge has the fill's pixels. `details` are drawn
over a few of its cells.

A tile with a face stands up: the face covers its cell where the south is open, and its top is
drawn half a tile to the north. That top is tiled in half tiles, so its frames are 8 x 8.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from torchfall.api import TILE, TILE_EXPOSURE
from torchfall.content.sheets import Sheet
from torchfall.protocol.catalog import TileLook
from torchfall.render.atlas import Pixels, cut

Mask = NDArray[np.bool_]
Art = tuple[Pixels, Sheet]
Origin = tuple[int, int, int]
"""A seed, and the column and the row from the north at which a part of a room begins."""

HALF = TILE // 2
MARGIN = 2  # tiles painted beyond the room, in which doorways fade into the dark
VOID = 46, 36, 47
VARIANT_FALLOFF, DETAIL_SHARE = 0.72, 0.09
INNER_TOP_SHADE = 0.72
SHADOW_DEPTH, SIDE_SHADOW, SHADOW_SHADE = 5, 3, 0.62
FACE_END_SHADE, FACE_FOOT_SHADE = 0.45, 0.7
_EXPOSED = [min(255, int(level * factor)) for factor in (*TILE_EXPOSURE, 1) for level in range(256)]
_KEPT = (np.arange(MARGIN * TILE + HALF, dtype=np.float32) // 4 * 4 / (MARGIN * TILE + HALF)) ** 2
_KEPT = _KEPT[:, None, None]
_FADED = np.array(VOID, np.float32) * (1 - _KEPT)
ISLAND, VERTICAL, HORIZONTAL, CROSS, FILL = range(5)


class Painting(NamedTuple):
    """A room's tiles as one picture, and the parts that overhang sprites.

    `picture` has `MARGIN` tiles on each side. Overhangs are (x, y, pixels), to be sorted.
    """

    picture: Pixels
    overhangs: list[tuple[int, int, Pixels]]


def _shifted(mask: Mask, down: int, right: int) -> Mask:
    """For each cell, its neighbour's value. Beyond the edge, the edge goes on."""
    rows = np.arange(down, mask.shape[0] + down)
    columns = np.arange(right, mask.shape[1] + right)
    mask = mask.take(rows, 0, mode="clip") if down else mask
    return mask.take(columns, 1, mode="clip") if right else mask


def _frames(art: Art, animation: str, size: int) -> Pixels:
    """Frames of any size are sampled to the size of a cell."""
    frames = cut(*art, animation)
    rows, columns = (np.arange(size) * length // size for length in frames.shape[1:3])
    return frames[:, rows][:, :, columns]


def _noise(shape: tuple[int, ...], origin: Origin, size: int) -> NDArray[np.float64]:
    """From 0 to 1, by each cell's place in the room, so that a part can be painted by itself."""
    seed, left, top = origin
    rows, columns = (
        np.arange(n) + at * TILE // size for n, at in zip(shape, (top, left), strict=True)
    )
    mixed = ((rows[:, None] << 12) + columns + (seed % 65521 << 26)).astype(np.uint64)
    for factor in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9):
        mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(factor)
    return np.asarray((mixed >> np.uint64(40)) / 2**24)


def _variants(art: Art, mask: Mask, size: int, origin: Origin) -> Pixels:
    variants = _frames(art, "idle", size)
    weights = VARIANT_FALLOFF ** np.arange(len(variants))
    shares = _noise(mask.shape, origin, size)[mask] * weights.sum()
    cells: Pixels = variants[weights.cumsum().searchsorted(shares)]
    return cells


def _patterned(art: Art, mask: Mask, size: int, origin: Origin) -> Pixels:
    pattern, (_, left, top) = _frames(art, "pattern", size), origin
    side, (rows, columns) = math.isqrt(len(pattern)), np.nonzero(mask)
    rows, columns = rows + top * TILE // size, columns + left * TILE // size
    cells: Pixels = pattern[rows % side * side + columns % side]
    if "details" in art[1].animations:
        details = _frames(art, "details", size)
        picks = (_noise(mask.shape, origin, size)[mask] / DETAIL_SHARE * len(details)).astype(int)
        chosen = picks < len(details)
        over = details[picks[chosen]]
        cells[chosen] = np.where(over[..., 3:] > 0, over, cells[chosen])
    return cells


def _cells(art: Art, mask: Mask, size: int, origin: Origin) -> Pixels:
    """A picture for each cell of a mask, in reading order."""
    has_pattern = "pattern" in art[1].animations
    cells = (_patterned if has_pattern else _variants)(art, mask, size, origin)
    if "edges" in art[1].animations and len(edges := _frames(art, "edges", size)) > FILL:
        is_fill = (edges == edges[FILL]).all(axis=3, keepdims=True)
        halves = {-1: slice(0, size // 2), 1: slice(size // 2, size)}
        for down, rows in halves.items():
            for right, columns in halves.items():
                vertical, horizontal = _shifted(mask, down, 0)[mask], _shifted(mask, 0, right)[mask]
                shape = vertical * VERTICAL + horizontal * HORIZONTAL
                rim = (shape != CROSS) | ~_shifted(mask, down, right)[mask]
                edge = edges[shape[rim], rows, columns]
                if has_pattern:
                    under = cells[rim, rows, columns]
                    edge = np.where(is_fill[shape[rim], rows, columns], under, edge)
                cells[rim, rows, columns] = edge
    return cells


def _top_cells(art: Art, mask: Mask, origin: Origin) -> Pixels:
    """As `_cells`, for the top of a wall. A pattern on it is darker away from the rim."""
    cells = _cells(art, mask, HALF, origin)
    if "pattern" in art[1].animations:
        inner = mask & _shifted(mask, 1, 0) & _shifted(mask, -1, 0)
        inner = (inner & _shifted(inner, 0, 1) & _shifted(inner, 0, -1))[mask]
        cells[inner, ..., :3] = cells[inner, ..., :3] * INNER_TOP_SHADE
    return cells


def _stamp(picture: Pixels, mask: Mask, cells: Pixels) -> None:
    size, pixels = cells.shape[1], np.ascontiguousarray(cells).view(np.uint32)[..., 0]
    grid = picture.view(np.uint32).reshape(len(mask), size, -1, size).transpose(0, 2, 1, 3)
    grid[mask] = np.where(cells[..., 3] > 0, pixels, grid[mask])


def _shade(picture: Pixels, where: Mask, factor: float) -> None:
    picture[where, :3] = picture[where, :3] * factor


def _enlarged(mask: Mask, factor: int) -> Mask:
    return mask.repeat(factor, 0).repeat(factor, 1)


def _fade_margin(picture: Pixels) -> None:
    edge = MARGIN * TILE
    for side in (picture, picture[::-1], picture.swapaxes(0, 1), picture.swapaxes(0, 1)[::-1]):
        strip = side[: edge + HALF, :, :3]
        strip[:] = strip * _KEPT + _FADED


def _has_gaps(art: Art) -> bool:
    return "edges" in art[1].animations or not cut(*art, "idle")[..., 3].all()


def sprites_in(tiles: NDArray[np.uint16], looks: Sequence[TileLook]) -> set[int]:
    """The numbers of those that `paint` needs."""
    used = (looks[number] for number in np.unique(tiles).tolist())
    return {sprite for look in used for sprite in (look.sprite, look.face) if sprite >= 0}


def paint(
    tiles: NDArray[np.uint16],
    looks: Sequence[TileLook],
    art: Sequence[Art] | Mapping[int, Art],
    seed: int,
    corner: tuple[int, int] = (0, 0),
) -> Painting:
    """`tiles` is south first, and `art` has each sprite's pixels by number.

    For a part of a room, `corner` is its column and its row from the north.
    """
    origin = seed, *corner
    grid = np.pad(tiles[::-1], MARGIN, "edge")
    picture = np.empty((grid.shape[0] * TILE, grid.shape[1] * TILE, 4), np.uint8)
    picture.view(np.uint32)[:] = np.frombuffer(bytes((*VOID, 255)), np.uint32)
    numbers, counts = np.unique(grid, return_counts=True)
    present = [n for n in numbers[np.argsort(-counts)].tolist() if looks[n].sprite >= 0]
    raised = [number for number in present if looks[number].face >= 0]
    flat = [number for number in present if number not in raised]
    walls = np.isin(grid, raised)
    # The commonest plain ground goes under everything, to show through the rims of pits.
    flat.sort(key=lambda number: _has_gaps(art[looks[number].sprite]))
    for number in flat:
        mask = ~walls if number == flat[0] else grid == number
        _stamp(picture, mask, _cells(art[looks[number].sprite], mask, TILE, origin))
    solid = _enlarged(walls, TILE)
    cast = _shifted(solid, -SHADOW_DEPTH, 0) | _shifted(solid, 0, -SIDE_SHADOW)
    _shade(picture, cast & ~solid, SHADOW_SHADE)
    fronts = walls & ~_shifted(walls, 1, 0)
    for number in raised:
        mask = fronts & (grid == number)
        _stamp(picture, mask, _cells(art[looks[number].face], mask, TILE, origin))
    faces = _enlarged(fronts, TILE)
    _shade(picture, faces & ~(_shifted(faces, 0, 1) & _shifted(faces, 0, -1)), FACE_END_SHADE)
    _shade(picture, faces & ~_shifted(faces, 2, 0), FACE_FOOT_SHADE)
    for number in raised:
        mask = _shifted(_enlarged(grid == number, 2), 1, 0) & ~_enlarged(fronts, 2)
        _stamp(picture, mask, _top_cells(art[looks[number].sprite], mask, origin))
    picture = np.array(Image.fromarray(picture).point(_EXPOSED))
    _fade_margin(picture)
    overhangs = []
    for row, column in np.argwhere(walls & ~_shifted(walls, -1, 0)).tolist():
        strip = picture[row * TILE - HALF : row * TILE, column * TILE : (column + 1) * TILE]
        overhangs.append(((column - MARGIN) * TILE, (grid.shape[0] - row - MARGIN) * TILE, strip))
    return Painting(picture, overhangs)


def without_margin(painting: Painting) -> Image.Image:
    edge = MARGIN * TILE
    return Image.fromarray(painting.picture[edge:-edge, edge:-edge])
