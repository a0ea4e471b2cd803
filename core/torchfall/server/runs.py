"""Starts, resumes, plays, saves and ends a server's runs. `autosaver.py` writes the saves."""

import logging
import secrets
from pathlib import Path
from typing import Any

from torchfall.engine.events import deliver_queued
from torchfall.engine.tick import run_commands
from torchfall.engine.worlds import begin
from torchfall.errors import Mistake
from torchfall.handles.game import new_world
from torchfall.lua.choices import is_standard
from torchfall.protocol.messages import encode
from torchfall.replays.folder import MOST_FILE_BYTES, ReplayFolder
from torchfall.saves.files import read_save, summary
from torchfall.saves.restore import restore
from torchfall.server import observe
from torchfall.server.recorder import RunRecorder
from torchfall.server.run import Run
from torchfall.server.server import Server
from torchfall.translatable import tr

log = logging.getLogger(__name__)

RANDOM_SEEDS = 1_000_000
DORMANT_SECONDS = 600
MOST_EARNINGS = 1024


def follow_mods(server: Server) -> None:
    """If the mods have changed, bring the lobby, the run's marks and the clients up to date."""
    if (registry := server.mods.registry) is not server.content.registry:
        server.lobby.broadcast(server.content.revise(registry))
        server.lobby.use_registry(registry)
        _mark_mods(server)


def _mark_mods(server: Server) -> None:
    """Mods that come with the game and start on, as a further mode does, leave no mark."""
    if run := server.run:
        mods = [each.name for each in server.mods.scripts if not is_standard(each.source)]
        run.info.mods = sorted({*run.info.mods, *server.content.added_plugins, *mods})


def _begin(server: Server, run: Run, save_path: Path | None = None) -> None:
    server.run, server.resume_failed_with, server.lobby.last_sent = run, None, None
    server.ticked_at.clear()
    server.autosaver.begin(run.info, save_path)
    _mark_mods(server)
    if server.config.record and server.data:
        try:
            file = ReplayFolder(server.data).new_file()
            run.recorder = RunRecorder(run.world, server.content, file, MOST_FILE_BYTES)
        except OSError as error:
            log.warning("The run is not recorded: %s: %s", error.filename, error.strerror)


def stop_recording(server: Server) -> None:
    if server.run and server.run.recorder and server.data:
        server.run.recorder.close(then=ReplayFolder(server.data).prune)
        log.info("The run is recorded in %s", server.run.recorder.writer.path)


def start(server: Server) -> None:
    """Begin a run for those who are ready."""
    lobby = server.lobby
    server.mods.update(None)
    follow_mods(server)
    registry, options, memory = server.content.registry, server.options, server.memory
    seed = secrets.randbelow(RANDOM_SEEDS) if lobby.seed is None else lobby.seed
    try:
        rules: dict[str, Any] = {"difficulty": lobby.difficulty, "under": lobby.conditions}
        world = new_world(registry, lobby.mode, seed, options=options, memory=memory, **rules)
        run, world.teams.friendly_fire = Run(world), server.config.friendly_fire
        for seat in (seat for seat in lobby.seats if seat.ready):
            run.enter(seat)
        if not world.players:
            raise Mistake(tr("nobody was let in"))
        begin(world)
    except Mistake as mistake:
        if server.content.registry.debug:
            raise
        log.error("A run cannot start: %s", mistake)
        lobby.tell_all(tr("The run cannot start: {reason}", reason=mistake))
        lobby.unready(server.clock())
        return
    _begin(server, run)
    log.info("A run has started: %s, seed %d, party of %d", lobby.mode.id, seed, len(world.players))


def resume(server: Server, path: Path) -> None:
    """Raises `Mistake`, and then the file is as it was."""
    try:
        saved = read_save(path)
        world = restore(saved, server.mods, server.memory)
    except Mistake as mistake:
        raise Mistake(
            tr("The save {name} cannot be resumed, as {reason}.", name=path.name, reason=mistake)
        ) from None
    finally:
        follow_mods(server)
    world.teams.friendly_fire = server.config.friendly_fire
    server.mods.report_dormant(world)
    deliver_queued(world)
    run, lobby = Run(world, saved.header.run_info), server.lobby
    run.dormant_until = server.clock() + DORMANT_SECONDS
    lobby.mode, lobby.wanted_difficulty = world.current_mode, world.difficulty
    lobby.wanted_conditions = list(world.conditions)
    for seat in (seat for seat in lobby.seats if seat.ready or run.knows(seat.key)):
        run.enter(seat)
    _begin(server, run, path)
    log.info("A run is resumed from %s: %s", path.name, summary(saved.header))


def resume_offered(server: Server) -> None:
    if not server.run:
        server.autosaver.disk.wait()  # the last run may only just have ended
    if server.run or not (offer := server.autosaver.offer):
        raise Mistake(
            tr("A run is going on already.") if server.run else tr("There is no saved run.")
        )
    resume(server, offer.path)


def resume_if_interrupted(server: Server) -> None:
    """After a crash or a stop. A run that its party had left waits to be asked for, as a copy does.

    If that fails, it is tried again whenever the mods change, until another run begins.
    """
    newest, server.resume_failed_with = server.autosaver.newest_own, None
    try:
        if newest and (newest.header is None or newest.header.interrupted):
            resume(server, newest.path)
    except Mistake as mistake:
        server.resume_failed_with = server.content.registry
        log.warning("%s It is left as it is.", mistake)


def play(server: Server, run: Run, now: float) -> None:
    server.lobby.mode = run.world.current_mode
    try:
        run.tick(server.lobby.seats, now, server.tick_seconds)
    except Exception:  # it costs the run, but a server that nobody watches must stay up
        if server.content.registry.debug:
            raise
        log.exception("The run has failed")
        server.lobby.tell_all(tr("The run has failed. The server's log says why."))
        finish(server, "it failed", saving=False)
        return
    if run.over or run.deserted:
        finish(server, f"the party {run.world.outcome or 'left'}")
        if run.world.outcome:
            server.lobby.rotate()


def save(server: Server) -> None:
    if server.run:
        server.autosaver.save(server.run, server.mods.names)


def finish(server: Server, why: str, *, saving: bool = True) -> None:
    run = server.run
    assert run
    log.info("The run is over on floor %d: %s", run.world.floor, why)
    stop_recording(server)
    if saving:
        run_commands(run.world)
        server.autosaver.save(run, server.mods.names, interrupted=False)
    is_saved, by_team = bool(server.autosaver.path), dict[str, bytes]()
    for seat in server.lobby.seats:
        if seat.subscriber:
            run.send_earnings(seat.subscriber)
        if viewer := seat.subscriber or seat.spectator:
            if (player := viewer.player).team not in by_team:
                by_team[player.team] = encode(observe.summary(run.world, player, saved=is_saved))
            seat.link.send(by_team[player.team])
    earnings = server.last_earnings | {each.key: run.earnings(each) for each in run.characters}
    server.last_earnings = dict(list(earnings.items())[-MOST_EARNINGS:])
    server.lobby.unready(server.clock())
    server.run = server.lobby.last_sent = None
    server.autosaver.end()
    server.lobby.use_registry(server.content.registry)
