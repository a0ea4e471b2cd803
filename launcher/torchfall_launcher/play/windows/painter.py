"""Draws a window's elements, and lets the player use its controls."""

from collections.abc import Callable
from typing import NamedTuple

from torchfall.render.batch import WHITE, colour
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall_launcher.play.windows import layout
from torchfall_launcher.play.windows.layout import ALIGNS, SCROLL_BAR, Element
from torchfall_launcher.play.windows.window import OpenWindow
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.widgets import GREYED, Widgets

TRAIL_RATE = 0.35  # of a bar, each second
LIT_CARD = "#262540"
SLIDER_NUMBER = 40
MOST_SLIDER_PRESSES = 50  # from one end to the other, however fine its steps are


class Tip(NamedTuple):
    """The tooltip that is to be shown, and what it is about."""

    element: Element
    about: Rect


class Painter:
    """For one window in one frame. The `ui` says whether it is listened to."""

    def __init__(
        self,
        ui: Widgets,
        sprites: SpriteCache,
        window: OpenWindow,
        seconds: float,
        overview: Callable[[Rect], object],
    ) -> None:
        self._ui, self._canvas, self._sprites, self._window = ui, ui.canvas, sprites, window
        self._seconds, self._now, self._overview = seconds, ui.canvas.now, overview
        self.has_keys = False
        """Whether the keyboard and the gamepad move in it, and not only the mouse."""
        self.tip: Tip | None = None
        self.is_moving = False

    def paint(self, element: Element, area: Rect) -> None:
        is_lit = getattr(self, f"_draw_{element.node.kind}", self._children)(element, area)
        if element.tooltip and self._ui.listening:
            if self.has_keys and not element.is_a_control:
                is_lit, _ = self._ui.hot(self._window.focus_key(element), area)
                self._canvas.outline(area.inset(-1), theme.GOLD, is_lit)
            is_pointed_at = self._ui.devices.hands == "mouse" and area.holds(self._ui.pointer)
            if is_lit if self.has_keys else is_pointed_at:
                self.tip = self.tip or Tip(element.tooltip, area)

    def _children(self, element: Element, area: Rect) -> None:
        for child, place in layout.places(element, area):
            self.paint(child, place)

    def _draw_panel(self, element: Element, area: Rect) -> None:
        canvas, node = self._canvas, element.node
        canvas.panel(area)
        top = area.y + node.padding + node.scale
        title = canvas.font.fitted(plain(node.title), (area.width - 2 * node.padding) / node.scale)
        canvas.text(
            title,
            area.centre[0],
            top,
            theme.GOLD,
            align=CENTRE,
            scale=node.scale,
        )
        self._children(element, area)

    def _draw_text(self, element: Element, area: Rect) -> None:
        node, align = element.node, ALIGNS[element.node.align]
        x, step, tint = (
            area.x + area.width * align,
            LINE_HEIGHT * node.scale,
            theme.shade(node.colour),
        )
        top = area.y + 2 * node.scale + max(0, area.height - len(element.lines) * step) // 2
        for row, line in enumerate(element.lines):
            self._canvas.text(line, x, top + row * step, tint, align=align, scale=node.scale)

    def _draw_icon(self, element: Element, area: Rect) -> None:
        if sprite := layout.sprite_of(node := element.node, self._sprites):
            if node.glow:
                self._canvas.glow(*area.centre, area.height * 0.8, theme.shade(node.glow), 0.35)
            tint = colour(theme.shade(node.colour)) if node.colour else WHITE
            self._canvas.icon(
                sprite, *area.centre, scale=layout.icon_scale(node, sprite), tint=tint
            )

    def _draw_bar(self, element: Element, area: Rect) -> None:
        """One with text leaves a trail as it falls."""
        node, trails = element.node, self._window.trails
        part = 0.0 if isinstance(node.value, str) else float(node.value)
        trail = max(part, trails.get(element.key, 0) - TRAIL_RATE * self._seconds) * bool(node.text)
        trails[element.key], self.is_moving = min(1, trail), self.is_moving or trail > part
        self._canvas.bar(area, part, theme.shade(node.colour), trail)
        self._canvas.label(plain(node.text), area)

    def _draw_part(self, element: Element, area: Rect) -> None:
        drawn, was = element.part
        self._canvas.put(drawn, area.x - was.x, area.y - was.y)
        if element.node.name == "overview":
            self._overview(Rect(area.x, area.y, was.width, was.height))

    def _pressed(self, element: Element, area: Rect) -> tuple[bool, bool]:
        """Whether it is lit, and whether it has just been used."""
        ui, node = self._ui, element.node
        is_lit, is_chosen = ui.hot(self._window.focus_key(element), area)
        by_key = ui.listening and node.key in ui.devices.pressed and not (ui.typing or ui.busy)
        if is_chosen or by_key:
            ui.play("ui_select" if node.enabled else "deny")
        return is_lit, (is_chosen or by_key) and node.enabled

    def _label_colour(self, element: Element, is_lit: bool) -> str:
        node = element.node
        return theme.DIM if not node.enabled else theme.GOLD if is_lit else theme.shade(node.colour)

    def _draw_button(self, element: Element, area: Rect) -> bool:
        canvas, node, (is_lit, is_used) = self._canvas, element.node, self._pressed(element, area)
        if is_used:
            self._window.use(element, node.text, self._now)
        if element.children:
            canvas.fill(area, LIT_CARD if is_lit else theme.NIGHT)
            canvas.fill(area.inset(1)._replace(height=2), theme.shade(node.colour, theme.SLATE))
            self._children(element, area)
            canvas.fill(area, theme.INK, 0.5 * (not node.enabled))
            canvas.outline(area, theme.GOLD if is_lit else theme.SLATE)
        else:
            is_down = is_lit and "mouse1" in self._ui.devices.held and area.holds(self._ui.pointer)
            look = "pressed" if is_down else "hover" if is_lit else "idle"
            canvas.panel(area, "ui_button", look, WHITE if node.enabled else GREYED)
            words = area.inset(4)
            if sprite := layout.sprite_of(node, self._sprites):
                x = area.x + 14 if node.text else area.centre[0]
                canvas.icon_within(sprite, x, area.centre[1], area.height + 6)
                words = words._replace(x=words.x + 18, width=words.width - 18)
            if node.key and node.text and self._ui.devices.hands != "pad":
                key = self._ui.devices.label(node.key)
                canvas.label(key, words._replace(x=words.x + 3), theme.DIM, LEFT)
                taken = canvas.font.width(key) + layout.KEY_GAP
                words = words._replace(x=words.x + taken, width=words.width - taken)
            canvas.label(plain(node.text), words, self._label_colour(element, is_lit))
        if node.selected:
            canvas.fill(area.inset(2), theme.BLUE, 0.2)
            canvas.outline(area.inset(-1), theme.BLUE)
        return is_lit

    def _draw_toggle(self, element: Element, area: Rect) -> bool:
        canvas, (is_lit, is_used) = self._canvas, self._pressed(element, area)
        is_on, tint = self._window.value_of(element, self._now), self._label_colour(element, is_lit)
        if is_used:
            self._window.change(element, is_on := not is_on, self._now)
            self._window.send_drafts(self._now, at_once=True)
        box = Rect(area.x + 1, area.centre[1] // 1 - 7, 14, 14)
        canvas.panel(box, "ui_bar")
        canvas.outline(box, theme.GOLD if is_lit else theme.DIM)
        canvas.fill(box.inset(4), theme.GOLD if element.node.enabled else theme.DIM, bool(is_on))
        words = area._replace(x=area.x + 20, width=area.width - 20)
        canvas.label(plain(element.node.text), words, tint, LEFT)
        return is_lit

    def _draw_slider(self, element: Element, area: Rect) -> bool:
        ui, canvas, node, key = (
            self._ui,
            self._canvas,
            element.node,
            self._window.focus_key(element),
        )
        words, span = canvas.font.width(plain(node.text)), max(node.high - node.low, 0)
        left = area.x + 6 + min(words + 6 * bool(words), area.width // 2)
        bar = Rect(left, area.centre[1] - 5, max(8, area.right - left - SLIDER_NUMBER), 10)
        shown = self._window.value_of(element, self._now)
        before = value = node.low if isinstance(shown, str) else shown
        is_lit, share = ui.dragged_share(key, area, bar)
        if share is not None:
            value = node.low + share * span
        value += ui.sideways(key) * max(node.step, span / MOST_SLIDER_PRESSES)
        if value != before and node.enabled:
            value = round(node.low + round((value - node.low) / node.step) * node.step, 6)
            if (value := min(max(value, node.low), node.high)) != before:
                self._window.change(element, before := value, self._now)
                ui.play("ui_move")
        tint, inside = self._label_colour(element, is_lit), area.inset(6)
        canvas.panel(area, "ui_button", "hover" if is_lit else "idle")
        canvas.label(plain(node.text), inside._replace(width=left - inside.x), tint, LEFT)
        canvas.bar(bar, (before - node.low) / (span or 1), theme.GOLD if is_lit else theme.DIM)
        canvas.label(f"{before:g}", inside, tint, RIGHT)
        return is_lit

    def _draw_text_field(self, element: Element, area: Rect) -> bool:
        ui, node, key = self._ui, element.node, self._window.focus_key(element)
        before, hint = str(self._window.value_of(element, self._now)), plain(node.hint)
        if not (node.enabled and (self.has_keys or not ui.listening)):
            is_lit, _ = ui.hot(key, area) if node.enabled else (False, False)
            ui.show_entry(area, before, None, hint, is_lit)
            return is_lit
        text, is_entered = ui.entry(key, area, before, node.longest, hint)
        if is_entered:
            self._window.use(element, text, self._now)
        elif text != before:
            self._window.change(element, text, self._now)
        return ui.focus == key

    def _first_row(self, element: Element, area: Rect) -> int:
        """It scrolls by the wheel, the right stick, Page Up and Down, and with the focus."""
        ui, window, count = self._ui, self._window, element.node.columns
        last = len(element.rows) - 1
        while last > 0 and layout.shown_rows(element, area.height, last - 1).stop == len(
            element.rows
        ):
            last -= 1
        first = min(window.scrolls.get(element.key, 0), max(0, last))
        rows = layout.shown_rows(element, area.height, first)

        def has_focus(row: int) -> bool:
            cells = element.children[row * count :][:count]
            return any(window.focus_key(each) == ui.focus for c in cells for each in c.all())

        way = int(ui.direction.imag) * self.has_keys
        if last > 0 and not any(each.is_a_control or each.tooltip for each in element.all()):
            is_lit = self.has_keys and ui.hot(window.focus_key(element), area)[0]
            self._canvas.outline(area.inset(-2), theme.GOLD, is_lit)
            if is_lit and way and 0 <= first + way <= last:
                first, ui.direction = first + way, 0
        elif way and rows and has_focus(rows[-1] if way > 0 else first):
            first += way
        if self.has_keys or area.holds(ui.pointer):
            first -= ui.scrolled(area)
        track = Rect(area.right - SCROLL_BAR, area.y, SCROLL_BAR, area.height)
        if ui.listening and "mouse1" in ui.devices.held and ui.pointer and track.holds(ui.pointer):
            first = round((ui.pointer[1] - area.y) / area.height * last) if last > 0 else 0
        window.scrolls[element.key] = first = min(max(first, 0), max(0, last))
        return first

    def _draw_list(self, element: Element, area: Rect) -> None:
        rows = layout.shown_rows(element, area.height, self._first_row(element, area))
        if len(rows) < (count := len(element.rows)):
            track = Rect(area.right - SCROLL_BAR + 3, area.y, SCROLL_BAR - 3, area.height)
            top, height = (area.height * each / count for each in (rows.start, len(rows)))
            self._canvas.fill(track, theme.INK, 0.6)
            self._canvas.fill(track._replace(y=area.y + top, height=max(4, height)), theme.DIM)
            area = area._replace(width=area.width - SCROLL_BAR)
        for child, place in layout.in_grid(element, area, rows):
            self.paint(child, place)
