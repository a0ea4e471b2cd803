"""Further players at one screen: choosing who they are, and keeping the server told of them."""

from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.client.session import Session
from torchfall.protocol import messages
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain, shortened
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.play.server_connection import ServerConnection
from torchfall_launcher.play.views import layout
from torchfall_launcher.screens.hero_picker import is_open, pick_hero
from torchfall_launcher.sofa import SofaSeat
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot, text_dialog
from torchfall_launcher.user.profile import GUEST, ProfileFile, profiles

PICKER_WIDTH, SIDE_WIDTH = 284, 150


def _opened(app: App, seat: SofaSeat, stem: str) -> ProfileFile | None:
    """A guest has the first player's unlocks, and the same key each time, so that saves know it."""
    opened, first = app.files.open_profile(stem), app.files.current.profile
    if opened and stem == GUEST:
        guest, number = opened.profile, seat.place + 1
        guest.name = f"{shortened(first.name, messages.MAX_NAME - 2)} {number}"
        guest.secret, guest.unlocks = (
            first.identity.companion(f"\0{number}").secret,
            first.unlocks[:],
        )
    return opened


def _free_profiles(app: App, seat: SofaSeat) -> dict[str, str]:
    others = (each.profile for each in app.sofa.further if each is not seat)
    taken = {app.files.current.stem, *(each.stem for each in others if each)}
    return {GUEST: tr("Guest")} | {s: name for s, name in profiles().items() if s not in taken}


def _last_profile(app: App, seat: SofaSeat) -> str:
    stem = app.settings.seat(seat.place).profile
    return stem if stem in _free_profiles(app, seat) else GUEST


def seat_guests(app: App, count: int) -> None:
    """So many players in all, each as it last played, without being asked."""
    for seat in app.sofa.fill(count):
        seat.profile = _opened(app, seat, _last_profile(app, seat))


def _hero_for(who: ProfileFile, place: int, session: Session) -> int:
    """The one that it has chosen or last played, or else another than its neighbours'."""
    profile, things = who.profile, session.catalog.things
    usable = [number for number, each in enumerate(things) if is_open(each, profile.unlocks)]
    wanted = (number for number in usable if things[number].id == profile.hero)
    return next(wanted, usable[place % len(usable)] if usable else 0)


class SeatDialog:
    """Where a further player chooses a profile and a class, or leaves."""

    stays = True

    def __init__(self, app: App, session: Session) -> None:
        self._app, self._seat, self._session = app, app.seat, session
        self._profiles, known = (
            _free_profiles(app, app.seat),
            app.connection and app.connection.scene,
        )
        atlas = app.display.pictures.atlas
        self._art = known.sprite_cache if known else SpriteCache(session, atlas)
        self._chosen = app.seat.profile or _opened(app, app.seat, _last_profile(app, app.seat))
        self._is_new = True

    def frame(self) -> bool:
        app, ui, seat = self._app, self._app.ui, self._seat
        area = ui.dialog(tr("Player {number}", number=seat.place + 1), PICKER_WIDTH + 32, 352)
        if not self._chosen:
            app.sofa.remove(seat)
            return False
        row = Rect(area.x, area.y - 4, area.width, 20)
        stem = ui.stepper(
            "who",
            row,
            list(self._profiles),
            self._chosen.stem,
            lambda s: plain(self._profiles.get(s, s)),
        )
        if stem != self._chosen.stem:
            self._chosen = _opened(app, seat, stem) or self._chosen
        profile, things = self._chosen.profile, self._art.catalog.things
        hero = _hero_for(self._chosen, seat.place, self._session)
        picker = Rect(area.x, row.bottom + 4, area.width, area.height - 50)
        profile.hero = things[pick_hero(ui, picker, self._art, hero, profile.unlocks)].id
        bottom = area._replace(height=area.height + 4)
        accept = app.actions.label("interact") if seat.has_keys else app.devices.label("pad_face_a")
        joins = ui.button(tr("Join ({key})", key=accept), foot(bottom, RIGHT, 136), key="Join")
        leaves = ui.button(tr("Drop out"), foot(bottom, LEFT, 136)) or (
            ui.back and not seat.profile
        )
        if self._is_new:
            ui.focus, self._is_new = "Join", False
        elif leaves:
            app.sofa.remove(seat)
        elif joins or ui.back or app.actions.pressed("menu"):
            seat.profile, app.settings.seat(seat.place).profile = self._chosen, self._chosen.stem
            return False
        return not leaves


