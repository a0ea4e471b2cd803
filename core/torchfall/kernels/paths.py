"""Flow fields, and the steering that carries out orders along them.

A field holds each cell's cost to reach the nearest goal, and in its `STEP_BITS` the first step of a
shortest path, in eight directions and without cutting corners.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from torchfall.kernels.tables import (
    CHASE,
    CIRCLE,
    FLEE,
    MOST_TEAMS,
    NO_ORDER,
    NOBODY,
    RUSH,
    STEP,
    TILE,
    WAIT,
    WALK,
    Rows,
    Slots,
    Solid,
    kernel,
    side_of,
)

Field = NDArray[np.int32]

STRAIGHT, DIAGONAL = 5, 7
STEP_BITS, STAY = 4, 0b0101  # two bits each for north and east, of which 1 is neither way
UNREACHED = 1 << 29
BLOCKED = 1 << 30
BEELINE_AGREEMENT = 0.75  # the cosine within which a straight line may stand in for the path
LOOK_AHEAD = 8.0
ORBIT_GRIP = 24.0  # this far off its circle, a body heads as much towards it as around it


@kernel
def _cell(position: float) -> int:
    return math.floor(position / TILE)  # several times faster than `//`, which is exact


@kernel
def _cost(field: Field, row: int, column: int) -> int:
    down, along = np.uintp(row), np.uintp(column)  # so that a negative one is too large
    inside = (down < np.uintp(field.shape[0])) & (along < np.uintp(field.shape[1]))
    return int(field[down, along]) if inside else BLOCKED


@kernel
def _step_cost(field: Field, row: int, column: int, up: int, right: int) -> int:
    if _cost(field, row + up, column + right) == BLOCKED:
        return BLOCKED
    if up == 0 or right == 0:
        return STRAIGHT
    corner = max(_cost(field, row + up, column), _cost(field, row, column + right))
    return BLOCKED if corner == BLOCKED else DIAGONAL


@kernel
def _way(cost: int, up: int, right: int) -> int:
    return cost << STEP_BITS | (up + 1) << 2 | (right + 1)


@kernel
def fill_field(field: Field, solid: Solid, mask: int, goals: Slots) -> None:
    """Fill `field` for one room's tiles. `goals` holds a (column, row) in each row."""
    height, width = field.shape
    for row in range(height):
        for column in range(width):
            field[row, column] = BLOCKED if solid[row, column] & mask else UNREACHED
    ring = np.empty(height * width + 1, np.int32)
    waiting = np.zeros((height, width), np.bool_)
    head = tail = 0
    for goal in range(len(goals)):
        column, row = goals[goal, 0], goals[goal, 1]
        if 0 <= row < height and 0 <= column < width and not waiting[row, column]:
            field[row, column], waiting[row, column] = STAY, True
            ring[tail] = row << 16 | column
            tail += 1
    while head != tail:
        row, column = ring[head] >> 16, ring[head] & 0xFFFF
        head = head + 1 if head + 1 < len(ring) else 0
        waiting[row, column], cost = False, field[row, column] >> STEP_BITS
        for up in range(-1, 2):
            for right in range(-1, 2):
                step = _step_cost(field, row, column, up, right)
                if step == BLOCKED:
                    continue
                known = field[row + up, column + right]
                field[row + up, column + right] = min(known, _way(cost + step, -up, -right))
                if cost + step < known >> STEP_BITS and not waiting[row + up, column + right]:
                    waiting[row + up, column + right] = True
                    ring[tail] = (row + up) << 16 | (column + right)
                    tail = tail + 1 if tail + 1 < len(ring) else 0


@kernel
def _unit(x: float, y: float) -> tuple[float, float]:
    length = math.sqrt(x * x + y * y)
    scale = 1 / length if length > 0 else 0.0
    return x * scale, y * scale


@kernel
def _open(field: Field, x: float, y: float, half_w: float, half_h: float) -> bool:
    for row in range(_cell(y - half_h), _cell(y + half_h) + 1):
        for column in range(_cell(x - half_w), _cell(x + half_w) + 1):
            if _cost(field, row, column) == BLOCKED:
                return False
    return True


@kernel
def _way_out(field: Field, row: int, column: int) -> int:
    """Of a blocked cell, to the best of its neighbours."""
    best = UNREACHED
    for up in range(-1, 2):
        for right in range(-1, 2):
            cost = _cost(field, row + up, column + right) >> STEP_BITS
            best = min(best, _way(cost + _step_cost(field, row, column, up, right), up, right))
    return best


@kernel
def heading(
    field: Field, x: float, y: float, half_w: float, half_h: float, goal_x: float, goal_y: float
) -> tuple[float, float]:
    """The unit direction in which a box should go to reach the goal that `field` leads to."""
    straight_x, straight_y = _unit(goal_x - x, goal_y - y)
    row, column = _cell(y), _cell(x)
    here = _cost(field, row, column)
    best = _way_out(field, row, column) if here == BLOCKED else here
    if best >= UNREACHED or best == STAY:
        return straight_x, straight_y
    best_up, best_right = (best >> 2 & 3) - 1, (best & 3) - 1
    path_x, path_y = _unit((column + best_right + 0.5) * TILE - x, (row + best_up + 0.5) * TILE - y)
    if path_x * straight_x + path_y * straight_y > BEELINE_AGREEMENT and _open(
        field, x + straight_x * LOOK_AHEAD, y + straight_y * LOOK_AHEAD, half_w, half_h
    ):
        return straight_x, straight_y
    if not _open(field, x + best_right * LOOK_AHEAD, y + best_up * LOOK_AHEAD, half_w, half_h):
        # A corner is in the way. Pressing at 45 degrees slides off it faster than aiming would.
        return _unit(math.copysign(1.0, path_x), math.copysign(1.0, path_y))
    return path_x, path_y


