"""Turrets: a `Sensor` keeps track of the nearest target, and a `Shooter` fires at that."""

from torchfall import api
from torchfall.engine.bodies import animate
from torchfall.engine.components import looked_at
from torchfall.engine.periods import LOOK_SECONDS, ROUNDING, turns_at_a_look
from torchfall.engine.rooms import near
from torchfall.engine.shots import Volley, fire_filtered
from torchfall.engine.state import Entity, World
from torchfall.engine.targeting import sides

ATTACK_SECONDS = 0.4


def _sense(entity: Entity, sensor: api.Sensor) -> None:
    mask = sides(entity.world, entity, sensor.mask)
    found = near(entity.room, entity.x, entity.y, sensor.reach, mask)
    wanted = (other for other in found if not sensor.tag or sensor.tag in other.definition.tags)
    target = next((other for other in wanted if other is not entity and entity.sees(other)), None)
    if target and target.id != sensor.target:
        entity.world.bus.emit(api.Sensed(entity, target))
    sensor.target = target.id if target else 0


def _aim(entity: Entity, shooter: api.Shooter, target: Entity) -> float:
    speed = target.world.registry["projectiles"][shooter.projectile].speed
    seconds = entity.distance_to(target) / speed if shooter.leads and speed else 0
    x, y = target.x + target.row.vx * seconds, target.y + target.row.vy * seconds
    return api.direction(x - entity.x, y - entity.y)


def _shoot(entity: Entity, shooter: api.Shooter) -> None:
    world, sensor = entity.world, entity.get(api.Sensor)
    target = world.population.by_id.get(sensor.target) if sensor else None
    turns, left_over = turns_at_a_look(shooter.waited, shooter.cooldown)
    shooter.waited = min(shooter.cooldown + ATTACK_SECONDS, shooter.waited + LOOK_SECONDS)
    is_attacking = world.registry.animations[entity.row.state] == "attack"
    if target and turns:
        shooter.waited, entity.facing = left_over, _aim(entity, shooter, target)
        volley = Volley(shooter.projectile, entity.facing, shooter.count, shooter.spread)
        for _ in range(turns):
            fire_filtered(entity, volley._replace(damage=shooter.damage), "")
        animate(entity, "attack")
        if shooter.sound:
            entity.effect(sound=shooter.sound)
    elif is_attacking and shooter.waited + ROUNDING >= ATTACK_SECONDS:
        animate(entity, "")


def on_tick(world: World) -> None:
    for entity, sensor in looked_at(world, api.Sensor):
        _sense(entity, sensor)
    for entity, shooter in looked_at(world, api.Shooter):
        world.bus.actor = entity.answerable.id
        _shoot(entity, shooter)
