"""Where players choose their classes, talk, and get ready, before each run."""

import functools
from collections.abc import Callable

from torchfall.errors import Mistake
from torchfall.net.invites import Invite
from torchfall.protocol import messages
from torchfall.records.daily import daily_seed, weekly_seed
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall.translatable import tr, trn
from torchfall_launcher.app import App
from torchfall_launcher.screens import roster
from torchfall_launcher.screens.collection import CollectionDialog
from torchfall_launcher.screens.conditions import ConditionsDialog, offered
from torchfall_launcher.screens.connected import ConnectedScreen
from torchfall_launcher.screens.hero_picker import is_open, pick_hero
from torchfall_launcher.screens.invite import InviteDialog
from torchfall_launcher.screens.mods import ModsDialog
from torchfall_launcher.screens.records import RecordsDialog
from torchfall_launcher.screens.seats import are_all_ready, draw_sofa
from torchfall_launcher.screens.settings import SettingsDialog
from torchfall_launcher.screens.story import StoryDialog, story_key
from torchfall_launcher.screens.voting import VoteDialog
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.clipboard import copy
from torchfall_launcher.ui.dialogs import YesNoDialog, foot
from torchfall_launcher.ui.screen import Route, Screen

PICKER_WIDTH = 284
SEED_DIGITS = 15