class UnpluggedDialog:
    """Is shown while a local game waits for a gamepad."""

    def __init__(self, app: App, seat: SofaSeat, name: str) -> None:
        self._app, self._seat, self._name = app, seat, name

    def frame(self) -> bool:
        app, seat = self._app, self._seat
        text = tr("Plug in the gamepad of {name}, or press Start on another.", name=self._name)
        area = text_dialog(app.ui, tr("A gamepad is unplugged"), text)
        if seat.place and app.ui.button(tr("Play on without them"), foot(area, CENTRE, 220)):
            app.sofa.remove(seat)
        return seat.is_unplugged and seat in app.sofa.seats


def _tell_the_server(seat: SofaSeat, client: Client, first: Session) -> None:
    """It is ready, unless that would put it into a run which its screen does not show."""
    assert seat.profile
    profile, player = seat.profile.profile, client.further.get(seat.place)
    if not player or player.who.identity.secret != profile.secret:
        name = shortened(profile.name, messages.MAX_NAME)
        player = client.add_seat(seat.place, Credentials(name, profile.identity))
    session = player.session
    if not (session and session.lobby and session.seat and first.seat):
        return
    seat.profile_sync.follow(profile, player)
    if seat.profile.stem == GUEST:  # who keeps nothing
        seat.profile_sync.unannounced.clear()
    seat.actions.follow(session)
    if seat.devices.touched:
        player.show_activity()
    is_left_out = first.seat.idle or (session.lobby.running and not first.seat.playing)
    choice = messages.Choose(
        _hero_for(seat.profile, seat.place, session), not (is_left_out or seat.dialogs)
    )
    if seat.asked != (asked := (session, session.lobby.running, choice)):
        seat.asked = asked
        player.send(choice)


def attend_to_seats(app: App, connection: ServerConnection, client: Client) -> None:
    """Once a frame, on every screen of a server."""
    sofa, first = app.sofa, client.session
    assert first
    for place in client.further.keys() - {each.place for each in sofa.further}:
        client.remove_seat(place)
    tiles = layout([len(sofa.seats)], app.display.size).tiles[0]
    for seat, tile in zip(sofa.further, tiles[1:], strict=True):
        seat.tile, session = tile, client.sessions.get(seat.place)
        is_playing = bool(session and session.view.complete)
        wants_to_choose = not (is_playing or seat.dialogs) and seat.actions.pressed("menu")
        if reason := first.refusals.pop(seat.place, ""):
            sofa.remove(seat)
            connection.notices.add(reason, app.canvas.now)
        elif wants_to_choose or not (seat.profile or seat.dialogs):
            with app.turn_of(seat):
                app.open(SeatDialog(app, first))
        elif seat.profile:
            _tell_the_server(seat, client, first)
        if session and not is_playing:
            connection.notices.take_new(session.notices, app.canvas.now)
    if connection.is_local and first.view.complete and not app.dialogs:
        for seat in [each for each in sofa.seats if each.is_unplugged][:1]:
            name = (seat.profile or app.files.current).profile.name
            app.open(UnpluggedDialog(app, seat, name))


def are_all_ready(app: App, first: Session) -> bool:
    """The further players."""
    sessions = (first.seats.get(each.place) for each in app.sofa.further)
    return all(each and each.seat and each.seat.ready for each in sessions)


def draw_sofa(app: App, first: Session, area: Rect, *, has_names: bool) -> None:
    """Beside the lobby's heading: how to join, and who has."""
    canvas, lobby = app.canvas, first.lobby
    if len(app.sofa.seats) < messages.MAX_SEATS:
        hint = tr("One more here: Start on a gamepad, or {key}", key=app.actions.key_label("join"))
        canvas.paragraph(hint, area.x, area.y + 2, SIDE_WIDTH, theme.DIM, most_lines=2)
    seats = [seat for place, each in sorted(first.seats.items()) if place and (seat := each.seat)]
    for row, seat in enumerate(seats if has_names and lobby else ()):
        words = f"{plain(seat.name)}: " + first.catalog.things[seat.hero].name
        line = Rect(area.right - SIDE_WIDTH, area.y + 2 + row * 9, SIDE_WIDTH, 9)
        canvas.label(words, line, theme.GREEN if seat.ready else theme.DIM, RIGHT)
