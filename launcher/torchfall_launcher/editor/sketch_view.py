"""The view of a sketch: the room as the game paints it, with its things, paths and marks."""

from collections.abc import Iterable
from itertools import cycle, pairwise
from math import dist
from operator import itemgetter
from typing import Any, NamedTuple

from torchfall import api
from torchfall.api import BORDER, TILE, Cell, Sketch
from torchfall.render.atlas import Pixels, Sprite
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.editor.context import EditorContext
from torchfall_launcher.editor.strokes import Point
from torchfall_launcher.editor.tile_image import TileImage
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect

ZOOMS = 0.125, 0.25, 0.375, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12
"""In window pixels for one of the room."""
PATH_TINTS = theme.BLUE, theme.GREEN, theme.ORANGE, theme.BRIGHT
SIGNS = "start", "exit"
DOTS_IN_A_TILE, PAN_STEP, NAME_HEIGHT = 3, 3, 11
LARGEST_THING = 8  # tiles; one that stands further than this outside the view is not drawn


class _Look(NamedTuple):
    """How one of a sketch's things is drawn: as a `sign`, or else by its sprite."""

    depth: tuple[bool, float]
    x: float
    y: float
    sign: str
    sprite: Sprite | None
    is_gear: bool


class SketchView:
    """Draws a room's sketch, pans and zooms it, and converts between tiles and the canvas."""

    def __init__(self, context: EditorContext) -> None:
        self._context, self._area = context, context.canvas.whole
        self._zoom: float | None = None
        """None shows the whole room."""
        self._middle, self._scale = (0.0, 0.0), 1.0
        self._held: Point | None = None
        self._ground = TileImage(context)
        self._looks: tuple[object, list[_Look]] = None, []
        self._seen: tuple[Any, object, Any] = None, None, None
        """The whole picture, which part of it is seen, and that part."""

    def to_canvas(self, x: float, y: float) -> Point:
        (left, top), side = self._area.centre, TILE * self._scale
        return left // 1 + (x - self._middle[0]) * side, top // 1 - (y - self._middle[1]) * side

    def to_tiles(self, x: float, y: float) -> Point:
        (left, top), side = self._area.centre, TILE * self._scale
        return self._middle[0] + (x - left // 1) / side, self._middle[1] - (y - top // 1) / side

    def square(self, cell: Point) -> Rect:
        return Rect(*self.to_canvas(cell[0] - 0.5, cell[1] + 0.5), *[TILE * self._scale] * 2)

    def look(self, sketch: Sketch, area: Rect, *, is_pointed_at: bool) -> None:
        """The wheel zooms; the middle button and the arrows move the view."""
        ui, devices, unit = self._context.ui, self._context.devices, self._context.canvas.unit
        fit = min(area.width / (sketch.width + 1), area.height / (sketch.height + 2)) * unit / TILE
        whole = max((each for each in ZOOMS if each <= fit), default=ZOOMS[0])
        if self._zoom is None:
            self._middle = BORDER + (sketch.width - 1) / 2, BORDER + (sketch.height - 1) / 2
        self._area, self._scale = area, (self._zoom or whole) / unit
        if not (ui.pointer and is_pointed_at):
            self._held = None
            return
        under = self.to_tiles(*ui.pointer)
        self._held = (self._held or under) if "mouse2" in devices.held else None
        if step := ui.scrolled(area):
            index = min(max(ZOOMS.index(self._zoom or whole) + step, 0), len(ZOOMS) - 1)
            self._zoom = ZOOMS[index] if ZOOMS[index] > whole else None
            self._scale = (self._zoom or whole) / unit
        if self._zoom:
            (x, y), now = self._held or under, self.to_tiles(*ui.pointer)
            x += self._middle[0] - now[0] + PAN_STEP * ui.direction.real
            y += self._middle[1] - now[1] - PAN_STEP * ui.direction.imag
            x = min(max(x, BORDER), BORDER + sketch.width)
            y = min(max(y, BORDER), BORDER + sketch.height)
            self._middle = round(x * TILE) / TILE, round(y * TILE) / TILE

    def draw(
        self, sketch: Sketch, palette: api.Palette, floor_plan: api.FloorPlan | None, path: str
    ) -> None:
        canvas = self._context.canvas
        self._draw_ground(self._ground.picture(sketch, palette, floor_plan))
        self._draw_grid(sketch)
        for corners in sketch.regions.values():
            self._draw_region(corners)
        self._draw_things(sketch)
        for (name, points), tint in zip(sketch.paths.items(), cycle(PATH_TINTS)):
            self._draw_path(name, points, theme.GOLD if name == path else tint)
        for name, cell in sketch.marks.items():
            self._draw_sign(name if name in SIGNS else "pick", cell)
        self._draw_names(sketch)
        text = (
            tr("Arrows or the middle button move the view") if self._zoom else tr("The wheel zooms")
        )
        corner = Rect(self._area.x, self._area.bottom - 14, canvas.font.width(text) + 8, 14)
        canvas.fill(corner, theme.INK, 0.8)
        canvas.label(text, corner, theme.DIM)

    def _draw_ground(self, picture: Pixels) -> None:
        """Only the pixels that are seen, since a large room has four million."""
        canvas, scale, area = self._context.canvas, self._scale, self._area
        left, bottom = self.to_canvas(-0.5, -0.5)
        top, step = bottom - len(picture) * scale, max(1, int(1 / (scale * canvas.unit)))
        rows, columns = (
            slice(max(0, int((low - start) / scale)), int((high - start) / scale) + step, step)
            for low, high, start in ((area.y, area.bottom, top), (area.x, area.right, left))
        )
        if self._seen[0] is not picture or self._seen[1] != (rows, columns):
            self._seen = picture, (rows, columns), picture[rows, columns]
        height, width = (side * step * scale for side in self._seen[2].shape[:2])
        place = Rect(left + columns.start * scale, top + rows.start * scale, width, height)
        canvas.underlay(self._seen[2], place)

    def _draw_grid(self, sketch: Sketch) -> None:
        canvas, side = self._context.canvas, TILE * self._scale
        left, top, *_ = self.square((BORDER, BORDER + sketch.height - 1))
        whole, thin = Rect(left, top, sketch.width * side, sketch.height * side), 1 / canvas.unit
        for n in range(sketch.width + 1) if side >= TILE / 2 else ():
            canvas.fill(whole._replace(x=left + n * side, width=thin), theme.BRIGHT, 0.08)
        for n in range(sketch.height + 1) if side >= TILE / 2 else ():
            canvas.fill(whole._replace(y=top + n * side, height=thin), theme.BRIGHT, 0.08)

    def _look_of(self, placed: api.Placement) -> _Look:
        art = self._context.art
        thing, sprite = art.find("things", placed.thing), art.of("things", placed.thing)
        works = any(art.find("things", getattr(part, "thing", "")) for part in placed.components)
        sign = "spawner" if works else "warning" if placed.components or not sprite else ""
        is_flat = getattr(thing, "flat", False)
        depth = not is_flat, 0 if is_flat else -placed.y
        return _Look(depth, placed.x, placed.y, sign, sprite, isinstance(thing, api.Gear))

    def _draw_things(self, sketch: Sketch) -> None:
        canvas, scale = self._context.canvas, self._scale
        if self._looks[0] != (known := (sketch.things, self._context.registry)):
            self._looks = known, sorted(map(self._look_of, sketch.things), key=itemgetter(0))
        self._looks = known, self._looks[1]  # the very same objects are compared at once
        (left, top), side, seen = self.to_canvas(0, 0), TILE * scale, self._area
        left_most, top_most, width, height = seen.inset(-LARGEST_THING * side)
        for _, across, up, sign, sprite, is_gear in self._looks[1]:
            x, y = left + across * side, top - up * side
            if not (0 < x - left_most < width and 0 < y - top_most < height):
                continue
            if sign or not sprite:
                self._draw_sign(sign, (across, up))
            elif is_gear:
                canvas.icon(sprite, x, y, scale=scale)
            else:
                canvas.stand(sprite, x, y, scale=scale, phase=across)

    def _draw_region(self, corners: tuple[Cell, Cell]) -> None:
        (west, south), (east, north) = corners
        first, last = self.square((west, north)), self.square((east, south))
        area = Rect(first.x, first.y, last.right - first.x, last.bottom - first.y)
        self._context.canvas.fill(area, theme.PURPLE, 0.16)
        self._context.canvas.outline(area, theme.PURPLE, 0.9)

    def _draw_names(self, sketch: Sketch) -> None:
        """A region's is over it. Of things that share one and stand together, the lowest has it."""
        named = {(each.name, *each.cell) for each in sketch.things if each.name}
        for name, x, y in sorted(named):
            if {(name, x, y - 1), (name, x - 1, y)}.isdisjoint(named):
                self._draw_name(name, *self.to_canvas(x, y - 0.5), theme.BRIGHT)
        for name, ((west, _), (east, north)) in sketch.regions.items():
            middle, top = self.to_canvas((west + east) / 2, north + 0.5)
            self._draw_name(name, middle, top - NAME_HEIGHT, theme.PURPLE)

    def _draw_name(self, name: str, x: float, y: float, tint: str) -> None:
        canvas = self._context.canvas
        width = canvas.font.width(name := plain(name)) + 4
        canvas.fill(plate := Rect(x - width // 2, y, width, NAME_HEIGHT), theme.INK, 0.7)
        canvas.label(name, plate, tint)

    def _draw_sign(self, name: str, cell: Point) -> None:
        self._context.canvas.fill(self.square(cell), theme.INK, 0.5)
        self._context.sign(name, *self.square(cell).centre, scale=max(self._scale, 0.5))

    def _draw_path(self, name: str, points: list[Point], tint: str) -> None:
        canvas, places = self._context.canvas, [self.to_canvas(*each) for each in points]
        for (start, goal), length in zip(
            pairwise(places), map(dist, points, points[1:]), strict=True
        ):
            for step in range(steps := round(length * DOTS_IN_A_TILE)):
                part = (step + canvas.now * 2 % 1) / steps  # the dots march the way it leads
                x, y = (a + (b - a) * part for a, b in zip(start, goal, strict=True))
                canvas.fill(Rect(x - 1, y - 1, 2, 2), tint)
        for x, y in places:
            canvas.fill(Rect(x - 3, y - 3, 6, 6), theme.INK)
            canvas.fill(Rect(x - 2, y - 2, 4, 4), tint)
        if tint == theme.GOLD:
            canvas.text(plain(name), places[0][0], places[0][1] - 14, tint, align=CENTRE)

    def mark(self, cells: Iterable[Cell], tint: str, opacity: float) -> None:
        for square in map(self.square, cells):
            self._context.canvas.fill(square, tint, opacity / 2)
            self._context.canvas.outline(square, tint, min(1, 2 * opacity))
