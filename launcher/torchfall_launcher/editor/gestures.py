"""Turns what the mouse does on a sketch into strokes of the chosen tool."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from torchfall import api
from torchfall.api import Cell, Sketch
from torchfall.api.shapes import MOST_CORNERS
from torchfall.toml_statements import Keys
from torchfall_launcher.editor import regions, strokes
from torchfall_launcher.editor.context import EditorContext
from torchfall_launcher.editor.id_options import first_spawned
from torchfall_launcher.editor.naming import RulesDialog, free_name
from torchfall_launcher.editor.parsed_page import ParsedPage
from torchfall_launcher.editor.strokes import BrushSettings, Grip, Point

FINE_STEP = 0.125
FRAY = 0.6
LEFT_BUTTON, RIGHT_BUTTON = "mouse1", "mouse3"
OpenForm = Callable[[int | Keys], object]
"""Opens the form of the spawner with this number, or of the file's table at these keys."""


class Gestures:
    """The mouse stroke under way. `preview` is the sketch as that would leave it."""

    def __init__(
        self, context: EditorContext, brush: BrushSettings, parsed: ParsedPage, open_form: OpenForm
    ) -> None:
        self._context, self._brush = context, brush
        self._parsed, self._done, self._open_form = parsed, parsed.redraw, open_form
        self.preview: Sketch | None = None
        self.points: list[Cell] = []
        self._button, self._seed = "", 0
        self._grip: Grip | None = None
        self._last: object = None

    def drop(self) -> bool:
        """Returns whether a stroke was under way."""
        points, self.points, self.preview, self._last = self.points, [], None, None
        return bool(points)

    def follow(self, sketch: Sketch, palette: api.Palette, point: Point, *, is_over: bool) -> None:
        devices, tool = self._context.devices, self._brush.tool
        cell = round(point[0]), round(point[1])
        pressed = next(
            (b for b in (LEFT_BUTTON, RIGHT_BUTTON) if is_over and b in devices.pressed), ""
        )
        if pressed and not self.points:
            self._button, self._seed, self.points = pressed, secrets.randbits(32), [cell]
            self._begin(sketch, palette, point)
            pressed = ""
        if not self.points:
            return
        is_polygon = tool == "polygon" and self._button == LEFT_BUTTON
        if is_polygon:
            ends = "enter" in devices.pressed or len(self.points) == MOST_CORNERS - 1
            ends |= pressed == RIGHT_BUTTON or bool(
                pressed and cell in (self.points[0], self.points[-1])
            )
            self.points += [cell] * bool(pressed and not ends)
        else:
            ends = self._button not in devices.held
            self.points += [cell] * (cell != self.points[-1])
        if not devices.held.isdisjoint(("lshift", "rshift")):
            place = round(point[0] / FINE_STEP) * FINE_STEP, round(point[1] / FINE_STEP) * FINE_STEP
        else:
            place = cell
        points = [*self.points, cell] if is_polygon and not ends else self.points
        if self._last != (len(points), place):
            self.preview = self._result(sketch, palette, points, place)
            self._last = len(points), place
        if ends:
            result, is_left = self.preview, self._button == LEFT_BUTTON
            self.drop()
            if result and result != sketch:
                self._done(result)
            if result and tool == "region" and is_left:
                clicked = regions.region_at(sketch, cell) * (len(points) == 1)
                self._show_rules(next(iter(result.regions.keys() - sketch.regions), clicked))

    def _show_rules(self, target: int | str) -> None:
        if target != "":
            self._context.app.open(
                RulesDialog(self._context, self._parsed, target, self._open_form)
            )

    def _begin(self, sketch: Sketch, palette: api.Palette, point: Point) -> None:
        """What a click does at once ends the stroke."""
        brush, cell, is_left = self._brush, self.points[0], self._button == LEFT_BUTTON
        self._grip = strokes.grip_at(sketch, point, brush.path if brush.tool == "path" else "")
        if brush.tool == "path":
            self._begin_path(sketch, is_left=is_left)
        elif brush.tool in palette.marks and is_left:
            self._grip = brush.tool, None
        elif brush.tool == "pick" and is_left:
            self.drop()
            things = [
                e.thing for e in sketch.things if e.cell == cell and e.thing in palette.things
            ]
            brush.of_things, brush.tool = bool(things), "brush"
            brush.ink = things[-1] if things else sketch.tiles.get(cell, palette.tiles[0])
        elif brush.tool == "rules":
            self.drop()
            there = [n for n, e in enumerate(sketch.things) if e.cell == cell and not e.components]
            if is_left:
                self._show_rules(there[-1] if there else regions.region_at(sketch, cell))
        elif brush.tool == "spawner" and is_left:
            self.drop()
            cells = [each.cell for each in sketch.things if each.components]
            if cell in sketch.tiles and cell not in cells:
                path = next((n for n, (start, *_) in sketch.paths.items() if start == cell), "")
                spawner = api.Spawner(thing=first_spawned(self._context), interval=2, path=path)
                placed = api.Placement(palette.spawner, *cell, (spawner,))
                self._done(replace(sketch, things=[*sketch.things, placed]))
            if cell in sketch.tiles:
                self._open_form([*cells, cell].index(cell))

    def _begin_path(self, sketch: Sketch, *, is_left: bool) -> None:
        brush = self._brush
        if not brush.path:
            brush.path = next(name for n in count(1) if (name := f"path_{n}") not in sketch.paths)
            self._grip = None
        points = sketch.paths.get(brush.path, [])
        if is_left:
            self._grip = self._grip or (brush.path, len(points))
            return
        self.drop()
        if isinstance(self._grip, tuple):
            kept = [each for number, each in enumerate(points) if number != self._grip[1]]
            self._done(strokes.with_path(sketch, brush.path, kept))

    def _with_region(self, sketch: Sketch, under: str, points: list[Cell]) -> Sketch:
        """`under` is the region in which the stroke began."""
        start, end = points[0], points[-1]
        if self._button == RIGHT_BUTTON:
            return regions.without_region(sketch, under)
        if under and (fixed := regions.opposite_corner(sketch, under, start)):
            return regions.with_region(sketch, under, fixed, end)
        if len(points) == 1 and (under or start not in sketch.tiles):
            return sketch
        return regions.with_region(sketch, free_name(sketch, "region"), start, end)

    def _result(
        self, sketch: Sketch, palette: api.Palette, points: list[Cell], place: Point
    ) -> Sketch:
        brush, region = self._brush, regions.region_at(sketch, points[0])
        if brush.tool == "region":
            return self._with_region(sketch, region, points)
        if brush.tool == "move" and self._button == LEFT_BUTTON and self._grip is None and region:
            return regions.shifted(sketch, region, points[0], points[-1])
        if brush.tool == "erase" or self._button == RIGHT_BUTTON:
            size = brush.size if brush.tool in ("erase", "brush", "scatter") else 1
            return strokes.erased(sketch, points, size, palette.tiles[0])
        if brush.tool in ("move", "path", *palette.marks):
            return sketch if self._grip is None else strokes.moved(sketch, self._grip, place)
        if brush.tool == "roughen":
            return strokes.frayed(sketch, points[0], FRAY, self._seed)
        return strokes.painted(sketch, brush, points, self._seed)
