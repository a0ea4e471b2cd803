"""Makes state dormant while its definition is absent, and wakes it when that is back.

A dormant entity is out of the world, as is all that is attached to it or serves it. It is saved
with the others, and is left behind with its floor. Neither going nor coming back is an event.
"""

import copy
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from torchfall import api
from torchfall.content.validation import absent_references
from torchfall.protocol.controls import ITEM_SLOTS, WEAPON_SLOTS
from torchfall.sim import statuses
from torchfall.sim.dormant import DormantEntity
from torchfall.sim.entity import SimEntity
from torchfall.sim.entity_capture import (
    changed_components,
    changed_fields,
    component_name,
    id_of,
    state_of,
    status_state,
)
from torchfall.sim.entity_restore import (
    create,
    restore_components,
    restore_status,
    restore_ties,
    restore_values,
)
from torchfall.sim.entity_state import EntityState
from torchfall.sim.player import SimPlayer
from torchfall.sim.world import World

Call = Callable[..., object]
"""Calls its first argument with the others, and decides what an error in that costs."""


def _with_dependants(ids: Iterable[int], ties: Iterable[tuple[int, int, int]]) -> set[int]:
    """`ties` has each entity's id, its parent's and its master's."""
    dependants = defaultdict[int, list[int]](list)
    for id, parent, master in ties:
        dependants[parent].append(id)
        dependants[master].append(id)
    found = list(ids)
    for id in found:
        found += dependants.pop(id, ())
    return set(found)


def put_entities_to_sleep(world: World, entities: list[SimEntity], *, withdrawn: bool) -> None:
    """If `withdrawn`, they wait for their author. A status's prop goes by its status instead."""
    props = {each.prop for holder in world.afflicted.values() for each in holder.statuses.values()}
    chosen = {each.id for each in entities if each not in props}
    others = [each for each in world.population.by_id.values() if type(each) is not SimPlayer]
    ties = ((each.id, id_of(each.parent), id_of(each.master)) for each in others)
    ids = _with_dependants(chosen, ties)
    sleepers = [each for each in others if each.id in ids]
    for each in sleepers:
        state = replace(state_of(each), withdrawn=withdrawn and each.id in chosen)
        world.dormant.entities[each.id] = DormantEntity(state, each.data)
    if (target := id_of(world.objective.target)) in ids:
        world.dormant.target = world.objective, target
    for each in sleepers if withdrawn else (*sleepers, *entities):
        each.remove()


def put_parts_to_sleep(entity: SimEntity) -> None:
    """Those of its status effects, components, gear and class that are no longer defined."""
    world, registry, parts = entity.world, entity.world.registry, entity.world.dormant.parts
    for name, status in list(entity.statuses.items()):
        if name not in registry["status_effects"]:
            parts[entity.id].statuses.append(replace(status_state(status), prop=0))
            statuses.end(entity, name)
    changed = changed_components(entity)
    for kind, part in list(entity.components.items()):
        if (name := component_name(kind)) in changed and absent_references(part, registry):
            parts[entity.id].components[name] = changed[name]
            world.population.strip(entity, kind)
            usual = [copy.copy(each) for each in entity.definition.components if type(each) is kind]
            world.population.fit(entity, usual)
    if isinstance(entity, SimPlayer):
        for slot, gear in enumerate(entity.gear):
            if gear and gear.id not in registry[gear.kind]:
                parts[entity.id].gear.append((slot, gear.id))
                entity.gear[slot] = None
        if entity.hero.id not in registry["classes"]:
            own = {component_name(type(each)) for each in entity.hero.components}
            parts[entity.id].components |= {name: changed[name] for name in own & changed.keys()}
            parts[entity.id].hero_class = parts[entity.id].hero_class or entity.hero.id
            _change_class(entity, registry.find(api.HeroClass, None))


def _change_class(player: SimPlayer, hero: api.HeroClass) -> None:
    """What the run has made of its numbers stays, and so do its shares of health and energy."""
    earned, share = changed_fields(player), min(1, player.kept_health / (player.max_health or 1))
    energy = player.energy / (player.hero.energy or 1)
    player.world.population.redefine(player, hero)
    player.energy = energy * hero.energy
    for name in earned.keys() & {"max_health", "speed", "touch_damage", "light_radius"}:
        setattr(player, name, earned[name])
    player.kept_health = share * player.max_health


