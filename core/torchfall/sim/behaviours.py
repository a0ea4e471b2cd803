"""Runs behaviours: wakes each when its order has ended, and writes its next order into columns.

A mod's behaviours run in another process. Their `Runner` resumes all that are due in one call.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from torchfall import api
from torchfall.api import Layer, orders
from torchfall.api.fields import FASTEST
from torchfall.api.space import TILE, ticks
from torchfall.errors import Mistake
from torchfall.kernels import tables
from torchfall.kernels.motion import nearest_free
from torchfall.protocol.cues import CueKind
from torchfall.sim.bus import is_gone
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity

if TYPE_CHECKING:
    from torchfall.sim.world import World

ARRIVED = 0.5
APPROACH = orders.Chase(0.25, "", -1, 1)


class Runner(Protocol):
    number: int

    def enlist(self, entity: SimEntity, behaviour: object) -> None: ...
    def dismiss(self, entity: SimEntity) -> None: ...
    def run(self) -> None: ...


@dataclass
class _Running:
    behaviour: Callable[[api.Entity], api.Script]
    runner: Runner | None
    script: api.Script | None = None
    postponed: orders.Telegraph | None = None
    animation: str = ""


class Behaviours:
    def __init__(self, world: World) -> None:
        self._world = world
        self._running: dict[int, _Running] = {}
        self._due: dict[int, SimEntity] = {}
        self.runners: list[Runner] = []
        self.on_animation: Callable[[SimEntity, str], None] | None = None
        """Set by a tool that is to hear of each animation that is started."""

    def of(self, entity: SimEntity) -> object:
        return running.behaviour if (running := self._running.get(entity.id)) else None

    def poses(self, entity: SimEntity) -> bool:
        """Whether its animation is only that of its order."""
        return bool((running := self._running.get(entity.id)) and running.animation)

    def start(
        self, entity: SimEntity, behaviour: Callable[[api.Entity], api.Script] | None
    ) -> None:
        self.stop(entity)
        if behaviour is None or is_gone(behaviour):
            return
        runner: Runner | None = getattr(behaviour, "runner", None)
        self._running[entity.id] = _Running(behaviour, runner)
        if runner:
            runner.enlist(entity, behaviour)
            entity.row.runner, entity.row.due = runner.number, True
        else:
            self._due[entity.id] = entity

    def stop(self, entity: SimEntity) -> None:
        row = entity.row
        running = self._running.pop(row.id, None)
        self._due.pop(row.id, None)
        row.order, row.field, row.runner, row.due = tables.NO_ORDER, tables.NOBODY, 0, False
        if running and running.runner:
            running.runner.dismiss(entity)
        if running and running.animation:
            entity.animate("")

    def cut_short(self, entity: SimEntity) -> None:
        entity.row.order_ticks = 0
        if running := self._running.get(entity.id):
            running.postponed = None

    def wake(self, slots: list[int]) -> None:
        for slot in slots:
            entity = self._world.population.by_slot[slot]
            self._due[entity.id] = entity

    def run(self) -> None:
        """Resume each behaviour that is due, once. One in an empty room stays due."""
        for entity in [entity for entity in self._due.values() if entity.place.players]:
            if self._due.pop(entity.id, None) and (running := self._running.get(entity.id)):
                try:
                    self._resume(entity, running)
                except (Exception, SystemExit) as error:
                    if not isinstance(error, StopIteration):
                        self._world.faults.report(running.behaviour, error)
                    if self._running.get(entity.id) is running:
                        self.stop(entity)
        for runner in self.runners:
            runner.run()

    def _resume(self, entity: SimEntity, running: _Running) -> None:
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
        if self._running.get(entity.id) is not running:
            return  # it removed its entity, or gave it another behaviour
        try:
            self.give(entity, order)
        except Mistake as mistake:
            if running.script:
                running.script.throw(mistake)  # so that the fault names the line of the `yield`
            raise

    def give(self, entity: SimEntity, order: api.Order) -> None:
        running = self._running[entity.id]
        if isinstance(order, orders.Telegraph) and entity.watcher() is None:
            number(order.seconds, "seconds", 0)
            running.postponed, order = order, APPROACH
        self._write(entity, order)
        entity.row.runner = running.runner.number if running.runner and not running.postponed else 0
        if order.animation or running.animation:
            entity.animate(order.animation)
        running.animation = order.animation

    def _write(self, entity: SimEntity, order: api.Order) -> None:
        row, world = entity.row, self._world
        if not isinstance(order, api.Order):
            raise Mistake(f"a behaviour must yield an order, not {order!r}")
        row.order_ticks = ticks(number(order.seconds, "seconds", 0))
        row.pace = number(getattr(order, "pace", 1), "pace", 0, 100)
        row.order, row.bumped = tables.WAIT, False
        terrain, mask = world.terrain, row.mask & Layer.TERRAIN
        match order:
            case orders.Telegraph():
                entity.facing = entity.angle_to_player()
                entity.cue(CueKind.TELEGRAPH, thing=row.kind)
            case orders.Chase():
                row.order, row.within = tables.CHASE, number(order.within, "within")
                row.field = terrain.field_for(row.room, mask, None, world.bodies.used)
            case orders.Flee():
                row.order, row.within = tables.FLEE, number(order.beyond, "beyond")
            case orders.Circle():
                row.order, row.within = tables.CIRCLE, number(order.radius, "radius")
                row.pace *= -1 if order.clockwise else 1
            case orders.WalkTo():
                x, y = number(order.x, "x"), number(order.y, "y")
                x, y = nearest_free(terrain.solid, row.room, mask, x, y, row.half_w, row.half_h)
                row.order, row.within, row.goal_x, row.goal_y = tables.WALK, ARRIVED, x, y
                goal = ((int(x // TILE), int(y // TILE)),)
                row.field = terrain.field_for(row.room, mask, goal, world.bodies.used)
            case orders.Rush():
                entity.facing = order.angle
                row.order, row.pace = tables.RUSH, number(order.speed, "speed", 0, FASTEST)
                row.goal_x, row.goal_y = api.offset(order.angle, 1)
