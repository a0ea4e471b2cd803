"""The things that a player can do, and the buttons that do them unless they are rebound."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from torchfall.protocol.controls import BURST
from torchfall.translatable import tr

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
    "up": BoundAction(tr("Move up"), ("w", "arrow_up", "pad_left_up")),
    "down": BoundAction(tr("Move down"), ("s", "arrow_down", "pad_left_down")),
    "left": BoundAction(tr("Move left"), ("a", "arrow_left", "pad_left_left")),
    "right": BoundAction(tr("Move right"), ("d", "arrow_right", "pad_left_right")),
    BURST: BoundAction(tr("Dash"), ("space", "", "pad_lshoulder")),
    "use": BoundAction(tr("Attack"), ("mouse1", "j", "pad_rtrigger")),
    "ability": BoundAction(tr("Ability"), ("mouse3", "k", "pad_ltrigger")),
    "interact": BoundAction(tr("Take, open, buy"), ("e", "", "pad_face_a")),
    "drop": BoundAction(tr("Drop"), ("q", "", "pad_face_y")),
    "slot_1": BoundAction(tr("First weapon"), ("1", "", "pad_dpad_left")),
    "slot_2": BoundAction(tr("Second weapon"), ("2", "", "pad_dpad_up")),
    "slot_3": BoundAction(tr("Use first item"), ("3", "", "pad_dpad_right")),
    "slot_4": BoundAction(tr("Use second item"), ("4", "", "pad_dpad_down")),
    "next_slot": BoundAction(tr("Other weapon"), ("wheel_down", "l", "pad_rshoulder")),
    "previous_slot": BoundAction(tr("Other weapon, back"), ("wheel_up", "", "")),
    "map": BoundAction(tr("Map, travel"), ("tab", "", "pad_back")),
    "build": BoundAction(tr("Build"), ("i", "", "")),
    "hud": BoundAction(tr("Use the HUD's buttons"), ("u", "", "pad_lstick")),
    "ping": BoundAction(tr("Ping a place"), ("mouse2", "p", "pad_rstick")),
    "chat": BoundAction(tr("Chat"), ("enter", "", "pad_face_x")),
    "command": BoundAction(tr("Type a command"), ("/", "", "")),
    "console": BoundAction(tr("Lua console"), ("`", "", "")),
    "aim_up": BoundAction(tr("Aim up"), ("", "", "pad_right_up")),
    "aim_down": BoundAction(tr("Aim down"), ("", "", "pad_right_down")),
    "aim_left": BoundAction(tr("Aim left"), ("", "", "pad_right_left")),
    "aim_right": BoundAction(tr("Aim right"), ("", "", "pad_right_right")),
    "menu": BoundAction(tr("Menu"), ("escape", "", "pad_start")),
    "zoom_in": BoundAction(tr("Zoom in"), ("=", "", "")),
    "zoom_out": BoundAction(tr("Zoom out"), ("-", "", "")),
    "figures": BoundAction(tr("Boxes and figures"), ("f3", "", "")),
    "fullscreen": BoundAction(tr("Full screen"), ("f11", "", "")),
    "join": BoundAction(tr("Share the keyboard"), ("f2", "", "")),
    "clip": BoundAction(tr("Save a clip"), ("f8", "", "")),
}
_RIGHT_SIDE = {
    "up": "arrow_up", "down": "arrow_down", "left": "arrow_left", "right": "arrow_right",
    BURST: "rshift", "use": ".", "ability": ",", "interact": "/", "drop": "'", "next_slot": ";",
    "slot_3": "[", "slot_4": "]", "map": "\\", "menu": "backspace", "hud": "home",
    "build": "end",
}  # fmt: skip
SPARE_KEYS = "0", "9", "8", "7", "6", "o"
"""On that side, for a server's own actions in their order."""
FURTHER_ACTIONS = {
    name: BoundAction(label, (_RIGHT_SIDE.get(name, ""), "", buttons[PAD]))
    for name, (label, buttons) in ACTIONS.items()
}
"""For the other players at one screen. One of them may have these keys."""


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
