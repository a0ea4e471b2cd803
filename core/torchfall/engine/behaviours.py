"""Runs behaviours: wakes each when its order has ended, and writes its next order into columns.

A mod's behaviours run in another process. Their `Runner` resumes all that are due in one call.
"""

import math
from typing import cast

from torchfall import api
from torchfall.api import Layer, orders
from torchfall.api.fields import FASTEST
from torchfall.api.space import TILE, ticks
from torchfall.engine.bodies import animate, cue, is_on_screen
from torchfall.engine.bus import is_gone
from torchfall.engine.numbers import number
from torchfall.engine.state import Behaviour, Entity, Runner, RunningBehaviour, World
from torchfall.engine.terrain import PathGoal
from torchfall.errors import Mistake, unknown
from torchfall.kernels import tables
from torchfall.kernels.motion import nearest_free
from torchfall.protocol.cues import CueKind

ARRIVED = 0.5
APPROACH = orders.Chase(0.25, "", -1, 1)
LOOK_SECONDS, NEAR_ENOUGH = 0.5, 8  # in a crowd, not everyone can stand on a path's point


def _chase(self: api.Entity) -> api.Script:
    while True:
        yield self.chase()


def follow_path(self: api.Entity) -> api.Script:
    """In a room that has no path at all, an enemy chases instead."""
    while (follower := self.get(api.PathFollower)) and (paths := self.room.paths):
        if (name := follower.path or next(iter(paths))) not in paths:
            raise unknown("path", name, paths)
        if follower.reached >= len(paths[name]) and not follower.loop:
            self.game.emit(api.PathEnded(self))
            return
        follower.reached %= len(paths[name])
        x, y = paths[name][follower.reached]
        arrived = yield self.walk_to(x, y, seconds=LOOK_SECONDS)
        follower.reached += arrived or math.hypot(self.x - x, self.y - y) < NEAR_ENOUGH
    if isinstance(self.definition, api.Enemy):
        yield from _chase(self)


def usual_behaviour(entity: Entity) -> Behaviour | None:
    default = _chase if isinstance(entity.definition, api.Enemy) else None
    default = follow_path if api.PathFollower in entity.components else default
    return getattr(entity.definition, "behaviour", None) or default


def start(entity: Entity, behaviour: Behaviour | None) -> None:
    if not entity.alive:
        return
    stop(entity)
    if behaviour is None or is_gone(behaviour):
        return
    runner: Runner | None = getattr(behaviour, "runner", None)
    entity.world.behaviours.running[entity.id] = RunningBehaviour(behaviour, runner)
    if runner:
        runner.enlist(entity, behaviour)
        entity.row.runner, entity.row.due = runner.number, True
    else:
        entity.world.behaviours.due[entity.id] = entity


def stop(entity: Entity) -> None:
    row, behaviours = entity.row, entity.world.behaviours
    running = behaviours.running.pop(row.id, None)
    behaviours.due.pop(row.id, None)
    row.order, row.field, row.runner, row.due = tables.NO_ORDER, tables.NOBODY, 0, False
    if running and running.runner:
        running.runner.dismiss(entity)
    if running and running.animation:
        animate(entity, "")


def cut_short(entity: Entity) -> None:
    entity.row.order_ticks = 0
    if running := entity.world.behaviours.running.get(entity.id):
        running.postponed = None


def resume_due(world: World) -> None:
    """Resume each behaviour that is due, once. One in an empty room stays due."""
    due, all_running = world.behaviours.due, world.behaviours.running
    for entity in [entity for entity in due.values() if entity.room.players]:
        if due.pop(entity.id, None) and (running := all_running.get(entity.id)):
            world.bus.actor = entity.answerable.row.id
            try:
                _resume(entity, running)
            except (Exception, SystemExit) as error:
                if not isinstance(error, StopIteration):
                    world.faults.report(running.behaviour, error)
                if all_running.get(entity.id) is running:
                    stop(entity)
    world.bus.actor = 0
    for runner in world.behaviours.runners:
        runner.run()


def _resume(entity: Entity, running: RunningBehaviour) -> None:
    order: api.Order
    if running.postponed:
        order, running.postponed = running.postponed, None
    elif running.runner:
        entity.row.runner, entity.row.due = running.runner.number, True
        return
    elif running.script is None:
        running.script = running.behaviour(entity)
        if not hasattr(running.script, "send"):
            raise Mistake("a behaviour must yield orders, such as `yield self.chase(2)`")
        order = next(running.script)
    else:
        order = running.script.send(entity.row.reached)
    if entity.world.behaviours.running.get(entity.id) is not running:
        return  # it removed its entity, or gave it another behaviour
    try:
        give_order(entity, order)
    except Mistake as mistake:
        if running.script:
            running.script.throw(mistake)  # so that the fault names the line of the `yield`
        raise


def give_order(entity: Entity, order: api.Order) -> None:
    running = entity.world.behaviours.running[entity.id]
    if isinstance(order, orders.Telegraph) and not is_on_screen(entity):
        number(order.seconds, "seconds", 0)
        running.postponed, order = order, APPROACH
    _write(entity, order)
    entity.row.runner = running.runner.number if running.runner and not running.postponed else 0
    if order.animation or running.animation:
        animate(entity, order.animation)
    running.animation = order.animation


def chasing_field(world: World, slot: int) -> int:
    """The flow field that leads a body to its order's target, or else to those that it seeks."""
    row = world.bodies.row(slot)
    goal = PathGoal(entity=row.target_id) if row.target_id else PathGoal(seeks=row.seeks)
    return world.terrain.field_for(row.room, row.mask & Layer.TERRAIN, goal, world.bodies.used)


def _write(entity: Entity, order: api.Order) -> None:
    row, world = entity.row, entity.world
    if not isinstance(order, api.Order):
        raise Mistake(f"a behaviour must yield an order, not {order!r}")
    row.order_ticks = ticks(number(order.seconds, "seconds", 0))
    row.pace = number(getattr(order, "pace", 1), "pace", 0, 100)
    row.order, row.bumped, row.target_id = tables.WAIT, False, 0
    if target := cast(int, getattr(order, "target", 0)):
        found = world.population.by_id.get(target)
        row.target, row.target_id = found.slot if found else entity.slot, target
    match order:
        case orders.Telegraph():
            entity.facing = entity.angle_to_player()
            cue(entity, CueKind.TELEGRAPH, thing=row.kind)
        case orders.Chase():
            row.order, row.within = tables.CHASE, number(order.within, "within")
            row.field = chasing_field(world, entity.slot)
        case orders.Flee():
            row.order, row.within = tables.FLEE, number(order.beyond, "beyond")
        case orders.Circle():
            row.order, row.within = tables.CIRCLE, number(order.radius, "radius")
            row.pace *= -1 if order.clockwise else 1
        case orders.WalkTo():
            terrain, mask = world.terrain, row.mask & Layer.TERRAIN
            x, y = number(order.x, "x"), number(order.y, "y")
            x, y = nearest_free(terrain.solid, row.room, mask, x, y, row.half_w, row.half_h)
            row.order, row.within, row.goal_x, row.goal_y = tables.WALK, ARRIVED, x, y
            goal = PathGoal(cell=(int(x // TILE), int(y // TILE)))
            row.field = terrain.field_for(row.room, mask, goal, world.bodies.used)
        case orders.Rush():
            entity.facing = order.angle
            row.order, row.pace = tables.RUSH, number(order.speed, "speed", 0, FASTEST)
            row.goal_x, row.goal_y = api.offset(order.angle, 1)
