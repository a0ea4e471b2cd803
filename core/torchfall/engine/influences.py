"""What influences an entity: its definition and what mechanics add, such as gear that it carries.

Their bonuses make its stats, and their handlers hear the events that name it.
"""

from collections.abc import Mapping

from torchfall import api
from torchfall.api.fields import FASTEST
from torchfall.content.assembly import HandlerList
from torchfall.engine.state import Entity, Handler, Influence, Influenced, Player
from torchfall.engine.stats import stat, summed, value_with
from torchfall.engine.targeting import refresh_sides

_NOTHING = Influenced({}, {}, {})
_HITS = frozenset((api.Damage, api.Damaged))
OWN_STATS = "speed", "vulnerability", "max_health"
"""Their bases are the entity's own, and may have been set."""


def _own_bonuses(entity: Entity) -> Mapping[str, api.Bonus]:
    return entity.hero.stats if isinstance(entity, Player) else {}


def _lasting(entity: Entity) -> list[Influence]:
    is_loose = isinstance(entity.definition, api.Gear | api.Relic)  # its handlers are a carrier's
    found = [] if is_loose else [Influence(entity.definition, _own_bonuses(entity))]
    for hook in entity.world.hooks.on_influences if entity.states else ():
        found += hook(entity)
    return found


def _passing(entity: Entity) -> list[Influence]:
    hooks = entity.world.hooks.on_passing_influences if entity.states else ()
    return [each for hook in hooks for each in hook(entity)]


def influences_of(entity: Entity) -> list[Influence]:
    return _lasting(entity) + _passing(entity)


def _combined(entity: Entity, base: Influenced, more: list[Influence]) -> Influenced:
    if not more:
        return base
    added: dict[type[api.Event], list[tuple[api.Content, Handler]]] = {}
    for influence in (each for each in more if each.listens):
        definition = influence.definition
        for event, handlers in getattr(definition, "on", {}).items():
            added.setdefault(event, []).extend((definition, h) for h in HandlerList.of(handlers))
        for hook in entity.world.hooks.on_handlers if hasattr(definition, "triggers") else ():
            for event, handler in hook(influence):
                added.setdefault(event, []).append((definition, handler))
    joined = {event: base.handlers.get(event, []) + each for event, each in added.items()}
    return Influenced(
        base.bonuses | summed(more, base.bonuses),
        {each.definition.id: each for each in reversed(more)} | base.by_id,
        base.handlers | joined if joined else base.handlers,
    )


def _lasting_sum(entity: Entity) -> Influenced:
    """Most have no influence but their definition, and then all of one kind share this."""
    shared, definition = entity.world.population.influenced, entity.definition
    if entity.states:
        return _combined(entity, _NOTHING, _lasting(entity))
    if (known := shared.get(definition.id)) is None or known[0] is not definition:
        known = shared[definition.id] = definition, _combined(entity, _NOTHING, _lasting(entity))
    return known[1]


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
    entity.lasting = None
    refresh_passing(entity)


def refresh_passing(entity: Entity) -> None:
    """The same, for much less, if only its passing influences or its own stats have changed."""
    if entity.lasting is None:
        entity.lasting = _lasting_sum(entity)
        entity.stats = {}
    passing, row, stale = _passing(entity), entity.row, entity.passing_stats
    entity.bonuses, entity.influences, entity.handlers = _combined(entity, entity.lasting, passing)
    entity.passing_stats = tuple([name for each in passing for name in each.bonuses])
    for name in stale + entity.passing_stats + OWN_STATS if entity.stats else ():
        entity.stats.pop(name, None)
    if entity.bonuses:
        row.speed, row.damage_factor = stat(entity, "speed"), stat(entity, "damage")
        row.vulnerability = stat(entity, "vulnerability")
    else:  # as for most of a floor's furniture
        row.speed, row.damage_factor = min(entity.own_speed, FASTEST), 1
        row.vulnerability = entity.own_vulnerability
    if row.max_health and (entity.health_bonus or "max_health" in entity.bonuses):
        _refresh_max_health(entity)
    listened = entity.listeners.by_event
    row.watched = not (_HITS.isdisjoint(entity.handlers) and _HITS.isdisjoint(listened))
    refresh_sides(entity)
    if isinstance(entity, Player):
        for hook in entity.world.hooks.on_refresh:
            hook(entity)
