"""`api.Entity`."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from torchfall import api
from torchfall.api import Layer
from torchfall.api.entity import AnyComponent, AnyEvent
from torchfall.api.fields import FASTEST
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.content.validation import checked_components
from torchfall.engine import behaviours, bodies, entities, hits, rooms, shots, targeting
from torchfall.engine.influences import refresh_passing
from torchfall.engine.numbers import number
from torchfall.engine.state import Behaviour, Entity, Player, Room, World
from torchfall.engine.stats import stat as stat_of
from torchfall.engine.teams import ALL_TEAMS
from torchfall.errors import Mistake
from torchfall.handles.shot import ShotHandle
from torchfall.kernels.tables import BODILESS
from torchfall.rules import purse, statuses, traits

MOST_FACTOR = 100
Value = TypeVar("Value", float, int, bool)


class Column(Generic[Value]):
    """An attribute that lives in the entity's row."""

    def __init__(self, name: str, kind: type[Value]) -> None:
        self._name = name
        self._kind: type[Value] = kind

    def __get__(self, entity: Any, owner: type) -> Value:
        return cast(Value, getattr(entity.row, self._name))

    def __set__(self, entity: Any, value: Value) -> None:
        setattr(entity.row, self._name, self._kind(number(value, self._name, 0)))


class LookField:
    """An attribute that lives in the entity's `Look`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, entity: Entity, owner: type) -> Any:
        return getattr(entity.get(api.Look) or api.Look(), self._name)

    def __set__(self, entity: Entity, value: Any) -> None:
        entities.set_look(entity, **{self._name: value})


class EntityHandle(Entity):
    """An entity, with the API's methods."""

    touch_damage = Column("touch_damage", float)
    invulnerable = Column("immortal", bool)
    price = Column("price", int)
    light_radius = Column("light", float)
    tint, scale, turn, opacity = LookField(), LookField(), LookField(), LookField()

    @property
    def immune_seconds(self) -> float:
        return float(self.row.safe_ticks / TICKS_PER_SECOND)

    @immune_seconds.setter
    def immune_seconds(self, value: float) -> None:
        self.row.safe_ticks = ticks(number(value, "immune_seconds", 0, 3600))

    @property
    def is_player(self) -> bool:
        return isinstance(self, Player)

    @property
    def game(self) -> World:
        return self.world

    @property
    def layer(self) -> Layer:
        return Layer(self.row.layer & ~BODILESS)

    @property
    def health(self) -> float:
        return cast(float, self.row.health)

    @health.setter
    def health(self, value: float) -> None:
        if number(value, "health") <= 0:
            hits.die(self)
        elif self.alive:
            self.row.health, self.row.max_health = value, max(value, self.row.max_health)

    @property
    def max_health(self) -> float:
        return cast(float, self.row.max_health)

    @max_health.setter
    def max_health(self, value: float) -> None:
        self.row.max_health = number(value, "max_health", 0)

    @property
    def speed(self) -> float:
        return self.own_speed

    @speed.setter
    def speed(self, value: float) -> None:
        self.own_speed = number(value, "speed", 0)
        refresh_passing(self)

    @property
    def vulnerability(self) -> float:
        return self.own_vulnerability

    @vulnerability.setter
    def vulnerability(self, value: float) -> None:
        self.own_vulnerability = number(value, "vulnerability", 0, MOST_FACTOR)
        refresh_passing(self)

    @property
    def facing(self) -> float:
        return cast(float, self.row.facing)

    @facing.setter
    def facing(self, angle: float) -> None:
        self.row.facing = api.turn(0, number(angle, "facing"))

    @property
    def owner(self) -> api.Player | None:
        return self.own_owner

    @owner.setter
    def owner(self, player: api.Player | None) -> None:
        entities.set_owner(self, cast("Player | None", player))

    @property
    def team(self) -> str:
        return self.world.teams.names[cast(int, self.row.team)]

    @team.setter
    def team(self, name: str) -> None:
        entities.set_team(self, name)

    @property
    def lag(self) -> float:
        return 0

    @property
    def foes(self) -> int:
        return targeting.foes(self)

    @property
    def friends(self) -> int:
        return ALL_TEAMS & ~targeting.foes(self)

    @property
    def targets(self) -> int:
        return targeting.targets(self.world, self)

    def nearest_foe(self) -> Entity | None:
        return targeting.nearest_foe(self)

    def nearest_player(self) -> api.Player | None:
        if self.world.teams.are_usual or not (_is_enemy(self) or _is_enemy(self.master)):
            return targeting.nearest_player(self)
        return cast("api.Player | None", targeting.nearest_foe(self))

    def get(self, component: type[AnyComponent]) -> AnyComponent | None:
        return cast("AnyComponent | None", self.components.get(component))

    def stat(self, stat: str) -> float:
        return self.max_health if stat == "max_health" else stat_of(self, stat)

    def add(self, components: tuple[api.Component, ...]) -> None:
        parts = checked_components(components, self.components, self.world.registry)
        if not self.removed:
            entities.fit(self, parts)

    def become(self, thing: str) -> None:
        definition = self.world.registry["things"][thing]
        if definition.kind != self.definition.kind:
            raise Mistake(f"{thing} is not among the {self.definition.kind}, as this is")
        if not self.removed:
            entities.redefine(self, definition)

    def upgrade(self, payer: api.Player) -> bool:
        return purse.upgrade(self, cast(Player, payer))

    def on(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.listeners.add(event, handler)
        refresh_passing(self)

    def off(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.listeners.discard(event, handler)
        refresh_passing(self)

    def behave(self, behaviour: Behaviour | None) -> None:
        behaviours.start(self, behaviour)

    def restore_behaviour(self) -> None:
        behaviours.start(self, behaviours.usual_behaviour(self))

    def can_reach(self, x: float, y: float) -> bool:
        return rooms.can_reach(self, x, y)

    def wake(self) -> None:
        behaviours.cut_short(self)

    def animate(self, animation: str) -> None:
        bodies.animate(self, animation)

    def move_to(self, x: float, y: float) -> None:
        bodies.move_to(self, x, y)

    def glide(self, x: float, y: float, seconds: float) -> None:
        bodies.glide(self, x, y, seconds)

    def enter(self, room: api.Room, x: float | None = None, y: float | None = None) -> None:
        x, y = room.centre[0] if x is None else x, room.centre[1] if y is None else y
        entities.enter(self, cast(Room, room), x, y)

    def push(self, angle: float, speed: float, *, lift: float = 0) -> None:
        bodies.push(self, angle, speed, lift)

    def attach(self, parent: api.Entity, x: float = 0, y: float = 0) -> None:
        entities.attach(self, cast(Entity, parent), x, y)

    def detach(self) -> None:
        entities.detach(self)

    def damage(
        self,
        amount: float,
        damage_type: str = "plain",
        *,
        source: api.Entity | None = None,
        knockback: float = 0,
        status: str = "",
        author: str = "",
    ) -> None:
        by, speed = cast("Entity | None", source), number(knockback, "knockback", -FASTEST, FASTEST)
        blow = traits.hit_by(self.world, by, amount, damage_type, status, author)
        hits.queue_hit(self, blow, api.offset(by.angle_to(self), speed) if by else (0, 0))

    def heal(self, amount: float, *, author: str = "") -> None:
        hits.heal(self, amount, author)

    def apply(self, status: str, *, source: api.Entity | None = None, author: str = "") -> None:
        by = cast("Entity | None", source)
        statuses.begin(self, status, by, hits.cause_now(self.world, by), author)

    def has(self, status: str) -> bool:
        return statuses.has(self, status)

    def cure(self, status: str) -> None:
        statuses.end(self, self.world.registry["status_effects"][status].id)

    def kill(self, *, author: str = "") -> None:
        hits.die(self, None, author)

    def remove(self) -> None:
        entities.remove(self)

    def shoot(
        self,
        projectile: str,
        angle: float,
        *,
        count: int = 1,
        spread: float = 0,
        speed: float | None = None,
        damage: float | None = None,
        author: str = "",
    ) -> None:
        volley = shots.Volley(projectile, angle, count, spread, speed, damage)
        shots.fire_filtered(self, traits.volley_by(self, volley), author)

    def launch(self, projectile: str, angle: float, *, author: str = "") -> api.Shot | None:
        fired = shots.fire(self, traits.volley_by(self, shots.Volley(projectile, angle)), author)
        return ShotHandle(self.world, self.world.shots.table.count - fired) if fired else None

    def effect(self, sprite: str = "", sound: str = "", *, shake: float = 0) -> None:
        rooms.show_effect(self.room, self.x, self.y, sprite, sound, shake=shake, entity=self.id)


def _is_enemy(entity: api.Entity | None) -> bool:
    return entity is not None and isinstance(entity.definition, api.Enemy)
