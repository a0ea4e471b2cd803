"""One sixtieth of a second, from top to bottom."""

import numpy as np

from torchfall import api
from torchfall.kernels import contacts, motion, paths
from torchfall.kernels.tables import STEP, Slots
from torchfall.sim import gear, inputs, interaction, statuses, systems
from torchfall.sim.world import World


def step(world: World) -> None:
    world.tick += 1
    world.shots_flown = world.stepping = False
    _apply_inputs(world)
    world.bus.ring_timers(world.tick)
    world.behaviours.run()
    systems.run_components(world)
    statuses.wear_on(world)
    systems.glide(world)
    slots = motion.awake_slots(world.bodies.used, world.terrain.awake)
    _steer(world, slots)
    motion.move_bodies(world.bodies.used, slots, world.terrain.solid)
    _find_hits(world, slots)
    world.shots_flown = True
    world.combat.resolve()
    _look_around(world)
    _deliver_events(world)
    _judge(world)


def _apply_inputs(world: World) -> None:
    for player in world.party:
        for controls in player.pending:
            inputs.apply_controls(player, controls)
        player.pending.clear()
        player.tally["seconds"] += STEP
        if player.alive:
            world.faults.call(gear.advance, player)


def _steer(world: World, slots: Slots) -> None:
    rooms = world.occupied
    world.terrain.refresh(
        {
            number: tuple((int(p.x) // api.TILE, int(p.y) // api.TILE) for p in room.living)
            for number, room in rooms.items()
        }
    )
    targets = np.array([p.slot for room in rooms.values() for p in room.living], np.int32)
    finished = paths.steer(world.bodies.used, slots, world.terrain.fields, targets)
    world.behaviours.wake(finished.tolist())


def _find_hits(world: World, slots: Slots) -> None:
    bodies, terrain, hits = world.bodies.used, world.terrain, world.combat.hits
    (_, height, width), any_shots = terrain.solid.shape, world.shots.table.count > 0
    grid = contacts.build_grid(bodies, slots, terrain.awake, height, width, any_shots)
    contacts.press_crowds(bodies, grid)
    hits.count = contacts.touch(bodies, grid, hits.rows, hits.count)
    world.shots.fly(grid, slots)


def _look_around(world: World) -> None:
    for room in list(world.occupied.values()):
        interaction.look_around(room)


def _deliver_events(world: World) -> None:
    if api.Tick in world.bus.listeners.by_event:
        world.bus.emit(api.Tick(world.tick))
    world.bus.drain()


def _judge(world: World) -> None:
    if world.outcome is None:
        if world.faults.call(world.current_mode.won, world):
            world.outcome = "won"
        elif world.faults.call(world.current_mode.lost, world):
            world.outcome = "lost"
        if world.outcome:
            world.bus.emit(api.RunEnded(world.outcome == "won"))
            world.bus.drain()
