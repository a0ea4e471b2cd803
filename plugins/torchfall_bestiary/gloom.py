"""Darkness that an enemy casts over its room.

A smoking wick keeps the room as dark as its darkest enemy wants. When none is left, however they
went, it gives the room its own light back.
"""

import math

from torchfall.api import Entity, Layer, Prop, Script

CHECK_SECONDS = 0.2


def darken(self: Entity, darkness: float) -> None:
    """Until this enemy is gone, or asks for 0."""
    self.data["base:gloom"] = darkness
    props = self.room.entities(Layer.PROP)
    if darkness and not any(each.definition.id == "base:snuffed_wick" for each in props):
        self.room.spawn("base:snuffed_wick", self.x, self.y)


def smoulder(self: Entity) -> Script:
    room = self.room
    while True:
        if not math.isclose(room.darkness, self.data.get("set", -1), abs_tol=0.01):
            self.data["own"] = room.darkness  # at first, or since something else has changed it
        wishes = (each.data.get("base:gloom", 0) for each in room.entities(Layer.ENEMY))
        wanted = max(wishes, default=0)
        room.darkness = self.data["set"] = max(wanted, self.data["own"])
        if not wanted:
            break
        yield self.wait(CHECK_SECONDS)
    self.remove()


WICK = Prop("snuffed_wick", sprite="snuffed_wick", behaviour=smoulder, tags=("unlisted",))
