"""Virtual gamepads, which SDL reads as it does real ones."""

import ctypes

from torchfall_launcher.input.gamepads import AXES, AXIS_RANGE, BUTTONS, library

MAKES = {"xbox": (0x045E, 0x028E), "playstation": (0x054C, 0x0CE6), "switch": (0x057E, 0x2009)}


class VirtualPad:
    """It is plugged in when it is made. `rumbles` has the strength of each that it was asked."""

    def __init__(self, make="xbox"):
        self._make, self.rumbles, self._stick = make, [], None
        self.plug_in()

    def plug_in(self):
        sdl, description = library(), library().SDL_VirtualJoystickDesc()
        description.version, description.type = 1, sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER
        description.naxes, description.nbuttons = len(AXES), len(BUTTONS)
        description.vendor_id, description.product_id = MAKES[self._make]
        description.name = f"Virtual {self._make}".encode()
        kind = dict(description._fields_)["Rumble"]
        self._rumble = kind(lambda _, low, high: self.rumbles.append(low) or 0)
        description.Rumble = self._rumble
        self._stick = sdl.SDL_JoystickOpen(
            sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        )
        self.set()

    def unplug(self):
        if self._stick:
            sdl, id = library(), library().SDL_JoystickInstanceID(self._stick)
            ids = [sdl.SDL_JoystickGetDeviceInstanceID(n) for n in range(sdl.SDL_NumJoysticks())]
            sdl.SDL_JoystickClose(self._stick)
            sdl.SDL_JoystickDetachVirtual(ids.index(id))
        self._stick = None

    def set(self, *buttons, **axes):
        """Exactly these are down. A stick's y is up, and a trigger goes from 0 to 1."""
        for number, name in enumerate(BUTTONS):
            library().SDL_JoystickSetVirtualButton(self._stick, number, name in buttons)
        for number, name in enumerate(AXES):
            amount = axes.get(name, 0)
            amount = 2 * amount - 1 if "trigger" in name else -amount if "_y" in name else amount
            library().SDL_JoystickSetVirtualAxis(self._stick, number, round(amount * AXIS_RANGE))
