"""Moves boxes among tiles. However fast a box goes, it neither crosses nor ends in a blocked cell.

`drive` is the one function that moves a player, on the server and in a client's prediction.
"""

import math

import numpy as np

from torchfall.kernels.tables import NOBODY, STEP, TILE, Rows, Slots, Solid, kernel

SKIN = 1e-6  # an overlap this thin is contact, not penetration
NO_FACE, X_FACE, Y_FACE = range(3)
MAX_SLIDES = 2  # tiles have two kinds of face, and each takes one axis of the motion away
RAY_WIDTH = 0.01
UNKNOWN = -1
GRAVITY = 520.0
BOUNCE = 0.45
REST_SPEED = 2.0
LANDING_SPEED = 25.0

BURST_STEERING = 0.5


@kernel
def _cell(position: float) -> int:
    return math.floor(position / TILE)


@kernel
def _blocked(
    solid: Solid, room: int, mask: int, column_a: int, column_b: int, row_a: int, row_b: int
) -> bool:
    left, right = min(column_a, column_b), max(column_a, column_b)
    bottom, top = min(row_a, row_b), max(row_a, row_b)
    if left < 0 or bottom < 0 or top >= solid.shape[1] or right >= solid.shape[2]:
        return True
    for row in range(bottom, top + 1):
        for column in range(left, right + 1):
            if solid[room, row, column] & mask:
                return True
    return False


@kernel
def overlaps(
    solid: Solid, room: int, mask: int, x: float, y: float, half_w: float, half_h: float
) -> bool:
    """Whether a box reaches into a cell that blocks it."""
    left, right = _cell(x - half_w + SKIN), _cell(x + half_w - SKIN)
    bottom, top = _cell(y - half_h + SKIN), _cell(y + half_h - SKIN)
    return _blocked(solid, room, mask, left, right, bottom, top)


@kernel
def _leading_edge(centre: float, half: float, travel: float) -> tuple[int, int, float]:
    """On one axis: the direction, the front edge's cell, and when that edge leaves the cell."""
    step = 1 if travel > 0 else -1
    edge = centre + step * half
    cell = _cell(edge - step * SKIN)
    line = (cell + 1 if step > 0 else cell) * TILE
    return step, cell, (line - edge) / travel if travel != 0 else math.inf


@kernel
def sweep(
    solid: Solid, room: int, mask: int,
    x: float, y: float, half_w: float, half_h: float, dx: float, dy: float,
) -> tuple[float, int]:  # fmt: skip
    """How much of a move a box can make, from 0 to 1, and the kind of face that stops it.

    Only the cells that a front edge enters are tested. A face that two wall tiles share is never
    entered, so nothing snags on it.
    """
    step_x, column, next_x = _leading_edge(x, half_w, dx)
    step_y, row, next_y = _leading_edge(y, half_h, dy)
    while min(next_x, next_y) <= 1.0:
        time = max(0.0, min(next_x, next_y))
        if next_x <= next_y:
            column += step_x
            rear_row = _cell(y + dy * time - step_y * (half_h - SKIN))
            if _blocked(solid, room, mask, column, column, rear_row, row):
                return time, X_FACE
            next_x += TILE / abs(dx)
        else:
            row += step_y
            rear_column = _cell(x + dx * time - step_x * (half_w - SKIN))
            if _blocked(solid, room, mask, rear_column, column, row, row):
                return time, Y_FACE
            next_y += TILE / abs(dy)
    return 1.0, NO_FACE


@kernel
def cast_ray(solid: Solid, room: int, mask: int, x: float, y: float, dx: float, dy: float) -> float:
    """How much of a line is clear, from 0 to 1."""
    return sweep(solid, room, mask, x, y, RAY_WIDTH, RAY_WIDTH, dx, dy)[0]


@kernel
def _fit(centre: float, half: float, cell: int) -> float:
    """The nearest centre at which a box lies within the fewest cells from `cell` onwards."""
    span = math.ceil(2 * half / TILE) * TILE
    return min(max(centre, cell * TILE + half), cell * TILE + span - half)


@kernel
def nearest_free(
    solid: Solid, room: int, mask: int, x: float, y: float, half_w: float, half_h: float
) -> tuple[float, float]:
    """The nearest place where a box fits, or where it is if it fits nowhere."""
    best_x, best_y, best = x, y, math.inf
    if overlaps(solid, room, mask, x, y, half_w, half_h):
        for row in range(solid.shape[1]):
            for column in range(solid.shape[2]):
                new_x, new_y = _fit(x, half_w, column), _fit(y, half_h, row)
                distance = (new_x - x) ** 2 + (new_y - y) ** 2
                if distance < best and not overlaps(
                    solid, room, mask, new_x, new_y, half_w, half_h
                ):
                    best_x, best_y, best = new_x, new_y, distance
    return best_x, best_y


