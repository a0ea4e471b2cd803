"""A restored run goes on as the one that was saved does, tick for tick.

A save holds no coroutine, shot or timer, so these are saved between fights, on a timer's beat.
"""

import msgspec

from torchfall import api

BEAT, TICKS = 60, 2400
WATCHED = api.Damaged, api.Died, api.Taken, api.RoomEntered, api.Used, api.Dashed, api.Spawned


def diary(world):
    """Each event from now on, with its tick, and with entities as their ids."""

    def note(event):
        fields = (getattr(each, "id", each) for each in msgspec.structs.astuple(event))
        told = [each.plan if hasattr(each, "plan") else each for each in fields]
        events.append((world.tick, type(event).__name__, told))

    events = []
    for event in WATCHED:
        world.on(event, note)
    return events


def is_calm(world):
    rooms = [player.room for player in world.players]
    is_moving = any(
        e.row.push_x or e.row.z or e.row.burst_wait for r in rooms for e in r.entities()
    )
    is_fighting = any("waves" in room.data or room.entities(api.Layer.ENEMY) for room in rooms)
