"""Carries a run over to a new registry, after mods have been loaded, changed or stopped.

Entities take on their new definitions, and those whose definition is gone are removed. The
handlers and timers of replaced code are dropped, and its behaviours start again.
"""

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.sim import statuses
from torchfall.sim.bus import is_gone
from torchfall.sim.entity import SimEntity
from torchfall.sim.player import SimPlayer
from torchfall.sim.population import behaviour_of
from torchfall.sim.world import World


def adopt(world: World, registry: Registry) -> None:
    tile_layers, mode = world.tile_layers, world.rules
    world.use(registry)
    world.bus.prune()
    floor = world.layout
    floor.registry = registry
    floor.definition = registry["floor_plans"].get(floor.definition.id, floor.definition)
    if (world.tile_layers[: len(tile_layers)] != tile_layers).any():
        for room in world.built:
            room.update_solid()
    for entity in list(world.population.by_id.values()):
        if not entity.removed:
            world.faults.call(_carry_over, entity, registry)
    world.rules = registry["modes"].get(mode.id, mode)
    if mode.id not in registry["modes"]:
        world.outcome = world.outcome or "lost"
    elif is_gone(mode.setup):
        world.faults.call(world.rules.setup, world)


def _carry_over(entity: SimEntity, registry: Registry) -> None:
    world, old = entity.world, entity.definition
    new = registry[old.kind].get(old.id)
    if isinstance(entity, SimPlayer):
        new = new or registry.find(api.HeroClass, None)
        entity.gear = [gear and registry[gear.kind].get(gear.id) for gear in entity.gear]
        if entity.menu and is_gone(entity.menu.chosen):
            entity.menu = None
        if entity.cursor and is_gone(entity.cursor.chosen):
            entity.cursor = None
    elif new is None:
        entity.remove()
        return
    entity.listeners.prune()
    for name, status in list(entity.statuses.items()):
        if name in registry["status_effects"]:
            status.definition = registry["status_effects"][name]
        else:
            statuses.end(entity, name)
    if new != old:
        world.population.redefine(entity, new)
    entity.refresh()
    if is_gone(world.behaviours.of(entity)):
        entity.behave(behaviour_of(entity))


def withdraw(world: World, author: str) -> None:
    """Take back what a mod that ran wild has put into the world."""
    for entity in list(world.population.by_id.values()):
        if entity.author == author:
            entity.remove()
    world.shots.withdraw(author)
    world.bus.withdraw(author)