@kernel
def move_and_slide(bodies: Rows, slot: int, solid: Solid) -> None:
    """One tick of a body's own velocity, its impulse and the crowd's pressure."""
    body = bodies[slot]
    room, mask, half_w, half_h = body.room, body.mask, body.half_w, body.half_h
    x, y = nearest_free(solid, room, mask, body.x, body.y, half_w, half_h)
    dx = (body.vx + body.push_x + body.crowd_x) * STEP
    dy = (body.vy + body.push_y + body.crowd_y) * STEP
    body.bumped = False
    for _ in range(MAX_SLIDES):
        time, face = sweep(solid, room, mask, x, y, half_w, half_h, dx, dy)
        x, y = x + dx * time, y + dy * time
        if face == NO_FACE:
            break
        body.bumped = True
        dx = 0.0 if face == X_FACE else dx * (1 - time)
        dy = 0.0 if face == Y_FACE else dy * (1 - time)
    body.x, body.y = x, y
    kept = max(0.0, 1 - body.friction * STEP)
    if body.push_x**2 + body.push_y**2 < REST_SPEED**2:
        kept = 0.0
    body.push_x *= kept
    body.push_y *= kept


@kernel
def drive(bodies: Rows, slot: int, solid: Solid, move_x: float, move_y: float, burst: bool) -> bool:
    """Move a player by one tick of input. True if that began a burst.

    That is `burst_length` ticks at `burst_factor` times its speed, and then `burst_rest` without.
    """
    body = bodies[slot]
    length = math.hypot(move_x, move_y)
    if length > 1:
        move_x, move_y, length = move_x / length, move_y / length, 1.0
    began = burst and length > 0 and body.burst_wait == 0 and body.burst_length > 0
    if began:
        body.burst_x, body.burst_y = move_x / length, move_y / length
        body.burst_ticks, body.burst_wait = body.burst_length, body.burst_length + body.burst_rest
    if body.burst_ticks > 0:
        way_x, way_y = body.burst_x, body.burst_y
        sideways = (move_y * way_x - move_x * way_y) * BURST_STEERING
        move_x, move_y = way_x - way_y * sideways, way_y + way_x * sideways
        factor = body.burst_factor / max(math.hypot(move_x, move_y), 0.5)  # it may have no way
        move_x, move_y = move_x * factor, move_y * factor
        body.burst_ticks -= 1
    body.burst_wait = max(0, body.burst_wait - 1)
    body.vx, body.vy = move_x * body.speed, move_y * body.speed
    move_and_slide(bodies, slot, solid)
    return bool(began)


@kernel
def awake_slots(bodies: Rows, awake: Rows) -> Slots:
    """The bodies in occupied rooms. The rest sleep."""
    slots = np.empty(len(bodies), np.int32)
    count = 0
    for slot in range(len(bodies)):
        if bodies[slot].id != 0 and awake[bodies[slot].room]:
            slots[count] = slot
            count += 1
    return slots[:count]


@kernel
def move_bodies(bodies: Rows, slots: Slots, solid: Solid) -> None:
    """Move everything but the players, then bring children along with their parents."""
    for slot in slots:
        body = bodies[slot]
        if body.mask != 0 and body.parent == NOBODY and not body.driven:
            move_and_slide(bodies, slot, solid)
        if body.z > 0 or body.vz > 0:
            body.vz -= GRAVITY * STEP
            body.z += body.vz * STEP
            if body.z <= 0:
                body.z = 0.0
                body.vz = -body.vz * BOUNCE if body.vz < -LANDING_SPEED else 0.0
    for slot in slots:
        body = ancestor = bodies[slot]
        offset_x = offset_y = 0.0
        while ancestor.parent != NOBODY:
            offset_x += ancestor.offset_x
            offset_y += ancestor.offset_y
            ancestor = bodies[ancestor.parent]
        body.x, body.y = ancestor.x + offset_x, ancestor.y + offset_y


@kernel
def _layers_along(solid: Solid, room: int, x: float, y: float, dx: float, dy: float) -> int:
    """The layers of the cells in which a short line may lie. UNKNOWN for any other line."""
    left, right = min(x, x + dx) - RAY_WIDTH, max(x, x + dx) + RAY_WIDTH
    bottom, top = min(y, y + dy) - RAY_WIDTH, max(y, y + dy) + RAY_WIDTH
    if not (
        (min(left, bottom) > 0)
        & (max(right - left, top - bottom) < TILE)
        & (right < solid.shape[2] * TILE)
        & (top < solid.shape[1] * TILE)
    ):
        return UNKNOWN
    # Unsigned, which spares each index the test for counting from the end.
    west, east = np.uintp(int(left / TILE)), np.uintp(int(right / TILE))
    south, north, at = np.uintp(int(bottom / TILE)), np.uintp(int(top / TILE)), np.uintp(room)
    below = solid[at, south, west] | solid[at, south, east]
    return int(np.intp(below | solid[at, north, west] | solid[at, north, east]))


@kernel
def sweep_point(
    solid: Solid, room: int, mask: int, x: float, y: float, dx: float, dy: float
) -> tuple[float, int]:
    """As `sweep`, for a point. A short move in the open costs next to nothing."""
    around = _layers_along(solid, room, x, y, dx, dy)
    if around == UNKNOWN or around & mask:
        return sweep(solid, room, mask, x, y, RAY_WIDTH, RAY_WIDTH, dx, dy)
    return 1.0, NO_FACE
