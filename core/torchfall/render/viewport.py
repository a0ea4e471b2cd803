"""The layers of one view of the world, and their way to the window.

The world is drawn at a whole multiple of its pixels into a buffer, which is then filtered down to
its place in the window, so pixels stay crisp and even at any size. Lights are added up in a small
buffer of their own, which multiplies the scene. No shader is used.
"""

import math

import numpy as np
from panda3d import core as panda

from torchfall.api.space import VIEW_HEIGHT, VIEW_WIDTH
from torchfall.render.atlas import Pixels
from torchfall.render.batch import Batch, upload
from torchfall.render.display import Display, flat_camera, flat_scene
from torchfall.render.tiles import VOID

Box = tuple[int, int, int, int]
"""Left, top, width and height, in window pixels."""

LIGHT_BUFFER, OVER_THE_INTERFACE = (256, 128), 20
GROUND, FLAT, SOLID, LIGHTING, BRIGHT = range(5)
_Blend = panda.ColorBlendAttrib


def _power_of_two(size: int) -> int:
    """The software renderer can only sample textures of such sizes."""
    return 1 << (size - 1).bit_length()


def fit_of(area: Box, whole: bool = False) -> float:
    """Window pixels to a world pixel, for the usual view to be seen whole."""
    fit = max(min(area[2] / VIEW_WIDTH, area[3] / VIEW_HEIGHT), 0.01)
    return math.floor(fit) if whole and fit >= 1 else fit


def _card(parent: panda.NodePath, texture: panda.Texture, order: int) -> panda.NodePath:
    maker = panda.CardMaker("card")
    maker.set_frame(0, 1, 0, 1)
    card = parent.attach_new_node(maker.generate())
    card.set_texture(texture)
    card.set_bin("fixed", order)
    return card


