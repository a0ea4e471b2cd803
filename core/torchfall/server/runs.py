"""The course of a server's runs: starting or resuming one, playing it, and ending it."""

from __future__ import annotations

import logging
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from torchfall.errors import Mistake
from torchfall.saves.files import read_save, summary
from torchfall.saves.restore import restore
from torchfall.server import observe
from torchfall.server.run import Run
from torchfall.sim.world import World

if TYPE_CHECKING:
    from torchfall.server.server import Server

log = logging.getLogger(__name__)

RANDOM_SEEDS = 1_000_000
DORMANT_SECONDS = 600
MOST_EARNINGS = 1024


def _mods(server: Server) -> list[str]:
    return [script.name for script in server.mods.scripts]


def start(server: Server) -> None:
    """Begin a run for those who are ready."""
    lobby = server.lobby
    server.mods.update(None)
    server.follow_mods()
    seed = secrets.randbelow(RANDOM_SEEDS) if lobby.seed is None else lobby.seed
    try:
        world = World(
            server.registry, lobby.mode, seed,
            options=server.options, memory=server.memory, difficulty=lobby.difficulty,
        )  # fmt: skip
        run, world.friendly_fire = Run(world), server.config.friendly_fire
        for guest in (guest for guest in lobby.guests if guest.ready):
            run.enter(guest)
        world.begin()
    except Mistake as mistake:
        if server.registry.debug:
            raise
        log.error("A run cannot start: %s", mistake)
        lobby.tell_all(f"The run cannot start: {mistake}")
        lobby.unready(server.clock())
        return
    server.take_up_run(run)
    log.info("A run has started: %s, seed %d, party of %d", lobby.mode.id, seed, len(world.party))


def resume(server: Server, path: Path) -> None:
    """Raises `Mistake`, and then the file is as it was."""
    try:
        save = read_save(path)
        world = restore(save, server.mods, server.memory)
    except Mistake as mistake:
        raise Mistake(f"The save {path.name} cannot be resumed, as {mistake}.") from None
    finally:
        server.follow_mods()
    world.friendly_fire = server.config.friendly_fire
    server.mods.report_dormant(world)
    world.bus.drain()
    run, lobby = Run(world, save.header.papers), server.lobby
    run.dormant_until = server.clock() + DORMANT_SECONDS
    lobby.mode, lobby.wanted_difficulty = world.rules, world.difficulty
    for guest in (guest for guest in lobby.guests if guest.ready or run.knows(guest.key)):
        run.enter(guest)
    server.take_up_run(run, path)
    log.info("A run is resumed from %s: %s", path.name, summary(save.header))


def resume_offered(server: Server) -> None:
    if not server.run:
        server.autosaver.disk.wait()  # the last run may only just have ended
    if server.run or not (offer := server.autosaver.offer):
        raise Mistake("A run is going on already." if server.run else "There is no saved run.")
    resume(server, offer.path)


def resume_if_interrupted(server: Server) -> None:
    """After a crash or a stop. A run that its party had left waits to be asked for, as a copy does.

    If that fails, it is tried again whenever the mods change, until another run begins.
    """
    newest, server.held_up = server.autosaver.newest_own, None
    try:
        if newest and (newest.header is None or newest.header.interrupted):
            resume(server, newest.path)
    except Mistake as mistake:
        server.held_up = server.registry
        log.warning("%s It is left as it is.", mistake)


def play(server: Server, run: Run, now: float, tick_seconds: float) -> None:
    try:
        run.tick(server.lobby.guests, now, tick_seconds)
    except Exception:  # it costs the run, but a server that nobody watches must stay up
        if server.registry.debug:
            raise
        log.exception("The run has failed")
        server.lobby.tell_all("The run has failed. The server's log says why.")
        finish(server, "it failed", keep=False)
        return
    if run.over or run.deserted:
        finish(server, f"the party {run.world.outcome or 'left'}")


def save_if_due(server: Server) -> None:
    if server.run:
        server.autosaver.follow(server.run, _mods(server))


def keep(server: Server) -> None:
    if server.run:
        server.autosaver.keep(server.run, _mods(server))


def finish(server: Server, why: str, *, keep: bool = True) -> None:
    run = server.run
    assert run
    log.info("The run is over on floor %d: %s", run.world.floor, why)
    if keep:
        server.autosaver.keep(run, _mods(server), interrupted=False)
    summary = observe.summary(run.world, saved=bool(server.autosaver.path))
    for guest in server.lobby.guests:
        if guest.subscriber:
            run.tell_earnings(guest.subscriber)
            guest.send(summary)
    earnings = server.last_earnings | {each.key: run.earnings(each) for each in run.characters}
    server.last_earnings = dict(list(earnings.items())[-MOST_EARNINGS:])
    server.lobby.unready(server.clock())
    server.take_up_run(None)
