"""Applies one input of each player to its body: where it faces, and how it moves."""

import math

import numpy as np
from numpy.typing import NDArray

from torchfall.kernels.motion import drive
from torchfall.kernels.tables import EVERY_LAYER, TILE, Rows, Solid, kernel

INPUT_NUMBERS = 6
"""An input is a slot; its tilt in x and y, and its aim in x and y; and whether it bursts."""
BEGAN_A_BURST, AT_THE_EDGE = 1, 2


@kernel
def _is_at_the_edge(solid: Solid, room: int, x: float, y: float) -> bool:
    """Whether a point is in one of a room's outermost tiles."""
    column, row = math.floor(x / TILE), math.floor(y / TILE)
    if not (0 < column < solid.shape[2] - 1 and 0 < row < solid.shape[1] - 1):
        return True
    return bool(max(solid[room, row + 1, column], solid[room, row, column + 1]) == EVERY_LAYER)


@kernel
def drive_all(
    bodies: Rows, solid: Solid, inputs: NDArray[np.int64], full_tilt: int
) -> NDArray[np.uint8]:
    """Returns for each input what has come of it, as bits."""
    results = np.zeros(len(inputs) // INPUT_NUMBERS, np.uint8)
    for index in range(len(results)):
        at = index * INPUT_NUMBERS
        slot, move_x, move_y, aim_x, aim_y, bursts = inputs[at : at + INPUT_NUMBERS]
        body = bodies[slot]
        x, y = body.x, body.y
        if aim_x or aim_y:
            body.facing = math.degrees(math.atan2(aim_y, aim_x))
        began = drive(bodies, slot, solid, move_x / full_tilt, move_y / full_tilt, bursts != 0)
        if move_x or move_y:
            body.distance += math.hypot(body.x - x, body.y - y) / TILE
        at_the_edge = _is_at_the_edge(solid, body.room, body.x, body.y)
        results[index] = began * BEGAN_A_BURST + at_the_edge * AT_THE_EDGE
    return results
