"""Closes the empty parts of a map that nobody can walk to, such as roofs or the sea.

The game would otherwise dig a way to each or fill it in, and so spoil the picture.
"""

from collections.abc import Iterator

from torchfall import api
from torchfall.api import Cell, Layer
from torchfall_levels.tiled.cells import Cells
from torchfall_levels.tiled.furnishing import Furnishing


def _areas(cells: set[Cell]) -> Iterator[set[Cell]]:
    left = set(cells)
    for cell in sorted(cells):
        if cell in left:
            yield (area := api.reachable(cell, left))
            left -= area


def close_pockets(cells: Cells, furnishing: Furnishing, empty: str, *, has_doors: bool) -> None:
    """Raises `Mistake` at the first that would pass a limit, and leaves that one as it is."""
    blocks = {cell: cells.blocks(cell, empty) for cell in furnishing.cells()}
    doorways = furnishing.doorways() if has_doors else set()
    areas = sorted(_areas({cell for cell in blocks if not blocks[cell]} | doorways), key=len)
    used = furnishing.used_cells() | doorways
    has_start = any(furnishing.start in area for area in areas)
    for area in filter(used.isdisjoint, areas if has_start else areas[:-1]):
        around = {blocks.get(other) for cell in area for other in api.neighbours(cell)}
        paint = "pit" if Layer.PIT in around or Layer.OBSTACLE in around else "wall"
        furnishing.lay({cell: cells.closed(cell, empty, paint) for cell in sorted(area)})
