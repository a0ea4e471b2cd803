"""The parts of the HUD that a client fills in from what it knows. The server says where each is."""

from torchfall.client.session import Session
from torchfall.render.scene import Scene
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.input.steering import Steering
from torchfall_launcher.play.camera_control import CameraControl
from torchfall_launcher.play.hud import labels, objective, party
from torchfall_launcher.play.hud.minimap import draw_minimap
from torchfall_launcher.play.hud.notices import NoticeLog
from torchfall_launcher.play.hud.overview import draw_overview, point_in_room
from torchfall_launcher.play.hud.prompt import draw_prompt_key
from torchfall_launcher.play.hud.relics import draw_relics
from torchfall_launcher.play.hud.slots import draw_slots
from torchfall_launcher.play.server_connection import PLAYTEST_KEY
from torchfall_launcher.screens.help import draw_hints, first_steps, hints
from torchfall_launcher.ui.canvas import LEAST_WIDTH, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

LINES_IN_A_FIGHT, BESIDE_A_CARD = 2, 178
NOWHERE = Rect(-1000, -1000, 0, 0)
MARGIN, HINTS_HEIGHT = 8, 44


class HudParts:
    """A method for each of `api.ui.PARTS`. The run's screen keeps its public fields current."""

    scene: Scene

    def __init__(
        self,
        app: App,
        session: Session,
        notices: NoticeLog,
        steering: Steering,
        camera: CameraControl,
    ) -> None:
        self._app, self._canvas, self._session, self.notices = app, app.canvas, session, notices
        self._steering, self._camera = steering, camera
        self._heights: dict[str, float] = {}
        self._has_hints = False
        self.aim = 0j
        self.is_chatting = self.has_signs = self.has_controls = False
        self.markers: list[tuple[complex, str]] = []
        self.log_area = NOWHERE
        self.pointed_on_overview: complex | None = None
        """The point of the room that the pointer was over there, in the last frame."""

    def draw(self, name: str, heights: dict[str, float]) -> Rect | None:
        self._heights, self._view = heights, self._session.view
        area: Rect | None = getattr(self, f"_draw_{name}")() if name else None
        return area

    @property
    def _has_map(self) -> bool:
        return any(room.doors for room in self._session.view.minimap.rooms)

    @property
    def _has_hero(self) -> bool:
        return bool(self._view.own and not self._view.own.actions_only)

    def place_for(self, name: str, place: str) -> str:
        if name == "objective" and place in ("top_right", "usual"):
            return "top_right" if self._has_map else "top"
        usual = {"party": "top_left", "bosses": "bottom", "overview": "top_right"}
        return usual.get(name, place) if place == "usual" else place

    def _draw_map(self) -> Rect | None:
        if not self._has_map:
            return None
        return draw_minimap(self._canvas, self._view, self.scene.sprite_cache, large=False)[0]

    def _draw_overview(self) -> Rect:
        return draw_overview(self._canvas, self.scene, self._view, self.markers)

    def use_overview(self, area: Rect) -> None:
        """A free camera goes where it is clicked, and actions aim at what it shows."""
        ui, room = self._app.ui, self._view.room
        is_pressed = ui.listening and (ui.click or "mouse1" in ui.devices.held)
        if self._camera.is_free and room and ui.pointer and area.holds(ui.pointer):
            self.pointed_on_overview = point_in_room(room, area, ui.pointer)
            self._camera.focus = self.pointed_on_overview if is_pressed else self._camera.focus

    def _draw_slots(self) -> Rect | None:
        if not self._has_hero:
            return None
        sprites, slot = self.scene.sprite_cache, self._steering.slot
        return draw_slots(self._canvas, self._app.actions, self._view, sprites, slot)

    def _draw_relics(self) -> None:
        app, view = self._app, self._view
        is_shown = self._has_hero and view.room and not view.room.data.locked
        self._heights["relics"] = 2 * LINE_HEIGHT * bool(is_shown and view.relics.relics)
        if is_shown:
            key = app.actions.label("build") if app.devices.hands != "pad" else ""
            draw_relics(self._canvas, view, self.scene.sprite_cache, key)

    def _draw_party(self) -> Rect:
        """Those at this screen have a view or a panel of their own."""
        seats = self._session.seats.values() if self.scene.predicts else ()
        here = {each.view.own.entity for each in seats if each.view.own}
        return party.draw_party(self._canvas, self._view, here)

    def _draw_bosses(self) -> Rect:
        return objective.draw_boss_bars(self._canvas, self.scene, self._view)

    def _draw_objective(self) -> Rect:
        return objective.draw_objective(self._canvas, self._view, is_alone=not self._has_map)

    def _draw_prices(self) -> None:
        labels.draw_prices(self._canvas, self.scene, self._view)

    def _draw_names(self) -> None:
        party.draw_name_tags(self._canvas, self.scene, self._view, self.aim)

    def _draw_prompt_key(self) -> None:
        draw_prompt_key(
            self._canvas,
            self.scene,
            self._view,
            self._app.actions.label("interact"),
            self._app.seat.place if self.scene.company else -1,
        )

    def _draw_banner(self) -> None:
        top = 10 + self._heights.get("top", 0)
        self.notices.draw_banner(self._canvas, top, is_small=self.scene.is_fighting)

    def _draw_reactions(self) -> None:
        taken = max(self._heights.get("bottom_right", 0), HINTS_HEIGHT * self._has_hints)
        objective.draw_reactions(
            self._canvas, self.scene, self._view, self._canvas.height - 6 - taken
        )

    @property
    def _is_at_the_start(self) -> bool:
        view = self._view
        calm = not view.are_foes(view.frame.actors).any()
        first = view.minimap.floor == 1 and len(view.minimap.rooms) == 1
        return first and calm and not self.has_signs and bool(view.own and view.own.is_free)

    def _draw_hints(self) -> None:
        """Over whatever windows stand along the bottom."""
        canvas, start = self._canvas, self._canvas.count
        if not self.is_chatting:
            self._keys_and_meanings()
        drawn = canvas.take(start)
        self._has_hints = bool(drawn)
        canvas.put(
            drawn, 0, -max(self._heights.get(place, 0) for place in ("bottom", "bottom_right"))
        )

    def _keys_and_meanings(self) -> None:
        app, canvas, view, label = self._app, self._canvas, self._view, self._app.actions.label
        assert view.own and view.kit
        has_no_mouse = self.has_controls and app.devices.hands != "mouse"
        keys = [*hints(app.actions), *[(label("hud"), tr("Buttons"))] * has_no_mouse]
        if not view.own.alive:
            lobby = self._session.lobby
            hint = view.catalog.modes[lobby.mode].revival_hint if lobby else ""
            party.draw_spectating(
                canvas, view, tr("{key} or {other}", key=label("left"), other=label("right")), hint
            )
            draw_hints(canvas, [keys])
        elif view.kit.cursor:
            draw_hints(canvas, [[(label("use"), tr("Place")), (label("ability"), tr("Cancel"))]])
        elif not view.kit.prompt:
            steps = first_steps(app.actions) if self._is_at_the_start else []
            back = [(app.devices.label(PLAYTEST_KEY), tr("Editor"))]
            draw_hints(
                canvas,
                [steps, keys + back * bool(app.connection and app.connection.back_to_editor)],
            )

    def _draw_log(self) -> None:
        """In a fight, only its last lines, low down. It keeps clear of a card that is shown."""
        canvas, view, notices = self._canvas, self._view, self.notices
        assert view.own and view.kit and view.room
        start, lowest = canvas.count, canvas.height - 10 - self._heights.get("bottom_left", 0)
        bottom = min(lowest, canvas.height - 84)
        width, height = 300, min(max(bottom - MARGIN - self._heights.get("top_left", 0), 36), 120)
        if view.room.data.locked and view.own.alive and not notices.has_news_of_a_mod(canvas.now):
            bottom, height = lowest, LINES_IN_A_FIGHT * LINE_HEIGHT
        if view.kit.prompt or not view.own.alive:
            width = BESIDE_A_CARD + int(canvas.width - LEAST_WIDTH) // 2
        if not self.is_chatting:
            notices.draw_log(canvas, Rect(9, bottom - height, width, height), fading=True)
        drawn = canvas.drawn(start, canvas.count)
        self.log_area = canvas.bounds(drawn) if drawn and self.has_signs else NOWHERE
