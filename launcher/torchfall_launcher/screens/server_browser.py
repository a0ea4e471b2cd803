"""The lists of games in the Play menu: nearby, favourite, recent, and those that a relay lists."""

from collections.abc import Callable
from typing import NamedTuple

from torchfall.client.queries import GameList, Listing
from torchfall.client.server_lists import RelayServers, ServerWatch
from torchfall.net.addresses import parse
from torchfall.net.endings import NETWORK_HINT
from torchfall.net.invites import Invite
from torchfall.net.relay_packets import DEFAULT_RELAY_PORT
from torchfall.protocol import messages
from torchfall.render.batch import WHITE, colour
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.prompts import PasscodePrompt
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.widgets import ROW
from torchfall_launcher.user import servers
from torchfall_launcher.user.settings import LONGEST_ADDRESS

TABS = NEARBY, FAVOURITES, RECENT, LISTED = (
    tr("Nearby"),
    tr("Favourites"),
    tr("Recent"),
    tr("Listed"),
)
GAME_HEIGHT, STAR_WIDTH, TABS_HEIGHT, HINT_SECONDS = 34, 22, 24, 4
UNSTARRED = colour("#90a0ff", 0.5)


class Game(NamedTuple):
    invite: Invite
    name: str
    listing: Listing | None = None
    """Of one nearby, which has answered already."""


def _details(status: messages.Status) -> str:
    if status.protocol != messages.PROTOCOL:
        return tr("Another version: {version}", version=status.version)
    where = tr("Floor {floor}", floor=status.floor) if status.floor else tr("In the lobby")
    mods = tr("mods: {names}", names=", ".join(status.mods)) if status.mods else tr("no mods")
    return joined(", ", (where, mods))


