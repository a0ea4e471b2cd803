"""`api.Room`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

import numpy as np

from torchfall import api
from torchfall.api import BORDER, TILE, Cell, Layer
from torchfall.api.fields import FASTEST
from torchfall.engine import entities, fog, rooms, shots, targeting
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, Room, World
from torchfall.engine.teams import ALL_TEAMS, team_bit
from torchfall.handles.shot import shots_near
from torchfall.kernels.tables import BODILESS
from torchfall.protocol.cues import CueKind
from torchfall.rules import pickups, strikes, traits


class RoomHandle(Room):
    """A room, with the API's methods."""

    @property
    def game(self) -> World:
        return self.world

    @property
    def plan(self) -> api.RoomPlan:
        return self.blueprint.plan

    @property
    def width(self) -> int:
        return int(self.tiles.shape[1]) * TILE

    @property
    def height(self) -> int:
        return int(self.tiles.shape[0]) * TILE

    @property
    def doors(self) -> Sequence[api.Door]:
        return self.blueprint.doors

    @property
    def paths(self) -> Mapping[str, Sequence[tuple[float, float]]]:
        return self.blueprint.paths

    @property
    def locked(self) -> bool:
        return self.is_locked

    @locked.setter
    def locked(self, locked: bool) -> None:
        if locked != self.is_locked:
            self.is_locked = locked
            rooms.push_out_of_walls(self)

    @property
    def has_dormant_enemies(self) -> bool:
        states = (each.state for each in self.world.dormant.entities.values())
        return any(each.room == self.number and each.is_an_enemy for each in states)

    def entities(self, mask: int = Layer.ENTITIES) -> list[api.Entity]:
        members, bits = self.members.values(), int(mask)
        if bits & ALL_TEAMS:
            living = (each for each in members if each.row.layer & ~BODILESS)
            return [each for each in living if (team_bit(each.row.team) or each.row.layer) & bits]
        return [entity for entity in members if entity.row.layer & bits]

    def near(
        self, x: float, y: float, radius: float, mask: int = Layer.ENTITIES
    ) -> list[api.Entity]:
        return cast("list[api.Entity]", rooms.near(self, x, y, radius, mask))

    def ray(
        self, x: float, y: float, angle: float, length: float, mask: int = Layer.WALL
    ) -> tuple[float, api.Entity | None]:
        return rooms.ray(self, x, y, angle, length, mask)

    def in_sight(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        return rooms.in_sight(self, x, y, to_x, to_y)

    def is_seen_by(self, team: str, x: float, y: float) -> bool:
        if not self.fog or team not in self.world.teams.names:
            return not self.fog
        return bool(fog.are_seen(fog.lookouts(self, self.world.teams.number(team)), x, y))

    def shots_near(
        self, x: float, y: float, radius: float, *, harming: api.Entity | None = None
    ) -> list[api.Shot]:
        return shots_near(self, complex(x, y), radius, cast("Entity | None", harming))

    def open_points(self) -> list[tuple[float, float]]:
        cells = np.argwhere(self.solid[BORDER:-BORDER, BORDER:-BORDER] == 0)
        return [(x, y) for y, x in ((cells + BORDER + 0.5) * TILE).tolist()]

    def tile_at(self, x: float, y: float) -> str:
        column, row = rooms.cell_at(self, x, y)
        return self.world.registry["tiles"].ids[int(self.tiles[row, column])]

    def set_tile(self, x: float, y: float, tile: str) -> None:
        rooms.paint(self, tile, [rooms.cell_at(self, x, y)])

    def paint(self, tile: str, cells: Iterable[Cell]) -> None:
        rooms.paint(self, tile, cells)

    def spawn(self, thing: str, x: float, y: float, *, author: str = "") -> Entity:
        return entities.spawn(self, thing, x, y, author)

    def drop(
        self,
        thing: str,
        x: float,
        y: float,
        *,
        count: int = 1,
        source: api.Entity | None = None,
        owner: api.Player | None = None,
        author: str = "",
    ) -> None:
        loot = api.Loot(self, self.world.registry["things"][thing].id, count, source, owner)
        pickups.drop_loot(self, number(x, "x"), number(y, "y"), loot, author)

    def blast(
        self,
        x: float,
        y: float,
        radius: float,
        damage: float,
        damage_type: str = "plain",
        *,
        source: api.Entity | None = None,
        knockback: float = 150,
        status: str = "",
        mask: int = Layer.NONE,
        author: str = "",
    ) -> None:
        by, centre = cast("Entity | None", source), complex(number(x, "x"), number(y, "y"))
        blow = traits.hit_by(self.world, by, damage, damage_type, status, author)
        speed = number(knockback, "knockback", -FASTEST, FASTEST)
        strikes.blast(self, centre, number(radius, "radius"), blow, speed, mask)

    def clear_shots(self, x: float, y: float, radius: float, mask: int = Layer.ENEMY) -> int:
        cleared = targeting.sides(self.world, None, mask)
        return 0 if self.closed else shots.clear_shots(self, x, y, radius, cleared)

    def beam(self, x: float, y: float, to_x: float, to_y: float, sprite: str) -> None:
        line = complex(number(to_x, "to_x") - number(x, "x"), number(to_y, "to_y") - number(y, "y"))
        look, angle = (
            self.world.registry["sprites"].number(sprite),
            api.direction(line.real, line.imag),
        )
        self.cues.add(
            self.world.tick,
            CueKind.BEAM,
            x,
            y,
            self.world.bus.actor,
            angle=round(angle),
            sprite=look,
            amount=round(abs(line)),
        )

    def effect(
        self,
        x: float,
        y: float,
        sprite: str = "",
        sound: str = "",
        *,
        angle: float = 0,
        shake: float = 0,
    ) -> None:
        x, y = number(x, "x"), number(y, "y")
        rooms.show_effect(self, x, y, sprite, sound, angle=angle, shake=shake)
