"""What glides and components do over time."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, cast

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.sim.periods import period_in_ticks, turns_on_tick

if TYPE_CHECKING:
    from torchfall.sim.entity import SimEntity
    from torchfall.sim.world import World

PERIOD = 6
"""Components are looked at every so many ticks, which is as finely as anyone can tell."""
SECONDS = PERIOD / TICKS_PER_SECOND
ATTACK_SECONDS = 0.4
STRIKE_KNOCKBACK = 150
_ROUNDING = 1e-6


def glide(world: World) -> None:
    for entity, way in list(world.glides.items()):
        row = entity.row
        dx, dy = (way.x - row.x) / way.ticks_left, (way.y - row.y) / way.ticks_left
        row.x, row.y, way.ticks_left = row.x + dx, row.y + dy, way.ticks_left - 1
        entity.tally["distance"] += math.hypot(dx, dy) / api.TILE
        rate = TICKS_PER_SECOND * bool(way.ticks_left)  # only shown, as walking
        row.vx, row.vy = dx * rate, dy * rate
        if not way.ticks_left:
            del world.glides[entity]


def _sense(world: World) -> None:
    for entity, sensor in world.having(api.Sensor):
        near = entity.room.near(entity.x, entity.y, sensor.reach, sensor.mask)
        wanted = (other for other in near if not sensor.tag or sensor.tag in other.definition.tags)
        target = next(
            (other for other in wanted if other is not entity and entity.sees(other)), None
        )
        if target and target.id != sensor.target:
            world.bus.emit(api.Sensed(entity, target))
        sensor.target = target.id if target else 0


def _turns_due(waited: float, period: float) -> tuple[int, float]:
    """At this look: how many, and the seconds left over. Time spent ready is not saved up."""
    if waited + _ROUNDING >= period:
        return 1, 0
    turns = int((waited + SECONDS + _ROUNDING) // period)
    return turns, max(0, waited + SECONDS - turns * period)


def _aim(entity: api.Entity, shooter: api.Shooter, target: SimEntity) -> float:
    speed = target.world.registry["projectiles"][shooter.projectile].speed
    seconds = entity.distance_to(target) / speed if shooter.leads and speed else 0
    x, y = target.x + target.row.vx * seconds, target.y + target.row.vy * seconds
    return api.direction(x - entity.x, y - entity.y)


def _shoot(world: World) -> None:
    for entity, shooter in world.having(api.Shooter):
        sensor = entity.get(api.Sensor)
        target = world.population.by_id.get(sensor.target) if sensor else None
        turns, left_over = _turns_due(shooter.waited, shooter.cooldown)
        shooter.waited = min(shooter.cooldown + ATTACK_SECONDS, shooter.waited + SECONDS)
        if target and turns:
            shooter.waited, entity.facing = left_over, _aim(entity, shooter, target)
            for _ in range(turns):
                entity.shoot(
                    shooter.projectile,
                    entity.facing,
                    count=shooter.count,
                    spread=shooter.spread,
                    damage=shooter.damage,
                )
            entity.animate("attack")
            if shooter.sound:
                entity.effect(sound=shooter.sound)
        elif shooter.waited + _ROUNDING >= ATTACK_SECONDS and _is_attacking(world, entity):
            entity.animate("")


def _is_attacking(world: World, entity: api.Entity) -> bool:
    return bool(world.registry.animations[cast("SimEntity", entity).row.state] == "attack")


def _spawn(world: World) -> None:
    for entity, spawner in world.having(api.Spawner):
        turns, left_over = _turns_due(spawner.waited, spawner.interval)
        spawner.waited = min(spawner.interval, spawner.waited + SECONDS)
        for _ in range(min(turns, spawner.count)):
            spawner.waited, spawner.count = left_over, spawner.count - 1
            world.bus.author = cast("SimEntity", entity).author
            made = world.faults.call(entity.room.spawn, spawner.thing, entity.x, entity.y)
            if made and spawner.path:
                made.add((api.PathFollower(path=spawner.path),))
            world.bus.author = ""


def _expire(world: World) -> None:
    for entity, lifetime in world.having(api.Lifetime):
        lifetime.seconds = max(0, lifetime.seconds - SECONDS)
        if lifetime.seconds < _ROUNDING:
            entity.kill()


def _strike(world: World) -> None:
    for entity, strike in world.having(api.Strike):
        strike.seconds = max(0, strike.seconds - SECONDS)
        if strike.seconds < _ROUNDING:
            entity.room.effect(entity.x, entity.y, strike.effect, strike.sound, shake=strike.shake)
            mask = world.combat.with_friendly_fire(entity, strike.mask)
            thrower = entity.master if mask != strike.mask else None
            for target in entity.room.near(entity.x, entity.y, strike.radius, mask):
                if target.health and target not in (entity, thrower):
                    target.damage(
                        strike.damage, strike.damage_type,
                        source=entity, knockback=STRIKE_KNOCKBACK, status=strike.status,
                    )  # fmt: skip
            if entity in world.party:
                world.population.strip(cast("SimEntity", entity), api.Strike)
            else:
                entity.remove()


def _follow_gaits(world: World) -> None:
    for each, hit_box in world.having(api.HitBox):
        if hit_box.states and not (entity := cast("SimEntity", each)).row.state:
            entity.fit_box("")


def run_components(world: World) -> None:
    if world.tick % PERIOD == 0:
        for system in (_sense, _shoot, _spawn, _strike, _expire, _follow_gaits):
            world.faults.call(system, world)
    for added in world.systems:
        for _ in range(turns_on_tick(world.tick, period_in_ticks(added.interval))):
            for entity, part in world.having(added.component):
                if entity.alive:
                    world.faults.call(added.run, entity, part)
