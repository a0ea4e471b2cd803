"""Status effects: how they begin, wear on and end."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND, ticks

if TYPE_CHECKING:
    from torchfall.sim.entity import SimEntity
    from torchfall.sim.world import World

STATUS_DAMAGE_TICKS = 30


@dataclass
class Status:
    definition: api.StatusEffect
    ticks_left: int
    source: api.Entity | None
    prop: api.Entity | None
    age: int = 0
    """Ticks since it last dealt its damage."""
    cause: str = ""
    """What has given it, as in `Damaged`."""


def begin(entity: SimEntity, name: str, source: api.Entity | None, cause: str) -> None:
    definition: api.StatusEffect = entity.world.registry["status_effects"][name]
    if status := entity.statuses.get(name):
        status.ticks_left, status.cause = ticks(definition.seconds), cause
        status.source = source or status.source
    elif entity.alive:
        prop = entity.place.spawn(definition.prop, entity.x, entity.y) if definition.prop else None
        if prop:
            prop.attach(entity)
        entity.statuses[name] = Status(
            definition, ticks(definition.seconds), source, prop, 0, cause
        )
        entity.world.afflicted[entity.id] = entity
        entity.refresh()


def end(entity: SimEntity, name: str) -> None:
    if prop := entity.statuses.pop(name).prop:
        prop.remove()
    if not entity.statuses:
        entity.world.afflicted.pop(entity.id, None)
    entity.refresh()


def wear_on(world: World) -> None:
    for entity in [each for each in world.afflicted.values() if each.place.players and each.alive]:
        for name, status in list(entity.statuses.items()):
            status.age = (status.age + 1) % STATUS_DAMAGE_TICKS
            status.ticks_left -= 1
            effect = status.definition
            if effect.damage_per_second and (status.age == 0 or status.ticks_left <= 0):
                seconds = (status.age or STATUS_DAMAGE_TICKS) / TICKS_PER_SECOND
                amount = effect.damage_per_second * seconds
                cause, kind = status.cause or name, effect.damage_type
                world.combat.queue(entity, amount, kind, status.source, (0, 0), "", cause, name)
            if status.ticks_left <= 0:
                end(entity, name)
