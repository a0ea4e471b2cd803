"""The table of projectiles: firing them, flying them, and telling scripts where some ended."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from torchfall import api
from torchfall.api import Layer
from torchfall.api.space import ticks
from torchfall.errors import Flood, Mistake
from torchfall.kernels.contacts import Grid, drop_ended_shots, fly_shots
from torchfall.kernels.guidance import guide_shots
from torchfall.kernels.motion import cast_ray, overlaps
from torchfall.kernels.tables import NOBODY, SHOT, Slots, Table
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity

if TYPE_CHECKING:
    from torchfall.sim.world import World

MAX_SHOTS, MOST_OF_A_MOD = 32_768, 12_000
MAX_VOLLEY = 360
MUZZLE = 8.0  # how far ahead of the shooter a shot starts, unless a wall is nearer


def fan(angle: float, count: int, spread: float) -> list[float]:
    if count == 1:
        return [angle]
    if spread >= 360:
        return [angle + 360 * index / count for index in range(count)]
    return [angle + spread * (index / (count - 1) - 0.5) for index in range(count)]


class Shots:
    def __init__(self, world: World) -> None:
        self._world = world
        self.table = Table(SHOT, MAX_SHOTS)
        self._ended = Table(SHOT, MAX_SHOTS)
        self._last_id = 0
        self._authors: dict[str, int] = {}

    def _charge(self, author: str, count: int) -> None:
        mark = self._authors.setdefault(author, len(self._authors) + 1)
        spare = MOST_OF_A_MOD - count
        if self.table.count > spare and np.count_nonzero(self.table.used["author"] == mark) > spare:
            raise Flood(author, f"it has more than {MOST_OF_A_MOD:,} shots in the air")

    def withdraw(self, author: str) -> None:
        shots = self.table.used
        kept = shots[shots["author"] != self._authors.get(author, NOBODY)]
        shots[: len(kept)], self.table.count = kept, len(kept)

    def fire(
        self,
        shooter: SimEntity,
        projectile: str,
        angle: float,
        count: int,
        spread: float,
        speed: float | None,
        damage: float | None,
    ) -> None:
        world, body = self._world, shooter.row
        definition: api.Projectile = world.registry["projectiles"][projectile]
        count = int(number(count, "count", 0, MAX_VOLLEY))
        angles = fan(number(angle, "angle"), count, number(spread, "spread", 0))
        speed = definition.speed if speed is None else number(speed, "speed", 0)
        damage = definition.damage if damage is None else number(damage, "damage", 0)
        layer = definition.layer or body.layer
        mask = definition.mask or Layer.WALL | world.combat.foes_of(shooter, layer)
        solid, room = world.terrain.solid, body.room
        unseen = body.layer & Layer.ENEMY and mask & Layer.PLAYER and shooter.watcher() is None
        if shooter.removed or unseen or overlaps(solid, room, int(mask), body.x, body.y, 0.1, 0.1):
            return
        if author := world.bus.author or shooter.author:
            self._charge(author, count)
        if self.table.count + count > MAX_SHOTS:
            raise Mistake(f"at most {MAX_SHOTS} shots can be in the air")
        source = shooter.answerable
        for heading in angles:
            dx, dy = api.offset(heading, MUZZLE)
            clear = cast_ray(solid, room, int(mask), body.x, body.y, dx, dy)
            shot = self.table.append()
            self._last_id = shot.id = self._last_id % (2**31 - 1) + 1
            shot.kind = world.registry["projectiles"].number(projectile)
            shot.author = self._authors.get(author, 0)
            shot.room, shot.layer, shot.mask = room, layer, mask
            shot.x = shot.origin_x = body.x + dx * clear
            shot.y = shot.origin_y = body.y + dy * clear
            shot.origin_tick = world.tick if world.shots_flown else world.tick - 1
            shot.vx, shot.vy = api.offset(heading, speed)
            shot.radius, shot.ticks = definition.size / 2, max(1, ticks(definition.lifetime))
            shot.source, shot.source_id = source.slot, source.id
            shot.homing, shot.turns_at = definition.homing, definition.returns * shot.ticks * 2 // 3
            shot.damage, shot.push = damage, definition.knockback
            shot.damage_type = world.combat.type_number(definition.damage_type or "plain")
            shot.status = world.registry["status_effects"].number(definition.status)
            shot.pierce, shot.bounces = definition.pierce, definition.bounces
            ends = definition.on_end, definition.splash, definition.end_effect, definition.end_sound
            shot.reported = any(ends)

    def clear(self, room: int, x: float, y: float, radius: float, mask: int) -> int:
        shots = self.table.used
        within = np.hypot(shots["x"] - x, shots["y"] - y) <= radius
        within &= (shots["room"] == room) & (shots["layer"] & mask != 0) & (shots["ticks"] > 0)
        shots["ticks"][within] = 0
        return int(np.count_nonzero(within))

    def fly(self, grid: Grid, slots: Slots) -> None:
        world, shots, hits = self._world, self.table.used, self._world.combat.hits
        if not len(shots):
            return
        guide_shots(shots, world.bodies.used, slots, world.tick)
        solid, awake = world.terrain.solid, world.terrain.awake
        hits.count, ended = fly_shots(
            shots, world.bodies.used, grid, solid, awake, world.tick, hits.rows, hits.count
        )
        self.table.count, reported = drop_ended_shots(shots, ended, self._ended.rows)
        for shot in map(self._ended.row, range(reported)):
            world.faults.call(self._end, shot)

    def _end(self, shot: Any) -> None:
        world, room = self._world, self._world.built[shot.room]
        kind: api.Projectile = world.registry["projectiles"].by_number[shot.kind]
        source = world.population.by_id.get(shot.source_id)
        if kind.end_effect or kind.end_sound:
            room.effect(shot.x, shot.y, kind.end_effect, kind.end_sound)
        for target in room.within(shot.x, shot.y, kind.splash, shot.mask) if kind.splash else ():
            spared = target is source or target.id == shot.last_hit or not target.health
            if not spared and room.in_sight(shot.x, shot.y, target.x, target.y):
                push = api.offset(api.direction(target.x - shot.x, target.y - shot.y), shot.push)
                world.combat.queue(
                    target, shot.damage, kind.damage_type, source, push, kind.status, kind.id
                )
        if kind.on_end:
            ended = api.ShotEnded(room, shot.x, shot.y, source)
            world.bus.call_as(kind.id, world.bus.emit, ended, kind.on_end)
