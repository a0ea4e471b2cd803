"""Kernels that copy one room's bodies and shots into the rows of a snapshot's frame."""

import math

import numpy as np

from torchfall.kernels.tables import FIRST_TEAM_BIT, NOBODY, Rows, Slots, kernel
from torchfall.protocol.snapshots import BURSTING, HARMFUL, MOVING, SAFE, SHOT_SUBPIXELS, SUBPIXELS


@kernel
def in_room(rows: Rows, room: int) -> Slots:
    """The places of a room's bodies or shots, in the order of their ids."""
    keys, count = np.empty(len(rows), np.int64), 0
    for slot in range(len(rows)):
        if rows[slot].room == room and rows[slot].id != 0:
            keys[count] = np.int64(rows[slot].id) << 32 | slot
            count += 1
    keys[:count].sort()
    return keys[:count].astype(np.int32)


@kernel
def _length(pixels: float) -> int:
    return round(pixels * SUBPIXELS)


@kernel
def copy_actors(bodies: Rows, slots: Slots, actors: Rows) -> None:
    for index in range(len(slots)):
        body, actor = bodies[slots[index]], actors[index]
        actor.id, actor.kind, actor.layer, actor.owner = body.id, body.kind, body.layer, body.owner
        actor.state, actor.state_count, actor.held = body.state, body.state_count, body.held
        actor.price, actor.light, actor.facing = body.price, body.light, round(body.facing)
        actor.health, actor.max_health = math.ceil(body.health), math.ceil(body.max_health)
        actor.x, actor.y, actor.z = _length(body.x), _length(body.y), _length(body.z)
        actor.tint, actor.pose, actor.sight = body.tint, body.pose, body.sight
        actor.parent, actor.master, actor.team = 0, 0, body.team
        if body.parent != NOBODY:
            actor.x, actor.y = _length(body.offset_x), _length(body.offset_y)
            actor.parent = bodies[body.parent].id
        actor.half_w, actor.half_h = _length(body.half_w), _length(body.half_h)
        actor.box_x, actor.box_y = _length(body.box_x), _length(body.box_y)
        actor.box_half_w, actor.box_half_h = _length(body.box_half_w), _length(body.box_half_h)
        actor.flags = (
            (body.vx != 0 or body.vy != 0) * MOVING
            + (body.burst_ticks > 0) * BURSTING
            + (body.safe_ticks > 0) * SAFE
            + (body.touch_damage > 0) * HARMFUL
        )


@kernel
def copy_shots(flying: Rows, slots: Slots, shots: Rows) -> None:
    for index in range(len(slots)):
        real, shot = flying[slots[index]], shots[index]
        shot.id, shot.kind, shot.tick = real.id, real.kind, real.origin_tick
        shot.x = round(real.origin_x * SHOT_SUBPIXELS)
        shot.y = round(real.origin_y * SHOT_SUBPIXELS)
        shot.vx, shot.vy = round(real.vx * SHOT_SUBPIXELS), round(real.vy * SHOT_SUBPIXELS)
        shot.hurts, shot.source = real.mask >> FIRST_TEAM_BIT, real.source_id
        shot.size, shot.tint = _length(2 * real.radius), real.tint
