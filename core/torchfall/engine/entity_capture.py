"""Copies an entity into an `EntityState`, together with its dormant parts."""

from typing import Any

import msgspec

from torchfall import api
from torchfall.engine.dormant_state import DormantParts
from torchfall.engine.entity_state import ComponentStates, EntityState
from torchfall.engine.marks import SAVED, values_of
from torchfall.engine.players import totals
from torchfall.engine.state import Entity, MechanicState, Player, World
from torchfall.engine.targeting import usual_team
from torchfall.text import snake_case

FIELDS = (
    "max_health", "health", "speed", "touch_damage", "light_radius",
    "vulnerability", "invulnerable", "facing", "price",
)  # fmt: skip
USUAL_HIT_BOX = api.HitBox()
NOTHING_DORMANT = DormantParts()


def component_name(component: type[api.Component]) -> str:
    return snake_case(component.__name__)


def usual_fields(entity: Entity) -> tuple[float, ...]:
    """What `FIELDS` would be in a new one that had its maximum of health."""
    definition, light = entity.definition, entity.get(api.Light)
    actor = definition if isinstance(definition, api.Actor) else None
    health, speed, touch = (actor.health, actor.speed, actor.touch_damage) if actor else (0, 0, 0)
    return health, entity.row.max_health, speed, touch, light.radius if light else 0, 1, False, 0, 0


def changed_fields(entity: Entity) -> dict[str, float]:
    row, usual = entity.row, usual_fields(entity)
    health = entity.kept_health if isinstance(entity, Player) and entity.away else row.health
    now = (
        row.max_health - entity.health_bonus, health, entity.own_speed, row.touch_damage, row.light,
        entity.own_vulnerability, row.immortal, row.facing, row.price,
    )  # fmt: skip
    if now == usual:  # as most of a floor's furniture is
        return {}
    return {name: float(a) for name, a, b in zip(FIELDS, now, usual, strict=True) if a != b}


def changed_components(entity: Entity) -> ComponentStates:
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
    if not isinstance(entity, Entity):
        return 0
    return entity.id if not entity.removed or entity.id in entity.world.dormant.entities else 0


def states_in(
    world: World, holder: Entity | World, *, character: bool
) -> list[type[MechanicState]]:
    """The kinds that a save has under a holder's `character`, or else beside its own fields."""
    kinds = (kind for each in world.classes.mechanics for kind in each.states)
    return [
        kind for kind in kinds if (kind.in_character and isinstance(holder, Player)) == character
    ]


def saved_states(
    world: World, holder: Entity | World, *, character: bool = False
) -> dict[str, Any]:
    """Only the fields that are not as they begin."""
    values: dict[str, Any] = {}
    for kind in states_in(world, holder, character=character) if holder.states else ():
        if kind in holder.states:
            usual, now = values_of(kind(), SAVED), values_of(holder.states[kind], SAVED)
            values |= {name: value for name, value in now.items() if value != usual[name]}
    return dict(sorted(values.items()))


def _character(player: Player, dormant: DormantParts) -> dict[str, Any]:
    own = values_of(player, SAVED) | {"counts": totals(player)}
    own |= {"dormant_class": dormant.hero_class} if dormant.hero_class else {}
    return dormant.character | own | saved_states(player.world, player, character=True)


def state_of(entity: Entity) -> EntityState:
    """Without its `data`."""
    world, row, way = entity.world, entity.row, entity.world.glides.get(entity)
    x, y = (row.offset_x, row.offset_y) if entity.parent else (row.x, row.y)
    dormant = world.dormant.parts.get(row.id, NOTHING_DORMANT)
    components, running = changed_components(entity), world.behaviours.running.get(row.id)
    for name, fields in dormant.components.items():
        components[name] = fields | components.get(name, {})
    return EntityState(
        id=row.id,
        thing=entity.definition.id,
        room=entity.room.number,
        x=x,
        y=y,
        fields=changed_fields(entity),
        components=components,
        animation="" if running and running.animation else world.registry.animations[row.state],
        owner=id_of(entity.own_owner),
        master=id_of(entity.master),
        parent=id_of(entity.parent),
        glide=(way.x, way.y, way.ticks_left) if way else None,
        team=None if row.team == usual_team(entity.definition) else world.teams.names[row.team],
        author=entity.author,
        is_an_enemy=isinstance(entity.definition, api.Enemy),
        spawned_by=entity.spawned_by,
        states=dormant.states | saved_states(world, entity),
        character=_character(entity, dormant) if isinstance(entity, Player) else None,
    )
