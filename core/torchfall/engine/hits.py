"""Where a hit is resolved: from its queueing, through filters and mechanics, to a death.

Kernels apply every hit. Python looks only at those that kill, carry a status effect or have a
listener, and at a bounded number more to show damage numbers.
"""

import math
from typing import Any, NamedTuple

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.engine import entities, players
from torchfall.engine.bodies import count, cue
from torchfall.engine.damage_types import type_number
from torchfall.engine.events import deliver, is_heard
from torchfall.engine.numbers import number
from torchfall.engine.state import MOST_HITS, Entity, Player, World
from torchfall.engine.stats import stat
from torchfall.errors import Mistake
from torchfall.kernels.hits import apply_hits, shown_hits, watched_hits, weigh_hits
from torchfall.kernels.tables import NOBODY, Slots
from torchfall.protocol.cues import CueKind
from torchfall.text import shortened

SHOWN_PER_TICK, SHOWN_PER_PLAYER = 23, 1
SEEDS = 1 << 16
LEAST_HEALTH = 0.001
FEW_CAUSES, LONGEST_ID = 256, 96


class HitRequest(NamedTuple):
    """What a hit does, whomever it lands on."""

    amount: float
    damage_type: str
    source: Entity | None
    cause: str
    gives: str = ""
    """A status effect."""
    lingering: str = ""
    """The status effect that deals it."""
    author: str = ""
    power: float = 0
    """As in `Damaged`."""
    is_attack: bool = False
    """Whether it is a weapon's own, which its source's traits act on."""


def queue_hit(target: Entity, blow: HitRequest, push: tuple[float, float] = (0, 0)) -> None:
    world, amount = target.world, number(min(blow.amount, LARGEST), "amount", 0)
    kind = type_number(world, blow.damage_type or "plain", blow.author)
    effect = world.registry["status_effects"].number(blow.gives)
    if world.hits.queued.full:
        raise Mistake(f"more than {MOST_HITS} hits in one tick")
    if target.alive:
        hit = world.hits.queued.append()
        hit.target, hit.target_id = target.slot, target.id
        if blow.source:
            hit.source, hit.source_id = blow.source.answerable.slot, blow.source.answerable.id
        hit.amount, hit.damage_type, hit.status = amount, kind, effect
        hit.push_x, hit.push_y = push
        hit.power, hit.is_attack, hit.chain = blow.power, blow.is_attack, world.bus.chain
        hit.cause = _cause_number(world, blow.cause, blow.lingering)
        hit.lingers = bool(blow.lingering)


def own_cause(entity: Entity) -> str:
    """Of the hits that it deals itself. A player's are those of its gear."""
    return "" if entity.row.driven else entity.spawned_by or entity.definition.id


def cause_now(world: World, source: Entity | None) -> str:
    """Of what a script deals now: the definition whose code runs, or else the source's own."""
    return world.bus.cause or (own_cause(source) if source else "")


def _cause_number(world: World, cause: str, lingering: str) -> int:
    hits = world.hits
    if (cause, lingering) not in hits.cause_numbers:
        hits.cause_numbers[cause, lingering] = len(hits.causes)
        hits.causes.append((cause, lingering))
    return ~hits.cause_numbers[cause, lingering]


def cause_of(world: World, cause: int, source: Entity | None) -> tuple[str, str]:
    """The `cause` and the `status` of a hit's events, from its column."""
    if cause < 0:
        return world.hits.causes[~cause]
    if cause > 0:
        return world.registry["projectiles"].ids[cause - 1], ""
    return own_cause(source) or source.definition.id if source else "", ""


def resolve_hits(world: World, awake: Slots) -> None:
    """Filter and apply the queued hits. Any that a handler queues wait for the next tick."""
    if not (hits := world.hits.queued).count:
        return
    for found in world.hooks.on_hits_found:
        found(world, awake)
    world.hits.queued, world.hits.spare = world.hits.spare, hits
    heard = world.bus.listeners.by_event
    watched = watched_hits(world.bodies.used, queued := hits.used)
    for index in range(hits.count) if api.Damage in heard else watched.tolist():
        _filter(world, hits.row(index))
    weigh_hits(
        bodies := world.bodies.used, queued, (world.seed % SEEDS + world.tick * SEEDS) * MOST_HITS
    )
    for hook in world.hooks.on_hits:
        hook(world, queued)
    noteworthy = apply_hits(bodies, queued, api.Damaged in heard)
    for hook in world.hooks.on_hits_applied:
        hook(world, queued)
    shown = shown_hits(bodies, queued, SHOWN_PER_TICK + SHOWN_PER_PLAYER * len(world.players))
    for room, *hit in shown.tolist():
        world.rooms[room].cues.add_hit(world.tick, *hit)
    for index in noteworthy.tolist():
        _follow_up(world, hits.row(index))
    hits.count = world.bus.chain = world.bus.actor = 0
    if len(world.hits.causes) > FEW_CAUSES:  # handlers can make up any number of them
        _renumber_causes(world)


