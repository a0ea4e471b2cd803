"""What influences an entity: its definition and what mechanics add, such as gear that it carries.

Their bonuses make its stats, and their handlers hear the events that name it.
"""

from torchfall import api
from torchfall.api.fields import FASTEST
from torchfall.content.assembly import HandlerList
from torchfall.engine.state import Entity, Influence, Player
from torchfall.engine.stats import stat, summed, value_with
from torchfall.engine.targeting import refresh_sides


def influences_of(entity: Entity) -> list[Influence]:
    is_loose = isinstance(entity.definition, api.Gear | api.Relic)  # its handlers are a carrier's
    found = [] if is_loose else [Influence(entity.definition, {})]
    for hook in entity.world.hooks.on_influences if entity.states else ():
        found += hook(entity)
    return found


def _index_handlers(entity: Entity, influences: list[Influence]) -> None:
    entity.handlers = {}
    index = entity.handlers
    for influence in (each for each in influences if each.listens):
        definition = influence.definition
        for event, handlers in getattr(definition, "on", {}).items():
            index.setdefault(event, []).extend((definition, h) for h in HandlerList.of(handlers))
        for hook in entity.world.hooks.on_handlers if hasattr(definition, "triggers") else ():
            for event, handler in hook(influence):
                index.setdefault(event, []).append((definition, handler))


def _refresh_max_health(entity: Entity) -> None:
    """What it gains of its maximum, it also gains of health."""
    row, full = entity.row, value_with(entity, "max_health", entity.bonuses)
    gain = full - row.max_health
    entity.health_bonus = entity.health_bonus + gain if "max_health" in entity.bonuses else 0
    row.max_health, row.health = full, row.health and min(row.health + max(0, gain), full)
    if isinstance(entity, Player) and entity.away and entity.kept_health:
        entity.kept_health = min(entity.kept_health + max(0, gain), full)


def refresh(entity: Entity) -> None:
    """Bring its stats and handlers up to date, and the columns that depend on them or its team."""
    influences, row = influences_of(entity), entity.row
    entity.bonuses, entity.stats = summed(influences), {}
    entity.influences = {each.definition.id: each for each in reversed(influences)}
    _index_handlers(entity, influences)
    if entity.bonuses:
        row.speed, row.damage_factor = stat(entity, "speed"), stat(entity, "damage")
        row.vulnerability = stat(entity, "vulnerability")
    else:  # as for most of a floor's furniture
        row.speed, row.damage_factor = min(entity.own_speed, FASTEST), 1
        row.vulnerability = entity.own_vulnerability
    if row.max_health and (entity.health_bonus or "max_health" in entity.bonuses):
        _refresh_max_health(entity)
    heard = entity.handlers.keys() | entity.listeners.by_event.keys()
    row.watched = api.Damage in heard or api.Damaged in heard
    refresh_sides(entity)
    if isinstance(entity, Player):
        for hook in entity.world.hooks.on_refresh:
            hook(entity)
