"""A sprite beside its form, enlarged and moving. Its hit boxes are drawn on it with the mouse."""

from typing import Any

from torchfall import api
from torchfall.render.atlas import Sprite
from torchfall.translatable import english, tr
from torchfall_launcher.editor.context import SQUARE, EditorContext
from torchfall_launcher.editor.toml_form_model import Node, spoken
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect

LARGEST_SCALE = 6
USUAL = ""
_SIDES = "x", "y", "width", "height"


def _hit_box_above(node: Node | None) -> Node | None:
    while node and node.declaration is not api.HitBox:
        node = node.parent
    return node


def _box_node(hit_box: Node, animation: str) -> Node:
    parts = {each.name: each for each in hit_box.children}
    return parts["states"].entry(animation) if animation else parts["box"]


def _animation_name(name: str) -> str:
    return english(spoken(name)) or tr("Usual box")


def _whole(number: float) -> float:
    return int(number) if number == int(number) else number


class SpritePreview:
    """An animated sprite beside a form, on which hit boxes are dragged out."""

    def __init__(self, context: EditorContext) -> None:
        self._context, self._animation = context, USUAL
        self._chosen: dict[bool, str] = {}
        """The animation for hit boxes, and the one for merely looking."""
        self._corner: tuple[int, int] | None = None

    def draw(self, sprite: Sprite | None, node: Node, area: Rect) -> None:
        canvas, ui = self._context.canvas, self._context.ui
        stage = Rect(area.x, area.y + SQUARE + 4, area.width, area.width)
        canvas.fill(stage, theme.SLATE)
        if sprite is None:
            canvas.label(tr("No sprite"), stage, theme.DIM)
            return
        hit_box = _hit_box_above(node)
        names = [USUAL] * bool(hit_box) + list(sprite.clips)
        before = self._chosen.get(hit_box is None, USUAL)
        top_row, before = area._replace(height=SQUARE), before if before in names else names[0]
        self._animation = ui.stepper("animation", top_row, names, before, _animation_name)
        self._chosen[hit_box is None] = self._animation
        (width, height), (left, top) = sprite.sheet.frame, sprite.sheet.anchor
        fit = (stage.width - 24) / max(width, height)
        scale = min(LARGEST_SCALE, int(fit)) or fit
        x = round(stage.centre[0] + (left - width / 2) * scale)
        y = round(stage.centre[1] + (top - height / 2) * scale)
        clip = sprite.clip(self._animation)
        phase = canvas.now % (clip.seconds + (not clip.loop) / 2) - canvas.now
        canvas.stand(sprite, x, y, scale=scale, animation=self._animation, phase=phase)
        for arm in (Rect(x - 4, y, 9, 1), Rect(x, y - 4, 1, 9)):
            canvas.fill(arm, theme.BLUE)
        if hit_box:
            self._draw_box(hit_box, stage, (x, y), scale)
            text = tr("Drag on the picture to draw the box. An animation may have one of its own.")
        else:
            text = tr("The cross is where it stands.")
        canvas.paragraph(text, area.x, stage.bottom + 8, area.width, theme.DIM, align=CENTRE)

    def _draw_box(self, hit_box: Node, stage: Rect, anchor: tuple[int, int], scale: float) -> None:
        context, ui, node = self._context, self._context.ui, _box_node(hit_box, self._animation)
        box: Any = node.value or _box_node(hit_box, USUAL).value
        clicked = ui.click
        ui.hot("box", stage)
        if ui.pointer and ui.listening and (self._corner or (clicked and stage.holds(ui.pointer))):
            x = round((min(max(ui.pointer[0], stage.x), stage.right) - anchor[0]) / scale)
            y = round((anchor[1] - min(max(ui.pointer[1], stage.y), stage.bottom)) / scale)
            start = self._corner = self._corner or (x, y)
            sides = (x + start[0]) / 2, (y + start[1]) / 2, abs(x - start[0]), abs(y - start[1])
            box = dict(zip(_SIDES, map(_whole, sides), strict=True))
            if "mouse1" not in context.devices.held:
                self._corner = None
                if box["width"] and box["height"]:
                    node.put(box)
        across, up, width, height = (box.get(side, 0) * scale for side in _SIDES)
        shown = Rect(anchor[0] + across - width / 2, anchor[1] - up - height / 2, width, height)
        tint = theme.RED if node.value or self._corner else theme.PALE
        context.canvas.fill(shown, tint, 0.25)
        context.canvas.outline(shown, tint)
