"""Copies an entity into an `EntityState`, together with its dormant parts."""

import msgspec

from torchfall import api
from torchfall.sim.dormant import DormantParts
from torchfall.sim.entity import SimEntity
from torchfall.sim.entity_state import CharacterState, ComponentStates, EntityState, StatusState
from torchfall.sim.player import SimPlayer
from torchfall.sim.statuses import Status
from torchfall.text import snake_case

FIELDS = (
    "max_health", "health", "speed", "touch_damage", "light_radius",
    "vulnerability", "invulnerable", "facing", "price",
)  # fmt: skip
USUAL_HIT_BOX = api.HitBox()
NOTHING_DORMANT = DormantParts()


def component_name(component: type[api.Component]) -> str:
    return snake_case(component.__name__)


def usual_fields(entity: SimEntity) -> tuple[float, ...]:
    """What `FIELDS` would be in a new one that had its maximum of health."""
    definition, light = entity.definition, entity.get(api.Light)
    actor = definition if isinstance(definition, api.Actor) else None
    health, speed, touch = (actor.health, actor.speed, actor.touch_damage) if actor else (0, 0, 0)
    return health, entity.row.max_health, speed, touch, light.radius if light else 0, 1, False, 0, 0


def changed_fields(entity: SimEntity) -> dict[str, float]:
    row, usual = entity.row, usual_fields(entity)
    health = entity.kept_health if type(entity) is SimPlayer else row.health
    now = (
        row.max_health, health, entity.speed, row.touch_damage, row.light,
        entity.vulnerability, row.immortal, row.facing, row.price,
    )  # fmt: skip
    if now == usual:  # as most of a floor's furniture is
        return {}
    return {name: float(a) for name, a, b in zip(FIELDS, now, usual, strict=True) if a != b}


def changed_components(entity: SimEntity) -> ComponentStates:
    """What has been added, whole, and of the others what has changed."""
    if not entity.components:
        return {}
    usual, changed = {type(part): part for part in entity.definition.components}, {}
    for kind, part in entity.components.items():
        if part != (old := usual.get(kind, USUAL_HIT_BOX if kind is api.HitBox else None)):
            now, before = msgspec.to_builtins(part), msgspec.to_builtins(old) or {}
            changed[component_name(kind)] = {
                name: value
                for name, value in now.items()
                if name not in before or before[name] != value
            }
    return changed


def id_of(entity: api.Entity | None) -> int:
    """0 for none, and for one that is gone for good."""
    if not isinstance(entity, SimEntity):
        return 0
    return entity.id if not entity.removed or entity.id in entity.world.dormant.entities else 0


def status_state(status: Status) -> StatusState:
    return StatusState(
        id=status.definition.id,
        ticks_left=status.ticks_left,
        age=status.age,
        source=id_of(status.source),
        prop=id_of(status.prop),
        cause=status.cause,
    )


def _character_state(player: SimPlayer, dormant: DormantParts) -> CharacterState:
    tick = player.world.tick
    return CharacterState(
        key=player.key, name=player.name, slots=[gear.id if gear else "" for gear in player.gear],
        coins=player.coins, energy=player.energy, embers=player.embers, away=player.away,
        actions_only=player.actions_only, counts=player.counts, unlocks=sorted(player.unlocks),
        discovered=[room.number for room in player.discovered.values()],
        cooldowns={name: due - tick for name, due in player.ready_at.items() if due > tick},
        dormant_gear=list(dormant.gear), dormant_class=dormant.hero_class,
    )  # fmt: skip


def state_of(entity: SimEntity) -> EntityState:
    """Without its `data`."""
    world, row, way = entity.world, entity.row, entity.world.glides.get(entity)
    x, y = (row.offset_x, row.offset_y) if entity.parent else (row.x, row.y)
    dormant = world.dormant.parts.get(row.id, NOTHING_DORMANT)
    components = changed_components(entity)
    for name, fields in dormant.components.items():
        components[name] = fields | components.get(name, {})
    return EntityState(
        id=row.id, thing=entity.definition.id, room=entity.place.number, x=x, y=y,
        fields=changed_fields(entity), components=components, author=entity.author,
        animation="" if world.behaviours.poses(entity) else world.registry.animations[row.state],
        owner=id_of(entity.owner), master=id_of(entity.master), parent=id_of(entity.parent),
        spawned_by=entity.spawned_by,
        glide=(way.x, way.y, way.ticks_left) if way else None,
        statuses=[*map(status_state, entity.statuses.values()), *dormant.statuses],
        character=_character_state(entity, dormant) if type(entity) is SimPlayer else None,
    )  # fmt: skip
