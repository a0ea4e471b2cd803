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
from torchfall.translatable import english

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
    light, full = entity.components.get(api.Light), entity.row.max_health
    radius = light.radius if isinstance(light, api.Light) else 0
    if isinstance(actor := entity.definition, api.Actor):
        return actor.health, full, actor.speed, actor.touch_damage, radius, 1, False, 0, 0
    return 0, full, 0, 0, radius, 1, False, 0, 0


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
    own, defined = tuple(entity.components.values()), entity.definition.components
    if own in (defined, (*defined, USUAL_HIT_BOX)):
        return {}
    usual, changed = {type(part): part for part in entity.definition.components}, {}
    for kind, part in entity.components.items():
        if part != (old := usual.get(kind, USUAL_HIT_BOX if kind is api.HitBox else None)):
            now, before = (
                msgspec.to_builtins(part, enc_hook=english),
                msgspec.to_builtins(old, enc_hook=english) or {},
            )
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
    """Without its `data`. A save copies a whole floor in one tick, so the rare parts come last."""
    world, row, definition = entity.world, entity.row, entity.definition
    state = EntityState(
        id=row.id,
        thing=definition.id,
        room=entity.room.number,
        x=row.x,
        y=row.y,
        fields=changed_fields(entity),
        components=changed_components(entity),
        author=entity.author,
        is_an_enemy=isinstance(definition, api.Enemy),
        spawned_by=entity.spawned_by,
    )
    if row.state and not getattr(world.behaviours.running.get(row.id), "animation", ""):
        state.animation = world.registry.animations[row.state]
    if (row.team or row.driven or state.is_an_enemy) and row.team != usual_team(definition):
        state.team = world.teams.names[row.team]
    if entity.own_owner or entity.master or entity.parent:
        ties = entity.own_owner, entity.master, entity.parent
        state.owner, state.master, state.parent = map(id_of, ties)
    if entity.parent:
        state.x, state.y = row.offset_x, row.offset_y
    if way := world.glides.get(entity):
        state.glide = way.x, way.y, way.ticks_left
    dormant = world.dormant.parts.get(row.id, NOTHING_DORMANT)
    if entity.states or dormant is not NOTHING_DORMANT or row.driven:
        for name, fields in dormant.components.items():
            state.components[name] = fields | state.components.get(name, {})
        state.states = dormant.states | saved_states(world, entity)
        state.character = _character(entity, dormant) if isinstance(entity, Player) else None
    return state
