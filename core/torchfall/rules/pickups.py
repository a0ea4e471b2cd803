"""Pickups: rewards that are tossed out, fly to a player who wants them, and are taken.

Taking removes the thing at once, so two players who reach for it on one tick never get two.
"""

import math
from collections.abc import Iterator
from typing import cast

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.engine import entities
from torchfall.engine.bodies import push
from torchfall.engine.events import deliver
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, Player, Room
from torchfall.rules import relics, slots
from torchfall.rules.cooldowns import start_cooldown, ticks_left
from torchfall.rules.purse import share_out, whole
from torchfall.translatable import tr

Near = Iterator[tuple[float, Player]]
"""Players behind their distances, the nearest first."""
COLLECT_REACH, MAGNET_SPEED = 9, 190
TOSS_SPEED, TOSS_LIFT = (25, 70), (90, 140)
MOST_DROPS = 1000
FULL_HEALTH, TELLING_TICKS = "full_health", 600


def drop_loot(room: Room, x: float, y: float, asked: api.Loot, author: str) -> None:
    def toss(loot: api.Loot) -> None:
        random = room.world.random("toss")
        for _ in range(int(number(loot.count, "count", 0, MOST_DROPS))):
            entity = entities.spawn(room, loot.thing, x, y, author)
            entity.owner = loot.owner
            speed, lift = random.uniform(*TOSS_SPEED), random.uniform(*TOSS_LIFT)
            push(entity, random.uniform(0, 360), speed, lift)

    number(asked.count, "count", 0, MOST_DROPS)
    room.world.bus.emit_limited(asked, toss, author)


def is_wanted(player: Player, pickup: api.Pickup) -> bool:
    return bool(pickup.coins) or not pickup.health or player.health < player.max_health


def about_to_take(player: Player, entity: Entity) -> api.Take:
    pickup = entity.get(api.Pickup) or api.Pickup()
    return api.Take(player, entity, pickup.coins, pickup.health)


def may_take(player: Player, entity: Entity) -> api.Take | None:
    """What the filter makes of it, asked at once."""
    deliver(player.world, asked := about_to_take(player, entity))
    return None if asked.cancelled or entity.removed else asked


def take(asked: api.Take, paid: int = 0) -> None:
    player, entity = cast(Player, asked.player), cast(Entity, asked.entity)
    if entity.removed:
        return
    entities.remove(entity)
    if isinstance(entity.definition, api.Gear):
        slots.give(player, entity.definition.id, loose=entity)
    elif isinstance(entity.definition, api.Relic):
        relics.give(player, entity.definition)
    player.heal(asked.health)
    share_out(player.world, whole(asked.coins))
    if pickup := entity.get(api.Pickup):
        player.effect(sound=pickup.sound)
    player.world.bus.emit(api.Taken(player, entity, paid))


def attract(entity: Entity, pickup: api.Pickup, near: Near) -> None:
    """To the nearest player who wants it."""
    if entity.row.vz > 0:
        return  # what has just been tossed is seen to fly before it is collected
    distance, player = math.inf, None
    for far, each in near:
        if is_wanted(each, pickup):
            distance, player = far, each
            break
        if far <= COLLECT_REACH and not ticks_left(each, FULL_HEALTH):
            start_cooldown(each, FULL_HEALTH, TELLING_TICKS)
            each.tell(tr("Your health is full. The {name} will wait.", name=entity.definition.name))
    if player and distance <= COLLECT_REACH:
        if asked := may_take(player, entity):
            take(asked)
    elif player and distance <= pickup.magnet:
        speed = min(MAGNET_SPEED, distance * TICKS_PER_SECOND)
        entity.row.push_x, entity.row.push_y = api.offset(entity.angle_to(player), speed)
