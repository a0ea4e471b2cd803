"""An entity's `Look` as two columns, which are 0 for one that is drawn as its sprite is.

`tint` has what is taken from red, green and blue, a byte each from the lowest up. `pose` has the
turn in degrees, the percent of transparency, and the scale in 64ths or else 0.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from torchfall.api import Look

SCALE_STEPS = 64
_CLEARNESS_AT, _SCALE_AT = 9, 16
Column = NDArray[Any]


def columns_of(look: Look) -> tuple[int, int]:
    tint = int.from_bytes(bytes.fromhex(look.tint[1:]), "little") ^ 0xFFFFFF
    scale = round(look.scale * SCALE_STEPS) * (look.scale != 1)
    clearness = round(100 * (1 - look.opacity))
    return tint, round(look.turn) % 360 | clearness << _CLEARNESS_AT | scale << _SCALE_AT


def turns(poses: Column) -> Column:
    return poses & (1 << _CLEARNESS_AT) - 1


def opacities(poses: Column) -> Column:
    return np.asarray(np.maximum(0, 1 - (poses >> _CLEARNESS_AT & 127) / 100))


def scales(poses: Column) -> Column:
    steps = poses >> _SCALE_AT & 1023
    return np.where(steps, steps / SCALE_STEPS, 1)
