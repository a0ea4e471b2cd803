"""Reads gamepads as named amounts from 0 to 1. Each direction of a stick is one more button."""

from collections.abc import Iterable
from typing import Any

from panda3d import core as panda

DEAD_ZONE, FULL_ZONE = 0.2, 0.9
LABELS = {
    "face_a": "A", "face_b": "B", "face_x": "X", "face_y": "Y",
    "lshoulder": "LB", "rshoulder": "RB", "ltrigger": "LT", "rtrigger": "RT",
    "lstick": "L3", "rstick": "R3",
}  # fmt: skip
ARROWS = {"left": "←", "up": "↑", "right": "→", "down": "↓"}
_Axis: Any = panda.InputDevice.Axis  # the stubs give the members of its enums the wrong type
_DeviceClass: Any = panda.InputDevice.DeviceClass


def connected() -> list[panda.InputDevice]:
    devices = panda.InputDeviceManager.get_global_ptr()
    devices.update()  # notices what has been plugged in or pulled out
    return list(devices.get_devices(_DeviceClass.gamepad))


def _live(amount: float) -> float:
    return min(1, max(0, amount - DEAD_ZONE) / (FULL_ZONE - DEAD_ZONE))


def read(pads: Iterable[panda.InputDevice]) -> dict[str, float]:
    """Whatever is off its rest, on any of them."""
    amounts: list[tuple[str, float]] = []
    for pad in pads:
        pad.poll()
        pad.get_button_events()  # they would pile up
        amounts += [(button.handle.name, 1) for button in pad.buttons if button.pressed]
        axes = {state.axis: state.value for state in pad.axes}
        for name, axis in (("ltrigger", _Axis.left_trigger), ("rtrigger", _Axis.right_trigger)):
            amounts.append((name, _live(axes.get(axis, 0))))
        for side, x, y in (
            ("left", _Axis.left_x, _Axis.left_y),
            ("right", _Axis.right_x, _Axis.right_y),
        ):
            tilt = complex(axes.get(x, 0), axes.get(y, 0))
            tilt *= _live(abs(tilt)) / (abs(tilt) or 1)  # a round dead zone keeps every angle
            ways = {"right": tilt.real, "left": -tilt.real, "up": tilt.imag, "down": -tilt.imag}
            amounts += [(f"{side}_{way}", amount) for way, amount in ways.items()]
    return {f"pad_{name}": amount for name, amount in amounts if amount > 0}


def label(button: str) -> str:
    name = button.removeprefix("pad_")
    part, _, way = name.partition("_")
    parts = {"left": "LS ", "right": "RS ", "dpad": ""}
    is_a_way = part in parts and way in ARROWS
    return LABELS.get(name) or (parts[part] + ARROWS[way] if is_a_way else name.title())
