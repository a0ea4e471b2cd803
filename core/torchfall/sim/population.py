"""Gives entities their rows, fills a row from a definition, and takes it back."""

from __future__ import annotations

import copy
import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from torchfall import api
from torchfall.api import Layer
from torchfall.api.fields import LARGEST
from torchfall.errors import Flood, Mistake, unknown
from torchfall.kernels.tables import NOBODY
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity

if TYPE_CHECKING:
    from torchfall.sim.room import SimRoom
    from torchfall.sim.world import World

AnyEntity = TypeVar("AnyEntity", bound=SimEntity)
TOUCH_KNOCKBACK = 150.0
MOST_OF_A_MOD = 4096
LOOK_SECONDS, NEAR_ENOUGH = 0.5, 8  # in a crowd, not everyone can stand on a path's point
LOOSE_SIZE = 6  # the box of something lying on the floor
LOOSE_FRICTION = 4


def layer_of(definition: api.Thing) -> Layer:
    if isinstance(definition, api.HeroClass):
        return Layer.PLAYER
    if isinstance(definition, api.Enemy):
        return Layer.ENEMY
    collected = any(isinstance(part, api.Pickup) for part in definition.components)
    return Layer.PICKUP if collected or isinstance(definition, api.Gear) else Layer.PROP


def _default_collider(definition: api.Thing, layer: Layer) -> api.Collider:
    if isinstance(definition, api.Enemy):
        tiles = Layer.WALL if definition.flying else Layer.TERRAIN
        return api.Collider(mask=tiles | Layer.ENEMY)
    if layer == Layer.PICKUP:
        return api.Collider(width=LOOSE_SIZE, height=LOOSE_SIZE, friction=LOOSE_FRICTION)
    moves = layer == Layer.PLAYER or (isinstance(definition, api.Actor) and definition.speed > 0)
    return api.Collider(mask=Layer.TERRAIN if moves else Layer.NONE)


def _chase(self: api.Entity) -> api.Script:
    while True:
        yield self.chase()


def _follow_path(self: api.Entity) -> api.Script:
    """In a room that has no path at all, an enemy chases instead."""
    while (follower := self.get(api.PathFollower)) and (paths := self.room.paths):
        if (name := follower.path or next(iter(paths))) not in paths:
            raise unknown("path", name, paths)
        if follower.reached >= len(paths[name]) and not follower.loop:
            self.game.emit(api.PathEnded(self))
            return
        follower.reached %= len(paths[name])
        x, y = paths[name][follower.reached]
        arrived = yield self.walk_to(x, y, seconds=LOOK_SECONDS)
        follower.reached += arrived or math.hypot(self.x - x, self.y - y) < NEAR_ENOUGH
    if self.layer == Layer.ENEMY:
        yield from _chase(self)


def behaviour_of(entity: SimEntity) -> Callable[[api.Entity], api.Script] | None:
    default = _chase if isinstance(entity.definition, api.Enemy) else None
    default = _follow_path if api.PathFollower in entity.components else default
    return getattr(entity.definition, "behaviour", None) or default


