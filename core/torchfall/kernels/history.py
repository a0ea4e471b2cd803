"""The last half second of bodies and hostile shots, by which late players' hits are judged.

`engine/lag.py` says how. A body's past is in `past[slot, tick % KEPT_TICKS]`. The shots that flew
near a late player on a tick are in `flights[tick % KEPT_TICKS]`, as they were before they moved,
with the way that they then went in `origin_x` and `origin_y`.
"""

from typing import Any

import numpy as np

from torchfall.kernels.contacts import TOUCH_TICKS, entry_time, hit_box, is_a_players, queue_hit
from torchfall.kernels.motion import sweep_point
from torchfall.kernels.tables import KEPT_TICKS, NOBODY, STEP, Rows, Slots, Solid, kernel, side_of

NEAR = 128.0  # farther than a player gets in the ticks that are kept
JUDGED = np.dtype(
    (
        np.record,
        [(name, "f8") for name in ("x", "y")]
        + [(name, "i8") for name in ("slot", "first", "last", "first_shot", "last_shot")],
    ),
    align=True,
)
"""A late player: where it was when last judged, and the ticks that it has seen since."""


@kernel
def note_bodies(bodies: Rows, slots: Slots, past: Rows, tick: int) -> None:
    for slot in slots:
        body, then = bodies[slot], past[slot, tick % KEPT_TICKS]
        then.id, then.tick, then.room, then.touch_damage = (
            body.id,
            tick,
            body.room,
            body.touch_damage,
        )
        then.x, then.y = body.x, body.y
        then.box_x, then.box_y = hit_box(bodies, slot)[:2]


@kernel
def _change_flights(flights: Rows, counts: Slots, id: int, last_hit: int, pierce: int) -> None:
    for turn in range(KEPT_TICKS):
        for index in range(counts[turn]):
            if flights[turn, index].id == id:
                flights[turn, index].last_hit, flights[turn, index].pierce = last_hit, pierce


@kernel
def note_shots(
    shots: Rows, bodies: Rows, late: Rows, solid: Solid, flights: Rows, counts: Slots, tick: int
) -> None:
    """One that has been cleared away can no longer hit anybody in the past either."""
    turn = tick % KEPT_TICKS
    counts[turn] = 0
    for number in range(len(shots)):
        shot, is_near = shots[number], False
        for index in range(0 if is_a_players(shot, bodies) else len(late)):
            body = bodies[late[index].slot]
            is_close = max(abs(body.x - shot.x), abs(body.y - shot.y)) < NEAR
            if is_close and body.room == shot.room and side_of(body) & shot.mask:
                is_near = True
                break
        if is_near and shot.ticks <= 0:
            _change_flights(flights, counts, shot.id, 0, -1)
        elif is_near and counts[turn] < flights.shape[1]:
            dx, dy = shot.vx * STEP, shot.vy * STEP
            travel = sweep_point(solid, shot.room, shot.mask, shot.x, shot.y, dx, dy)[0]
            flights[turn, counts[turn]] = shot
            flight = flights[turn, counts[turn]]
            flight.origin_x, flight.origin_y, flight.origin_tick = dx * travel, dy * travel, tick
            counts[turn] += 1


@kernel
def _box_on(bodies: Rows, each: Any, share: float) -> tuple[float, float]:
    """The middle of its hit box, that share of the way from where it was last judged."""
    body, (x, y, _, _) = bodies[each.slot], hit_box(bodies, each.slot)
    return x + (each.x - body.x) * (1 - share), y + (each.y - body.y) * (1 - share)


