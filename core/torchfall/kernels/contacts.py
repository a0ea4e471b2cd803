"""Bodies against bodies and shots: the spatial grid, crowding and hits.

The grid is rebuilt each tick by a counting sort, with one cell for each tile of each occupied
room. A hit box is filed under the cell of its centre, so a search widens by the largest half size.
Inner loops join their tests with `&`, since each `and` is a branch that may be guessed wrong.
"""

import math
from typing import Any

import numpy as np

from torchfall.kernels.motion import NO_FACE, X_FACE, sweep_point
from torchfall.kernels.tables import (
    KEPT_TICKS,
    NOBODY,
    STEP,
    TILE,
    Rows,
    Slots,
    Solid,
    kernel,
    side_of,
)

Grid = tuple[Slots, Slots, Rows, Rows, Slots]
"""For each room its first cell; each cell's first entry; the entries; width, height and reach;
and if it is for shots, for each cell the sides of the hit boxes that come within `NEAR` of it."""

ENTRY = np.dtype(
    (
        np.record,
        [(name, "f8") for name in ("x", "y", "half_w", "half_h")]
        + [("slot", "i4"), ("layer", "i4"), ("side", "i8")],
    )
)
TILE_LAYERS = 7
NEAR = 5.0  # half of what a usual shot covers in a tick
CROWD_SPEED = 45.0
CROWD_NEIGHBOURS = 6  # more would not change which way a body is pressed, only what it costs
TOUCH_TICKS = 30
DRIFT = 5.0  # pixels that a quick body covers in a tick
GOLDEN_ANGLE = 2.399963


@kernel
def hit_box(bodies: Rows, slot: int) -> tuple[float, float, float, float]:
    """A body's hit box, mirrored when it faces west."""
    body = bodies[slot]
    side = -1.0 if abs(body.facing) > 90 else 1.0
    return body.x + body.box_x * side, body.y + body.box_y, body.box_half_w, body.box_half_h


@kernel
def _clamped_cell(position: float, cells: float) -> int:
    return int(min(max(position / TILE, 0.0), cells - 1))


@kernel
def _mark(near: Slots, first: int, entry: Any, height: int, width: int) -> None:
    left = _clamped_cell(entry.x - entry.half_w - NEAR, width)
    right = _clamped_cell(entry.x + entry.half_w + NEAR, width)
    bottom = _clamped_cell(entry.y - entry.half_h - NEAR, height)
    for row in range(bottom, _clamped_cell(entry.y + entry.half_h + NEAR, height) + 1):
        for column in range(left, right + 1):
            near[first + row * width + column] |= entry.side


@kernel
def build_grid(
    bodies: Rows, slots: Slots, awake: Rows, height: int, width: int, for_shots: bool
) -> Grid:
    """File the hit box of every body that can be hit or can hurt."""
    room_start = np.zeros(len(awake), np.int32)
    cells = 0
    for room in range(len(awake)):
        room_start[room] = cells
        cells += height * width if awake[room] else 0
    start = np.zeros(cells + 2, np.int32)
    cell_of = np.full(len(slots), NOBODY, np.int32)
    reach = 0.0
    for index in range(len(slots)):
        body = bodies[slots[index]]
        if body.health > 0 or body.touch_damage > 0:
            x, y, half_w, half_h = hit_box(bodies, slots[index])
            cell = _clamped_cell(y, height) * width + _clamped_cell(x, width)
            cell_of[index] = room_start[body.room] + cell
            start[cell_of[index] + 2] += 1
            reach = max(reach, half_w, half_h)
    for cell in range(2, len(start)):
        start[cell] += start[cell - 1]
    entries, near = np.empty(start[-1], ENTRY), np.zeros(cells * for_shots + 1, np.int32)
    for index in range(len(slots)):
        if cell_of[index] != NOBODY:
            entry, body = entries[start[cell_of[index] + 1]], bodies[slots[index]]
            start[cell_of[index] + 1] += 1
            entry.x, entry.y, entry.half_w, entry.half_h = hit_box(bodies, slots[index])
            entry.slot, entry.layer = slots[index], body.layer if body.health > 0 else 0
            entry.side = side_of(body) if body.health > 0 else 0
            if for_shots:
                _mark(near, room_start[body.room], entry, height, width)
    shape = np.empty(3)
    shape[0], shape[1], shape[2] = width, height, reach
    return room_start, start, entries, shape, near


