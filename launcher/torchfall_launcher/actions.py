"""Asks the devices about actions instead of buttons."""

from torchfall_launcher.bindings import ACTIONS
from torchfall_launcher.devices import Devices


class Actions:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices

    def _buttons(self, action: str) -> tuple[str, ...]:
        return ACTIONS[action].keys

    def held(self, action: str) -> bool:
        """A tap that came and went within one frame counts as held for that frame."""
        return self.pressed(action) or not self._devices.held.isdisjoint(self._buttons(action))

    def pressed(self, action: str) -> bool:
        return any(button in self._devices.pressed for button in self._buttons(action))

    def label(self, action: str) -> str:
        return self._devices.label(self._buttons(action)[0])
