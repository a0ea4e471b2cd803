"""One built room: its tiles, its doors, who is in it, and the queries that scripts ask of it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from torchfall import api
from torchfall.api import BORDER, TILE, Cell, Layer
from torchfall.api.fields import FASTEST
from torchfall.errors import Mistake
from torchfall.kernels.contacts import first_on_ray, within_reach
from torchfall.kernels.motion import cast_ray
from torchfall.kernels.tables import NOBODY, Solid
from torchfall.protocol.cues import CueKind, Cues
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity
from torchfall.sim.generation import Blueprint

if TYPE_CHECKING:
    from torchfall.sim.player import SimPlayer
    from torchfall.sim.world import World

ARRIVAL_DEPTH = 1.5  # tiles inside a door at which a player appears
TOSS_SPEED, TOSS_LIFT = (25, 70), (90, 140)
MAX_DROPS = 1000
MOST_SHAKE = 32
SIGHT_SLACK = 0.75 * TILE  # the far end may block its own tile, as a pillar does, and still be seen


class SimRoom(api.Room):
    def __init__(self, world: World, blueprint: Blueprint, place: int, serial: int) -> None:
        self.world, self.blueprint = world, blueprint
        self.number = place
        """Its place in the terrain's arrays, which the next floor uses again."""
        self.serial = serial
        """Never the same for two rooms of a run."""
        self.version = 0
        """Goes up with each change to its tiles or to what they block."""
        self.data = {}
        self.music = world.current_floor_plan.music
        self.darkness, self.zoom = blueprint.darkness, 1.0
        self.tiles = blueprint.tiles.copy()
        self.solid: Solid = np.zeros_like(self.tiles)
        self.members: dict[int, SimEntity] = {}
        self.living: list[SimPlayer] = []
        self.cues = Cues()
        self.closed = False
        """Set once its floor has been left."""
        self._obstacles: dict[int, tuple[Cell, int]] = {}
        self._locked = self.waypoint = False
        self.hidden_doors = 0
        self.update_solid()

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
    def players(self) -> Sequence[SimPlayer]:
        return self.living

    @property
    def locked(self) -> bool:
        return self._locked

    @locked.setter
    def locked(self, locked: bool) -> None:
        if locked != self._locked:
            self._locked = locked
            self.update_solid()
            for entity in self.members.values():
                entity.move_to(entity.x, entity.y)

    def update_solid(self) -> None:
        if self.closed:
            return
        self.solid = self.world.tile_layers[self.tiles]
        for (column, row), layer in self._obstacles.values():
            self.solid[row, column] |= layer
        for door in self.doors if self._locked else ():
            for column, row in (cell for depth in range(BORDER) for cell in door.cells(-depth)):
                self.solid[row, column] |= Layer.WALL.value
        self._publish_solid()

    def _publish_solid(self) -> None:
        if not self.closed:
            self.world.terrain.set_room(self.number, self.solid)
            self.version += 1

    def _cell(self, x: float, y: float) -> Cell:
        x, y = number(x, "x", 0, self.width - 0.001), number(y, "y", 0, self.height - 0.001)
        return int(x // TILE), int(y // TILE)

    def obstruct(self, entity: SimEntity, layer: int) -> None:
        """Have an entity block its tile, or with no layer, stop doing so."""
        if layer:
            x, y = min(max(entity.x, 0), self.width - 1), min(max(entity.y, 0), self.height - 1)
            is_new, (column, row) = entity.id not in self._obstacles, self._cell(x, y)
            self._obstacles[entity.id] = (column, row), int(layer)
            if is_new:  # so that furnishing a room does not cost the square of its furniture
                self.solid[row, column] |= int(layer)
                self._publish_solid()
                return
        elif self._obstacles.pop(entity.id, None) is None or self.closed:
            return
        self.update_solid()

    def door_passed(self, x: float, y: float) -> api.Door | None:
        """The door in whose outermost tiles a point is."""
        if TILE <= x <= self.width - TILE and TILE <= y <= self.height - TILE:
            return None
        cell = int(x // TILE), int(y // TILE)
        return next((door for door in self.doors if cell in door.cells(1 - BORDER)), None)

    def entities(self, mask: int = Layer.ENTITIES) -> list[api.Entity]:
        bits = int(mask)
        return [entity for entity in self.members.values() if entity.row.layer & bits]

    def within(self, x: float, y: float, radius: float, mask: int) -> list[SimEntity]:
        """As `near`, in no particular order and with unchecked numbers."""
        slots = within_reach(self.world.bodies.used, self.number, int(mask), x, y, radius)
        by_slot = self.world.population.by_slot
        return [] if self.closed else [by_slot[slot] for slot in slots.tolist()]

    def near(
        self, x: float, y: float, radius: float, mask: int = Layer.ENTITIES
    ) -> list[api.Entity]:
        found = self.within(number(x, "x"), number(y, "y"), number(radius, "radius", 0), mask)
        return sorted(found, key=lambda entity: math.hypot(entity.x - x, entity.y - y))

    def _clear_part(self, x: float, y: float, dx: float, dy: float, mask: int) -> float:
        if self.closed:
            return 0.0
        solid, x, y = self.world.terrain.solid, number(x, "x"), number(y, "y")
        return cast_ray(solid, self.number, int(mask), x, y, number(dx, "x"), number(dy, "y"))

    def ray(
        self, x: float, y: float, angle: float, length: float, mask: int = Layer.WALL
    ) -> tuple[float, api.Entity | None]:
        length *= self._clear_part(x, y, *api.offset(angle, length), mask)
        bodies, (dx, dy) = self.world.bodies.used, api.offset(angle, length)
        slot, part = first_on_ray(bodies, self.number, int(mask), float(x), float(y), dx, dy)
        met = None if slot == NOBODY or self.closed else self.world.population.by_slot[slot]
        return length * part, met

    def in_sight(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        if self.closed:
            return False
        dx, dy = to_x - x, to_y - y
        short = max(0.0, 1 - SIGHT_SLACK / max(math.hypot(dx, dy), 1))
        return self._clear_part(x, y, dx, dy, Layer.WALL) >= short

    def open_points(self) -> list[tuple[float, float]]:
        cells = np.argwhere(self.solid[BORDER:-BORDER, BORDER:-BORDER] == 0)
        return [(x, y) for y, x in ((cells + BORDER + 0.5) * TILE).tolist()]

    def tile_at(self, x: float, y: float) -> str:
        column, row = self._cell(x, y)
        return self.world.registry["tiles"].ids[int(self.tiles[row, column])]

    def set_tile(self, x: float, y: float, tile: str) -> None:
        self.paint(tile, [self._cell(x, y)])

    def paint(self, tile: str, cells: Iterable[Cell]) -> None:
        tiles, (height, width) = self.world.registry["tiles"], self.tiles.shape
        kind = tiles.number(tiles[self.world.layout.definition.paints.get(tile, tile)].id)
        inside = [
            (row, column) for column, row in cells if 0 <= column < width and 0 <= row < height
        ]
        if changed := [place for place in inside if self.tiles[place] != kind]:
            self.tiles[tuple(zip(*changed, strict=True))] = kind
            self.update_solid()

    def spawn(self, thing: str, x: float, y: float) -> SimEntity:
        definition = self.world.registry["things"][thing]
        if isinstance(definition, api.HeroClass):
            raise Mistake(f"{thing} is a class, and only a player can be one")
        entity = self.world.population.add(SimEntity, definition, self, x, y)
        if self.living and isinstance(definition, api.Prop):  # not as a new room is furnished
            entity.spawned_by = self.world.bus.cause
        if self.closed:
            entity.remove()
        return entity

    def drop(
        self,
        thing: str,
        x: float,
        y: float,
        *,
        count: int = 1,
        source: api.Entity | None = None,
        owner: api.Player | None = None,
    ) -> None:
        def toss(loot: api.Loot) -> None:
            random = self.world.random("toss")
            for _ in range(int(number(loot.count, "count", 0, MAX_DROPS))):
                entity = self.spawn(loot.thing, x, y)
                entity.owner = loot.owner
                speed, lift = random.uniform(*TOSS_SPEED), random.uniform(*TOSS_LIFT)
                entity.push(random.uniform(0, 360), speed, lift=lift)

        x, y, known = number(x, "x"), number(y, "y"), self.world.registry["things"][thing]
        number(count, "count", 0, MAX_DROPS)
        self.world.emit(api.Loot(self, known.id, count, source, owner), toss)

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
    ) -> None:
        combat = self.world.combat
        foes, cause = mask or combat.foes_of(source), combat.cause_for(source)
        master = source.master if source and not mask else None
        spared = source, master if master in self.living else None
        knockback = number(knockback, "knockback", -FASTEST, FASTEST)
        for target in self.within(number(x, "x"), number(y, "y"), number(radius, "radius"), foes):
            if target.health and target not in spared and self.in_sight(x, y, target.x, target.y):
                push = api.offset(api.direction(target.x - x, target.y - y), knockback)
                combat.queue(target, damage, damage_type, source, push, status, cause)

    def clear_shots(self, x: float, y: float, radius: float, mask: int = Layer.ENEMY) -> int:
        return 0 if self.closed else self.world.shots.clear(self.number, x, y, radius, int(mask))

    def beam(self, x: float, y: float, to_x: float, to_y: float, sprite: str) -> None:
        dx, dy = number(to_x, "to_x") - number(x, "x"), number(to_y, "to_y") - number(y, "y")
        self.cues.add(
            self.world.tick, CueKind.BEAM, x, y, angle=round(api.direction(dx, dy)),
            sprite=self.world.registry["sprites"].number(sprite), amount=round(math.hypot(dx, dy)),
        )  # fmt: skip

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
        self.show(number(x, "x"), number(y, "y"), sprite, sound, angle, shake, 0)

    def show(
        self, x: float, y: float, sprite: str, sound: str, angle: float, shake: float, entity: int
    ) -> None:
        registry = self.world.registry
        self.cues.add(
            self.world.tick, CueKind.EFFECT, x, y, entity=entity,
            sprite=registry["sprites"].number(sprite), sound=registry["sounds"].number(sound),
            angle=round(number(angle, "angle")),
            amount=round(number(shake, "shake", 0, MOST_SHAKE)),
        )  # fmt: skip
