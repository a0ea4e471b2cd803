"""Adds entities, fills their rows from definitions, ties them to one another, and removes them."""

import copy
from collections.abc import Iterable
from typing import Any

import msgspec

from torchfall import api
from torchfall.api import Layer
from torchfall.api.fields import LARGEST
from torchfall.api.space import MOST_GENERATIONS
from torchfall.content.validation import checked
from torchfall.engine import behaviours
from torchfall.engine.bodies import FARTHEST, animate, change_room, move_to
from torchfall.engine.damage_types import type_number
from torchfall.engine.events import deliver, is_heard
from torchfall.engine.influences import refresh
from torchfall.engine.numbers import number
from torchfall.engine.rooms import obstruct
from torchfall.engine.state import Entity, Player, Room, World
from torchfall.engine.targeting import refresh_sides, usual_team
from torchfall.errors import Mistake, ModLimitExceeded
from torchfall.kernels.tables import CHASE, NOBODY, WAIT
from torchfall.protocol import looks

TOUCH_KNOCKBACK = 150.0
MOST_OF_A_MOD = 4096
LOOSE_SIZE = 6  # the box of something lying on the floor
LOOSE_FRICTION = 4
HERO_SIGHT = 160


def layer_of(definition: api.Thing) -> Layer:
    if isinstance(definition, api.HeroClass):
        return Layer.PLAYER
    if isinstance(definition, api.Enemy):
        return Layer.ENEMY
    collected = any(isinstance(part, api.Pickup) for part in definition.components)
    return Layer.PICKUP if collected or isinstance(definition, api.Gear | api.Relic) else Layer.PROP


def _default_collider(definition: api.Thing, layer: Layer) -> api.Collider:
    if isinstance(definition, api.Enemy):
        tiles = Layer.WALL if definition.flying else Layer.TERRAIN
        return api.Collider(mask=tiles | Layer.ENEMY)
    if layer == Layer.PICKUP:
        return api.Collider(width=LOOSE_SIZE, height=LOOSE_SIZE, friction=LOOSE_FRICTION)
    moves = layer == Layer.PLAYER or (isinstance(definition, api.Actor) and definition.speed > 0)
    return api.Collider(mask=Layer.TERRAIN if moves else Layer.NONE)


def _free_slot(room: Room, author: str) -> int:
    population, bodies = room.world.population, room.world.bodies
    if author and population.authored[author] >= MOST_OF_A_MOD:
        raise ModLimitExceeded(
            author, f"it has spawned more than {MOST_OF_A_MOD:,} things at one time"
        )
    if population.free_slots:
        return population.free_slots.pop()
    if bodies.full:
        raise Mistake(f"a floor can hold at most {len(bodies.rows)} entities")
    bodies.append()
    return bodies.count - 1


def _pattern(world: World, definition: api.Thing, author: str) -> Any:
    """The columns that follow from a definition alone."""
    row, parts = world.bodies.blank(), {type(part): part for part in definition.components}
    type_number(world, getattr(definition, "damage_type", ""), author)
    row.driven = isinstance(definition, api.HeroClass)
    row.parent = row.field = row.held = NOBODY
    row.layer, row.team = layer_of(definition), usual_team(definition)
    row.health = row.max_health = getattr(definition, "health", 0)
    row.touch_damage = getattr(definition, "touch_damage", 0)
    row.light = getattr(parts.get(api.Light), "radius", 0)
    _fill_columns(world, row, definition, parts)
    return row


def add(definition: api.Thing, room: Room, x: float, y: float, author: str, id: int) -> Entity:
    """An entity as its definition has it, with no event. With an `id` of 0 it gets the next."""
    world, population, x, y = room.world, room.world.population, number(x, "x"), number(y, "y")
    if (pattern := population.patterns.get(definition.id)) is None:
        pattern = population.patterns[definition.id] = _pattern(world, definition, author)
    row = world.bodies.fill(slot := _free_slot(room, author), pattern)
    parts = {type(part): copy.copy(part) for part in definition.components}
    make = world.classes.player if row.driven else world.classes.entity
    entity = make(world, definition, room, slot, row, author, parts)
    population.last_id += not id
    population.authored[author] += 1
    row.id, row.room = id or population.last_id, room.number
    entity.own_speed = float(getattr(definition, "speed", 0))
    _complete(entity)
    animate(entity, "")
    population.by_slot[slot] = population.by_id[row.id] = room.members[row.id] = entity
    _index_components(entity)
    move_to(entity, x, y)
    if obstacle := entity.get(api.Obstacle):
        obstruct(entity, obstacle.layer)
    if behaviour := behaviours.usual_behaviour(entity):
        behaviours.start(entity, behaviour)
    return entity


