"""One sixtieth of a second, from top to bottom. Mechanics take part through the world's hooks."""

from typing import Literal

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.engine import behaviours, bodies, lag, players, shots, windows
from torchfall.engine.components import having
from torchfall.engine.events import deliver_queued
from torchfall.engine.hits import resolve_hits
from torchfall.engine.inputs import apply_inputs
from torchfall.engine.periods import LOOK_TICKS, period_in_ticks, turns_on_tick
from torchfall.engine.state import World
from torchfall.kernels import contacts, motion, paths
from torchfall.kernels.tables import Slots


def step(world: World) -> None:
    run_commands(world)
    world.tick += 1
    world.shots.have_flown = world.stepping = False
    apply_inputs(world)
    world.bus.ring_timers(world.tick)
    behaviours.resume_due(world)
    _run_mechanics_and_systems(world)
    bodies.advance_glides(world)
    slots = motion.awake_slots(world.bodies.used, world.terrain.awake)
    _steer(world, slots)
    motion.move_bodies(world.bodies.used, slots, world.terrain.solid)
    _find_hits(world, slots)
    world.shots.have_flown = True
    resolve_hits(world, slots)
    _end_in_rooms(world)
    _deliver_events(world)
    _judge(world)


def step_while_paused(world: World) -> None:
    """Only commands, and the events that those bring about."""
    if world.commands:
        run_commands(world)
        if not world.waits_for_a_mod:
            deliver_queued(world)


def run_commands(world: World) -> None:
    while world.commands:
        world.faults.call(world.commands.popleft())


def _run_mechanics_and_systems(world: World) -> None:
    for hook in world.hooks.on_tick:
        world.faults.call(hook, world)
        world.bus.actor = 0
    if world.tick % LOOK_TICKS == 0:
        bodies.refit_hit_boxes(world)
    if world.tick % TICKS_PER_SECOND == 0:
        windows.close_ended(world)
    for system in world.offered[api.System]:
        for _ in range(turns_on_tick(world.tick, period_in_ticks(system.interval))):
            for entity, part in having(world, system.component):
                if entity.alive:
                    world.faults.call(system.run, entity, part)


def _steer(world: World, slots: Slots) -> None:
    world.terrain.refresh(world.bodies.used, slots)
    for slot in paths.steer(world.bodies.used, slots, world.terrain.fields).tolist():
        entity = world.population.by_slot[slot]
        world.behaviours.due[entity.id] = entity


def _find_hits(world: World, slots: Slots) -> None:
    rows, terrain, hits = world.bodies.used, world.terrain, world.hits.queued
    (_, height, width), any_shots = terrain.solid.shape, world.shots.table.count > 0
    grid = contacts.build_grid(rows, slots, terrain.awake, height, width, any_shots)
    contacts.press_crowds(rows, grid)
    lag.judge(world, slots)
    hits.count = contacts.touch(rows, grid, hits.rows, hits.count)
    shots.fly(world, grid, slots)


def _end_in_rooms(world: World) -> None:
    for room in list(world.occupied.values()):
        for hook in world.hooks.on_room_tick:
            hook(room)


def _deliver_events(world: World) -> None:
    if api.Tick in world.bus.listeners.by_event:
        world.bus.emit(api.Tick(world.tick))
    deliver_queued(world)


def _verdict(world: World) -> Literal["won", "lost"] | None:
    if world.winner:
        has_won = any(player.team == world.winner for player in (*world.players, *world.absent))
        return "won" if has_won else "lost"
    if world.faults.call(world.current_mode.won, world):
        return "won"
    return "lost" if world.faults.call(world.current_mode.lost, world) else None


def _judge(world: World) -> None:
    """A verdict waits if entities have just gone dormant, since the rules take those for dead."""
    if world.outcome is not None:
        return
    verdict = _verdict(world)
    world.verdict_waits = bool(verdict and world.dormant.is_recent(world.tick))
    world.outcome = None if world.verdict_waits else verdict
    if world.outcome:
        _announce_end(world)


def _announce_end(world: World) -> None:
    world.bus.emit(api.RunEnded(world.outcome == "won"))
    deliver_queued(world)


def give_up(world: World) -> None:
    """All fall. That is a loss, unless the mode takes it for the end of a run that was won."""
    if world.outcome is None:
        for player in [each for each in world.players if each.alive]:
            players.die(player, None)
        world.outcome = _verdict(world) or "lost"
        _announce_end(world)
