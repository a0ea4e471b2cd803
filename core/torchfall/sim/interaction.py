"""What a player finds underfoot: pickups, gear, wares, and things that answer a prompt.

Taking removes the thing at once, so two players who reach for it on one tick never get two.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from torchfall import api
from torchfall.api import Layer
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.kernels.contacts import near_any
from torchfall.protocol.cues import CueKind
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity
from torchfall.sim.player import SimPlayer
from torchfall.sim.room import SimRoom

Near = Iterator[tuple[float, SimPlayer]]
"""Players behind their distances, the nearest first."""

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
    return bool(pickup.coins) or not pickup.health or player.health < player.max_health


def _take(player: SimPlayer, entity: SimEntity, paid: int) -> None:
    world = player.world
    entity.remove()
    player.coins -= paid
    if isinstance(entity.definition, api.Gear):
        player.give(entity.definition.id)
    if pickup := entity.get(api.Pickup):
        player.heal(pickup.health)
        for each in world.players:
            each.coins += pickup.coins
            each.tally["coins"] += pickup.coins
        player.effect(sound=pickup.sound)
    world.bus.emit(api.Taken(player, entity, paid))


def _attract(entity: SimEntity, pickup: api.Pickup, near: Near) -> None:
    """To the nearest player who wants it."""
    if entity.row.vz > 0:
        return  # what has just been tossed is seen to fly before it is collected
    distance, player = next(((d, p) for d, p in near if _wanted(p, pickup)), (math.inf, None))
    if player and distance <= COLLECT_REACH:
        _take(player, entity, 0)
    elif player and distance <= pickup.magnet:
        speed = min(MAGNET_SPEED, distance * TICKS_PER_SECOND)
        entity.row.push_x, entity.row.push_y = api.offset(entity.angle_to(player), speed)


def _offers(room: SimRoom, players: list[SimPlayer]) -> Iterator[tuple[SimEntity, Near]]:
    """What is on offer near any player, each with the players who may have it."""
    bodies, by_slot = room.world.bodies.used, room.world.population.by_slot
    slots = near_any(bodies, SEARCHED, np.array([p.slot for p in players], np.int32), SEARCH_RADIUS)
    if not (offered := [slot for slot in slots.tolist() if by_slot[slot].offered]):
        return
    places = bodies["x"][offered] + 1j * bodies["y"][offered]
    distances = np.abs(places[:, None] - [complex(player.x, player.y) for player in players])
    for slot, row in zip(offered, distances, strict=True):
        entity = by_slot[slot]
        near = ((float(row[each]), players[each]) for each in row.argsort(kind="stable").tolist())
        if not entity.removed:
            owner = entity.row.owner
            yield entity, (pair for pair in near if owner in (0, pair[1].id))


def look_around(room: SimRoom) -> None:
    """Collect what is underfoot, and put the nearest thing with a prompt in each player's focus."""
    players = [player for player in room.living if player.alive and not player.actions_only]
    nearest: dict[SimPlayer, tuple[float, SimEntity]] = {}
    for entity, near in _offers(room, players) if players else ():
        if verb_for(entity):
            reach = part.reach if (part := entity.get(api.Interactive)) else TAKE_REACH
            for distance, player in near:
                if distance >= reach:
                    break
                if player not in nearest or distance < nearest[player][0]:
                    nearest[player] = distance, entity
        elif pickup := entity.get(api.Pickup):
            _attract(entity, pickup, near)
    for player in players:
        _focus(player, nearest[player][1] if player in nearest else None)


def _focus(player: SimPlayer, focus: SimEntity | None) -> None:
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
    if cost is None or cost > player.coins or (pickup and not _wanted(player, pickup)):
        player.cue(CueKind.REFUSED)
    elif entity.get(api.Interactive):
        player.coins -= cost
        player.world.bus.emit(api.Interacted(player, entity))
    else:
        _take(player, entity, cost)
