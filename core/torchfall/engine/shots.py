"""The table of projectiles: firing them, flying them, and telling scripts where some ended."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from torchfall import api
from torchfall.api import Layer
from torchfall.api.fields import LARGEST
from torchfall.api.space import ticks
from torchfall.engine import targeting
from torchfall.engine.bodies import is_on_screen
from torchfall.engine.damage_types import type_number
from torchfall.engine.hits import HitRequest, queue_hit
from torchfall.engine.numbers import number
from torchfall.engine.rooms import in_sight, show_effect, within
from torchfall.engine.state import MOST_SHOTS, Entity, Room, World
from torchfall.engine.teams import team_bit
from torchfall.errors import Mistake, ModLimitExceeded
from torchfall.kernels.contacts import Grid, drop_ended_shots, fly_shots
from torchfall.kernels.guidance import guide_shots
from torchfall.kernels.motion import cast_ray, overlaps
from torchfall.kernels.tables import NOBODY, Slots

MOST_OF_A_MOD, MOST_IN_A_VOLLEY = 12_000, 360
MUZZLE = 8.0  # how far ahead of the shooter a shot starts, unless a wall is nearer
_WALL, _PLAYER, _ENEMY = int(Layer.WALL), int(Layer.PLAYER), int(Layer.ENEMY)


class Volley(NamedTuple):
    """Shots that are fired at once. With no speed or damage, they have their projectile's."""

    projectile: str
    angle: float
    count: int = 1  # type: ignore[assignment]
    spread: float = 0
    speed: float | None = None
    damage: float | None = None
    modify: Callable[[Any], None] | None = None
    """Gets each shot's row, once that is filled in."""


def fan(angle: float, count: int, spread: float) -> list[float]:
    if count == 1:
        return [angle]
    if spread >= 360:
        return [angle + 360 * index / count for index in range(count)]
    return [angle + spread * (index / (count - 1) - 0.5) for index in range(count)]


def _authors_mark(world: World, author: str, count: int) -> int:
    """Raises `ModLimitExceeded` if that many more would be too many for a mod."""
    table, spare = world.shots.table, MOST_OF_A_MOD - count
    mark = world.shots.authors.setdefault(author, len(world.shots.authors) + 1)
    if table.count > spare and np.count_nonzero(table.used["author"] == mark) > spare:
        raise ModLimitExceeded(author, f"it has more than {MOST_OF_A_MOD:,} shots in the air")
    return mark


def withdraw_shots(world: World, author: str) -> None:
    shots = world.shots.table.used
    kept = shots[shots["author"] != world.shots.authors.get(author, NOBODY)]
    shots[: len(kept)], world.shots.table.count = kept, len(kept)


