"""The panels around a sketch: the tools, their settings, and the tiles and things to paint."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from torchfall import api
from torchfall.api import Sketch
from torchfall.api.shapes import THICKEST
from torchfall.render.atlas import Sprite
from torchfall.translatable import joined, tr
from torchfall_launcher.editor.context import SQUARE, EditorContext, grid
from torchfall_launcher.editor.id_options import option_for
from torchfall_launcher.editor.pickers import Picker
from torchfall_launcher.editor.sketch_view import SIGNS
from torchfall_launcher.editor.strokes import BrushSettings
from torchfall_launcher.editor.toml_form_model import spoken
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import RIGHT, Rect


class Tool(NamedTuple):
    """A painting tool's shortcut key, its line of help, and the brush settings that it uses."""

    key: str
    help: str
    options: tuple[str, ...] = ()


_SHAPED = "filled", "rough"
TOOLS = {
    "brush": Tool("b", tr("Drag to paint. The right button erases."), ("size",)),
    "line": Tool("l", tr("Drag from one end to the other."), ("size", "rough")),
    "rectangle": Tool("r", tr("Drag from corner to corner."), _SHAPED),
    "circle": Tool("c", tr("Drag from the middle to the rim."), _SHAPED),
    "polygon": Tool("p", tr("Click each corner, and the last one twice."), _SHAPED),
    "fill": Tool("f", tr("Click a patch to paint all of it.")),
    "scatter": Tool(
        "s", tr("Drag to sprinkle the mix that is counted on the right."), ("size", "share")
    ),
    "roughen": Tool("u", tr("Click a patch to make its edge ragged.")),
    "move": Tool(
        "m", tr("Drag a thing, a region or a path's point. With Shift, it goes between tiles.")
    ),
    "erase": Tool(
        "e", tr("Drag from a thing to take things away, or else to clear tiles."), ("size",)
    ),
    "pick": Tool("i", tr("Click to paint with what is there.")),
    "spawner": Tool("n", tr("Click to place a spawner, or to set one up.")),
    "path": Tool(
        "a",
        tr("Click to add a point, drag to move one. The right button takes one out."),
        ("path",),
    ),
    "region": Tool(
        "g", tr("Drag out a region for rules, or drag a corner. The right button removes.")
    ),
    "rules": Tool("t", tr("Click a thing or a region, to name it and give it rules.")),
}
INKED = "brush", "line", "rectangle", "circle", "polygon", "fill", "scatter"
SHARES, ROUGHS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0), (0, 0.3, 0.6, 1.0)
OPTION_WIDTH, MOST_WEIGHT = 130, 9


def placing(mark: str) -> str:
    known = {
        "start": tr("Click to put the start there."),
        "exit": tr("Click to put the exit there."),
    }
    return known.get(mark) or tr("Click to put {mark} there.", mark=mark)


