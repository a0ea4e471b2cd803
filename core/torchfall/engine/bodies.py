"""Places, pushes and animates an entity's body, and makes the cues that clients show of it."""

import math
from typing import Any

from torchfall import api
from torchfall.api.fields import FASTEST
from torchfall.api.space import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_MARGIN, VIEW_WIDTH, ticks
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, Glide, Player, Room, World
from torchfall.kernels.motion import nearest_free
from torchfall.protocol.cues import CueKind

_FOR_ALL = CueKind.DEATH, CueKind.TELEGRAPH
HIGHEST_LIFT = 1000
FARTHEST = 4096.0  # twice the largest room


def count(entity: Entity, name: str, amount: float = 1) -> None:
    entity.counts[name] = entity.counts.get(name, 0) + amount


def move_to(entity: Entity, x: float, y: float) -> None:
    row, x, y = entity.row, number(x, "x"), number(y, "y")
    x, y = (min(max(each, -FARTHEST), FARTHEST) for each in (x, y))
    if row.mask and not entity.removed:
        solid = entity.world.terrain.solid
        x, y = nearest_free(solid, row.room, row.mask, x, y, row.half_w, row.half_h)
    row.x, row.y = x, y
    entity.world.glides.pop(entity, None)


def change_room(entity: Entity, room: Room) -> None:
    del entity.room.members[entity.id]
    room.members[entity.id] = entity
    entity.room, entity.row.room = room, room.number
    for child in entity.children:
        change_room(child, room)


def push(entity: Entity, angle: float, speed: float, lift: float = 0) -> None:
    row = entity.row
    dx, dy = api.offset(number(angle, "angle"), number(speed, "speed") / row.mass)
    row.push_x = min(max(row.push_x + dx, -FASTEST), FASTEST)
    row.push_y = min(max(row.push_y + dy, -FASTEST), FASTEST)
    row.vz = min(row.vz + number(lift, "lift", 0), HIGHEST_LIFT)


def glide(entity: Entity, x: float, y: float, seconds: float) -> None:
    x, y = number(x, "x", -FARTHEST, FARTHEST), number(y, "y", -FARTHEST, FARTHEST)
    if not entity.removed:
        entity.world.glides[entity] = Glide(x, y, max(1, ticks(number(seconds, "seconds", 0))))


def advance_glides(world: World) -> None:
    for entity, way in list(world.glides.items()):
        row = entity.row
        dx, dy = (way.x - row.x) / way.ticks_left, (way.y - row.y) / way.ticks_left
        row.x, row.y, way.ticks_left = row.x + dx, row.y + dy, way.ticks_left - 1
        row.distance += math.hypot(dx, dy) / api.TILE
        rate = TICKS_PER_SECOND * bool(way.ticks_left)  # only shown, as walking
        row.vx, row.vy = dx * rate, dy * rate
        if not way.ticks_left:
            del world.glides[entity]


def animate(entity: Entity, animation: str) -> None:
    world, row = entity.world, entity.row
    row.state = world.registry.animation_numbers.get(animation, 0)
    row.state_count += 1
    fit_hit_box(entity, animation)
    if listener := world.behaviours.on_animation:
        listener(entity, animation)


def fit_hit_box(entity: Entity, animation: str) -> None:
    """With no animation of a script's, it is the one that clients choose by themselves."""
    if isinstance(hit_box := entity.components.get(api.HitBox), api.HitBox):
        row = entity.row
        shown = animation or ("move" if row.vx or row.vy else "idle")
        box = hit_box.states.get(shown, hit_box.box)
        row.box_x, row.box_y = box.x, box.y
        row.box_half_w, row.box_half_h = box.width / 2, box.height / 2


def refit_hit_boxes(world: World) -> None:
    """Those with a box for each animation may have begun to move, or stopped."""
    boxed: dict[int, Any] = world.population.by_component.get(api.HitBox, {})
    kind = api.HitBox
    for entity in [each for each in boxed.values() if each.components[kind].states]:
        if entity.room.players and not entity.row.state:
            fit_hit_box(entity, "")


def cue(entity: Entity, kind: CueKind, **details: Any) -> None:
    world, row = entity.world, entity.row
    by = 0 if kind in _FOR_ALL else row.id if row.driven else world.bus.actor
    entity.room.cues.add(world.tick, kind, row.x, row.y, by, entity=row.id, **details)


def _in_view(player: float, other: float, room: int, view: int) -> bool:
    """On one axis. The camera stops at the room's edge, and so shows more of the other side."""
    low = min(max(player + VIEW_MARGIN - view / 2, 0), room - view)
    high = max(min(player - VIEW_MARGIN + view / 2, room), view)
    return room <= view or low <= other <= high


def has_in_view(player: Player, entity: api.Entity) -> bool:
    if player.is_bodiless:
        return True
    across = _in_view(player.x, entity.x, player.room.width, VIEW_WIDTH)
    return across and _in_view(player.y, entity.y, player.room.height, VIEW_HEIGHT)


def is_on_screen(entity: Entity) -> bool:
    """Whether some player is certain to see it."""
    return any(has_in_view(player, entity) for player in entity.room.players)
