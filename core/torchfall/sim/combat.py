"""Hits, from the queue to their consequences.

Kernels apply every hit. Python looks only at those that kill, carry a status effect or have a
listener, and at a bounded number more to show damage numbers.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, cast

from torchfall import api
from torchfall.api import Layer
from torchfall.errors import Flood, Mistake
from torchfall.physics.hits import apply_hits, shown_hits, watched_hits
from torchfall.physics.tables import HIT, NOBODY, Table
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity

if TYPE_CHECKING:
    from torchfall.sim.world import World

MAX_HITS = 16_384
MAX_DAMAGE_TYPES, MOST_TYPES_OF_A_MOD = 1024, 128
SHOWN_PER_TICK = 24
_ENEMIES_AND_PROPS = int(Layer.ENEMY | Layer.PROP)


class Combat:
    def __init__(self, world: World) -> None:
        self._world = world
        self.hits = Table(HIT, MAX_HITS)
        self._spare = Table(HIT, MAX_HITS)
        self._types: list[str] = []
        self._coined: Counter[str] = Counter()

    def type_number(self, name: str) -> int:
        if name and name not in self._types:
            author = self._world.bus.author
            self._coined[author] += 1
            if author and self._coined[author] > MOST_TYPES_OF_A_MOD:
                raise Flood(author, f"it has used more than {MOST_TYPES_OF_A_MOD} damage types")
            if len(self._types) == MAX_DAMAGE_TYPES:
                raise Mistake(f"there can be at most {MAX_DAMAGE_TYPES} damage types")
            self._types.append(name)
        return self._types.index(name) if name else NOBODY

    def queue(
        self,
        target: SimEntity,
        amount: float,
        damage_type: str,
        source: api.Entity | None,
        push: tuple[float, float],
        status: str,
        cause: api.Weapon | api.Projectile | None = None,
    ) -> None:
        amount, kind = number(amount, "amount", 0), self.type_number(damage_type or "plain")
        effect = self._world.registry["status_effects"].number(status)
        if self.hits.full:
            raise Mistake(f"more than {MAX_HITS} hits in one tick")
        if target.alive:
            hit = self.hits.append()
            hit.target, hit.target_id = target.slot, target.id
            if source:
                answerable = cast(SimEntity, source).answerable
                hit.source, hit.source_id = answerable.slot, answerable.id
            hit.amount, hit.damage_type, hit.status = amount, kind, effect
            hit.push_x, hit.push_y = push
            if isinstance(cause, api.Projectile):
                hit.cause = self._world.registry["projectiles"].number(cause.id) + 1
            elif cause:
                hit.cause = ~self._world.registry["things"].number(cause.id)

    def _cause(self, hit: Any) -> str:
        kind, index = ("projectiles", hit.cause - 1) if hit.cause > 0 else ("things", ~hit.cause)
        return str(self._world.registry[kind].ids[index]) if hit.cause else ""

    def foes_of(self, layer: int) -> int:
        """What an attack from that layer can hit. A prop, such as a turret, sides with players."""
        if layer == Layer.PLAYER and self._world.friendly_fire:
            return _ENEMIES_AND_PROPS | int(Layer.PLAYER)
        return Layer.PLAYER if layer == Layer.ENEMY else _ENEMIES_AND_PROPS

    def resolve(self) -> None:
        """Filter and apply the queued hits. Any that a handler queues wait for the next tick."""
        if not self.hits.count:
            return
        hits, self.hits, self._spare = self.hits, self._spare, self.hits
        bodies, heard = self._world.bodies.used, self._world.bus.listeners.by_event
        watched = watched_hits(bodies, queued := hits.used)
        for index in range(hits.count) if api.Damage in heard else watched.tolist():
            self._filter(hits.row(index))
        noteworthy = apply_hits(bodies, queued, api.Damaged in heard)
        for room, *hit in shown_hits(bodies, queued, SHOWN_PER_TICK).tolist():
            self._world.built[room].cues.add_hit(self._world.tick, *hit)
        for index in noteworthy.tolist():
            self._follow_up(hits.row(index))
        hits.count = 0

    def _parties(self, hit: Any) -> tuple[SimEntity | None, SimEntity | None]:
        by_id = self._world.population.by_id
        return by_id.get(hit.target_id), by_id.get(hit.source_id)

    def _filter(self, hit: Any) -> None:
        target, source = self._parties(hit)
        if target is None or target.row.health <= 0 or target.row.safe_ticks:
            return
        event = api.Damage(
            target, source, hit.amount, self._types[hit.damage_type], self._cause(hit)
        )
        self._world.bus.deliver(event)
        try:
            hit.amount = number(event.amount, "a Damage event's amount", 0)
            hit.damage_type = self.type_number(event.damage_type or "plain")
        except (Mistake, TypeError) as error:
            self._world.faults.report(api.Damage, error)
        if event.cancelled:
            hit.target_id = NOBODY

    def _follow_up(self, hit: Any) -> None:
        target, source = self._parties(hit)
        if target is None:
            return
        if hit.watched:
            damage_type, cause = self._types[hit.damage_type], self._cause(hit)
            self._world.bus.emit(api.Damaged(target, source, hit.dealt, damage_type, cause))
        if hit.killed:
            target.die(source)
        elif hit.status != NOBODY:
            statuses = self._world.registry["status_effects"]
            if (status := statuses.ids[hit.status]) in statuses:
                self._world.faults.call(lambda: target.apply(status, source=source))
