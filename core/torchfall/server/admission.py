"""Joining and leaving: who is refused (bans, the allow list, names, a full game), who is seated.

A wrong version, key or passcode is refused earlier, in `handshake.py`.
"""

import logging
from functools import partial
from typing import Any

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


def _check_access(server: Server, key: str, address: str) -> None:
    if server.lobby.is_admin(key):
        return
    if key in server.folder.bans.names or address in server.folder.bans.names:
        raise Refused(BANNED)
    if server.config.allow and key not in server.config.allow:
        raise Refused(
            told(tr("This game is by invitation. Its host needs your key, {key}.", key=key))
        )


def _check_seat(lobby: Lobby, key: str, name: str, reserved: dict[str, str]) -> None:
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
    if key != lobby.host and len({*names, lobby.host} - {""}) >= lobby.config.max_players:
        raise Refused(
            told(
                tr(
                    "The game is full: it has room for {max_players}.",
                    max_players=lobby.config.max_players,
                )
            )
        )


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
    log.info("%s, from %s with key %s", line.removesuffix("."), link.address[0], seat.key)
    if len(lobby.connections) <= FEW_TO_ANNOUNCE:
        lobby.tell_all(line, but=seat.connection)


def _admit(server: Server, arrival: Arrival, now: float) -> None:
    (link, name, key, challenge), lobby, run = arrival, server.lobby, server.run
    try:
        _check_access(server, key, link.address[0])  # a ban may be newer than the handshake
        _check_seat(lobby, key, name := _shown(name), run.reserved_seats if run else {})
    except Refused as refusal:
        server.handshakes.refuse(link, refusal.ending)
        return
    connection = Connection(link, key, lobby.is_admin(key), challenge)
    seat = _seat(server, connection, 0, key, name, now)
    title, motd = shortened(server.config.name), shortened(server.config.motd)
    catalog: Any = server.content.encoded_catalog
    connection.send(messages.Welcome(seat.id, catalog, title, motd))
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
        if any(each.key == key for each in connection.seats):
            raise Refused(told(tr("This profile is in that game already.")))
        if key in server.folder.bans.names or not connection.admin:
            _check_access(server, key, connection.link.address[0])
        _check_seat(server.lobby, key, name, run.reserved_seats if run else {})
    except Refused as refusal:
        connection.send(messages.Unseated(sit.place, refusal.ending.text))
        return
    seat = _seat(server, connection, sit.place, key, name, now)
    connection.send(messages.Seated(sit.place, seat.id))
    _bring_in(server, seat)


def admit_arrivals(server: Server, now: float) -> None:
    check_access = partial(_check_access, server)
    for arrival in server.handshakes.advance(partial(status_of, server), check_access):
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
