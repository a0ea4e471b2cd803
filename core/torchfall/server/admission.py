"""Joining and leaving: who is refused (bans, the allow list, names, a full game), who is seated.

A wrong version, key or passcode is refused earlier, in `handshake.py`.
"""

import logging
from functools import partial

from torchfall.errors import Mistake
from torchfall.net.addresses import network_of
from torchfall.net.endings import BANNED, Cause, DisconnectReason, Refused, told
from torchfall.net.identity import is_proved, key_of
from torchfall.protocol import messages
from torchfall.server import notices
from torchfall.server.connection import Connection, Seat
from torchfall.server.containment import contained
from torchfall.server.handshake import Arrival
from torchfall.server.lobby import Lobby, likeness
from torchfall.server.server import Server, status_of
from torchfall.text import shortened
from torchfall.translatable import tr

log = logging.getLogger(__name__)

FEW_TO_ANNOUNCE = 16  # a crowd's comings and goings would drown its chat
LIVE_SECONDS = 2  # a link heard from within this long is another window, and not a dropped one
WARNING_SECONDS = 45
VOTED_OUT = told(tr("The party has voted you out. You may return in ten minutes."))
NO_ROOM_TO_WATCH = tr("There is no seat free for a spectator.")


def check_access(server: Server, key: str, address: str) -> None:
    if server.lobby.is_admin(key):
        return
    if key in server.folder.bans.names or server.folder.bans.has_address(address):
        raise Refused(BANNED)
    if any(
        server.moderation.voted_out.has(who, server.clock()) for who in (key, network_of(address))
    ):
        raise Refused(VOTED_OUT)
    if server.config.allow and key not in server.config.allow:
        raise Refused(
            told(tr("This game is by invitation. Its host needs your key, {key}.", key=key))
        )


def _check_seat(
    lobby: Lobby, key: str, name: str, reserved: dict[str, str], *, spectates: bool = False
) -> None:
    """`reserved` has the names, by key, of the dropped players whose seats are being held."""
    in_use = any(s.key == key and s.connection.link.silence < LIVE_SECONDS for s in lobby.seats)
    names = reserved | {seat.key: seat.name for seat in lobby.seats}
    if not in_use:
        names.pop(key, None)
    if likeness(name) in map(likeness, names.values()):
        raise Refused(
            DisconnectReason(
                Cause.NAME_TAKEN, tr("The name {name} is taken. Choose another.", name=name)
            )
        )
    if in_use:
        raise Refused(
            DisconnectReason(Cause.PROFILE_IN_USE, tr("This profile is in that game already."))
        )
    _check_room(lobby, key, reserved, spectates=spectates)


def _check_room(lobby: Lobby, key: str, reserved: dict[str, str], *, spectates: bool) -> None:
    config, watching = lobby.config, {seat.key for seat in lobby.seats if seat.spectates} - {key}
    may_watch = len(watching) < config.max_spectators
    if spectates and not may_watch:
        raise Refused(told(NO_ROOM_TO_WATCH))
    playing = {*reserved, *(seat.key for seat in lobby.players), lobby.host} - {"", key}
    if not spectates and key != lobby.host and len(playing) >= config.max_players:
        words = tr(
            "The game is full: it has room for {max_players}.", max_players=config.max_players
        )
        raise Refused(DisconnectReason(Cause.FULL if may_watch else Cause.TOLD, words))


def spectate(server: Server, seat: Seat, *, spectates: bool) -> None:
    """One who has a character, or company at the screen, cannot."""
    if spectates and (seat.subscriber or len(seat.connection.seats) > 1):
        raise Mistake(NO_ROOM_TO_WATCH)
    try:
        reserved = server.run.reserved_seats if server.run else {}
        _check_room(server.lobby, seat.key, reserved, spectates=spectates)
    except Refused as refusal:
        raise Mistake(refusal.ending.text) from None
    if seat.spectator and not spectates:
        seat.send(messages.Dismissed())
        seat.spectator = None
    if seat.spectates != spectates:
        seat.spectates, seat.ready, server.lobby.last_sent = spectates, False, None


def remove_the_idle(server: Server, now: float) -> None:
    """After a warning. Admins stay, and so does everyone while an admin has paused the run."""
    is_paused = bool(server.run and server.run.paused_by)
    for connection in server.lobby.connections if server.config.idle_minutes else ():
        if is_paused:
            connection.seats[0].active_at = now
        last = max(seat.active_at for seat in connection.seats)
        left = last + server.config.idle_minutes * 60 - now
        is_due = left < WARNING_SECONDS and not connection.admin
        if is_due and not connection.is_warned:
            connection.tell(tr("You have been idle for long. Press a key to stay in the game."))
        elif is_due and left < 0:
            connection.link.close(told(tr("You have been idle for too long.")))
        connection.is_warned = is_due


def _shown(name: str) -> str:
    name = shortened(name, messages.MAX_NAME)
    return name if likeness(name).strip() else "Player"


