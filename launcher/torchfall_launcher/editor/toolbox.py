"""The panels around the board: tools, how the one in hand is set, and what it paints with."""

from collections.abc import Callable
from typing import NamedTuple

from torchfall import api
from torchfall.api import Sketch
from torchfall.api.shapes import THICKEST
from torchfall.render.atlas import Sprite
from torchfall_launcher.editor.board import SIGNS
from torchfall_launcher.editor.context import SQUARE, EditorContext, grid
from torchfall_launcher.editor.pickers import Picker
from torchfall_launcher.editor.references import option_for
from torchfall_launcher.editor.strokes import BrushSettings
from torchfall_launcher.editor.toml_form_model import spoken
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import RIGHT, Rect


class Tool(NamedTuple):
    key: str
    help: str
    options: tuple[str, ...] = ()


_SHAPED = "filled", "rough"
TOOLS = {
    "brush": Tool("b", "Drag to paint. The right button erases.", ("size",)),
    "line": Tool("l", "Drag from one end to the other.", ("size", "rough")),
    "rectangle": Tool("r", "Drag from corner to corner.", _SHAPED),
    "circle": Tool("c", "Drag from the middle to the rim.", _SHAPED),
    "polygon": Tool("p", "Click each corner, and the last one twice.", _SHAPED),
    "fill": Tool("f", "Click a patch to paint all of it."),
    "scatter": Tool(
        "s", "Drag to sprinkle the mix that is counted on the right.", ("size", "share")
    ),
    "roughen": Tool("u", "Click a patch to make its edge ragged."),
    "move": Tool("m", "Drag a thing, or a path's point. With Shift, it goes between tiles."),
    "erase": Tool("e", "Drag from a thing to take things away, or else to clear tiles.", ("size",)),
    "pick": Tool("i", "Click to paint with what is there."),
    "spawner": Tool("n", "Click to place a spawner, or to set one up."),
    "path": Tool(
        "a", "Click to add a point, drag to move one. The right button takes one out.", ("path",)
    ),
}
INKED = "brush", "line", "rectangle", "circle", "polygon", "fill", "scatter"
SHARES, ROUGHS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0), (0, 0.3, 0.6, 1.0)
OPTION_WIDTH, MOST_WEIGHT = 130, 9


