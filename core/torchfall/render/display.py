"""A window, or an offscreen stand-in for one, without ShowBase and its globals."""

import os
import sys

import numpy as np
from panda3d import core as panda
from PIL import Image

from torchfall.bundled import bundle_folder
from torchfall.errors import Mistake
from torchfall.render.batch import AtlasTexture
from torchfall.render.buffers import BufferPool

NO_DISPLAY = (
    "there is no display to open a window on. Without one, `torchfall serve` hosts a game"
    " and `torchfall simulate` lets bots play one"
)
FRAME_HEIGHT = 80  # of a title bar and a task bar together
SOFTWARE_TEXTURE_SIDE = 4096
CLOSE_REQUEST = "close-request"
_CONFIGURATION = """
notify-level error
notify-level-device fatal
textures-power-2 none
prefer-parasite-buffer false
dpi-aware true
print-pipe-types false
"""


def flat_scene(name: str) -> panda.NodePath:
    """The root of a scene that is drawn in the order of its bins, from both sides."""
    root = panda.NodePath(name)
    root.set_depth_test(False)
    root.set_depth_write(False)
    root.set_two_sided(True)
    return root


def flat_camera(root: panda.NodePath, region: panda.DisplayRegion) -> panda.OrthographicLens:
    lens = panda.OrthographicLens()
    lens.set_near_far(-1, 1)
    region.set_camera(root.attach_new_node(panda.Camera("camera", lens)))
    return lens


def _fitted(size: tuple[int, int], desktop: tuple[int, int]) -> tuple[int, int]:
    """Made smaller, in its own proportions, if the desktop has no room for it and its frame."""
    share = min(1, desktop[0] / size[0], max(desktop[1] - FRAME_HEIGHT, 1) / size[1])
    return round(size[0] * share), round(size[1] * share)


class Display:
    """A Panda3D window and its atlas texture.

    With `offscreen`, the software renderer draws into memory, and no display is needed.
    """

    def __init__(
        self, size: tuple[int, int], *, offscreen: bool = False, vsync: bool = True
    ) -> None:
        panda.load_prc_file_data("torchfall", _CONFIGURATION)
        # With DISPLAY unset, Panda3D would try somebody's display :0.
        if not (offscreen or sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY")):
            raise Mistake(NO_DISPLAY)
        pipes = panda.GraphicsPipeSelection.get_global_ptr()
        if offscreen:
            # It complains of `textures-power-2` for each buffer, though all have such sizes.
            panda.load_prc_file_data("offscreen", "notify-level-display fatal")
            pipe = pipes.make_pipe("TinyOffscreenGraphicsPipe", "p3tinydisplay")
        else:
            pipe = pipes.make_module_pipe("pandagl")
        if pipe is None or not pipe.is_valid():
            raise Mistake(f"{NO_DISPLAY} (if there is a display, OpenGL is missing)")
        self.engine, self.pictures = panda.GraphicsEngine(), AtlasTexture()
        self._pipe, self._offscreen, self._windowed_size = pipe, offscreen, size
        if not offscreen and min(desktop := self._desktop) > 0:
            self._windowed_size = _fitted(size, desktop)
        self._open(vsync)

    def _open(self, vsync: bool) -> None:
        panda.ConfigVariableBool("sync-video").value = vsync
        pipe, offscreen, size = self._pipe, self._offscreen, self._windowed_size
        colours = panda.FrameBufferProperties()
        colours.rgb_color, colours.back_buffers = True, 0 if offscreen else 1
        colours.set_rgba_bits(8, 8, 8, 0)
        window = panda.WindowProperties(size=size, title="Torchfall", cursor_hidden=True)
        if (bundle := bundle_folder()) and (icon := bundle / "python" / "icon.ico").is_file():
            window.icon_filename = panda.Filename.from_os_specific(str(icon))
        kind = pipe.BF_refuse_window if offscreen else pipe.BF_require_window
        output = self.engine.make_output(pipe, "torchfall", 0, colours, window, kind)
        self.engine.open_windows()
        if output is None or not output.is_valid():
            raise Mistake("a window could not be opened: Torchfall needs OpenGL 2.1")
        self.output: panda.GraphicsOutput = output
        self.buffers = BufferPool(output)
        self.pictures.limit(
            SOFTWARE_TEXTURE_SIDE if offscreen else output.get_gsg().max_texture_dimension
        )
        self.window = output if isinstance(output, panda.GraphicsWindow) else None
        if self.window:
            self.window.set_close_request_event(CLOSE_REQUEST)
        output.set_clear_color((0, 0, 0, 1))
        output.set_clear_color_active(True)

    def reopen(self, *, vsync: bool) -> None:
        """Panda3D sets vsync only as a window opens. What drew in the old one attaches anew."""
        if self.window and not self.window.is_fullscreen():
            self._windowed_size = self.size
        self.buffers.close()
        self.engine.remove_window(self.output)
        self._open(vsync)

    @property
    def size(self) -> tuple[int, int]:
        return max(1, self.output.get_x_size()), max(1, self.output.get_y_size())

    @property
    def driver(self) -> str:
        card = self.output.get_gsg()
        return f"{card.driver_renderer}, OpenGL {card.driver_version}"

    @property
    def _desktop(self) -> tuple[int, int]:
        return self._pipe.get_display_width(), self._pipe.get_display_height()

    def has_room_for(self, size: tuple[int, int]) -> bool:
        desktop = self._desktop
        return self._offscreen or (size[0] <= desktop[0] and size[1] <= desktop[1])

    def configure(self, size: tuple[int, int] | None, fullscreen: bool) -> None:
        """Full screen is at the desktop's own size. Leaving it restores the window's."""
        if self.window is None:
            return
        if size or (fullscreen and not self.window.is_fullscreen()):
            self._windowed_size = size or self.size
        wanted = self._desktop if fullscreen else self._windowed_size
        self.window.request_properties(panda.WindowProperties(size=wanted, fullscreen=fullscreen))

    def show_frame(self) -> bool:
        """Draw everything. True if the user has asked for the window to close."""
        self.pictures.sync()
        self.engine.render_frame()
        panda.TransformState.garbage_collect()
        panda.RenderState.garbage_collect()
        queue, closing = panda.EventQueue.get_global_event_queue(), False
        while not queue.is_queue_empty():
            closing |= queue.dequeue_event().name == CLOSE_REQUEST
        return closing

    def screenshot(self) -> Image.Image:
        texture = self.output.get_screenshot()
        pixels = np.frombuffer(bytes(texture.get_ram_image_as("RGB")), np.uint8)
        return Image.fromarray(pixels.reshape(texture.get_y_size(), -1, 3)[::-1])

    def close(self) -> None:
        self.engine.remove_all_windows()
