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
from torchfall.engine import entities, windows
from torchfall.engine.dormant_state import DormantEntity
from torchfall.engine.entity_capture import (
    changed_components,
    changed_fields,
    component_name,
    id_of,
    state_of,
)
from torchfall.engine.entity_restore import create, restore_components, restore_ties, restore_values
from torchfall.engine.entity_state import EntityState
from torchfall.engine.influences import refresh
from torchfall.engine.rooms import push_out_of_walls
from torchfall.engine.state import Entity, Player, World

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


def dormant_names(world: World) -> set[str]:
    """Ids, and the names of components."""
    dormant, awake = world.dormant, world.population.by_id.values()
    names = {each.state.thing for each in dormant.entities.values()}
    names.update(
        name for each in dormant.parts.values() for name in (*each.components, each.hero_class)
    )
    names.update(id for hook in world.hooks.on_dormant_ids for each in awake for id in hook(each))
    names.update(id for id, _ in dormant.tiles.values())
    return (names | {dormant.floor_plan, dormant.difficulty}) - {""}


def put_entities_to_sleep(world: World, chosen: list[Entity], *, withdrawn: bool) -> None:
    """If `withdrawn`, they wait for their author."""
    others = [each for each in world.population.by_id.values() if not isinstance(each, Player)]
    ties = ((each.id, id_of(each.parent), id_of(each.master)) for each in others)
    ids = _with_dependants(first := {each.id for each in chosen}, ties)
    sleepers = [each for each in others if each.id in ids]
    for each in sleepers:
        state = replace(state_of(each), withdrawn=withdrawn and each.id in first)
        world.dormant.entities[each.id] = DormantEntity(state, each.data)
        world.dormant.since = world.tick
    if (target := id_of(world.objective.target)) in ids:
        world.dormant.target = world.objective, target
    for each in sleepers:
        entities.remove(each)


def put_parts_to_sleep(entity: Entity) -> None:
    """Its class if that is no longer defined, and the components that name what is not."""
    registry, parts = entity.world.registry, entity.world.dormant.parts
    changed = changed_components(entity)
    for kind, part in list(entity.components.items()):
        if (name := component_name(kind)) in changed and absent_references(part, registry):
            parts[entity.id].components[name] = changed[name]
            entities.strip(entity, kind)
            usual = [copy.copy(each) for each in entity.definition.components if type(each) is kind]
            entities.fit(entity, usual)
    if isinstance(entity, Player) and entity.hero.id not in registry["classes"]:
        own = {component_name(type(each)) for each in entity.hero.components}
        parts[entity.id].components |= {name: changed[name] for name in own & changed.keys()}
        parts[entity.id].hero_class = parts[entity.id].hero_class or entity.hero.id
        _change_class(entity, registry.find(api.HeroClass, None))


def _change_class(player: Player, hero: api.HeroClass) -> None:
    """What the run has made of its numbers stays, and so does its share of health."""
    health = player.kept_health if player.away else player.health
    earned, share = changed_fields(player), min(1, health / (player.max_health or 1))
    entities.redefine(player, hero)
    for name in earned.keys() & {"max_health", "speed", "touch_damage", "light_radius"}:
        setattr(player, name, earned[name] + player.health_bonus * (name == "max_health"))
    player.kept_health = share * player.max_health
    player.row.health = 0 if player.away else player.kept_health


def _wake_parts(entity: Entity) -> None:
    world = entity.world
    if parts := world.dormant.parts.get(entity.id):
        if isinstance(entity, Player) and parts.hero_class in world.registry["classes"]:
            _change_class(entity, world.registry["classes"][parts.hero_class])
            parts.hero_class = ""
        if not parts.hero_class:
            parts.components = restore_components(entity, parts.components)
    for hook in world.hooks.on_adopt:
        hook(entity)
    refresh(entity)


def _can_wake(world: World, state: EntityState, running: Collection[str]) -> bool:
    definition = world.registry["things"].get(state.thing)
    is_defined = definition is not None and not isinstance(definition, api.HeroClass)
    return state.character is not None or (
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
        ((each.id, each.parent, each.master) for each in states if each.character is None),
    )
    waking = [each for each in states if each.id not in staying]
    for state in waking:
        call(bring_in, state)
    for state in waking:
        if entity := world.population.by_id.get(state.id):
            call(restore_ties, entity, state)


def _wake_tiles(world: World) -> None:
    """A tile that has been painted over meanwhile does not come back."""
    known, changed = world.registry["tiles"], set()
    for (room, row, column), (id, stand_in) in list(world.dormant.tiles.items()):
        if id in known:
            del world.dormant.tiles[room, row, column]
            if world.rooms[room].tiles[row, column] == stand_in:
                world.rooms[room].tiles[row, column] = known.number(id)
                changed.add(room)
    for room in changed:
        push_out_of_walls(world.rooms[room])


def wake(world: World, running: Collection[str], call: Call) -> None:
    """All that is defined again. `running` has the names of the mods that run."""
    dormant, registry = world.dormant, world.registry
    _wake_tiles(world)
    windows.follow_mods(world, running)
    _wake_entities(world, running, call)
    world.verdict_waits = False
    for entity in list(world.population.by_id.values()):
        if (entity.states or entity.id in dormant.parts) and not entity.removed:
            call(_wake_parts, entity)
    if dormant.target and (target := world.entity(dormant.target[1])):
        if world.objective is dormant.target[0]:
            world.objective = replace(world.objective, target=target)
        dormant.target = None
    if dormant.floor_plan in registry["floor_plans"]:
        world.layout.definition, dormant.floor_plan = (
            registry["floor_plans"][dormant.floor_plan],
            "",
        )
    if dormant.difficulty in world.current_mode.difficulties:
        world.difficulty, dormant.difficulty = dormant.difficulty, ""