class Toolbox:
    def __init__(self, context: EditorContext, kit: BrushSettings) -> None:
        self._context, self._kit = context, kit
        self._pages = {False: 0, True: 0}

    def tools(self, palette: api.Palette) -> dict[str, Tool]:
        absent = {"spawner": not palette.spawner, "path": not palette.paths}
        marks = {name: Tool("", f"Click to put the {name} there.") for name in palette.marks}
        return {name: tool for name, tool in TOOLS.items() if not absent.get(name)} | marks

    def draw_tools(self, palette: api.Palette, area: Rect) -> None:
        context, kit = self._context, self._kit
        typed = [each.lower() for each in context.devices.strokes if context.ui.listening]
        for (name, tool), place in zip(
            self.tools(palette).items(), grid(area, 2, SQUARE), strict=False
        ):
            hint = f"{spoken(name)}{f' ({tool.key.upper()})' * bool(tool.key)}. {tool.help}"
            sign = name if name in (*TOOLS, *SIGNS) else "pick"
            if (
                context.square(f"tool {name}", place, sign, hint, chosen=kit.tool == name)
                or tool.key in typed
            ):
                kit.tool = name

    def draw_options(self, sketch: Sketch, area: Rect, rename: Callable[[], object]) -> None:
        ui, kit = self._context.ui, self._kit
        options = TOOLS[kit.tool].options if kit.tool in TOOLS else ()
        places = (
            area._replace(x=area.x + n * (OPTION_WIDTH + 2), width=OPTION_WIDTH) for n in range(3)
        )
        if "size" in options:
            kit.size = ui.stepper(
                "size", next(places), range(1, THICKEST + 1), kit.size, "{} wide".format
            )
        if "filled" in options:
            names = {True: "Filled", False: "Outline"}
            kit.filled = ui.stepper(
                "filled", next(places), list(names), kit.filled, names.__getitem__
            )
        if "rough" in options:
            edges = dict(zip(ROUGHS, ("Smooth", "Worn", "Rough", "Ragged"), strict=True))
            kit.rough = ui.stepper("rough", next(places), ROUGHS, kit.rough, edges.__getitem__)
        if "share" in options:
            kit.share = ui.stepper(
                "share", next(places), SHARES, kit.share, "{:.0%} of tiles".format
            )
        if "path" in options:
            paths, known = [*sketch.paths, ""], kit.path in sketch.paths
            chosen = ui.stepper(
                "path", next(places), paths, kit.path * known, lambda n: n or "A new path"
            )
            kit.path = chosen if chosen != kit.path * known else kit.path
            if known and ui.button("Rename", next(places)._replace(width=70)):
                rename()

    def _look(self, ink: str, floor_plan: api.FloorPlan | None) -> tuple[Sprite | None, str]:
        kind, art = "things" if self._kit.of_things else "tiles", self._context.art
        option = option_for(self._context, kind, ink)
        return (
            art.of(kind, art.tile(ink, floor_plan)),
            f"{option.label}. {option.help}"
            if ":" in ink
            else f"{option.label}, as each floor has it.",
        )

    def _take(self, ink: str, step: int = 1) -> None:
        kit = self._kit
        kit.ink, kit.tool = ink, kit.tool if kit.tool in INKED else "brush"
        if kit.tool == "scatter":
            kit.mix[ink] = min(max(kit.mix[ink] + step, 0), MOST_WEIGHT)

    def draw_inks(self, palette: api.Palette, floor_plan: api.FloorPlan | None, area: Rect) -> None:
        context, ui, kit = self._context, self._context.ui, self._kit
        tab = ui.tabs(
            ("Tiles", "Things"),
            "Things" if kit.of_things else "Tiles",
            area._replace(height=SQUARE),
        )
        if kit.of_things != (tab == "Things" and bool(palette.things)):
            kit.of_things, kit.tool = not kit.of_things, kit.tool if kit.tool in INKED else "brush"
        inks = palette.things if kit.of_things else palette.tiles
        inks = tuple(sorted(inks, key=lambda ink: ":" in context.short(ink)))
        if kit.ink not in inks:
            kit.ink = inks[0] if kit.of_things else inks[min(1, len(inks) - 1)]
            kit.mix.clear()
        folders = Rect(area.x, area.y + SQUARE + 5, area.width, area.height - 2 * SQUARE - 7)
        places, page = grid(folders, 5, 25, 1), self._pages[kit.of_things]
        for ink, place in zip(inks[page * len(places) :], places, strict=False):
            sprite, hint = self._look(ink, floor_plan)
            is_mixed = kit.tool == "scatter"
            hint = f"{hint} Click for more of it, right-click for less." if is_mixed else hint
            if context.square(f"ink {ink}", place, sprite, hint, chosen=ink == kit.ink):
                self._take(ink)
            elif ui.listening and place.holds(ui.pointer) and "mouse3" in context.devices.pressed:
                self._take(ink, -1)
            if is_mixed and kit.mix[ink]:
                ui.canvas.text(
                    str(kit.mix[ink]), place.right - 2, place.bottom - 10, theme.GOLD, align=RIGHT
                )
        find, pager = grid(Rect(area.x, area.bottom - SQUARE, area.width, SQUARE), 2, SQUARE)
        if ui.button("Find", find):
            kind = "things" if kit.of_things else "tiles"
            options = [option_for(context, kind, ink)._replace(value=ink) for ink in inks]
            context.app.open(
                Picker(
                    context,
                    tab,
                    options,
                    lambda ink: self._find(ink, inks.index(ink) // len(places)),
                )
            )
        self._pages[kit.of_things] = ui.pager(
            "inks", pager, page, len(inks), len(places), of=folders
        )

    def _find(self, ink: str, page: int) -> None:
        self._take(ink)
        self._pages[self._kit.of_things] = page
