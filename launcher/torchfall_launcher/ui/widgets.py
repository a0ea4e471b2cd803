"""Widgets, and the focus that moves among them by mouse, arrows, Tab or gamepad.

A widget is known by its label, or by its key where labels repeat. Arrows move the focus to the
nearest widget in that direction, so a screen needs no order of its own.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from torchfall.render.batch import WHITE, colour
from torchfall.translatable import tr
from torchfall_launcher.input.devices import Devices
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Canvas, Rect
from torchfall_launcher.ui.line_editor import LineEditor

ROW = 22
DIRECTIONS = {
    f"{device}_{name}": way
    for device in ("arrow", "pad_dpad", "pad_left")
    for name, way in (("up", -1j), ("down", 1j), ("left", -1), ("right", 1))
}
SCROLLS = {
    f"{device}_{name}": steps
    for device in ("page", "pad_right", "wheel")
    for name, steps in (("up", 1), ("down", -1))
}
SIDEWAYS_COST = 3
GREYED = colour("#707080")
SLIDER_STEP = 5
T = TypeVar("T")


class Widgets:
    """Immediate-mode buttons, steppers, sliders and entries, with the focus among them."""

    def __init__(self, canvas: Canvas, devices: Devices, play: Callable[[str], object]) -> None:
        self.canvas, self.devices, self.play = canvas, devices, play
        self.focus: str | None = None
        self.direction: complex = 0
        self.accept = self.back = self.click = False
        self.listening = True
        """False while a screen is being drawn under a dialog."""
        self.busy = False
        """Whether `consume_input` has been called this frame."""
        self.editor = LineEditor()
        self.wants_keyboard = False
        self.areas: dict[str, Rect] = {}
        self.typing = self._resumed = False
        self._dragged: str | None = None

    @property
    def pointer(self) -> tuple[float, float] | None:
        return self.devices.pointer and self.canvas.from_window(*self.devices.pointer)

    def begin(self, *, listening: bool) -> None:
        devices = self.devices
        pressed, strokes = (devices.pressed, devices.strokes) if listening else ([], [])
        self.direction = next((DIRECTIONS[key] for key in strokes if key in DIRECTIONS), 0)
        self.accept = not {"enter", "space", "pad_face_a"}.isdisjoint(pressed)
        self.back = "escape" in pressed or "pad_face_b" in pressed
        self.click = "mouse1" in pressed
        self.listening, self.areas = listening, {}
        self.busy = self.wants_keyboard = self._resumed = False

    def consume_input(self) -> None:
        """This frame's input is for something else than widgets."""
        self.direction, self.busy = 0, True
        self.accept = self.back = self.click = False

    def resume(self, focus: str | None) -> None:
        self.focus, self._resumed = focus, True

    def end(self) -> None:
        keys = list(self.areas)
        self.typing = self.focus == self.editor.key and self.focus in keys
        if self._resumed:
            return
        if self.focus is None or self.focus not in keys:
            self.focus = next(iter(keys), None)
        elif self.direction:
            self._move_focus(self.areas[self.focus])
        elif "tab" in self.devices.strokes and not self.busy:
            step = 1 if self.devices.held.isdisjoint(("lshift", "rshift")) else -1
            self.focus = keys[(keys.index(self.focus) + step) % len(keys)]

    def _move_focus(self, start: Rect) -> None:
        costs = {}
        for key, area in self.areas.items():
            gap_x = max(0, area.x - start.right + 1) - max(0, start.x - area.right + 1)
            gap_y = max(0, area.y - start.bottom + 1) - max(0, start.y - area.bottom + 1)
            way = complex(gap_x, gap_y) / self.direction
            if way.real > 0:
                costs[key] = way.real + SIDEWAYS_COST * abs(way.imag)
        if costs:
            self.focus = min(costs, key=costs.__getitem__)
            self.play("ui_move")

    def hot(self, key: str, area: Rect) -> tuple[bool, bool]:
        """Whether an area is lit, and whether it has just been chosen."""
        if not self.listening:
            return False, False
        self.areas[key] = area
        over = area.holds(self.pointer) and self.devices.hands == "mouse"
        # A nudge of the mouse must not take the focus from a text that is being typed.
        lured = self.click or (self.devices.pointer_moved and not (self.typing or self._dragged))
        if over and lured and self.focus != key:
            self.focus = key
            self.play("ui_move")
        chosen = self.focus == key and (self.accept or (over and self.click))
        if chosen:
            self.accept = self.click = False
        return self.focus == key or (over and self.typing), chosen

    def button(self, label: str, area: Rect, *, enabled: bool = True, key: str = "") -> bool:
        lit, chosen = self.hot(key or label, area)
        down = lit and "mouse1" in self.devices.held and area.holds(self.pointer)
        look = "pressed" if down else "hover" if lit else "idle"
        self.canvas.panel(area, "ui_button", look, WHITE if enabled else GREYED)
        tint = theme.DIM if not enabled else theme.GOLD if lit else theme.BRIGHT
        self.canvas.label(label, area.inset(4), tint)
        if chosen:
            self.play("ui_select" if enabled else "deny")
        return chosen and enabled

    def menu(self, labels: list[str], top: float, width: float = 150) -> str | None:
        """A column of buttons in the middle of the window. Returns the label of the chosen one."""
        left, chosen = (self.canvas.width - width) // 2, None
        for index, label in enumerate(labels):
            if self.button(label, Rect(left, top + index * (ROW + 6), width, ROW + 2)):
                chosen = label
        return chosen

    def dialog(self, title: str, width: float, height: float, tint: str = theme.GOLD) -> Rect:
        """A framed panel with a heading. Returns the area under the heading."""
        area = self.canvas.centred(width, height)
        self.canvas.panel(area)
        title = self.canvas.font.fitted(title, width / 2 - 16)
        self.canvas.text(title, area.centre[0], area.y + 14, tint, align=CENTRE, scale=2)
        return Rect(area.x + 16, area.y + 40, width - 32, height - 54)

    def tabs(self, labels: Sequence[str], chosen: str, area: Rect) -> str:
        """A gamepad's shoulder buttons also go through them."""
        widths, pressed = [*map(self.canvas.font.width, labels)], self.devices.pressed
        spare, tab = (area.width - sum(widths)) // len(labels), area._replace(width=-2)
        for label, width in zip(labels, widths, strict=True):
            tab = Rect(tab.right + 2, area.y, width + spare - 2, area.height)
            if self.button(label, tab, key=f"tab {label}"):
                chosen = label
            if label == chosen:
                self.canvas.fill(Rect(tab.x + 2, tab.bottom + 1, tab.width - 4, 2), theme.GOLD)
        step = ("pad_rshoulder" in pressed) - ("pad_lshoulder" in pressed)
        step *= self.listening and not self.busy
        return labels[(labels.index(chosen) + step) % len(labels)]

    def sideways(self, key: str) -> int:
        """Takes a press of left or right for the widget that has the focus."""
        step = int(self.direction.real) if self.focus == key else 0
        self.direction = 0 if step else self.direction
        return step

    def stepper(
        self, key: str, area: Rect, options: Sequence[T], value: T, name: Callable[[T], str] = str
    ) -> T:
        """One of some options, between two arrows."""
        clicked = self.click
        lit, chosen = self.hot(key, area)
        backward = clicked and self.pointer is not None and self.pointer[0] < area.x + ROW
        if step := self.sideways(key) or chosen * (-1 if backward else 1):
            value = options[(options.index(value) + step) % len(options) if value in options else 0]
            self.play("ui_select")
        canvas, inside = self.canvas, area.inset(6)
        canvas.panel(area, "ui_button", "hover" if lit else "idle")
        canvas.label(name(value), area.inset(14), theme.GOLD if lit else theme.BRIGHT)
        for arrow, side in (("<", LEFT), (">", RIGHT)):
            canvas.label(arrow, inside, theme.GOLD if lit else theme.DIM, side)
        return value

    def toggle(self, key: str, area: Rect, on: bool) -> bool:
        return self.stepper(key, area, (False, True), on, lambda on: tr("On") if on else tr("Off"))

    def dragged_share(self, key: str, area: Rect, bar: Rect) -> tuple[bool, float | None]:
        """Whether an area is lit, and while it is dragged, how far along a bar the pointer is."""
        clicked, (lit, chosen) = self.click, self.hot(key, area)
        if chosen and clicked:
            self._dragged = key
        if self._dragged != key or not self.pointer:
            return lit, None
        if "mouse1" not in self.devices.held:
            self._dragged = None
        return lit, min(max((self.pointer[0] - bar.x) / bar.width, 0), 1)

    def slider(self, key: str, area: Rect, percent: int) -> int:
        before, bar = percent, Rect(area.x + 6, area.centre[1] - 5, area.width - 52, 10)
        lit, share = self.dragged_share(key, area, bar)
        if share is not None:
            percent = round(share * 100 / SLIDER_STEP) * SLIDER_STEP
        percent = min(100, max(0, percent + SLIDER_STEP * self.sideways(key)))
        if percent != before:
            self.play("ui_move")
        self.canvas.panel(area, "ui_button", "hover" if lit else "idle")
        self.canvas.bar(bar, percent / 100, theme.GOLD if lit else theme.DIM)
        self.canvas.label(f"{percent}%", area.inset(6), theme.GOLD if lit else theme.BRIGHT, RIGHT)
        return percent

    def scrolled(self, area: Rect) -> int:
        """How many steps back Page Up and Down, the right stick, or the wheel over an area ask."""
        if not self.listening or self.busy:
            return 0
        turns = {*self.devices.strokes, *(self.devices.pressed if area.holds(self.pointer) else ())}
        return sum(SCROLLS.get(turn, 0) for turn in turns)

    def pager(self, key: str, area: Rect, page: int, items: int, each: int, *, of: Rect) -> int:
        """Which page to show `of` a list, where the wheel turns it too. A short one needs none."""
        pages = -(-items // each)
        if pages <= 1:
            return 0
        page = min(max(0, page - self.scrolled(of) * of.holds(self.pointer)), pages - 1)
        return self.stepper(key, area, range(pages), page, lambda page: f"{page + 1}/{pages}")

    def entry(
        self, key: str, area: Rect, text: str, longest: int, hint: str = ""
    ) -> tuple[str, bool]:
        """A line of text, which takes the typing while it has the focus. Also: was it entered?"""
        editor, pressed = self.editor, self.devices.pressed
        if self.focus == key:
            self.accept = False
        lit, _ = self.hot(key, area)
        active = self.focus == key and self.listening
        entered = active and "enter" in pressed
        if active:
            editor.take_up(key, text, longest)
            for stroke in self.devices.strokes:
                if editor.apply(stroke) and stroke in DIRECTIONS:
                    self.direction = 0
            self.wants_keyboard |= "pad_face_a" in pressed
        if editor.key == key and (active or editor.returned):
            text, entered, editor.returned = editor.text, entered or editor.entered, False
            editor.entered = False
        self.show_entry(area, text, editor.caret if active else None, hint, lit)
        return text, entered

    def show_entry(self, area: Rect, text: str, caret: int | None, hint: str, lit: bool) -> None:
        canvas, font, inside = self.canvas, self.canvas.font, area.inset(6)
        canvas.panel(area, "ui_bar")
        canvas.outline(
            area, theme.GOLD if caret is not None else theme.PALE if lit else theme.SLATE
        )
        if caret is not None and self.editor.trouble:
            text, caret, hint = "", 0, self.editor.trouble
        if caret is not None:
            start = caret - len(font.tail(text[:caret], inside.width - 24))
            text, x = text[start:], inside.x + font.width(text[start:caret] + " ") - 3
            if self.editor.selected:
                width = min(font.width(text), inside.width)
                canvas.fill(Rect(inside.x, area.centre[1] - 5, width, 10), theme.SLIDER)
            elif canvas.now % 1 < 0.6:
                canvas.fill(Rect(x - 1, area.centre[1] - 5, 1, 10), theme.GOLD)
        canvas.label(text or hint, inside, theme.BRIGHT if text else "#62698c", LEFT)
