"""The players at one window, and which keys and gamepads are whose.

The first has the mouse and the keyboard, and the gamepad that it has last used. Each further one
has a gamepad, or the keyboard's right side.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from torchfall.protocol.messages import MAX_SEATS
from torchfall.render.viewport import Box
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.input.devices import PRESS_AT, Devices
from torchfall_launcher.input.gamepads import Gamepads, Pad
from torchfall_launcher.play.profile_sync import ProfileSync
from torchfall_launcher.ui.canvas import Canvas
from torchfall_launcher.ui.dialogs import Dialog
from torchfall_launcher.ui.widgets import Widgets
from torchfall_launcher.user.bindings import PAD
from torchfall_launcher.user.profile import ProfileFile
from torchfall_launcher.user.settings import Settings

START = "pad_start"


@dataclass(eq=False)
class SofaSeat:
    """One of them: its devices, its focus, its dialogs, and for a further one its choices."""

    place: int
    devices: Devices
    actions: Actions
    ui: Widgets
    dialogs: list[tuple[Dialog, str | None]] = field(default_factory=list)
    """Each with the focus to go back to."""
    tile: Box | None = None
    """The part of the window for its menus. None is all."""
    pad: Pad | None = None
    has_keys: bool = False
    profile: ProfileFile | None = None
    """For a further one, once it has chosen to play."""
    profile_sync: ProfileSync = field(default_factory=ProfileSync)
    asked: object = None
    """What the server was last told of its choice."""

    @property
    def is_unplugged(self) -> bool:
        is_in_use = bool(self.place) or self.devices.hands == "pad"
        return bool(self.pad and not self.pad.is_plugged_in and is_in_use)

    @property
    def has_no_device(self) -> bool:
        has_a_pad = self.pad and self.pad.is_plugged_in
        return self.is_unplugged or bool(self.place and not (has_a_pad or self.has_keys))


class Sofa:
    """`seats` are in the order of their places."""

    def __init__(
        self, devices: Devices, canvas: Canvas, settings: Settings, play: Callable[[str], object]
    ) -> None:
        self._canvas, self._settings, self._play = canvas, settings, play
        self.first = self._seat(0, devices)
        self.seats = [self.first]
        self.gamepads, self.pads = Gamepads(), list[Pad]()
        self._down: dict[Pad, set[str]] = {}

    def _seat(self, place: int, devices: Devices) -> SofaSeat:
        actions = Actions(devices, self._settings, place)
        return SofaSeat(place, devices, actions, Widgets(self._canvas, devices, self._play))

    @property
    def further(self) -> list[SofaSeat]:
        return self.seats[1:]

    def add(self) -> SofaSeat | None:
        """A seat with no device yet. None if all are taken."""
        free = set(range(MAX_SEATS)) - {each.place for each in self.seats}
        if not free:
            return None
        seat = self._seat(min(free), Devices(None, like=self.first.devices))
        self.seats.insert(seat.place, seat)
        return seat

    def remove(self, seat: SofaSeat) -> None:
        self.seats = [each for each in self.seats if each is not seat or each is self.first]

    def fill(self, count: int) -> list[SofaSeat]:
        """Seats so many, with the gamepads that there are, and then the keyboard's other side."""
        pads = self.gamepads.poll(self._settings.dead_zone / 100)
        if len(pads) >= count:
            self._give(self.first, pads.pop(0))
        added = [seat for _ in range(count - len(self.seats)) if (seat := self.add())]
        for seat, pad in zip(added, pads, strict=False):
            self._give(seat, pad)
        for seat in added[len(pads) :][:1]:
            seat.has_keys, seat.devices.hands = True, "keys"
        return added

    def _give(self, seat: SofaSeat, pad: Pad) -> None:
        seat.pad, seat.has_keys = pad, False
        seat.devices.hands, seat.devices.style = "pad", pad.style
        seat.devices.held |= {START} & pad.amounts.keys()  # that press is not for its menu

    def _claim(self, pad: Pad, pressed: set[str], is_new: bool, *, may_join: bool) -> None:
        """For a pad that is nobody's."""
        first, waiting = self.first, [each for each in self.seats if each.has_no_device]
        its_own = (s for s in waiting if is_new and s.pad and s.pad.identity == pad.identity)
        if seat := next(its_own, None) or (waiting[0] if waiting and START in pressed else None):
            self._give(seat, pad)
        elif may_join and START in pressed:
            if seat := self.add():
                self._give(seat, pad)
        elif pressed and not (may_join and first.pad and first.pad.is_plugged_in):
            first.pad = pad

    def _share_the_keyboard(self) -> None:
        first = self.first
        other = next((each for each in self.further if each.has_keys), None)
        if other and not first.ui.typing:
            bound = (other.actions.buttons(action)[:PAD] for action in other.actions.known)
            first.devices.shared = {key for keys in bound for key in keys if key}, other.devices
        else:
            first.devices.shared = None

    def _add_menu_keys(self) -> None:
        """Widgets know the arrows, Enter and Escape, which two at one keyboard cannot share."""
        for seat in self.seats if self.first.devices.shared else ():
            devices, pressed = seat.devices, seat.actions.pressed
            ways = [f"arrow_{way}" for way in ("up", "down", "left", "right") if pressed(way)]
            if devices.hands != "pad":
                devices.strokes += [each for each in ways if each not in devices.strokes]
            if seat.has_keys:
                devices.pressed += ["enter"] * pressed("interact") + ["escape"] * pressed("menu")

    def poll(self, now: float, *, may_join: bool) -> None:
        first, self.pads = self.first, self.gamepads.poll(self._settings.dead_zone / 100)
        before, self._down = self._down, {}
        for pad in self.pads:
            self._down[pad] = {name for name, amount in pad.amounts.items() if amount > PRESS_AT}
            if all(seat.pad is not pad for seat in self.seats):
                pressed = self._down[pad] - before.get(pad, set())
                self._claim(pad, pressed, pad not in before, may_join=may_join)
        self._share_the_keyboard()
        for seat in reversed(self.seats):  # the first last, since it hands keys over
            seat.devices.pad = seat.pad
            seat.devices.poll(now)
        self._add_menu_keys()
        if first.devices.hands != "pad" and first.devices.pressed:
            first.pad = None  # so that a friend can join with it
        if may_join and first.actions.pressed("join") and not first.ui.typing:
            self._join_by_key()

    def _join_by_key(self) -> None:
        if any(each.has_keys for each in self.further):
            return
        if seat := next((each for each in self.further if each.has_no_device), None) or self.add():
            seat.pad, seat.has_keys, seat.devices.hands = None, True, "keys"
