"""A run: input goes to the server at sixty ticks a second, and the world and the HUD are drawn."""

from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.protocol import messages
from torchfall.render.hands import HAND_HEIGHT
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall_launcher.app import App
from torchfall_launcher.input.steering import Steering
from torchfall_launcher.play.hud import labels, objective, party
from torchfall_launcher.play.hud.achievements import AchievementNotice
from torchfall_launcher.play.hud.debug_overlay import DebugOverlay
from torchfall_launcher.play.hud.fading import FADED, READABLE, Fading
from torchfall_launcher.play.hud.placing import PlacementCursor
from torchfall_launcher.play.hud.prompt import draw_prompt
from torchfall_launcher.play.hud.relics import draw_relics
from torchfall_launcher.play.hud.slots import draw_slots
from torchfall_launcher.play.hud.travel import TravelMap
from torchfall_launcher.play.hud.vitals import Vitals
from torchfall_launcher.play.server_connection import PLAYTEST_KEY
from torchfall_launcher.screens.build_page import BuildPage
from torchfall_launcher.screens.card_menu import CardMenu
from torchfall_launcher.screens.chat_line import ChatLine
from torchfall_launcher.screens.connected import ConnectedScreen
from torchfall_launcher.screens.help import draw_hints, draw_signs, first_steps, hints
from torchfall_launcher.screens.offered_menu import OfferedMenu
from torchfall_launcher.screens.run_menu import RunMenu
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEAST_WIDTH, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.screen import Route, Screen

ZOOMS = 0.75, 1.0, 1.5, 2.0
HURT_SECONDS, HURT_DEPTH = 0.35, 40
LINES_IN_A_FIGHT, BESIDE_A_CARD = 2, 178
NOWHERE = Rect(-1000, -1000, 0, 0)
CHAT_STARTS = {"chat": "", "command": "/", "console": "/lua "}


