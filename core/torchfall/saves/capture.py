"""Copies a world into a `Save`, between two ticks. Nothing in the copy is shared with the world."""

import copy
import logging
import time
from collections.abc import Iterable

import msgspec
import numpy as np

from torchfall import VERSION
from torchfall.engine import windows
from torchfall.engine.entity_capture import id_of, saved_states, state_of
from torchfall.engine.entity_state import EntityState
from torchfall.engine.state import Entity, Room, World
from torchfall.lasting_data import Flattening
from torchfall.saves import format
from torchfall.text import shortened

log = logging.getLogger(__name__)

MOD_DATA = "mod:"


def _entities(world: World, lasting: Flattening) -> list[EntityState]:
    """Awake or dormant, in the order of their ids."""
    found = [(state_of(each), each.data) for each in world.population.by_id.values()]
    found += [(copy.copy(state), data) for state, data in world.dormant.entities.values()]
    found.sort(key=lambda each: each[0].id)
    for state, data in found:
        state.data = lasting.place_of(data) if data else None
    return [state for state, _ in found]


def _tiles(room: Room) -> tuple[list[str], list[list[int]]]:
    """A palette, and places in it. A dormant tile is saved in place of its stand-in."""
    is_used = np.bincount(room.tiles.ravel()) > 0
    palette = [room.world.registry["tiles"].ids[each] for each in is_used.nonzero()[0].tolist()]
    rows: list[list[int]] = (is_used.cumsum() - 1)[room.tiles].tolist()
    for (number, row, column), (id, stand_in) in room.world.dormant.tiles.items():
        if number == room.number and room.tiles[row, column] == stand_in:
            palette += [id] * (id not in palette)
            rows[row][column] = palette.index(id)
    return palette, rows


def _room(room: Room, lasting: Flattening) -> format.Room:
    palette, tiles = _tiles(room)
    return format.Room(
        plan=room.plan, palette=palette, tiles=tiles, icon=room.blueprint.icon,
        paths={name: list(points) for name, points in room.paths.items()}, music=room.music,
        darkness=float(min(1, max(0, room.darkness))), zoom=float(min(2, max(1, room.zoom))),
        locked=bool(room.locked), fog=bool(room.fog),
        waypoint=bool(room.waypoint), hidden_doors=int(room.hidden_doors) & 15,
        data=lasting.place_of(room.data) if room.data else None,
    )  # fmt: skip


def _needs(
    world: World, entities: list[EntityState], tiles: set[str], mods: Iterable[str]
) -> list[str]:
    """The plugins and mods whose definitions or data a save holds."""
    awake, parts = world.population.by_id.values(), {n for e in entities for n in e.components}
    used = {
        world.current_mode.id,
        world.current_floor_plan.id,
        *(e.thing for e in entities),
        *tiles,
    }
    used |= {id for hook in world.hooks.on_needed_ids for e in awake if e.states for id in hook(e)}
    used |= {plan.generator for plan in world.layout.plans.values()}
    holders: list[Room | Entity] = [*world.rooms, *world.population.by_id.values()]
    stored = {name for name, storage in world.storages.items() if storage}
    stored |= {str(k).removeprefix(MOD_DATA) for each in holders for k, v in each.data.items() if v}
    stored |= {id.partition(":")[0] for id in used}
    plugins = (
        pack.name
        for pack in world.registry.packs
        if any(each.id in used for each, _ in pack.definitions) or parts & pack.components.keys()
    )
    return sorted({*plugins, *stored.intersection(mods)})


def capture(
    world: World, info: format.RunInfo, mods: Iterable[str], *, interrupted: bool = True
) -> format.Save:
    """`mods` are the names of those that are running."""
    lasting, objective = Flattening(), world.objective
    storages = {n: lasting.place_of(each) for n, each in sorted(world.storages.items()) if each}
    rooms = [_room(room, lasting) for room in world.rooms]
    entities, dormant = _entities(world, lasting), world.dormant
    tiles = {tile for room in rooms for tile in room.palette}
    pointed_at = dormant.target[1] if dormant.target and dormant.target[0] is objective else 0
    tables = lasting.tables()
    if lasting.strays:
        log.warning("A save leaves out lasting data of the type %s", ", ".join(lasting.strays))
    header = format.Header(
        game=VERSION, run_info=msgspec.structs.replace(info, mods=list(info.mods)),
        saved=int(time.time()), interrupted=interrupted, mode=world.current_mode.id,
        mode_name=shortened(world.current_mode.name), seed=world.seed,
        difficulty=dormant.difficulty or world.difficulty,
        floor=world.floor, tick=world.tick, needs=_needs(world, entities, tiles, mods),
        players={who["key"]: who["name"] for each in entities if (who := each.character)},
    )  # fmt: skip
    return format.Save(
        version=format.FORMAT, header=header, last_floor=world.last_floor, kills=world.kills,
        floors_cleared=world.floors_cleared, last_id=world.population.last_id,
        objective=format.Objective(
            text=objective.text, target=pointed_at or id_of(objective.target),
            deadline=objective.deadline,
        ),
        streams={name: list(each.getstate()[1]) for name, each in sorted(world.streams.items())},
        times=dict(world.times), floor_plan=dormant.floor_plan or world.current_floor_plan.id,
        plans=list(world.layout.plans.values()), rooms=rooms, entities=entities,
        storages=storages, tables=tables, initial_keys=sorted(world.initial_keys),
        unusual_teams=world.teams.exceptions(), states=saved_states(world, world),
        map_marks=[(*key, sprite) for key, sprite in world.layout.marks.items()],
        windows=windows.saved(world),
    )  # fmt: skip
