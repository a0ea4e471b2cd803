"""The steps of one tick of a server, in order, and those of its shutdown."""

import logging
import time
from functools import partial

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.net.endings import told
from torchfall.protocol.messages import Standing, encode
from torchfall.saves.files import summary
from torchfall.server import admission, notices, reconfiguring, requests, runs, uploads, votes
from torchfall.server.server import Server, advert_of
from torchfall.text import shortened
from torchfall.translatable import tr

log = logging.getLogger(__name__)

LOBBY_TICKS = 6
LOBBIES_PER_TICK = 8  # a crowd takes turns, since each is told of each


def tick(server: Server) -> None:
    began, now, lobby = time.perf_counter(), server.clock(), server.lobby
    server.folder.listener.receive()
    for connection in list(lobby.connections):
        if not connection.seats:  # another has just taken its place
            continue
        if connection.link.inbox:
            requests.read_connection(server, connection, now)
        if ending := connection.link.ending:
            admission.remove(server, connection, ending, now)
    admission.admit_arrivals(server, now)
    requests.read_consoles(server)
    server.mods.update(server.run.world if server.run else None)
    runs.follow_mods(server)
    if not server.run or server.ticks % LOBBY_TICKS == 0 or lobby.last_sent is None:
        lobby.update(now)
        votes.settle(server, now)
        admission.remove_the_idle(server, now)
        reconfiguring.follow_file(server, now)
        server.reachability.follow(server.config, partial(advert_of, server))
    if server.resume_failed_with not in (None, server.content.registry):
        runs.resume_if_interrupted(server)
    if server.run:
        runs.play(server, server.run, now)
    if lobby.starts_by_itself(now) and not server.run:
        runs.start(server)
    notices.send_save_errors(server)
    _send_lobby(server, now)
    notices.send_mod_notices(server)
    _send_files(server, now)
    server.folder.listener.flush()
    if server.run:  # last, so that no snapshot waits for the copy or for its thread
        server.autosaver.save_if_due(server.run, server.mods.names)
    server.memory.save_if_due()
    server.ticks += 1
    server.ticked_at.append(began)
    server.time_tick(seconds := time.perf_counter() - began)
    server.tick_seconds += (seconds - server.tick_seconds) / TICKS_PER_SECOND


def _send_files(server: Server, now: float) -> None:
    waiting = [each for each in server.lobby.connections if each.uploads.waiting]
    for each in waiting:
        share = max(1, uploads.PIECES_PER_TICK_IN_ALL // len(waiting))
        each.uploads.send(each.link, min(share, uploads.PIECES_PER_TICK), now)


def _send_standings(server: Server) -> None:
    seats, ignoring = server.lobby.seats, server.moderation.ignoring
    for each in server.lobby.connections:
        ignored = (
            [s.id for s in seats if s.key in ignoring[each.key]] if each.key in ignoring else []
        )
        if (standing := Standing(ignored, votes.may_vote(server, each))) != each.standing_sent:
            each.standing_sent = standing
            each.send(standing)
        if each.admin and (access := server.reachability.access(server.config)) != each.access_sent:
            each.access_sent = access
            each.send(access)


def _send_lobby(server: Server, now: float) -> None:
    lobby = server.lobby
    if lobby.last_sent is None or server.ticks % LOBBY_TICKS == 0:
        offer = None if server.run else server.autosaver.offer
        saved = shortened(summary(offer.header)) if offer and offer.header else ""
        vote, is_muted = votes.shown(server, now), server.moderation.muted.has
        _send_standings(server)
        if (message := lobby.message(now, saved, server.run, vote, is_muted)) != lobby.last_sent:
            lobby.last_sent, lobby.encoded = message, encode(message)
    behind = [each for each in lobby.connections if each.lobby_sent is not lobby.encoded]
    for connection in sorted(behind, key=lambda each: each.lobby_sent_at)[:LOBBIES_PER_TICK]:
        connection.lobby_sent, connection.lobby_sent_at = lobby.encoded, server.ticks
        connection.link.send(lobby.encoded)


def shut_down(server: Server) -> None:
    """Save the run, tell the clients, and close their connections."""
    run, autosaver = server.run, server.autosaver
    runs.save(server)
    runs.stop_recording(server)
    autosaver.disk.wait()
    for seat in server.lobby.seats:
        if run and seat.subscriber:
            run.send_earnings(seat.subscriber)
    notices.send_save_errors(server)
    server.folder.listener.flush(everything=True)
    words = tr("The host has ended the game.") if server.host else tr("The server has stopped.")
    server.folder.listener.close(told(words))
    server.handshakes.close()
    server.memory.close()
    autosaver.close()
    server.reachability.close()
    if run and not run.world.outcome and autosaver.path not in (None, *autosaver.disk.unwritten):
        log.info("The run is saved in %s", autosaver.path)