@kernel
def _is_sought(body: Any, seeks: int) -> bool:
    """With no team in `seeks`, the living players are. Of the others, only what can be hurt is."""
    if seeks == 0:
        return bool(body.driven and side_of(body))
    can_be_hurt = body.driven or (body.health > 0 and not body.immortal)
    return bool(side_of(body) & seeks and can_be_hurt)


@kernel
def _sought(bodies: Rows, slots: Slots, seeks: int) -> Slots:
    found, count = np.empty(len(slots), np.int32), 0
    for slot in slots:
        found[count] = slot
        count += _is_sought(bodies[slot], seeks)
    return found[:count]


@kernel
def fields_followed(bodies: Rows, slots: Slots, count: int) -> NDArray[np.bool_]:
    followed = np.zeros(count, np.bool_)
    for slot in slots:
        body = bodies[slot]
        if body.order in (CHASE, WALK) and 0 <= body.field < count:
            followed[body.field] = True
    return followed


@kernel
def cells_sought(bodies: Rows, slots: Slots, room: int, seeks: int, id: int) -> Slots:
    """The column and row of each body in a room that is sought, or else of the one with an id."""
    cells, count = np.empty((len(slots), 2), np.int32), 0
    for slot in slots:
        body = bodies[slot]
        if body.room == room and (body.id == id if id else _is_sought(body, seeks)):
            cells[count, 0], cells[count, 1] = _cell(body.x), _cell(body.y)
            count += 1
    return cells[:count]


@kernel
def _nearest(bodies: Rows, slot: int, targets: Slots) -> int:
    body, best, best_distance = bodies[slot], NOBODY, math.inf
    for target in targets:
        other = bodies[target]
        distance = (other.x - body.x) ** 2 + (other.y - body.y) ** 2
        if other.room == body.room and distance < best_distance and target != slot:
            best, best_distance = target, distance
    return best


@kernel
def nearest_sought(bodies: Rows, slot: int, seeks: int) -> int:
    return _nearest(bodies, slot, _sought(bodies, np.arange(len(bodies)).astype(np.int32), seeks))


@kernel
def _obey(bodies: Rows, slot: int, fields: Field, targets: Slots) -> bool:
    """Set a body's velocity and facing for its order. True once the order's aim is reached."""
    body = bodies[slot]
    if body.order == RUSH:
        body.vx, body.vy = body.goal_x * body.pace, body.goal_y * body.pace
        return bool(body.bumped)
    if body.order == WAIT:
        return False
    if body.order != WALK:
        target = body.target if body.target_id else _nearest(bodies, slot, targets)
        if target == NOBODY:
            return False
        other = bodies[target]
        if body.target_id and (
            other.id != body.target_id or other.room != body.room or not other.layer
        ):
            body.order_ticks = 0
            return False
        body.goal_x, body.goal_y = bodies[target].x, bodies[target].y
    distance = math.sqrt((body.goal_x - body.x) ** 2 + (body.goal_y - body.y) ** 2)
    to_x, to_y = _unit(body.goal_x - body.x, body.goal_y - body.y)
    speed = body.speed * body.pace
    if body.order == CHASE or body.order == WALK:
        if distance <= body.within:
            return True
        speed = min(speed, distance / STEP)
        go_x, go_y = to_x, to_y = heading(
            fields[body.field], body.x, body.y, body.half_w, body.half_h, body.goal_x, body.goal_y
        )
    elif body.order == FLEE:
        if distance >= body.within:
            return True
        go_x, go_y = -to_x, -to_y
    elif body.order == CIRCLE:
        inward = (distance - body.within) / ORBIT_GRIP
        turn = math.copysign(1.0, body.pace)
        go_x, go_y = _unit(to_x * inward + to_y * turn, to_y * inward - to_x * turn)
    body.vx, body.vy = go_x * abs(speed), go_y * abs(speed)
    if distance > 0:
        body.facing = math.degrees(math.atan2(to_y, to_x))
    return False


@kernel
def steer(bodies: Rows, slots: Slots, fields: Field) -> Slots:
    """Carry out one tick of every order, and return the bodies whose order has ended.

    One with a runner is marked as due instead.
    """
    finished = np.empty(len(slots), np.int32)
    count, lists = 0, [slots[:0]] * (MOST_TEAMS + 1)
    is_listed = np.zeros(MOST_TEAMS + 1, np.bool_)  # each team's targets, once one needs them
    for slot in slots:
        body = bodies[slot]
        if body.driven:
            continue
        body.vx = body.vy = 0.0
        if body.order != NO_ORDER:
            if not is_listed[body.team]:
                lists[body.team], is_listed[body.team] = _sought(bodies, slots, body.seeks), True
            body.reached = _obey(bodies, slot, fields, lists[body.team])
            body.order_ticks -= 1
            if body.reached or body.order_ticks <= 0:
                body.order, body.field = NO_ORDER, NOBODY
                body.due = body.runner != 0
                if not body.due:
                    finished[count] = slot
                    count += 1
    return finished[:count]