class ServerBrowser:
    """No server but those nearby is called until its tab is opened. `join` gets a passcode too."""

    def __init__(self, app: App, join: Callable[[Invite, str], object]) -> None:
        self._app, self._join = app, join
        self._nearby, self._watch = GameList(app.interface), ServerWatch(app.interface)
        self._listed: RelayServers | None = None
        self._known: list[tuple[Invite, servers.KnownServer]] | None = None
        self.tab, self._page, self.waited = NEARBY, 0, 0.0

    def _read_known(self) -> list[tuple[Invite, servers.KnownServer]]:
        if self._known is None:
            self._known = []
            self._known = [(at, each) for each in servers.known_servers() if (at := each.invite)]
        return self._known

    def _games(self) -> list[Game]:
        if self.tab == NEARBY:
            return [Game(Invite((g.address,)), g.status.name, g) for g in self._nearby.games]
        if self.tab == LISTED:
            listed = (self._listed and self._listed.servers) or ()
            return [Game(invite, advert.name) for invite, advert in listed]
        return [
            Game(invite, each.name)
            for invite, each in self._read_known()
            if (each.favourite if self.tab == FAVOURITES else each.certificate)
        ]

    def draw(self, area: Rect) -> None:
        """Raises `Mistake` for what the player is to be told."""
        ui, before = self._app.ui, self.tab
        self.tab = ui.tabs(TABS, self.tab, area._replace(width=area.width - 64, height=20))
        well = Rect(area.x, area.y + TABS_HEIGHT, area.width, area.height - TABS_HEIGHT)
        if self.tab == LISTED:
            self._relay(well._replace(height=ROW), is_new=before != LISTED)
            well = Rect(well.x, well.y + ROW + 2, well.width, well.height - ROW - 2)
        ui.canvas.panel(well, "ui_bar")
        games, fit = self._games(), max(1, int((well.height - 4) // GAME_HEIGHT))
        pager, page = Rect(area.right - 62, area.y + 2, 62, 16), self._page * (before == self.tab)
        self._page = ui.pager("games", pager, page, len(games), fit, of=well)
        shown = games[self._page * fit :][:fit]
        self._watch.watch([each.invite for each in shown if not each.listing])
        for index, game in enumerate(shown):
            self._game(
                game,
                Rect(well.x + 3, well.y + 3 + index * GAME_HEIGHT, well.width - 6, GAME_HEIGHT),
            )
        if not games:
            self._explain(well)

    def _relay(self, area: Rect, *, is_new: bool) -> None:
        ui, settings = self._app.ui, self._app.settings
        box, hint = area._replace(width=area.width - 68), tr("A relay's address")
        settings.relay, entered = ui.entry("relay", box, settings.relay, LONGEST_ADDRESS, hint)
        is_named = bool(settings.relay.strip())
        asks = ui.button(tr("Look"), Rect(box.right + 4, area.y, 64, ROW), enabled=is_named)
        if is_named and (asks or entered or (is_new and not self._listed)):
            if self._listed:
                self._listed.close()
            self._listed = RelayServers(
                parse(settings.relay, DEFAULT_RELAY_PORT), self._app.interface
            )

    def _explain(self, well: Rect) -> None:
        canvas, listed, hint = self._app.canvas, self._listed, ""
        if self.tab == FAVOURITES:
            hint = tr("Choose the star beside a game, and it is kept here.")
        elif self.tab == RECENT:
            hint = tr("The games that you join are kept here.")
        elif self.tab == LISTED and not listed:
            hint = tr("A relay can list the games that use it. Torchfall has none of its own.")
        elif self.tab == LISTED and listed and listed.servers is not None:
            hint = tr("This relay lists no games now.")
        else:
            text = tr("Looking for games")
            left = well.centre[0] - canvas.font.width(text) // 2
            canvas.text(text + "." * int(canvas.now * 2 % 4), left, well.y + 20, theme.PALE)
            if self.tab == LISTED and listed:
                hint = listed.error
            elif self.waited > HINT_SECONDS:
                missing = tr("Is one missing? Join it by address.") + " " + NETWORK_HINT
                hint = self._nearby.browser.error or missing
        canvas.paragraph(
            hint, well.x + 16, well.y + 42, well.width - 32, theme.DIM, align=CENTRE, most_lines=6
        )

    def _star(self, game: Game, name: str, area: Rect) -> None:
        ui = self._app.ui
        is_starred = any(s.favourite and s.is_at(game.invite) for _, s in self._read_known())
        if ui.button("", area, key=f"star {game.invite}"):
            servers.set_favourite(game.invite, name, is_favourite=not is_starred)
            self._known = None
        star = ui.canvas.theme["ui_star"]
        ui.canvas.icon(star, *area.centre, tint=WHITE if is_starred else UNSTARRED)

    def _game(self, game: Game, whole: Rect) -> None:
        app, canvas = self._app, self._app.canvas
        listing = game.listing or self._watch.listings.get(game.invite)
        status, area = listing and listing.status, whole._replace(width=whole.width - STAR_WIDTH)
        chosen = app.ui.button("", area, key=f"game {game.invite}")
        name = (status.name if status else game.name) or game.invite.shown
        self._star(game, name, Rect(area.right, area.y, STAR_WIDTH, area.height))
        upper = Rect(area.x + 24, area.y + 6, area.width - 32, 10)
        lower = upper._replace(y=upper.y + 12)
        canvas.label(plain(name), upper._replace(width=upper.width - 110), align=LEFT)
        rest = lower._replace(width=lower.width - 64)
        if not (listing and status):
            is_silent = game.invite in self._watch.listings
            words = (
                tr("No answer") if is_silent else tr("Calling {address}", address=game.invite.shown)
            )
            canvas.label(words, lower, theme.DIM, LEFT)
        else:
            if status.locked:
                canvas.icon(canvas.theme["ui_lock"], area.x + 13, area.centre[1])
            canvas.label(plain(_details(status)), rest, theme.DIM, LEFT)
            count = tr("{count}/{most} players", count=status.players, most=status.max_players)
            canvas.label(
                count,
                upper,
                theme.GREEN if status.players < status.max_players else theme.RED,
                RIGHT,
            )
            canvas.label(tr("{time} ms", time=round(listing.ping * 1000)), lower, theme.DIM, RIGHT)
        if chosen and status and status.locked:
            text = tr("{name} needs a passcode.", name=status.name)
            app.open(PasscodePrompt(app, text, lambda code: self._join(game.invite, code)))
        elif chosen:
            self._join(game.invite, "")

    def close(self) -> None:
        for each in (self._nearby, self._watch, self._listed):
            if each:
                each.close()