def fire(shooter: Entity, volley: Volley, author: str = "") -> None:
    world, body, shots = shooter.world, shooter.row, shooter.world.shots
    kind: api.Projectile = world.registry["projectiles"][volley.projectile]
    count = int(number(volley.count, "count", 0, MOST_IN_A_VOLLEY))
    angles = fan(number(volley.angle, "angle"), count, number(volley.spread, "spread", 0))
    speed = kind.speed if volley.speed is None else number(volley.speed, "speed", 0)
    damage = (
        kind.damage if volley.damage is None else number(min(volley.damage, LARGEST), "damage", 0)
    )
    usual = _WALL | targeting.targets(world, shooter, kind.layer)
    mask = targeting.sides(world, shooter, kind.mask) if kind.mask else usual
    solid, room = world.terrain.solid, body.room
    unseen = body.layer == _ENEMY and mask & _PLAYER and not is_on_screen(shooter)
    if shooter.removed or unseen or overlaps(solid, room, mask, body.x, body.y, 0.1, 0.1):
        return
    mark = _authors_mark(world, author, count) if (author := author or shooter.author) else 0
    if shots.table.count + count > MOST_SHOTS:
        raise Mistake(f"at most {MOST_SHOTS} shots can be in the air")
    source, layer = shooter.answerable, kind.layer or body.layer
    # With friendly fire a player's shot can hit a friend, but it still seeks only foes.
    seeks = (
        mask & ~targeting.sides(world, shooter, _PLAYER)
        if source.row.driven and mask & _ENEMY
        else mask
    )
    lifetime, kind_number = (
        max(1, ticks(kind.lifetime)),
        world.registry["projectiles"].number(kind.id),
    )
    damage_type = type_number(world, kind.damage_type or "plain", author)
    status = world.registry["status_effects"].number(kind.status)
    for heading in angles:
        dx, dy = api.offset(heading, MUZZLE)
        clear = cast_ray(solid, room, mask, body.x, body.y, dx, dy)
        shot = shots.table.append()
        shots.last_id = shot.id = shots.last_id % (2**31 - 1) + 1
        shot.kind, shot.author, shot.room = kind_number, mark, room
        shot.side = layer if kind.layer else team_bit(body.team) or layer
        shot.mask, shot.seeks = mask, seeks
        shot.x = shot.origin_x = body.x + dx * clear
        shot.y = shot.origin_y = body.y + dy * clear
        shot.origin_tick = world.tick if shots.have_flown else world.tick - 1
        shot.vx, shot.vy = api.offset(heading, speed)
        shot.radius, shot.ticks = kind.size / 2, lifetime
        shot.source, shot.source_id = source.slot, source.id
        shot.homing, shot.turns_at = kind.homing, kind.returns * lifetime * 2 // 3
        shot.damage, shot.push = damage, kind.knockback
        shot.damage_type, shot.status = damage_type, status
        shot.pierce, shot.bounces = kind.pierce, kind.bounces
        shot.reported = bool(kind.on_end or kind.splash or kind.end_effect or kind.end_sound)
        if volley.modify:
            volley.modify(shot)


def clear_shots(room: Room, x: float, y: float, radius: float, mask: int) -> int:
    """Those of some sides. How many there were."""
    shots = room.world.shots.table.used
    inside = np.hypot(shots["x"] - x, shots["y"] - y) <= radius
    inside &= (shots["room"] == room.number) & (shots["side"] & mask != 0) & (shots["ticks"] > 0)
    shots["ticks"][inside] = 0
    return int(np.count_nonzero(inside))


def fly(world: World, grid: Grid, slots: Slots) -> None:
    table, hits, bodies = world.shots.table, world.hits.queued, world.bodies.used
    if not table.count:
        return
    for hook in world.hooks.on_shots:
        hook(world)
    guide_shots(shots := table.used, bodies, slots, world.tick)
    solid, awake = world.terrain.solid, world.terrain.awake
    hits.count, ended = fly_shots(
        shots, bodies, grid, solid, awake, world.tick, hits.rows, hits.count
    )
    for after in world.hooks.on_shots_ended if len(ended) else ():
        after(world, ended)
    table.count, reported = drop_ended_shots(table.used, ended, world.shots.ended.rows)
    for shot in map(world.shots.ended.row, range(reported)):
        world.bus.chain = shot.chain
        world.faults.call(_end, world, shot)
    world.bus.chain = 0


def _end(world: World, shot: Any) -> None:
    room, source = world.rooms[shot.room], world.population.by_id.get(shot.source_id)
    kind: api.Projectile = world.registry["projectiles"].by_number[shot.kind]
    if kind.end_effect or kind.end_sound:
        show_effect(room, shot.x, shot.y, kind.end_effect, kind.end_sound)
    blow = HitRequest(min(shot.damage, LARGEST), kind.damage_type, source, kind.id, kind.status)
    for target in within(room, shot.x, shot.y, kind.splash, shot.mask) if kind.splash else ():
        spared = target is source or target.id == shot.last_hit or not target.row.health
        if not spared and in_sight(room, shot.x, shot.y, target.x, target.y):
            away = api.direction(target.x - shot.x, target.y - shot.y)
            queue_hit(target, blow, api.offset(away, shot.push))
    if kind.on_end:
        ended = api.ShotEnded(room, shot.x, shot.y, source)
        world.bus.call_as(kind.id, world.bus.emit, ended, kind.on_end)