@kernel
def judge_touches(
    bodies: Rows, slots: Slots, late: Rows, past: Rows, hits: Rows, count: int
) -> int:
    """As `contacts.touch`, against the bodies as they were. Returns the new count of hits."""
    for slot in slots:
        body = bodies[slot]
        for index in range(len(late) if body.touch_mask else 0):
            each, victim = late[index], bodies[late[index].slot]
            is_ready = body.touch_wait == 0 or body.touch_wait == TOUCH_TICKS
            is_open = victim.safe_ticks == 0 and side_of(victim) & body.touch_mask != 0
            if not (is_ready and is_open and victim.room == body.room and each.slot != slot):
                continue
            for tick in range(each.first, each.last + 1):
                then = past[slot, tick % KEPT_TICKS]
                x, y = _box_on(bodies, each, (tick - each.first + 1) / (each.last - each.first + 1))
                if (
                    then.id == body.id
                    and then.tick == tick
                    and then.touch_damage > 0
                    and abs(then.box_x - x) < body.box_half_w + victim.box_half_w
                    and abs(then.box_y - y) < body.box_half_h + victim.box_half_h
                ):
                    body.touch_wait = TOUCH_TICKS
                    count = queue_hit(
                        hits, count, bodies, each.slot, slot, body.id,
                        then.touch_damage, body.touch_type, NOBODY, 0,
                        body.touch_push, victim.x - then.x, victim.y - then.y,
                    )  # fmt: skip
                    break
    return count


@kernel
def _stop(shots: Rows, flight: Any) -> None:
    """The shot itself has flown on. If it is spent, it ends where it has hit."""
    for number in range(len(shots)):
        shot = shots[number]
        if shot.id == flight.id:
            shot.last_hit, shot.pierce = flight.last_hit, flight.pierce
            if shot.pierce < 0 and shot.ticks > 0:
                shot.x, shot.y, shot.vx, shot.vy, shot.ticks = flight.x, flight.y, 0.0, 0.0, 1


@kernel
def judge_shots(
    shots: Rows, bodies: Rows, late: Rows, flights: Rows, counts: Slots, hits: Rows, count: int
) -> int:
    """As `contacts.fly_shots`, with the shots as they were. Returns the new count of hits."""
    for player in range(len(late)):
        each, victim = late[player], bodies[late[player].slot]
        first, last = each.first_shot, each.last_shot
        for tick in range(first, last + 1 if victim.safe_ticks == 0 else first):
            x, y = _box_on(bodies, each, (tick - first + 1) / (last - first + 1))
            for index in range(counts[tick % KEPT_TICKS]):
                flight = flights[tick % KEPT_TICKS, index]
                is_live = flight.origin_tick == tick and flight.pierce >= 0
                if not (is_live and flight.room == victim.room and flight.mask & side_of(victim)):
                    continue
                wide, high = victim.box_half_w + flight.radius, victim.box_half_h + flight.radius
                way = flight.origin_x, flight.origin_y
                if (
                    flight.last_hit != victim.id
                    and count < len(hits)
                    and entry_time(flight.x - x, flight.y - y, way[0], way[1], wide, high) <= 1
                ):
                    count = queue_hit(
                        hits, count, bodies, each.slot, flight.source, flight.source_id,
                        flight.damage, flight.damage_type, flight.status, flight.kind + 1,
                        flight.push, flight.vx, flight.vy,
                    )  # fmt: skip
                    hit = hits[count - 1]
                    hit.power, hit.chain, hit.is_attack = (
                        flight.power,
                        flight.chain,
                        flight.is_attack,
                    )
                    _change_flights(flights, counts, flight.id, victim.id, flight.pierce - 1)
                    _stop(shots, flight)
    return count


@kernel
def rewind(bodies: Rows, past: Rows, own: int, tick: int) -> Rows:
    """Puts the living of a player's room where they were. Returns rows for `put_back`."""
    moved, count = np.empty((len(bodies), 6)), 0
    for slot in range(len(bodies)):
        body, then = bodies[slot], past[slot, tick % KEPT_TICKS]
        was_here = then.id == body.id and then.tick == tick and then.room == body.room
        if was_here and body.health > 0 and slot != own and body.room == bodies[own].room:
            row = moved[count]
            row[0], row[1], row[2], row[3] = slot, body.id, body.x, body.y
            body.x, body.y = then.x, then.y
            row[4], row[5] = body.x, body.y
            count += 1
    return moved[:count]


@kernel
def put_back(bodies: Rows, moved: Rows) -> None:
    """But for those that a script has moved meanwhile."""
    for row in moved:
        body = bodies[int(row[0])]
        if body.id == row[1] and body.x == row[4] and body.y == row[5]:
            body.x, body.y = row[2], row[3]
