"""The dialog in which a host opens a game to the internet, and copies its invite."""

import secrets

from torchfall.client.client import Client
from torchfall.errors import Mistake
from torchfall.net.addresses import parse
from torchfall.protocol import messages
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.clipboard import copy
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.form import Form
from torchfall_launcher.ui.widgets import ROW
from torchfall_launcher.user.settings import LONGEST_ADDRESS

LETTERS, PASSCODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789", 8  # none that looks like another
ROUTER = {
    "": (tr("The invite works on your own network."), theme.DIM),
    "asking": (tr("Asking the router for a port"), theme.PALE),
    "open": (tr("The router has opened a port, until the game ends."), theme.GREEN),
    "no router": (tr("No router has answered. It may have UPnP switched off."), theme.ORANGE),
    "refused": (tr("The router has refused to open a port."), theme.ORANGE),
    "not public": (tr("Your provider gives the router no public address."), theme.ORANGE),
}
RELAY = {
    "asking": (tr("Calling the relay"), theme.PALE),
    "registered": (tr("The relay will bring your friends here."), theme.GREEN),
    "full": (tr("The relay has no room for this game."), theme.RED),
    "silent": (tr("The relay does not answer."), theme.RED),
    "unknown": (tr("The relay was not found. Check its address."), theme.RED),
}
RELAY_WAITS = tr("The relay is used once the game is open to the internet.")
USE_A_RELAY = tr("Name a relay, or forward the game's UDP port by hand.")


def new_passcode() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(PASSCODE_LETTERS))


class InviteDialog:
    """An admin who does not host can only copy. With `opens`, the game is opened at once."""

    def __init__(self, app: App, client: Client, *, opens: bool = False) -> None:
        assert app.connection
        self._app, self._client, self._connection = app, client, app.connection
        self._passcode, self._news = client.who.passcode or "", ("", theme.DIM)
        self._sent = self._wish(self._is_open)
        if opens:
            self._switch(True)

    @property
    def _is_open(self) -> bool:
        return self._connection.is_open

    def _wish(self, is_open: bool) -> messages.OpenUp:
        relay = self._app.settings.relay.strip() * is_open
        return messages.OpenUp(self._passcode, is_open, relay, self._connection.is_listed)

    def _switch(self, is_open: bool) -> None:
        self._connection.is_open = is_open
        if is_open and not self._passcode.strip():
            self._passcode = new_passcode()
        self._apply()

    def _apply(self) -> None:
        if (wish := self._wish(self._is_open)) == self._sent:
            return
        try:
            self._news = "", theme.DIM
            if wish.relay:
                parse(wish.relay)
        except Mistake as mistake:
            self._news = str(mistake), theme.RED
            wish = messages.OpenUp(wish.passcode, wish.open_port, "", False)
        if wish != self._sent:
            self._sent = wish
            self._client.send(wish)

    def _settings(self, form: Form) -> None:
        app, connection = self._app, self._connection
        if form.toggle(tr("Open to the internet"), self._is_open) != self._is_open:
            self._switch(not self._is_open)
        code, relay = tr("Passcode"), tr("Relay")
        self._passcode = form.entry(code, self._passcode, messages.MAX_PASSCODE, tr("None"))
        app.settings.relay = form.entry(relay, app.settings.relay, LONGEST_ADDRESS, tr("None"))
        connection.is_listed = form.toggle(tr("Listed at the relay"), connection.is_listed)
        if form.entered or app.ui.focus not in (code, relay):
            self._apply()

    def _state(self, form: Form, access: messages.Access) -> None:
        if self._connection.server or access.router:
            form.note(*ROUTER[access.router])
        if access.relay:
            form.note(*RELAY[access.relay])
        elif self._connection.server and self._app.settings.relay.strip() and not self._is_open:
            form.note(RELAY_WAITS, theme.ORANGE)
        elif access.router in ("no router", "refused", "not public"):
            form.note(USE_A_RELAY, theme.PALE)
        if self._news[0]:
            form.note(*self._news)

    def frame(self) -> bool:
        ui, session, is_host = self._app.ui, self._client.session, bool(self._connection.server)
        if not (session and (access := session.access)):
            return False
        area = ui.dialog(tr("Invite friends"), 500, 296 if is_host else 190)
        words = tr("A friend pastes this under Play, and types the passcode if there is one.")
        top = ui.canvas.paragraph(words, area.x, area.y, area.width, theme.PALE, most_lines=2) + 4
        box = Rect(area.x, top, area.width - 84, ROW)
        ui.canvas.panel(box, "ui_bar")
        ui.canvas.label(
            f"{access.invite[:24]}...{access.invite[-12:]}", box.inset(6), theme.BLUE, LEFT
        )
        if ui.button(tr("Copy"), Rect(box.right + 4, top, 80, ROW), key="Copy invite"):
            try:
                copy(access.invite)
                self._news = tr("The invite is copied."), theme.GOLD
            except Mistake as mistake:
                self._news = str(mistake), theme.RED
        form = Form(ui, area._replace(y=box.bottom + 8), 240)
        if is_host:
            self._settings(form)
        self._state(form, access)
        if is_done := ui.button(tr("Done"), foot(area, RIGHT)) or ui.back:
            self._apply()
        return not is_done
