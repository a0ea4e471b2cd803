"""What status effects and the built-in components do over time."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND

if TYPE_CHECKING:
    from torchfall.sim.entity import SimEntity
    from torchfall.sim.world import World

PERIOD = 6
"""Components are looked at every so many ticks, which is as finely as anyone can tell."""
SECONDS = PERIOD / TICKS_PER_SECOND
STATUS_DAMAGE_TICKS = 30
_ROUNDING = 1e-6


def age_statuses(world: World) -> None:
    for entity in [entity for entity in world.afflicted.values() if entity.place.players]:
        for name, status in list(entity.statuses.items()):
            status.age += 1
            status.ticks_left -= 1
            effect = status.definition
            if effect.damage_per_second and status.age % STATUS_DAMAGE_TICKS == 0:
                amount = effect.damage_per_second * STATUS_DAMAGE_TICKS / TICKS_PER_SECOND
                entity.damage(amount, effect.damage_type, source=status.source)
            if status.ticks_left <= 0:
                entity.end_status(name)


def _sense(world: World) -> None:
    for entity, sensor in world.having(api.Sensor):
        near = entity.room.near(entity.x, entity.y, sensor.range, sensor.layers)
        target = next((other for other in near if other is not entity and entity.sees(other)), None)
        if target and target.id != sensor.target:
            world.bus.emit(api.Sensed(entity, target))
        sensor.target = target.id if target else 0


def _shoot(world: World) -> None:
    for entity, shooter in world.having(api.Shooter):
        sensor = entity.get(api.Sensor)
        target = world.population.by_id.get(sensor.target) if sensor else None
        shooter.waited = min(shooter.cooldown, shooter.waited + SECONDS)
        if target and shooter.waited + _ROUNDING >= shooter.cooldown:
            shooter.waited, entity.facing = 0, entity.angle_to(target)
            entity.shoot(
                shooter.projectile, entity.facing, count=shooter.count, spread=shooter.spread
            )


def _spawn(world: World) -> None:
    for entity, spawner in world.having(api.Spawner):
        spawner.waited = min(spawner.interval, spawner.waited + SECONDS)
        if spawner.count > 0 and spawner.waited + _ROUNDING >= spawner.interval:
            spawner.waited, spawner.count = 0, spawner.count - 1
            world.bus.author = cast("SimEntity", entity).author
            world.faults.call(entity.room.spawn, spawner.thing, entity.x, entity.y)
            world.bus.author = ""


def _expire(world: World) -> None:
    for entity, lifetime in world.having(api.Lifetime):
        lifetime.seconds = max(0, lifetime.seconds - SECONDS)
        if lifetime.seconds < _ROUNDING:
            entity.kill()


def run_components(world: World) -> None:
    if world.tick % PERIOD == 0:
        for system in (_sense, _shoot, _spawn, _expire):
            world.faults.call(system, world)
