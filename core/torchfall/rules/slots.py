"""Slots: the two weapons and two items that a player carries, and taking and dropping them."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, field

from torchfall import api
from torchfall.engine.bodies import push
from torchfall.engine.entities import spawn
from torchfall.engine.influences import refresh
from torchfall.engine.marks import SAVED
from torchfall.engine.state import Entity, MechanicState, Player
from torchfall.errors import Mistake
from torchfall.kernels.tables import NOBODY
from torchfall.protocol.controls import ITEM_SLOTS, SLOT_COUNT, WEAPON_SLOTS, Button

DROP_SPEED, DROP_LIFT = 45, 90
_Ids = Annotated[list[str], Meta(min_length=SLOT_COUNT, max_length=SLOT_COUNT)]


class Slots(MechanicState):
    """The ids of a player's gear, where an empty slot has none."""

    slots: Annotated[_Ids, SAVED] = field(default_factory=lambda: [""] * SLOT_COUNT)
    dormant_gear: Annotated[list[tuple[int, str]], SAVED] = []
    """What has lost its definition, each id behind the slot that it was in."""


def _gear(player: Player, id: str) -> api.Gear | None:
    found = player.world.registry["things"].get(id)
    return found if isinstance(found, api.Gear) else None


def _fitting(gear: api.Gear) -> range:
    return WEAPON_SLOTS if isinstance(gear, api.Weapon) else ITEM_SLOTS


def carried(player: Player) -> list[api.Gear | None]:
    return [_gear(player, id) if id else None for id in Slots.of(player).slots]


def held(player: Player) -> api.Gear | None:
    return _gear(player, Slots.of(player).slots[player.controls.slot])


def put(player: Player, slot: int, id: str) -> None:
    Slots.of(player).slots[slot] = id
    refresh(player)


def give(player: Player, id: str, author: str = "") -> None:
    if not isinstance(gear := player.world.registry["things"][id], api.Gear):
        raise Mistake(f"{id} is not a weapon or an item")
    fitting, ids = _fitting(gear), Slots.of(player).slots
    swapped = player.controls.slot if player.controls.slot in fitting else fitting[0]
    slot = next((slot for slot in fitting if not ids[slot]), swapped)
    drop(player, slot, author)
    put(player, slot, id)


def take_away(player: Player, id: str) -> bool:
    ids = Slots.of(player).slots
    if found := player.world.registry["things"][id].id in ids:
        put(player, ids.index(id), "")
    return found


def drop(player: Player, slot: int, author: str = "") -> None:
    if id := Slots.of(player).slots[slot]:
        dropped = spawn(player.room, id, player.x, player.y, author)
        push(dropped, player.row.facing, DROP_SPEED, DROP_LIFT)
        put(player, slot, "")


def on_join(player: Player) -> None:
    for id in (*player.hero.weapons, *player.hero.items):
        give(player, id)


def on_influences(entity: Entity) -> list[api.Gear]:
    return [gear for gear in carried(entity) if gear] if isinstance(entity, Player) else []


def on_refresh(player: Player) -> None:
    shown = held(player) if player.alive and not player.actions_only else None
    player.row.held = player.world.registry["things"].number(shown.id) if shown else NOBODY


def on_input(player: Player, buttons: int) -> None:
    if buttons & Button.DROP:
        player.world.faults.call(drop, player, player.controls.slot)


def _give_back(player: Player, slot: int, gear: api.Gear) -> bool:
    """Into its old slot or another that is free, or else at the player's feet."""
    if free := [each for each in _fitting(gear) if not Slots.of(player).slots[each]]:
        put(player, slot if slot in free else free[0], gear.id)
    elif not player.away:
        spawn(player.room, gear.id, player.x, player.y)
        player.tell(f"Your {gear.name} is back. Your hands are full, so it lies at your feet.")
    return bool(free) or not player.away


def on_adopt(entity: Entity) -> None:
    if not isinstance(entity, Player):
        return
    state = Slots.of(entity)
    for slot, gear in enumerate(carried(entity)):
        if state.slots[slot] and not (gear and slot in _fitting(gear)):
            state.dormant_gear.append((slot, state.slots[slot]))
            state.slots[slot] = ""
    state.dormant_gear = [
        (slot, id)
        for slot, id in state.dormant_gear
        if not ((gear := _gear(entity, id)) and _give_back(entity, slot, gear))
    ]


def on_dormant_ids(entity: Entity) -> Iterator[str]:
    yield from (id for _, id in Slots.of(entity).dormant_gear) if Slots in entity.states else ()


def on_needed_ids(entity: Entity) -> Iterator[str]:
    yield from Slots.of(entity).slots if Slots in entity.states else ()
