"""What one player has done with keyboard, mouse and gamepad since the last frame.

Keys are named by their place on a US keyboard, whatever the layout, so WASD is always a cluster.
"""

from typing import Literal

from panda3d import core as panda

from torchfall.translatable import tr
from torchfall_launcher.input import gamepads

MOUSE = {
    "mouse1": tr("LMB"), "mouse2": tr("MMB"), "mouse3": tr("RMB"), "mouse4": tr("Mouse 4"),
    "mouse5": tr("Mouse 5"), "wheel_up": tr("Wheel up"), "wheel_down": tr("Wheel down"),
}  # fmt: skip
KEY_NAMES = {
    "space": tr("Space"), "enter": tr("Enter"), "escape": tr("Escape"), "tab": tr("Tab"),
    "backspace": tr("Backspace"), "lshift": tr("Left shift"), "rshift": tr("Right shift"),
    "lcontrol": tr("Left control"), "rcontrol": tr("Right control"),
    **{f"arrow_{way}": arrow for way, arrow in gamepads.ARROWS.items()},
}  # fmt: skip
PRESS_AT, RELEASE_AT = 0.5, 0.35
FIRST_REPEAT, NEXT_REPEAT = 0.35, 0.1
_COMMAND = {"lcontrol", "rcontrol", "lmeta", "rmeta"}
_SHORTCUTS = {"v": "paste", "a": "select_all", "z": "undo", "y": "redo", "s": "save"}
_Event = panda.ButtonEvent


class Devices:
    """The buttons, typed text, pointer and sticks of one player, polled once a frame."""

    def __init__(self, window: panda.GraphicsWindow | None, like: "Devices | None" = None) -> None:
        """A further player's has no window, and is `like` the first's in layout and focus."""
        self._first = like or self
        self.held: set[str] = set()
        self.pressed: list[str] = []
        """What went down this frame, even if it is already up again."""
        self.strokes: list[str] = []
        """For menus and text, in order and repeating while held: a typed letter, or a longer name
        of a key by its meaning in this layout.
        """
        self.pointer: tuple[float, float] | None = None
        self.pointer_moved = False
        self.hands: Literal["mouse", "keys", "pad"] = "mouse"
        """What the player last aimed or pointed with."""
        self.pad: gamepads.Pad | None = None
        self.style: gamepads.Style = "xbox"
        self.shared: tuple[set[str], Devices] | None = None
        """The keys that are another player's, and whose."""
        self._tilts: dict[str, float] = {}
        self._repeat: tuple[str, float] = "", 0
        self.attach(window)

    def attach(self, window: panda.GraphicsWindow | None) -> None:
        self._window, self._had_focus, self._away = window, False, False
        self._layout = window.get_keyboard_map() if window else None
        self.held.clear()

    def poll(self, now: float) -> None:
        self.pressed, self.strokes, self.pointer_moved = [], [], False
        if self._window:
            self._read_window(self._window)
        self.style = self.pad.style if self.pad else self.style
        self._read_pads(self.pad.amounts if self.pad and not self._first._away else {}, now)

    def _read_window(self, window: panda.GraphicsWindow) -> None:
        for event in window.get_input_device(0).get_button_events().events:
            self.feed(event.type, event.button.name, event.keycode)
        pointer = window.get_pointer(0)
        if pointer.in_window:
            self.point(pointer.x, pointer.y)
        # A key that is let go over another window sends this one nothing.
        focused = bool(window.get_properties().foreground)
        if self._had_focus and not focused:
            self.held.clear()
            if self.shared:
                self.shared[1].held.clear()
        self._away, self._had_focus = not focused and (self._away or self._had_focus), focused

    def point(self, x: float, y: float) -> None:
        """A window that opens under a resting pointer has not been pointed at."""
        if self.pointer not in (None, (x, y)):
            self.pointer_moved, self.hands = True, "mouse"
        self.pointer = x, y

    def feed(self, kind: int, name: str, keycode: int = 0) -> None:
        if self.shared and kind in (_Event.T_raw_down, _Event.T_raw_up) and name in self.shared[0]:
            self.held.discard(name)
            self.shared[1].feed(kind, name)
            return
        if self.shared and name in self.shared[0] and name not in MOUSE:
            return
        command = not self.held.isdisjoint(_COMMAND) and "ralt" not in self.held  # AltGr types
        if kind == _Event.T_keystroke:
            if chr(keycode).isprintable() and not command:
                self.strokes.append(chr(keycode))
        elif kind == _Event.T_raw_down or (kind == _Event.T_down and name in MOUSE):
            self._press(name)
            if name in MOUSE or self.hands == "pad":
                self.hands = "mouse"
        elif kind == _Event.T_raw_up or (kind == _Event.T_up and name in MOUSE):
            self.held.discard(name)
        elif kind in (_Event.T_down, _Event.T_repeat) and (command or len(name) > 1):
            self.strokes.append(_SHORTCUTS.get(name, name if len(name) > 1 else "shortcut"))

    def _press(self, name: str) -> None:
        if name not in self.held:
            self.pressed.append(name)
        self.held.add(name)

    def _read_pads(self, tilts: dict[str, float], now: float) -> None:
        down = (name for name in self.held if name.startswith("pad_"))
        self.held -= {name for name in down if tilts.get(name, 0) < RELEASE_AT}
        self._tilts = tilts
        for name, amount in tilts.items():
            if amount > PRESS_AT and name not in self.held:
                self._press(name)
                self.strokes.append(name)
                self._repeat, self.hands = (name, now + FIRST_REPEAT), "pad"
        if self._repeat[0] in self.held and now > self._repeat[1]:
            self.strokes.append(self._repeat[0])
            self._repeat = self._repeat[0], now + NEXT_REPEAT

    def amount(self, name: str) -> float:
        return self._tilts.get(name, name in self.held or name in self.pressed)

    @property
    def touched(self) -> bool:
        return bool(self.pressed or self.pointer_moved)

    def label(self, name: str) -> str:
        """What is printed on a button; on a key, in this keyboard's layout."""
        if name.startswith("pad_"):
            return gamepads.label(name, self.style)
        if name in MOUSE or not name:
            return MOUSE.get(name, "-")
        if name in KEY_NAMES:
            return KEY_NAMES[name]
        printed = ""
        if layout := self._first._layout:  # macOS gives no labels
            printed = layout.get_mapped_button_label(name) or layout.get_mapped_button(name).name
        shown = printed if len(printed) == 1 and printed.strip() else name
        return shown.replace("_", " ").title()
