"""The map, and while it is large and the room is calm, choosing on it a room to travel to."""

from torchfall.api import Cell
from torchfall.client.view import View
from torchfall.protocol.messages import Travel
from torchfall.render.sprite_cache import SpriteCache
from torchfall.translatable import tr
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.play.hud.minimap import LARGE, draw_minimap
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect

WAYS = {"right": 1, "up": 1j, "left": -1, "down": -1j}
SIDEWAYS_COST = 2


def _destinations(view: View) -> list[Cell]:
    """With the player's own room, or else none."""
    places = [(room.x, room.y) for room in view.minimap.rooms if room.waypoint]
    calm = view.room and view.room.place in places and not view.room.data.locked
    may_leave = calm and view.own and view.own.is_free
    return places if may_leave and len(places) > 1 else []


def _next(places: list[Cell], start: Cell, way: complex) -> Cell:
    steps = {place: (complex(*place) - complex(*start)) / way for place in places}
    ahead = {p: s.real + SIDEWAYS_COST * abs(s.imag) for p, s in steps.items() if s.real > 0}
    return min(ahead, key=ahead.__getitem__, default=start)


class TravelMap:
    """The minimap, which can be enlarged to choose a room to travel to."""

    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self.large = False
        self._chosen: Cell | None = None
        self._drawn: dict[Cell, Rect] = {}

    def is_choosing(self, view: View) -> bool:
        """Meanwhile the controls are the map's."""
        return self.large and bool(_destinations(view))

    def read(self, view: View, pointer: tuple[float, float] | None) -> Travel | None:
        """`pointer` is on the canvas."""
        assert view.room
        actions, places, here = self._actions, _destinations(view), view.room.place
        chosen = self._chosen if self._chosen in places else here
        under = next(
            (p for p in places if p in self._drawn and self._drawn[p].holds(pointer)), None
        )
        clicked = "mouse1" in actions.devices.pressed
        if clicked or actions.devices.pointer_moved:
            chosen = under or here
        for name, way in WAYS.items():
            chosen = _next(places, chosen, way) if actions.pressed(name) else chosen
        self._chosen = chosen
        if chosen != here and (clicked or actions.pressed("use") or actions.pressed("interact")):
            self.large, self._chosen = False, None
            return Travel(*chosen)
        return None

    def draw(self, canvas: Canvas, view: View, sprite_cache: SpriteCache) -> None:
        """While it is large."""
        _, self._drawn = draw_minimap(canvas, view, sprite_cache, large=True)
        if self.is_choosing(view):
            if self._chosen in self._drawn:
                for margin in (-2, -3):
                    canvas.outline(self._drawn[self._chosen].inset(margin), theme.GOLD)
            area = canvas.centred(*LARGE)
            words = tr(
                "To travel, choose a room and press {key}, or click",
                key=self._actions.label("interact"),
            )
            canvas.label(words, Rect(area.x + 10, area.bottom - 20, area.width - 20, 8), theme.PALE)
