"""Asks the devices about actions instead of buttons."""

from torchfall.client.session import Session
from torchfall.text import plain
from torchfall_launcher.bindings import ACTIONS, PAD, Action, Binding, bound
from torchfall_launcher.devices import MOUSE, Devices
from torchfall_launcher.settings import Settings


class Actions:
    def __init__(self, devices: Devices, settings: Settings) -> None:
        self.devices, self.settings = devices, settings
        self.known = ACTIONS
        self.added: dict[str, int] = {}
        """The numbers of the server's own actions that this player has now."""

    def follow(self, session: Session | None) -> None:
        lobby, seat = (session.lobby, session.seat) if session else (None, None)
        offered = {
            info.id.lower(): (number, Action(plain(info.name), info.buttons))
            for number, info in enumerate(session.catalog.actions if session else ())
            if lobby and seat and not info.retired
            if info.mode in (-1, lobby.mode) and (seat.admin or not info.admin) and ":" in info.id
        }
        self.added = {name: number for name, (number, _) in offered.items()}
        self.known = ACTIONS | {name: action for name, (_, action) in offered.items()}

    def _buttons(self, action: str) -> Binding:
        return bound(self.settings.controls, action, self.known)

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