def spawn(room: Room, thing: str, x: float, y: float, author: str = "") -> Entity:
    definition, bus = room.world.registry["things"][thing], room.world.bus
    if isinstance(definition, api.HeroClass):
        raise Mistake(f"{thing} is a class, and only a player can be one")
    entity = add(definition, room, x, y, author, 0)
    if is_heard(api.Spawn, entity):
        bus.emit(asked := api.Spawn(entity, definition.id), author=author)
        bus.emit(api.Event(), lambda _: _finish_spawning(entity, asked), author)
    else:
        bus.emit(api.Spawned(entity), author=author)
    if room.players and isinstance(definition, api.Prop):  # not as a new room is furnished
        entity.spawned_by, actor = bus.cause, room.world.population.by_id.get(bus.actor)
        if actor and isinstance(actor.definition, api.Enemy):
            room.world.population.laid_by[definition.id] = actor.definition.id
    if room.closed:
        remove(entity)
    return entity


def _finish_spawning(entity: Entity, asked: api.Spawn) -> None:
    """After the filter. A thing of another kind cannot be the same entity."""
    world = entity.world
    if asked.cancelled:
        remove(entity)
        return
    wanted = world.registry["things"].get(asked.thing, entity.definition)
    if wanted.id != entity.definition.id and not (entity.removed or wanted.kind == "classes"):
        if wanted.kind == entity.definition.kind:
            redefine(entity, wanted)
        else:
            remove(entity)
            entity = add(wanted, entity.room, entity.x, entity.y, entity.author, 0)
    deliver(world, api.Spawned(entity))


def set_look(entity: Entity, **fields: Any) -> None:
    look = msgspec.structs.replace(entity.get(api.Look) or api.Look(), **fields)
    if not entity.removed:
        entity.row.tint, entity.row.pose = looks.columns_of(look := checked(look, "", "look", []))
        entity.components[api.Look] = look
        _index_components(entity)


def _index_components(entity: Entity) -> None:
    for component in entity.components:
        entity.world.population.by_component.setdefault(component, {})[entity.id] = entity


def _fill_columns(world: World, row: Any, definition: api.Thing, parts: dict[Any, Any]) -> None:
    row.kind = world.registry["things"].number(definition.id)
    collider = parts.get(api.Collider) or _default_collider(definition, layer_of(definition))
    row.half_w, row.half_h = collider.width / 2, collider.height / 2
    row.mask, row.mass, row.friction = collider.mask, collider.mass, collider.friction
    row.box_half_w, row.box_half_h = row.half_w, row.half_h
    row.tint, row.pose = looks.columns_of(parts[api.Look]) if api.Look in parts else (0, 0)
    row.sight = round(getattr(parts.get(api.Sight), "radius", HERO_SIGHT * row.driven))
    if isinstance(definition, api.Actor):
        row.touch_push = TOUCH_KNOCKBACK
        row.touch_type = type_number(world, definition.damage_type)


def _complete(entity: Entity) -> None:
    if isinstance(entity.definition, api.Actor) and entity.definition.health:
        entity.components.setdefault(api.HitBox, api.HitBox())
    refresh(entity)


def redefine(entity: Entity, definition: api.Thing) -> None:
    """Take on what has changed in a definition, and keep what has happened to the entity."""
    old, row, behaviour = entity.definition, entity.row, behaviours.usual_behaviour(entity)
    entity.definition = definition
    for part in old.components:
        if part not in definition.components:
            strip(entity, type(part))
    if isinstance(old, api.Actor) and isinstance(definition, api.Actor):
        if old.health and definition.health:
            row.health = min(row.health * definition.health / old.health, LARGEST)
            row.max_health = min(row.max_health * definition.health / old.health, LARGEST)
            entity.health_bonus *= definition.health / old.health
        elif old.health != definition.health:
            row.health = row.max_health = definition.health
        if old.speed != definition.speed:
            entity.own_speed = definition.speed
        if old.touch_damage != definition.touch_damage:
            row.touch_damage = definition.touch_damage
    _fit(entity, (copy.copy(part) for part in definition.components if part not in old.components))
    if behaviours.usual_behaviour(entity) != behaviour:
        behaviours.start(entity, behaviours.usual_behaviour(entity))


def strip(entity: Entity, component: type[api.Component]) -> None:
    entity.components.pop(component, None)
    entity.world.population.by_component[component].pop(entity.id, None)


