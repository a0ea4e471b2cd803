"""Prompts: the nearest thing that a player could take, buy or use, and answering that."""

from collections.abc import Iterator

import numpy as np

from torchfall import api
from torchfall.api import Layer
from torchfall.engine.bodies import cue
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, MechanicState, Player, Room
from torchfall.kernels.contacts import near_any
from torchfall.protocol.controls import Button
from torchfall.protocol.cues import CueKind
from torchfall.rules.pickups import Near, attract, is_wanted, take
from torchfall.rules.purse import pay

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
        return "Buy"
    return "Take" if isinstance(entity.definition, api.Gear | api.Relic) else ""


def focus_of(player: Player) -> Entity | None:
    return player.world.population.by_id.get(Focus.of(player).entity)


def _is_on_offer(entity: Entity) -> bool:
    return bool(entity.row.layer == PICKUP or api.Interactive in entity.components)


def _offers(room: Room, players: list[Player]) -> Iterator[tuple[Entity, Near]]:
    """What is on offer near any player, each with the players who may have it."""
    bodies, by_slot = room.world.bodies.used, room.world.population.by_slot
    slots = near_any(bodies, SEARCHED, np.array([p.slot for p in players], np.int32), SEARCH_RADIUS)
    if not (offered := [slot for slot in slots.tolist() if _is_on_offer(by_slot[slot])]):
        return
    places = bodies["x"][offered] + 1j * bodies["y"][offered]
    distances = np.abs(places[:, None] - [complex(player.x, player.y) for player in players])
    for slot, row in zip(offered, distances, strict=True):
        entity = by_slot[slot]
        near = ((float(row[each]), players[each]) for each in row.argsort(kind="stable").tolist())
        if not entity.removed:
            owner = entity.row.owner
            yield entity, (pair for pair in near if owner in (0, pair[1].id))


def on_room_tick(room: Room) -> None:
    """Collect what is underfoot, and put the nearest thing with a prompt in each player's focus."""
    players = [player for player in room.players if player.alive and not player.actions_only]
    nearest: dict[Player, tuple[float, Entity]] = {}
    for entity, near in _offers(room, players) if players else ():
        if verb_for(entity):
            reach = part.reach if (part := entity.get(api.Interactive)) else TAKE_REACH
            for distance, player in near:
                if distance >= reach:
                    break
                if player not in nearest or distance < nearest[player][0]:
                    nearest[player] = distance, entity
        elif pickup := entity.get(api.Pickup):
            attract(entity, pickup, near)
    for player in players:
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
    if cost is None or (pickup and not is_wanted(player, pickup)) or not pay(player, cost):
        cue(player, CueKind.REFUSED)
    elif entity.get(api.Interactive):
        player.world.bus.emit(api.Interacted(player, entity))
    else:
        take(player, entity, cost)


def on_input(player: Player, buttons: int) -> None:
    if buttons & Button.INTERACT:
        player.world.faults.call(interact, player)


def on_interrupt(player: Player) -> None:
    Focus.of(player).entity = 0