class Population:
    def __init__(self, world: World) -> None:
        self._world = world
        self.by_slot: dict[int, SimEntity] = {}
        self.by_id: dict[int, SimEntity] = {}
        self.by_component: dict[type[api.Component], dict[int, SimEntity]] = {}
        self.owners: dict[int, int] = {}
        """By id, the player who alone sees an entity of this floor. It outlasts the entity, as its
        cues do."""
        self._free: list[int] = []
        self.last_id = 0
        self._authored: Counter[str] = Counter()

    def add(
        self,
        make: Callable[[World, api.Thing, SimRoom, int], AnyEntity],
        definition: api.Thing,
        room: SimRoom,
        x: float,
        y: float,
        *,
        known_as: int = 0,
    ) -> AnyEntity:
        """One that is `known_as` an id is not new: it has been saved or dormant."""
        world, bodies = self._world, self._world.bodies
        x, y = number(x, "x"), number(y, "y")
        if (author := world.bus.author) and self._authored[author] >= MOST_OF_A_MOD:
            raise Flood(author, f"it has spawned more than {MOST_OF_A_MOD:,} things at one time")
        # Numbering these may fail, so it comes before a row is taken.
        for damage_type in ("damage_type", "weak_to", "resists"):
            world.combat.type_number(getattr(definition, damage_type, ""))
        if not self._free:
            if bodies.full:
                raise Mistake(f"a floor can hold at most {len(bodies.rows)} entities")
            self._free.append(bodies.count)
            bodies.append()
        entity = make(world, definition, room, self._free.pop())
        self.last_id += not known_as
        self._authored[author] += 1
        entity.row.id, entity.row.room = known_as or self.last_id, room.number
        entity.row.parent = entity.row.field = entity.row.held = NOBODY
        entity.row.layer = layer_of(definition)
        entity.row.health = entity.row.max_health = getattr(definition, "health", 0)
        entity.row.touch_damage = getattr(definition, "touch_damage", 0)
        entity.row.light = light.radius if (light := entity.get(api.Light)) else 0
        self._fill(entity)
        entity.animate("")
        self.by_slot[entity.slot] = self.by_id[entity.id] = room.members[entity.id] = entity
        for component in entity.components:
            self.by_component.setdefault(component, {})[entity.id] = entity
        entity.move_to(x, y)
        if obstacle := entity.get(api.Obstacle):
            room.obstruct(entity, obstacle.layer)
        if behaviour := behaviour_of(entity):
            entity.behave(behaviour)
        if not known_as:
            world.bus.emit(api.Spawned(entity))
        return entity

    def _fill(self, entity: SimEntity) -> None:
        row, definition, combat = entity.row, entity.definition, self._world.combat
        row.kind = self._world.registry["things"].number(definition.id)
        layer = layer_of(definition)
        entity.offered = layer == Layer.PICKUP or api.Interactive in entity.components
        row.weak_to = row.resists = NOBODY
        collider = entity.get(api.Collider) or _default_collider(definition, layer)
        row.half_w, row.half_h = collider.width / 2, collider.height / 2
        row.mask, row.mass, row.friction = collider.mask, collider.mass, collider.friction
        row.box_half_w, row.box_half_h = row.half_w, row.half_h
        if isinstance(definition, api.Actor):
            row.touch_push = TOUCH_KNOCKBACK
            row.touch_mask = Layer.ENEMY if layer == Layer.PLAYER else Layer.PLAYER
            row.touch_type = combat.type_number(definition.damage_type)
            row.weak_to = combat.type_number(definition.weak_to)
            row.resists = combat.type_number(definition.resists)
            if definition.health:
                entity.components.setdefault(api.HitBox, api.HitBox())
        entity.refresh()

    def redefine(self, entity: SimEntity, definition: api.Thing) -> None:
        """Take on what has changed in a definition, and keep what has happened to the entity."""
        old, row, behaviour = entity.definition, entity.row, behaviour_of(entity)
        entity.redefine(definition)
        for part in old.components:
            if part not in definition.components:
                self.strip(entity, type(part))
        if isinstance(old, api.Actor) and isinstance(definition, api.Actor):
            if old.health and definition.health:
                row.health = min(row.health * definition.health / old.health, LARGEST)
                row.max_health = min(row.max_health * definition.health / old.health, LARGEST)
            elif old.health != definition.health:
                row.health = row.max_health = definition.health
            for name in ("speed", "touch_damage"):
                if getattr(old, name) != getattr(definition, name):
                    setattr(entity, name, getattr(definition, name))
        self._fit(entity, (copy.copy(p) for p in definition.components if p not in old.components))
        if behaviour_of(entity) != behaviour:
            entity.behave(behaviour_of(entity))

    def strip(self, entity: SimEntity, component: type[api.Component]) -> None:
        entity.components.pop(component, None)
        self.by_component[component].pop(entity.id, None)

    def fit(self, entity: SimEntity, parts: list[api.Component]) -> None:
        self._fit(entity, parts)
        if behaviour_of(entity) is _follow_path and api.PathFollower in map(type, parts):
            entity.behave(_follow_path)

    def _fit(self, entity: SimEntity, parts: Iterable[api.Component]) -> None:
        for part in parts:
            entity.components[type(part)] = part
            if isinstance(part, api.Light):
                entity.row.light = part.radius
            elif isinstance(part, api.Obstacle):
                entity.place.obstruct(entity, part.layer)
        if api.Obstacle not in entity.components:
            entity.place.obstruct(entity, Layer.NONE)
        self._fill(entity)
        for component in entity.components:
            self.by_component.setdefault(component, {})[entity.id] = entity
        entity.animate(self._world.registry.animations[entity.row.state])

    def remove(self, entity: SimEntity) -> None:
        self._authored[entity.author] -= 1
        for child in list(entity.children):
            child.remove()
        if entity.parent:
            entity.parent.children.remove(entity)
            entity.parent = None
        self._world.behaviours.stop(entity)
        id = entity.id
        self._world.afflicted.pop(id, None)
        self._world.dormant.parts.pop(id, None)
        self._world.glides.pop(entity, None)
        entity.place.obstruct(entity, 0)
        for component in entity.components:
            del self.by_component[component][id]
        del self.by_slot[entity.slot], self.by_id[id], entity.place.members[id]
        entity.row, entity.removed = self._world.bodies.take(entity.slot), True
        self._free.append(entity.slot)
