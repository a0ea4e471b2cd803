"""The things that a player can do, and the buttons that do them unless they are rebound."""

from typing import Annotated, NamedTuple

from msgspec import Meta

_Button = Annotated[str, Meta(max_length=32)]
Binding = tuple[_Button, _Button, _Button]
"""Two keys or mouse buttons, and one button or stick direction of a gamepad. Empty is none."""
PAD = 2


class Action(NamedTuple):
    label: str
    buttons: Binding


ACTIONS = {
    "up": Action("Move up", ("w", "arrow_up", "pad_left_up")),
    "down": Action("Move down", ("s", "arrow_down", "pad_left_down")),
    "left": Action("Move left", ("a", "arrow_left", "pad_left_left")),
    "right": Action("Move right", ("d", "arrow_right", "pad_left_right")),
    "dash": Action("Dash", ("space", "", "pad_lshoulder")),
    "use": Action("Attack, use", ("mouse1", "j", "pad_rtrigger")),
    "ability": Action("Ability", ("mouse3", "k", "pad_ltrigger")),
    "interact": Action("Take, open, buy", ("e", "", "pad_face_a")),
    "drop": Action("Drop", ("q", "", "pad_face_y")),
    "slot_1": Action("First weapon", ("1", "", "pad_dpad_left")),
    "slot_2": Action("Second weapon", ("2", "", "pad_dpad_up")),
    "slot_3": Action("First item", ("3", "", "pad_dpad_right")),
    "slot_4": Action("Second item", ("4", "", "pad_dpad_down")),
    "next_slot": Action("Next slot", ("wheel_down", "l", "pad_rshoulder")),
    "previous_slot": Action("Previous slot", ("wheel_up", "", "")),
    "map": Action("Map, travel", ("tab", "", "pad_back")),
    "ping": Action("Ping a place", ("mouse2", "p", "pad_rstick")),
    "chat": Action("Chat", ("enter", "", "pad_face_x")),
    "command": Action("Type a command", ("/", "", "")),
    "console": Action("Lua console", ("`", "", "")),
    "aim_up": Action("Aim up", ("", "", "pad_right_up")),
    "aim_down": Action("Aim down", ("", "", "pad_right_down")),
    "aim_left": Action("Aim left", ("", "", "pad_right_left")),
    "aim_right": Action("Aim right", ("", "", "pad_right_right")),
    "menu": Action("Menu", ("escape", "", "pad_start")),
    "zoom_in": Action("Zoom in", ("=", "", "")),
    "zoom_out": Action("Zoom out", ("-", "", "")),
    "figures": Action("Boxes and figures", ("f3", "", "")),
    "fullscreen": Action("Full screen", ("f11", "", "")),
}


def bound(rebound: dict[str, Binding], action: str, known: dict[str, Action] = ACTIONS) -> Binding:
    return rebound.get(action) or known[action].buttons


def rebind(
    rebound: dict[str, Binding],
    action: str,
    column: int,
    button: str,
    known: dict[str, Action] = ACTIONS,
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
