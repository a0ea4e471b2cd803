"""Shots that do not fly straight: those that seek a foe, and those that come back.

They turn only on every few ticks, since each turn has to be sent to the clients.
"""

import math

from torchfall.kernels.tables import NOBODY, STEP, Rows, Slots, kernel, side_of

PERIOD = 3
SIGHT = 140.0
CAUGHT_WITHIN = 14.0
TILE_LAYERS = 7


@kernel
def _nearest_foe(shots: Rows, number: int, bodies: Rows, slots: Slots) -> int:
    shot, found, nearest = shots[number], NOBODY, SIGHT
    for slot in slots:
        body = bodies[slot]
        # Furniture has health too, but only what lives is worth seeking.
        lives = body.health > 0 and not body.immortal and (body.mask != 0 or body.driven)
        if lives and body.room == shot.room and side_of(body) & shot.seeks:
            distance = math.hypot(body.x - shot.x, body.y - shot.y)
            if distance < nearest and body.id not in (shot.source_id, shot.last_hit):
                found, nearest = slot, distance
    return found


@kernel
def guide_shots(shots: Rows, bodies: Rows, slots: Slots, tick: int) -> None:
    """Before the shots of this tick are flown."""
    for number in range(len(shots) if tick % PERIOD == 0 else 0):
        shot = shots[number]
        if shot.orbit > 0:
            continue
        if 0 < shot.ticks <= shot.turns_at and bodies[shot.source].id == shot.source_id:
            target, most = shot.source, math.pi
            if shot.ticks > shot.turns_at - PERIOD:
                shot.mask, shot.last_hit = shot.mask & ~TILE_LAYERS, 0
        elif shot.homing > 0:
            target = _nearest_foe(shots, number, bodies, slots)
            most = math.radians(shot.homing) * STEP * PERIOD
        else:
            continue
        if target == NOBODY:
            continue
        dx, dy = bodies[target].x - shot.x, bodies[target].y - shot.y
        if target == shot.source and math.hypot(dx, dy) < CAUGHT_WITHIN:
            shot.ticks = 0
        heading, speed = math.atan2(shot.vy, shot.vx), math.hypot(shot.vx, shot.vy)
        turn = (math.atan2(dy, dx) - heading + math.pi) % (2 * math.pi) - math.pi
        heading += min(max(turn, -most), most)
        shot.vx, shot.vy = speed * math.cos(heading), speed * math.sin(heading)
        shot.origin_x, shot.origin_y, shot.origin_tick = shot.x, shot.y, tick - 1
