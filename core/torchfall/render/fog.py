"""Darkens what the player's side cannot see. The server has sent no foe that stands there."""

import numpy as np

from torchfall.client.view import Points, Rows
from torchfall.render.batch import Sprites, sprites
from torchfall.render.viewport import Viewport

CELLS_ACROSS, SOFT_EDGE = 64, 14
DARKEST, INK = 170, 0x160B0D
MOST_LOOKOUTS = 256


def fog_sprites(stage: Viewport, actors: Rows, points: Points, square: int) -> Sprites:
    """A square for each cell of the view that is not wholly in sight."""
    left, top, _, height = stage.box
    (west, south), (across, up) = stage.to_world(left, top + height), stage.size
    cell = max(4, 4 * round(across / CELLS_ACROSS / 4))
    xs = np.arange(west // cell - 4, (west + across) // cell + 5, dtype=np.float32) * cell
    ys = np.arange(south // cell - 4, (south + up) // cell + 5, dtype=np.float32) * cell
    beyond = np.full((len(ys), len(xs)), SOFT_EDGE, np.float32)
    rows = np.flatnonzero(actors["sight"] > 0)[:MOST_LOOKOUTS]
    for (x, y), sight in zip(points[rows].tolist(), actors["sight"][rows].tolist(), strict=True):
        near = np.s_[
            slice(*ys.searchsorted((y - sight - cell, y + sight))),
            slice(*xs.searchsorted((x - sight - cell, x + sight))),
        ]
        gaps = np.hypot(xs[near[1]] + cell / 2 - x, ys[near[0], None] + cell / 2 - y)
        beyond[near] = np.minimum(beyond[near], gaps - sight + SOFT_EDGE)
    down, along = np.nonzero(beyond > 0)
    alphas = (beyond[down, along] / SOFT_EDGE * DARKEST).astype(np.uint32)
    return sprites(
        square, xs[along], ys[down], scale_x=cell, scale_y=cell, colour=alphas << 24 | INK
    )
