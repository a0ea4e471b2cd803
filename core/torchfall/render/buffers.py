"""Lends a window's offscreen buffers, and keeps them when they come back.

Panda3D does not free all of one that is removed, so each run would cost some megabytes for good.
"""

from collections import defaultdict

from panda3d import core as panda


class BufferPool:
    """A window's idle offscreen buffers, by size."""

    def __init__(self, window: panda.GraphicsOutput) -> None:
        self._window = window
        self._idle: defaultdict[tuple[int, ...], list[panda.GraphicsOutput]] = defaultdict(list)

    def _make(self, width: int, height: int) -> panda.GraphicsOutput:
        texture, colours = panda.Texture("buffer"), panda.FrameBufferProperties()
        colours.set_rgba_bits(8, 8, 8, 8)
        buffer = self._window.make_texture_buffer("buffer", width, height, texture, fbp=colours)
        texture.set_wrap_u(panda.SamplerState.WM_clamp)
        texture.set_wrap_v(panda.SamplerState.WM_clamp)
        texture.set_minfilter(panda.SamplerState.FT_linear)
        texture.set_magfilter(panda.SamplerState.FT_linear)
        buffer.set_clear_color_active(True)
        return buffer

    def lend(self, width: int, height: int, sort: int) -> panda.GraphicsOutput:
        """Those with a lower `sort` are drawn first."""
        idle = self._idle[width, height]
        buffer = idle.pop() if idle else self._make(width, height)
        buffer.set_sort(sort)
        buffer.set_active(True)
        return buffer

    def take_back(self, buffer: panda.GraphicsOutput) -> None:
        buffer.set_active(False)
        buffer.remove_all_display_regions()
        self._idle[tuple(buffer.get_size())].append(buffer)

    def close(self) -> None:
        for idle in self._idle.values():
            while idle:
                self._window.get_engine().remove_window(idle.pop())
