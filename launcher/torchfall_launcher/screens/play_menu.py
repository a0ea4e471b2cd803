"""The menu where a player gives a name, and plays alone, hosts, or joins."""

import functools
import logging

from torchfall.client.hosting import ServerOptions
from torchfall.errors import Mistake
from torchfall.net.endings import Cause
from torchfall.net.invites import Invite, read_invite
from torchfall.protocol import messages
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.play.server_connection import ServerConnection
from torchfall_launcher.screens.prompts import HostPrompt, PasscodePrompt
from torchfall_launcher.screens.server_browser import ServerBrowser
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, Rect
from torchfall_launcher.ui.clipboard import pasted
from torchfall_launcher.ui.dialogs import YesNoDialog, foot
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.screen import Route, Screen
from torchfall_launcher.ui.widgets import ROW
from torchfall_launcher.user.settings import LONGEST_ADDRESS

log = logging.getLogger(__name__)

SIDE, MESSAGE_LINES = 150, 5


class PlayMenuScreen:
    """The menu for playing solo, hosting, or joining from a list, by address or by invite."""

    def __init__(self, app: App) -> None:
        self._app, self._last = app, app.connection
        self.message = ""
        if self._last and self._last.ending:
            self.message = self._last.ending.text
            log.warning("%s", self.message)
        app.leave()
        self.browser = ServerBrowser(app, self._connect)

    def _offer_another_try(self, last: ServerConnection, where: Invite, cause: Cause) -> None:
        app, who = self._app, last.who
        again = functools.partial(self._connect, where, name=who.name, trusted=last.trusted)
        if cause is Cause.PASSCODE:
            app.open(
                PasscodePrompt(app, self.message, functools.partial(again, spectates=who.spectates))
            )
        elif cause is Cause.FULL:
            watch = functools.partial(again, who.passcode or "", spectates=True)
            text = tr("You can watch, and take a player's seat when one is free.")
            app.open(
                YesNoDialog(app.ui, tr("The game is full"), text, (tr("Back"), tr("Watch")), watch)
            )
        elif cause is Cause.CERTIFICATE and last.client and not where.certificate:
            found, code = last.client.link.certificate, who.passcode or ""
            agree = functools.partial(again, code, spectates=who.spectates, trusted=found)
            text = tr(
                "{address} is not the server that you joined there before. Its host may have"
                " set it up anew, or someone may be posing as it. Ask the host, or for an invite.",
                address=where.shown,
            )
            app.open(
                YesNoDialog(app.ui, tr("Another server"), text, (tr("Back"), tr("Trust it")), agree)
            )

    def _first_frame(self) -> None:
        last = self._last
        cause = last.ending.cause if last and last.ending else None
        self._app.ui.focus = "name" if cause is Cause.NAME_TAKEN else "Play solo"
        if last and cause and isinstance(last.where, Invite):
            self._offer_another_try(last, last.where, cause)

    def frame(self, seconds: float) -> Screen | Route:
        app, ui, canvas = self._app, self._app.ui, self._app.canvas
        if not self.browser.waited:
            self._first_frame()
        self.browser.waited += seconds or 1e-3
        app.menu_scene()
        area = ui.dialog(tr("Play"), 600, 340)
        x, y = area.x, area.y
        canvas.text(tr("Your name"), x, y, theme.DIM)
        name = Rect(x, y + 12, SIDE, ROW)
        app.profile.name, _ = ui.entry(
            "name", name, app.profile.name, messages.MAX_NAME, tr("Player")
        )
        if ui.button(tr("Play solo"), Rect(x, y + 48, SIDE, 30)):
            self._connect(app.solo_server())
        if ui.button(tr("Host a game"), Rect(x, y + 84, SIDE, 30)):
            app.open(HostPrompt(app, self._connect))
        lines = min(MESSAGE_LINES, len(canvas.font.wrapped(self.message, area.width)))
        right, top = (
            Rect(x + SIDE + 20, y, area.width - SIDE - 20, 0),
            area.bottom - 44 - lines * LINE_HEIGHT,
        )
        try:
            self.browser.draw(right._replace(height=top - 4 - y))
            self._by_address(Rect(right.x, area.bottom - ROW - 1, right.width, ROW))
        except Mistake as mistake:
            self.message = str(mistake)
        if ui.button(tr("Back"), foot(area, LEFT, SIDE)) or ui.back:
            self.browser.close()
            return Route.TITLE
        canvas.paragraph(
            self.message, x, top, area.width, theme.RED, align=CENTRE, most_lines=MESSAGE_LINES
        )
        return self

    def _connect(
        self, where: Invite | ServerOptions, passcode: str = "", name: str = "",
        *, spectates: bool = False, trusted: bytes = b"",
    ) -> None:  # fmt: skip
        self._app.connect(where, passcode, name, spectates=spectates).trusted = trusted
        self.browser.close()
        self._app.go(Route.LOADING)

    def _by_address(self, area: Rect) -> None:
        ui, settings = self._app.ui, self._app.settings
        ui.canvas.text(tr("Or join by invite or address"), area.x, area.y - 12, theme.DIM)
        box, hint = area._replace(width=area.width - 136), tr("An invite, or IP:port")
        before = settings.last_address
        settings.last_address, entered = ui.entry("address", box, before, LONGEST_ADDRESS, hint)
        if ui.button(tr("Paste"), Rect(area.right - 132, area.y - 1, 64, 24)):
            settings.last_address = pasted()[:LONGEST_ADDRESS]
        typed = bool(settings.last_address.strip())
        joins = ui.button(tr("Join"), Rect(area.right - 64, area.y - 1, 64, 24), enabled=typed)
        if joins or (entered and typed):
            self._connect(read_invite(settings.last_address))
