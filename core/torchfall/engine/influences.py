"""What influences an entity: its definition and what mechanics add, such as gear that it carries.

Their factors go into its columns, and their handlers hear the events that name it.
"""

import math

from torchfall import api
from torchfall.api.fields import FASTEST
from torchfall.engine.state import Entity, Influence, Player
from torchfall.engine.targeting import refresh_sides

MOST_FACTOR = 100


def influences_of(entity: Entity) -> list[Influence]:
    found: list[Influence] = [] if isinstance(entity.definition, api.Gear) else [entity.definition]
    for hook in entity.world.hooks.on_influences if entity.states else ():
        found += hook(entity)
    return found


def _product(influences: list[Influence], factor: str) -> float:
    return min(math.prod(float(getattr(each, factor, 1)) for each in influences), MOST_FACTOR)


def refresh(entity: Entity) -> None:
    """Bring the columns that depend on its influences, handlers and team up to date."""
    influences, row = influences_of(entity), entity.row
    row.speed = min(entity.own_speed * _product(influences, "speed_factor"), FASTEST)
    row.damage_factor = _product(influences, "damage_factor")
    row.vulnerability = entity.own_vulnerability * _product(influences, "vulnerability")
    heard = {*entity.listeners.by_event, *(event for each in influences for event in each.on)}
    row.watched = api.Damage in heard or api.Damaged in heard
    refresh_sides(entity)
    if isinstance(entity, Player):
        for hook in entity.world.hooks.on_refresh:
            hook(entity)
