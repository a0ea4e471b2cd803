"""What the keyboard and the mouse have done since the last frame.

Keys are named by their place on a US keyboard, whatever the layout, so WASD is always a cluster.
"""

from panda3d import core as panda

_MOUSE = {"mouse1", "mouse2", "mouse3", "mouse4", "mouse5", "wheel_up", "wheel_down"}
_Event = panda.ButtonEvent


class Devices:
    def __init__(self, window: panda.GraphicsWindow | None) -> None:
        self._window = window
        self.held: set[str] = set()
        self.pressed: list[str] = []
        """What went down this frame, even if it is already up again."""
        self.repeated: list[str] = []
        """Keys by their meaning in this layout, again and again while held: for menus and text."""
        self.typed = ""
        self.pointer: tuple[float, float] | None = None
        self.pointer_moved = False
        self._layout = window.get_keyboard_map() if window else None

    def poll(self) -> None:
        self.pressed, self.repeated, self.typed, self.pointer_moved = [], [], "", False
        if self._window is None:
            return
        device = self._window.get_input_device(0)
        for event in device.get_button_events().events:
            self.feed(event.type, event.button.name, event.keycode)
        pointer = self._window.get_pointer(0)
        if pointer.in_window:
            self.pointer_moved = self.pointer != (pointer.x, pointer.y)
            self.pointer = pointer.x, pointer.y

    def feed(self, kind: int, name: str, keycode: int = 0) -> None:
        if kind == _Event.T_keystroke:
            self.typed += chr(keycode) if chr(keycode).isprintable() else ""
        elif kind == _Event.T_raw_down or (kind == _Event.T_down and name in _MOUSE):
            if name not in self.held:
                self.pressed.append(name)
            self.held.add(name)
        elif kind == _Event.T_raw_up or (kind == _Event.T_up and name in _MOUSE):
            self.held.discard(name)
        elif kind in (_Event.T_down, _Event.T_repeat):
            self.repeated.append(name)

    def label(self, name: str) -> str:
        """What is printed on a key, in this keyboard's layout."""
        mouse = {"mouse1": "LMB", "mouse2": "MMB", "mouse3": "RMB"}
        if name in mouse:
            return mouse[name]
        printed = self._layout.get_mapped_button_label(name) if self._layout else ""
        shown = printed if len(printed) == 1 and printed.strip() else name.removeprefix("arrow_")
        return shown.replace("_", " ").title()
