"""Keeps a run's state from a `setup` that runs again, on resuming or after a reload.

What the run had wins. A name that no `setup` of this run has written before is new, and stays.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from torchfall.engine import entities
from torchfall.engine.entity_capture import state_of
from torchfall.engine.entity_restore import restore_values
from torchfall.engine.influences import refresh
from torchfall.engine.state import World
from torchfall.engine.worlds import note_initial
from torchfall.lasting_data import Table, tables_in

IsNew = Callable[[str, str, object], bool]
"""Gets a table's path, a name that `setup` has written in it, and the value."""


class TablesBefore:
    """A copy of each table that can be reached from the roots, which are by their paths."""

    def __init__(self, roots: Mapping[str, dict[Any, Any]]) -> None:
        self._roots = dict(roots)
        self._copies = {id(table): table.copy() for table in tables_in(roots.values())}

    def put_back(self, roots: Mapping[str, dict[Any, Any]], is_new: IsNew) -> None:
        """Where `setup` has made a table anew it may hold on to it, so that one is filled."""
        waiting: list[tuple[str, Table, Table]] = [
            (path, table, self._roots.get(path, {})) for path, table in roots.items()
        ]
        filled: set[int] = set()
        while waiting:
            path, table, old = waiting.pop()
            if id(table) in filled:
                continue
            filled.add(id(table))
            written, saved = table.copy(), self._copies.get(id(old), old)
            if isinstance(table, list):
                table[:] = saved
                waiting += [(path, each, each) for each in saved if isinstance(each, dict | list)]
                continue
            assert isinstance(written, dict) and isinstance(saved, dict)
            table.clear()
            for key, value in saved.items():
                is_table, anew = isinstance(value, dict | list), written.get(key)
                is_replaced = (
                    is_table and type(anew) is type(value) and id(anew) not in self._copies
                )
                table[key] = anew if is_replaced else value
                if is_table:
                    waiting.append((f"{path[:200]}/{key}", table[key], value))
            for key, value in written.items():
                if key not in saved and isinstance(key, str) and is_new(path, key, value):
                    table[key] = value


@contextlib.contextmanager
def keeping_state(world: World) -> Iterator[None]:
    """Around the `setup` of a mode that has been reloaded."""
    present = list(world.population.by_id.values())
    roots = {f"room {room.number}": room.data for room in world.rooms}
    roots |= {f"entity {each.id}": each.data for each in present}
    before, states = TablesBefore(roots | world.storages), list(map(state_of, present))
    objective, floors_cleared = world.objective, world.floors_cleared
    exceptions = world.teams.exceptions()
    last_id, world.is_set_up_again = world.population.last_id, True
    try:
        yield
    finally:
        world.is_set_up_again = False
    before.put_back(roots | world.storages, functools.partial(note_initial, world))
    world.objective, world.floors_cleared = objective, floors_cleared
    world.teams.restore_exceptions(exceptions)
    for entity in [each for id, each in world.population.by_id.items() if id > last_id]:
        entities.remove(entity)
    for entity, state in zip(present, states, strict=True):
        if entity.alive and state_of(entity) != state:
            restore_values(entity, state)
            refresh(entity)
        entities.follow_sides(entity)
