"""Makes a world from a `Save`, building its state directly. What has no definition lies dormant.

No player joins and no event of a new run is emitted. Each `setup` runs, on an empty world, only
because handlers and timers cannot be saved.
"""

import copy
import operator
from random import Random
from typing import Any

import numpy as np

from torchfall import api
from torchfall.api.layout import MAX_ROOM_SIZE, MIN_ROOM_SIZE
from torchfall.engine import floors, windows, worlds
from torchfall.engine.dormancy import wake
from torchfall.engine.dormant_state import DormantEntity
from torchfall.engine.entity_restore import restore_states
from torchfall.engine.generation import Blueprint, Floor
from torchfall.engine.rooms import count_heads
from torchfall.engine.setup_guard import TablesBefore
from torchfall.engine.state import World
from torchfall.errors import Mistake, described
from torchfall.handles.game import bare_world
from torchfall.lasting_data import Table, unflattened
from torchfall.lua.mods import Mods
from torchfall.lua.references import Lasting
from torchfall.remembered import RememberedValues
from torchfall.saves import format
from torchfall.saves.references import check_references
from torchfall.text import shortened
from torchfall.translatable import tr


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
    walkable = world.registry.tile_layers[tiles] == 0
    room = floors.erect(
        world, Blueprint(plan, doors, tiles, walkable, [], saved.icon, saved.paths, saved.darkness)
    )
    room.music, room.zoom, room.locked = saved.music, saved.zoom, saved.locked
    room.waypoint, room.hidden_doors = saved.waypoint, saved.hidden_doors
    room.fog = saved.fog
    room.data = _data(tables, saved.data)
    for place, id in enumerate(saved.palette):
        for row, column in np.argwhere(places == place).tolist() if id not in known else ():
            world.dormant.tiles[room.number, row, column] = id, palette[place]


def _set_streams(world: World, save: format.Save) -> None:
    for name in world.streams.keys() - save.streams.keys():
        del world.streams[name]
    for name, state in save.streams.items():
        world.random(name).setstate((Random.VERSION, tuple(state), None))


def _run_setups(world: World, save: format.Save, storages: dict[str, Lasting], mods: Mods) -> None:
    """Mods have their storage already, and plugins get theirs afterwards."""

    def is_new(path: str, key: str, value: object) -> bool:
        return worlds.note_initial(world, path, key, value) and save.initial_keys is not None

    before = TablesBefore(storages | {script.name: script.storage for script in mods.scripts})
    world.initial_keys, world.is_set_up_again = set(save.initial_keys or ()), True
    worlds.run_setups(world)
    world.is_set_up_again = False
    before.put_back({name: world.storage(name) for name in [*world.storages, *storages]}, is_new)
    for script in mods.scripts:
        script.references.refill()


def _build_floor(world: World, save: format.Save, tables: list[Table]) -> None:
    registry, header = world.registry, save.header
    plan = save.floor_plan if save.floor_plan in registry["floor_plans"] else ""
    floor = Floor(registry, world.faults, header.seed, header.floor, save.plans, header.mode, plan)
    floor.marks = {(x, y, name, owner): sprite for x, y, name, owner, sprite in save.map_marks}
    floors.replace_floor(world, floor)
    for room in save.rooms:
        _room(world, room, tables)


def _world(save: format.Save, mods: Mods, memory: RememberedValues | None) -> World:
    header, tables = save.header, unflattened(save.tables)
    storages = {name: _data(tables, place) for name, place in save.storages.items()}
    mods.start_with(storages)
    _check_needs(save, mods)  # one may have failed on what it had stored
    if not (mode := mods.registry["modes"].get(header.mode)):
        raise Mistake(
            tr(
                "it needs the mode {mode}: switch on the mod or plugin that has it",
                mode=header.mode,
            )
        )
    world = bare_world(mods.registry, mode, header.seed, memory)
    world.tick, world.last_floor, dormant = header.tick, save.last_floor, world.dormant
    known = header.difficulty in mode.difficulties
    world.difficulty = worlds.difficulty_in(mode, header.difficulty if known else "")
    _set_streams(world, save)
    _run_setups(world, save, storages, mods)
    _build_floor(world, save, tables)
    world.floors_cleared, world.kills, world.winner = save.floors_cleared, save.kills, ""
    world.times, goal = dict(save.times), save.objective
    world.objective = api.Objective(goal.text, None, goal.deadline)
    restore_states(world, world, save.states)
    worlds.use_content(world, world.registry)
    world.teams.restore_exceptions(save.unusual_teams)
    windows.restore(world, save.windows)
    # Everything starts dormant, and then what has a definition wakes, as after a reload.
    dormant.floor_plan, dormant.difficulty = save.floor_plan, header.difficulty
    dormant.target = (world.objective, goal.target) if goal.target else None
    for state in save.entities:
        dormant.entities[state.id] = DormantEntity(copy.copy(state), _data(tables, state.data))
    world.population.last_id, dormant.since = max([save.last_id, *dormant.entities]), world.tick
    wake(world, mods.names, operator.call)
    _set_streams(world, save)
    count_heads(*world.rooms)
    world.bus.queue.clear()
    world.bus.emit(api.Resumed())
    return world


def _check_needs(save: format.Save, mods: Mods) -> None:
    present = {pack.name for pack in mods.registry.packs} | {each.name for each in mods.scripts}
    if missing := [name for name in save.header.needs if name not in present]:
        names = shortened(", ".join(missing), 120)
        raise Mistake(
            tr("it needs {names}: install that mod or plugin, and switch it on", names=names)
        )


def restore(save: format.Save, mods: Mods, memory: RememberedValues | None = None) -> World:
    """`Resumed` is queued in it. Raises `Mistake`, and then the mods are fit for a new run."""
    _check_needs(save, mods)
    check_references(save)
    try:
        return _world(save, mods, memory)
    except Exception as error:
        mods.start_with({})
        raise Mistake(shortened(described(error), 200)) from None