class Toolbox:
    """The panels that choose the tool, its settings, and the tile or thing to paint with."""

    def __init__(self, context: EditorContext, brush: BrushSettings) -> None:
        self._context, self._brush = context, brush
        self._pages = {False: 0, True: 0}

    def tools(self, palette: api.Palette) -> dict[str, Tool]:
        absent = {"spawner": not palette.spawner, "path": not palette.paths}
        absent |= dict.fromkeys(("region", "rules"), not palette.rules)
        marks = {name: Tool("", placing(name)) for name in palette.marks}
        return {name: tool for name, tool in TOOLS.items() if not absent.get(name)} | marks

    def draw_tools(self, palette: api.Palette, area: Rect) -> None:
        context, brush = self._context, self._brush
        typed = [each.lower() for each in context.devices.strokes if context.ui.listening]
        for (name, tool), place in zip(
            self.tools(palette).items(), grid(area, 2, SQUARE), strict=False
        ):
            hint = joined(
                ". ", (spoken(name) + f" ({tool.key.upper()})" * bool(tool.key), tool.help)
            )
            sign = name if name in (*TOOLS, *SIGNS) else "pick"
            pressed = context.choice(f"tool {name}", place, sign, hint, chosen=brush.tool == name)
            if pressed or tool.key in typed:
                brush.tool = name

    def draw_options(self, sketch: Sketch, area: Rect, rename: Callable[[], object]) -> None:
        ui, brush = self._context.ui, self._brush
        options = TOOLS[brush.tool].options if brush.tool in TOOLS else ()
        places = (
            area._replace(x=area.x + n * (OPTION_WIDTH + 2), width=OPTION_WIDTH) for n in range(3)
        )
        if "size" in options:
            brush.size = ui.stepper(
                "size",
                next(places),
                range(1, THICKEST + 1),
                brush.size,
                lambda size: tr("{size} wide", size=size),
            )
        if "filled" in options:
            names = {True: tr("Filled"), False: tr("Outline")}
            brush.filled = ui.stepper(
                "filled", next(places), list(names), brush.filled, names.__getitem__
            )
        if "rough" in options:
            edges = dict(
                zip(ROUGHS, (tr("Smooth"), tr("Worn"), tr("Rough"), tr("Ragged")), strict=True)
            )
            brush.rough = ui.stepper("rough", next(places), ROUGHS, brush.rough, edges.__getitem__)
        if "share" in options:
            brush.share = ui.stepper(
                "share",
                next(places),
                SHARES,
                brush.share,
                lambda share: tr("{share} of tiles", share=f"{share:.0%}"),
            )
        if "path" in options:
            paths, known = [*sketch.paths, ""], brush.path in sketch.paths
            chosen = ui.stepper(
                "path", next(places), paths, brush.path * known, lambda n: n or tr("A new path")
            )
            brush.path = chosen if chosen != brush.path * known else brush.path
            if known and ui.button(tr("Rename"), next(places)._replace(width=70)):
                rename()

    def _look(self, ink: str, floor_plan: api.FloorPlan | None) -> tuple[Sprite | None, str]:
        kind, art = "things" if self._brush.of_things else "tiles", self._context.art
        option = option_for(self._context, kind, ink)
        about = (
            joined(". ", (option.label, option.help))
            if ":" in ink
            else tr("{tile}, as each floor has it.", tile=spoken(ink))
        )
        return art.of(kind, art.tile(ink, floor_plan)), about

    def _take(self, ink: str, step: int = 1) -> None:
        brush = self._brush
        brush.ink, brush.tool = ink, brush.tool if brush.tool in INKED else "brush"
        if brush.tool == "scatter":
            brush.mix[ink] = min(max(brush.mix[ink] + step, 0), MOST_WEIGHT)

    def draw_inks(self, palette: api.Palette, floor_plan: api.FloorPlan | None, area: Rect) -> None:
        context, ui, brush = self._context, self._context.ui, self._brush
        before = tr("Things") if brush.of_things else tr("Tiles")
        tab = ui.tabs((tr("Tiles"), tr("Things")), before, area._replace(height=SQUARE))
        if brush.of_things != (tab == "Things" and bool(palette.things)):
            brush.of_things, brush.tool = (
                not brush.of_things,
                brush.tool if brush.tool in INKED else "brush",
            )
        inks = palette.things if brush.of_things else palette.tiles
        inks = tuple(sorted(inks, key=lambda ink: ":" in context.short(ink)))
        if brush.ink not in inks:
            brush.ink = inks[0] if brush.of_things else inks[min(1, len(inks) - 1)]
            brush.mix.clear()
        shown = Rect(area.x, area.y + SQUARE + 5, area.width, area.height - 2 * SQUARE - 7)
        places, page = grid(shown, 5, 25, 1), self._pages[brush.of_things]
        for ink, place in zip(inks[page * len(places) :], places, strict=False):
            sprite, hint = self._look(ink, floor_plan)
            is_mixed = brush.tool == "scatter"
            hint = (
                joined(" ", (hint, tr("Click for more of it, right-click for less.")))
                if is_mixed
                else hint
            )
            if context.choice(f"ink {ink}", place, sprite, hint, chosen=ink == brush.ink):
                self._take(ink)
            elif ui.listening and place.holds(ui.pointer) and "mouse3" in context.devices.pressed:
                self._take(ink, -1)
            if is_mixed and brush.mix[ink]:
                ui.canvas.text(
                    str(brush.mix[ink]), place.right - 2, place.bottom - 10, theme.GOLD, align=RIGHT
                )
        find, pager = grid(Rect(area.x, area.bottom - SQUARE, area.width, SQUARE), 2, SQUARE)
        if ui.button(tr("Find"), find):
            kind = "things" if brush.of_things else "tiles"
            options = [option_for(context, kind, ink)._replace(value=ink) for ink in inks]
            jump = functools.partial(self._find, inks, len(places))
            context.app.open(Picker(context, tab, options, jump))
        self._pages[brush.of_things] = ui.pager(
            "inks", pager, page, len(inks), len(places), of=shown
        )

    def _find(self, inks: tuple[str, ...], page_size: int, ink: str) -> None:
        self._take(ink)
        self._pages[self._brush.of_things] = inks.index(ink) // page_size
