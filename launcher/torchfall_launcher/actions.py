"""Asks the devices about actions instead of buttons."""

from torchfall_launcher.bindings import PAD, Binding, bound
from torchfall_launcher.devices import MOUSE, Devices
from torchfall_launcher.settings import Settings


class Actions:
    def __init__(self, devices: Devices, settings: Settings) -> None:
        self.devices, self.settings = devices, settings

    def _buttons(self, action: str) -> Binding:
        return bound(self.settings.controls, action)

    def amount(self, action: str) -> float:
        """From 0 to 1. A tap that came and went within one frame counts for that frame."""
        return max(map(self.devices.amount, self._buttons(action)))

    def stick(self, prefix: str = "") -> complex:
        right, left, up, down = (
            self.amount(prefix + way) for way in ("right", "left", "up", "down")
        )
        return complex(right - left, up - down)

    def held(self, action: str) -> bool:
        return self.pressed(action) or not self.devices.held.isdisjoint(self._buttons(action))

    def pressed(self, action: str) -> bool:
        return any(button in self.devices.pressed for button in self._buttons(action))

    def pressed_by_key(self, action: str) -> bool:
        return any(b in self.devices.pressed for b in self._buttons(action)[:PAD] if b not in MOUSE)

    def label(self, action: str) -> str:
        """Of the button that suits what the player is holding."""
        buttons, hands = self._buttons(action), self.devices.hands
        if hands == "keys":
            return self.key_label(action)
        return self.devices.label(next(filter(None, buttons[:: -1 if hands == "pad" else 1]), ""))

    def key_label(self, action: str) -> str:
        buttons = sorted(filter(None, self._buttons(action)[:PAD]), key=lambda b: b in MOUSE)
        return self.devices.label(next(iter(buttons), ""))
