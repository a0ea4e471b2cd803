"""The flickering lights of actors and shots, as sprites for the light buffer."""

import numpy as np

from torchfall.client.view import Points, Rows
from torchfall.render.atlas import GLOW_RADIUS
from torchfall.render.batch import Sprites, sprites


def light_sprites(glow: int, lights: Rows, points: Points, ids: Rows, now: float) -> Sprites:
    on = lights["radius"] > 0
    lights, points, phase = lights[on], points[on], ids[on] * 1.7
    waver = np.sin(now * 9 + phase) * 0.6 + np.sin(now * 23 + phase * 3) * 0.4
    scale = lights["radius"] * (1 + lights["flicker"] * waver) / GLOW_RADIUS
    y = points[:, 1] + lights["height"]
    return sprites(
        glow, points[:, 0], y, scale_x=scale, scale_y=scale * 0.85, colour=lights["colour"]
    )
