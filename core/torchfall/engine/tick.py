"""One sixtieth of a second, from top to bottom. Mechanics take part through the world's hooks."""

import math
from typing import Literal

from torchfall import api
from torchfall.engine import behaviours, bodies, floors, shots
from torchfall.engine.components import having, looked_at
from torchfall.engine.events import deliver_queued
from torchfall.engine.hits import resolve_hits
from torchfall.engine.influences import refresh
from torchfall.engine.periods import period_in_ticks, turns_on_tick
from torchfall.engine.players import interrupt
from torchfall.engine.rooms import door_passed
from torchfall.engine.state import Player, World
from torchfall.kernels import contacts, motion, paths
from torchfall.kernels.tables import STEP, Slots
from torchfall.protocol.controls import Controls


def step(world: World) -> None:
    run_commands(world)
    world.tick += 1
    world.shots.have_flown = world.stepping = False
    _apply_inputs(world)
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


def run_commands(world: World) -> None:
    """A tick's first step, and the only one while the run is paused."""
    while world.commands:
        world.faults.call(world.commands.popleft())


def _apply_inputs(world: World) -> None:
    for player in world.players:
        if player.is_stopped != bool(player.actions_only):
            player.is_stopped, player.row.vx, player.row.vy = bool(player.actions_only), 0, 0
            interrupt(player)
            refresh(player)
        for start in world.hooks.on_before_inputs:
            start(player)
        for controls in player.pending:
            _apply_input(player, controls)
        player.pending.clear()
        bodies.count(player, "seconds", STEP)
        for done in world.hooks.on_inputs_done if player.alive else ():
            world.faults.call(done, player)


def _apply_input(player: Player, controls: Controls) -> None:
    world, row = player.world, player.row
    has_selected, player.controls = controls.slot != player.controls.slot, controls
    if not player.alive or player.actions_only:
        return
    if has_selected:
        refresh(player)
    if controls.aim_x or controls.aim_y:
        row.facing = api.direction(controls.aim_x, controls.aim_y)
    x, y = row.x, row.y
    if motion.drive(world.bodies.rows, player.slot, world.terrain.solid, *controls.movement):
        for burst in world.hooks.on_burst:
            burst(player)
    if controls.move_x or controls.move_y:
        bodies.count(player, "distance", math.hypot(row.x - x, row.y - y) / api.TILE)
    for hook in world.hooks.on_input:
        hook(player, controls.buttons)
    if door := door_passed(player.room, row.x, row.y):
        floors.go_through(player, door)


def _run_mechanics_and_systems(world: World) -> None:
    for hook in world.hooks.on_tick:
        world.faults.call(hook, world)
    for entity, hit_box in looked_at(world, api.HitBox):
        if hit_box.states and not entity.row.state:  # it may have begun to move, or stopped
            bodies.fit_hit_box(entity, "")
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
        world.bus.emit(api.RunEnded(world.outcome == "won"))
        deliver_queued(world)
