"""A built room's tiles and what they block, and the searches that scripts make in it."""

import math
from collections.abc import Iterable

import numpy as np

from torchfall import api
from torchfall.api import BORDER, TILE, Cell, Layer
from torchfall.api.fields import LARGEST
from torchfall.engine.bodies import move_to
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, Room
from torchfall.kernels.motion import cast_ray
from torchfall.kernels.paths import UNREACHED, fill_field
from torchfall.kernels.searches import first_on_ray, nearest_first, within_reach
from torchfall.kernels.tables import NOBODY, Solid
from torchfall.protocol.cues import CueKind
from torchfall.protocol.placing import footprint

MOST_SHAKE = 32
_WALL = int(Layer.WALL)
SIGHT_SLACK = 0.75 * TILE  # the far end may block its own tile, as a pillar does, and still be seen


def _publish_solid(room: Room) -> None:
    if not room.closed:
        room.world.terrain.set_room(room.number, room.solid)
        room.version += 1


def solid_with(room: Room, obstacles: Iterable[tuple[tuple[Cell, ...], int]]) -> Solid:
    solid: Solid = room.world.registry.tile_layers[room.tiles]
    for cells, layer in obstacles:
        for column, row in cells:
            solid[row, column] |= layer
    for door in room.doors if room.is_locked else ():
        for column, row in (cell for depth in range(BORDER) for cell in door.cells(-depth)):
            solid[row, column] |= Layer.WALL.value
    return solid


def update_solid(room: Room) -> None:
    if not room.closed:
        room.solid = solid_with(room, room.obstacles.values())
        _publish_solid(room)


def push_out_of_walls(room: Room) -> None:
    """After its tiles have changed."""
    update_solid(room)
    for entity in room.members.values():
        move_to(entity, entity.x, entity.y)


def cell_at(room: Room, x: float, y: float) -> Cell:
    x, y = number(x, "x", 0, room.width - 0.001), number(y, "y", 0, room.height - 0.001)
    return int(x // TILE), int(y // TILE)


def obstruct(entity: Entity, layer: int) -> None:
    """Have an entity block its tiles, or with no layer, stop doing so."""
    room = entity.room
    if layer:
        x, y = min(max(entity.x, 0), room.width - 1), min(max(entity.y, 0), room.height - 1)
        part, (height, width) = entity.get(api.Obstacle) or api.Obstacle(), room.solid.shape
        covered = footprint(cell_at(room, x, y), (part.columns, part.rows))
        cells = tuple(cell for cell in covered if 0 <= cell[0] < width and cell[1] < height)
        is_new, room.obstacles[entity.id] = entity.id not in room.obstacles, (cells, int(layer))
        if is_new:  # so that furnishing a room does not cost the square of its furniture
            for column, row in cells:
                room.solid[row, column] |= int(layer)
            _publish_solid(room)
            return
    elif room.obstacles.pop(entity.id, None) is None:
        return
    update_solid(room)


def paint(room: Room, tile: str, cells: Iterable[Cell]) -> None:
    tiles, (height, width) = room.world.registry["tiles"], room.tiles.shape
    kind = tiles.number(tiles[room.world.layout.definition.paints.get(tile, tile)].id)
    inside = [(row, column) for column, row in cells if 0 <= column < width and 0 <= row < height]
    if changed := [place for place in inside if room.tiles[place] != kind]:
        room.tiles[tuple(zip(*changed, strict=True))] = kind
        update_solid(room)


def door_passed(room: Room, x: float, y: float) -> api.Door | None:
    """The door in whose outermost tiles a point is."""
    if TILE <= x <= room.width - TILE and TILE <= y <= room.height - TILE:
        return None
    cell = int(x // TILE), int(y // TILE)
    return next((door for door in room.doors if cell in door.cells(1 - BORDER)), None)


def within(room: Room, x: float, y: float, radius: float, mask: int) -> list[Entity]:
    """What has its hit box in a circle, in no particular order. The numbers are not checked."""
    slots = within_reach(room.world.bodies.used, room.number, int(mask), x, y, radius)
    by_slot = room.world.population.by_slot
    return [] if room.closed else [by_slot[slot] for slot in slots.tolist()]


def near(room: Room, x: float, y: float, radius: float, mask: int) -> list[Entity]:
    """As `within`, with the nearest first."""
    circle = number(x, "x"), number(y, "y"), number(radius, "radius", 0)
    slots = nearest_first(room.world.bodies.used, room.number, int(mask), *circle)
    by_slot = room.world.population.by_slot
    return [] if room.closed else [by_slot[slot] for slot in slots.tolist()]


def _clear_part(room: Room, x: float, y: float, dx: float, dy: float, mask: int) -> float:
    if room.closed:
        return 0.0
    solid, x, y = room.world.terrain.solid, number(x, "x"), number(y, "y")
    return cast_ray(solid, room.number, int(mask), x, y, number(dx, "x"), number(dy, "y"))


def ray(
    room: Room, x: float, y: float, angle: float, length: float, mask: int
) -> tuple[float, Entity | None]:
    length *= _clear_part(room, x, y, *api.offset(angle, length), mask)
    bodies, (dx, dy) = room.world.bodies.used, api.offset(angle, length)
    slot, part = first_on_ray(bodies, room.number, int(mask), float(x), float(y), dx, dy)
    met = None if slot == NOBODY or room.closed else room.world.population.by_slot[slot]
    return length * part, met


def in_sight(room: Room, x: float, y: float, to_x: float, to_y: float) -> bool:
    dx, dy = to_x - x, to_y - y
    if room.closed:
        return False
    if (length := math.hypot(dx, dy)) <= SIGHT_SLACK and abs(x) + abs(y) <= LARGEST:
        return True
    return _clear_part(room, x, y, dx, dy, _WALL) >= 1 - SIGHT_SLACK / max(length, SIGHT_SLACK)


def can_reach(entity: Entity, x: float, y: float) -> bool:
    room, mask = entity.room, entity.row.mask & Layer.TERRAIN.value
    if not (0 <= x < room.width and 0 <= y < room.height) or entity.removed:
        return False
    (column, row), distances = cell_at(room, x, y), np.empty(room.solid.shape, np.int32)
    fill_field(distances, room.solid, mask, np.array([cell_at(room, entity.x, entity.y)], np.int32))
    return bool(distances[row, column] < UNREACHED and not room.solid[row, column] & mask)


def show_effect(room: Room, x: float, y: float, sprite: str, sound: str, **details: float) -> None:
    """`details` may be an `angle`, pixels of `shake`, and the id of an `entity` that it follows."""
    room.cues.add(
        room.world.tick,
        CueKind.EFFECT,
        x,
        y,
        room.world.bus.actor,
        entity=int(details.get("entity", 0)),
        sprite=room.world.registry["sprites"].number(sprite),
        sound=room.world.registry["sounds"].number(sound),
        angle=round(number(details.get("angle", 0), "angle")),
        amount=round(number(details.get("shake", 0), "shake", 0, MOST_SHAKE)),
    )


def count_heads(*rooms: Room) -> None:
    """Note who is alive in these rooms, which wakes them or puts them to sleep."""
    for room in rooms:
        world = room.world
        room.players = [player for player in world.players if player.room is room and player.alive]
        if not room.closed:
            world.terrain.awake[room.number] = bool(room.players)
        likely = sorted((*world.occupied.values(), room), key=lambda each: each.number)
        world.occupied = {each.number: each for each in likely if each.players and not each.closed}
