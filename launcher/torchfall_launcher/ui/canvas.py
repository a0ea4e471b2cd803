"""Draws the interface at the window's own resolution, in one batch, in the order asked.

A unit is a whole number of window pixels, so everything is sharp at any scale. There are always
at least 640 x 360 units when the window has that many pixels. y runs down from the top left.
Within `region`, a part of the window is the whole canvas, and a unit may end in half a pixel.
"""

import cmath
import contextlib
import functools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar, cast

import numpy as np
from panda3d import core as panda

from torchfall.render.atlas import GLOW_RADIUS, Pixels, Sprite, cut
from torchfall.render.batch import SPRITE, WHITE, Batch, Sprites, colour, pack, upload
from torchfall.render.display import Display, flat_camera, flat_scene
from torchfall.render.viewport import Box
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.font import LINE_HEIGHT, SIZE, Font
from torchfall_launcher.ui.theme import Theme

LEAST_WIDTH, LEAST_HEIGHT = 640, 360
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
KEPT_PIECES, OVERHANG = 1024, 8
_Result = TypeVar("_Result")


class Rect(NamedTuple):
    """A rectangle on the canvas, from its top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def touches(self, other: "Rect") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def holds(self, point: tuple[float, float] | None) -> bool:
        return (
            point is not None
            and self.x <= point[0] < self.right
            and self.y <= point[1] < self.bottom
        )


@functools.lru_cache(128)
def _moved(drawn: bytes, dx: float, dy: float) -> bytes:
    rows = np.frombuffer(bytearray(drawn), SPRITE)
    rows["x"] += dx
    rows["y"] -= dy
    return rows.tobytes()


def unit_for(box: Box) -> float:
    """The largest with which the whole interface fits, in halves of a pixel."""
    return max(1, min(2 * box[2] // LEAST_WIDTH, 2 * box[3] // LEAST_HEIGHT) / 2)


class Canvas:
    """Collects one frame's rectangles, sprites and text, and draws them as one batch."""

    def __init__(self, display: Display) -> None:
        self._display, self._atlas = display, display.pictures.atlas
        self.theme, self.font = Theme(self._atlas), Font(self._atlas)
        self.attach()
        self._rows = bytearray()
        self._kept: dict[str, tuple[object, bytes, object]] = {}
        self._picture: tuple[int, Pixels | None] = 0, None
        self._slices: dict[tuple[int, str], list[int]] = {}
        # Most of a frame is as it was in the last one.
        self._line = functools.lru_cache(KEPT_PIECES, typed=True)(self._lay_line)
        self._frame = functools.lru_cache(KEPT_PIECES)(self._lay_frame)
        self.unit: float = 1
        self._corner, self._region = (0, 0), ""
        self.width, self.height = float(LEAST_WIDTH), float(LEAST_HEIGHT)
        self.now = 0.0

    def attach(self) -> None:
        """To the display's window, and again whenever that is a new one."""
        root, region = flat_scene("interface"), self._display.output.make_display_region()
        region.set_sort(10)
        self._lens = flat_camera(root, region)
        self._batch = Batch(root, self._display.pictures, 1)
        self._card = root.attach_new_node(panda.CardMaker("underlay").generate())
        self._card.set_texture(panda.Texture("underlay"))
        self._card.set_bin("fixed", 0)
        self._card.hide()
        self._under: Pixels | None = None

    def begin(self, now: float, largest_unit: int = 0) -> None:
        width, height = self._display.size
        fitting = max(1, min(width // LEAST_WIDTH, height // LEAST_HEIGHT))
        self.unit, self.now = min(fitting, largest_unit or fitting), now
        self.font.unit = self.unit
        self.width, self.height = width / self.unit, height / self.unit
        self._card.hide()
        self._lens.set_film_size(self.width, self.height)
        self._lens.set_film_offset(self.width / 2, -self.height / 2)

    @contextlib.contextmanager
    def region(
        self, name: str, box: Box | None, unit: float = 0, *, clips: bool = False
    ) -> Iterator[None]:
        """With no `box`, only what is kept is apart. With `clips`, what starts outside is cut."""
        outer = self._region, self._corner, self.unit, self.width, self.height
        self._region, start = name, len(self._rows)
        if box:
            self._corner, self.unit = box[:2], unit or min(unit_for(box), self.unit)
            self.width, self.height = box[2] // self.unit, box[3] // self.unit
            self.font.unit = self.unit
        try:
            yield
        finally:
            if box:
                self._place_rows(start, outer[1], outer[2], clips=clips)
            self._region, self._corner, self.unit, self.width, self.height = outer
            self.font.unit = self.unit

    def _place_rows(self, start: int, corner: tuple[int, int], unit: float, *, clips: bool) -> None:
        """From a region's units to those of what lies around it."""
        rows = np.frombuffer(self._rows[start:], SPRITE)
        if clips:
            x, y, right, bottom = rows["x"], -rows["y"], self.width, self.height + OVERHANG
            rows = rows[(x >= -OVERHANG) & (x <= right) & (y >= -OVERHANG) & (y <= bottom)]
        for column in ("x", "y", "scale_x", "scale_y"):
            rows[column] *= self.unit / unit
        rows["x"] += (self._corner[0] - corner[0]) / unit
        rows["y"] -= (self._corner[1] - corner[1]) / unit
        self._rows[start:] = rows.tobytes()

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._corner[0]) / self.unit, (y - self._corner[1]) / self.unit

    def to_window(self, area: Rect) -> Box:
        x, y, width, height = (round(side * self.unit) for side in area)
        return x + self._corner[0], y + self._corner[1], width, height

    def end(self) -> None:
        rows, self._rows = self._rows, bytearray()
        self._batch.draw(np.frombuffer(rows, SPRITE), grid=self.unit)

    def add(self, prepared: Sprites) -> None:
        """Sprites that were laid out beforehand, with y negated."""
        self._rows += prepared.tobytes()

    @property
    def count(self) -> int:
        """How many sprites this frame has so far."""
        return len(self._rows) // SPRITE.itemsize

    def drawn(self, start: int, end: int) -> bytes:
        return bytes(self._rows[start * SPRITE.itemsize : end * SPRITE.itemsize])

    def bounds(self, drawn: bytes) -> Rect:
        rows = np.frombuffer(drawn, SPRITE)
        edges = self._atlas.measured(rows["frame"])[:, -4:]
        xs = rows["x"][:, None] + edges[:, 0::2] * rows["scale_x"][:, None]
        ys = -rows["y"][:, None] - edges[:, 1::2] * rows["scale_y"][:, None]
        return Rect(float(xs.min()), float(ys.min()), float(np.ptp(xs)), float(np.ptp(ys)))

    def fade(self, start: int, end: int, opacity: float) -> None:
        """Sprites that have been drawn, from one `count` to another."""
        size = SPRITE.itemsize
        alphas = np.frombuffer(self._rows, np.uint8)[(start + 1) * size - 1 : end * size : size]
        alphas[:] = alphas * opacity

    def take(self, start: int) -> bytes:
        """Take back all that has been drawn since a `count`."""
        taken = self.drawn(start, self.count)
        del self._rows[start * SPRITE.itemsize :]
        return taken

    def put(self, drawn: bytes, dx: float, dy: float) -> None:
        """Draw what has been taken, moved."""
        self._rows += _moved(drawn, dx, dy) if dx or dy else drawn

    def forget(self, name: str) -> None:
        """What `keep` has kept."""
        self._kept.pop(self._region + name, None)

    def keep(
        self, name: str, depends_on: tuple[object, ...], draw: Callable[[], _Result]
    ) -> _Result:
        """As `draw()`, which is called only when what it depends on has changed."""
        key, start = (*depends_on, self.font.state, self.width, self.height), len(self._rows)
        if (kept := self._kept.get(name := self._region + name)) and kept[0] == key:
            self._rows += kept[1]
            return cast(_Result, kept[2])
        result = draw()
        self._kept[name] = key, bytes(self._rows[start:]), result
        return result

    def underlay(self, pixels: Pixels, area: Rect) -> None:
        """One picture that is too large or too changeable for the atlas, under all else."""
        if pixels is not self._under:
            self._under = pixels
            upload(self._card.get_texture(), pixels[::-1])
        self._card.set_pos(area.x, 0, -area.bottom)
        self._card.set_scale(area.width, 1, area.height)
        self._card.show()

    def picture(self, pixels: Pixels, area: Rect) -> None:
        """As large as fits. It takes the last one's frame in the atlas."""
        height, width = pixels.shape[:2]
        if pixels is not self._picture[1]:
            self._picture = self._atlas.repaint(self._picture[0], pixels), pixels
        scale = min(area.width / width, area.height / height) * self.unit
        scale = (int(scale) or scale) / self.unit
        x, y = area.centre[0] - width * scale / 2, area.centre[1] - height * scale / 2
        self._rows += pack(self._picture[0], x, -y, 0, 0, scale, scale, WHITE)

    @property
    def whole(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def centred(self, width: float, height: float, down: float = 0) -> Rect:
        return Rect((self.width - width) // 2, (self.height - height) // 2 + down, width, height)

    def fill(self, area: Rect, tint: str, opacity: float = 1) -> None:
        x, y, width, height = area
        self._rows += pack(
            self._atlas.square, x, -y - height, 0, 0, width, height, colour(tint, opacity)
        )

    def outline(self, area: Rect, tint: str, opacity: float = 1) -> None:
        x, y, width, height = area
        for top in (y, y + height - 1):
            self.fill(Rect(x, top, width, 1), tint, opacity)
        for left in (x, x + width - 1):
            self.fill(Rect(left, y, 1, height), tint, opacity)

    def line(
        self, start: complex, end: complex, tint: str, opacity: float = 1, width: float = 1
    ) -> None:
        length, turn = cmath.polar((end - start).conjugate())
        corner = start.conjugate() - cmath.rect(width / 2, turn + math.pi / 2)
        look = math.degrees(turn), length, width, colour(tint, opacity)
        self._rows += pack(self._atlas.square, corner.real, corner.imag, 0, *look)

    def diamond(self, x: float, y: float, radius: float, tint: str) -> None:
        """With a dark edge."""
        for size, shade in ((radius + 1.5, theme.INK), (radius, tint)):
            side = size * math.sqrt(2)
            self._rows += pack(self._atlas.square, x, -y - size, 0, 45, side, side, colour(shade))

    def glow(self, x: float, y: float, radius: float, tint: str, opacity: float) -> None:
        scale = radius / GLOW_RADIUS
        self._rows += pack(self._atlas.glow, x, -y, 0, 0, scale, scale, colour(tint, opacity))

    def stand(
        self, sprite: Sprite, x: float, y: float, *, scale: float = 1, animation: str = "idle",
        flip: bool = False, tint: int = WHITE, phase: float = 0,
    ) -> None:  # fmt: skip
        """A sprite with its anchor on a point."""
        frame = sprite.clip(animation).frame(self.now + phase)
        self._rows += pack(frame, x, -y, 0, 0, -scale if flip else scale, scale, tint)

    def icon(
        self, sprite: Sprite | None, x: float, y: float, *, scale: float = 1, tint: int = WHITE,
        animation: str = "idle",
    ) -> None:  # fmt: skip
        """An animation's first frame, with the sprite's middle on a point."""
        if sprite:
            left, bottom, right, top = (edge * scale for edge in sprite.bounds)
            place = round(x - (left + right) / 2), -round(y + (bottom + top) / 2)
            self._rows += pack(sprite.clip(animation).first, *place, 0, 0, scale, scale, tint)

    def icon_within(self, sprite: Sprite | None, x: float, y: float, side: float) -> None:
        """As `icon`, and at half its size if it would not fit a square."""
        left, bottom, right, top = sprite.bounds if sprite else (0, 0, 0, 0)
        self.icon(sprite, x, y, scale=1 if max(right - left, top - bottom) <= side else 0.5)

    def panel(
        self, area: Rect, name: str = "ui_panel", animation: str = "idle", tint: int = WHITE
    ) -> None:
        """A frame of any size from a sprite cut in thirds: its corners stay, the rest stretches."""
        self._rows += self._frame(area, name, animation, tint)

    def _lay_frame(self, area: Rect, name: str, animation: str, tint: int) -> bytes:
        sprite = self.theme[name]
        third = sprite.sheet.frame[0] // 3
        if (key := (id(sprite), animation)) not in self._slices:
            pixels = cut(sprite.pixels, sprite.sheet, animation)[0]
            starts = range(0, 3 * third, third)
            pieces = (pixels[y : y + third, x : x + third] for y in starts for x in starts)
            self._slices[key] = [self._atlas.once(piece, (0, 0)) for piece in pieces]
        x, y, width, height = area
        columns = (x, 1), (x + third, width / third - 2), (x + width - third, 1)
        rows = (y, 1), (y + third, height / third - 2), (y + height - third, 1)
        frames = iter(self._slices[key])
        return b"".join(
            pack(next(frames), left, -top, 0, 0, wide, high, tint)
            for top, high in rows
            for left, wide in columns
        )

    def bar(self, area: Rect, part: float, tint: str, trail: float = 0) -> None:
        """`trail` is a lighter part beyond the fill, for what was only just lost."""
        self.panel(area, "ui_bar")
        inside = area.inset(2)
        for share, shade in ((trail, theme.BRIGHT), (part, tint)):
            width = math.ceil(inside.width * min(max(share, 0), 1))
            self.fill(inside._replace(width=width), shade)
        self.fill(Rect(inside.x, inside.y, width, 1), "#ffffff", 0.35)
        self.fill(Rect(inside.x, inside.bottom - 1, width, 1), theme.INK, 0.35)

    def text(
        self, text: str, x: float, y: float, tint: str = theme.BRIGHT, *,
        align: float = LEFT, scale: float = 1, opacity: float = 1,
    ) -> float:  # fmt: skip
        """One line, from its top. Returns its width. A scale is rounded down to stay sharp."""
        grain = 0.5 if self.unit % 1 else 1
        scale = max(1, scale * self.unit // grain * grain) / self.unit
        text = self.font.translator(text)
        width = self.font.width(text) * scale
        left = round((x - width * align) * self.unit) / self.unit
        self._rows += self._line(text, left, y, colour(tint, opacity), scale, self.unit)
        return width

    def _lay_line(
        self, text: str, x: float, y: float, tint: int, scale: float, unit: float
    ) -> bytes:
        return b"".join(
            pack(frame, x + pen * scale, -y, 0, 0, size * scale, size * scale, tint)
            for (frame, size, _), pen in self.font.layout(text)[0]
        )

    def label(self, text: str, area: Rect, tint: str = theme.BRIGHT, align: float = CENTRE) -> None:
        """One line in the middle of an area's height, cut short if it must be."""
        x, y = area.x + area.width * align, area.y + (area.height - SIZE + 1) // 2
        self.text(self.font.fitted(text, area.width), x, y, tint, align=align)

    def paragraph(
        self, text: str, x: float, y: float, width: float, tint: str = theme.PALE, *,
        align: float = LEFT, most_lines: int = 12,
    ) -> float:  # fmt: skip
        """Wrapped text. Returns the y below it."""
        for line in self.font.wrapped(text, width, most_lines):
            self.text(line, x + width * align, y, tint, align=align)
            y += LINE_HEIGHT
        return y
