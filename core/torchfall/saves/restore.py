"""Makes a world from a `Save`.

Plugins and mods set up as for a new run, and then all that they made gives way to what was saved.
What has no definition any more is left out, and a field that no longer exists is ignored.
"""

from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec
import numpy as np

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.api.layout import MAX_ROOM_SIZE, MIN_ROOM_SIZE
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.errors import Mistake, described
from torchfall.saves import format
from torchfall.saves.capture import component_name
from torchfall.saves.references import check_references
from torchfall.saves.tables import Table, unflattened
from torchfall.scripting.mods import Mods
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity
from torchfall.sim.generation import Blueprint
from torchfall.sim.memory import Memory
from torchfall.sim.player import SimPlayer
from torchfall.sim.statuses import Status
from torchfall.sim.world import World
from torchfall.text import shortened

FIELDS = "speed", "touch_damage", "light_radius", "vulnerability", "invulnerable", "price"


def _data(tables: list[Table], place: int | None) -> dict[Any, Any]:
    if not isinstance(table := {} if place is None else tables[place], dict):
        raise Mistake("lasting data is not a table of names")
    return table


def _room(world: World, saved: format.Room, tables: list[Table]) -> None:
    layout, known = world.layout, world.registry["tiles"]
    palette = [known.number(t if t in known else layout.definition.ground) for t in saved.palette]
    tiles = np.array(palette, np.uint16)[np.array(saved.tiles)]
    if tiles.ndim != 2 or not all(
        MIN_ROOM_SIZE <= side <= MAX_ROOM_SIZE + 1 for side in tiles.shape
    ):
        raise Mistake("a room has an impossible size")
    plan = layout.plans[saved.plan.x, saved.plan.y]
    beyond = {side: layout.beyond(plan, side).type for side in api.Side if plan.doors & side}
    doors = api.Layout(plan, layout.number, (tiles.shape[1], len(tiles)), beyond, Random(0)).doors
    icon = saved.icon if saved.icon in world.registry["sprites"] else ""
    walkable = world.tile_layers[tiles] == 0
    room = world.erect(
        Blueprint(plan, doors, tiles, walkable, [], icon, saved.paths, saved.darkness)
    )
    room.music, room.zoom, room.locked = saved.music, saved.zoom, saved.locked
    room.waypoint, room.hidden_doors = saved.waypoint, saved.hidden_doors
    room.data = _data(tables, saved.data)


def _components(entity: SimEntity, saved: Mapping[str, dict[str, Any]]) -> None:
    kinds = entity.world.registry.components | {component_name(k): k for k in entity.components}
    parts = []
    for kind, changed in ((kinds[name], fields) for name, fields in saved.items() if name in kinds):
        values = msgspec.to_builtins(entity.components.get(kind)) or {}
        values |= {name: changed[name] for name in kind.__struct_fields__ if name in changed}
        try:
            parts.append(msgspec.convert(values, kind))
        except msgspec.ValidationError as error:
            raise Mistake(f"a {kind.__name__} in it does not fit ({error})") from None
    if parts:
        entity.add(tuple(parts))


def _character(player: SimPlayer, saved: format.Character) -> None:
    world, things = player.world, player.world.registry["things"]
    player.enlist(saved.name)
    player.gear = [
        each if isinstance(each := things.get(id), api.Gear) else None for id in saved.slots
    ]
    player.key, player.unlocks, player.energy = saved.key, set(saved.unlocks), saved.energy
    player.coins, player.embers = max(0, int(saved.coins)), max(0, int(saved.embers))
    player.actions_only = saved.actions_only
    player.discovered = {world.built[n].serial: world.built[n] for n in saved.discovered}
    player.ready_at = {name: world.tick + left for name, left in saved.cooldowns.items()}
    player.tally.update(saved.counts)
    player.row.damage_dealt = player.tally.pop("damage_dealt", 0)
    player.row.damage_taken = player.tally.pop("damage_taken", 0)
    (world.absent if saved.away else world.party).append(player)