def _give_back(player: SimPlayer, slot: int, gear: api.Gear) -> bool:
    """Into its old slot or another that is free, or else at the player's feet."""
    fitting = WEAPON_SLOTS if isinstance(gear, api.Weapon) else ITEM_SLOTS
    if free := [each for each in fitting if player.gear[each] is None]:
        player.gear[slot if slot in free else free[0]] = gear
    elif not player.away:
        player.place.spawn(gear.id, player.x, player.y)
        player.tell(f"Your {gear.name} is back. Your hands are full, so it lies at your feet.")
    return bool(free) or not player.away


def wake_parts(entity: SimEntity) -> None:
    registry = entity.world.registry
    if not (parts := entity.world.dormant.parts.get(entity.id)):
        return
    if isinstance(entity, SimPlayer):
        if parts.hero_class in registry["classes"]:
            _change_class(entity, registry["classes"][parts.hero_class])
            parts.hero_class = ""
        for slot, id in list(parts.gear):
            gear = registry["things"].get(id)
            if isinstance(gear, api.Gear) and _give_back(entity, slot, gear):
                parts.gear.remove((slot, id))
    if not parts.hero_class:
        parts.components = restore_components(entity, parts.components)
    for status in [each for each in parts.statuses if each.id in registry["status_effects"]]:
        parts.statuses.remove(status)
        if status.id not in entity.statuses:
            restore_status(entity, status)
    entity.refresh()


def _can_wake(world: World, state: EntityState, running: Collection[str]) -> bool:
    definition = world.registry["things"].get(state.thing)
    is_defined = definition is not None and not isinstance(definition, api.HeroClass)
    return bool(state.character) or (
        is_defined and (not state.withdrawn or state.author in running)
    )


def _wake_entities(world: World, running: Collection[str], call: Call) -> None:
    def bring_in(state: EntityState) -> None:
        entity = create(world, state)
        entity.data = dormant.pop(state.id).data
        restore_values(entity, state)

    dormant = world.dormant.entities
    states = [dormant[id].state for id in sorted(dormant)]
    staying = _with_dependants(
        (each.id for each in states if not _can_wake(world, each, running)),
        ((each.id, each.parent, each.master) for each in states if not each.character),
    )
    waking = [each for each in states if each.id not in staying]
    for state in waking:
        call(bring_in, state)
    for state in waking:
        if entity := world.entity(state.id):
            call(restore_ties, entity, state)


def _wake_tiles(world: World) -> None:
    """A tile that has been painted over meanwhile does not come back."""
    known, changed = world.registry["tiles"], set()
    for (room, row, column), (id, stand_in) in list(world.dormant.tiles.items()):
        if id in known:
            del world.dormant.tiles[room, row, column]
            if world.built[room].tiles[row, column] == stand_in:
                world.built[room].tiles[row, column] = known.number(id)
                changed.add(room)
    for room in changed:
        world.built[room].update_solid()
        for entity in world.built[room].members.values():
            entity.move_to(entity.x, entity.y)


def wake(world: World, running: Collection[str], call: Call) -> None:
    """All that is defined again. `running` has the names of the mods that run."""
    dormant, registry = world.dormant, world.registry
    _wake_tiles(world)
    _wake_entities(world, running, call)
    for id in list(dormant.parts):
        if entity := world.entity(id):
            call(wake_parts, entity)
    if dormant.target and (target := world.entity(dormant.target[1])):
        if world.objective is dormant.target[0]:
            world.objective = replace(world.objective, target=target)
        dormant.target = None
    if dormant.floor_plan in registry["floor_plans"]:
        world.layout.definition, dormant.floor_plan = (
            registry["floor_plans"][dormant.floor_plan],
            "",
        )
    if dormant.difficulty in world.rules.difficulties:
        world.set_difficulty(dormant.difficulty)
        dormant.difficulty = ""
