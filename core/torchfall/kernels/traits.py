"""The traits of attacks: shots that orbit, grow, leave a trail or split, and hits that spread.

`is_attack` marks a weapon's own shot or hit. What a trait makes of it is no attack, has no traits
but seeking and bouncing, and has less `power` to set off triggers, so nothing multiplies for ever.
While a shot has `orbit` ticks left it ignores `walls`; then it flies on at `cruise`, and at
`heading` from where its shooter faces.
"""

import math

import numpy as np

from torchfall.kernels.guidance import PERIOD
from torchfall.kernels.motion import overlaps
from torchfall.kernels.tables import NOBODY, STEP, Rows, Slots, Solid, kernel, side_of

ORBIT_TICKS, ORBIT_RADIUS = 24, 30.0
GROWING_STEPS, GROWTH, SWELLING = 12, 0.025, 0.3
TRAIL_STEPS, SPARK_DAMAGE, SPARK_RADIUS, SPARK_TICKS = 2, 0.15, 5.0, 24
SHARD_DAMAGE, SHARD_SIZE, SHARD_TICKS, SHARD_SPEED = 0.35, 0.7, 20, 200.0
BLAST_RADIUS, BLAST_WIDENING, BLAST_DAMAGE = 20.0, 6.0, 0.4
LEAP, LEAP_DAMAGE = 64.0, 0.45
PULL_RADIUS, PULL_WIDENING, PULL_SPEED = 44.0, 10.0, 110.0
LESSER_POWER = 0.3
CROWDED = 6000  # shots in the air, beyond which traits make no more
OLDEST = 120
ARC, BLAST, PULL = range(3)


@kernel
def _orbit(shots: Rows, number: int, bodies: Rows, solid: Solid, tick: int) -> None:
    shot = shots[number]
    source = bodies[shot.source]
    is_near = source.id == shot.source_id and source.room == shot.room
    shot.orbit = max(0, shot.orbit - PERIOD) if is_near else 0
    angle = math.radians(source.facing + shot.heading) + 2 * math.pi * shot.orbit / ORBIT_TICKS
    if shot.orbit > 0:
        x, y = source.x + ORBIT_RADIUS * math.cos(angle), source.y + ORBIT_RADIUS * math.sin(angle)
        shot.vx, shot.vy = (x - shot.x) / (PERIOD * STEP), (y - shot.y) / (PERIOD * STEP)
    else:
        shot.mask |= shot.walls
        if is_near:
            shot.x, shot.y, shot.last_hit = source.x, source.y, 0
        shot.vx, shot.vy = shot.cruise * math.cos(angle), shot.cruise * math.sin(angle)
        if overlaps(solid, shot.room, shot.mask, shot.x, shot.y, 0.1, 0.1):
            shot.ticks = 0
    shot.origin_x, shot.origin_y, shot.origin_tick = shot.x, shot.y, tick - 1


@kernel
def _offshoot(shots: Rows, parent: int, number: int, id: int, tick: int) -> None:
    shots[number] = shots[parent]
    shot = shots[number]
    shot.id, shot.origin_x, shot.origin_y, shot.origin_tick = id, shot.x, shot.y, tick
    shot.split = shot.grow = shot.trail = shot.orbit = shot.turns_at = shot.pierce = 0
    shot.reported, shot.is_attack, shot.power = False, False, shot.power * LESSER_POWER
    shot.mask |= shot.walls


@kernel
def work_shots(
    shots: Rows, count: int, bodies: Rows, solid: Solid, tick: int, spark: int, last_id: int
) -> int:
    """Before they are flown. `shots` is the whole table. Returns its new count."""
    end = count
    for number in range(count if tick % PERIOD == 0 else 0):
        shot = shots[number]
        if not shot.is_attack or shot.ticks <= 0:
            continue
        shot.age = (shot.age + 1) % OLDEST
        if shot.orbit > 0:
            _orbit(shots, number, bodies, solid, tick)
        if shot.grow > 0:
            shot.damage *= 1 + GROWTH * math.sqrt(shot.grow)
            shot.radius += SWELLING * math.sqrt(shot.grow)
            shot.grow *= shot.age < GROWING_STEPS
        if shot.trail > 0 and shot.age % TRAIL_STEPS == 0 and end < CROWDED:
            _offshoot(shots, number, end, last_id + end - count + 1, tick - 1)
            left = shots[end]
            left.kind, left.ticks = (
                shot.kind if spark == NOBODY else spark,
                SPARK_TICKS * shot.trail,
            )
            left.vx = left.vy = left.push = left.homing = 0.0
            left.damage, left.radius, left.last_hit = shot.damage * SPARK_DAMAGE, SPARK_RADIUS, 0
            end += 1
    return end


