"""Where a cursor may put a thing. The client shows it, and the server holds to it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from torchfall.api import BORDER, TILE, Cell


def footprint(cell: Cell, size: tuple[int, int]) -> tuple[Cell, ...]:
    """The tiles of an obstacle of so many columns and rows, which stands on `cell`."""
    (columns, rows), west = size, cell[0] - (size[0] - 1) // 2
    return tuple((west + across, cell[1] + up) for across in range(columns) for up in range(rows))


def is_placeable(
    cell: Cell, tiles: NDArray[np.uint16], solid: NDArray[np.uint16], allowed: Sequence[int],
    player: tuple[float, float], reach: float, size: tuple[int, int],
) -> bool:  # fmt: skip
    """Never in a doorway. With no tiles `allowed`, any that does not block will do."""
    (height, width), centre = tiles.shape, [(side + 0.5) * TILE for side in cell]
    return math.dist(player, centre) <= reach and all(
        BORDER <= column < width - BORDER
        and BORDER <= row < height - BORDER
        and not solid[row, column]
        and (not allowed or tiles[row, column] in allowed)
        for column, row in footprint(cell, size)
    )