@kernel
def _window(
    shape: Rows, x: float, y: float, half_w: float, half_h: float
) -> tuple[int, int, int, int]:
    """The cells to search for hit boxes that may overlap a box, as a run in each of some rows.

    Returns the first run's first cell, the end of those, the cells in a row, and a run's length.
    """
    width, height, reach = shape[0], shape[1], shape[2]
    left = _clamped_cell(x - half_w - reach, width)
    right = _clamped_cell(x + half_w + reach, width)
    bottom = _clamped_cell(y - half_h - reach, height)
    top = _clamped_cell(y + half_h + reach, height)
    return bottom * int(width) + left, top * int(width) + left + 1, int(width), right - left + 1


@kernel
def press_crowds(bodies: Rows, grid: Grid) -> None:
    """Bodies whose mask holds each other's layer ease apart, from the next tick on."""
    room_start, start, entries, shape, _ = grid
    for own in range(len(entries)):
        entry = entries[own]
        body = bodies[entry.slot]
        if body.mask <= TILE_LAYERS:
            body.crowd_x = body.crowd_y = 0.0
            continue
        away_x = away_y = 0.0
        found = 0
        first, end, stride, run = _window(shape, entry.x, entry.y, 0.0, 0.0)
        for cell in range(room_start[body.room] + first, room_start[body.room] + end, stride):
            for index in range(start[cell], start[cell + run]):
                other = entries[index]
                dx, dy = entry.x - other.x, entry.y - other.y
                square = dx * dx + dy * dy
                crowds = (index != own) & (other.layer & body.mask != 0)
                if crowds & (square < (body.half_w + other.half_w) ** 2):
                    distance = math.sqrt(square)
                    if distance == 0:
                        angle = body.id * GOLDEN_ANGLE
                        dx, dy, distance = math.cos(angle), math.sin(angle), 1.0
                    away_x, away_y, found = (
                        away_x + dx / distance,
                        away_y + dy / distance,
                        found + 1,
                    )
                    if found % CROWD_NEIGHBOURS == 0:
                        break
        speed = CROWD_SPEED / max(1.0, math.sqrt(away_x**2 + away_y**2)) / max(1.0, body.mass)
        body.crowd_x, body.crowd_y = away_x * speed, away_y * speed


@kernel
def queue_hit(
    hits: Rows, count: int, bodies: Rows, target: int, source: int, source_id: int,
    amount: float, damage_type: int, status: int, cause: int, push: float, dx: float, dy: float,
) -> int:  # fmt: skip
    if count == len(hits):
        return count
    hit = hits[count]
    hit.target, hit.target_id = target, bodies[target].id
    hit.source, hit.source_id = source, source_id
    hit.amount, hit.damage_type, hit.status, hit.cause = amount, damage_type, status, cause
    scale = push / max(math.sqrt(dx * dx + dy * dy), 1e-9)
    hit.push_x, hit.push_y = dx * scale, dy * scale
    hit.power, hit.chain, hit.is_attack, hit.lingers = 0.0, 0, False, False
    return count + 1


