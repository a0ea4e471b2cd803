"""One player in a run: its input goes to the server sixty times a second, and its HUD is drawn."""

import contextlib
from collections.abc import Iterator, Sequence

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.client.client import Client, Seat
from torchfall.protocol import messages
from torchfall.render.batch import WHITE, colour
from torchfall.render.hands import HAND_HEIGHT
from torchfall.render.scene import Hero, Scene
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.input.added_actions import AddedActions
from torchfall_launcher.input.devices import MOUSE
from torchfall_launcher.input.steering import Steering
from torchfall_launcher.play.camera_control import CameraControl
from torchfall_launcher.play.hud import labels
from torchfall_launcher.play.hud.achievements import AchievementNotice
from torchfall_launcher.play.hud.debug_overlay import DebugOverlay
from torchfall_launcher.play.hud.fading import READABLE
from torchfall_launcher.play.hud.notices import NoticeLog
from torchfall_launcher.play.hud.placing import PlacementCursor
from torchfall_launcher.play.hud.travel import TravelMap
from torchfall_launcher.play.server_connection import ServerConnection
from torchfall_launcher.play.windows.interface import Interface
from torchfall_launcher.play.windows.sorting import WindowSorter
from torchfall_launcher.screens.build_page import BuildPage
from torchfall_launcher.screens.chat_line import ChatLine
from torchfall_launcher.screens.help import draw_signs
from torchfall_launcher.screens.hud_parts import HudParts
from torchfall_launcher.screens.run_menu import RunMenu
from torchfall_launcher.sofa import SofaSeat
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect

ZOOMS = 0.75, 1.0, 1.5, 2.0
HURT_SECONDS, HURT_DEPTH = 0.35, 40
LEAST_RUMBLE, RUMBLE_SECONDS = 0.4, 0.18
LEAST_ZOOM, MOST_ZOOM = 0.5, 4
CHAT_STARTS = {"chat": "", "command": "/", "console": "/lua "}


