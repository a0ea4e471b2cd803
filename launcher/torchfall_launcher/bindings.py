"""The things that a player can do, and the buttons that do them unless they are rebound."""

from typing import NamedTuple


class Action(NamedTuple):
    label: str
    keys: tuple[str, ...]


ACTIONS = {
    "up": Action("Move up", ("w", "arrow_up")),
    "down": Action("Move down", ("s", "arrow_down")),
    "left": Action("Move left", ("a", "arrow_left")),
    "right": Action("Move right", ("d", "arrow_right")),
    "dash": Action("Dash", ("space",)),
    "use": Action("Attack, use", ("mouse1",)),
    "ability": Action("Ability", ("mouse3",)),
    "interact": Action("Take, open, buy", ("e",)),
    "drop": Action("Drop", ("q",)),
    "slot_1": Action("First weapon", ("1",)),
    "slot_2": Action("Second weapon", ("2",)),
    "slot_3": Action("First item", ("3",)),
    "slot_4": Action("Second item", ("4",)),
    "next_slot": Action("Next slot", ("wheel_down",)),
    "previous_slot": Action("Previous slot", ("wheel_up",)),
    "map": Action("Large map", ("tab",)),
    "ping": Action("Ping a place", ("mouse2",)),
    "chat": Action("Chat", ("enter",)),
    "menu": Action("Menu", ("escape",)),
    "zoom_in": Action("Zoom in", ("=",)),
    "zoom_out": Action("Zoom out", ("-",)),
    "figures": Action("Boxes and figures", ("f3",)),
    "fullscreen": Action("Full screen", ("f11",)),
}
