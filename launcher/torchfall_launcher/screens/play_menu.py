"""The menu where a player gives a name, and plays alone, hosts, or joins."""

import functools
import logging
import math

from torchfall.client.hosting import ServerOptions
from torchfall.client.queries import GameList, Listing
from torchfall.errors import Mistake
from torchfall.net.addresses import Address, parse
from torchfall.net.endings import NETWORK_HINT, Cause
from torchfall.protocol import messages
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.prompts import HostPrompt, PasscodePrompt
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.line_editor import pasted
from torchfall_launcher.ui.screen import Route, Screen
from torchfall_launcher.ui.widgets import ROW
from torchfall_launcher.user.settings import LONGEST_ADDRESS

log = logging.getLogger(__name__)

SIDE, GAME_HEIGHT, GAMES_SHOWN = 150, 34, 6
HINT_SECONDS, MESSAGE_LINES = 4, 5


class PlayMenuScreen:
    """The menu for playing solo, hosting, or joining from the list of games or by address."""

    def __init__(self, app: App) -> None:
        self._app, self._last = app, app.connection
        self.message = ""
        if self._last and self._last.ending:
            self.message = self._last.ending.text
            log.warning("%s", self.message)
        app.leave()
        self._list = GameList(app.interface)
        self._page, self._waited = 0, 0.0

    def _first_frame(self) -> None:
        app, last = self._app, self._last
        cause = last.ending.cause if last and last.ending else None
        app.ui.focus = "name" if cause is Cause.NAME_TAKEN else "Play solo"
        if last and cause is Cause.PASSCODE and isinstance(where := last.where, tuple):
            join = functools.partial(self._connect, where, name=last.who.name)
            app.open(PasscodePrompt(app, self.message, join))

    def frame(self, seconds: float) -> Screen | Route:
        app, ui, canvas = self._app, self._app.ui, self._app.canvas
        if not self._waited:
            self._first_frame()
        self._waited += seconds or 1e-3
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
        right = Rect(x + SIDE + 20, y, area.width - SIDE - 20, area.height)
        lines = min(MESSAGE_LINES, len(canvas.font.wrapped(self.message, area.width)))
        shown = GAMES_SHOWN - math.ceil(max(0, lines - 1) * LINE_HEIGHT / GAME_HEIGHT)
        self._games(right._replace(height=shown * GAME_HEIGHT + 18), shown)
        self._by_address(Rect(right.x, area.bottom - ROW - 1, right.width, ROW))
        if ui.button(tr("Back"), foot(area, LEFT, SIDE)) or ui.back:
            self._list.close()
            return Route.TITLE
        top = area.bottom - 44 - lines * LINE_HEIGHT
        canvas.paragraph(
            self.message, x, top, area.width, theme.RED, align=CENTRE, most_lines=MESSAGE_LINES
        )
        return self

    def _connect(self, where: Address | ServerOptions, passcode: str = "", name: str = "") -> None:
        self._app.connect(where, passcode, name)
        self._list.close()
        self._app.go(Route.LOADING)

    def _games(self, area: Rect, shown: int) -> None:
        app, canvas, games = self._app, self._app.canvas, self._list.games
        canvas.text(tr("Games on this network"), area.x, area.y, theme.DIM)
        well = Rect(area.x, area.y + 12, area.width, area.height - 12)
        canvas.panel(well, "ui_bar")
        pager = Rect(area.right - 80, area.y - 6, 80, 16)
        self._page = app.ui.pager("games", pager, self._page, len(games), shown, of=area)
        for index, game in enumerate(games[self._page * shown :][:shown]):
            top = well.y + 3 + index * GAME_HEIGHT
            self._game(game, Rect(well.x + 3, top, well.width - 6, GAME_HEIGHT))
        if games:
            return
        text, x, width = tr("Looking for games"), well.x + 16, well.width - 32
        left = well.centre[0] - canvas.font.width(text) // 2
        canvas.text(text + "." * int(canvas.now * 2 % 4), left, well.y + 30, theme.PALE)
        if self._waited > HINT_SECONDS:
            hint = (
                self._list.browser.error
                or tr("Is one missing? Join it by address.") + " " + NETWORK_HINT
            )
            canvas.paragraph(hint, x, well.y + 56, width, theme.DIM, align=CENTRE, most_lines=6)

    def _game(self, game: Listing, area: Rect) -> None:
        app, canvas, status = self._app, self._app.canvas, game.status
        chosen = app.ui.button("", area, key=f"game {game.address[0]}:{game.address[1]}")
        upper = Rect(area.x + 24, area.y + 6, area.width - 32, 10)
        lower = upper._replace(y=upper.y + 12)
        if status.locked:
            canvas.icon(canvas.theme["ui_lock"], area.x + 13, area.centre[1])
        details = [tr("Floor {floor}", floor=status.floor) if status.floor else tr("In the lobby")]
        mods = tr("mods: {names}", names=", ".join(status.mods))
        details.append(mods if status.mods else tr("no mods"))
        if status.protocol != messages.PROTOCOL:
            details = [tr("Another version: {version}", version=status.version)]
        canvas.label(plain(status.name), upper._replace(width=upper.width - 110), align=LEFT)
        rest = lower._replace(width=lower.width - 64)
        canvas.label(plain(joined(", ", details)), rest, theme.DIM, LEFT)
        tint = theme.GREEN if status.players < status.max_players else theme.RED
        canvas.label(
            tr("{count}/{most} players", count=status.players, most=status.max_players),
            upper,
            tint,
            RIGHT,
        )
        canvas.label(tr("{time} ms", time=round(game.ping * 1000)), lower, theme.DIM, RIGHT)
        if chosen and status.locked:
            text = tr("{name} needs a passcode.", name=status.name)
            app.open(PasscodePrompt(app, text, lambda code: self._connect(game.address, code)))
        elif chosen:
            self._connect(game.address)

    def _by_address(self, area: Rect) -> None:
        ui, settings = self._app.ui, self._app.settings
        ui.canvas.text(tr("Or join by address"), area.x, area.y - 12, theme.DIM)
        box, hint = area._replace(width=area.width - 136), tr("IP:port, or a host name")
        before = settings.last_address
        settings.last_address, entered = ui.entry("address", box, before, LONGEST_ADDRESS, hint)
        try:
            if ui.button(tr("Paste"), Rect(area.right - 132, area.y - 1, 64, 24)):
                settings.last_address = pasted()[:LONGEST_ADDRESS]
            typed = bool(settings.last_address.strip())
            joins = ui.button(tr("Join"), Rect(area.right - 64, area.y - 1, 64, 24), enabled=typed)
            if joins or (entered and typed):
                self._connect(parse(settings.last_address))
        except Mistake as mistake:
            self.message = str(mistake)
