"""What a player finds underfoot: pickups, gear, wares, and things that answer a prompt.

Taking removes the thing at once, so two players who reach for it on one tick never get two.
"""

from __future__ import annotations

import math

from torchfall import api
from torchfall.api import Layer
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.cues import CueKind
from torchfall.sim.entity import SimEntity, number
from torchfall.sim.player import SimPlayer

SEARCH_RADIUS = 64.0
SEARCHED = int(Layer.PICKUP | Layer.PROP)
TAKE_REACH = 26
COLLECT_REACH = 9
MAGNET_SPEED = 190


def verb_for(entity: SimEntity) -> str:
    """What a prompt offers to do with an entity; empty if there is no prompt."""
    if interactive := entity.get(api.Interactive):
        return interactive.verb
    if entity.price and entity.row.layer == Layer.PICKUP:
        return "Buy"
    return "Take" if isinstance(entity.definition, api.Gear) else ""


def _wanted(player: SimPlayer, pickup: api.Pickup) -> bool:
    return bool(pickup.money) or not pickup.health or player.health < player.max_health


def _take(player: SimPlayer, entity: SimEntity, paid: int) -> None:
    world = player.world
    entity.remove()
    player.money -= paid
    if isinstance(entity.definition, api.Gear):
        player.give(entity.definition.id)
    if pickup := entity.get(api.Pickup):
        player.heal(pickup.health)
        for each in world.players:
            each.money += pickup.money
        player.effect(sound=pickup.sound)
    world.bus.emit(api.Taken(player, entity, paid))


def _attract(player: SimPlayer, entity: SimEntity, pickup: api.Pickup, distance: float) -> None:
    if entity.row.vz > 0 or not _wanted(player, pickup):
        return  # what has just been tossed is seen to fly before it is collected
    if distance <= COLLECT_REACH:
        _take(player, entity, 0)
    elif distance <= pickup.magnet and entity.nearest_player() is player:
        speed = min(MAGNET_SPEED, distance * TICKS_PER_SECOND)
        entity.row.push_x, entity.row.push_y = api.offset(entity.angle_to(player), speed)


def look_around(player: SimPlayer) -> None:
    """Collect what is underfoot, and put the nearest thing with a prompt in focus."""
    focus, nearest = None, math.inf
    for entity in player.place.within(player.x, player.y, SEARCH_RADIUS, SEARCHED):
        if not entity.offered or entity.removed:
            continue
        if entity.row.owner not in (0, player.id):
            continue
        distance, interactive = player.distance_to(entity), entity.get(api.Interactive)
        if verb_for(entity):
            if distance < min(nearest, interactive.reach if interactive else TAKE_REACH):
                focus, nearest = entity, distance
        elif pickup := entity.get(api.Pickup):
            _attract(player, entity, pickup, distance)
    if focus is not player.focus:
        player.focus, player.quote = focus, None if focus and focus.price else 0
        if focus and focus.price:
            player.world.bus.emit(api.Price(player, focus, focus.price), _note_quote)


def _note_quote(price: api.Price) -> None:
    if isinstance(price.player, SimPlayer) and price.player.focus is price.ware:
        price.player.quote = int(number(price.amount, "a Price event's amount", 0))


def interact(player: SimPlayer) -> None:
    entity, cost = player.focus, player.quote
    if entity is None or entity.removed or not verb_for(entity):
        return
    pickup = entity.get(api.Pickup)
    if cost is None or cost > player.money or (pickup and not _wanted(player, pickup)):
        player.cue(CueKind.REFUSED)
    elif entity.get(api.Interactive):
        player.money -= cost
        player.world.bus.emit(api.Interacted(player, entity))
    else:
        _take(player, entity, cost)
