"""Opens floors, builds their rooms as they are first entered, and brings players onto them."""

from collections.abc import Sequence

import numpy as np

from torchfall import api
from torchfall.engine import entities, players, windows
from torchfall.engine.bodies import change_room
from torchfall.engine.generation import Blueprint, Floor
from torchfall.engine.influences import refresh
from torchfall.engine.rooms import update_solid
from torchfall.engine.state import Player, Room, World
from torchfall.engine.terrain import Terrain
from torchfall.errors import Mistake
from torchfall.kernels.tables import NOBODY, WAIT

PARTY_SPACING, GOLDEN_ANGLE = 14, 137.5
ARRIVAL_DEPTH = 1.5  # tiles inside a door at which a player appears


def erect(world: World, blueprint: Blueprint) -> Room:
    """A room with nothing in it yet."""
    world.rooms_built += 1
    room = world.classes.room(
        world=world,
        blueprint=blueprint,
        number=len(world.rooms),
        serial=world.rooms_built,
        tiles=blueprint.tiles.copy(),
        solid=np.zeros_like(blueprint.tiles),
        music=world.layout.definition.music,
        darkness=blueprint.darkness,
        data=dict(blueprint.data),
    )
    update_solid(room)
    world.rooms.append(room)
    return room


def room_at(world: World, plan: api.RoomPlan) -> Room:
    """The room for a plan of this floor, built now if nobody has been there."""
    if built := next((room for room in world.rooms if room.blueprint.plan == plan), None):
        return built
    room = erect(world, world.layout.build(plan))
    for placed in room.blueprint.placements:
        x, y = (placed.x + 0.5) * api.TILE, (placed.y + 0.5) * api.TILE
        entity = world.faults.call(entities.spawn, room, placed.thing, x, y)
        if entity and placed.components:
            world.faults.call(entity.add, placed.components)
    world.bus.emit(api.RoomBuilt(room))
    return room


def replace_floor(world: World, layout: Floor) -> None:
    """With one of which nothing is built. Only the players and what goes with them stay."""
    kept = players.companions(world)
    for companion in kept:
        companion.row.order, companion.row.field = min(companion.row.order, WAIT), NOBODY
    for room in world.rooms:
        room.closed = True
        room.obstacles.clear()
        for entity in list(room.members.values()):
            if entity.parent is None and not isinstance(entity, Player) and entity not in kept:
                entities.remove(entity)
    population, world.shots.table.count = world.population, 0
    population.owners = {id: who for id, who in population.owners.items() if id in population.by_id}
    windows.leave_floor(world)
    world.dormant.leave_floor(set(population.by_id))
    world.layout, world.terrain, world.rooms = layout, Terrain(len(layout.plans)), []


def open_floor(
    world: World, number: int, rooms: Sequence[api.RoomPlan] | None = None, floor_plan: str = ""
) -> None:
    if not isinstance(number, int) or number < 1:
        raise Mistake(f"floors are counted from 1, so there is no floor {number!r}")
    mode = world.current_mode.id
    replace_floor(
        world, Floor(world.registry, world.faults, world.seed, number, rooms, mode, floor_plan)
    )
    world.bus.emit(api.FloorOpened(number))
    start = room_at(world, world.layout.start)
    for companion in players.companions(world):
        entities.enter(companion, start, *start.centre)
    for player in world.absent:
        player.discovered.clear()
        change_room(player, start)
    for player in world.players:
        player.discovered.clear()
        _bring_to_start(player)


def _bring_to_start(player: Player) -> None:
    world = player.world
    start, place = room_at(world, world.layout.start), world.players.index(player)
    inside = max(
        min(start.width, start.height) / 2 - (api.BORDER + 1) * api.TILE, PARTY_SPACING * 2
    )
    dx, dy = api.offset(place * GOLDEN_ANGLE, PARTY_SPACING * place**0.5 % inside)
    players.enter(player, start, start.centre[0] + dx, start.centre[1] + dy)


def add_player(world: World, name: str, hero: api.HeroClass) -> Player:
    start = room_at(world, world.layout.start)
    player = players.create(hero, start, *start.centre)
    world.bus.emit(api.Spawned(player))
    player.name = name
    for hook in world.hooks.on_join:
        hook(player)
    world.players.append(player)
    world.bus.emit(api.PlayerJoined(player))
    _bring_to_start(player)
    return player


def bring_back(player: Player) -> None:
    """One that was set aside: to where it was, or on a new floor, to its start."""
    world, row = player.world, player.row
    world.absent.remove(player)
    world.players.append(player)
    world.players.sort(key=lambda each: each.id)
    player.away, row.health = False, player.kept_health
    row.layer = player.living_layer if row.health else api.Layer.NONE
    world.bus.emit(api.PlayerReturned(player))
    if player.discovered:
        players.enter(player, player.room, player.x, player.y)
    else:
        _bring_to_start(player)
    for hook in world.hooks.on_adopt:
        world.faults.call(hook, player)
    refresh(player)


def go_through(player: Player, door: api.Door) -> None:
    world = player.world
    room = room_at(world, world.layout.beyond(player.room.plan, door.side))
    arrival = next(other for other in room.doors if other.side == door.side.opposite)
    (from_x, from_y), (x, y) = door.point(), arrival.point(ARRIVAL_DEPTH)
    # Keeping the offset across the doorway makes a walk through it look unbroken.
    if door.side.step[0]:
        players.enter(player, room, x, y + player.y - from_y)
    else:
        players.enter(player, room, x + player.x - from_x, y)