class RunScreen(ConnectedScreen):
    """The screen of a run: it sends input, and draws the world and the HUD."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._steering, self._chat = Steering(app.actions), ChatLine(app, self._client)
        self._vitals, self._debug_overlay = Vitals(app.canvas), DebugOverlay()
        self._placing, self._map = PlacementCursor(app.actions), TravelMap(app.actions)
        self._achievements, self._fading = AchievementNotice(), Fading(app.canvas)
        self._log_area = NOWHERE
        self._zoom = ZOOMS.index(1)
        self._owed = 0.0
        """Ticks of time for which no input has been sent yet."""
        self._offered: messages.Menu | None = None
        self._unprepared: list[Path | None] = []
        self._has_paused = self._has_signs = False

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
        scene, chatting = connection.scene, self._chat.draft is not None
        if session.view.menu is not self._offered and not (chatting or app.dialogs):
            self._offered = session.view.menu
            if self._offered.cards:
                app.open(CardMenu(app, self._client, self._offered, scene.sprite_cache))
            elif self._offered.options:
                app.open(OfferedMenu(app, self._client, self._offered, scene.sprite_cache))
        if connection.solo and self._has_paused != bool(app.dialogs):
            self._has_paused ^= True
            self._client.send(messages.Pause(self._has_paused))
        if chatting or not app.ui.listening:
            self._steering.rest()
        else:
            self._read_input(scene)
        self._send_input(seconds)
        self._draw_world(scene)
        self._draw_labels(scene)
        self._draw_hud(scene, seconds, chatting)
        return self

    def _read_input(self, scene: Scene) -> None:
        app, pressed, view = self._app, self._app.actions.pressed, self._session.view
        here, pointer = complex(*self._session.prediction.position()), None
        if app.devices.pointer:
            pointer = complex(*scene.stage.to_world(*app.devices.pointer))
        slot = self._steering.slot
        self._steering.read(view, here, pointer and pointer - HAND_HEIGHT * 1j)
        if slot != self._steering.slot and view.own and view.own.is_free:
            app.play("switch")
        if view.kit and view.kit.cursor:
            self._steering.disarm()
            if answer := self._placing.read(view.kit.cursor, here, pointer):
                self._client.send(answer)
                return
        if self._map.is_choosing(view):
            self._choose_destination()
            return
        self._map.large ^= pressed("map")
        scene.show_boxes ^= pressed("figures")
        zoom = self._zoom + pressed("zoom_in") - pressed("zoom_out")
        self._zoom = min(max(zoom, 0), len(ZOOMS) - 1)
        if view.own and not view.own.alive and any(map(pressed, ("left", "right", "use"))):
            self._client.send(messages.Watch(-1 if pressed("left") else 1))
        aim = self._steering.aim
        for number in app.actions.triggered(app.canvas.now):
            self._client.send(messages.Act(number, round(aim.real), round(aim.imag)))
        if typed := [start for name, start in CHAT_STARTS.items() if pressed(name)]:
            self._chat.open(typed[0])
        elif app.actions.pressed_alone("build") and view.own and not view.own.actions_only:
            self._open_build_page()
        elif pressed("menu") or "escape" in app.devices.pressed:  # no binding can lock one in
            app.open(RunMenu(app, self._client, self._open_build_page, solo=self._connection.solo))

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
        scene.stage.arrange((0, 0, *app.display.size), zoom, settings.whole_pixels)
        aim = self._steering.aim if own.is_free else 0j
        scene.draw(now, tick, session.prediction.position(self._owed), aim, own.watching)
        room, path_of = session.view.room.data, scene.reactions.sound_path
        app.audio.music(path_of(room.music), path_of(room.music_layer), room.locked)

    def _draw_labels(self, scene: Scene) -> None:
        app, canvas, view = self._app, self._app.canvas, self._session.view
        hurt = 1 - (canvas.now - scene.reactions.hurt_at) / HURT_SECONDS
        if hurt > 0 and scene.flashes:
            for depth in range(HURT_DEPTH):  # only at the edges, so that shots stay clear
                opacity = hurt * 0.7 * (1 - depth / HURT_DEPTH) ** 2
                canvas.outline(canvas.whole.inset(depth), theme.HEALTH, opacity)
        self._has_signs = draw_signs(canvas, scene, app.actions, self._log_area)
        labels.draw_charge(canvas, scene, view)
        aim = complex(*self._session.prediction.position(self._owed)) + self._steering.aim
        party.draw_name_tags(canvas, scene, view, aim)
        labels.draw_prices(canvas, scene, view)
        if view.kit and view.kit.cursor:
            here = self._session.prediction.position(self._owed)
            self._placing.draw(canvas, scene, view, view.kit.cursor, here)
        elif app.devices.hands != "mouse" and view.own and view.own.is_free:
            place = labels.on_canvas(canvas, scene, aim.real, aim.imag + HAND_HEIGHT)
            canvas.icon(canvas.theme["ui_cursor"], *place)

    def _draw_hints(self) -> None:
        app, canvas, view = self._app, self._app.canvas, self._session.view
        label = app.actions.label
        assert view.own and view.kit
        if not view.own.alive:
            lobby = self._session.lobby
            hint = view.catalog.modes[lobby.mode].revival_hint if lobby else ""
            party.draw_spectating(canvas, view, f"{label('left')} or {label('right')}", hint)
            draw_hints(canvas, [hints(app.actions)])
        elif view.kit.cursor:
            draw_hints(canvas, [[(label("use"), "Place"), (label("ability"), "Cancel")]])
        elif not view.kit.prompt:
            steps = first_steps(app.actions) if self._is_at_the_start else []
            back = (
                [(app.devices.label(PLAYTEST_KEY), "Editor")]
                if self._connection.back_to_editor
                else []
            )
            draw_hints(canvas, [steps, [*hints(app.actions), *back]])

    def _draw_log(self, free_from: float, chatting: bool) -> None:
        """In a fight, only its last lines, low down. It keeps clear of a card that is shown."""
        canvas, view, notices = self._app.canvas, self._session.view, self._connection.notices
        assert view.own and view.kit and view.room
        start, bottom = canvas.count, canvas.height - 84
        width, height = 300, min(max(bottom - free_from, 36), 120)
        if chatting:
            log = Rect(9, bottom - 168, 400, 168)
            canvas.fill(log.inset(-3), theme.INK, 0.6)
            notices.scroll(self._app.ui.scrolled(canvas.whole))
            self._chat.draw(Rect(6, log.bottom + 3, log.width + 6, 20))
            notices.draw_log(canvas, log, fading=False)
        else:
            is_brief = view.room.data.locked and not notices.has_news_of_a_mod(canvas.now)
            if is_brief and view.own.alive:
                bottom, height = canvas.height - 50, LINES_IN_A_FIGHT * LINE_HEIGHT
            if view.kit.prompt:
                width = BESIDE_A_CARD + int(canvas.width - LEAST_WIDTH) // 2
            with self._fading.part("log", READABLE):
                notices.draw_log(canvas, Rect(9, bottom - height, width, height), fading=True)
        drawn = canvas.drawn(start, canvas.count)
        self._log_area = canvas.bounds(drawn) if drawn and self._has_signs else NOWHERE

    def _draw_parts(self, scene: Scene, seconds: float, chatting: bool) -> None:
        """All of the HUD that lies at the window's edges, and gives way to what is under it."""
        app, canvas, view, part = self._app, self._app.canvas, self._session.view, self._fading.part
        assert view.own and view.room
        below, top, is_locked = 0.0, 10.0, view.room.data.locked
        with part("bosses", READABLE):
            objective.draw_boss_bars(canvas, scene, view)
        before_hints = canvas.count
        if not chatting:
            with part("hints", READABLE):
                self._draw_hints()
        above_hints = canvas.height - (6 if canvas.count == before_hints else 50)
        if not view.own.actions_only:
            with part("vitals", READABLE):
                below = self._vitals.draw(view, scene.sprite_cache, seconds)
            with part("slots"):
                draw_slots(canvas, app.actions, view, scene.sprite_cache, self._steering.slot)
        if not (view.own.actions_only or is_locked):
            build_key = app.actions.label("build") if app.devices.hands != "pad" else ""
            with part("relics"):
                draw_relics(canvas, view, scene.sprite_cache, build_key)
            top += 2 * LINE_HEIGHT * bool(view.relics.relics)
        with part("party"):
            below = party.draw_party(canvas, view, below)
        with part("reactions"):
            objective.draw_reactions(canvas, scene, view, above_hints)
        self._draw_log(below, chatting)
        has_map = any(room.doors for room in view.minimap.rooms)
        if not has_map:
            with part("counters", READABLE):
                objective.draw_counters(canvas, scene, view)
            with part("objective", READABLE):
                top = max(top, objective.draw_lone_objective(canvas, view))
        with part("banner", READABLE if scene.is_fighting else 1):
            self._connection.notices.draw_banner(canvas, top if scene.is_fighting else None)
        if has_map:
            with part("map", 1 if self._map.large else FADED):
                corner = self._map.draw(canvas, view, scene.sprite_cache)
            with part("objective", READABLE):
                objective.draw_objective(canvas, scene, view, corner)

    def _draw_hud(self, scene: Scene, seconds: float, chatting: bool) -> None:
        app, canvas, view = self._app, self._app.canvas, self._session.view
        if not (self._map.large or chatting):
            with self._fading.part("prompt", READABLE if scene.is_fighting else 1):
                draw_prompt(canvas, scene, view, app.actions.label("interact"), self._steering.slot)
        self._draw_parts(scene, seconds, chatting)
        is_locked = view.room and view.room.data.locked  # a notice waits for the fight to end
        earned = [] if is_locked else self._connection.profile_sync.unannounced
        with self._fading.part("achievement", READABLE):
            if self._achievements.draw(canvas, scene.sprite_cache, earned):
                app.play("rare")
        self._fading.apply(scene, seconds)
        if (lobby := self._session.lobby) and lobby.waits_for and not app.dialogs:
            self._draw_wait_for_a_mod(lobby)
        elif lobby and lobby.running and lobby.countdown:
            x, y = canvas.width // 2, canvas.height // 5
            canvas.text("The fight goes on in", x, y, align=CENTRE)
            canvas.text(str(lobby.countdown), x, y + 14, theme.GOLD, align=CENTRE, scale=4)
        elif self._paused and not self._connection.solo and not app.dialogs:
            self._draw_pause()
        self._debug_overlay.count(self._client, canvas.now, app.work)
        if scene.show_boxes:
            self._debug_overlay.draw(canvas)

    @property
    def _is_at_the_start(self) -> bool:
        view = self._session.view
        calm = not view.are_foes(view.frame.actors).any()
        first = view.minimap.floor == 1 and len(view.minimap.rooms) == 1
        return first and calm and not self._has_signs and bool(view.own and view.own.is_free)

    def _draw_wait_for_a_mod(self, lobby: messages.Lobby) -> None:
        mode = self._session.catalog.modes[lobby.mode]
        kept = "is saved, and goes on" if mode.saved else "goes on"
        if lobby.waits_for == "mode":
            text = f"The mod that has {plain(mode.name)} is off or has a fault."
            text += f" The run {kept} when it is back."
        else:
            text = f"A mod that the run depends on is off or has a fault. The run {kept} when it"
            text += " is back, or when the host types /resume."
        area = self._app.ui.dialog("Waiting for a mod", 380, 100)
        self._app.canvas.paragraph(text, area.x, area.y, area.width, align=CENTRE, most_lines=4)

    def _draw_pause(self) -> None:
        canvas, members = self._app.canvas, self._session.view.party
        away = [plain(member.name) for member in members if member.away]
        held = away and not any(member.health for member in members)
        text = f"Waiting for {away[0]} to reconnect" if held else "The host has paused the game"
        if not held and self._session.seat and self._session.seat.admin:
            text = f"Press {self._app.actions.label('menu')} and choose Go on"
        area = self._app.ui.dialog("Paused", 320, 66)
        canvas.text(canvas.font.fitted(text, area.width), area.centre[0], area.y, align=CENTRE)