@kernel
def touch(bodies: Rows, grid: Grid, hits: Rows, count: int) -> int:
    """Queue a hit wherever a harmful body overlaps one that it hurts. Returns the new count."""
    room_start, start, entries, shape, _ = grid
    at_risk = 0
    for index in range(len(entries)):
        body = bodies[entries[index].slot]
        body.touch_wait = max(0, body.touch_wait - 1)
        body.safe_ticks = max(0, body.safe_ticks - 1)
        at_risk |= body.touch_mask if body.touch_damage > 0 else 0
    for own in range(len(entries)):
        entry = entries[own]
        victim = bodies[entry.slot]
        if not entry.side & at_risk or victim.safe_ticks > 0 or victim.lag > 0:
            continue
        first, end, stride, run = _window(shape, entry.x, entry.y, entry.half_w, entry.half_h)
        for cell in range(room_start[victim.room] + first, room_start[victim.room] + end, stride):
            for index in range(start[cell], start[cell + run]):
                other = entries[index]
                body = bodies[other.slot]
                if (
                    abs(other.x - entry.x) < other.half_w + entry.half_w
                    and abs(other.y - entry.y) < other.half_h + entry.half_h
                    and index != own
                    and body.touch_damage > 0
                    and body.touch_mask & entry.side
                    and (body.touch_wait == 0 or body.touch_wait == TOUCH_TICKS)
                ):
                    body.touch_wait = TOUCH_TICKS
                    count = queue_hit(
                        hits, count, bodies, entry.slot, other.slot, body.id,
                        body.touch_damage, body.touch_type, NOBODY, 0,
                        body.touch_push, victim.x - body.x, victim.y - body.y,
                    )  # fmt: skip
    return count


@kernel
def entry_time(x: float, y: float, dx: float, dy: float, half_w: float, half_h: float) -> float:
    """When a point moving from (x, y) is first inside a box around the origin; above 1 if never."""
    enter, leave = 0.0, 1.0
    for position, travel, half in ((x, dx, half_w), (y, dy, half_h)):
        if travel != 0:
            near, far = (-half - position) / travel, (half - position) / travel
            enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
        elif abs(position) > half:
            return math.inf
    return enter if enter <= leave else math.inf


@kernel
def is_a_players(shot: Any, bodies: Rows) -> bool:
    is_there = shot.source < len(bodies) and bodies[shot.source].id == shot.source_id
    return bool(is_there and bodies[shot.source].driven)


@kernel
def _entered(
    shot: Any, bodies: Rows, entry: Any, x: float, y: float, dx: float, dy: float
) -> float:
    """When a shot meets a hit box whose middle is at (x, y), if it can hit that."""
    reach_x, reach_y = entry.half_w + shot.radius, entry.half_h + shot.radius
    from_x, from_y, body = shot.x - x, shot.y - y, bodies[entry.slot]
    # A shot that has pierced does not strike again what it is still inside.
    passing = shot.last_hit != 0 and max(abs(from_x) - reach_x, abs(from_y) - reach_y) <= 0
    if passing or body.safe_ticks > 0 or body.id in (shot.source_id, shot.last_hit):
        return math.inf
    if body.lag > 0 and not is_a_players(shot, bodies):
        return math.inf  # it is tried later, in `history.py`
    return entry_time(from_x, from_y, dx, dy, reach_x, reach_y)


@kernel
def _first_as_seen(
    shot: Any, bodies: Rows, grid: Grid, past: Rows, tick: int, dx: float, dy: float
) -> tuple[int, float]:
    """The body that a late player's shot meets, where it was on that tick, and when.

    Of several that it starts inside, it meets the oldest, as it does on the player's screen.
    """
    (room_start, start, entries, shape, _), target, time = grid, NOBODY, math.inf
    half = max(abs(dx), abs(dy)) + shot.radius + DRIFT * shot.lag
    first, end, stride, run = _window(shape, shot.x, shot.y, half, half)
    for cell in range(room_start[shot.room] + first, room_start[shot.room] + end, stride):
        for index in range(start[cell], start[cell + run]):
            entry = entries[index]
            if entry.side & shot.mask:
                then, x, y = past[entry.slot, tick % KEPT_TICKS], entry.x, entry.y
                if (
                    then.id == bodies[entry.slot].id
                    and then.tick == tick
                    and then.room == shot.room
                ):
                    x, y = then.box_x, then.box_y
                entered = _entered(shot, bodies, entry, x, y, dx, dy)
                is_level = target != NOBODY and entered == time
                if entered < time or (is_level and bodies[entry.slot].id < bodies[target].id):
                    target, time = entry.slot, entered
    return target, time


