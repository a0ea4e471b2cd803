"""The handle to one row of the body table, with the parts of an entity that are not columns.

A removed entity keeps a private copy of its row, so it can still be read, and writing to it
touches nothing else.
"""

from __future__ import annotations

import copy
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from torchfall import api
from torchfall.api import Event, Layer
from torchfall.api.entity import AnyComponent, AnyEvent
from torchfall.api.fields import FASTEST
from torchfall.api.space import MOST_GENERATIONS, ticks, turn
from torchfall.content.assembly import HandlerList
from torchfall.content.validation import checked_components
from torchfall.errors import Mistake
from torchfall.kernels.motion import nearest_free
from torchfall.kernels.tables import NOBODY, WAIT
from torchfall.protocol.cues import CueKind
from torchfall.sim import statuses
from torchfall.sim.bus import Hearer, Listeners
from torchfall.sim.columns import Column, number
from torchfall.sim.statuses import Status

if TYPE_CHECKING:
    from torchfall.sim.player import SimPlayer
    from torchfall.sim.room import SimRoom
    from torchfall.sim.world import World

MOST_FACTOR = 100
HIGHEST_LIFT = 1000
FARTHEST = 4096.0  # twice the largest room


def _product(influences: list[api.Thing | api.StatusEffect], factor: str) -> float:
    return min(math.prod(float(getattr(each, factor, 1)) for each in influences), MOST_FACTOR)


@dataclass
class Glide:
    x: float
    y: float
    ticks_left: int


