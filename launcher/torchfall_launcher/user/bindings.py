"""The things that a player can do, and the buttons that do them unless they are rebound."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from torchfall.protocol.controls import BURST

_Button = Annotated[str, Meta(max_length=32)]
Binding = tuple[_Button, _Button, _Button]
"""Two keys or mouse buttons, and one button or stick direction of a gamepad. Empty is none."""
PAD = 2
"""The action that presses `Button.BURST`."""


class BoundAction(NamedTuple):
    """Its name on screen, and its usual buttons."""

    label: str
    buttons: Binding


ACTIONS = {
    "up": BoundAction("Move up", ("w", "arrow_up", "pad_left_up")),
    "down": BoundAction("Move down", ("s", "arrow_down", "pad_left_down")),
    "left": BoundAction("Move left", ("a", "arrow_left", "pad_left_left")),
    "right": BoundAction("Move right", ("d", "arrow_right", "pad_left_right")),
    BURST: BoundAction(BURST.title(), ("space", "", "pad_lshoulder")),
    "use": BoundAction("Attack", ("mouse1", "j", "pad_rtrigger")),
    "ability": BoundAction("Ability", ("mouse3", "k", "pad_ltrigger")),
    "interact": BoundAction("Take, open, buy", ("e", "", "pad_face_a")),
    "drop": BoundAction("Drop", ("q", "", "pad_face_y")),
    "slot_1": BoundAction("First weapon", ("1", "", "pad_dpad_left")),
    "slot_2": BoundAction("Second weapon", ("2", "", "pad_dpad_up")),
    "slot_3": BoundAction("Use first item", ("3", "", "pad_dpad_right")),
    "slot_4": BoundAction("Use second item", ("4", "", "pad_dpad_down")),
    "next_slot": BoundAction("Other weapon", ("wheel_down", "l", "pad_rshoulder")),
    "previous_slot": BoundAction("Other weapon, back", ("wheel_up", "", "")),
    "map": BoundAction("Map, travel", ("tab", "", "pad_back")),
    "build": BoundAction("Build", ("i", "", "")),
    "hud": BoundAction("Use the HUD's buttons", ("u", "", "pad_lstick")),
    "ping": BoundAction("Ping a place", ("mouse2", "p", "pad_rstick")),
    "chat": BoundAction("Chat", ("enter", "", "pad_face_x")),
    "command": BoundAction("Type a command", ("/", "", "")),
    "console": BoundAction("Lua console", ("`", "", "")),
    "aim_up": BoundAction("Aim up", ("", "", "pad_right_up")),
    "aim_down": BoundAction("Aim down", ("", "", "pad_right_down")),
    "aim_left": BoundAction("Aim left", ("", "", "pad_right_left")),
    "aim_right": BoundAction("Aim right", ("", "", "pad_right_right")),
    "menu": BoundAction("Menu", ("escape", "", "pad_start")),
    "zoom_in": BoundAction("Zoom in", ("=", "", "")),
    "zoom_out": BoundAction("Zoom out", ("-", "", "")),
    "figures": BoundAction("Boxes and figures", ("f3", "", "")),
    "fullscreen": BoundAction("Full screen", ("f11", "", "")),
}


def bound(
    rebound: dict[str, Binding], action: str, known: dict[str, BoundAction] = ACTIONS
) -> Binding:
    return rebound.get(action) or known[action].buttons


def rebind(
    rebound: dict[str, Binding],
    action: str,
    column: int,
    button: str,
    known: dict[str, BoundAction] = ACTIONS,
) -> str | None:
    """An action that had the button gets the replaced one instead, and is returned."""
    replaced, loser = bound(rebound, action, known)[column], None
    for each in known:
        buttons = [replaced if button and b == button else b for b in bound(rebound, each, known)]
        if each == action:
            buttons[column] = button
        elif tuple(buttons) != bound(rebound, each, known):
            loser = each
        rebound[each] = buttons[0], buttons[1], buttons[PAD]
        if rebound[each] == known[each].buttons:
            del rebound[each]
    return loser
