"""The page of any file that has a sketch: its view, and the panels around that."""

import functools
import math
from random import Random

from torchfall import api
from torchfall.api import BORDER, Sketch
from torchfall.errors import Mistake
from torchfall.translatable import joined, tr
from torchfall_launcher.editor import strokes
from torchfall_launcher.editor.context import SQUARE, EditorContext, grid
from torchfall_launcher.editor.gestures import Gestures, OpenForm
from torchfall_launcher.editor.id_options import option_for
from torchfall_launcher.editor.parsed_page import ParsedPage
from torchfall_launcher.editor.pickers import NamePrompt, Picker
from torchfall_launcher.editor.sketch_view import SketchView
from torchfall_launcher.editor.toolbox import TOOLS, Toolbox
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.form import Form

TOOLS_WIDTH, INKS_WIDTH, STRIP = 48, 136, SQUARE + 4
KEPT = {
    tr("The middle"): (0.5, 0.5),
    tr("Top left"): (0, 1),
    tr("Top right"): (1, 1),
    tr("Bottom left"): (0, 0),
    tr("Bottom right"): (1, 0),
}


class SketchEditor:
    """The page on which a room is painted: its view, the toolbox and the room's commands."""

    def __init__(self, context: EditorContext, parsed: ParsedPage, open_form: OpenForm) -> None:
        self._context, self._parsed, self._open_form = context, parsed, open_form
        self._brush, self._view = strokes.BrushSettings(), SketchView(context)
        self._toolbox = Toolbox(context, self._brush)
        self.gestures = Gestures(context, self._brush, parsed, open_form)
        self._floor_plan, self._is_new = "", True

    def draw(self, sketch: Sketch, area: Rect) -> None:
        context, canvas, palette = self._context, self._context.canvas, self._parsed.palette
        if self._is_new:
            self._brush.path, self._is_new = next(iter(sketch.paths), ""), False
        tools = area._replace(width=TOOLS_WIDTH if palette.tiles else 0)
        inks_width = INKS_WIDTH if palette.tiles else 0
        inks = area._replace(x=area.right - inks_width, width=inks_width)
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
            context.explain(look, tr("The floor whose tiles it is shown with here."))
        if not palette.tiles:
            text = tr("Change this one in the program that made it.")
            canvas.label(text, strip.inset(4), theme.DIM, LEFT)
            return
        self._toolbox.draw_tools(palette, tools.inset(3))
        self._toolbox.draw_options(
            sketch, Rect(strip.x, strip.y + 1, strip.width, SQUARE), self._ask_name
        )
        height = (3 if palette.rules else 2) * (SQUARE + 2)
        commands = Rect(inks.x + 3, inks.bottom - height - 1, inks.width - 6, height - 2)
        self._toolbox.draw_inks(
            palette, plan, Rect(commands.x, inks.y + 1, commands.width, commands.y - inks.y - 6)
        )
        self._draw_commands(sketch, commands)

    def _draw_board(self, sketch: Sketch, plan: api.FloorPlan | None, area: Rect) -> None:
        context, ui, view, brush = self._context, self._context.ui, self._view, self._brush
        palette, is_over = self._parsed.palette, ui.listening and area.holds(ui.pointer)
        view.look(sketch, area, is_pointed_at=is_over)
        ui.hot("board", area)
        ui.direction = 0 if is_over else ui.direction
        point = view.to_tiles(*ui.pointer or area.centre)
        if palette.tiles and ui.listening:
            with context.attempt():
                self.gestures.follow(sketch, palette, strokes.near(sketch, point), is_over=is_over)
        shown = self.gestures.preview or self._parsed.sketch or sketch
        view.draw(shown, palette, plan, brush.path if brush.tool == "path" else "")
        wrong = {cell for problem in self._parsed.problems for cell in problem.cells}
        view.mark(wrong, theme.RED, 0.55 + 0.2 * math.sin(5 * context.canvas.now))
        view.mark(self.gestures.points if brush.tool == "polygon" else (), theme.GOLD, 0.5)
        if is_over and (cell := (round(point[0]), round(point[1]))) in sketch.tiles:
            is_sized = brush.tool in TOOLS and "size" in TOOLS[brush.tool].options
            view.mark(api.line(cell, cell, brush.size if is_sized else 1), theme.BRIGHT, 0.2)
            names = [
                option_for(context, "things", e.thing).label for e in shown.things if e.cell == cell
            ]
            place = f"{cell[0] - BORDER + 1}, {BORDER + sketch.height - cell[1]}"
            tool = self._toolbox.tools(palette).get(brush.tool) if palette.tiles else None
            context.hint = joined(
                ". ", (joined(" ", (place, *names[:2])), tool.help if tool else "")
            )

    def _draw_commands(self, sketch: Sketch, area: Rect) -> None:
        context, ui, parsed = self._context, self._context.ui, self._parsed
        (resize, settings), afresh = grid(area, 2, SQUARE)[:2], grid(area, 1, SQUARE)[1]
        if ui.button(tr("Resize"), resize):
            context.app.open(_ResizeDialog(context, sketch, parsed))
        if parsed.page.document.table and ui.button(tr("Set up"), settings):
            self._open_form(())
        if ui.button(tr("Start from..."), afresh) and parsed.document:
            ways = parsed.document.generators()
            options = [option_for(context, "room_generators", n)._replace(value=n) for n in ways]
            context.app.open(
                Picker(
                    context, tr("Start from"), options, lambda n: parsed.redraw(ways[n](Random()))
                )
            )
        if (key := parsed.palette.rules) and parsed.table:
            place, rules = grid(area, 1, SQUARE)[2], parsed.table.node((key,)).children
            context.explain(place, tr("When, if, do: all that happens in this room."))
            if ui.button(
                tr("Rules ({count})", count=len(rules)) if rules else tr("Rules"),
                place,
                key="rules",
            ):
                self._open_form((key,))
        context.explain(
            resize,
            tr(
                "It is {width} tiles wide and {height} high.",
                width=sketch.width,
                height=sketch.height,
            ),
        )
        context.explain(settings, tr("Its name, and where in the game it turns up."))
        context.explain(
            afresh, tr("Replace all of it with what a generator makes, different each time.")
        )

    def _ask_name(self) -> None:
        text = tr("Waves choose it by this name.")
        self._context.app.open(NamePrompt(self._context, tr("Rename the path"), text, self._rename))

    def _rename(self, name: str) -> None:
        sketch, old = self._parsed.sketch, self._brush.path
        assert sketch
        if name in sketch.paths:
            raise Mistake(tr("there is a path called {name} already", name=name))
        self._parsed.redraw(strokes.with_path_renamed(sketch, old, name))
        self._brush.path = name