class SeatPlay:
    """Call `act` and then draw, once a frame."""

    def __init__(
        self, app: App, seat: SofaSeat, connection: ServerConnection, client: Seat
    ) -> None:
        assert client.session
        self._app, self.seat, self._connection, self._client = app, seat, connection, client
        self.session = session = client.session
        actions = seat.actions
        self.steering, self._chat = Steering(actions), ChatLine(app, client)
        self._debug_overlay, self._added = DebugOverlay(), AddedActions(actions)
        self._placing, self._map = PlacementCursor(actions), TravelMap(actions)
        self._achievements, self.camera = AchievementNotice(), CameraControl(actions)
        self.notices = NoticeLog() if seat.place else connection.notices
        self.parts = HudParts(app, session, self.notices, self.steering, self.camera)
        self.interface, self.common, self.panel = (
            Interface(seat.ui, actions, self.parts, client.send) for _ in range(3)
        )
        """The last two have those of its windows that a shared view shows outside its tile."""
        self._sorter, self._zoom = WindowSorter(), ZOOMS.index(1)
        self._owed = 0.0
        """Ticks of time for which no input has been sent yet."""
        self._aim = 0j
        """The point of the room that is aimed at."""
        self._was_chatting, self._health = False, 0

    @property
    def name(self) -> str:
        return self.session.name_in_the_run

    @property
    def hero(self) -> Hero:
        own = self.session.view.own
        aim = self.steering.aim if own and own.is_free else 0j
        return Hero(self.session, self.session.prediction.position(self._owed), aim)

    @property
    def sees_with_another(self) -> bool:
        return bool(self.session.view.own and self.session.view.own.sees_with >= 0)

    @property
    def is_paused(self) -> bool:
        return self.session.lobby is not None and self.session.lobby.paused

    def pauses(self, has_company: bool) -> bool:
        """Whether a local game waits for it. Friends do not while it reads or chooses."""
        if has_company:
            return any(not isinstance(each, BuildPage) for each, _ in self.seat.dialogs)
        modal = self.interface.modal
        return bool(self.seat.dialogs or (modal and modal.root.pauses))

    @property
    def zoom(self) -> float:
        assert self.session.view.room
        zoom = min(ZOOMS[self._zoom] * self.session.view.room.data.zoom, ZOOMS[-1])
        return min(max(zoom * self.camera.zoom, LEAST_ZOOM), MOST_ZOOM)

    @contextlib.contextmanager
    def turn(self, *, clips: bool = False) -> Iterator[None]:
        """Meanwhile the app is this player's, and the canvas is its tile."""
        app, seat = self._app, self.seat
        with app.turn_of(seat), app.canvas.region(f"seat {seat.place}", seat.tile, clips=clips):
            yield

    def _follow_windows(self, group: Sequence["SeatPlay"]) -> None:
        windows, now = self.session.view.shown_windows, self._app.canvas.now
        if len(group) > 1:
            common, panel, own = self._sorter.sort(windows, group[0].session.view.windows, now)
            self.common.follow(common)
            self.panel.follow(panel)
            windows = {number: each for number, each in own.items() if each[0].modal} or own
        else:
            self.interface.reserved, self.interface.moved = {}, {}
        self.interface.dims = len(group) == 1
        self.interface.follow(windows)

    def _rumble(self) -> None:
        own, pad = self.session.view.own, self.seat.devices.pad
        before, self._health = self._health, own.health if own else 0
        if own and pad and self._health < before and self.seat.devices.hands == "pad":
            share = min(1, LEAST_RUMBLE + 2 * (before - own.health) / max(1, own.max_health))
            pad.rumble(share * self._app.settings.rumble / 100, RUMBLE_SECONDS)

    def act(self, scene: Scene, seconds: float, group: Sequence["SeatPlay"]) -> None:
        """`group` are those who share its view, and `scene` is that of their first."""
        with self.turn():
            self._follow_windows(group)
            self._rumble()
            self.parts.notices = min(group, key=lambda each: each.seat.place).notices
            self.parts.notices.take_new(self.session.notices, self._app.canvas.now)
            self._was_chatting, interface = self._chat.draft is not None, self.interface
            here = complex(*self.session.prediction.position())
            self.camera.follow(self.session.view, scene, here, seconds)
            is_listening, has_acted = self._is_listening, False
            if is_listening and not (interface.modal or interface.has_keys):
                with self._pointer_over_windows():
                    has_acted = self._read_input(scene, here, seconds)
            else:
                self.steering.rest()
                if is_listening:
                    self._leave_windows()
            if not has_acted:
                self._send_actions(here, is_listening=False)
            self._send_input(seconds)

    @property
    def _is_listening(self) -> bool:
        return self.seat.ui.listening and not self._was_chatting

    @contextlib.contextmanager
    def _pointer_over_windows(self) -> Iterator[None]:
        """Meanwhile a click or a turn of the wheel that is for a window is not for the hero."""
        devices, pressed = self._app.devices, self._app.devices.pressed
        if self.interface.is_under_the_pointer:
            taken = MOUSE if self.parts.pointed_on_overview is None else ("mouse1",)
            devices.pressed = [each for each in pressed if each not in taken]
        yield
        devices.pressed = pressed

    def _open_menu(self) -> None:
        app = self._app
        app.open(RunMenu(app, self._client, self._open_build_page, solo=self._connection.solo))

    def _leave_windows(self) -> None:
        """A modal window that cannot be closed still lets the game's menu open."""
        app, interface, modal = self._app, self.interface, self.interface.modal
        wants_menu = app.actions.pressed("menu") or "escape" in app.devices.pressed
        if modal and app.ui.back and modal.root.closable:
            modal.back_out(app.canvas.now)
        elif not modal and (app.ui.back or (app.actions.pressed("hud") and not app.ui.typing)):
            interface.has_keys = False
        elif wants_menu:
            self._open_menu()

    def _send_actions(self, here: complex, *, is_listening: bool) -> None:
        for act in self._added.read(
            self._app.canvas.now, here, self._aim, is_listening=is_listening
        ):
            self._client.send(act)

    def _read_input(self, scene: Scene, here: complex, seconds: float) -> bool:
        """Whether the keys of the server's own actions have been listened to."""
        app, pressed, view = self._app, self._app.actions.pressed, self.session.view
        pointer = app.devices.pointer and complex(*scene.stage.to_world(*app.devices.pointer))
        slot = self.steering.slot
        self.steering.read(view, here, pointer and pointer - HAND_HEIGHT * 1j)
        if self.camera.is_free:
            self.camera.pan(view, scene, app.display.size, seconds)
            pointer = self.parts.pointed_on_overview or pointer
            pointer = pointer if app.devices.hands == "mouse" else self.camera.focus
            self.steering.aim_at((pointer or here) - here)
        self._aim = pointer if self.camera.is_free and pointer else here + self.steering.aim
        if slot != self.steering.slot and view.own and view.own.is_free:
            app.play("switch")
        if view.kit and view.kit.cursor:
            self.steering.disarm()
            is_pointed = self.camera.is_free or app.devices.hands == "mouse"
            if answer := self._placing.read(view.kit.cursor, here, pointer if is_pointed else None):
                self._client.send(answer)
                return False
        if self._map.is_choosing(view):
            self._choose_destination()
            return False
        self._map.large ^= pressed("map") and any(room.doors for room in view.minimap.rooms)
        scene.show_boxes ^= pressed("figures")
        zoom = self._zoom + pressed("zoom_in") - pressed("zoom_out")
        self._zoom = min(max(zoom, 0), len(ZOOMS) - 1)
        if view.own and not view.own.alive and any(map(pressed, ("left", "right", "use"))):
            self._client.send(messages.Watch(-1 if pressed("left") else 1))
        self._send_actions(here, is_listening=True)
        if typed := [start for name, start in CHAT_STARTS.items() if pressed(name)]:
            self._chat.open(typed[0])
        elif (
            app.actions.pressed_alone("build")
            and view.own
            and view.own.entity
            and not view.own.actions_only
        ):
            self._open_build_page()
        elif app.actions.pressed_alone("hud") and self.interface.has_controls:
            self.interface.has_keys, app.ui.focus = True, None
        elif pressed("menu") or "escape" in app.devices.pressed:  # no binding can lock one in
            self._open_menu()
        return True

    def _open_build_page(self) -> None:
        if scene := self._connection.scene:
            self._app.open(
                BuildPage(self._app, self._client, scene.sprite_cache, self.steering.drop)
            )

    def _choose_destination(self) -> None:
        app = self._app
        self.steering.rest()
        if journey := self._map.read(self.session.view, app.ui.pointer):
            self._client.send(journey)
            app.play("travel")
        elif app.actions.pressed("map") or app.actions.pressed("menu"):
            self._map.large = False

    def _send_input(self, seconds: float) -> None:
        if self.is_paused:
            self.steering.rest()
            return
        self._owed += seconds * TICKS_PER_SECOND
        tick = self.session.timeline.tick_at(self._app.canvas.now)
        while self._owed >= (0 if self.steering.has_attacked else 1):  # that is not to wait a frame
            self._owed -= 1
            self._client.play(self.steering.controls(), tick - self._owed)

    def draw_world(self, scene: Scene) -> None:
        """For all who share its view."""
        session, settings, now = self.session, self._app.settings, self._app.canvas.now
        assert session.view.own
        tick = session.view.tick if self.is_paused else session.timeline.tick_at(now)
        scene.shake_strength, scene.flashes = settings.shake / 100, settings.flashes
        scene.draw(now, tick, *self.hero[1:], session.view.own.watching)

    def draw_alone(self, scene: Scene, seconds: float) -> None:
        self.draw_under_the_hud(scene, self.interface, seconds)
        self.interface.owner = None
        self.draw_own(scene, seconds)
        if self.seat.tile and (owner := self.owner_in(scene)):
            labels.draw_owner(self._app.canvas, self._app.canvas.whole, *owner)

    def owner_in(self, scene: Scene) -> tuple[str, str] | None:
        """Its label with its name, and its colour."""
        own = self.session.view.own
        mark = scene.figures.players.get(own.entity) if own else None
        return (f"{mark.label} {plain(self.name)}", mark.colour) if mark else None

    def draw_under_the_hud(self, scene: Scene, interface: Interface, seconds: float) -> None:
        """What covers a whole view."""
        app, canvas = self._app, self._app.canvas
        hurt = 1 - (canvas.now - scene.reactions.hurt_at) / HURT_SECONDS
        if hurt > 0 and scene.flashes:
            for depth in range(HURT_DEPTH):  # only at the edges, so that shots stay clear
                opacity = hurt * 0.7 * (1 - depth / HURT_DEPTH) ** 2
                canvas.outline(canvas.whole.inset(depth), theme.HEALTH, opacity)
        interface.draw_world(scene, self.session.view, seconds)
        self.parts.has_signs = draw_signs(canvas, scene, app.actions, self.parts.log_area)

    def _draw_aim(self, scene: Scene) -> None:
        app, canvas, view = self._app, self._app.canvas, self.session.view
        labels.draw_charge(canvas, scene, view)
        here = self.session.prediction.position(self._owed)
        self.parts.aim = aim = complex(*here) + self.steering.aim
        if box := self._added.box(self._aim):
            labels.draw_box(canvas, scene, *box)
        if view.kit and view.kit.cursor:
            self._placing.draw(canvas, scene, view, view.kit.cursor, here)
        elif (
            app.devices.hands != "mouse" and view.own and (view.own.is_free or self.camera.is_free)
        ):
            aim = self._aim if self.camera.is_free else aim + HAND_HEIGHT * 1j
            mark = scene.figures.players.get(view.own.entity) if scene.company else None
            x, y = labels.on_canvas(canvas, scene, aim.real, aim.imag)
            canvas.icon(
                canvas.theme["ui_cursor"], x, y, tint=colour(mark.colour) if mark else WHITE
            )

    def _draw_chat(self) -> None:
        canvas, notices = self._app.canvas, self._connection.notices
        log = Rect(9, canvas.height - 252, 400, 168)
        canvas.fill(log.inset(-3), theme.INK, 0.6)
        notices.scroll(self._app.ui.scrolled(canvas.whole))
        self._chat.draw(Rect(6, log.bottom + 3, log.width + 6, 20))
        notices.draw_log(canvas, log, fading=False)

    def draw_own(self, scene: Scene, seconds: float) -> None:
        """Its aim, and the windows of its tile."""
        app, canvas, view = self._app, self._app.canvas, self.session.view
        parts, interface, is_listening = self.parts, self.interface, self._is_listening
        self._draw_aim(scene)
        parts.scene, parts.is_chatting, parts.pointed_on_overview = scene, self._was_chatting, None
        parts.has_controls, parts.markers = interface.has_controls, [*interface.markers(scene)]
        interface.draw(scene, view, seconds, is_listening=is_listening and not self._map.large)
        if self._map.large:
            self._map.draw(canvas, view, scene.sprite_cache)
        is_locked = view.room and view.room.data.locked  # a notice waits for the fight to end
        sync = self.seat.profile_sync if self.seat.place else self._connection.profile_sync
        with interface.fading.part("achievement", READABLE):
            if self._achievements.draw(
                canvas, scene.sprite_cache, [] if is_locked else sync.unannounced
            ):
                app.play("rare")
        interface.fading.apply(scene, seconds)
        interface.draw_modal(scene, seconds, is_listening=is_listening)
        if self._was_chatting:
            self._draw_chat()
        if self.seat.has_no_device and not (self.seat.dialogs or interface.modal):
            words = tr("{name}: press Start on a gamepad", name=plain(self.name))
            canvas.text(words, canvas.width // 2, canvas.height - 70, theme.GOLD, align=CENTRE)

    def draw_figures(self, client: Client, scene: Scene | None) -> None:
        self._debug_overlay.count(client, self._app.canvas.now, self._app.work)
        if scene and scene.show_boxes:
            self._debug_overlay.draw(self._app.canvas)