class SimEntity(Hearer, api.Entity):
    max_health = Column("max_health", float)
    touch_damage = Column("touch_damage", float)
    invulnerable = Column("immortal", bool)
    price = Column("price", int)
    light_radius = Column("light", float)

    def __init__(self, world: World, definition: api.Thing, room: SimRoom, slot: int) -> None:
        self.world = world
        self.slot = slot
        self.row = world.bodies.row(slot)
        self.place = room
        self.removed = False
        self.offered = False
        """Whether a player might take it or use it."""
        self.author = world.bus.author
        self.spawned_by = ""
        """For a prop such as a grenade, the `cause` of the code that has spawned it."""
        self.data = {}
        self.components = {type(part): copy.copy(part) for part in definition.components}
        self.tally: defaultdict[str, float] = defaultdict(float)
        self.statuses: dict[str, Status] = {}
        self.parent: SimEntity | None = None
        self.children: list[SimEntity] = []
        self._definition = definition
        self._speed = float(getattr(definition, "speed", 0))
        self._owner: api.Player | None = None
        self._vulnerability = 1.0
        self.master: api.Entity | None = None
        self.listeners = Listeners()

    def __repr__(self) -> str:
        return f"<{self._definition.id} {self.id}{' (removed)' if self.removed else ''}>"

    @property
    def id(self) -> int:
        return cast(int, self.row.id)

    @property
    def definition(self) -> api.Thing:
        return self._definition

    @property
    def game(self) -> World:
        return self.world

    @property
    def room(self) -> SimRoom:
        return self.place

    @property
    def x(self) -> float:
        return cast(float, self.row.x)

    @property
    def y(self) -> float:
        return cast(float, self.row.y)

    @property
    def layer(self) -> Layer:
        return Layer(self.row.layer)

    @property
    def alive(self) -> bool:
        return not self.removed

    @property
    def health(self) -> float:
        return cast(float, self.row.health)

    @health.setter
    def health(self, value: float) -> None:
        if number(value, "health") <= 0:
            self.kill()
        elif self.alive:
            self.row.health, self.row.max_health = value, max(value, self.row.max_health)

    @property
    def speed(self) -> float:
        return self._speed

    @speed.setter
    def speed(self, value: float) -> None:
        self._speed = number(value, "speed", 0)
        self.refresh()

    @property
    def vulnerability(self) -> float:
        return self._vulnerability

    @vulnerability.setter
    def vulnerability(self, value: float) -> None:
        self._vulnerability = number(value, "vulnerability", 0, MOST_FACTOR)
        self.refresh()

    @property
    def answerable(self) -> SimEntity:
        """Whose its hits are."""
        return self.master if isinstance(self.master, SimEntity) else self

    @property
    def cause(self) -> str:
        """Of the hits that it deals itself. A player's are those of its gear."""
        return "" if self.row.driven else self.spawned_by or self._definition.id

    @property
    def foes(self) -> int:
        return self.world.combat.foes_of(self)

    @property
    def facing(self) -> float:
        return cast(float, self.row.facing)

    @facing.setter
    def facing(self, angle: float) -> None:
        self.row.facing = turn(0, number(angle, "facing"))

    @property
    def owner(self) -> api.Player | None:
        return self._owner

    @owner.setter
    def owner(self, player: api.Player | None) -> None:
        self._owner = player
        self._pass_on_owner()

    def _pass_on_owner(self) -> None:
        """The column says who may see it: its own owner, or else the owner of what it follows."""
        inherited = self.parent.row.owner if self.parent else 0
        self.row.owner = self._owner.id if self._owner else inherited
        if self.row.owner or self.id in self.world.population.owners:
            self.world.population.owners[self.id] = self.row.owner
        for child in self.children:
            child._pass_on_owner()

    def carried(self) -> list[api.Gear]:
        return []

    def _influences(self) -> list[api.Thing | api.StatusEffect]:
        """The definitions whose handlers and factors apply to this entity."""
        own = [] if isinstance(self._definition, api.Gear) else [self._definition]
        return [*own, *self.carried(), *(status.definition for status in self.statuses.values())]

    def refresh(self) -> None:
        """Bring the columns that depend on gear, status effects and handlers up to date."""
        influences = self._influences()
        self.row.speed = min(self._speed * _product(influences, "speed_factor"), FASTEST)
        self.row.damage_factor = _product(influences, "damage_factor")
        self.row.vulnerability = self._vulnerability * _product(influences, "vulnerability")
        heard = {*self.listeners.by_event, *(event for each in influences for event in each.on)}
        self.row.watched = api.Damage in heard or api.Damaged in heard
        if isinstance(self._definition, api.HeroClass):
            self.row.touch_mask = self.world.combat.with_friendly_fire(self, Layer.ENEMY)

    def _cause_in(self, influence: api.Thing | api.StatusEffect, event: Event) -> str:
        """Of what the handlers of that definition deal."""
        if isinstance(event, api.Damage | api.Damaged):
            # Or else a handler that adds to one weapon's hits would answer its own without end.
            return "" if isinstance(influence, api.Weapon) else influence.id
        if isinstance(influence, api.StatusEffect):
            return self.statuses[influence.id].cause or influence.id
        return (influence is self._definition and self.spawned_by) or influence.id

    def hear(self, event: Event) -> None:
        for influence in self._influences():
            for handler in HandlerList.of(influence.on.get(type(event))):
                # An earlier handler may have cured the status effect, or taken the gear away.
                if any(influence is each for each in self._influences()):
                    self.world.bus.call_as(self._cause_in(influence, event), handler, self, event)
        for listener in self.listeners.of(type(event)):
            self.world.faults.call(listener, event)

    def get(self, component: type[AnyComponent]) -> AnyComponent | None:
        return cast("AnyComponent | None", self.components.get(component))

    def add(self, components: tuple[api.Component, ...]) -> None:
        parts = checked_components(components, self.components, self.world.registry)
        if not self.removed:
            self.world.population.fit(self, parts)

    def become(self, thing: str) -> None:
        definition = self.world.registry["things"][thing]
        if definition.kind != self._definition.kind:
            raise Mistake(f"{thing} is not among the {self._definition.kind}, as this is")
        if not self.removed:
            self.world.population.redefine(self, definition)

    def upgrade(self, payer: api.Player) -> bool:
        step = self.get(api.Upgrades)
        if step is None or self.removed or payer.coins < step.price:
            return False
        self.become(step.into)
        payer.coins -= step.price
        return True

    def on(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.listeners.add(event, handler)
        self.refresh()

    def off(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.listeners.discard(event, handler)
        self.refresh()

    def behave(self, behaviour: Callable[[api.Entity], api.Script] | None) -> None:
        if self.alive:
            self.world.behaviours.start(self, behaviour)

    def wake(self) -> None:
        self.world.behaviours.cut_short(self)

    def redefine(self, definition: api.Thing) -> None:
        self._definition = definition

    def animate(self, animation: str) -> None:
        row = self.row
        row.state = self.world.animation_numbers.get(animation, 0)
        row.state_count += 1
        self.fit_box(animation)
        if listener := self.world.behaviours.on_animation:
            listener(self, animation)

    def fit_box(self, animation: str) -> None:
        """With no animation of a script's, it is the one that clients choose by themselves."""
        if hit_box := self.get(api.HitBox):
            row = self.row
            shown = animation or ("move" if row.vx or row.vy else "idle")
            box = hit_box.states.get(shown, hit_box.box)
            row.box_x, row.box_y = box.x, box.y
            row.box_half_w, row.box_half_h = box.width / 2, box.height / 2

    def move_to(self, x: float, y: float) -> None:
        row, x, y = self.row, number(x, "x"), number(y, "y")
        x, y = (min(max(each, -FARTHEST), FARTHEST) for each in (x, y))
        if row.mask and not self.removed:
            solid = self.world.terrain.solid
            x, y = nearest_free(solid, row.room, row.mask, x, y, row.half_w, row.half_h)
        row.x, row.y = x, y
        self.world.glides.pop(self, None)

    def glide(self, x: float, y: float, seconds: float) -> None:
        x, y = number(x, "x", -FARTHEST, FARTHEST), number(y, "y", -FARTHEST, FARTHEST)
        if not self.removed:
            self.world.glides[self] = Glide(x, y, max(1, ticks(number(seconds, "seconds", 0))))

    def change_room(self, room: SimRoom) -> None:
        del self.place.members[self.id]
        room.members[self.id] = self
        self.place, self.row.room = room, room.number
        for child in self.children:
            child.change_room(room)

    def enter(self, room: api.Room, x: float | None = None, y: float | None = None) -> None:
        place = cast("SimRoom", room)
        x = place.centre[0] if x is None else number(x, "x")
        y = place.centre[1] if y is None else number(y, "y")
        if not (self.removed or place.closed):
            self.detach()
            self.place.obstruct(self, Layer.NONE)
            self.change_room(place)
            self.move_to(x, y)
            self.row.order = min(self.row.order, WAIT)  # its path was through the other room
            self.wake()

    def push(self, angle: float, speed: float, *, lift: float = 0) -> None:
        dx, dy = api.offset(number(angle, "angle"), number(speed, "speed") / self.row.mass)
        row = self.row
        row.push_x = min(max(row.push_x + dx, -FASTEST), FASTEST)
        row.push_y = min(max(row.push_y + dy, -FASTEST), FASTEST)
        row.vz = min(row.vz + number(lift, "lift", 0), HIGHEST_LIFT)

    def _generations(self) -> int:
        return 1 + max((child._generations() for child in self.children), default=0)

    def attach(self, parent: api.Entity, x: float = 0, y: float = 0) -> None:
        carrier = cast(SimEntity, parent)
        ancestor: SimEntity | None = carrier
        generations = self._generations()
        while ancestor is not None and ancestor is not self:
            ancestor, generations = ancestor.parent, generations + 1
        if ancestor is self or self.row.driven:
            raise Mistake("an entity cannot follow itself, and a player cannot follow anything")
        if generations > MOST_GENERATIONS:
            raise Mistake(f"at most {MOST_GENERATIONS} entities can follow one another in a chain")
        if carrier.removed:
            self.remove()
        elif not self.removed:
            x, y = number(x, "x", -FARTHEST, FARTHEST), number(y, "y", -FARTHEST, FARTHEST)
            self.row.offset_x, self.row.offset_y = x, y
            self.detach()
            self.parent, self.row.parent = carrier, carrier.slot
            carrier.children.append(self)
            self._pass_on_owner()
            self.change_room(carrier.place)
            self.row.x, self.row.y = carrier.x + x, carrier.y + y

    def detach(self) -> None:
        if self.parent:
            self.parent.children.remove(self)
            self.parent, self.row.parent = None, NOBODY
            self._pass_on_owner()

    def damage(
        self,
        amount: float,
        damage_type: str = "plain",
        *,
        source: api.Entity | None = None,
        knockback: float = 0,
        status: str = "",
    ) -> None:
        push = (
            api.offset(source.angle_to(self), number(knockback, "knockback", -FASTEST, FASTEST))
            if source
            else (0, 0)
        )
        combat = self.world.combat
        combat.queue(self, amount, damage_type, source, push, status, combat.cause_for(source))

    def heal(self, amount: float) -> None:
        gained = min(number(amount, "amount", 0), self.row.max_health - self.row.health)
        if self.alive and self.row.health > 0 and gained > 0:
            self.row.health += gained
            self.cue(CueKind.HEAL, amount=math.ceil(gained))

    def apply(self, status: str, *, source: api.Entity | None = None) -> None:
        statuses.begin(self, status, source, self.world.combat.cause_for(source))

    def has(self, status: str) -> bool:
        return status in self.statuses

    def cure(self, status: str) -> None:
        if self.world.registry["status_effects"][status].id in self.statuses:
            statuses.end(self, status)

    def kill(self) -> None:
        self.die(None)

    def die(self, killer: SimEntity | None) -> None:
        if not self.alive:
            return
        self.row.health = 0
        self.cue(CueKind.DEATH, thing=self.row.kind, angle=round(self.facing))
        self.remove()
        self.world.bus.emit(api.Died(self, killer))
        if isinstance(self._definition, api.Enemy):
            self.world.kills += 1
            if killer:
                killer.tally["kills"] += 1
            self.world.bus.emit(api.EnemyDied(self, killer))

    def remove(self) -> None:
        if not self.removed:
            self.world.population.remove(self)

    def shoot(
        self,
        projectile: str,
        angle: float,
        *,
        count: int = 1,
        spread: float = 0,
        speed: float | None = None,
        damage: float | None = None,
    ) -> None:
        self.world.shots.fire(self, projectile, angle, count, spread, speed, damage)

    def effect(self, sprite: str = "", sound: str = "", *, shake: float = 0) -> None:
        self.place.show(self.x, self.y, sprite, sound, 0, shake, self.id)

    def cue(self, kind: CueKind, **details: Any) -> None:
        self.place.cues.add(self.world.tick, kind, self.x, self.y, entity=self.id, **details)

    def watcher(self) -> SimPlayer | None:
        """A player on whose screen this entity is certain to be."""
        return next((player for player in self.place.players if player.has_in_view(self)), None)
