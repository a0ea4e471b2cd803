"""Joining and leaving: who is refused (bans, the allow list, names, a full game), who is seated.

A wrong version, key or passcode is refused earlier, in `handshake.py`.
"""

import logging
from functools import partial
from typing import Any

from torchfall.net.endings import BANNED, Cause, DisconnectReason, Refused, told
from torchfall.protocol import messages
from torchfall.server import notices
from torchfall.server.connection import Connection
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
    in_use = any(c.key == key and c.link.silence < LIVE_SECONDS for c in lobby.connections)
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


def _admit(server: Server, arrival: Arrival, now: float) -> None:
    (link, name, key), lobby, run = arrival, server.lobby, server.run
    name = shortened(name, messages.MAX_NAME)
    name = name if likeness(name).strip() else "Player"
    try:
        _check_access(server, key, link.address[0])  # a ban may be newer than the handshake
        _check_seat(lobby, key, name, run.reserved_seats if run else {})
    except Refused as refusal:
        server.handshakes.refuse(link, refusal.ending)
        return
    seat = lobby.add(connection := Connection(link, key, lobby.is_admin(key)), name, now)
    title, motd = shortened(server.config.name), shortened(server.config.motd)
    catalog: Any = server.content.encoded_catalog
    connection.send(messages.Welcome(seat.id, catalog, title, motd))
    lobby.last_sent = None
    if earnings := server.last_earnings.get(key):
        connection.send(earnings)
    if connection.admin:
        notices.send_earlier_errors(server.mods, connection)
    if run and run.knows(key):
        run.enter(seat)
    line = tr(tr("{name} is back.") if seat.subscriber else tr("{name} has joined."), name=name)
    log.info("%s, from %s with key %s", line.removesuffix("."), link.address[0], key)
    if len(lobby.connections) <= FEW_TO_ANNOUNCE:
        lobby.tell_all(line, but=connection)


def admit_arrivals(server: Server, now: float) -> None:
    check_access = partial(_check_access, server)
    for arrival in server.handshakes.advance(partial(status_of, server), check_access):
        if arrival.key == server.folder.console.key:
            server.consoles.append(arrival.link)
            continue
        with contained(arrival.link, debug=server.mods.registry.debug):
            _admit(server, arrival, now)


def remove(server: Server, connection: Connection, ending: DisconnectReason, now: float) -> None:
    """After its link has ended. Its characters stay in the run."""
    lost, seats = ending.cause is Cause.LOST, list(connection.seats)
    why = f" They were told: {ending.text}" if ending.text and not lost else ""
    server.lobby.remove(connection)
    for seat in seats:
        server.leavers.append((seat.key, seat.name))
        if server.run:
            server.run.leave(seat.key, now, awaited=lost)
        words = tr("{name} has lost the connection.") if lost else tr("{name} has left.")
        line = tr(words, name=seat.name)
        log.info("%s%s", line, why)
        if len(server.lobby.connections) < FEW_TO_ANNOUNCE:
            server.lobby.tell_all(line)
