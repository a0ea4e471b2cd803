"""Makes an entity from an `EntityState`. Any part of it that has no definition stays dormant."""

import msgspec

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.content.validation import absent_references
from torchfall.errors import Mistake
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity
from torchfall.sim.entity_capture import FIELDS, component_name, usual_fields
from torchfall.sim.entity_state import CharacterState, ComponentStates, EntityState, StatusState
from torchfall.sim.player import SimPlayer
from torchfall.sim.statuses import Status
from torchfall.sim.world import World


def create(world: World, state: EntityState) -> SimEntity:
    """As its definition has it, or for a player whose class is absent, as the default one does."""
    definition = world.registry["classes" if state.character else "things"].get(state.thing)
    make, room = SimPlayer if state.character else SimEntity, world.built[state.room]
    author, world.bus.author = world.bus.author, state.author
    try:
        definition = definition or world.registry.find(api.HeroClass, None)
        entity = world.population.add(make, definition, room, state.x, state.y, known_as=state.id)
    finally:
        world.bus.author = author
    if 0 <= state.x < room.width and 0 <= state.y < room.height:
        entity.row.x, entity.row.y = state.x, state.y  # it may have been gliding through a wall
    if state.character and isinstance(entity, SimPlayer):
        entity.enlist(state.character.name)
        (world.absent if state.character.away else world.party).append(entity)
    return entity


def restore_components(entity: SimEntity, saved: ComponentStates) -> ComponentStates:
    """Gives back those that are not declared, or that name something absent, and unknown fields."""
    registry = entity.world.registry
    kinds = registry.component_kinds | {component_name(kind): kind for kind in entity.components}
    parts, left = [], {name: fields for name, fields in saved.items() if name not in kinds}
    for name in [name for name in saved if name in kinds]:
        kind, fields = kinds[name], saved[name]
        known = {key: value for key, value in fields.items() if key in kind.__struct_fields__}
        values = msgspec.to_builtins(entity.components.get(kind)) or {}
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


def restore_status(entity: SimEntity, saved: StatusState) -> None:
    world = entity.world
    definition, prop = world.registry["status_effects"][saved.id], world.entity(saved.prop)
    if definition.prop and not prop:
        prop = entity.place.spawn(definition.prop, entity.x, entity.y)
        prop.attach(entity)
    source = world.entity(saved.source)
    entity.statuses[saved.id] = Status(
        definition, saved.ticks_left, source, prop, saved.age, saved.cause
    )
    world.afflicted[entity.id] = entity


def _restore_character(player: SimPlayer, state: EntityState, saved: CharacterState) -> None:
    world, things = player.world, player.world.registry["things"]
    dormant = world.dormant.parts[player.id]
    player.gear = [
        each if isinstance(each := things.get(id), api.Gear) else None for id in saved.slots
    ]
    absent = [(slot, id) for slot, id in enumerate(saved.slots) if id and not player.gear[slot]]
    dormant.gear = [*saved.dormant_gear, *absent]
    dormant.hero_class = saved.dormant_class or state.thing * (state.thing != player.hero.id)
    player.key, player.unlocks, player.energy = saved.key, set(saved.unlocks), saved.energy
    player.coins, player.embers = max(0, int(saved.coins)), max(0, int(saved.embers))
    player.actions_only = saved.actions_only
    player.discovered = {world.built[n].serial: world.built[n] for n in saved.discovered}
    player.ready_at = {name: world.tick + left for name, left in saved.cooldowns.items()}
    player.tally.clear()
    player.tally.update(saved.counts)
    player.row.damage_dealt = player.tally.pop("damage_dealt", 0)
    player.row.damage_taken = player.tally.pop("damage_taken", 0)


def restore_values(entity: SimEntity, state: EntityState) -> None:
    """All but its place, its `data` and its ties to other entities."""
    parts = entity.world.dormant.parts
    if state.character and isinstance(entity, SimPlayer):
        _restore_character(entity, state, state.character)
    is_a_stand_in = state.character and parts[state.id].hero_class
    if left := state.components if is_a_stand_in else restore_components(entity, state.components):
        parts[state.id].components = dict(left)
    fields = dict(zip(FIELDS, usual_fields(entity), strict=True)) | state.fields
    entity.max_health = fields["max_health"]
    entity.row.health = min(max(0.0, state.fields.get("health", entity.max_health)), LARGEST)
    entity.row.facing = number(fields["facing"], "facing", -180, 180)
    for name in set(FIELDS) - {"max_health", "health", "facing"}:
        if getattr(entity, name) != fields[name]:
            setattr(entity, name, fields[name])
    entity.animate(state.animation)
    if state.glide:
        entity.glide(state.glide[0], state.glide[1], state.glide[2] / TICKS_PER_SECOND)


def restore_ties(entity: SimEntity, state: EntityState) -> None:
    """Once all the entities that it may name are there."""
    world = entity.world
    owner = world.entity(state.owner)
    entity.owner = owner if isinstance(owner, SimPlayer) else None
    entity.master, entity.spawned_by = world.entity(state.master), state.spawned_by
    if parent := world.entity(state.parent):
        entity.attach(parent, state.x, state.y)
    elif state.parent:
        entity.remove()
        return
    for status in state.statuses:
        world.dormant.entities.pop(status.prop, None)  # a status makes its prop anew as it wakes
        if status.id in world.registry["status_effects"]:
            restore_status(entity, status)
        else:
            world.dormant.parts[state.id].statuses.append(status)
            if prop := world.entity(status.prop):
                prop.remove()
    if isinstance(entity, SimPlayer) and state.character:
        entity.settle_in(away=state.character.away)
    entity.refresh()
