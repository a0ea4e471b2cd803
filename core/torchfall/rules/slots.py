"""Slots: the two weapons and two items that a player carries, each copy with its level and data."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from torchfall import api
from torchfall.content.assembly import HandlerList
from torchfall.engine.bodies import push
from torchfall.engine.entities import fit, spawn
from torchfall.engine.influences import refresh
from torchfall.engine.marks import DERIVED, SAVED
from torchfall.engine.state import Entity, Influence, MechanicState, Player
from torchfall.engine.stats import influence_of
from torchfall.errors import Mistake
from torchfall.kernels.tables import NOBODY
from torchfall.protocol.controls import ITEM_SLOTS, SLOT_COUNT, WEAPON_SLOTS, Button
from torchfall.translatable import tr

DROP_SPEED, DROP_LIFT = 45, 90
HELD_DATA = "core:held"
"""In a player's `data`: that of each copy of gear by its number, and of each relic by its id."""
_EACH_SLOT = Meta(min_length=SLOT_COUNT, max_length=SLOT_COUNT)


class Copy(Struct, omit_defaults=True):
    """What tells one copy of a weapon or an item from another."""

    level: Annotated[int, Meta(ge=1, le=99)] = 1
    branches: list[str] = []
    data_key: str = ""


class Slots(MechanicState):
    """The ids of a player's gear, where an empty slot has none."""

    slots: Annotated[list[str], _EACH_SLOT, SAVED] = field(
        default_factory=lambda: [""] * SLOT_COUNT
    )
    copies: Annotated[list[Copy], _EACH_SLOT, SAVED] = field(
        default_factory=lambda: [Copy() for _ in range(SLOT_COUNT)]
    )
    dormant_gear: Annotated[list[tuple[int, str]], SAVED] = []
    """What has lost its definition, each id behind the slot that it was in."""
    dormant_copies: Annotated[list[Copy], SAVED] = []
    using: Annotated[int | None, DERIVED] = None
    """The slot of an item that is being used by its own key."""


def _gear(player: Player, id: str) -> api.Gear | None:
    found = player.world.registry["things"].get(id)
    return found if isinstance(found, api.Gear) else None


def _fitting(gear: api.Gear) -> range:
    return WEAPON_SLOTS if isinstance(gear, api.Weapon) else ITEM_SLOTS


def carried(player: Player) -> list[api.Gear | None]:
    return [_gear(player, id) if id else None for id in Slots.of(player).slots]


def selected(player: Player) -> int:
    return player.controls.slot if (using := Slots.of(player).using) is None else using


def held(player: Player) -> api.Gear | None:
    return _gear(player, Slots.of(player).slots[selected(player)])


def slot_of(player: Player, id: str) -> int | None:
    """Of two copies, the one in hand."""
    ids = Slots.of(player).slots
    return next((slot for slot in (selected(player), *range(SLOT_COUNT)) if ids[slot] == id), None)


def data_of(player: Player, copy: Copy) -> dict[str, Any]:
    tables: dict[str, dict[str, Any]] = player.data.setdefault(HELD_DATA, {})
    if not copy.data_key:
        copy.data_key = next(key for n in range(len(tables) + 1) if (key := str(n)) not in tables)
    return tables.setdefault(copy.data_key, {})


def note_change(player: Player, *, gained: str = "", lost: str = "") -> None:
    """After a weapon, an item or a relic has come or gone."""

    def tell_what_is_gone(event: api.GearLost) -> None:
        if not any(each is gone for each, _ in player.handlers.get(api.GearLost, ())):
            for handler in HandlerList.of(gone.on.get(api.GearLost)):
                world.bus.call_as(lost, handler, player, event)

    world = player.world
    if lost:
        gone = world.registry["things"][lost]
        world.bus.emit(api.GearLost(player, lost), tell_what_is_gone)
    if gained:
        world.bus.emit(api.GearGained(player, gained))
    for hook in world.hooks.on_gear_changed:
        hook(player)
    refresh(player)


def empty(player: Player, slot: int) -> None:
    state = Slots.of(player)
    if id := state.slots[slot]:
        player.data.get(HELD_DATA, {}).pop(state.copies[slot].data_key, None)
        state.slots[slot], state.copies[slot] = "", Copy()
        note_change(player, lost=id)


