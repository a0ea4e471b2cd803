"""Widgets, and the focus that moves among them by mouse or by arrows.

A widget is known by its label, or by its key where labels repeat. Arrows move the focus to the
nearest widget in that direction, so a screen needs no order of its own.
"""

from collections.abc import Callable

from torchfall.render.batch import WHITE, colour
from torchfall_launcher.devices import Devices
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, Canvas, Rect

ROW = 22
DIRECTIONS = {"arrow_up": -1j, "arrow_down": 1j, "arrow_left": -1, "arrow_right": 1}
SIDEWAYS_COST = 3
GREYED = colour("#707080")


class Widgets:
    def __init__(self, canvas: Canvas, devices: Devices, play: Callable[[str], object]) -> None:
        self.canvas, self.devices, self.play = canvas, devices, play
        self.focus: str | None = None
        self.pointer: tuple[float, float] | None = None
        self.direction: complex = 0
        self.accept = self.back = self.click = False
        self._areas: dict[str, Rect] = {}

    def begin(self) -> None:
        devices, unit = self.devices, self.canvas.unit
        self.pointer = devices.pointer and (devices.pointer[0] / unit, devices.pointer[1] / unit)
        self.direction = next((DIRECTIONS[key] for key in devices.repeated if key in DIRECTIONS), 0)
        self.accept = "enter" in devices.pressed or "space" in devices.pressed
        self.back = "escape" in devices.pressed
        self.click = "mouse1" in devices.pressed
        self._areas = {}

    def end(self) -> None:
        if self.focus not in self._areas:
            self.focus = next(iter(self._areas), None)
        elif self.direction:
            self._move_focus(self._areas[self.focus])

    def _move_focus(self, start: Rect) -> None:
        costs = {}
        for key, area in self._areas.items():
            gap_x = max(0, area.x - start.right + 1) - max(0, start.x - area.right + 1)
            gap_y = max(0, area.y - start.bottom + 1) - max(0, start.y - area.bottom + 1)
            way = complex(gap_x, gap_y) / self.direction
            if way.real > 0:
                costs[key] = way.real + SIDEWAYS_COST * abs(way.imag)
        if costs:
            self.focus = min(costs, key=costs.__getitem__)
            self.play("ui_move")

    def hot(self, key: str, area: Rect) -> tuple[bool, bool]:
        """Whether an area has the focus, and whether it has just been chosen."""
        self._areas[key] = area
        over = area.holds(self.pointer)
        if over and (self.devices.pointer_moved or self.click) and self.focus != key:
            self.focus = key
            self.play("ui_move")
        focused = self.focus == key
        chosen = focused and (self.accept or (over and self.click))
        if chosen:
            self.accept = self.click = False
        return focused, chosen

    def button(self, label: str, area: Rect, *, enabled: bool = True, key: str = "") -> bool:
        focused, chosen = self.hot(key or label, area)
        down = focused and "mouse1" in self.devices.held and area.holds(self.pointer)
        look = "pressed" if down else "hover" if focused else "idle"
        self.canvas.panel(area, "ui_button", look, WHITE if enabled else GREYED)
        tint = theme.DIM if not enabled else theme.GOLD if focused else theme.BRIGHT
        self.canvas.label(label, area.inset(4), tint)
        if chosen:
            self.play("ui_select" if enabled else "deny")
        return chosen and enabled

    def menu(self, labels: list[str], top: float, width: float = 150) -> str | None:
        """A column of buttons in the middle of the window. Returns the label of the chosen one."""
        left = (self.canvas.width - width) // 2
        areas = (
            Rect(left, top + index * (ROW + 6), width, ROW + 2) for index in range(len(labels))
        )
        chosen = [
            label for label, area in zip(labels, areas, strict=True) if self.button(label, area)
        ]
        return next(iter(chosen), None)

    def dialog(self, title: str, width: float, height: float, tint: str = theme.GOLD) -> Rect:
        """A framed panel with a heading. Returns the area under the heading."""
        area = self.canvas.centred(width, height)
        self.canvas.panel(area)
        self.canvas.text(title, area.centre[0], area.y + 14, tint, align=CENTRE, scale=2)
        return Rect(area.x + 16, area.y + 40, width - 32, height - 54)

    def edited(self, text: str, longest: int) -> str:
        """A text after this frame's typing."""
        erased = self.devices.repeated.count("backspace")
        return (text[: len(text) - erased if erased < len(text) else 0] + self.devices.typed)[
            :longest
        ]

    def show_entry(self, text: str, area: Rect, active: bool) -> None:
        """The end of a text that is being typed, with a caret."""
        canvas = self.canvas
        while canvas.font.width(text) > area.width - 4:
            text = text[1:]
        canvas.label(text, area, theme.BRIGHT, LEFT)
        if active and canvas.now % 1 < 0.6:
            canvas.fill(
                Rect(area.x + canvas.font.width(text + " ") - 2, area.centre[1] - 5, 1, 10),
                theme.GOLD,
            )
