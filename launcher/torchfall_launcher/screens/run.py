"""A run: input goes to the server at sixty ticks a second, and the world and the HUD are drawn."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.protocol import messages
from torchfall.render.hands import HAND_HEIGHT
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.input.added_actions import AddedActions
from torchfall_launcher.input.devices import MOUSE
from torchfall_launcher.input.steering import Steering
from torchfall_launcher.play.camera_control import CameraControl
from torchfall_launcher.play.hud import labels
from torchfall_launcher.play.hud.achievements import AchievementNotice
from torchfall_launcher.play.hud.debug_overlay import DebugOverlay
from torchfall_launcher.play.hud.fading import READABLE
from torchfall_launcher.play.hud.placing import PlacementCursor
from torchfall_launcher.play.hud.travel import TravelMap
from torchfall_launcher.play.windows.interface import Interface
from torchfall_launcher.screens.build_page import BuildPage
from torchfall_launcher.screens.chat_line import ChatLine
from torchfall_launcher.screens.connected import ConnectedScreen
from torchfall_launcher.screens.help import draw_signs
from torchfall_launcher.screens.hud_parts import HudParts
from torchfall_launcher.screens.run_menu import RunMenu
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.ui.screen import Route, Screen

ZOOMS = 0.75, 1.0, 1.5, 2.0
HURT_SECONDS, HURT_DEPTH = 0.35, 40
LEAST_ZOOM, MOST_ZOOM = 0.5, 4
CHAT_STARTS = {"chat": "", "command": "/", "console": "/lua "}


class RunScreen(ConnectedScreen):
    """The screen of a run: it sends input, and draws the world and the HUD."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._steering, self._chat = Steering(app.actions), ChatLine(app, self._client)
        self._debug_overlay, self._added = DebugOverlay(), AddedActions(app.actions)
        self._placing, self._map = PlacementCursor(app.actions), TravelMap(app.actions)
        self._achievements, self._camera = AchievementNotice(), CameraControl(app.actions)
        self._parts = HudParts(app, self._connection, self._steering, self._camera)
        self._interface = Interface(app.ui, app.actions, self._parts, self._client.send)
        self._zoom = ZOOMS.index(1)
        self._owed = 0.0
        """Ticks of time for which no input has been sent yet."""
        self._aim = 0j
        """The point of the room that is aimed at."""
        self._unprepared: list[Path | None] = []
        self._has_paused = False

    def show(self, seconds: float) -> Screen | Route:
        app, connection, session = self._app, self._connection, self._session
        if session.summary:
            connection.close_scene()
            return Route.SUMMARY
        if connection.scene is None:
            connection.scene = Scene(app.display, session, theme.FEEDBACK, app.audio.play)
            self._unprepared = connection.scene.reactions.short_sounds()
        if self._unprepared:  # one in each of the first frames, which are calm
            app.audio.prepare(self._unprepared.pop())
        scene, chatting, interface = connection.scene, self._chat.draft is not None, self._interface
        interface.follow(session.view)
        pauses = bool(app.dialogs or (interface.modal and interface.modal.root.pauses))
        if connection.solo and self._has_paused != pauses:
            self._has_paused = pauses
            self._client.send(messages.Pause(pauses))
        here = complex(*session.prediction.position())
        self._camera.follow(session.view, scene, here, seconds)
        is_listening, has_acted = app.ui.listening and not chatting, False
        if is_listening and not (interface.modal or interface.has_keys):
            with self._pointer_over_windows():
                has_acted = self._read_input(scene, here, seconds)
        else:
            self._steering.rest()
            if is_listening:
                self._leave_windows()
        if not has_acted:
            self._send_actions(here, is_listening=False)
        self._send_input(seconds)
        self._draw_world(scene)
        self._draw_labels(scene, seconds)
        self._draw_hud(scene, seconds, chatting)
        return self

    @contextlib.contextmanager
    def _pointer_over_windows(self) -> Iterator[None]:
        """Meanwhile a click or a turn of the wheel that is for a window is not for the hero."""
        devices, pressed = self._app.devices, self._app.devices.pressed
        if self._interface.is_under_the_pointer:
            taken = MOUSE if self._parts.pointed_on_overview is None else ("mouse1",)
            devices.pressed = [each for each in pressed if each not in taken]
        yield
        devices.pressed = pressed

    def _open_menu(self) -> None:
        app = self._app
        app.open(RunMenu(app, self._client, self._open_build_page, solo=self._connection.solo))

    def _leave_windows(self) -> None:
        """A modal window that cannot be closed still lets the game's menu open."""
        app, interface, modal = self._app, self._interface, self._interface.modal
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
        app, pressed, view = self._app, self._app.actions.pressed, self._session.view
        pointer = app.devices.pointer and complex(*scene.stage.to_world(*app.devices.pointer))
        slot = self._steering.slot
        self._steering.read(view, here, pointer and pointer - HAND_HEIGHT * 1j)
        if self._camera.is_free:
            self._camera.pan(view, scene, app.display.size, seconds)
            pointer = self._parts.pointed_on_overview or pointer
            pointer = pointer if app.devices.hands == "mouse" else self._camera.focus
            self._steering.aim_at((pointer or here) - here)
        self._aim = pointer if self._camera.is_free and pointer else here + self._steering.aim
        if slot != self._steering.slot and view.own and view.own.is_free:
            app.play("switch")
        if view.kit and view.kit.cursor:
            self._steering.disarm()
            is_pointed = self._camera.is_free or app.devices.hands == "mouse"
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
        elif app.actions.pressed_alone("build") and view.own and not view.own.actions_only:
            self._open_build_page()
        elif app.actions.pressed_alone("hud") and self._interface.has_controls:
            self._interface.has_keys, app.ui.focus = True, None
        elif pressed("menu") or "escape" in app.devices.pressed:  # no binding can lock one in
            self._open_menu()
        return True

    def _open_build_page(self) -> None:
        if scene := self._connection.scene:
            self._app.open(
                BuildPage(self._app, self._client, scene.sprite_cache, self._steering.drop)
            )

    def _choose_destination(self) -> None:
        app = self._app
        self._steering.rest()
        if journey := self._map.read(self._session.view, app.ui.pointer):
            self._client.send(journey)
            app.play("travel")
        elif app.actions.pressed("map") or app.actions.pressed("menu"):
            self._map.large = False

    @property
    def _paused(self) -> bool:
        return self._session.lobby is not None and self._session.lobby.paused

    def _send_input(self, seconds: float) -> None:
        if self._paused:
            self._steering.rest()
            return
        self._owed += seconds * TICKS_PER_SECOND
        while self._owed >= 1:
            self._owed -= 1
            self._client.play(self._steering.controls())

    def _draw_world(self, scene: Scene) -> None:
        app, session, settings = self._app, self._session, self._app.settings
        own, now = session.view.own, app.canvas.now
        assert own and session.view.room
        tick = session.view.tick if self._paused else session.timeline.tick_at(now)
        scene.shake_strength, scene.flashes = settings.shake / 100, settings.flashes
        zoom = min(ZOOMS[self._zoom] * session.view.room.data.zoom, ZOOMS[-1])
        zoom, scene.focus = (
            min(max(zoom * self._camera.zoom, LEAST_ZOOM), MOST_ZOOM),
            self._camera.focus,
        )
        scene.stage.arrange((0, 0, *app.display.size), zoom, settings.whole_pixels)
        aim = self._steering.aim if own.is_free else 0j
        scene.draw(now, tick, session.prediction.position(self._owed), aim, own.watching)
        room, path_of = session.view.room.data, scene.reactions.sound_path
        if session.view.kit and session.view.kit.music >= 0:
            app.audio.music(path_of(session.view.kit.music))
        else:
            app.audio.music(path_of(room.music), path_of(room.music_layer), room.locked)
        for sound, volume in () if self._paused else scene.looping_sounds():
            app.audio.loop(path_of(sound), volume)

    def _draw_labels(self, scene: Scene, seconds: float) -> None:
        app, canvas, view = self._app, self._app.canvas, self._session.view
        hurt = 1 - (canvas.now - scene.reactions.hurt_at) / HURT_SECONDS
        if hurt > 0 and scene.flashes:
            for depth in range(HURT_DEPTH):  # only at the edges, so that shots stay clear
                opacity = hurt * 0.7 * (1 - depth / HURT_DEPTH) ** 2
                canvas.outline(canvas.whole.inset(depth), theme.HEALTH, opacity)
        self._interface.draw_world(scene, view, seconds)
        self._parts.has_signs = draw_signs(canvas, scene, app.actions, self._parts.log_area)
        labels.draw_charge(canvas, scene, view)
        here = self._session.prediction.position(self._owed)
        self._parts.aim = aim = complex(*here) + self._steering.aim
        if box := self._added.box(self._aim):
            labels.draw_box(canvas, scene, *box)
        if view.kit and view.kit.cursor:
            self._placing.draw(canvas, scene, view, view.kit.cursor, here)
        elif (
            app.devices.hands != "mouse" and view.own and (view.own.is_free or self._camera.is_free)
        ):
            aim = self._aim if self._camera.is_free else aim + HAND_HEIGHT * 1j
            canvas.icon(
                canvas.theme["ui_cursor"], *labels.on_canvas(canvas, scene, aim.real, aim.imag)
            )

    def _draw_chat(self) -> None:
        canvas, notices = self._app.canvas, self._connection.notices
        log = Rect(9, canvas.height - 252, 400, 168)
        canvas.fill(log.inset(-3), theme.INK, 0.6)
        notices.scroll(self._app.ui.scrolled(canvas.whole))
        self._chat.draw(Rect(6, log.bottom + 3, log.width + 6, 20))
        notices.draw_log(canvas, log, fading=False)

    def _draw_hud(self, scene: Scene, seconds: float, chatting: bool) -> None:
        app, canvas, view = self._app, self._app.canvas, self._session.view
        parts, interface = self._parts, self._interface
        parts.scene, parts.is_chatting, parts.pointed_on_overview = scene, chatting, None
        parts.has_controls, parts.markers = interface.has_controls, [*interface.markers(scene)]
        is_listening = app.ui.listening and not chatting
        interface.draw(scene, view, seconds, is_listening=is_listening and not self._map.large)
        if self._map.large:
            self._map.draw(canvas, view, scene.sprite_cache)
        is_locked = view.room and view.room.data.locked  # a notice waits for the fight to end
        earned = [] if is_locked else self._connection.profile_sync.unannounced
        with interface.fading.part("achievement", READABLE):
            if self._achievements.draw(canvas, scene.sprite_cache, earned):
                app.play("rare")
        interface.fading.apply(scene, seconds)
        interface.draw_modal(scene, seconds, is_listening=is_listening)
        if chatting:
            self._draw_chat()
        if (lobby := self._session.lobby) and lobby.waits_for and not app.dialogs:
            self._draw_wait_for_a_mod(lobby)
        elif lobby and lobby.running and lobby.countdown:
            x, y = canvas.width // 2, canvas.height // 5
            canvas.text(tr("The fight goes on in"), x, y, align=CENTRE)
            canvas.text(str(lobby.countdown), x, y + 14, theme.GOLD, align=CENTRE, scale=4)
        elif self._paused and not self._connection.solo and not app.dialogs:
            self._draw_pause()
        self._debug_overlay.count(self._client, canvas.now, app.work)
        if scene.show_boxes:
            self._debug_overlay.draw(canvas)

    def _draw_wait_for_a_mod(self, lobby: messages.Lobby) -> None:
        mode = self._session.catalog.modes[lobby.mode]
        if lobby.waits_for == "mode":
            words = [tr("The mod that has {mode} is off or has a fault.", mode=plain(mode.name))]
            words += [tr("The run goes on when it is back.")]
        else:
            words = [tr("A mod that the run depends on is off or has a fault.")]
            words += [tr("The run goes on when it is back, or when the host types /resume.")]
        text = joined(" ", words + [tr("It is saved.")] * mode.saved)
        area = self._app.ui.dialog(tr("Waiting for a mod"), 380, 100)
        self._app.canvas.paragraph(text, area.x, area.y, area.width, align=CENTRE, most_lines=4)

    def _draw_pause(self) -> None:
        canvas, members = self._app.canvas, self._session.view.party
        away = [plain(member.name) for member in members if member.away]
        held = away and not any(member.health for member in members)
        text = (
            tr("Waiting for {name} to reconnect", name=away[0])
            if held
            else tr("The host has paused the game")
        )
        if not held and self._session.seat and self._session.seat.admin:
            text = tr("Press {key} and choose Go on", key=self._app.actions.label("menu"))
        area = self._app.ui.dialog(tr("Paused"), 320, 66)
        canvas.text(canvas.font.fitted(text, area.width), area.centre[0], area.y, align=CENTRE)