def _entity(world: World, saved: format.Entity, tables: list[Table]) -> None:
    definition = world.registry["things"].get(saved.thing)
    if saved.character and not isinstance(definition, api.HeroClass):
        definition = world.registry.find(api.HeroClass, None)
    if definition is None or isinstance(definition, api.HeroClass) != bool(saved.character):
        return
    if saved.id <= world.population.last_id:
        raise Mistake("its entities are out of order")
    world.population.last_id, world.bus.author = saved.id - 1, saved.author
    kind = SimPlayer if saved.character else SimEntity
    entity = world.population.add(kind, definition, world.built[saved.room], saved.x, saved.y)
    if 0 <= saved.x < entity.room.width and 0 <= saved.y < entity.room.height:
        entity.row.x, entity.row.y = saved.x, saved.y  # it may have been gliding through a wall
    if saved.character and isinstance(entity, SimPlayer):
        _character(entity, saved.character)
    entity.data = _data(tables, saved.data)
    _components(entity, saved.components)
    entity.max_health = saved.fields.get("max_health", entity.max_health)
    entity.row.health = min(max(0.0, saved.fields.get("health", entity.max_health)), LARGEST)
    entity.row.facing = number(saved.fields.get("facing", 0), "facing", -180, 180)
    for name in saved.fields.keys() & FIELDS:
        setattr(entity, name, saved.fields[name])
    entity.animate(saved.animation)
    if saved.glide:
        entity.glide(saved.glide[0], saved.glide[1], saved.glide[2] / TICKS_PER_SECOND)


def _link(entity: SimEntity, saved: format.Entity) -> None:
    world, known = entity.world, entity.world.registry["status_effects"]
    owner = world.entity(saved.owner)
    entity.owner = owner if isinstance(owner, SimPlayer) else None
    entity.master = world.entity(saved.master)
    if parent := world.entity(saved.parent):
        entity.attach(parent, saved.x, saved.y)
    elif saved.parent:
        entity.remove()
        return
    for status in (each for each in saved.statuses if each.id in known):
        source, prop = world.entity(status.source), world.entity(status.prop)
        entity.statuses[status.id] = Status(
            known[status.id], status.ticks_left, source, prop, status.age
        )
        world.afflicted[entity.id] = entity
    if isinstance(entity, SimPlayer) and saved.character:
        entity.settle_in(away=saved.character.away)
    entity.refresh()


def _set_streams(world: World, save: format.Save) -> None:
    for name in world.streams.keys() - save.streams.keys():
        del world.streams[name]
    for name, state in save.streams.items():
        world.random(name).setstate((Random.VERSION, tuple(state), None))


def _world(save: format.Save, mods: Mods, memory: Memory | None) -> World:
    header, tables = save.header, unflattened(save.tables)
    storages = {name: _data(tables, place) for name, place in save.storages.items()}
    mods.start_with(storages)
    _check_needs(save, mods)  # one may have failed on what it had stored
    registry = mods.registry
    mode = registry["modes"][header.mode]
    difficulty = header.difficulty if header.difficulty in mode.difficulties else ""
    world = World(
        registry, mode, header.seed, save.last_floor,
        memory=memory, difficulty=difficulty, set_up=False,
    )  # fmt: skip
    world.tick = header.tick
    _set_streams(world, save)
    world.set_up()
    for name in {*world.storages, *storages} - {script.name for script in mods.scripts}:
        world.storage(name).clear()  # in place, since a plugin may hold on to it
        world.storage(name).update(storages.get(name, {}))
    style = save.floor_plan if save.floor_plan in registry["floor_plans"] else ""
    world.lay_out(header.floor, save.plans, style)
    for room in save.rooms:
        _room(world, room, tables)
    world.population.last_id = 0
    for saved in save.entities:
        _entity(world, saved, tables)
    for saved in save.entities:
        if entity := world.entity(saved.id):
            _link(entity, saved)
    world.population.last_id = max(world.population.last_id, save.last_id)
    world.floors_cleared, world.kills, world.times = (
        save.floors_cleared,
        save.kills,
        dict(save.times),
    )
    goal = save.objective
    world.objective = api.Objective(goal.text, world.entity(goal.target), goal.deadline)
    _set_streams(world, save)
    world.count_heads(*world.built)
    world.bus.author = ""
    world.bus.drop_queued()
    world.bus.emit(api.Resumed())
    return world


def _check_needs(save: format.Save, mods: Mods) -> None:
    present = {pack.name for pack in mods.registry.packs} | {each.name for each in mods.scripts}
    if missing := [name for name in save.header.needs if name not in present]:
        names = shortened(", ".join(missing), 120)
        raise Mistake(f"it needs {names}: install that mod or plugin, and switch it on")


def restore(save: format.Save, mods: Mods, memory: Memory | None = None) -> World:
    """`Resumed` is queued in it. Raises `Mistake`, and then the mods are fit for a new run."""
    _check_needs(save, mods)
    check_references(save)
    try:
        return _world(save, mods, memory)
    except Exception as error:
        mods.start_with({})
        raise Mistake(shortened(described(error), 200)) from None
