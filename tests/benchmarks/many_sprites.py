"""10,000 moving sprites: our batch against pyglet's, in CPU time of the main thread.

Each side moves the same sprites, sorts them by depth, draws them into a 480 x 270 window and shows
the frame, in a process of its own. The driver's other threads are not counted. Pyglet does so with
its `Sprite`s, for which it is spared the sorting, and then in its fastest documented way: one
vertex list that numpy fills. We are compared with the faster.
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


def pyglet_vertex_list():
    import pyglet
    from pyglet import gl

    pyglet.options.debug_gl = False
    window = pyglet.window.Window(*SIZE, vsync=False)
    texture = pyglet.image.ImageData(11, 11, "RGBA", first_frame().tobytes()).get_texture()
    program, corners = pyglet.graphics.get_default_shader(), [(0, 0), (11, 0), (11, 11), (0, 11)]
    quads = program.vertex_list_indexed(
        4 * SPRITES,
        gl.GL_TRIANGLES,
        (4 * np.arange(SPRITES)[:, None] + (0, 1, 2, 0, 2, 3)).ravel().tolist(),
        position=("f", (0,) * 12 * SPRITES),
        colors=("Bn", (0,) * 16 * SPRITES),
        tex_coords=("f", texture.tex_coords * SPRITES),
    )
    gl.glEnable(gl.GL_BLEND)
    gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
    texture.bind()

    def draw(points):
        order = (points[:, 1] * -16).astype(np.int16).argsort(kind="stable")
        x, y = np.rint(points[order].T).astype(np.float32)
        vertices = np.ctypeslib.as_array(quads.position).reshape(SPRITES, 4, 3)
        for corner, (dx, dy) in enumerate(corners):
            vertices[:, corner, 0], vertices[:, corner, 1] = x + dx, y + dy
        window.clear()
        with program:
            quads.draw(gl.GL_TRIANGLES)
        window.flip()

    taken = median_frame(draw)
    shown = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_bytes("RGB")
    assert np.frombuffer(shown, np.uint8).mean() > 20, "nothing was drawn"
    return taken


def main():
    with Desk() as desk:
        os.environ["DISPLAY"] = desk.display
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            ways = ours, pyglet_batch, pyglet_vertex_list
            rounds = [[pool.apply(way) for way in ways] for _ in range(ROUNDS)]
    own, *peers = medians = np.median(rounds, axis=0)
    for way, median in zip(ways, medians, strict=True):
        print(f"{way.__name__:20}{median:6.2f} ms a frame")
    judge("a frame", min(peers) / own, "times cheaper", least=TARGET)


if __name__ == "__main__":
    run(main)