class _ResizeDialog:
    """Asks for a room's new size, and for the corner that stays."""

    def __init__(self, context: EditorContext, sketch: Sketch, parsed: ParsedPage) -> None:
        self._context, self._sketch, self._parsed = context, sketch, parsed
        self._sides, self._kept = [str(sketch.width), str(sketch.height)], next(iter(KEPT))

    def frame(self) -> bool:
        ui, palette = self._context.ui, self._parsed.palette
        area = ui.dialog(tr("Resize"), 340, 204)
        form, (least, most) = Form(ui, area, 170), palette.sides
        self._sides = list(
            map(functools.partial(form.entry, longest=3), (tr("Width"), tr("Height")), self._sides)
        )
        self._kept = form.stepper(tr("Keep"), list(KEPT), self._kept)
        width, height = (int(each) if each.isdecimal() else 0 for each in self._sides)
        fits = least <= min(width, height) and max(width, height) <= most
        odd = [tr("Odd ones put the doors in the middle.")] * palette.doors
        sides = tr("Sides are {least} to {most} tiles.", least=least, most=most)
        form.note(joined(" ", (sides, *odd)), theme.DIM if fits else theme.RED)
        if ui.button(tr("OK"), foot(area, RIGHT), enabled=fits) or (form.entered and fits):
            with self._context.attempt():
                kept, bare = KEPT[self._kept], palette.tiles[0]
                old, new = self._sketch, strokes.resized(self._sketch, width, height, kept, bare)
                self._parsed.redraw(new)
                if lost := len(old.things) + len(old.marks) - len(new.things) - len(new.marks):
                    text = tr(
                        "What stood outside is gone: {lost} in all. Ctrl+Z brings it back.",
                        lost=lost,
                    )
                    self._context.say(text, theme.GOLD)
            return False
        return not (ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)
