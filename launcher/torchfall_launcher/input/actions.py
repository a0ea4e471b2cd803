"""Maps the buttons that are down to actions, the built-in ones and those that a server adds."""

from torchfall.client.session import Session
from torchfall.protocol.catalog import ActionInfo
from torchfall.text import plain
from torchfall_launcher.input.devices import MOUSE, Devices
from torchfall_launcher.user.bindings import (
    ACTIONS,
    FURTHER_ACTIONS,
    PAD,
    SPARE_KEYS,
    Binding,
    BoundAction,
    bound,
)
from torchfall_launcher.user.settings import Settings

FIRST_REPEAT, NEXT_REPEAT = 0.25, 0.14


def name_of(info: ActionInfo) -> str:
    """That under which its buttons are bound."""
    return info.control or info.id.lower()


class Actions:
    """The state of each action, such as `use`, read from the devices through the bindings."""

    def __init__(self, devices: Devices, settings: Settings, place: int = 0) -> None:
        self.devices, self.settings, self._place = devices, settings, place
        self.known = self._usual = FURTHER_ACTIONS if place else ACTIONS
        self.added: dict[int, ActionInfo] = {}
        """The server's own actions that this player has now, by number."""
        self._repeated: tuple[int, float] = -1, 0

    @property
    def controls(self) -> dict[str, Binding]:
        """This player's rebound actions."""
        return self.settings.seat(self._place).controls if self._place else self.settings.controls

    def follow(self, session: Session | None) -> None:
        lobby, seat = (session.lobby, session.seat) if session else (None, None)
        kit = session.view.kit if session else None
        self.added = {
            number: info
            for number, info in enumerate(session.catalog.actions if session else ())
            if lobby and seat and not info.retired
            if info.mode in (-1, lobby.mode) and (seat.admin or not info.admin) and ":" in info.id
            if (kit is None or number in kit.actions) and info.control in ("", *ACTIONS)
        }
        own, spare = [each for each in self.added.values() if not each.control], iter(SPARE_KEYS)
        self.known = self._usual | {
            name_of(info): BoundAction(
                plain(info.name),
                (next(spare, ""), "", info.buttons[PAD]) if self._place else info.buttons,
            )
            for info in own
        }

    def triggered(self, now: float) -> list[int]:
        """The added actions of this frame, in the order of their presses. The last may repeat."""
        numbers = [
            number
            for button in self.devices.pressed
            for number, info in self.added.items()
            if button in self.buttons(name_of(info))
        ]
        last, due = self._repeated
        if numbers:
            self._repeated = numbers[-1], now + FIRST_REPEAT
        elif not ((info := self.added.get(last)) and info.repeats and self.held(name_of(info))):
            self._repeated = -1, 0
        elif now > due:
            numbers, self._repeated = [last], (last, now + NEXT_REPEAT)
        return numbers

    def buttons(self, action: str) -> Binding:
        return bound(self.controls, action, self.known)

    def amount(self, action: str) -> float:
        """From 0 to 1. A tap that came and went within one frame counts for that frame."""
        return max(map(self.devices.amount, self.buttons(action)))

    def stick(self, prefix: str = "") -> complex:
        right, left, up, down = (
            self.amount(prefix + way) for way in ("right", "left", "up", "down")
        )
        return complex(right - left, up - down)

    def held(self, action: str) -> bool:
        return self.pressed(action) or self.is_down(action)

    def is_down(self, action: str) -> bool:
        return not self.devices.held.isdisjoint(self.buttons(action))

    def pressed(self, action: str) -> bool:
        return any(button in self.devices.pressed for button in self.buttons(action))

    def pressed_alone(self, action: str) -> bool:
        """As `pressed`, unless one of the server's own actions has taken that button."""
        return self.pressed(action) and not any(
            self.pressed(name_of(info)) for info in self.added.values()
        )

    def pressed_by_key(self, action: str) -> bool:
        return any(b in self.devices.pressed for b in self.buttons(action)[:PAD] if b not in MOUSE)

    def label(self, action: str) -> str:
        """Of the button that suits what the player is holding."""
        buttons, hands = self.buttons(action), self.devices.hands
        if hands == "keys":
            return self.key_label(action)
        if self._place:
            return self.devices.label(buttons[PAD])
        return self.devices.label(next(filter(None, buttons[:: -1 if hands == "pad" else 1]), ""))

    def key_label(self, action: str) -> str:
        buttons = sorted(filter(None, self.buttons(action)[:PAD]), key=lambda b: b in MOUSE)
        return self.devices.label(next(iter(buttons), ""))