def give(player: Player, id: str, author: str = "", loose: Entity | None = None) -> None:
    """`loose` is the copy that has been picked up, if one has."""
    if not isinstance(gear := player.world.registry["things"][id], api.Gear):
        raise Mistake(f"{id} is not a weapon, an item or a relic")
    fitting, state = _fitting(gear), Slots.of(player)
    swapped = player.controls.slot if player.controls.slot in fitting else fitting[0]
    slot = next((slot for slot in fitting if not state.slots[slot]), swapped)
    drop(player, slot, author)
    tempered = (loose or gear).get(api.Tempered) or api.Tempered()
    state.slots[slot], state.copies[slot] = id, Copy(tempered.level, list(tempered.branches))
    if loose and loose.data:
        data_of(player, state.copies[slot]).update(loose.data)
    note_change(player, gained=id)


def take_away(player: Player, id: str) -> bool:
    if found := id in (ids := Slots.of(player).slots):
        empty(player, ids.index(id))
    return found


def _lay_down(player: Player, id: str, copy: Copy, author: str = "") -> Entity:
    loose, known = spawn(player.room, id, player.x, player.y, author), player.world.registry
    branches = tuple(each for each in copy.branches if each in known["branches"])
    fit(loose, [api.Tempered(level=copy.level, branches=branches)])
    loose.data = player.data.get(HELD_DATA, {}).pop(copy.data_key, {})
    return loose


def drop(player: Player, slot: int, author: str = "") -> None:
    if id := (state := Slots.of(player)).slots[slot]:
        push(
            _lay_down(player, id, state.copies[slot], author), player.facing, DROP_SPEED, DROP_LIFT
        )
        empty(player, slot)


def influences_of_copy(player: Player, gear: api.Gear, copy: Copy) -> list[Influence]:
    found = influence_of(gear)
    if copy.level > 1:
        found.append(Influence(gear, gear.level_stats, copy.level - 1, listens=False))
    known = player.world.registry["branches"]
    counts = Counter(id for id in copy.branches if id in known)
    return found + [Influence(known[id], known[id].stats, count) for id, count in counts.items()]


def on_join(player: Player) -> None:
    for id in (*player.hero.weapons, *player.hero.items):
        give(player, id)


def on_influences(entity: Entity) -> Iterator[Influence]:
    """A weapon that is not in hand only listens, and two of a kind listen as one."""
    if not isinstance(entity, Player):
        return
    all, in_hand = carried(entity), entity.controls.slot
    for slot, gear in enumerate(all):
        if gear and (slot in ITEM_SLOTS or slot == in_hand):
            yield from influences_of_copy(entity, gear, Slots.of(entity).copies[slot])
        elif gear and gear is not all[in_hand] and gear not in all[:slot]:
            yield Influence(gear, {})


def on_refresh(player: Player) -> None:
    shown = held(player) if player.alive and not player.actions_only else None
    player.row.held = player.world.registry["things"].number(shown.id) if shown else NOBODY


def on_press(player: Player, buttons: int) -> None:
    if buttons & Button.DROP:
        player.world.faults.call(drop, player, player.controls.slot)


def _give_back(player: Player, slot: int, gear: api.Gear, copy: Copy) -> bool:
    """Into its old slot or another that is free, or else at the player's feet."""
    state = Slots.of(player)
    if free := [each for each in _fitting(gear) if not state.slots[each]]:
        slot = slot if slot in free else free[0]
        state.slots[slot], state.copies[slot] = gear.id, copy
    elif not player.away:
        _lay_down(player, gear.id, copy)
        player.tell(
            tr("Your {name} is back. Your hands are full, so it lies at your feet.", name=gear.name)
        )
    return bool(free) or not player.away


def on_adopt(entity: Entity) -> None:
    if not isinstance(entity, Player):
        return
    state = Slots.of(entity)
    waiting = list(zip_longest(state.dormant_gear, state.dormant_copies[: len(state.dormant_gear)]))
    for slot, gear in enumerate(carried(entity)):
        if state.slots[slot] and not (gear and slot in _fitting(gear)):
            waiting.append(((slot, state.slots[slot]), state.copies[slot]))
            state.slots[slot], state.copies[slot] = "", Copy()
    state.dormant_gear, state.dormant_copies = [], []
    for (slot, id), copy in waiting:
        if not ((gear := _gear(entity, id)) and _give_back(entity, slot, gear, copy or Copy())):
            state.dormant_gear.append((slot, id))
            state.dormant_copies.append(copy or Copy())


def on_dormant_ids(entity: Entity) -> Iterator[str]:
    yield from (id for _, id in Slots.of(entity).dormant_gear) if Slots in entity.states else ()


def on_needed_ids(entity: Entity) -> Iterator[str]:
    if Slots in entity.states:
        yield from Slots.of(entity).slots
        yield from (id for copy in Slots.of(entity).copies for id in copy.branches)
