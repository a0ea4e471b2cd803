"""A window's nodes as a tree of elements, with the size of each and the places of its children."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from torchfall.protocol.messages import Node
from torchfall.protocol.messages.interface import CONTROLS, keys_of
from torchfall.render.atlas import Sprite
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.widgets import ROW

Size = tuple[float, float]
ALIGNS = {"": LEFT, "left": LEFT, "centre": CENTRE, "right": RIGHT}
IN_THE_WORLD = "line", "circle", "rectangle", "marker", "tint", "emitter", "sound"
WIDEST_TEXT = 360  # unless something that it is in has a width
TITLE, CARD_PADDING, CARD_GAP, BUTTON_ICON = 26, 8, 1, 20
KEY_GAP = 8  # between the key of a button and its text
LIST_HEIGHT, SCROLL_BAR = 160, 7
ICON_OVERHANG = 4  # by which a sprite may exceed its box before it is shrunk
LABELLED_BAR, PLAIN_BAR = (120, 14), (90, 9)


@dataclass(eq=False)
class Element:
    """A widget that takes room. `key` stays the same while it does, as others come and go."""

    node: Node
    key: int
    children: list["Element"] = field(default_factory=list)
    tooltip: "Element | None" = None
    width: float = 0
    height: float = 0
    lines: list[str] = field(default_factory=list)
    columns: list[float] = field(default_factory=list)
    rows: list[float] = field(default_factory=list)
    """The widths and heights of a grid's or a list's cells."""
    part: tuple[bytes, Rect] = b"", Rect(0, 0, 0, 0)
    """What a part has drawn this frame, and where."""

    def all(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.all()

    @property
    def is_a_control(self) -> bool:
        return self.node.kind in CONTROLS


def tree_of(nodes: list[Node]) -> Element:
    """The window is a column. What belongs in the world is left out."""
    parents: list[Element] = []
    for node, key in zip(nodes, keys_of(nodes), strict=True):
        element = Element(node, key)
        if node.tooltip:
            words = Element(Node("text", text=node.tooltip, colour="pale"), 0)
            element.tooltip = Element(Node("tooltip"), 0, [words])
        parents[node.depth :] = [element]
        if node.kind == "tooltip":
            parents[-2].tooltip = element
        elif node.depth and node.kind not in IN_THE_WORLD:
            parents[-2].children.append(element)
    return parents[0]


def sprite_of(node: Node, sprites: SpriteCache) -> Sprite | None:
    """It may be newer than what is drawn with."""
    return sprites.sprite(node.sprite) if node.sprite < len(sprites.sprites) else None


def icon_scale(node: Node, sprite: Sprite) -> float:
    left, bottom, right, top = sprite.bounds
    sides = (right - left, node.width), (top - bottom, node.height)
    fitting = (
        scale
        for scale in (*range(node.scale, 0, -1), 0.5, 0.25)
        if all(not most or side * scale <= most + ICON_OVERHANG for side, most in sides)
    )
    return next(fitting, 0.125)


def padding_of(node: Node) -> tuple[float, float]:
    """At its sides and foot, and at its top."""
    padding = CARD_PADDING if node.kind == "button" else node.padding
    return padding, padding + TITLE * bool(node.title) * node.scale // 2


def gap_of(node: Node) -> float:
    return CARD_GAP if node.kind == "button" else node.gap


class Measurer:
    """Works out sizes, from the leaves up."""

    def __init__(self, canvas: Canvas, sprites: SpriteCache) -> None:
        self._canvas, self._font, self._sprites = canvas, canvas.font, sprites

    def measure(self, element: Element, room: float, is_bounded: bool = False) -> None:
        """`room` is the width that it may take."""
        node = element.node
        room, is_bounded = min(node.width or room, room), is_bounded or bool(node.width)
        if node.kind == "row":
            width, height = self._row(element, room, is_bounded)
        elif node.kind in ("grid", "list"):
            width, height = self._grid(element, room, is_bounded)
        elif node.kind == "text":
            width, height = self._text(element, room if is_bounded else min(room, WIDEST_TEXT))
        elif element.children or node.kind == "panel":
            width, height = self._column(element, room, is_bounded)
        else:
            width, height = self._leaf(element)
        element.width = room if node.width else width
        element.height = min(node.height or height, self._canvas.height)

    def _text(self, element: Element, room: float) -> Size:
        node, font = element.node, self._font
        lines = font.wrapped(plain(node.text), max(room / node.scale, 16), node.lines)
        element.lines, widest = lines, max(map(font.width, lines), default=0)
        return widest * node.scale, len(lines) * LINE_HEIGHT * node.scale

    def _leaf(self, element: Element) -> Size:
        node = element.node
        words = self._font.width(plain(node.text))
        match node.kind:
            case "icon" if sprite := sprite_of(node, self._sprites):
                (left, bottom, right, top), scale = sprite.bounds, icon_scale(node, sprite)
                return (right - left) * scale, (top - bottom) * scale
            case "bar":
                return (max(LABELLED_BAR[0], words + 8), LABELLED_BAR[1]) if words else PLAIN_BAR
            case "button":
                words += self._font.width(node.key.title()) + KEY_GAP if words and node.key else 0
                return max(ROW, words + 16 * bool(words) + BUTTON_ICON * (node.sprite >= 0)), ROW
            case "toggle":
                return words + 22, 18
            case "slider":
                return words + 140, ROW
            case "text_field":
                return 140, 20
            case "part":
                return element.part[1].width, element.part[1].height
        return 0, 0

    def _column(self, element: Element, room: float, is_bounded: bool) -> Size:
        node, children = element.node, element.children
        padding, top = padding_of(node)
        for child in children:
            self.measure(child, room - 2 * padding, is_bounded)
        title = min(node.scale * self._font.width(plain(node.title)) + 12, room) * bool(node.title)
        width = max([title, *(each.width for each in children)])
        gaps = gap_of(node) * max(0, len(children) - 1)
        return width + 2 * padding, sum(each.height for each in children) + gaps + top + padding

    def _row(self, element: Element, room: float, is_bounded: bool) -> Size:
        """What can wrap or grow shares the room that the others leave."""
        children, gaps = element.children, element.node.gap * max(0, len(element.children) - 1)
        growing = [each for each in children if each.node.grow]
        left = room - gaps
        for child in sorted(children, key=lambda each: (each.node.grow, each.node.kind == "text")):
            share = left / (len(growing) - growing.index(child)) if child.node.grow else left
            self.measure(child, max(share, 16), is_bounded)
            left -= child.width
        height = max((each.height for each in children), default=0)
        return sum(each.width for each in children) + gaps, height

    def _grid(self, element: Element, room: float, is_bounded: bool) -> Size:
        node, children, count = element.node, element.children, element.node.columns
        bar = SCROLL_BAR * (node.kind == "list")
        for child in children:
            self.measure(child, room - bar, is_bounded)
        by_column = [children[first::count] for first in range(min(count, len(children)))]
        by_row = [children[first : first + count] for first in range(0, len(children), count)]
        element.columns = [max(each.width for each in column) for column in by_column]
        element.rows = [max(each.height for each in row) for row in by_row]
        width, height = (
            sum(each) + node.gap * (len(each) - 1) for each in (element.columns, element.rows)
        )
        if node.kind == "list" and height > (node.height or LIST_HEIGHT):
            return width + bar, LIST_HEIGHT
        return max(0, width), max(0, height)


def _in_column(element: Element, area: Rect) -> Iterator[tuple[Element, Rect]]:
    node, children = element.node, element.children
    (padding, top), gap = padding_of(node), gap_of(node)
    inside, y = area.inset(padding), area.y + top
    spare = area.height - top - padding + gap - sum(each.height + gap for each in children)
    growing = sum(each.node.grow for each in children)
    for child in children:
        width = child.width if node.align or child.node.width else inside.width
        height = child.height + (max(0, spare) // growing if child.node.grow else 0)
        align = CENTRE if node.kind == "button" else ALIGNS[node.align]
        yield child, Rect(inside.x + (inside.width - width) * align // 1, y, width, height)
        y += height + gap


def _in_row(element: Element, area: Rect) -> Iterator[tuple[Element, Rect]]:
    node, children = element.node, element.children
    spare = max(0, area.width + node.gap - sum(each.width + node.gap for each in children))
    growing = sum(each.node.grow for each in children)
    x = area.x + (0 if growing else spare * ALIGNS[node.align] // 1)
    for child in children:
        width = child.width + (spare // growing if child.node.grow else 0)
        yield child, _in_cell(child, Rect(x, area.y, width, area.height))
        x += width + node.gap


def _in_cell(child: Element, cell: Rect) -> Rect:
    """What holds others fills the height, and the rest is centred in it."""
    height = cell.height if child.children and not child.node.height else child.height
    return Rect(cell.x, cell.y + (cell.height - height) // 2, cell.width, height)


def shown_rows(element: Element, height: float, first: int) -> range:
    """Of a list: from one on, as many as fit, and at least that one."""
    last = first
    while last < len(element.rows) and (height >= element.rows[last] or last == first):
        height, last = height - element.rows[last] - element.node.gap, last + 1
    return range(first, last)


def in_grid(element: Element, area: Rect, rows: range) -> Iterator[tuple[Element, Rect]]:
    """Spare width goes to the columns that have a widget which grows, or else to all."""
    node, widths, y = element.node, element.columns, area.y
    growing = {n % node.columns for n, each in enumerate(element.children) if each.node.grow}
    growing = growing or set(range(len(widths)))
    spare = max(0, area.width + node.gap - sum(widths) - node.gap * len(widths))
    for row in rows:
        x = area.x
        for column, child in enumerate(element.children[row * node.columns :][: node.columns]):
            width = widths[column] + (spare // len(growing) if column in growing else 0)
            cell = Rect(x, y, child.width if child.node.width else width, element.rows[row])
            yield child, _in_cell(child, cell)
            x += width + node.gap
        y += element.rows[row] + node.gap


def places(element: Element, area: Rect) -> Iterator[tuple[Element, Rect]]:
    """Of the children of anything but a list."""
    if element.node.kind == "grid":
        return in_grid(element, area, range(len(element.rows)))
    return (_in_row if element.node.kind == "row" else _in_column)(element, area)
