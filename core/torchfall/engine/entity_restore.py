"""Makes an entity from an `EntityState`. Any part of it that has no definition stays dormant."""

from typing import Any

import msgspec

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.content.validation import absent_references
from torchfall.engine import bodies, entities, players
from torchfall.engine.entity_capture import FIELDS, component_name, states_in, usual_fields
from torchfall.engine.entity_state import ComponentStates, EntityState
from torchfall.engine.influences import refresh
from torchfall.engine.marks import SAVED, marked, restore_saved
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, Player, World
from torchfall.engine.targeting import usual_team
from torchfall.errors import Mistake
from torchfall.translatable import english

RESUMING_SECONDS = 3  # for which nothing can hurt a player


def create(world: World, state: EntityState) -> Entity:
    """As its definition has it, or for a player whose class is absent, as the default one does."""
    registry, room = world.registry, world.rooms[state.room]
    if state.character is None:
        definition = registry["things"][state.thing]
        entity = entities.add(definition, room, state.x, state.y, state.author, state.id)
    else:
        hero = registry["classes"].get(state.thing) or registry.find(api.HeroClass, None)
        entity = players.create(hero, room, state.x, state.y, state.id)
    if 0 <= state.x < room.width and 0 <= state.y < room.height:
        entity.row.x, entity.row.y = state.x, state.y  # it may have been gliding through a wall
    return entity


def restore_components(entity: Entity, saved: ComponentStates) -> ComponentStates:
    """Gives back those that are not declared, or that name something absent, and unknown fields."""
    registry = entity.world.registry
    kinds = registry.component_kinds | {component_name(kind): kind for kind in entity.components}
    parts, left = [], {name: fields for name, fields in saved.items() if name not in kinds}
    for name in [name for name in saved if name in kinds]:
        kind, fields = kinds[name], saved[name]
        known = {key: value for key, value in fields.items() if key in kind.__struct_fields__}
        values = msgspec.to_builtins(entity.components.get(kind), enc_hook=english) or {}
        try:
            part = msgspec.convert(values | known, kind)
        except msgspec.ValidationError as error:
            raise Mistake(f"a {kind.__name__} in it does not fit ({error})") from None
        if absent_references(part, registry):
            left[name] = fields
            continue
        parts.append(part)
        if len(known) < len(fields):
            left[name] = {key: value for key, value in fields.items() if key not in known}
    if parts:
        entity.add(tuple(parts))
    return left


def restore_states(
    world: World, holder: Entity | World, saved: dict[str, Any], *, character: bool = False
) -> dict[str, Any]:
    """Gives back the fields that no mechanic declares."""
    left = dict(saved)
    for kind in states_in(world, holder, character=character) if left or holder.states else ():
        if names := marked(kind, SAVED):
            holder.states.pop(kind, None)
            if names.keys() & left.keys():
                restore_saved(kind.of(holder), left)
    return left


def _restore_character(player: Player, thing: str, saved: dict[str, Any]) -> None:
    left, dormant = dict(saved), player.world.dormant.parts[player.id]
    dormant.hero_class = str(left.pop("dormant_class", "")) or thing * (thing != player.hero.id)
    restore_saved(player, left)
    if max(player.discovered, default=0) >= len(player.world.rooms):
        raise Mistake("it is damaged (it names a room that it does not hold)")
    for name in players.COUNTED_BY_KERNELS:
        setattr(player.row, name, player.counts.pop(name, 0))
    dormant.character = restore_states(player.world, player, left, character=True)


def restore_values(entity: Entity, state: EntityState) -> None:
    """All but its place, its `data` and its ties to other entities."""
    world, parts = entity.world, entity.world.dormant.parts
    if state.character is not None and isinstance(entity, Player):
        _restore_character(entity, state.thing, state.character)
    if unknown := restore_states(world, entity, state.states):
        parts[state.id].states = unknown
    is_a_stand_in = state.character is not None and parts[state.id].hero_class
    if left := state.components if is_a_stand_in else restore_components(entity, state.components):
        parts[state.id].components = dict(left)
    fields = dict(zip(FIELDS, usual_fields(entity), strict=True)) | state.fields
    entity.max_health, entity.health_bonus = fields["max_health"], 0
    for hook in world.hooks.on_restored:
        hook(entity)
    refresh(entity)
    entity.row.health = min(max(0.0, state.fields.get("health", entity.max_health)), LARGEST)
    entity.row.facing = number(fields["facing"], "facing", -180, 180)
    for name in set(FIELDS) - {"max_health", "health", "facing"}:
        if getattr(entity, name) != fields[name]:
            setattr(entity, name, fields[name])
    usual = world.teams.names[usual_team(entity.definition)]
    entities.set_team(entity, usual if state.team is None else state.team)
    bodies.animate(entity, state.animation)
    if state.glide:
        bodies.glide(entity, state.glide[0], state.glide[1], state.glide[2] / TICKS_PER_SECOND)


def restore_ties(entity: Entity, state: EntityState) -> None:
    """Once all the entities that it may name are there."""
    world, by_id = entity.world, entity.world.population.by_id
    entities.set_owner(
        entity, owner if isinstance(owner := by_id.get(state.owner), Player) else None
    )
    entity.master, entity.spawned_by = by_id.get(state.master), state.spawned_by
    if parent := by_id.get(state.parent):
        entities.attach(entity, parent, state.x, state.y)
    elif state.parent:
        entities.remove(entity)
    if isinstance(entity, Player):
        entity.row.layer = entity.living_layer if entity.row.health else api.Layer.NONE
        world.teams.are_usual &= not entity.is_bodiless
        entity.row.safe_ticks = ticks(RESUMING_SECONDS) * bool(entity.row.health)
        (world.absent if entity.away else world.players).append(entity)
        if entity.away:
            players.hide(entity)
