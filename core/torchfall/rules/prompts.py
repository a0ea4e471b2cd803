"""Prompts: the nearest thing that a player could take, buy or use, and answering that."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from torchfall import api
from torchfall.api import Layer
from torchfall.engine.bodies import cue
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, MechanicState, Player, Room
from torchfall.kernels.searches import near_any, standing_near
from torchfall.kernels.tables import Slots
from torchfall.protocol.controls import Button
from torchfall.protocol.cues import CueKind
from torchfall.rules.pickups import (
    COLLECT_REACH,
    FULL_HEALTH,
    Near,
    attract,
    is_wanted,
    may_take,
    take,
)
from torchfall.rules.purse import pay
from torchfall.translatable import tr

SEARCH_RADIUS, TAKE_REACH = 64.0, 26
PICKUP, SEARCHED = int(Layer.PICKUP), int(Layer.PICKUP | Layer.PROP)


class Focus(MechanicState):
    """What a player's prompt is about."""

    entity: int = 0
    quote: int | None = None
    """What it costs this player; None until that is known, or if it is refused."""


def verb_for(entity: Entity) -> str:
    """What a prompt offers to do with an entity; empty if there is no prompt."""
    if interactive := entity.get(api.Interactive):
        return interactive.verb
    if entity.price and entity.row.layer == PICKUP:
        return tr("Buy")
    return tr("Take") if isinstance(entity.definition, api.Gear | api.Relic) else ""


def focus_of(player: Player) -> Entity | None:
    return player.world.population.by_id.get(Focus.of(player).entity)


def _offers(room: Room, players: Slots) -> Iterator[tuple[Entity, float]]:
    """What is on offer near any player who may have it, each with the distance to the nearest."""
    population, bodies = room.world.population, room.world.bodies.used
    interactive = population.by_component.get(api.Interactive, {}).values()
    props = np.array([e.slot for e in interactive if e.room is room], np.int32)
    near = near_any(bodies, PICKUP, props, players, SEARCH_RADIUS).tolist()
    for entity, distance in [(population.by_slot[int(slot)], far) for slot, far in near]:
        if entity.row.layer & SEARCHED and not entity.removed:
            yield entity, distance


def _takers(entity: Entity, players: Slots, reach: float) -> Near:
    """Those within reach who may have it."""
    by_slot, bodies = entity.world.population.by_slot, entity.world.bodies.used
    for slot, distance in standing_near(bodies, entity.slot, players, float(reach)).tolist():
        yield distance, cast(Player, by_slot[int(slot)])


def on_room_tick(room: Room) -> None:
    """Collect what is underfoot, and put the nearest thing with a prompt in each player's focus."""
    players = [player for player in room.players if player.row.layer and not player.actions_only]
    slots = np.array([player.slot for player in players], np.int32)
    nearest: dict[Player, tuple[float, Entity]] = {}
    for entity, least in _offers(room, slots) if players else ():
        if verb_for(entity):
            reach = part.reach if (part := entity.get(api.Interactive)) else TAKE_REACH
            for distance, player in _takers(entity, slots, reach) if least < reach else ():
                if distance < (nearest[player][0] if player in nearest else reach):
                    nearest[player] = distance, entity
        elif (pickup := entity.get(api.Pickup)) and least <= max(pickup.magnet, COLLECT_REACH):
            attract(entity, pickup, _takers(entity, slots, max(pickup.magnet, COLLECT_REACH)))
    for player in players:
        if player in nearest or Focus.of(player).entity:
            _focus(player, nearest[player][1] if player in nearest else None)


def _focus(player: Player, entity: Entity | None) -> None:
    def note_quote(price: api.Price) -> None:
        if focus.entity == price.ware.id:
            focus.quote = int(number(price.amount, "a Price event's amount", 0))

    if (focus := Focus.of(player)).entity != (entity.id if entity else 0):
        focus.entity, focus.quote = entity.id if entity else 0, 0
        if entity and entity.price:
            focus.quote = None
            player.world.bus.emit(api.Price(player, entity, entity.price), note_quote)


def interact(player: Player) -> None:
    entity, cost = focus_of(player), Focus.of(player).quote
    if entity is None or not verb_for(entity):
        return
    pickup = entity.get(api.Pickup)
    is_unwanted, asked = pickup and not is_wanted(player, pickup), None
    is_allowed = cost is not None and cost <= player.coins and not is_unwanted
    if is_allowed and not entity.get(api.Interactive):
        is_allowed = bool(asked := may_take(player, entity))
    if not (is_allowed and pay(player, cost or 0)):
        cue(player, CueKind.REFUSED)
        if is_unwanted:
            player.tell(FULL_HEALTH)
    elif asked:
        take(asked, cost or 0)
    else:
        player.world.bus.emit(api.Interacted(player, entity))


def on_press(player: Player, buttons: int) -> None:
    if buttons & Button.INTERACT:
        player.world.faults.call(interact, player)


def on_interrupt(player: Player) -> None:
    Focus.of(player).entity = 0
