"""The page of anything that has a sketch: the board, and the panels around it."""

import functools
import math
from collections.abc import Callable
from random import Random

from torchfall import api
from torchfall.api import BORDER, Sketch
from torchfall.errors import Mistake
from torchfall_launcher.editor import strokes
from torchfall_launcher.editor.board import Board
from torchfall_launcher.editor.context import SQUARE, EditorContext, grid
from torchfall_launcher.editor.gestures import Gestures
from torchfall_launcher.editor.pickers import NamePrompt, Picker
from torchfall_launcher.editor.reading import Reading
from torchfall_launcher.editor.references import option_for
from torchfall_launcher.editor.toolbox import TOOLS, Toolbox
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.form import Form

TOOLS_WIDTH, INKS_WIDTH, STRIP = 48, 136, SQUARE + 4
KEPT = {
    "The middle": (0.5, 0.5), "Top left": (0, 1), "Top right": (1, 1),
    "Bottom left": (0, 0), "Bottom right": (1, 0),
}  # fmt: skip


class Painter:
    """`open_form` gets the number of a spawner, or None for the file's own settings."""

    def __init__(
        self, context: EditorContext, reading: Reading, open_form: Callable[[int | None], object]
    ) -> None:
        self._context, self._reading, self._open_form = context, reading, open_form
        self._kit, self._board = strokes.BrushSettings(), Board(context)
        self._toolbox = Toolbox(context, self._kit)
        self.gestures = Gestures(context, self._kit, reading.redraw, open_form)
        self._floor_plan, self._is_new = "", True

    def draw(self, sketch: Sketch, area: Rect) -> None:
        context, canvas, palette = self._context, self._context.canvas, self._reading.palette
        if self._is_new:
            self._kit.path, self._is_new = next(iter(sketch.paths), ""), False
        tools = area._replace(width=TOOLS_WIDTH if palette.tiles else 0)
        inks = area._replace(x=area.right - INKS_WIDTH, width=INKS_WIDTH if palette.tiles else 0)
        inks = inks._replace(x=area.right - inks.width)
        strip = Rect(tools.right, area.y, inks.x - tools.right, STRIP)
        plans = context.registry["floor_plans"]
        plan = plans.get(self._floor_plan or palette.floor_plan) or next(iter(plans.values()), None)
        self._draw_board(
            sketch, plan, Rect(strip.x, strip.bottom, strip.width, area.height - STRIP)
        )
        for panel in (tools, inks, strip):
            canvas.fill(panel, theme.NIGHT)
        look = Rect(strip.right - 104, strip.y + 1, 100, SQUARE)
        if plan:
            chosen = context.ui.stepper(
                "look", look, list(plans), plan.id, lambda id: plans[id].name
            )
            self._floor_plan = chosen if chosen != plan.id else self._floor_plan
            context.explain(look, "The floor whose tiles it is shown with here.")
        if not palette.tiles:
            text = "Change this one in the program that made it."
            canvas.label(text, strip.inset(4), theme.DIM, LEFT)
            return
        self._toolbox.draw_tools(palette, tools.inset(3))
        self._toolbox.draw_options(
            sketch, Rect(strip.x, strip.y + 1, strip.width, SQUARE), self._ask_name
        )
        commands = Rect(
            inks.x + 3, inks.bottom - 2 * (SQUARE + 2) - 1, inks.width - 6, 2 * SQUARE + 2
        )
        self._toolbox.draw_inks(
            palette, plan, Rect(commands.x, inks.y + 1, commands.width, commands.y - inks.y - 6)
        )
        self._draw_commands(sketch, commands)

    def _draw_board(self, sketch: Sketch, plan: api.FloorPlan | None, area: Rect) -> None:
        context, ui, board, kit = self._context, self._context.ui, self._board, self._kit
        palette, is_over = self._reading.palette, ui.listening and area.holds(ui.pointer)
        board.look(sketch, area, is_pointed_at=is_over)
        ui.hot("board", area)
        ui.direction = 0 if is_over else ui.direction
        point = board.to_tiles(*ui.pointer or area.centre)
        if palette.tiles and ui.listening:
            with context.attempt():
                self.gestures.follow(sketch, palette, strokes.near(sketch, point), is_over=is_over)
        shown = self.gestures.preview or self._reading.sketch or sketch
        board.draw(shown, palette, plan, kit.path if kit.tool == "path" else "")
        wrong = {cell for problem in self._reading.problems for cell in problem.cells}
        board.mark(wrong, theme.RED, 0.55 + 0.2 * math.sin(5 * context.canvas.now))
        board.mark(self.gestures.points if kit.tool == "polygon" else (), theme.GOLD, 0.5)
        if is_over and (cell := (round(point[0]), round(point[1]))) in sketch.tiles:
            is_sized = kit.tool in TOOLS and "size" in TOOLS[kit.tool].options
            board.mark(api.line(cell, cell, kit.size if is_sized else 1), theme.BRIGHT, 0.2)
            names = [
                option_for(context, "things", e.thing).label for e in shown.things if e.cell == cell
            ]
            place = f"{cell[0] - BORDER + 1}, {BORDER + sketch.height - cell[1]}"
            tool = self._toolbox.tools(palette).get(kit.tool) if palette.tiles else None
            context.hint = f"{' '.join((place, *names[:2]))}. {tool.help if tool else ''}"

    def _draw_commands(self, sketch: Sketch, area: Rect) -> None:
        context, ui, reading = self._context, self._context.ui, self._reading
        (resize, settings), afresh = grid(area, 2, SQUARE)[:2], grid(area, 1, SQUARE)[1]
        if ui.button("Resize", resize):
            context.app.open(_Resizing(context, sketch, reading))
        if reading.page.document.table and ui.button("Set up", settings):
            self._open_form(None)
        if ui.button("Start from...", afresh) and reading.document:
            ways = reading.document.generators()
            options = [option_for(context, "room_generators", n)._replace(value=n) for n in ways]
            context.app.open(
                Picker(context, "Start from", options, lambda n: reading.redraw(ways[n](Random())))
            )
        context.explain(resize, f"It is {sketch.width} tiles wide and {sketch.height} high.")
        context.explain(settings, "Its name, and where in the game it turns up.")
        context.explain(
            afresh, "Replace all of it with what a generator makes, different each time."
        )

    def _ask_name(self) -> None:
        self._context.app.open(
            NamePrompt(
                self._context, "Rename the path", "Waves choose it by this name.", self._rename
            )
        )

    def _rename(self, name: str) -> None:
        sketch, old = self._reading.sketch, self._kit.path
        assert sketch
        if name in sketch.paths:
            raise Mistake(f"there is a path called {name} already")
        self._reading.redraw(strokes.with_path_renamed(sketch, old, name))
        self._kit.path = name


