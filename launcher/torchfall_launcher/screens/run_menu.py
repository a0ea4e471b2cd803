"""The menu of a run, and the line on which chat is typed in one."""

from collections import deque

from torchfall.client.client import Client
from torchfall.protocol import messages
from torchfall_launcher.app import App
from torchfall_launcher.screens.collection import Collection
from torchfall_launcher.screens.info import Info
from torchfall_launcher.screens.mods import ModList
from torchfall_launcher.screens.options import Options
from torchfall_launcher.screens.roster import Roster
from torchfall_launcher.ui.canvas import Rect
from torchfall_launcher.ui.screen import Route

KEPT_LINES = 50


class RunMenu:
    def __init__(self, app: App, client: Client, *, solo: bool) -> None:
        self._app, self._client, self._solo = app, client, solo

    def frame(self) -> bool:
        app, ui, session = self._app, self._app.ui, self._client.session
        paused = bool(session and session.lobby and session.lobby.paused)
        labels = [
            "Resume" if self._solo else "Back",
            "Codex",
            "Settings",
            "Controls",
            "Save and leave" if app.connection and app.connection.saves else "Leave the run",
        ]
        if app.connection and app.connection.server:
            labels.insert(1, "Mods")
        if not self._solo:
            labels.insert(1, "Players")
        if not self._solo and session and session.seat and session.seat.admin:
            labels.insert(1, "Go on" if paused else "Pause for all")
            ui.focus = labels[1] if ui.focus in ("Go on", "Pause for all") else ui.focus
        area = ui.dialog("Paused" if paused or self._solo else "Menu", 210, 52 + 28 * len(labels))
        match chosen := ui.menu(labels, area.y, area.width):
            case "Go on" | "Pause for all":
                self._client.send(messages.Pause(not paused))
            case "Players":
                app.open(Roster(app, self._client))
            case "Mods":
                app.open(ModList(app))
            case "Codex" if app.connection and app.connection.scene:
                app.open(Collection(app, app.connection.scene.sprite_cache, "Enemies"))
            case "Settings":
                app.open(Options(app))
            case "Controls":
                app.open(Info(app, "Controls"))
            case "Save and leave":
                app.depart(Route.TITLE)
            case "Leave the run":
                app.depart(Route.DISCONNECT)
        return not (chosen in (labels[0], "Go on") or ui.back or app.actions.pressed("menu"))


class ChatLine:
    def __init__(self, app: App, client: Client) -> None:
        self._app, self._client = app, client
        self.draft: str | None = None
        self._sent: deque[str] = deque(maxlen=KEPT_LINES)
        self._back = 0
        """How many sent lines the arrows have gone back."""

    def open(self, start: str = "") -> None:
        ui = self._app.ui
        self.draft, self._back, ui.focus = start, 0, "chat"
        ui.editor.take_up("chat", start, messages.MAX_CHAT)
        ui.wants_keyboard = self._app.devices.hands == "pad"

    def draw(self, area: Rect) -> None:
        ui = self._app.ui
        if self.draft is not None:
            strokes = self._app.devices.strokes
            if step := ("arrow_up" in strokes) - ("arrow_down" in strokes):
                self._back = min(max(self._back + step, 0), len(self._sent))
                self.draft = self._sent[-self._back] if self._back else ""
            self.draft, entered = ui.entry("chat", area, self.draft, messages.MAX_CHAT)
            if entered:
                self._client.send(messages.Say(self.draft))
                self._sent.extend(filter(None, [self.draft]))
            if entered or ui.back:
                self.draft = None
