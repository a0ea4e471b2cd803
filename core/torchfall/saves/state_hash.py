"""A digest of all of a run's state, by which two runs can be told apart.

It has all that a save holds, and also what a save leaves out: every column of the bodies and
shots, and the mechanics' unmarked fields. Coroutines, timers and handlers are not in it.
"""

import dataclasses
import hashlib
from collections import deque
from collections.abc import Iterator
from random import Random

import numpy as np
from msgspec import Struct

from torchfall.engine import windows
from torchfall.engine.marks import DERIVED, SAVED, marked
from torchfall.engine.state import Entity, Room, World


def _states(holder: Entity | World) -> dict[str, object]:
    """A mechanic's state is made when it is first read, so an untouched one is as good as none."""
    states = holder.states.items()
    return {kind.__name__: each for kind, each in states if _parts(each) != _parts(kind())}


def _of_entity(entity: Entity) -> list[object]:
    states = _states(entity)
    parts = {kind.__name__: part for kind, part in entity.components.items()}
    saved = [getattr(entity, name) for name in marked(type(entity), SAVED)]
    ties = (
        entity.master,
        entity.parent,
        entity.author,
        entity.spawned_by,
        entity.world.glides.get(entity),
    )
    return [entity.id, entity.definition.id, entity.data, parts, states, saved, ties]


def _of_room(room: Room) -> list[object]:
    look = room.music, room.darkness, room.zoom, room.fog
    return [
        room.plan,
        room.tiles,
        room.data,
        room.is_locked,
        room.waypoint,
        room.hidden_doors,
        look,
    ]


def _of_world(world: World) -> list[object]:
    tables = world.bodies.used, world.shots.table.used, world.hits.queued.used
    return [
        (world.tick, world.floor, world.floors_cleared, world.kills, world.times),
        (
            world.outcome,
            world.winner,
            world.objective,
            world.teams,
            world.difficulty,
            _states(world),
        ),
        {name: storage for name, storage in world.storages.items() if storage},
        {name: getattr(world.dormant, name) for name in ("entities", "tiles")},
        (world.streams, [rows[column] for rows in tables for column in rows.dtype.names or ()]),
        (world.layout.marks, windows.saved(world)),
        [_of_room(room) for room in world.rooms],
        [_of_entity(entity) for entity in world.population.by_id.values()],
    ]


def _parts(value: object) -> list[object] | None:
    """What a value holds, in an order that does not depend on how it was filled."""
    if isinstance(value, dict):
        return [each for key in sorted(value, key=repr) for each in (key, value[key])]
    if isinstance(value, Struct):
        derived = marked(type(value), DERIVED)
        return [getattr(value, name) for name in value.__struct_fields__ if name not in derived]
    if dataclasses.is_dataclass(value):
        return [vars(value)]
    return list(value) if isinstance(value, list | tuple) else None


def _words(root: object) -> Iterator[object]:
    """Breadth first, since lasting data may be deep, and may hold itself."""
    waiting, seen = deque([root]), dict[int, tuple[int, object]]()
    while waiting:
        match value := waiting.popleft():
            case None | int() | float() | str() | bytes():
                yield value
            case Entity():
                yield "entity", value.id
            case Room() | World():
                yield "room", getattr(value, "serial", 0)
            case np.ndarray():
                yield hashlib.sha256(value.tobytes()).digest()
            case Random():
                yield value.getstate()
            case _ if id(value) in seen:
                yield "again", seen[id(value)][0]
            case _:
                parts = _parts(value) or []
                if isinstance(value, dict | list):
                    seen[id(value)] = len(seen), value
                yield type(value).__name__, len(parts)
                waiting += parts


def state_hash(world: World) -> str:
    return hashlib.sha256(ascii(list(_words(_of_world(world)))).encode()).hexdigest()