def _seat(server: Server, on: Connection, place: int, key: str, name: str, now: float) -> Seat:
    """Those who sat with its key on a connection that has dropped are awaited."""
    lobby, run = server.lobby, server.run
    if run and (old := next((each for each in lobby.seats if each.key == key), None)):
        for mate in (each for each in old.connection.seats if each is not old):
            run.leave(mate.key, now, awaited=True)
    return lobby.add(on, place, key, name, now)


def _bring_in(server: Server, seat: Seat) -> None:
    lobby, run, link = server.lobby, server.run, seat.connection.link
    if earnings := server.last_earnings.get(seat.key):
        seat.send(earnings)
    if run and run.knows(seat.key):
        run.enter(seat)
    words = tr("{name} is back.") if seat.subscriber else tr("{name} has joined.")
    line = tr(words, name=seat.name)
    way = link.address[0] + " by the relay" * (link.address != link.path)
    log.info("%s, from %s with key %s", line.removesuffix("."), way, seat.key)
    if len(lobby.connections) <= FEW_TO_ANNOUNCE:
        lobby.tell_all(line, but=seat.connection)


def _admit(server: Server, arrival: Arrival, now: float) -> None:
    (link, name, key, challenge, spectates), lobby, run = arrival, server.lobby, server.run
    spectates &= not (run and run.knows(key))
    try:
        check_access(server, key, link.address[0])  # a ban may be newer than the handshake
        reserved = run.reserved_seats if run else {}
        _check_seat(lobby, key, name := _shown(name), reserved, spectates=spectates)
    except Refused as refusal:
        server.handshakes.refuse(link, refusal.ending)
        return
    connection = Connection(link, key, lobby.is_admin(key), challenge)
    seat = _seat(server, connection, 0, key, name, now)
    title, motd = shortened(server.config.name), shortened(server.config.motd)
    seat.spectates, seat.ready = spectates, seat.ready and not spectates
    catalog = connection.catalog = server.content.catalog_file
    connection.send(messages.Admitted(seat.id, catalog.digest, catalog.size, title, motd))
    if connection.admin:
        notices.send_earlier_errors(server.mods, connection)
    _bring_in(server, seat)


def add_seat(server: Server, connection: Connection, sit: messages.Sit, now: float) -> None:
    """A further player at a screen. One beside an admin needs no invitation."""
    if connection.seat_at(sit.place) or not connection.sits.take(now):
        connection.send(messages.Unseated(sit.place, tr("Try again in a moment.")))
        return
    if not is_proved(sit.public_key, sit.proof, server.folder.certificate, connection.challenge):
        raise messages.Malformed("a key that it cannot prove")
    key, name, run = key_of(sit.public_key), _shown(sit.name), server.run
    try:
        if connection.seats[0].spectates:
            raise Refused(told(tr("A spectator's screen cannot be shared.")))
        if any(each.key == key for each in connection.seats):
            raise Refused(told(tr("This profile is in that game already.")))
        if key in server.folder.bans.names or not connection.admin:
            check_access(server, key, connection.link.address[0])
        _check_seat(server.lobby, key, name, run.reserved_seats if run else {})
    except Refused as refusal:
        connection.send(messages.Unseated(sit.place, refusal.ending.text))
        return
    seat = _seat(server, connection, sit.place, key, name, now)
    connection.send(messages.Seated(sit.place, seat.id))
    _bring_in(server, seat)


def admit_arrivals(server: Server, now: float) -> None:
    status, access = partial(status_of, server), partial(check_access, server)
    for arrival in server.handshakes.advance(status, access):
        if arrival.key == server.folder.console.key:
            server.consoles.append(arrival.link)
            continue
        with contained(arrival.link, debug=server.mods.registry.debug):
            _admit(server, arrival, now)


def _see_off(server: Server, seat: Seat, now: float, *, lost: bool, why: str = "") -> None:
    server.leavers.append((seat.key, seat.name))
    if server.run:
        server.run.leave(seat.key, now, awaited=lost)
    words = tr("{name} has lost the connection.") if lost else tr("{name} has left.")
    line = tr(words, name=seat.name)
    log.info("%s%s", line, f" They were told: {why}" if why and not lost else "")
    if len(server.lobby.connections) < FEW_TO_ANNOUNCE:
        server.lobby.tell_all(line)


def remove_seat(server: Server, seat: Seat, why: str = "") -> None:
    """A further one, whose friends at the screen play on. Its character stays in the run."""
    seat.connection.seats.remove(seat)
    server.lobby.last_sent = None
    seat.connection.send(messages.Unseated(seat.link.place, why))
    _see_off(server, seat, server.clock(), lost=False, why=why)


def remove(server: Server, connection: Connection, ending: DisconnectReason, now: float) -> None:
    """After its link has ended. Its characters stay in the run."""
    seats = list(connection.seats)
    server.lobby.remove(connection)
    if server.run and ending.cause is not Cause.LOST:
        server.run.leave_together({seat.key for seat in seats}, now)
    for seat in seats:
        _see_off(server, seat, now, lost=ending.cause is Cause.LOST, why=ending.text)