@kernel
def fly_shots(
    shots: Rows, bodies: Rows, grid: Grid, solid: Solid, awake: Rows, tick: int,
    hits: Rows, count: int, past: Rows,
) -> tuple[int, Slots]:  # fmt: skip
    """Fly shots as far as the first body or tile. Returns the count of hits, and the shots that
    have ended. It is one pass, since a full table is larger than a processor's cache.
    """
    room_start, start, entries, shape, near = grid
    ended, endings = np.empty(len(shots) + 1, np.int32), 0
    for number in range(len(shots)):
        shot = shots[number]
        if not awake[shot.room] or shot.ticks <= 0:
            shot.reported, ended[endings] = False, number
            endings += 1
            continue
        dx, dy = shot.vx * STEP, shot.vy * STEP
        travel, face = sweep_point(solid, shot.room, shot.mask, shot.x, shot.y, dx, dy)
        dx, dy = dx * travel, dy * travel
        middle_x, middle_y = shot.x + dx / 2, shot.y + dy / 2
        half_w, half_h = abs(dx) / 2 + shot.radius, abs(dy) / 2 + shot.radius
        target, time = NOBODY, math.inf
        first = end = run = 0
        stride = int(shape[0])
        own = _clamped_cell(middle_y, shape[1]) * stride + _clamped_cell(middle_x, shape[0])
        if shot.lag > 0 and shot.lag_origin == shot.origin_tick:
            target, time = _first_as_seen(shot, bodies, grid, past, tick - shot.lag, dx, dy)
        elif max(half_w, half_h) > NEAR or near[room_start[shot.room] + own] & shot.mask:
            first, end, stride, run = _window(shape, middle_x, middle_y, half_w, half_h)
        for cell in range(room_start[shot.room] + first, room_start[shot.room] + end, stride):
            for index in range(start[cell], start[cell + run]):
                entry = entries[index]
                if (
                    (entry.side & shot.mask != 0)
                    & (abs(entry.x - middle_x) <= entry.half_w + half_w)
                    & (abs(entry.y - middle_y) <= entry.half_h + half_h)
                ):
                    entered = _entered(shot, bodies, entry, entry.x, entry.y, dx, dy)
                    if entered < time:
                        target, time = entry.slot, entered
        shot.ticks -= 1
        if target != NOBODY:
            count = queue_hit(
                hits, count, bodies, target, shot.source, shot.source_id,
                shot.damage, shot.damage_type, shot.status, shot.kind + 1,
                shot.push, shot.vx, shot.vy,
            )  # fmt: skip
            hit = hits[count - 1]
            hit.power, hit.chain, hit.is_attack = shot.power, shot.chain, shot.is_attack
            shot.last_hit = bodies[target].id
            shot.pierce -= shot.orbit == 0
            if shot.pierce < 0:
                shot.ticks, face, dx, dy = 0, NO_FACE, dx * time, dy * time
        shot.x += dx
        shot.y += dy
        if face != NO_FACE:
            shot.bounces -= 1
            if shot.bounces < 0:
                shot.ticks = 0
            elif face == X_FACE:
                shot.vx = -shot.vx
            else:
                shot.vy = -shot.vy
            shot.origin_x, shot.origin_y, shot.origin_tick = shot.x, shot.y, tick
            shot.last_hit = 0
        ended[endings] = number
        endings += shot.ticks <= 0
    return count, ended[:endings]


@kernel
def drop_ended_shots(shots: Rows, ended: Slots, reports: Rows) -> tuple[int, int]:
    """Close the gaps. Returns how many fly on, and how many were copied into `reports`."""
    count, reported = len(shots), 0
    for index in ended[::-1]:  # so that none is moved before its turn
        if shots[index].reported:
            reports[reported] = shots[index]
            reported += 1
        count -= 1
        shots[index] = shots[count]
    return count, reported
