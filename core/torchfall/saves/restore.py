"""Makes a world from a `Save`.

Plugins and mods set up as for a new run, and then all that they made gives way to what was saved.
What has no definition now lies dormant.
"""

import copy
import operator
from random import Random
from typing import Any

import numpy as np

from torchfall import api
from torchfall.api.layout import MAX_ROOM_SIZE, MIN_ROOM_SIZE
from torchfall.errors import Mistake, described
from torchfall.lasting_data import Table, unflattened
from torchfall.lua.mods import Mods
from torchfall.lua.references import Lasting
from torchfall.saves import format
from torchfall.saves.references import check_references
from torchfall.sim.dormancy import wake
from torchfall.sim.dormant import DormantEntity
from torchfall.sim.generation import Blueprint
from torchfall.sim.memory import Memory
from torchfall.sim.setup_guard import TablesBefore
from torchfall.sim.world import World
from torchfall.text import shortened


def _data(tables: list[Table], place: int | None) -> dict[Any, Any]:
    if not isinstance(table := {} if place is None else tables[place], dict):
        raise Mistake("lasting data is not a table of names")
    return table


def _room(world: World, saved: format.Room, tables: list[Table]) -> None:
    layout, known = world.layout, world.registry["tiles"]
    palette = [known.number(t if t in known else layout.definition.ground) for t in saved.palette]
    tiles = np.array(palette, np.uint16)[places := np.array(saved.tiles)]
    if tiles.ndim != 2 or not all(
        MIN_ROOM_SIZE <= side <= MAX_ROOM_SIZE + 1 for side in tiles.shape
    ):
        raise Mistake("a room has an impossible size")
    plan = layout.plans[saved.plan.x, saved.plan.y]
    beyond = {side: layout.beyond(plan, side).type for side in api.Side if plan.doors & side}
    doors = api.Layout(plan, layout.number, (tiles.shape[1], len(tiles)), beyond, Random(0)).doors
    walkable = world.tile_layers[tiles] == 0
    room = world.erect(
        Blueprint(plan, doors, tiles, walkable, [], saved.icon, saved.paths, saved.darkness)
    )
    room.music, room.zoom, room.locked = saved.music, saved.zoom, saved.locked
    room.waypoint, room.hidden_doors = saved.waypoint, saved.hidden_doors
    room.data = _data(tables, saved.data)
    for place, id in enumerate(saved.palette):
        for row, column in np.argwhere(places == place).tolist() if id not in known else ():
            world.dormant.tiles[room.number, row, column] = id, palette[place]


def _set_streams(world: World, save: format.Save) -> None:
    for name in world.streams.keys() - save.streams.keys():
        del world.streams[name]
    for name, state in save.streams.items():
        world.random(name).setstate((Random.VERSION, tuple(state), None))


def _set_up(world: World, save: format.Save, storages: dict[str, Lasting], mods: Mods) -> None:
    """Mods have their storage already, and plugins get theirs afterwards."""
    before = TablesBefore(storages | {script.name: script.storage for script in mods.scripts})
    world.initial_keys, world.is_set_up_again = set(save.initial_keys), True
    world.set_up()
    world.is_set_up_again = False
    before.put_back({name: world.storage(name) for name in [*world.storages, *storages]}, world)
    for script in mods.scripts:
        script.references.refill()


def _world(save: format.Save, mods: Mods, memory: Memory | None) -> World:
    header, tables = save.header, unflattened(save.tables)
    storages = {name: _data(tables, place) for name, place in save.storages.items()}
    mods.start_with(storages)
    _check_needs(save, mods)  # one may have failed on what it had stored
    registry = mods.registry
    if not (mode := registry["modes"].get(header.mode)):
        raise Mistake(f"it needs the mode {header.mode}: switch on the mod or plugin that has it")
    difficulty = header.difficulty if header.difficulty in mode.difficulties else ""
    world = World(
        registry, mode, header.seed, save.last_floor,
        memory=memory, difficulty=difficulty, set_up=False,
    )  # fmt: skip
    world.tick = header.tick
    _set_streams(world, save)
    _set_up(world, save, storages, mods)
    style = save.floor_plan if save.floor_plan in registry["floor_plans"] else ""
    world.lay_out(header.floor, save.plans, style)
    world.dormant.floor_plan, world.dormant.difficulty = save.floor_plan, header.difficulty
    for room in save.rooms:
        _room(world, room, tables)
    for state in save.entities:
        world.dormant.entities[state.id] = DormantEntity(
            copy.copy(state), _data(tables, state.data)
        )
    world.population.last_id = max([save.last_id, *world.dormant.entities])
    world.floors_cleared, world.kills, world.times = (
        save.floors_cleared,
        save.kills,
        dict(save.times),
    )
    goal = save.objective
    world.objective = api.Objective(goal.text, None, goal.deadline)
    world.dormant.target = (world.objective, goal.target) if goal.target else None
    wake(world, [script.name for script in mods.scripts], operator.call)
    _set_streams(world, save)
    world.count_heads(*world.built)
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
