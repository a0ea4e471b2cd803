"""Finds things and free places in a room, and the rooms around it."""

import math
from collections.abc import Collection
from functools import partial
from itertools import product

from torchfall.api import TILE, Door, Entity, Game, Layer, Room, RoomPlan

Point = tuple[float, float]
HAZARD_BERTH = 36
_AROUND = list(product(range(-2 * TILE, 3 * TILE, TILE), repeat=2))


def props(room: Room, *ids: str) -> list[Entity]:
    return [each for each in room.entities(Layer.PROP) if each.definition.id in ids]


def nearest(points: Collection[Point], x: float, y: float) -> Point:
    return min(points, key=partial(math.dist, (x, y)), default=(x, y))


def open_point(room: Room, x: float, y: float) -> Point:
    return nearest(room.open_points(), x, y)


def is_hazard(prop: Entity) -> bool:
    """A prop that acts by itself, and is on nobody's side."""
    kind = prop.definition
    acts = getattr(kind, "behaviour", None) and "unlisted" not in kind.tags
    return bool((acts or prop.touch_damage) and not (prop.team or prop.master))


def _safe_points(room: Room) -> list[Point]:
    """The open ones that are well away from every hazard, or with none such, all."""
    safe = points = room.open_points()
    for hazard in filter(is_hazard, room.entities(Layer.PROP)):
        safe = [at for at in safe if math.dist(at, (hazard.x, hazard.y)) > HAZARD_BERTH]
    return safe or points


def safe_point(room: Room, x: float, y: float) -> Point:
    return nearest(_safe_points(room), x, y)


def clearing(room: Room) -> Point:
    """A safe point that has much open ground around it, and is near the middle."""
    ground, centre = set(room.open_points()), room.centre
    best, most = centre, -math.inf
    for point in sorted(_safe_points(room), key=partial(math.dist, centre)):
        if len(_AROUND) - (away := math.dist(point, centre) / TILE) <= most:
            break
        around = sum((point[0] + dx, point[1] + dy) in ground for dx, dy in _AROUND)
        if around - away > most:
            best, most = point, around - away
    return best


def beyond(room: Room, door: Door) -> RoomPlan:
    x, y = room.plan.x + door.side.step[0], room.plan.y + door.side.step[1]
    return next(plan for plan in room.game.room_plans if (plan.x, plan.y) == (x, y))


def built(game: Game, plan: RoomPlan) -> Room | None:
    return next((room for room in game.rooms if room.plan == plan), None)
