"""Delivers the queued events: to the entities that one names, and then to the game's handlers."""

from msgspec.structs import astuple

from torchfall import api
from torchfall.api.builds import Perk
from torchfall.engine.bus import MAX_EVENTS_PER_TICK
from torchfall.engine.chains import extended
from torchfall.engine.state import Entity, World

_HITS = api.Damage, api.Damaged


def _named(world: World, event: api.Event) -> list[Entity]:
    """Each once."""
    kinds, values, found = (world.classes.entity, world.classes.player), [*astuple(event)], []
    for value in values:
        if type(value) in kinds and value not in found:
            found.append(value)
        elif type(value) is dict:
            values += [each for each in value.values() if type(each) in kinds]
    return found


def _hear(entity: Entity, event: api.Event) -> None:
    world, bus, index, kind = entity.world, entity.world.bus, entity.handlers, type(event)
    chain, cause, bus.actor = bus.chain, bus.cause, entity.answerable.row.id
    is_a_hit, is_a_filter = kind in _HITS, isinstance(event, api.Filter)
    for influence, handler in index.get(kind, ()):
        # An earlier handler may have cured the status effect, or taken the gear away.
        now = entity.handlers
        if now is not index and not any(each is influence for each, _ in now.get(kind, ())):
            continue
        links = not is_a_filter and isinstance(influence, Perk)
        if (longer := extended(world, influence.id) if links else chain) is None:
            continue
        if is_a_hit:  # or else a handler that adds to one weapon's hits would answer its own
            bus.cause = "" if isinstance(influence, api.Weapon) else influence.id
        elif influence is entity.definition:
            bus.cause = entity.spawned_by or influence.id
        else:
            bus.cause = entity.causes.get(influence.id) or influence.id
        bus.chain = longer
        world.faults.call(handler, entity, event)
        bus.chain, bus.cause = chain, cause
    for listener in entity.listeners.of(type(event)) if entity.listeners.by_event else ():
        world.faults.call(listener, event)


def is_heard(kind: type[api.Event], entity: Entity, other: Entity | None = None) -> bool:
    """Whether an event that names these would have a handler, and so is worth making."""
    return (
        kind in entity.world.bus.listeners.by_event
        or kind in entity.handlers
        or kind in entity.listeners.by_event
        or (other is not None and is_heard(kind, other))
    )


def deliver(world: World, event: api.Event) -> None:
    """Run an event's handlers now."""
    bus, actor, kind = world.bus, world.bus.actor, type(event)
    for entity in _named(world, event):
        if kind in entity.handlers or kind in entity.listeners.by_event:
            _hear(entity, event)
    if kind in bus.listeners.by_event:
        bus.actor = 0
        for handler in bus.listeners.of(kind):
            world.faults.call(handler, event)
    bus.actor = actor


def deliver_queued(world: World) -> None:
    """A chain of events that will not end goes on in the next tick."""
    bus = world.bus
    for _ in range(2 * MAX_EVENTS_PER_TICK):
        if not bus.queue:
            break
        event, then, author, cause, bus.chain, bus.actor = bus.queue.popleft()
        if author in world.faults.floods:
            continue  # or the mods that listen would pay for another's flood
        deliver(world, event)
        if then and not (isinstance(event, api.Filter) and event.cancelled):
            bus.call_as(cause, then, event)
    bus.emitted = bus.chain = bus.actor = 0
