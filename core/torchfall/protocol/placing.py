"""Where a cursor may put a thing. The client shows it, and the server holds to it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from torchfall.api import BORDER, TILE, Cell


def is_placeable(
    cell: Cell, tiles: NDArray[np.uint16], solid: NDArray[np.uint16], allowed: Sequence[int],
    player: tuple[float, float], reach: float,
) -> bool:  # fmt: skip
    """Never in a doorway. With no tiles `allowed`, any that does not block will do."""
    (column, row), (height, width) = cell, tiles.shape
    return (
        BORDER <= column < width - BORDER
        and BORDER <= row < height - BORDER
        and not solid[row, column]
        and (not allowed or tiles[row, column] in allowed)
        and math.dist(player, ((column + 0.5) * TILE, (row + 0.5) * TILE)) <= reach
    )
