"""Finds the entities that have a component."""

from typing import cast

from torchfall.api.entity import AnyComponent
from torchfall.engine.periods import LOOK_TICKS
from torchfall.engine.state import Entity, World


def having(world: World, component: type[AnyComponent]) -> list[tuple[Entity, AnyComponent]]:
    """Those in occupied rooms, each with its own copy."""
    return [
        (entity, cast(AnyComponent, entity.components[component]))
        for entity in world.population.by_component.get(component, {}).values()
        if entity.room.players
    ]


def looked_at(world: World, component: type[AnyComponent]) -> list[tuple[Entity, AnyComponent]]:
    """As `having` on every `LOOK_TICKS`th tick, and none on the others."""
    return [] if world.tick % LOOK_TICKS else having(world, component)
