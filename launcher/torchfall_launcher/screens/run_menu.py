"""The menu that Escape opens during a run."""

from collections.abc import Callable

from torchfall.client.client import Seat
from torchfall.protocol import messages
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.collection import CollectionDialog
from torchfall_launcher.screens.info import Info
from torchfall_launcher.screens.invite import InviteDialog
from torchfall_launcher.screens.mods import ModsDialog
from torchfall_launcher.screens.roster import Roster
from torchfall_launcher.screens.settings import SettingsDialog
from torchfall_launcher.screens.voting import VoteDialog
from torchfall_launcher.ui.canvas import Rect
from torchfall_launcher.ui.dialogs import YesNoDialog
from torchfall_launcher.ui.screen import Route

STEP = 28


class RunMenu:
    """The dialog for pausing, settings and leaving during a run."""

    def __init__(
        self, app: App, client: Seat, open_build: Callable[[], object], *, solo: bool
    ) -> None:
        self._open_build = open_build
        self._app, self._client, self._solo = app, client, solo

    def _ask_to_give_up(self, *, again: bool) -> None:
        def give_up() -> None:
            self._client.send(messages.GiveUp())
            if app.connection:
                app.connection.goes_again = again

        app, text = self._app, tr("This run ends, and cannot be continued. Its embers are kept.")
        if not self._solo:
            text = tr("This run ends for everyone, and cannot be continued. Its embers are kept.")
        title, yes = (
            (tr("Start again?"), tr("Restart"))
            if again
            else (tr("Abandon the run?"), tr("Abandon"))
        )
        app.open(YesNoDialog(app.ui, title, text, (tr("Play on"), yes), give_up))

    def frame(self) -> bool:
        app, ui, session = self._app, self._app.ui, self._client.session
        paused = bool(session and session.lobby and session.lobby.paused)
        leave = (
            tr("Save and leave") if app.connection and app.connection.saves else tr("Leave the run")
        )
        labels = [
            tr("Resume") if self._solo else tr("Back"),
            tr("Build"),
            tr("Codex"),
            tr("Settings"),
            tr("Controls"),
            leave,
        ]
        is_first = not self._client.place
        is_admin = is_first and session and session.seat and session.seat.admin
        labels[-1] = labels[-1] if is_first else tr("Drop out")
        if is_first and app.connection and app.connection.server:
            labels.insert(1, tr("Mods"))
        if not self._solo:
            labels.insert(1, tr("Players"))
            labels[2:2] = [tr("Vote")] * bool(session and session.lobby and session.lobby.has_votes)
            labels[2:2] = [tr("Invite")] * bool(session and session.access)
        if session and session.seat and session.seat.spectates:
            labels[labels.index("Build")] = tr("Join the run")
        if is_admin and not self._solo:
            labels.insert(1, tr("Go on") if paused else tr("Pause for all"))
            ui.focus = labels[1] if ui.focus in ("Go on", "Pause for all") else ui.focus
        if is_admin:
            labels[-1:-1] = tr("Restart"), tr("Abandon")
        title, rows = tr("Paused") if paused or self._solo else tr("Menu"), -(-len(labels) // 2)
        area = ui.dialog(title, 360, 52 + STEP * rows)
        chosen, width = "", area.width // 2 - 2
        for index, label in enumerate(labels):
            column, row = divmod(index, rows)
            place = Rect(area.x + column * (width + 4), area.y + row * STEP, width, STEP - 4)
            chosen = label if ui.button(label, place) else chosen
        match chosen:
            case "Restart" | "Abandon":
                self._ask_to_give_up(again=chosen == "Restart")
                return False
            case "Go on" | "Pause for all":
                self._client.send(messages.Pause(not paused))
            case "Players":
                app.open(Roster(app, self._client))
            case "Vote":
                app.open(VoteDialog(app, self._client))
            case "Invite" if app.connection and app.connection.client:
                app.open(InviteDialog(app, app.connection.client))
            case "Join the run":
                self._client.send(messages.Spectate(False))
                return False
            case "Build":
                self._open_build()
                return False
            case "Mods":
                app.open(ModsDialog(app))
            case "Codex" if app.connection and app.connection.scene:
                app.open(CollectionDialog(app, app.connection.scene.sprite_cache, tr("Enemies")))
            case "Settings":
                app.open(SettingsDialog(app))
            case "Controls":
                app.open(Info(app, tr("Controls")))
            case "Save and leave":
                app.confirm_and_go(Route.TITLE)
            case "Drop out":
                app.sofa.remove(app.seat)
            case "Leave the run":
                app.confirm_and_go(Route.DISCONNECT)
        return not (chosen in (labels[0], "Go on") or ui.back or app.actions.pressed("menu"))
