"""Spawners: an entity with a `Spawner` puts things where it stands, one at a time."""

from torchfall import api
from torchfall.engine.components import looked_at
from torchfall.engine.entities import spawn
from torchfall.engine.periods import LOOK_SECONDS, turns_at_a_look
from torchfall.engine.state import World


def on_tick(world: World) -> None:
    for entity, spawner in looked_at(world, api.Spawner):
        turns, left_over = turns_at_a_look(spawner.waited, spawner.interval)
        spawner.waited = min(spawner.interval, spawner.waited + LOOK_SECONDS)
        for _ in range(min(turns, spawner.count)):
            spawner.waited, spawner.count = left_over, spawner.count - 1
            where = entity.room, spawner.thing, entity.x, entity.y
            if (made := world.faults.call(spawn, *where, entity.author)) and spawner.path:
                made.add((api.PathFollower(path=spawner.path),))
