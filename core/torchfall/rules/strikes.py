"""Strikes: hits on all that is around a point, at once or when a `Strike`'s time is up."""

from torchfall import api
from torchfall.engine import entities, lag
from torchfall.engine.components import looked_at
from torchfall.engine.hits import HitRequest, queue_hit
from torchfall.engine.periods import LOOK_SECONDS, ROUNDING
from torchfall.engine.rooms import in_sight, near, show_effect, within
from torchfall.engine.state import Entity, Player, Room, World
from torchfall.engine.targeting import sides, targets, with_friendly_fire
from torchfall.rules.traits import hit_by

STRIKE_KNOCKBACK = 150


def blast(
    room: Room, centre: complex, radius: float, blow: HitRequest, knockback: float, mask: int
) -> None:
    """With no mask, it hits what its source's attacks do, but for the player whose that is."""
    x, y, source = centre.real, centre.imag, blow.source
    master = source.master if source and not mask else None
    spared = source, master if isinstance(master, Player) else None
    mask = sides(room.world, source, mask) if mask else targets(room.world, source)

    def hit(target: Entity) -> None:
        if target.row.health and target not in spared and in_sight(room, x, y, target.x, target.y):
            away = api.direction(target.x - x, target.y - y)
            queue_hit(target, blow, api.offset(away, knockback))

    lag.hit_all(within(room, x, y, radius, mask), room, (x, y, radius), mask, source, hit)


def _strike(entity: Entity, strike: api.Strike) -> None:
    world, room = entity.world, entity.room
    show_effect(room, entity.x, entity.y, strike.effect, strike.sound, shake=strike.shake)
    mask = sides(world, entity, with_friendly_fire(world, entity, strike.mask))
    spared = entity, None if strike.mask & api.Layer.PLAYER else entity.master
    blow = hit_by(world, entity, strike.damage, strike.damage_type, strike.status)
    circle = entity.x, entity.y, strike.radius

    def hit(target: Entity) -> None:
        if target.row.health and target not in spared:
            queue_hit(target, blow, api.offset(entity.angle_to(target), STRIKE_KNOCKBACK))

    lag.hit_all(near(room, *circle, mask), room, circle, mask, entity, hit)
    if isinstance(entity, Player):
        entities.strip(entity, api.Strike)
    else:
        entities.remove(entity)


def on_tick(world: World) -> None:
    for entity, strike in looked_at(world, api.Strike):
        strike.seconds = max(0, strike.seconds - LOOK_SECONDS)
        if strike.seconds < ROUNDING:
            world.bus.actor = entity.answerable.id
            _strike(entity, strike)