class _Resizing:
    def __init__(self, context: EditorContext, sketch: Sketch, reading: Reading) -> None:
        self._context, self._sketch, self._reading = context, sketch, reading
        self._sides, self._kept = [str(sketch.width), str(sketch.height)], next(iter(KEPT))

    def frame(self) -> bool:
        ui, palette = self._context.ui, self._reading.palette
        area = ui.dialog("Resize", 340, 204)
        form, (least, most) = Form(ui, area, 170), palette.sides
        self._sides = list(
            map(functools.partial(form.entry, longest=3), ("Width", "Height"), self._sides)
        )
        self._kept = form.stepper("Keep", list(KEPT), self._kept)
        width, height = (int(each) if each.isdecimal() else 0 for each in self._sides)
        fits = least <= min(width, height) and max(width, height) <= most
        odd = " Odd ones put the doors in the middle." * palette.doors
        form.note(f"Sides are {least} to {most} tiles.{odd}", theme.DIM if fits else theme.RED)
        if ui.button("OK", foot(area, RIGHT), enabled=fits) or (form.entered and fits):
            with self._context.attempt():
                kept, bare = KEPT[self._kept], palette.tiles[0]
                old, new = self._sketch, strokes.resized(self._sketch, width, height, kept, bare)
                self._reading.redraw(new)
                if lost := len(old.things) + len(old.marks) - len(new.things) - len(new.marks):
                    text = f"What stood outside is gone: {lost} in all. Ctrl+Z brings it back."
                    self._context.say(text, theme.GOLD)
            return False
        return not (ui.button("Cancel", foot(area, LEFT)) or ui.back)
