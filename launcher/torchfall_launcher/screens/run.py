"""A run: input goes to the server at sixty ticks a second, and the world and the HUD are drawn."""

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.net import messages
from torchfall.render.hands import HAND_HEIGHT
from torchfall.render.scene import Scene
from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen
from torchfall_launcher.hud import labels, news
from torchfall_launcher.hud.figures import Figures
from torchfall_launcher.hud.minimap import draw_minimap
from torchfall_launcher.hud.vitals import Vitals
from torchfall_launcher.screens.help import draw_controls, draw_first_steps
from torchfall_launcher.steering import Steering
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Rect
from torchfall_launcher.visit import Visit

ZOOMS = 0.75, 1.0, 1.5, 2.0
HURT_SECONDS = 0.3


class Run:
    def __init__(self, app: App, visit: Visit) -> None:
        assert visit.client and visit.client.session
        self._app, self._visit = app, visit
        self._client, self._session = visit.client, visit.client.session
        self._scene = visit.scene = Scene(
            app.display, self._session, theme.FEEDBACK, app.audio.play
        )
        self._steering = Steering(app.actions)
        self._vitals = Vitals(app.canvas, self._scene.wardrobe, app.actions)
        self._figures = Figures()
        self._zoom = ZOOMS.index(1)
        self._owed = 0.0
        """Ticks of time for which no input has been sent yet."""
        self._in_menu = self._large_map = False
        self._draft: str | None = None

    def frame(self, seconds: float) -> Screen | None:
        app, visit, session = self._app, self._visit, self._session
        visit.poll()
        if visit.ended:
            return screens.Title(app, visit.ended)
        if session.summary:
            visit.close_scene()
            return screens.Summary(app, visit)
        was_in_menu = self._in_menu
        self._read_input()
        self._send_input(seconds)
        self._draw_world()
        self._draw_hud(seconds)
        return self._menu() if was_in_menu else self

    def _read_input(self) -> None:
        app, pressed = self._app, self._app.actions.pressed
        if self._in_menu or self._draft is not None:
            self._steering.rest()
            self._type()
            return
        pointed = None
        if app.devices.pointer:
            x, y = self._scene.stage.to_world(*app.devices.pointer)
            pointed = complex(x, y - HAND_HEIGHT) - complex(*self._session.prediction.position())
        self._steering.read(self._session.view, pointed)
        self._large_map ^= pressed("map")
        self._scene.show_boxes ^= pressed("figures")
        self._zoom = min(
            max(self._zoom + pressed("zoom_in") - pressed("zoom_out"), 0), len(ZOOMS) - 1
        )
        if pressed("chat"):
            self._draft = ""
        elif pressed("menu"):
            self._set_menu(True)

    def _type(self) -> None:
        ui = self._app.ui
        if self._draft is not None:
            self._draft = ui.edited(self._draft, messages.MAX_CHAT)
            if "enter" in ui.devices.pressed and self._draft.strip():
                self._client.send(messages.Say(self._draft))
            if "enter" in ui.devices.pressed or ui.back:
                self._draft = None

    def _set_menu(self, shown: bool) -> None:
        self._in_menu = shown
        self._client.send(messages.Pause(shown))

    @property
    def _paused(self) -> bool:
        return self._session.lobby is not None and self._session.lobby.paused

    def _send_input(self, seconds: float) -> None:
        self._owed += 0 if self._paused else seconds * TICKS_PER_SECOND
        while self._owed >= 1:
            self._owed -= 1
            self._client.play(self._steering.controls())

    def _draw_world(self) -> None:
        app, session, scene = self._app, self._session, self._scene
        assert session.view.own and session.view.room
        now = app.canvas.now
        tick = session.view.tick if self._paused else session.timeline.tick_at(now)
        scene.stage.arrange((0, 0, *app.display.size), ZOOMS[self._zoom])
        own = session.prediction.position(self._owed)
        scene.draw(now, tick, own, self._steering.aim, session.view.own.entity)
        app.audio.music(scene.reactions.sound_path(session.view.room.data.music))

    def _draw_hud(self, seconds: float) -> None:
        app, canvas, view, scene = self._app, self._app.canvas, self._session.view, self._scene
        if (
            hurt := 1 - (canvas.now - scene.reactions.hurt_at) / HURT_SECONDS
        ) > 0 and scene.flashes:
            canvas.fill(canvas.whole, theme.HEALTH, 0.22 * hurt)
        labels.draw_numbers(canvas, scene, canvas.now)
        labels.draw_prices(canvas, scene, view)
        news.draw_boss_bar(canvas, scene, view)
        labels.draw_prompt(canvas, scene, view, app.actions.label("interact"))
        if (
            view.minimap.floor == 1
            and len(view.minimap.rooms) == 1
            and view.kit
            and not view.kit.prompt
        ):
            draw_first_steps(canvas, app.actions)
        self._vitals.draw(view, self._steering.slot, seconds)
        if self._visit.news.take(self._session.notices, canvas.now):
            app.play("chat")
        log = Rect(9, canvas.height - 172, 250, 100)
        self._visit.news.draw_log(canvas, log, fading=self._draft is None)
        if self._draft is not None:
            entry = Rect(6, log.bottom, log.width, 20)
            canvas.panel(entry, "ui_button", "hover")
            app.ui.show_entry(self._draft, entry.inset(5), True)
        self._visit.news.draw_banner(canvas)
        news.draw_objective(
            canvas, scene, view, draw_minimap(canvas, view, scene.wardrobe, self._large_map)
        )
        self._figures.count(self._client, canvas.now, app.work)
        if scene.show_boxes:
            self._figures.draw(canvas)

    def _menu(self) -> Screen | None:
        app, ui = self._app, self._app.ui
        app.canvas.fill(app.canvas.whole, theme.INK, 0.6)
        area = ui.dialog("Paused", 440, 250)
        draw_controls(app.canvas, app.actions, area)
        if ui.button("Resume", Rect(area.x, area.bottom - 24, 130, 24)) or ui.back:
            self._set_menu(False)
        if ui.button("Leave the run", Rect(area.right - 130, area.bottom - 24, 130, 24)):
            return screens.Title(app)
        return self
