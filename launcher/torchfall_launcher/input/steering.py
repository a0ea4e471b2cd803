"""Turns what a person does with the devices into one `Controls` for each tick.

A press is kept until a tick takes it, so it is used exactly once at any frame rate.
"""

from torchfall.client.view import View
from torchfall.protocol.controls import AIM_RANGE, SLOT_COUNT, Button, Controls
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.input.aiming import REACH, assisted
from torchfall_launcher.user.bindings import BURST

PRESSES = {
    "use": Button.USE,
    BURST: Button.BURST,
    "ability": Button.ABILITY,
    "interact": Button.INTERACT,
    "drop": Button.DROP,
    "ping": Button.PING,
}
AIMED = "use", "ability", "aim_up", "aim_down", "aim_left", "aim_right"


class Steering:
    """The movement, aim, slot and presses that wait for the next tick."""

    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self.aim = 1 + 0j
        """From the player, in world pixels."""
        self.slot = 0
        self._move = 0j
        self._presses = 0
        self._holding = False
        self._chosen = False

    def rest(self) -> None:
        """Let go of everything, as when a menu opens."""
        self._move, self._presses, self._holding = 0j, 0, False

    def disarm(self) -> None:
        """This frame's presses are for a cursor, and not for a fight."""
        self._presses, self._holding = self._presses & Button.BURST, False

    def read(self, view: View, here: complex, pointer: complex | None) -> None:
        """Once a frame. `pointer` is where in the world the mouse is."""
        actions = self._actions
        held = actions.held
        self._move = actions.stick()
        self._presses |= sum(button for name, button in PRESSES.items() if actions.pressed(name))
        # A click that began in a menu is not an attack, so holding counts only after a press.
        self._holding = held("use") and (self._holding or actions.pressed("use"))
        self._take_aim(view, here, pointer)
        self._choose_slot(view.kit.slots if view.kit else [])

    def _take_aim(self, view: View, here: complex, pointer: complex | None) -> None:
        actions, devices, stick = self._actions, self._actions.devices, self._actions.stick("aim_")
        if any(map(actions.pressed_by_key, AIMED)):
            devices.hands = "keys"
        if devices.hands == "mouse" and pointer is not None:
            aim = pointer - here
        elif actions.settings.aim_assist:
            aim = assisted(view, here, stick or self._move or self.aim, steered=bool(stick))
        else:
            aim = (stick or self._move) * REACH
        if aim:
            self.aim = aim * min(1, AIM_RANGE / abs(aim))

    def _choose_slot(self, slots: list[int]) -> None:
        actions = self._actions
        filled = [slot for slot, thing in enumerate(slots) if thing >= 0]
        if step := actions.pressed("next_slot") - actions.pressed("previous_slot"):
            onward = ((self.slot + step * count) % SLOT_COUNT for count in range(1, SLOT_COUNT))
            self.slot = next((slot for slot in onward if slot in filled), self.slot)
        for slot in range(SLOT_COUNT):
            if actions.pressed(f"slot_{slot + 1}"):
                self.slot, self._chosen = slot, slot not in filled
        # Nobody wants to be left empty-handed by drinking a potion, unless they chose to be.
        if self.slot in filled:
            self._chosen = False
        elif filled and not self._chosen:
            self.slot = filled[0]

    def controls(self) -> Controls:
        buttons, self._presses = self._presses | (Button.HOLD if self._holding else 0), 0
        return Controls.of(self._move, self.aim, buttons, self.slot)
