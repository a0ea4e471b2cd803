"""Carries a run over to a new registry, after mods have been loaded, changed or stopped.

Entities take on their new definitions, and what has none lies dormant. Wherever the run holds a
function of replaced code, `renew` gives the one to take its place, or none. Behaviours start again.
"""

from collections import Counter
from collections.abc import Callable, Collection

from torchfall.content.registry import Registry
from torchfall.engine import behaviours, dormancy, entities, windows
from torchfall.engine.bus import Renew, is_gone
from torchfall.engine.influences import refresh, refresh_passing
from torchfall.engine.rooms import update_solid
from torchfall.engine.setup_guard import keeping_state
from torchfall.engine.shots import withdraw_shots
from torchfall.engine.state import Behaviour, Entity, Player, World
from torchfall.engine.worlds import use_content

FLOOD = 64  # more of one thing than this, from a mod that was running wild, is not kept


def adopt(
    world: World,
    registry: Registry,
    running: Collection[str],
    join: Callable[[], None],
    renew: Renew,
) -> None:
    """`running` has the names of the mods that run. `join` has the new ones set their handlers."""
    given = {
        entity: each.behaviour
        for id, each in world.behaviours.running.items()
        if each.behaviour != behaviours.usual_behaviour(entity := world.population.by_id[id])
    }
    _take_on_content(world, registry, running)
    join()
    world.bus.renew(renew)
    windows.renew_callbacks(world, renew)
    for entity in list(world.population.by_id.values()):
        _renew_entity(entity, given.get(entity), renew)


def _take_on_content(world: World, registry: Registry, running: Collection[str]) -> None:
    tile_layers, mode = world.registry.tile_layers, world.current_mode
    use_content(world, registry)
    floor = world.layout
    floor.definition = registry["floor_plans"].get(floor.definition.id, floor.definition)
    if (registry.tile_layers[: len(tile_layers)] != tile_layers).any():
        for room in world.rooms:
            update_solid(room)
    things = [each for each in world.population.by_id.values() if not isinstance(each, Player)]
    undefined = [
        each for each in things if each.definition.id not in registry[each.definition.kind]
    ]
    dormancy.put_entities_to_sleep(world, undefined, withdrawn=False)
    for entity in list(world.population.by_id.values()):
        if not entity.removed:
            world.faults.call(_carry_over, entity, registry)
    dormancy.wake(world, running, world.faults.call)
    if not is_gone(mode.setup) and mode.setup not in world.bus.setups_done:
        world.bus.setups_done.append(mode.setup)
    is_done = world.current_mode.setup in world.bus.setups_done
    if is_gone(mode.setup) and not (world.lacks_its_mode or is_done):
        with keeping_state(world):
            world.faults.call(world.current_mode.setup, world)


def _carry_over(entity: Entity, registry: Registry) -> None:
    dormancy.put_parts_to_sleep(entity)
    if (new := registry[entity.definition.kind][entity.definition.id]) != entity.definition:
        entities.redefine(entity, new)
    refresh(entity)
    running = entity.world.behaviours.running.get(entity.id)
    if running and is_gone(running.behaviour):
        behaviours.start(entity, behaviours.usual_behaviour(entity))


def _renew_entity(entity: Entity, given: Behaviour | None, renew: Renew) -> None:
    """`given` is what it was made to do before the reload, in place of its usual behaviour."""
    if entity.listeners.by_event:
        entity.listeners.renew(renew)
        refresh_passing(entity)
    if isinstance(entity, Player):
        if (menu := entity.menu) and is_gone(menu.chosen):
            chosen = renew(menu.chosen)
            entity.menu = menu._replace(chosen=chosen) if chosen else None
        if (cursor := entity.cursor) and is_gone(cursor.chosen):
            chosen = renew(cursor.chosen)
            entity.cursor = cursor._replace(chosen=chosen) if chosen else None
    running = entity.world.behaviours.running.get(entity.id)
    is_as_usual = running is None or running.behaviour == behaviours.usual_behaviour(entity)
    if given and is_as_usual and (behaviour := renew(given) if is_gone(given) else given):
        behaviours.start(entity, behaviour)


def withdraw(world: World, author: str, last_calm_id: int) -> None:
    """Take out of the world what a mod that is stopped has put there, until it runs again.

    A flood is removed for good: what filled its allowance, or came at once after `last_calm_id`.
    """
    spawned = [each for each in world.population.by_id.values() if each.author == author]
    is_full = len(spawned) >= entities.MOST_OF_A_MOD
    suspects = [each for each in spawned if each.id > last_calm_id or is_full]
    counts = Counter(each.definition.id for each in suspects)
    for entity in (each for each in suspects if counts[each.definition.id] > FLOOD):
        entities.remove(entity)
    dormancy.put_entities_to_sleep(world, [e for e in spawned if not e.removed], withdrawn=True)
    withdraw_shots(world, author)
    world.bus.withdraw(author)
