"""All the windows of a run: where each stands, and which of them has the player's input.

A modal window takes all input. Otherwise the mouse works on any, and the keys and the gamepad do
once the player has asked for that.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol

from torchfall.client.view import View
from torchfall.protocol.messages import Node, UseWidget
from torchfall.render.scene import Scene
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.play.hud.fading import FADED, READABLE, Fading
from torchfall_launcher.play.hud.labels import draw_owner, on_canvas
from torchfall_launcher.play.windows import shapes
from torchfall_launcher.play.windows.layout import Measurer
from torchfall_launcher.play.windows.painter import Painter, Tip
from torchfall_launcher.play.windows.window import ECHO_SECONDS, OpenWindow
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Rect
from torchfall_launcher.ui.widgets import Widgets

MARGIN, GAP, OVER_THE_HEAD, OVER_THE_MARK = 8, 2, 6, 23  # a hero's arrow, or a prompt's key
TIP_WIDTH, NARROWEST_TIP, TIP_PADDING = 240, 150, 8
TINT_RATE = 2.5  # of full opacity, each second, which is too slow to flash
AFAR = 10_000
Pointing = tuple[Node, complex]
"""A marker, and the point of the canvas that it is for."""
SIDES = {
    "top_left": (0, 0),
    "top": (0.5, 0),
    "top_right": (1, 0),
    "left": (0, 0.5),
    "centre": (0.5, 0.5),
    "right": (1, 0.5),
    "bottom_left": (0, 1),
    "bottom": (0.5, 1),
    "bottom_right": (1, 1),
}
FAINT_PARTS = "map", "slots", "relics", "party", "reactions"
STEADY_PARTS = "prices", "names", "prompt_key", "overview"


class Parts(Protocol):
    """Draws the parts of the HUD that a client fills in."""

    def draw(self, name: str, heights: dict[str, float]) -> Rect | None:
        """In its usual place. `heights` says how much of each place windows have taken."""

    def place_for(self, name: str, place: str) -> str:
        """Of a window that is this part alone."""

    def use_overview(self, area: Rect) -> None: ...


class Interface:
    """Call `follow` and then `draw`, once a frame."""

    def __init__(
        self, ui: Widgets, actions: Actions, parts: Parts, send: Callable[[UseWidget], object]
    ) -> None:
        self._ui, self._canvas, self._actions = ui, ui.canvas, actions
        self._parts, self._send = parts, send
        self.fading = Fading(ui.canvas)
        self._windows: dict[int, OpenWindow] = {}
        self.modal: OpenWindow | None = None
        self.has_keys = False
        """Whether the keys and the gamepad are with the windows that are not modal."""
        self.heights: dict[str, float] = {}
        self.dims = True
        """Whether a modal window darkens what is behind it."""
        self.moved: dict[str, str] = {}
        """Places whose windows go to another."""
        self.owner: tuple[str, str] | None = None
        """A name and a colour, to say whose a modal window is."""
        self.reserved: dict[str, float] = {}
        """By place, the height that something else has taken before its windows."""
        self._solid: list[Rect] = []
        """The windows that have controls, and so take a click."""
        self._controls: dict[str, Rect] = {}
        self._tip: tuple[Tip, Rect, OpenWindow] | None = None
        self._tints: dict[str, float] = {}

    @property
    def has_controls(self) -> bool:
        return any(each.has_controls and not each.root.modal for each in self._windows.values())

    @property
    def is_under_the_pointer(self) -> bool:
        is_held = self._ui.devices.hands == "mouse"
        return is_held and any(area.holds(self._ui.pointer) for area in self._solid)

    def follow(self, windows: Mapping[int, list[Node]]) -> None:
        now = self._canvas.now
        for number in self._windows.keys() - windows.keys():
            self._canvas.forget(f"window {number}")
            del self._windows[number]
        for number, nodes in windows.items():
            if number not in self._windows:
                self._windows[number] = OpenWindow(number, now, self._send)
            self._windows[number].follow(nodes, now)
        modals = [w for w in self._in_order() if w.root.modal and now > w.left_at + ECHO_SECONDS]
        if (modal := modals[-1] if modals else None) is not self.modal:
            self.modal, self._ui.focus = modal, None
        self.has_keys &= self.has_controls

    def _in_order(self) -> list[OpenWindow]:
        return sorted(self._windows.values(), key=lambda each: (each.root.order, each.number))

    def _measure(self, window: OpenWindow, scene: Scene) -> None:
        canvas = self._canvas
        for element in window.parts:
            start, area = canvas.count, self._parts.draw(element.node.name, self.heights)
            drawn = canvas.take(start)
            if area is None and drawn and window.root.place != "usual":
                area = canvas.bounds(drawn)
            element.part = drawn, area if area and drawn else Rect(0, 0, 0, 0)
        sizes = [each.part[1][2:] for each in window.parts]
        key = canvas.width, canvas.height, canvas.font.state, scene.sprite_cache, sizes
        if window.measured_for != key:
            window.measured_for = key
            Measurer(canvas, scene.sprite_cache).measure(window.tree, canvas.width - 2 * MARGIN)

    def _paint(
        self, window: OpenWindow, scene: Scene, x: float, y: float, seconds: float, keys: bool
    ) -> None:
        canvas, tree = self._canvas, window.tree
        area = Rect(round(x), round(y), tree.width, tree.height)
        painter = Painter(self._ui, scene.sprite_cache, window, seconds, self._parts.use_overview)
        painter.has_keys = keys and self._ui.listening
        if window.is_live:
            painter.paint(tree, area)
            window.send_drafts(canvas.now)
            self._tip = (painter.tip, area, window) if painter.tip else self._tip
            if window.has_controls or any(e.node.name == "overview" for e in window.parts):
                self._solid.append(area)
            return

        def at_the_corner() -> bool:
            painter.paint(tree, area._replace(x=0, y=0))
            return painter.is_moving

        start, name = canvas.count, f"window {window.number}"
        if canvas.keep(name, (tree, scene.sprite_cache), at_the_corner):
            canvas.forget(name)
        canvas.put(canvas.take(start), area.x, area.y)

    def _anchor(self, window: OpenWindow, scene: Scene) -> tuple[complex, float] | None:
        """In the world, and the height of what stands there."""
        root, nudge = window.root, complex(window.root.x, window.root.y)
        if root.place == "room":
            return nudge, 0
        if root.place == "entity" and (place := scene.place_of(root.entity)):
            return complex(*place) + nudge, scene.height_of(root.entity)
        return None

    def draw_world(self, scene: Scene, view: View, seconds: float) -> None:
        """The tint and the shapes, which lie under all else."""
        wanted = dict.fromkeys(self._tints, 0.0)
        for window in self._windows.values():
            anchor = self._anchor(window, scene) if window.in_world else None
            for node in window.in_world:
                if node.kind == "tint":
                    tint = theme.shade(node.colour, theme.INK)
                    wanted[tint] = max(wanted.get(tint, 0), node.opacity)
                elif anchor:
                    shapes.draw_shape(self._canvas, scene, node, anchor[0])
        step, before = TINT_RATE * seconds, self._tints
        eased = {
            t: min(max(goal, before.get(t, 0) - step), before.get(t, 0) + step)
            for t, goal in wanted.items()
        }
        self._tints = {tint: opacity for tint, opacity in eased.items() if opacity > 0}
        for tint, opacity in self._tints.items():
            self._canvas.fill(self._canvas.whole, tint, opacity)

    def markers(self, scene: Scene) -> Iterator[tuple[complex, str]]:
        """The place and the colour of each in this room."""
        for window in self._windows.values():
            for node in (each for each in window.in_world if each.kind == "marker"):
                if anchor := self._anchor(window, scene):
                    yield anchor[0], theme.shade(node.colour, theme.GOLD)

    def _draw_anchored(self, scene: Scene, view: View, seconds: float) -> list[Pointing]:
        """Those of one entity stack up over its head. Returns their markers."""
        markers: list[Pointing] = []
        canvas, prompt = self._canvas, view.kit.prompt if view.kit else None
        marked = [member.entity for member in view.party] + ([prompt.entity] if prompt else [])
        raised: dict[int, float] = dict.fromkeys(marked, OVER_THE_MARK)
        for window in [each for each in self._in_order() if not each.root.modal]:
            root, tree = window.root, window.tree
            if anchor := self._anchor(window, scene):
                x, y = on_canvas(canvas, scene, anchor[0].real, anchor[0].imag + anchor[1])
                if tree.children:
                    self._measure(window, scene)
                    lift = (
                        raised.get(root.entity, OVER_THE_HEAD) if root.entity else -tree.height / 2
                    )
                    y, raised[root.entity] = y - lift - tree.height, lift + tree.height + GAP
                    if canvas.whole.touches(Rect(x - tree.width / 2, y, tree.width, tree.height)):
                        self._paint(window, scene, x - tree.width / 2, y, seconds, self.has_keys)
            elif root.place == "elsewhere" and view.room:
                (to_x, to_y), (from_x, from_y) = root.room, view.room.place
                x, y = canvas.whole.centre
                x, y = x + (to_x - from_x) * AFAR, y - (to_y - from_y) * AFAR
            else:
                continue
            markers += [(each, complex(x, y)) for each in window.in_world if each.kind == "marker"]
        return markers

    def _place_of(self, window: OpenWindow) -> str:
        place, children = window.root.place, window.tree.children
        if children and children[0].node.kind == "part":
            return self._parts.place_for(children[0].node.name, place)
        return "top" if place == "usual" else place

    def _least_opacity(self, window: OpenWindow, scene: Scene) -> float:
        name = window.parts[0].node.name if window.parts else ""
        is_passing = name == "banner" or window.root.place == "bottom"
        is_steady = window.has_controls or name in STEADY_PARTS or window.root.place == "centre"
        if is_steady or (is_passing and not scene.is_fighting):
            return 1
        return FADED if name in FAINT_PARTS else READABLE

    def _corner(self, window: OpenWindow, place: str, taken: float, all: float) -> complex:
        """`taken` of its stack's height lies before it."""
        canvas, tree, (across, down) = self._canvas, window.tree, SIDES[place]
        x = MARGIN + (canvas.width - 2 * MARGIN - tree.width) * across
        y = MARGIN + max(0, canvas.height - 2 * MARGIN - all) * down
        y += all - taken - tree.height if down == 1 else taken
        return complex(x + window.root.x, y - window.root.y)

    def _draw_stacks(self, scene: Scene, seconds: float) -> None:
        stacks: dict[str, list[OpenWindow]] = {place: [] for place in (*SIDES, "usual")}
        for window in self._in_order():
            if not window.root.modal and (place := self._place_of(window)) in stacks:
                stacks[self.moved.get(place, place)].append(window)
        for place, windows in stacks.items():
            for window in windows:
                self._measure(window, scene)
            shown = [each for each in windows if each.tree.height or place == "usual"]
            taken = self._parts_above(place)
            height = taken + sum(each.tree.height + GAP for each in shown) - GAP * bool(shown)
            for window in shown:
                name = window.root.id.removeprefix("base:") or str(window.number)
                with self.fading.part(name, self._least_opacity(window, scene)):
                    if place == "usual":
                        self._canvas.put(window.parts[0].part[0], window.root.x, -window.root.y)
                    else:
                        at = self._corner(window, place, taken, height)
                        self._paint(window, scene, at.real, at.imag, seconds, self.has_keys)
                taken += window.tree.height + GAP
            self.heights[place] = height

    def _parts_above(self, place: str) -> float:
        return max(self.heights.get("relics", 0) * (place == "top"), self.reserved.get(place, 0))

    def _read_pointer(self) -> None:
        """The keys stay the hero's, and the focus is only on what is pointed at."""
        ui = self._ui
        under = (key for key, area in self._controls.items() if area.holds(ui.pointer))
        ui.focus = next(under, "") if ui.devices.hands == "mouse" else ""
        ui.accept, ui.direction = False, 0

    def draw(self, scene: Scene, view: View, seconds: float, *, is_listening: bool) -> None:
        """All but the modal window."""
        ui, was_listening = self._ui, self._ui.listening
        ui.listening, self._solid, self._tip = is_listening and not self.modal, [], None
        if ui.listening and not self.has_keys:
            self._read_pointer()
        clicked = ui.click
        markers = self._draw_anchored(scene, view, seconds)
        self._draw_stacks(scene, seconds)
        for node, at in markers:
            shapes.draw_marker(self._canvas, scene, node, at, self._solid)
        if ui.listening:
            self._controls = dict(ui.areas)
            self._pass_keys(clicked)
        ui.listening = was_listening

    def _pass_keys(self, clicked: bool) -> None:
        """A click on a text field takes the keys, and one beside the windows gives them back."""
        if clicked and not self.is_under_the_pointer:
            self.has_keys = False
        elif clicked:
            self.has_keys |= any(
                window.focus_key(each) == self._ui.focus
                for window in self._windows.values()
                for each in window.tree.all()
                if each.node.kind == "text_field"
            )

    def draw_modal(self, scene: Scene, seconds: float, *, is_listening: bool) -> None:
        ui, canvas, window, was_listening = self._ui, self._canvas, self.modal, self._ui.listening
        if window:
            ui.listening = is_listening
            if is_listening and canvas.now < window.deaf_until:
                ui.consume_input()
            elif is_listening and not ui.typing:
                ui.accept |= self._actions.pressed("interact")
            place = window.root.place if window.root.place in SIDES else "centre"
            canvas.fill(canvas.whole, theme.INK, (0.7 if place == "centre" else 0.25) * self.dims)
            self._measure(window, scene)
            at = self._corner(window, place, 0, window.tree.height)
            self._paint(window, scene, at.real, at.imag, seconds, keys=True)
            if self.owner:
                frame = Rect(round(at.real), round(at.imag), window.tree.width, window.tree.height)
                draw_owner(canvas, frame, *self.owner)
        if self._tip:
            ui.listening = False
            self._draw_tip(*self._tip, scene)
        ui.listening = was_listening

    def _draw_tip(self, tip: Tip, frame: Rect, window: OpenWindow, scene: Scene) -> None:
        """Beside its window, or else under or over that, so that it hides none of it."""
        canvas, element = self._canvas, tip.element
        beside = max(frame.x, canvas.width - frame.right) - 2 * GAP
        widest = min(beside, TIP_WIDTH) if beside >= NARROWEST_TIP else frame.width
        Measurer(canvas, scene.sprite_cache).measure(element, widest - 2 * TIP_PADDING, True)
        width, height = (side + 2 * TIP_PADDING for side in (element.width, element.height))
        if beside >= NARROWEST_TIP:
            is_left = frame.x > canvas.width - frame.right
            x, y = frame.x - GAP - width if is_left else frame.right + GAP, tip.about.y
        else:
            tops = frame.bottom, frame.y - height, tip.about.bottom, tip.about.y - height
            x = tip.about.centre[0] - width // 2
            y = next((top for top in tops if 0 <= top <= canvas.height - height), 0)
        x, y = min(max(x, 0), canvas.width - width), min(max(y, 0), canvas.height - height)
        canvas.panel(area := Rect(round(x), round(y), width, height))
        painter = Painter(self._ui, scene.sprite_cache, window, 0, self._parts.use_overview)
        painter.paint(element, area.inset(TIP_PADDING))
