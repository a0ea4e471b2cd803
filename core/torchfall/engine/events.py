"""Delivers the queued events: to the entities that one names, and then to the game's handlers."""

from torchfall import api
from torchfall.api.builds import Perk
from torchfall.engine.bus import MAX_EVENTS_PER_TICK
from torchfall.engine.chains import extended
from torchfall.engine.state import Entity, World


def _named(event: api.Event) -> list[object]:
    values = [getattr(event, name) for name in event.__struct_fields__]
    return values + [each for value in values if type(value) is dict for each in value.values()]


def _cause_in(entity: Entity, influence: api.Content, event: api.Event) -> str:
    """Of what the handlers of that definition deal."""
    if isinstance(event, api.Damage | api.Damaged):
        # Or else a handler that adds to one weapon's hits would answer its own without end.
        return "" if isinstance(influence, api.Weapon) else influence.id
    given_by = (
        entity.spawned_by if influence is entity.definition else entity.causes.get(influence.id)
    )
    return given_by or influence.id


def _hear(entity: Entity, event: api.Event) -> None:
    world, bus, index = entity.world, entity.world.bus, entity.handlers
    for influence, handler in index.get(type(event), ()):
        # An earlier handler may have cured the status effect, or taken the gear away.
        now = entity.handlers
        if now is not index and not any(each is influence for each, _ in now.get(type(event), ())):
            continue
        before = bus.chain
        links = isinstance(influence, Perk) and not isinstance(event, api.Filter)
        if (chain := extended(world, influence.id) if links else before) is not None:
            bus.chain = chain
            bus.call_as(_cause_in(entity, influence, event), handler, entity, event)
            bus.chain = before
    for listener in entity.listeners.of(type(event)):
        world.faults.call(listener, event)


def deliver(world: World, event: api.Event) -> None:
    """Run an event's handlers now."""
    kinds = world.classes.entity, world.classes.player
    for entity in dict.fromkeys(each for each in _named(event) if type(each) in kinds):
        assert isinstance(entity, Entity)
        _hear(entity, event)
    for handler in world.bus.listeners.of(type(event)):
        world.faults.call(handler, event)


def deliver_queued(world: World) -> None:
    """A chain of events that will not end goes on in the next tick."""
    bus = world.bus
    for _ in range(2 * MAX_EVENTS_PER_TICK):
        if not bus.queue:
            break
        event, then, author, cause, bus.chain = bus.queue.popleft()
        if author in world.faults.floods:
            continue  # or the mods that listen would pay for another's flood
        deliver(world, event)
        if then and not (isinstance(event, api.Filter) and event.cancelled):
            bus.call_as(cause, then, event)
    bus.emitted = bus.chain = 0
