"""`api.Shot`. A shot's place in the table changes as others end, so it is found by its id."""

import math
from typing import Any, cast

import numpy as np

from torchfall import api
from torchfall.api.fields import FASTEST, LARGEST
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.engine import targeting
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, Room, World
from torchfall.engine.teams import team_bit

MOST_NEAR = 256
WHITE = 0x7FFF  # with five bits of each colour


class ShotColumn:
    """A field that is one column times a factor."""

    def __init__(self, column: str, high: float, factor: float = 1, kind: type = float) -> None:
        self._column, self._high, self._factor, self._kind = column, high, factor, kind

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, shot: "ShotHandle", owner: type) -> Any:
        return getattr(shot.row, self._column) * self._factor

    def __set__(self, shot: "ShotHandle", value: float) -> None:
        checked = number(value, self._name, 0, self._high)
        setattr(shot.row, self._column, self._kind(checked / self._factor))


class ShotHandle(api.Shot):
    """A shot, with the API's methods."""

    damage, size = ShotColumn("damage", LARGEST), ShotColumn("radius", 128, 2)
    pierce, bounces = ShotColumn("pierce", 1000, 1, int), ShotColumn("bounces", LARGEST, 1, int)
    homing = ShotColumn("homing", 3600)

    def __init__(self, world: World, place: int) -> None:
        self._world, self._place = world, place
        row = world.shots.table.row(place)
        self._id, self._last = int(row.id), type(row).from_buffer_copy(row)

    @property
    def row(self) -> Any:
        """Its own, or once it has ended, a copy."""
        table = self._world.shots.table
        if self._place >= table.count or table.row(self._place).id != self._id:
            if not len(found := np.flatnonzero(table.used["id"] == self._id)):
                self._last.ticks = 0
                return type(self._last).from_buffer_copy(self._last)
            self._place = int(found[0])
        row = table.row(self._place)
        self._last = type(row).from_buffer_copy(row)
        return row if row.ticks > 0 else type(row).from_buffer_copy(row)

    def _fly(self, x: float, y: float, vx: float, vy: float) -> None:
        row, world = self.row, self._world
        row.x, row.y, row.origin_x, row.origin_y, row.vx, row.vy = x, y, x, y, vx, vy
        row.origin_tick = world.tick if world.shots.have_flown else world.tick - 1
        row.mask, row.orbit = row.mask | row.walls, 0

    @property
    def id(self) -> int:
        return self._id

    @property
    def projectile(self) -> str:
        return self._world.registry["projectiles"].ids[int(self.row.kind)]

    @property
    def alive(self) -> bool:
        return bool(self.row.ticks > 0)

    @property
    def x(self) -> float:
        return float(self.row.x)

    @property
    def y(self) -> float:
        return float(self.row.y)

    @property
    def angle(self) -> float:
        return api.direction((row := self.row).vx, row.vy)

    @angle.setter
    def angle(self, value: float) -> None:
        self._fly(self.x, self.y, *api.offset(number(value, "angle"), self.speed))

    @property
    def speed(self) -> float:
        return math.hypot((row := self.row).vx, row.vy)

    @speed.setter
    def speed(self, value: float) -> None:
        speed = max(number(value, "speed", 0, FASTEST), 1e-6)  # or it would lose its angle
        self._fly(self.x, self.y, *api.offset(self.angle, speed))

    @property
    def seconds(self) -> float:
        return float(self.row.ticks / TICKS_PER_SECOND)

    @seconds.setter
    def seconds(self, value: float) -> None:
        self.row.ticks = ticks(number(value, "seconds", 0, 600))

    @property
    def tint(self) -> str:
        bits = self.row.tint or WHITE
        return "#" + bytes((bits >> at & 31) * 255 // 31 for at in (10, 5, 0)).hex()

    @tint.setter
    def tint(self, value: str) -> None:
        red, green, blue = bytes.fromhex(value[1:])
        bits = red >> 3 << 10 | green >> 3 << 5 | blue >> 3
        self.row.tint = 0 if bits == WHITE else bits or 1

    @property
    def source(self) -> api.Entity | None:
        return self._world.entity(self.row.source_id)

    @source.setter
    def source(self, entity: api.Entity | None) -> None:
        row, shooter = self.row, cast("Entity | None", entity)
        if shooter is None:
            row.source_id = 0
            return
        row.source, row.source_id, row.last_hit = shooter.answerable.slot, shooter.answerable.id, 0
        row.seeks = targeting.targets(self._world, shooter)
        row.mask = row.mask & api.Layer.TERRAIN | row.seeks
        row.side = team_bit(targeting.fights_for(shooter)[0])

    def move_to(self, x: float, y: float) -> None:
        row, rooms = self.row, self._world.rooms
        if row.ticks > 0:
            room = rooms[row.room]
            x, y = number(x, "x", 0, room.width - 0.01), number(y, "y", 0, room.height - 0.01)
            self._fly(x, y, row.vx, row.vy)

    def remove(self) -> None:
        self.row.ticks = 0


def shots_near(room: Room, centre: complex, radius: float, harmed: Entity | None) -> list[api.Shot]:
    shots = room.world.shots.table.used
    gaps = np.abs(shots["x"] + 1j * shots["y"] - centre)
    wanted = (shots["room"] == room.number) & (shots["ticks"] > 0) & (gaps <= radius)
    if harmed:
        side = team_bit(harmed.row.team) or harmed.row.layer
        wanted &= (shots["mask"] & side != 0) & (shots["source_id"] != harmed.id)
    places = np.flatnonzero(wanted & (not room.closed))
    nearest = places[gaps[places].argsort(kind="stable")[:MOST_NEAR]]
    return [ShotHandle(room.world, place) for place in nearest.tolist()]
