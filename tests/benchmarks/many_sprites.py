"""10,000 moving sprites: our batch against pyglet's, in CPU time of the main thread.

Each side moves the same sprites, draws them into a 480 x 270 window and shows the frame, in a
process of its own. Ours also sorts them by depth. The driver's other threads are not counted.
"""

import multiprocessing
import os
import statistics
import time
from importlib.resources import files

import numpy as np
from timing import judge, run

from support.screens import Desk

SPRITES, ROUNDS, FRAMES, SIZE = 10_000, 3, 60, (480, 270)
TARGET = 4
PICTURE = files("torchfall_assets") / "sprites" / "heart.png"


def median_frame(draw):
    random = np.random.default_rng(1)
    points, velocities = random.random((SPRITES, 2)) * SIZE, random.normal(size=(SPRITES, 2))
    times = []
    for _ in range(FRAMES):
        points = (points + velocities) % SIZE
        began = time.thread_time()
        draw(points)
        times.append(time.thread_time() - began)
    return statistics.median(times) * 1000


def first_frame():
    from PIL import Image

    return Image.open(PICTURE).convert("RGBA").crop((0, 0, 11, 11))


def ours():
    from torchfall.render.batch import Batch, sprites
    from torchfall.render.display import Display, flat_camera, flat_scene

    display, root = Display(SIZE, vsync=False), flat_scene("benchmark")
    lens = flat_camera(root, display.output.make_display_region())
    lens.set_film_size(*SIZE)
    lens.set_film_offset(SIZE[0] / 2, SIZE[1] / 2)
    frame = display.pictures.atlas.add(np.asarray(first_frame()), (0, 11))
    batch = Batch(root, display.pictures, 0)

    def draw(points):
        batch.draw(sprites(frame, points[:, 0], points[:, 1]), sort=True, grid=1)
        display.show_frame()

    taken = median_frame(draw)
    assert np.asarray(display.screenshot()).mean() > 20, "nothing was drawn"
    return taken


def pyglet_batch():
    import pyglet

    pyglet.options.debug_gl = False
    window, batch = pyglet.window.Window(*SIZE, vsync=False), pyglet.graphics.Batch()
    image = pyglet.image.ImageData(11, 11, "RGBA", first_frame().tobytes())
    all_sprites = [pyglet.sprite.Sprite(image, batch=batch) for _ in range(SPRITES)]

    def draw(points):
        for sprite, (x, y) in zip(all_sprites, points.tolist(), strict=True):
            sprite.position = x, y, 0
        window.clear()
        batch.draw()
        window.flip()

    return median_frame(draw)


def main():
    with Desk() as desk:
        os.environ["DISPLAY"] = desk.display
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            rounds = [(pool.apply(ours), pool.apply(pyglet_batch)) for _ in range(ROUNDS)]
    own, peer = np.median(rounds, axis=0)
    print(f"Ours   {own:6.2f} ms a frame\npyglet {peer:6.2f} ms a frame")
    judge("a frame", peer / own, "times cheaper", least=TARGET)


if __name__ == "__main__":
    run(main)