def _renumber_causes(world: World) -> None:
    """Keep only those of the hits that are still queued."""
    hits = world.hits
    old, hits.causes, hits.cause_numbers = hits.causes, [], {}
    for hit in map(hits.queued.row, range(hits.queued.count)):
        if hit.cause < 0:
            hit.cause = _cause_number(world, *old[~int(hit.cause)])


def _filter(world: World, hit: Any) -> None:
    target, source = map(world.population.by_id.get, (hit.target_id, hit.source_id))
    if target is None or target.row.health <= 0 or (target.row.safe_ticks and not hit.lingers):
        return
    cause = cause_of(world, hit.cause, source)
    event = api.Damage(target, source, hit.amount, world.hits.types[hit.damage_type], *cause)
    world.bus.chain = hit.chain
    deliver(world, event)
    if (event.cause, event.status) != cause:
        changed = (str(id)[:LONGEST_ID] for id in (event.cause, event.status))
        hit.cause = _cause_number(world, *changed)
    try:
        hit.amount = number(min(event.amount, LARGEST), "a Damage event's amount", 0)
        hit.damage_type = type_number(world, event.damage_type or "plain")
    except (Mistake, TypeError) as error:
        world.faults.report(api.Damage, error)
    if event.cancelled:
        hit.target_id = NOBODY


def _follow_up(world: World, hit: Any) -> None:
    target, source = map(world.population.by_id.get, (hit.target_id, hit.source_id))
    if target is None:
        return
    cause, lingering = cause_of(world, hit.cause, source)
    world.bus.chain, world.bus.actor = hit.chain, hit.source_id
    kills = hit.killed and not _is_spared(target, source)
    if hit.watched:
        told = world.hits.types[hit.damage_type], cause, lingering, hit.critical, hit.power
        world.bus.emit(api.Damaged(target, source, hit.dealt, *told, hit.dealt - hit.amount, kills))
    if kills:
        die(target, source, cause=cause)
        if isinstance(target, Player) and not isinstance(source, Player):
            target.killed_by = _name_behind(world, source.definition.id if source else cause)
    elif hit.status != NOBODY:
        status = world.registry["status_effects"].ids[hit.status]
        for hook in world.hooks.on_status_hit:
            world.bus.call_as(cause, hook, target, status, source, cause)


def _is_spared(target: Entity, killer: Entity | None) -> bool:
    """By the `Death` filter. A handler that merely gives it health has spared it too."""
    if not is_heard(api.Death, target, killer):
        return False
    deliver(target.world, asked := api.Death(target, killer))
    if asked.cancelled and target.alive and not target.row.health:
        target.row.health = min(max(LEAST_HEALTH, asked.health), target.row.max_health)
    return bool(target.row.health)


def heal(entity: Entity, amount: float, author: str = "") -> None:
    """If anything listens for the `Heal` filter, that has its say first, later in the tick."""

    def give(asked: float) -> None:
        healed = number(min(asked, LARGEST), "amount", 0) * stat(entity, "healing")
        gained = min(healed, entity.row.max_health - entity.row.health)
        if entity.alive and entity.row.health > 0 and gained > 0:
            entity.row.health += gained
            cue(entity, CueKind.HEAL, amount=math.ceil(gained))

    if number(min(amount, LARGEST), "amount", 0) and is_heard(api.Heal, entity):
        entity.world.bus.emit_limited(api.Heal(entity, amount), lambda it: give(it.amount), author)
    else:
        give(amount)


def _name_behind(world: World, id: str) -> str:
    """A mark on the ground stands for the enemy that has put it there."""
    id = world.population.laid_by.get(id, id)
    found = (
        world.registry.lookup(kind, id) for kind in ("things", "projectiles", "status_effects")
    )
    return next((shortened(each.name) for each in found if each), "")


def die(entity: Entity, killer: Entity | None = None, author: str = "", cause: str = "") -> None:
    world = entity.world
    if not entity.alive:
        return
    if isinstance(entity, Player):
        players.die(entity, killer, author, cause)
        return
    entity.row.health = 0
    cue(entity, CueKind.DEATH, thing=entity.row.kind, angle=round(entity.row.facing))
    entities.remove(entity)
    world.bus.emit(api.Died(entity, killer, cause), author=author)
    if isinstance(entity.definition, api.Enemy):
        world.kills += 1
        if killer:
            count(killer, "kills")
        world.bus.emit(api.EnemyDied(entity, killer, cause), author=author)
