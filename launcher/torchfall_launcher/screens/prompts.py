"""The dialogs that come before hosting a game, and before joining a locked one."""

from collections.abc import Callable

from torchfall.client.hosting import ServerOptions
from torchfall.protocol.messages import MAX_GAME_NAME, MAX_NAME, MAX_PASSCODE
from torchfall.text import shortened
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot, text_dialog
from torchfall_launcher.ui.form import Form
from torchfall_launcher.ui.widgets import ROW

PARTY_SIZES = 2, 3, 4, 6, 8, 12, 16, 32, 64, 128


class PasscodePrompt:
    """A dialog that asks for a server's passcode, and calls `given` with it."""

    def __init__(self, app: App, text: str, given: Callable[[str], object]) -> None:
        self._ui, self._text, self._given, self._code = app.ui, text, given, ""

    def frame(self) -> bool:
        ui, area = self._ui, text_dialog(self._ui, tr("Passcode"), self._text, ROW + 10)
        entry = area._replace(height=ROW)
        self._code, entered = ui.entry(
            "passcode", entry, self._code, MAX_PASSCODE, tr("Ask the host")
        )
        typed = bool(self._code.strip())
        if ui.button(tr("Join"), foot(area, RIGHT), enabled=typed) or (entered and typed):
            self._given(self._code)
        return not (ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)


class HostPrompt:
    """A dialog that asks for a hosted game's options, and calls `connect` with them."""

    def __init__(
        self, app: App, connect: Callable[[ServerOptions, str], object], save: str = ""
    ) -> None:
        self._app, self._connect, self._save = app, connect, save
        host = shortened(app.profile.name, MAX_NAME) or "Player"
        self._name = shortened(
            app.canvas.font.translator(tr("{name}'s game", name=host)), MAX_GAME_NAME
        )
        self._passcode, self._port = "", str(app.settings.port)
        self._most, self._friendly_fire = 8, False
        self._is_new = True

    def frame(self) -> bool:
        ui = self._app.ui
        area = ui.dialog(tr("Host a game"), 420, 226)
        ui.focus = "Host" if self._is_new else ui.focus
        self._is_new = False
        form = Form(ui, area, 240)
        self._name = form.entry(tr("Name"), self._name, MAX_GAME_NAME)
        self._passcode = form.entry(tr("Passcode"), self._passcode, MAX_PASSCODE, tr("None"))
        self._port, port = form.port(self._port)
        self._most = form.stepper(tr("Most players"), PARTY_SIZES, self._most)
        self._friendly_fire = form.toggle(tr("Friendly fire"), self._friendly_fire)
        if not port:
            hint = Rect(area.x, area.bottom - 40, area.width, 12)
            ui.canvas.label(tr("A port is from 1 to 65535"), hint, theme.RED)
        if ui.button(tr("Host"), foot(area, RIGHT), enabled=bool(port)) or (form.entered and port):
            self._host(port)
        return not (ui.button(tr("Cancel"), foot(area, LEFT)) or ui.back)

    def _host(self, port: int) -> None:
        app, key = self._app, self._app.profile.identity.key
        app.settings.port = port
        config = {
            "name": self._name.strip() or "Torchfall",
            "bind": app.interface,
            "port": port,
            "passcode": self._passcode,
            "max_players": self._most,
            "mods_folder": app.mods_folder,
            "friendly_fire": self._friendly_fire,
        }
        options = ServerOptions(config, key, lasting=True, debug=app.debug, save=self._save)
        self._connect(options, self._passcode)