@kernel
def split_shots(shots: Rows, count: int, ended: Slots, awake: Rows, tick: int, last_id: int) -> int:
    """After they have flown. `shots` is the whole table. Returns its new count."""
    end = count
    for number in ended:
        shot = shots[number]
        shards = shot.split + 1 if shot.split > 0 and awake[shot.room] else 0
        for index in range(min(shards, CROWDED - end)):
            _offshoot(shots, number, end, last_id + end - count + 1, tick)
            shard = shots[end]
            angle = math.atan2(shot.vy, shot.vx) + 2 * math.pi * (index + 0.5) / shards
            shard.vx, shard.vy = SHARD_SPEED * math.cos(angle), SHARD_SPEED * math.sin(angle)
            shard.damage, shard.radius = shot.damage * SHARD_DAMAGE, shot.radius * SHARD_SIZE
            shard.ticks, shard.push, shard.bounces = SHARD_TICKS, 0.0, max(0, shot.bounces)
            end += 1
    return end


@kernel
def _foes_near(bodies: Rows, slots: Slots, centre: int, seeks: int, radius: float) -> Slots:
    found, count, middle = np.empty(len(slots), np.int32), 0, bodies[centre]
    for slot in slots:
        body = bodies[slot]
        if (
            slot != centre
            and body.room == middle.room
            and body.health > 0
            and side_of(body) & seeks
        ):
            found[count] = slot
            count += math.hypot(body.x - middle.x, body.y - middle.y) <= radius + body.box_half_w
    return found[:count]


@kernel
def _pass_on(hits: Rows, parent: int, count: int, bodies: Rows, target: int, share: float) -> int:
    if count == len(hits) or target == hits[parent].source:
        return count
    hits[count] = hits[parent]
    hit = hits[count]
    hit.target, hit.target_id, hit.amount = target, bodies[target].id, hit.amount * share
    hit.is_attack, hit.power, hit.push_x, hit.push_y = False, hit.power * LESSER_POWER, 0.0, 0.0
    return count + 1


@kernel
def _note(shown: Rows, count: int, what: int, bodies: Rows, at: int, x: float, y: float) -> int:
    if count == len(shown):
        return count
    row, body = shown[count], bodies[at]
    row[0], row[1], row[2], row[3], row[4], row[5] = what, body.room, body.x, body.y, x, y
    return count + 1


@kernel
def spread_hits(bodies: Rows, slots: Slots, hits: Rows, count: int, shown: Rows) -> tuple[int, int]:
    """Add the hits that attacks spread to. Returns their new count, and the rows of `shown` used.

    Such a row has what it is, a room and a point; an arc's other end or else a radius; and whose.
    """
    end, noted = count, 0
    for index in range(count):
        hit = hits[index]
        before = noted
        source, struck = bodies[hit.source], bodies[hit.target]
        if not hit.is_attack or source.id != hit.source_id or struck.id != hit.target_id:
            continue
        if source.blast > 0:
            radius = BLAST_RADIUS + BLAST_WIDENING * source.blast
            for slot in _foes_near(bodies, slots, hit.target, source.seeks, radius):
                end = _pass_on(hits, index, end, bodies, slot, BLAST_DAMAGE)
            noted = _note(shown, noted, BLAST, bodies, hit.target, radius, 0.0)
        if source.pull > 0:
            radius = PULL_RADIUS + PULL_WIDENING * source.pull
            for slot in _foes_near(bodies, slots, hit.target, source.seeks, radius):
                body = bodies[slot]
                scale = PULL_SPEED * hit.power / body.mass / radius * 2
                body.push_x += (struck.x - body.x) * scale
                body.push_y += (struck.y - body.y) * scale
            noted = _note(shown, noted, PULL, bodies, hit.target, radius, 0.0)
        first, last = end, hit.target
        for _ in range(int(source.chain)):
            onward, nearest = NOBODY, math.inf
            for slot in _foes_near(bodies, slots, last, source.seeks, LEAP):
                distance = math.hypot(
                    bodies[slot].x - bodies[last].x, bodies[slot].y - bodies[last].y
                )
                is_new = slot != hit.target
                for earlier in range(first, end):
                    is_new &= hits[earlier].target != slot
                if is_new and distance < nearest:
                    onward, nearest = slot, distance
            if onward == NOBODY:
                break
            end = _pass_on(hits, index, end, bodies, onward, LEAP_DAMAGE)
            noted = _note(shown, noted, ARC, bodies, last, bodies[onward].x, bodies[onward].y)
            last = onward
        shown[before:noted, 6] = hit.source_id
    return end, noted
