"""Copies a world into a `Save`, between two ticks. Nothing in the copy is shared with the world."""

import time
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

from torchfall import VERSION, api
from torchfall.saves import format
from torchfall.saves.tables import Flattening
from torchfall.sim.entity import SimEntity
from torchfall.sim.player import SimPlayer
from torchfall.sim.room import SimRoom
from torchfall.sim.world import World
from torchfall.text import shortened, snake_case

MOD_DATA = "mod:"
COMPARED = (
    "max_health", "health", "speed", "touch_damage", "light_radius",
    "vulnerability", "invulnerable", "facing", "price",
)  # fmt: skip
USUAL_HIT_BOX = api.HitBox()


def component_name(component: type[api.Component]) -> str:
    return snake_case(component.__name__)


def _fields(entity: SimEntity) -> dict[str, float]:
    """Those that are not as they would be in a new one."""
    row, definition, light = entity.row, entity.definition, entity.get(api.Light)
    health = entity.kept_health if type(entity) is SimPlayer else row.health
    now = (
        row.max_health, health, entity.speed, row.touch_damage, row.light,
        entity.vulnerability, row.immortal, row.facing, row.price,
    )  # fmt: skip
    actor = definition if isinstance(definition, api.Actor) else None
    usual = (
        actor.health if actor else 0, row.max_health, actor.speed if actor else 0,
        actor.touch_damage if actor else 0, light.radius if light else 0, 1, False, 0, 0,
    )  # fmt: skip
    if now == usual:  # as most of a floor's furniture is
        return {}
    return {name: float(a) for name, a, b in zip(COMPARED, now, usual, strict=True) if a != b}


def _components(entity: SimEntity) -> dict[str, dict[str, Any]]:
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


def _id(entity: api.Entity | None) -> int:
    return entity.id if entity and isinstance(entity, SimEntity) and not entity.removed else 0


def _character(player: SimPlayer) -> format.Character:
    tick = player.world.tick
    return format.Character(
        key=player.key, name=player.name, slots=[gear.id if gear else "" for gear in player.gear],
        coins=player.coins, energy=player.energy, embers=player.embers, away=player.away,
        actions_only=player.actions_only, counts=player.counts, unlocks=sorted(player.unlocks),
        discovered=[room.number for room in player.discovered.values()],
        cooldowns={name: due - tick for name, due in player.ready_at.items() if due > tick},
    )  # fmt: skip


def _entity(entity: SimEntity, lasting: Flattening) -> format.Entity:
    world, row, way = entity.world, entity.row, entity.world.glides.get(entity)
    x, y = (row.offset_x, row.offset_y) if entity.parent else (row.x, row.y)
    return format.Entity(
        id=row.id, thing=entity.definition.id, room=entity.place.number, x=x, y=y,
        fields=_fields(entity), components=_components(entity), author=entity.author,
        animation="" if world.behaviours.poses(entity) else world.registry.animations[row.state],
        owner=_id(entity.owner), master=_id(entity.master), parent=_id(entity.parent),
        glide=(way.x, way.y, way.ticks_left) if way else None,
        statuses=[
            format.Status(
                id=name, ticks_left=each.ticks_left, age=each.age,
                source=_id(each.source), prop=_id(each.prop),
            )
            for name, each in entity.statuses.items()
        ],
        data=lasting.place_of(entity.data) if entity.data else None,
        character=_character(entity) if type(entity) is SimPlayer else None,
    )  # fmt: skip


def _room(room: SimRoom, lasting: Flattening) -> format.Room:
    numbers, places = np.unique(room.tiles, return_inverse=True)
    return format.Room(
        plan=room.plan, palette=[room.world.registry["tiles"].ids[n] for n in numbers.tolist()],
        tiles=[row.tolist() for row in places.reshape(room.tiles.shape)],
        icon=room.blueprint.icon,
        paths={name: list(points) for name, points in room.paths.items()}, music=room.music,
        darkness=float(min(1, max(0, room.darkness))), zoom=float(min(2, max(1, room.zoom))),
        locked=bool(room.locked),
        waypoint=bool(room.waypoint), hidden_doors=int(room.hidden_doors) & 15,
        data=lasting.place_of(room.data) if room.data else None,
    )  # fmt: skip


def _needs(world: World, ids: Iterable[str], mods: Iterable[str]) -> list[str]:
    used = set(ids)
    keepers: list[SimRoom | SimEntity] = [*world.built, *world.population.by_id.values()]
    stored = {name for name, storage in world.storages.items() if storage}
    stored |= {str(k).removeprefix(MOD_DATA) for each in keepers for k, v in each.data.items() if v}
    stored |= {id.partition(":")[0] for id in used}
    plugins = (p.name for p in world.registry.packs if any(d.id in used for d, _ in p.definitions))
    return sorted({*plugins, *stored.intersection(mods)})


def capture(
    world: World, papers: format.Papers, mods: Iterable[str], *, interrupted: bool = True
) -> format.Save:
    """`mods` are the names of those that are running."""
    lasting, objective = Flattening(), world.objective
    storages = {n: lasting.place_of(each) for n, each in sorted(world.storages.items()) if each}
    rooms = [_room(room, lasting) for room in world.built]
    entities = [_entity(entity, lasting) for entity in world.population.by_id.values()]
    ids = [
        world.rules.id, world.current_floor_plan.id, *(each.thing for each in entities),
        *(gear for each in entities if each.character for gear in each.character.slots),
        *(status.id for each in entities for status in each.statuses),
        *(tile for room in rooms for tile in room.palette),
        *(plan.generator for plan in world.layout.plans.values()),
    ]  # fmt: skip
    header = format.Header(
        game=VERSION, papers=msgspec.structs.replace(papers, mods=list(papers.mods)),
        saved=int(time.time()), interrupted=interrupted, mode=world.rules.id,
        mode_name=shortened(world.rules.name), difficulty=world.difficulty, seed=world.seed,
        floor=world.floor, tick=world.tick, needs=_needs(world, ids, mods),
        players={who.key: who.name for each in entities if (who := each.character)},
    )  # fmt: skip
    return format.Save(
        version=format.FORMAT, header=header, last_floor=world.last_floor, kills=world.kills,
        floors_cleared=world.floors_cleared, last_id=world.population.last_id,
        objective=format.Objective(
            text=objective.text, target=_id(objective.target), deadline=objective.deadline
        ),
        streams={name: list(each.getstate()[1]) for name, each in sorted(world.streams.items())},
        times=dict(world.times), floor_plan=world.current_floor_plan.id,
        plans=list(world.layout.plans.values()), rooms=rooms, entities=entities,
        storages=storages, tables=lasting.tables(),
    )  # fmt: skip
