"""Reads gamepads through SDL, as named amounts from 0 to 1. A stick's direction is one more button.

Buttons are named by their place on an Xbox pad, so that `pad_face_a` is the lowest on any pad.
"""

import functools
import warnings
from dataclasses import dataclass, field
from typing import Any, Literal

Style = Literal["xbox", "playstation", "switch"]
FULL_ZONE, AXIS_RANGE, STRONGEST = 0.9, 32767, 0xFFFF
BUTTONS = (
    "face_a", "face_b", "face_x", "face_y", "back", "guide", "start", "lstick", "rstick",
    "lshoulder", "rshoulder", "dpad_up", "dpad_down", "dpad_left", "dpad_right",
)  # fmt: skip
"""In SDL's order, as are the axes."""
AXES = "left_x", "left_y", "right_x", "right_y", "ltrigger", "rtrigger"
_PRINTED = (
    "face_a", "face_b", "face_x", "face_y", "lshoulder", "rshoulder", "ltrigger", "rtrigger",
    "lstick", "rstick", "back", "start",
)  # fmt: skip
LABELS = {
    style: dict(zip(_PRINTED, labels.split(), strict=True))
    for style, labels in {
        "xbox": "A B X Y LB RB LT RT L3 R3 Back Start",
        "playstation": "\u00d7 ○ □ △ L1 R1 L2 R2 L3 R3 Share Options",
        "switch": "B A Y X L R ZL ZR L3 R3 - +",
    }.items()
}
ARROWS = {"left": "←", "up": "↑", "right": "→", "down": "↓"}
_HINTS = {
    b"SDL_NO_SIGNAL_HANDLERS": b"1",
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": b"1",  # the window is not SDL's
    b"SDL_JOYSTICK_THREAD": b"1",  # and on Windows, neither is its loop of messages
    b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS": b"0",
    b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE": b"1",
    b"SDL_JOYSTICK_HIDAPI_PS5_RUMBLE": b"1",
}


@functools.cache
def library() -> Any:
    """SDL, with its gamepads started."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it says whose binaries it uses
        import sdl2
    for hint in _HINTS.items():
        sdl2.SDL_SetHint(*hint)
    sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
    sdl2.SDL_GameControllerEventState(sdl2.SDL_IGNORE)
    sdl2.SDL_JoystickEventState(sdl2.SDL_IGNORE)
    return sdl2


def _style(handle: Any) -> Style:
    sdl, kind = library(), library().SDL_GameControllerGetType(handle)
    for style, word in (("playstation", "_PS"), ("switch", "_NINTENDO")):
        names = (name for name in dir(sdl) if name.startswith("SDL_CONTROLLER_TYPE" + word))
        if any(getattr(sdl, name) == kind for name in names):
            return "switch" if style == "switch" else "playstation"
    return "xbox"


def _live(amount: float, dead_zone: float) -> float:
    return min(1, max(0, amount - dead_zone) / (FULL_ZONE - dead_zone))


@dataclass(eq=False)
class Pad:
    """One that is, or was, plugged in."""

    handle: Any
    name: str
    style: Style
    identity: tuple[object, ...]
    """Is the same when it is plugged in again. Two of a make may have the same."""
    is_plugged_in: bool = True
    amounts: dict[str, float] = field(default_factory=dict)
    """Whatever is off its rest."""

    def read(self, dead_zone: float) -> None:
        sdl, handle = library(), self.handle
        found = [
            (name, sdl.SDL_GameControllerGetButton(handle, n)) for n, name in enumerate(BUTTONS)
        ]
        left_x, left_y, right_x, right_y, *triggers = (
            sdl.SDL_GameControllerGetAxis(handle, number) / AXIS_RANGE
            for number in range(len(AXES))
        )
        found += zip(AXES[-2:], (_live(each, dead_zone) for each in triggers), strict=True)
        for side, tilt in (
            ("left", complex(left_x, -left_y)),
            ("right", complex(right_x, -right_y)),
        ):
            tilt *= _live(abs(tilt), dead_zone) / (abs(tilt) or 1)  # a round zone keeps every angle
            ways = {"right": tilt.real, "left": -tilt.real, "up": tilt.imag, "down": -tilt.imag}
            found += [(f"{side}_{way}", amount) for way, amount in ways.items()]
        self.amounts = {f"pad_{name}": amount for name, amount in found if amount > 0}

    def rumble(self, strength: float, seconds: float) -> None:
        if self.is_plugged_in and (force := round(STRONGEST * strength)):
            library().SDL_GameControllerRumble(self.handle, force, force, round(seconds * 1000))


def _open(index: int) -> Pad | None:
    sdl = library()
    if not (handle := sdl.SDL_GameControllerOpen(index)):
        return None
    name = (sdl.SDL_GameControllerName(handle) or b"").decode(errors="replace")
    make = sdl.SDL_GameControllerGetVendor(handle), sdl.SDL_GameControllerGetProduct(handle)
    return Pad(handle, name, _style(handle), (name, *make, sdl.SDL_GameControllerGetSerial(handle)))


class Gamepads:
    """Those that are plugged in, in the order in which they were."""

    def __init__(self) -> None:
        self._pads: dict[int, Pad] = {}

    def poll(self, dead_zone: float) -> list[Pad]:
        sdl = library()
        sdl.SDL_GameControllerUpdate()
        indexes = filter(sdl.SDL_IsGameController, range(sdl.SDL_NumJoysticks()))
        present = {sdl.SDL_JoystickGetDeviceInstanceID(index): index for index in indexes}
        for id in self._pads.keys() - present.keys():
            self._close(id)
        for id, index in present.items():
            if id not in self._pads and (pad := _open(index)):
                self._pads[id] = pad
        for pad in self._pads.values():
            pad.read(dead_zone)
        return list(self._pads.values())

    def _close(self, id: int) -> None:
        pad = self._pads.pop(id)
        pad.is_plugged_in, pad.amounts = False, {}
        library().SDL_GameControllerClose(pad.handle)

    def close(self) -> None:
        for id in list(self._pads):
            self._close(id)


def label(button: str, style: Style = "xbox") -> str:
    name = button.removeprefix("pad_")
    part, _, way = name.partition("_")
    parts = {"left": "LS ", "right": "RS ", "dpad": ""}
    is_a_way = part in parts and way in ARROWS
    return LABELS[style].get(name) or (parts[part] + ARROWS[way] if is_a_way else name.title())
