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
from torchfall.kernels.hits import apply_hits, shown_hits, watched_hits
from torchfall.kernels.tables import HIT, NOBODY, Table
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity

if TYPE_CHECKING:
    from torchfall.sim.world import World

MAX_HITS = 16_384
MAX_DAMAGE_TYPES, MOST_TYPES_OF_A_MOD = 1024, 128
SHOWN_PER_TICK = 24
FEW_CAUSES, LONGEST_ID = 256, 96
_ENEMIES_AND_PROPS = int(Layer.ENEMY | Layer.PROP)
_ENEMY, _PLAYER = int(Layer.ENEMY), int(Layer.PLAYER)


class Combat:
    def __init__(self, world: World) -> None:
        self._world = world
        self.hits = Table(HIT, MAX_HITS)
        self._spare = Table(HIT, MAX_HITS)
        self._types: list[str] = []
        self._coined: Counter[str] = Counter()
        self._causes: list[tuple[str, str]] = []
        """The `cause` and `status` of hits that were queued from Python, each pair once."""
        self._cause_numbers: dict[tuple[str, str], int] = {}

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
        cause: str,
        lingering: str = "",
    ) -> None:
        """The hit gives the effect `status`. `lingering` is the status effect that deals it."""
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
            hit.cause = self._cause_number(cause, lingering)

    def _cause_number(self, cause: str, lingering: str) -> int:
        if (cause, lingering) not in self._cause_numbers:
            self._cause_numbers[cause, lingering] = len(self._causes)
            self._causes.append((cause, lingering))
        return ~self._cause_numbers[cause, lingering]

    def cause_for(self, source: api.Entity | None) -> str:
        """Of what a script deals now: the definition whose code runs, or else the source's own."""
        return self._world.bus.cause or (cast(SimEntity, source).cause if source else "")

    def _cause(self, hit: Any, source: SimEntity | None) -> tuple[str, str]:
        """The `cause` and the `status` of its events."""
        if hit.cause < 0:
            return self._causes[~int(hit.cause)]
        if hit.cause > 0:
            return self._world.registry["projectiles"].ids[hit.cause - 1], ""
        return source.cause or source.definition.id if source else "", ""

    def foes_of(self, attacker: api.Entity | None, layer: int = Layer.NONE) -> int:
        """What its attacks can hit, from its own layer unless another is given.

        A prop, such as a turret, sides with players.
        """
        if (layer or (attacker and attacker.layer)) == _ENEMY:
            return _PLAYER
        return self.with_friendly_fire(attacker, _ENEMIES_AND_PROPS)

    def with_friendly_fire(self, attacker: api.Entity | None, mask: int) -> int:
        """If that is on, what a player or their prop aims at enemies hits other players too."""
        if self._world.friendly_fire and isinstance(attacker, SimEntity) and mask & _ENEMY:
            return mask | _PLAYER * isinstance(attacker.answerable.definition, api.HeroClass)
        return mask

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
        if len(self._causes) > FEW_CAUSES:  # handlers can make up any number of them
            self._renumber_causes()

    def _renumber_causes(self) -> None:
        """Keep only those of the hits that are still queued."""
        old, self._causes, self._cause_numbers = self._causes, [], {}
        for hit in map(self.hits.row, range(self.hits.count)):
            if hit.cause < 0:
                hit.cause = self._cause_number(*old[~int(hit.cause)])

    def _parties(self, hit: Any) -> tuple[SimEntity | None, SimEntity | None]:
        by_id = self._world.population.by_id
        return by_id.get(hit.target_id), by_id.get(hit.source_id)

    def _filter(self, hit: Any) -> None:
        target, source = self._parties(hit)
        if target is None or target.row.health <= 0 or target.row.safe_ticks:
            return
        cause = self._cause(hit, source)
        event = api.Damage(target, source, hit.amount, self._types[hit.damage_type], *cause)
        self._world.bus.deliver(event)
        if (event.cause, event.status) != cause:
            hit.cause = self._cause_number(
                *(str(id)[:LONGEST_ID] for id in (event.cause, event.status))
            )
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
        cause, lingering = self._cause(hit, source)
        if hit.watched:
            damage_type = self._types[hit.damage_type]
            event = api.Damaged(target, source, hit.dealt, damage_type, cause, lingering)
            self._world.bus.emit(event)
        if hit.killed:
            target.die(source)
        elif hit.status != NOBODY:
            statuses = self._world.registry["status_effects"]
            if (status := statuses.ids[hit.status]) in statuses:
                self._world.bus.call_as(cause, lambda: target.apply(status, source=source))
