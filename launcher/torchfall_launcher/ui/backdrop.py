"""The torchlit hall behind the menus, put together from the game's own tiles."""

import math
from random import Random

import numpy as np

from torchfall.api import TILE
from torchfall.render.batch import SPRITE, Sprites, colour
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect

ZOOM = 2
CELL = TILE * ZOOM
TORCHES = -264, -168, 168, 264
EMBERS = 26
HEROES = ("ranger", -236, 44), ("pyromancer", -196, 78), ("knight", -152, 54)
MONSTERS = ("ashen_king", 226, 52), ("skeleton", 150, 62), ("slime", 186, 88), ("cultist", 272, 84)
FIRE = "#f58c28"


class Backdrop:
    """The animated picture behind the menus."""

    def __init__(self) -> None:
        self._tiles: tuple[tuple[float, float], Sprites] | None = None

    def _masonry(self, canvas: Canvas, floor: float) -> Sprites:
        random, quads = Random(7), []
        half = math.ceil(canvas.width / 2 / CELL)
        for row in range(-math.ceil(floor / CELL), math.ceil((canvas.height - floor) / CELL)):
            sprite = canvas.theme["crypt_wall_face" if row < 0 else "crypt_floor"]
            clip, (left, _, _, top) = sprite.clip(), sprite.bounds
            for column in range(-half, half):
                x, y = canvas.width / 2 + column * CELL, floor + row * CELL
                frame = clip.first + min(int(random.expovariate(0.8)), clip.length - 1)
                quads.append(
                    (frame, x - left * ZOOM, -y - top * ZOOM, 0, 0, ZOOM, ZOOM, colour("#a0a0b8"))
                )
        return np.array(quads, SPRITE)

    def draw(self, canvas: Canvas, *, company: bool = False) -> None:
        """With `company`, heroes and monsters face each other across the floor."""
        middle, floor, art = canvas.width // 2, canvas.height // 2 + 64, canvas.theme
        if self._tiles is None or self._tiles[0] != (canvas.width, canvas.height):
            self._tiles = (canvas.width, canvas.height), self._masonry(canvas, floor)
        canvas.add(self._tiles[1])
        canvas.fill(Rect(0, floor, canvas.width, 10), theme.INK, 0.45)
        for step in range(10):
            canvas.fill(Rect(0, 0, canvas.width, (floor - 40) * (step + 1) / 10), theme.INK, 0.09)
        for side in (-1, 1):
            canvas.stand(art["banner"], middle + side * 216, floor - 52, scale=ZOOM)
            canvas.stand(art["statue"], middle + side * 296, floor + 16, scale=ZOOM, flip=side > 0)
        for index, across in enumerate(TORCHES):
            waver = math.sin(canvas.now * 9 + index * 2) + math.sin(canvas.now * 23 + index)
            canvas.glow(middle + across, floor - 62, 120 + 2 * waver, FIRE, 0.26)
            canvas.stand(art["torch"], middle + across, floor - 40, scale=ZOOM, phase=index * 0.23)
        for name, across, down in (*HEROES, *MONSTERS) if company else ():
            place = middle + across, floor + down
            canvas.glow(*place, 18, theme.INK, 0.8)
            canvas.stand(art[name], *place, scale=ZOOM, flip=across > 0, phase=down / 50)
        random = Random(3)
        for _ in range(EMBERS):
            life = (canvas.now / random.uniform(5, 9) + random.random()) % 1
            x = random.uniform(0, canvas.width) + 12 * math.sin(life * 9 + random.random() * 6)
            canvas.fill(
                Rect(x, canvas.height * (1 - life), 2, 2), FIRE, math.sin(life * math.pi) * 0.8
            )
