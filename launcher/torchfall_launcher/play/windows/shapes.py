"""What windows have in the world: lines, circles, rectangles, and markers that point the way."""

import cmath
import itertools
import math

from torchfall.protocol.messages import Node
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.play.windows.layout import sprite_of
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect

SEGMENT, FEWEST_SEGMENTS, MOST_SEGMENTS, MOST_STRIPS = 8, 12, 64, 48
EDGE, MARKER_HEIGHT, ARROW = 26, 12, 5


def _circle(canvas: Canvas, node: Node, centre: complex, radius: float, tint: str) -> None:
    if node.filled:
        step = max(1.0, 2 * radius // MOST_STRIPS)
        for row in range(int(2 * radius / step)):
            down = row * step - radius
            half = math.sqrt(max(0, radius**2 - (down + step / 2) ** 2))
            strip = Rect(centre.real - half, centre.imag // 1 + down // 1, 2 * half, step)
            canvas.fill(strip, tint, node.opacity)
        return
    count = min(max(round(math.tau * radius / SEGMENT), FEWEST_SEGMENTS), MOST_SEGMENTS)
    points = [centre + cmath.rect(radius, math.tau * n / count) for n in range(count + 1)]
    for start, end in itertools.pairwise(points):
        canvas.line(start, end, tint, node.opacity)


def draw_shape(canvas: Canvas, scene: Scene, node: Node, anchor: complex) -> None:
    def point(x: float, y: float) -> complex:
        return complex(*on_canvas(canvas, scene, anchor.real + x, anchor.imag + y))

    at, tint = point(node.x, node.y), theme.shade(node.colour)
    scale = (point(1, 0) - point(0, 0)).real
    if node.kind == "line":
        canvas.line(at, point(node.to_x, node.to_y), tint, node.opacity)
    elif node.kind == "circle":
        _circle(canvas, node, at, node.radius * scale, tint)
    elif node.kind == "rectangle":
        width, height = node.width * scale, node.height * scale
        area = Rect(at.real - width / 2, at.imag - height / 2, width, height)
        (canvas.fill if node.filled else canvas.outline)(area, tint, node.opacity)


def draw_marker(canvas: Canvas, scene: Scene, node: Node, at: complex, taken: list[Rect]) -> None:
    """Over a point of the canvas, or if that is out of view, at the edge with an arrow.

    There it stops short of the areas that are `taken`.
    """
    middle, tint = complex(*canvas.whole.centre), theme.shade(node.colour, theme.GOLD)
    way = at - middle
    beyond = max(abs(way.real) / (middle.real - EDGE), abs(way.imag) / (middle.imag - EDGE))
    if beyond > 1:
        at, way = middle + way / beyond, way / abs(way)
        while abs(at - middle) > EDGE and any(
            a.inset(-EDGE).holds((at.real, at.imag)) for a in taken
        ):
            at -= way * ARROW
        for shade, width in ((theme.INK, 4), (tint, 2)):
            for side in (1 + 1j, 1 - 1j):
                canvas.line(at + way * 18, at + way * (18 - ARROW * side), shade, width=width)
    else:
        at -= (MARKER_HEIGHT + 2 * math.sin(canvas.now * 4)) * 1j
    x, y = round(at.real), round(at.imag)
    if sprite := sprite_of(node, scene.sprite_cache):
        canvas.icon_within(sprite, x, y, 24)
    else:
        canvas.diamond(x, y, 4, tint)
    words = canvas.font.fitted(plain(node.text), 140)
    half, is_high = canvas.font.width(words) / 2 + 4, y < 2 * EDGE
    x = round(min(max(x, half), canvas.width - half))
    canvas.text(words, x, y + 12 if is_high else y - 20, tint, align=CENTRE)