class LobbyScreen(ConnectedScreen):
    """The lobby: classes, mode, seed, players and chat."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert self._session.seat
        self._hero, self._ready = self._session.seat.hero, self._session.seat.ready
        self._roster = roster.Roster(app, self._client)
        self._draft = self._seed = ""
        self._shared = 0
        self._is_new = True
        self._sprites: SpriteCache | None = None

    @property
    def _sprite_cache(self) -> SpriteCache:
        if self._sprites is None or self._sprites.looks != self._session.looks:
            self._sprites = SpriteCache(
                self._session, self._app.display.pictures.atlas, self._sprites
            )
        return self._sprites

    def show(self, seconds: float) -> Screen | Route:
        app, ui, session, solo = self._app, self._app.ui, self._session, self._connection.solo
        lobby, seat = session.lobby, session.seat
        if session.view.complete:
            return Route.RUN
        session.summary = None  # of a run that ended before anything of it was seen
        app.menu_scene()
        if not (lobby and seat):
            return self
        self._arrive(lobby, seat)
        area = ui.dialog(tr("Choose a hero") if solo else plain(session.name), 628, 352)
        draw_sofa(app, session, Rect(area.x, area.y - 33, area.width, 30), has_names=solo)
        area = Rect(area.x, area.y - 4, area.width, area.height + 8)
        picker, unlocks = area._replace(width=PICKER_WIDTH), app.profile.unlocks
        hero = pick_hero(ui, picker, self._sprite_cache, self._hero, unlocks)
        if hero != self._hero:
            self._choose(hero, self._ready)
            app.profile.hero = session.catalog.things[hero].id
        side = Rect(area.x + PICKER_WIDTH + 14, area.y, area.width - PICKER_WIDTH - 14, 20)
        if solo:
            below = self._rules(side._replace(y=side.y + 12), lobby, seat)
            self._describe(side, self._run_buttons(side._replace(y=below + 2), lobby, seat), lobby)
        else:
            self._address(side._replace(height=18))
            self._party_buttons(side._replace(y=side.y + 20, height=18), lobby, seat)
            players = side._replace(y=side.y + 40, height=roster.height(len(lobby.seats)))
            self._roster.draw(players)
            top = self._rules(side._replace(y=players.bottom + 3), lobby, seat) + 2
            top = self._run_buttons(side._replace(y=top), lobby, seat) + 3
            self._chat(Rect(side.x, top, side.width, area.bottom - 32 - top))
        self._profile_buttons(Rect(area.x, area.bottom - 50, PICKER_WIDTH, 22))
        self._buttons(area, lobby, seat)
        if ui.button(tr("Back") if solo else tr("Leave"), foot(area, LEFT, 76)) or ui.back:
            app.confirm_and_go(Route.DISCONNECT)
        if ui.button(tr("Settings"), foot(area, LEFT, 84)._replace(x=area.x + 80)):
            app.open(SettingsDialog(app))
        mods = foot(area, LEFT, 52)._replace(x=area.x + 168)
        if self._connection.server and ui.button(tr("Mods"), mods):
            app.open(ModsDialog(app))
        return self

    def _arrive(self, lobby: messages.Lobby, seat: messages.Seat) -> None:
        """With the class that was last played, and for a mode that is new, with its opening."""
        app, catalog = self._app, self._session.catalog
        mode, is_new, self._is_new = catalog.modes[lobby.mode], self._is_new, False
        last = (n for n, each in enumerate(catalog.things) if each.id == app.profile.hero)
        hero = next(
            (n for n in last if is_open(catalog.things[n], app.profile.unlocks)), self._hero
        )
        if is_new and hero != self._hero and not (seat.ready or self._connection.has_played):
            self._choose(hero, False)
        if self._connection.goes_again and not lobby.running and are_all_ready(app, self._session):
            self._connection.goes_again = False
            self._choose(self._hero, True)
            if len(lobby.seats) == len(self._session.seats):
                self._client.send(messages.Start())
        elif mode.opening and story_key(mode, "opening") not in app.profile.met and not app.dialogs:
            app.open(StoryDialog(app, self._sprite_cache, mode, "opening"))

    def _profile_buttons(self, area: Rect) -> None:
        app, left = self._app, area._replace(width=area.width - 88)
        embers = trn("{n} ember", "{n} embers", app.profile.embers)
        if app.ui.button(tr("Collection: {embers}", embers=embers), left, key="Collection"):
            app.open(CollectionDialog(app, self._sprite_cache))
        if app.ui.button(tr("Records"), Rect(left.right + 4, area.y, 84, area.height)):
            app.open(RecordsDialog(app, None if self._connection.server else self._client))

    def _choose(self, hero: int, ready: bool) -> None:
        self._hero, self._ready = hero, ready
        self._client.send(messages.Choose(hero, ready))

    def _describe(self, side: Rect, below: float, lobby: messages.Lobby) -> None:
        canvas, mode = self._app.canvas, self._session.catalog.modes[lobby.mode]
        canvas.text(tr("Mode"), side.x, side.y, theme.DIM)
        canvas.text(tr("Seed"), side.centre[0] + 2, side.y, theme.DIM)
        y = canvas.paragraph(plain(mode.description), side.x, below + 12, side.width, most_lines=5)
        hint = tr(
            "The same seed gives the same dungeon. Daily and Weekly are the same for everyone."
        )
        canvas.paragraph(hint, side.x, y + 8, side.width, theme.DIM)
        self._connection.notices.draw_log(
            canvas, Rect(side.x, side.y + 160, side.width, 100), fading=True
        )

    def _address(self, area: Rect) -> None:
        """A computer may have several, and nobody here knows which one the friends can reach."""
        ui, shared = self._app.ui, self._connection.shared
        box = area._replace(width=area.width - 66)
        if len(shared) > 1:
            self._shared = ui.stepper(
                "shared", box, range(len(shared)), self._shared, shared.__getitem__
            )
        else:
            ui.canvas.label(tr("Address"), box, theme.DIM, LEFT)
            where = self._connection.where
            shown = where.shown if isinstance(where, Invite) else shared[0]
            ui.canvas.label(
                shown, box._replace(x=box.x + 70, width=box.width - 70), theme.BLUE, RIGHT
            )
        if ui.button(tr("Copy"), Rect(area.right - 60, area.y, 60, area.height)):
            try:
                copy(shared[self._shared])
                self._connection.notices.add(tr("The address is copied."), ui.canvas.now)
            except Mistake as mistake:
                self._connection.notices.add(str(mistake), ui.canvas.now)

    def _party_buttons(self, area: Rect, lobby: messages.Lobby, seat: messages.Seat) -> None:
        app, connection, client = self._app, self._connection, self._client
        buttons: dict[str, Callable[[], object]] = {}
        if connection.server and not connection.is_open:
            buttons[tr("Open to the internet")] = lambda: app.open(
                InviteDialog(app, client, opens=True)
            )
        if self._session.access:
            buttons[tr("Invite")] = lambda: app.open(InviteDialog(app, client))
        if lobby.has_votes and lobby.seats[1:] and (lobby.vote or not connection.server):
            buttons[tr("Vote")] = lambda: app.open(VoteDialog(app, client))
        may_watch = lobby.max_spectators and len(self._session.seats) == 1
        if may_watch and not (seat.spectates or (connection.server and not connection.is_open)):
            buttons[tr("Watch")] = lambda: client.send(messages.Spectate(True))
        widths = [app.canvas.font.width(label) for label in buttons]
        spare, x = (area.width + 2 - sum(widths)) // max(1, len(buttons)), area.x
        for (label, act), width in zip(buttons.items(), widths, strict=True):
            if app.ui.button(label, area._replace(x=x, width=width + spare - 2)):
                act()
            x += width + spare

    def _rules(self, area: Rect, lobby: messages.Lobby, seat: messages.Seat) -> float:
        """Returns the y below them."""
        ui, modes = self._app.ui, self._session.catalog.modes
        left = area._replace(width=area.width // 2 - 2)
        self._choose_seed(left._replace(x=area.right - left.width), lobby, seat)
        second = left._replace(y=area.bottom + 2)
        self._shortcuts(second._replace(x=area.right - left.width), lobby, seat)
        if lobby.running or not (seat.admin or seat.id == lobby.owner):
            ui.canvas.label(
                tr("Mode: {name}", name=plain(modes[lobby.mode].name)), left, theme.PALE, LEFT
            )
            ui.canvas.label(plain(lobby.difficulty), second, theme.PALE, LEFT)
            return second.bottom
        numbers = [n for n, each in enumerate(modes) if n == lobby.mode or not each.retired]
        mode = ui.stepper("mode", left, numbers, lobby.mode, lambda n: modes[n].name)
        if mode != lobby.mode:
            self._client.send(messages.ChooseMode(mode))
        if names := modes[lobby.mode].difficulties:
            name = ui.stepper("difficulty", second, names, lobby.difficulty, plain)
            if name != lobby.difficulty:
                self._client.send(messages.ChooseDifficulty(name))
        return second.bottom

    def _shortcuts(self, area: Rect, lobby: messages.Lobby, seat: messages.Seat) -> None:
        ui, daily = self._app.ui, area._replace(width=area.width // 2 - 8)
        weekly = Rect(daily.right + 2, area.y, area.width - daily.width - 2, area.height)
        for label, place, seed in (
            (tr("Daily"), daily, daily_seed()),
            (tr("Weekly"), weekly, weekly_seed()),
        ):
            if seat.admin and not lobby.running and ui.button(label, place):
                self._client.send(messages.ChooseSeed(None if lobby.seed == seed else seed))
            if lobby.seed == seed:
                ui.canvas.outline(place, theme.GOLD)

    def _run_buttons(self, area: Rect, lobby: messages.Lobby, seat: messages.Seat) -> float:
        """Returns the y below them."""
        app, ui, half = self._app, self._app.ui, area._replace(width=area.width // 2 - 2)
        has_torches = bool(offered(self._session.catalog, lobby.mode))
        label = (
            trn("{n} snuffed", "{n} snuffed", len(lobby.conditions))
            if lobby.conditions
            else tr("Snuff torches")
        )
        if has_torches and ui.button(label, half, key="Torches"):
            app.open(ConditionsDialog(app, self._client, self._sprite_cache))
        may_resume = bool(lobby.saved) and (seat.admin or seat.id == lobby.owner)
        if may_resume and ui.button(tr("Continue"), half._replace(x=area.right - half.width)):
            text = tr("Go on with the last saved run? It is {saved}.", saved=lobby.saved)
            send = functools.partial(self._client.send, messages.Resume())
            app.open(YesNoDialog(ui, tr("Continue"), text, (tr("Not now"), tr("Go on")), send))
        return area.bottom if has_torches or may_resume else area.y

    def _choose_seed(self, right: Rect, lobby: messages.Lobby, seat: messages.Seat) -> None:
        ui = self._app.ui
        seed = "" if lobby.seed is None else str(lobby.seed)
        if lobby.running or not seat.admin:
            ui.canvas.label(
                tr("Seed: {seed}", seed=seed) if seed else tr("Random seed"),
                right,
                theme.PALE,
                RIGHT,
            )
            return
        before = self._seed if ui.focus == "seed" else seed
        typed, _ = ui.entry("seed", right, before, SEED_DIGITS, tr("Random seed"))
        self._seed = before
        if typed != before:
            self._seed = "".join(filter(str.isdecimal, typed))[:SEED_DIGITS]
            self._client.send(messages.ChooseSeed(int(self._seed) if self._seed else None))

    def _chat(self, area: Rect) -> None:
        ui, well = self._app.ui, area._replace(height=area.height - 19)
        ui.canvas.panel(well, "ui_bar")
        self._connection.notices.scroll(ui.scrolled(well))
        self._connection.notices.draw_log(
            ui.canvas, well.inset(4)._replace(y=well.y + 6), fading=False
        )
        entry = Rect(area.x, area.bottom - 18, area.width, 18)
        self._draft, entered = ui.entry(
            "chat", entry, self._draft, messages.MAX_CHAT, tr("Say something")
        )
        if entered:
            self._client.send(messages.Say(self._draft))
            self._draft = ""

    def _buttons(self, area: Rect, lobby: messages.Lobby, seat: messages.Seat) -> None:
        ui, owner = self._app.ui, seat.id == lobby.owner
        main = foot(area, RIGHT, 110)
        late = [
            s.name for s in lobby.seats if not (s.ready or s.idle or s.spectates or s.id == seat.id)
        ]
        if seat.spectates:
            remark = tr("You are a spectator")
            if ui.button(tr("Play"), main, key="go"):
                self._client.send(messages.Spectate(False))
        elif lobby.running:
            remark = tr("A run is going on")
            if ui.button(tr("Join the run"), main, key="go"):
                self._choose(self._hero, True)
        elif owner and not late:
            remark = tr("All ready!") if lobby.seats[1:] else tr("Nobody else yet")
            remark = "" if self._connection.solo else remark
            if ui.button(tr("Descend") if self._connection.solo else tr("Start"), main, key="go"):
                self._choose(self._hero, True)
                self._client.send(messages.Start())
        else:
            boss = [s.name for s in lobby.seats if s.id == lobby.owner]
            waited = (
                trn("{n} player", "{n} players", len(late))
                if len(late) > 1
                else next(iter(late + boss), "")
            )
            remark = (
                tr("Waiting for {who}", who=plain(waited))
                if seat.ready or owner
                else tr("Are you ready?")
            )
            if ui.button(tr("Not ready") if seat.ready else tr("Ready"), main, key="go"):
                self._choose(self._hero, not seat.ready)
        remark = (
            tr("Starting in {countdown}", countdown=lobby.countdown) if lobby.countdown else remark
        )
        space = Rect(area.x + 226, main.y, main.x - area.x - 236, main.height)
        ui.canvas.label(remark, space, theme.GOLD if lobby.countdown else theme.PALE, RIGHT)