class Viewport:
    """The ground, sprite and light layers of one view, in a box of the window."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._world, self._lamps, self._screen = map(flat_scene, ("world", "lamps", "screen"))
        self._ground_texture = panda.Texture("ground")
        self._ground = _card(self._world, self._ground_texture, GROUND)
        self.flat, self.solid, self.bright = (
            Batch(self._world, display.pictures, order) for order in (FLAT, SOLID, BRIGHT)
        )
        self.lights = Batch(self._lamps, display.pictures, 0)
        self.lights.path.set_attrib(
            _Blend.make(_Blend.M_add, _Blend.O_incoming_alpha, _Blend.O_one)
        )
        self._light_buffer = display.buffers.lend(*LIGHT_BUFFER, sort=-20)
        self._light_region = self._light_buffer.make_display_region()
        self._light_lens = flat_camera(self._lamps, self._light_region)
        self._lighting = _card(self._world, self._light_buffer.get_texture(), LIGHTING)
        self._lighting.set_attrib(_Blend.make(_Blend.M_add, _Blend.O_fbuffer_color, _Blend.O_zero))
        self._region = display.output.make_display_region()
        lens = flat_camera(self._screen, self._region)
        lens.set_film_size(1, 1)
        lens.set_film_offset(0.5, 0.5)
        self._picture = _card(self._screen, self._ground_texture, 0)
        self._buffer: panda.GraphicsOutput | None = None
        self._lens = panda.OrthographicLens()
        self._arranged: tuple[object, ...] = ()
        self.box: Box = 0, 0, 1, 1
        self.size = float(VIEW_WIDTH), float(VIEW_HEIGHT)
        """How much of the world is seen."""
        self.scale = 1
        """Buffer pixels to a world pixel."""
        self._corner = 0.0, 0.0
        self._shaded: tuple[object, ...] = ()

    def arrange(self, area: Box, zoom: float = 1, whole: bool = False, fill: bool = False) -> None:
        """Fit the view into a part of the window; with `whole`, only by a whole number.

        With `fill`, more of the world is seen instead of bars beside it.
        """
        if self._arranged == (arranged := (area, zoom, whole, fill, self._display.size)):
            return
        self._arranged, fit = arranged, fit_of(area, whole)
        seen = (area[2] / fit, area[3] / fit) if fill else (VIEW_WIDTH, VIEW_HEIGHT)
        width, height = (max(1, round(side * fit)) for side in seen)
        left, top = area[0] + (area[2] - width) // 2, area[1] + (area[3] - height) // 2
        self.box = left, top, width, height
        all_x, all_y = self._display.size
        self._region.set_dimensions(
            left / all_x, (left + width) / all_x, 1 - (top + height) / all_y, 1 - top / all_y
        )
        self.scale = math.ceil(fit * zoom - 1e-6)
        used = [round(side / zoom * self.scale) for side in seen]
        self.size = used[0] / self.scale, used[1] / self.scale
        self._resize_buffer(*used)

    def show(self, is_shown: bool, *, over_the_interface: bool = False) -> None:
        """One that is hidden costs nothing to draw."""
        self._region.set_sort(OVER_THE_INTERFACE if over_the_interface else 0)
        for part in (self._region, self._buffer, self._light_buffer):
            if part:
                part.set_active(is_shown)

    def _resize_buffer(self, width: int, height: int) -> None:
        size = _power_of_two(width), _power_of_two(height)
        if self._buffer is None or tuple(self._buffer.get_size()) != size:
            if self._buffer:
                self._display.buffers.take_back(self._buffer)
            self._buffer = self._display.buffers.lend(*size, sort=-10)
            self._buffer.set_clear_color((*(part / 255 for part in VOID), 1))  # type: ignore[arg-type]
            self._world.find_all_matches("camera").detach()
            self._world_region = self._buffer.make_display_region()
            self._lens = flat_camera(self._world, self._world_region)
            self._picture.set_texture(self._buffer.get_texture(), 1)
        self._world_region.set_dimensions(0, width / size[0], 0, height / size[1])
        self._picture.set_tex_scale(
            panda.TextureStage.get_default(), width / size[0], height / size[1]
        )

    def set_ground(self, picture: Pixels, margin: int) -> None:
        height, width = picture.shape[:2]
        padded = np.zeros((_power_of_two(height), _power_of_two(width), 4), np.uint8)
        padded[:height, :width] = picture[::-1]
        upload(self._ground_texture, padded)
        stage = panda.TextureStage.get_default()
        self._ground.set_tex_scale(stage, width / padded.shape[1], height / padded.shape[0])
        self._ground.set_pos(-margin, 0, -margin)
        self._ground.set_scale(width, 1, height)

    def set_light(self, ambient: str, fade: float) -> None:
        """`fade` dims the whole picture: 0 is black."""
        red, green, blue = (part / 255 for part in bytes.fromhex(ambient[1:]))
        self._light_buffer.set_clear_color((red, green, blue, 1))
        self._picture.set_color(fade, fade, fade, 1)

    def shade_ground(self, shade: float) -> None:
        if self._shaded == (shade, self._buffer):
            return
        self._shaded = shade, self._buffer
        self._ground.set_color(shade, shade, shade, 1)
        if self._buffer:  # the ground's margin fades into this
            self._buffer.set_clear_color((*(part * shade / 255 for part in VOID), 1))  # type: ignore[arg-type]

    def look_at(self, x: float, y: float) -> None:
        width, height = self.size
        left = round((x - width / 2) * self.scale) / self.scale
        bottom = round((y - height / 2) * self.scale) / self.scale
        self._corner = left, bottom
        for lens in (self._lens, self._light_lens):
            lens.set_film_size(width, height)
            lens.set_film_offset(left + width / 2, bottom + height / 2)
        self._lighting.set_pos(left, 0, bottom)
        self._lighting.set_scale(width, 1, height)

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        left, top, width, height = self.box
        across, up = (x - self._corner[0]) / self.size[0], (y - self._corner[1]) / self.size[1]
        return left + across * width, top + (1 - up) * height

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        left, top, width, height = self.box
        across, up = (x - left) / width, 1 - (y - top) / height
        return self._corner[0] + across * self.size[0], self._corner[1] + up * self.size[1]

    def close(self) -> None:
        self._ground_texture.clear()  # Panda3D's cache of states may hold on to it for long
        self._display.output.remove_display_region(self._region)
        for buffer in (self._buffer, self._light_buffer):
            if buffer:
                self._display.buffers.take_back(buffer)