def fit(entity: Entity, parts: list[api.Component]) -> None:
    """Give it components, in place of any of the same types."""
    _fit(entity, parts)
    follows = behaviours.usual_behaviour(entity) is behaviours.follow_path
    if follows and api.PathFollower in map(type, parts):
        behaviours.start(entity, behaviours.follow_path)


def _fit(entity: Entity, parts: Iterable[api.Component]) -> None:
    for part in parts:
        entity.components[type(part)] = part
        if isinstance(part, api.Light):
            entity.row.light = part.radius
        elif isinstance(part, api.Obstacle):
            obstruct(entity, part.layer)
    if api.Obstacle not in entity.components:
        obstruct(entity, Layer.NONE)
    _fill_columns(entity.world, entity.row, entity.definition, entity.components)
    _complete(entity)
    _index_components(entity)
    animate(entity, entity.world.registry.animations[entity.row.state])


def follow_sides(entity: Entity) -> None:
    """After its team has changed, or whom that is hostile to."""
    refresh_sides(entity)
    if entity.row.order == CHASE and not entity.removed:
        entity.row.field = behaviours.chasing_field(entity.world, entity.slot)


def set_team(entity: Entity, name: str) -> None:
    teams = entity.world.teams
    if (team := teams.number(name)) != entity.row.team:
        entity.row.team, teams.are_usual = team, False
        follow_sides(entity)


def set_owner(entity: Entity, owner: Player | None) -> None:
    """The column says who may see it: its own owner, or else the owner of what it follows."""
    entity.own_owner, owners = owner, entity.world.population.owners
    entity.row.owner = owner.id if owner else entity.parent.row.owner if entity.parent else 0
    if entity.row.owner or entity.id in owners:
        owners[entity.id] = entity.row.owner
    for child in entity.children:
        set_owner(child, child.own_owner)


def _generations(entity: Entity) -> int:
    return 1 + max(map(_generations, entity.children), default=0)


def attach(entity: Entity, parent: Entity, x: float = 0, y: float = 0) -> None:
    ancestor: Entity | None = parent
    generations = _generations(entity)
    while ancestor is not None and ancestor is not entity:
        ancestor, generations = ancestor.parent, generations + 1
    if ancestor is entity or entity.row.driven:
        raise Mistake("an entity cannot follow itself, and a player cannot follow anything")
    if generations > MOST_GENERATIONS:
        raise Mistake(f"at most {MOST_GENERATIONS} entities can follow one another in a chain")
    if parent.removed:
        remove(entity)
    elif not entity.removed:
        x, y = number(x, "x", -FARTHEST, FARTHEST), number(y, "y", -FARTHEST, FARTHEST)
        entity.row.offset_x, entity.row.offset_y = x, y
        detach(entity)
        entity.parent, entity.row.parent = parent, parent.slot
        parent.children.append(entity)
        set_owner(entity, entity.own_owner)
        change_room(entity, parent.room)
        entity.row.x, entity.row.y = parent.x + x, parent.y + y


def detach(entity: Entity) -> None:
    if entity.parent:
        entity.parent.children.remove(entity)
        entity.parent, entity.row.parent = None, NOBODY
        set_owner(entity, entity.own_owner)


def enter(entity: Entity, room: Room, x: float, y: float) -> None:
    """For all but a player."""
    x, y = number(x, "x"), number(y, "y")
    if not (entity.removed or room.closed):
        detach(entity)
        obstruct(entity, Layer.NONE)
        change_room(entity, room)
        move_to(entity, x, y)
        entity.row.order = min(entity.row.order, WAIT)  # its path was through the other room
        behaviours.cut_short(entity)


def remove(entity: Entity) -> None:
    if entity.removed:
        return
    world, population, id = entity.world, entity.world.population, entity.row.id
    population.authored[entity.author] -= 1
    for child in entity.children[:]:
        remove(child)
    if entity.parent:
        entity.parent.children.remove(entity)
        entity.parent = None
    if id in world.behaviours.running or id in world.behaviours.due:
        behaviours.stop(entity)
    world.dormant.parts.pop(id, None)
    world.glides.pop(entity, None)
    if id in entity.room.obstacles:
        obstruct(entity, Layer.NONE)
    for component in entity.components:
        del population.by_component[component][id]
    del population.by_slot[entity.slot], population.by_id[id], entity.room.members[id]
    entity.row, entity.removed = world.bodies.take(entity.slot), True
    population.free_slots.append(entity.slot)
