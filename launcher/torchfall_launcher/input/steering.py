"""Turns what a person does with the devices into one `Controls` for each tick.

A press is kept until a tick takes it, so it is used exactly once at any frame rate.
"""

from torchfall.client.view import View
from torchfall.protocol.controls import AIM_RANGE, BURST, ITEM_SLOTS, WEAPON_SLOTS, Button, Controls
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.input.aiming import REACH, assisted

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
        self._weapon = 0
        self._dropping: int | None = None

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
        self._choose_slot(view)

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
        self.aim_at(aim)

    def aim_at(self, aim: complex) -> None:
        if aim:
            self.aim = aim * min(1, AIM_RANGE / abs(aim))

    def _choose_slot(self, view: View) -> None:
        """An item's key uses it. Only at an item's prompt does it choose that slot, to replace."""
        actions, kit = self._actions, view.kit
        armed = [slot for slot in WEAPON_SLOTS if kit and kit.slots[slot] >= 0]
        offered = view.thing(kit.prompt.thing) if kit and kit.prompt else None
        is_at_an_item = bool(offered and offered.gear and not offered.gear.is_weapon)
        if (
            actions.pressed("next_slot") != actions.pressed("previous_slot")
            or self._weapon not in armed
        ):
            self.slot = self._weapon = next((s for s in armed if s != self._weapon), self._weapon)
        for slot in WEAPON_SLOTS:
            if actions.pressed(f"slot_{slot + 1}") and slot in armed:
                self.slot = self._weapon = slot
        for slot, button in zip(ITEM_SLOTS, (Button.FIRST_ITEM, Button.SECOND_ITEM), strict=True):
            if actions.pressed(f"slot_{slot + 1}") and is_at_an_item:
                self.slot = slot
            elif actions.pressed(f"slot_{slot + 1}"):
                self._presses |= button
        if not is_at_an_item or actions.held("use"):
            self.slot = self._weapon

    def drop(self, slot: int) -> None:
        """Lay down what is in any slot, on the next tick."""
        self._dropping = slot

    @property
    def has_attacked(self) -> bool:
        """Since its `controls` were last taken."""
        return bool(self._presses & (Button.USE | Button.ABILITY))

    def controls(self) -> Controls:
        buttons, self._presses = self._presses | (Button.HOLD if self._holding else 0), 0
        dropping, self._dropping = self._dropping, None
        if dropping is not None:
            return Controls.of(self._move, self.aim, Button.DROP, dropping)
        return Controls.of(self._move, self.aim, buttons, self.slot)
