"""Carries a run over to a new registry, after mods have been loaded, changed or stopped.

Entities take on their new definitions, and what has none lies dormant. The handlers and timers of
replaced code are dropped, and its behaviours start again.
"""

from collections import Counter
from collections.abc import Collection

from torchfall.content.registry import Registry
from torchfall.sim import dormancy
from torchfall.sim.bus import is_gone
from torchfall.sim.entity import SimEntity
from torchfall.sim.player import SimPlayer
from torchfall.sim.population import MOST_OF_A_MOD, behaviour_of
from torchfall.sim.setup_guard import keeping_state
from torchfall.sim.world import World

FLOOD = 64  # more of one thing than this, from a mod that was running wild, is not kept


def adopt(world: World, registry: Registry, running: Collection[str]) -> None:
    """`running` has the names of the mods that run."""
    tile_layers, mode = world.tile_layers, world.rules
    world.use(registry)
    world.rules = registry["modes"].get(mode.id, mode)
    world.bus.prune()
    floor = world.layout
    floor.registry = registry
    floor.definition = registry["floor_plans"].get(floor.definition.id, floor.definition)
    if (world.tile_layers[: len(tile_layers)] != tile_layers).any():
        for room in world.built:
            room.update_solid()
    entities = world.population.by_id.values()
    undefined = [
        each for each in entities if each.definition.id not in registry[each.definition.kind]
    ]
    things = [each for each in undefined if not isinstance(each, SimPlayer)]
    dormancy.put_entities_to_sleep(world, things, withdrawn=False)
    for entity in list(entities):
        if not entity.removed:
            world.faults.call(_carry_over, entity, registry)
    dormancy.wake(world, running, world.faults.call)
    if is_gone(mode.setup) and not world.lacks_its_mode:
        with keeping_state(world):
            world.faults.call(world.rules.setup, world)


def _carry_over(entity: SimEntity, registry: Registry) -> None:
    dormancy.put_parts_to_sleep(entity)
    world, old = entity.world, entity.definition
    if isinstance(entity, SimPlayer):
        entity.gear = [gear and registry[gear.kind][gear.id] for gear in entity.gear]
        if entity.menu and is_gone(entity.menu.chosen):
            entity.menu = None
        if entity.cursor and is_gone(entity.cursor.chosen):
            entity.cursor = None
    entity.listeners.prune()
    for name, status in entity.statuses.items():
        status.definition = registry["status_effects"][name]
    if (new := registry[old.kind][old.id]) != old:
        world.population.redefine(entity, new)
    entity.refresh()
    if is_gone(world.behaviours.of(entity)):
        entity.behave(behaviour_of(entity))


def withdraw(world: World, author: str, last_calm_id: int) -> None:
    """Take out of the world what a mod that is stopped has put there, until it runs again.

    A flood is removed for good: what filled its allowance, or came at once after `last_calm_id`.
    """
    spawned = [each for each in world.population.by_id.values() if each.author == author]
    suspects = [each for each in spawned if each.id > last_calm_id or len(spawned) >= MOST_OF_A_MOD]
    counts = Counter(each.definition.id for each in suspects)
    for entity in (each for each in suspects if counts[each.definition.id] > FLOOD):
        entity.remove()
    dormancy.put_entities_to_sleep(world, [e for e in spawned if not e.removed], withdrawn=True)
    world.shots.withdraw(author)
    world.bus.withdraw(author)
