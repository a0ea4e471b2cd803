"""Status effects: how they begin, wear on and end. One with no definition stands still."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.engine import entities
from torchfall.engine.events import is_heard
from torchfall.engine.hits import HitRequest, queue_hit
from torchfall.engine.influences import refresh_passing
from torchfall.engine.marks import DERIVED, SAVED
from torchfall.engine.state import Entity, Influence, MechanicState, Player, World
from torchfall.engine.stats import influence_of, stat
from torchfall.protocol.catalog import Text
from torchfall.protocol.messages import Count

DAMAGE_TICKS = 30


class Status(Struct, omit_defaults=True):
    """One effect on one entity. `source` and `prop` are entities' ids."""

    id: str
    ticks_left: Count
    age: Count = 0
    """Ticks since it last dealt its damage."""
    source: int = 0
    prop: int = 0
    cause: Text = ""
    """What has given it, as in `Damaged`."""


class Statuses(MechanicState):
    """Those of one entity."""

    in_character = False
    statuses: Annotated[list[Status], SAVED] = []


class Afflicted(MechanicState):
    """The ids of a world's entities that have any, in the order in which they got their first."""

    ids: Annotated[dict[int, None], DERIVED] = {}


def statuses_of(entity: Entity) -> list[Status]:
    return Statuses.of(entity).statuses if Statuses in entity.states else []


def has(entity: Entity, id: str) -> bool:
    for each in statuses_of(entity):
        if each.id == id:
            return id in entity.world.registry["status_effects"]
    return False


def _show(entity: Entity, status: Status, effect: api.StatusEffect) -> None:
    if effect.prop and status.prop not in entity.world.population.by_id:
        prop = entities.spawn(entity.room, effect.prop, entity.x, entity.y)
        entities.attach(prop, entity)
        status.prop = prop.id
    entity.causes[status.id] = status.cause
    Afflicted.of(entity.world).ids[entity.id] = None


def _hide(entity: Entity, status: Status) -> None:
    if prop := entity.world.population.by_id.get(status.prop):
        entities.remove(prop)
    status.prop = 0


def begin(entity: Entity, id: str, source: Entity | None, cause: str, author: str = "") -> None:
    """If anything listens for the `Status` filter, that has its say first, later in the tick."""
    effect: api.StatusEffect = entity.world.registry["status_effects"][id]
    giver = source.answerable if source else None
    is_hostile = giver and giver.row.team != entity.row.team
    seconds = effect.seconds * (stat(giver, "status_time") if giver and is_hostile else 1)

    def carry_out(it: api.Status) -> None:
        if it.status and it.seconds > 0:
            _give(entity, it.status, min(it.seconds, LARGEST), giver, cause)

    if is_heard(api.Status, entity, giver):
        entity.world.bus.emit_limited(api.Status(entity, giver, id, seconds), carry_out, author)
    else:
        _give(entity, id, seconds, giver, cause)


def _give(entity: Entity, id: str, seconds: float, giver: Entity | None, cause: str) -> None:
    effect: api.StatusEffect = entity.world.registry["status_effects"][id]
    by, lasts = giver.id if giver else 0, ticks(seconds)
    if status := next((each for each in statuses_of(entity) if each.id == id), None):
        status.ticks_left, status.source = lasts, by or status.source
        status.cause = entity.causes[id] = cause
    elif entity.alive:
        _show(entity, status := Status(id, lasts, 0, by, 0, cause), effect)
        Statuses.of(entity).statuses.append(status)
        refresh_passing(entity)
    for hook in entity.world.hooks.on_status if entity.alive else ():
        hook(entity, id)


def end(entity: Entity, id: str) -> None:
    for status in [each for each in statuses_of(entity) if each.id == id]:
        statuses_of(entity).remove(status)
        _hide(entity, status)
        if not statuses_of(entity):
            Afflicted.of(entity.world).ids.pop(entity.id, None)
        refresh_passing(entity)


def _wear_on(entity: Entity, status: Status, effect: api.StatusEffect) -> None:
    """When its damage is due, or its time is up."""
    if effect.damage_per_second:
        amount = effect.damage_per_second * ((status.age or DAMAGE_TICKS) / TICKS_PER_SECOND)
        source, cause = entity.world.population.by_id.get(status.source), status.cause or status.id
        amount *= stat(source, "status_damage") if source else 1
        queue_hit(
            entity, HitRequest(amount, effect.damage_type, source, cause, lingering=status.id)
        )
    if status.ticks_left <= 0:
        end(entity, status.id)


def on_tick(world: World) -> None:
    afflicted, effects = Afflicted.of(world).ids, world.registry["status_effects"]
    by_id, due = world.population.by_id, []
    for id in list(afflicted):
        if not (entity := by_id.get(id)):
            del afflicted[id]
        elif entity.room.players and entity.row.layer:
            for status in Statuses.of(entity).statuses:
                if status.id in effects:
                    status.age = age = (status.age + 1) % DAMAGE_TICKS
                    status.ticks_left = left = status.ticks_left - 1
                    if not age or left <= 0:
                        due.append((entity, status))
    for entity, status in due:
        _wear_on(entity, status, effects[status.id])


def on_passing_influences(entity: Entity) -> Iterator[Influence]:
    effects = entity.world.registry["status_effects"]
    for status in statuses_of(entity):
        yield from influence_of(effects[status.id]) if status.id in effects else ()


def on_status_hit(target: Entity, id: str, source: Entity | None, cause: str) -> None:
    if id in target.world.registry["status_effects"]:
        begin(target, id, source, cause)


def on_player_death(player: Player) -> None:
    for status in list(statuses_of(player)):
        end(player, status.id)


def on_adopt(entity: Entity) -> None:
    for status in statuses_of(entity):
        entity.world.dormant.entities.pop(status.prop, None)  # it is made anew instead
        if effect := entity.world.registry["status_effects"].get(status.id):
            _show(entity, status, effect)
        else:
            _hide(entity, status)


def on_needed_ids(entity: Entity) -> Iterator[str]:
    return (each.id for each in statuses_of(entity))


def on_dormant_ids(entity: Entity) -> Iterator[str]:
    return (id for id in on_needed_ids(entity) if id not in entity.world.registry["status_effects"])
