"""What passes each tick between the body table and behaviours that run in another process."""

import math

import numpy as np
from numpy.typing import NDArray

from torchfall.kernels.tables import CHASE, RUSH, STEP, Rows, Slots, kernel

PAGE_ROWS = 64
SEEN = np.dtype(
    [("id", "<i4"), ("layer", "<i2"), ("room", "<i2")]
    + [(name, "<f8") for name in ("x", "y", "health", "facing")]
)
"""The columns that a script reads without asking."""
ORDER_NUMBERS = 5
"""A plain order is a slot, a kind and seconds; then angle and speed, or distance and pace."""


@kernel
def update_seen(bodies: Rows, seen: Rows) -> Slots:
    """Bring `seen` up to date, and return the pages of it that have changed."""
    pages, count = np.empty(len(bodies) // PAGE_ROWS + 1, np.int32), 0
    for slot in range(len(bodies)):
        body, row = bodies[slot], seen[slot]
        moved = body.x != row.x or body.y != row.y or body.facing != row.facing
        other = body.id != row.id or body.layer != row.layer or body.room != row.room
        if moved or other or body.health != row.health:
            row.id, row.layer, row.room = body.id, body.layer, body.room
            row.x, row.y, row.health, row.facing = body.x, body.y, body.health, body.facing
            if count == 0 or pages[count - 1] != slot // PAGE_ROWS:
                pages[count] = slot // PAGE_ROWS
                count += 1
    return pages[:count]


@kernel
def take_due(bodies: Rows, awake: NDArray[np.bool_], runner: int) -> NDArray[np.float64]:
    """A runner's due bodies in occupied rooms: the slot, or ~slot if its order reached its aim,
    and then x and y.
    """
    due, count = np.empty((len(bodies), 3)), 0
    for slot in range(len(bodies)):
        body = bodies[slot]
        if body.due and body.runner == runner and awake[body.room]:
            body.due = False
            due[count, 0] = ~slot if body.reached else slot
            due[count, 1], due[count, 2] = body.x, body.y
            count += 1
    return due[:count]


@kernel
def give_orders(bodies: Rows, runner: int, orders: NDArray[np.float64]) -> Slots:
    """Write plain orders into their rows. Returns the chasers, which still need a flow field."""
    chasers, count = np.empty(len(orders) // ORDER_NUMBERS, np.int32), 0
    for at in range(0, len(orders) - ORDER_NUMBERS + 1, ORDER_NUMBERS):
        slot, order, seconds, first, second = orders[at : at + ORDER_NUMBERS]
        sound = 0 <= slot < len(bodies) and 1 <= order <= RUSH and 0 <= seconds <= 1e6
        if not (sound and abs(first) <= 1e6 and 0 <= second <= 1e4):
            continue
        body = bodies[int(slot)]
        if body.runner != runner or body.due:
            continue  # removed, or given another behaviour, later in the same tick
        body.order, body.order_ticks = int(order), round(seconds * (1 / STEP))
        body.pace, body.bumped, body.target_id = second, False, 0
        if body.order == RUSH:
            body.facing = (first + 180) % 360 - 180
            body.goal_x, body.goal_y = math.cos(math.radians(first)), math.sin(math.radians(first))
        else:
            body.within = first
        if body.order == CHASE:
            chasers[count] = int(slot)
            count += 1
    return chasers[:count]


@kernel
def share_field(bodies: Rows, chasers: Slots, field: int) -> Slots:
    """Give a field to the first chaser and those of its room, mask and team. Returns the rest."""
    first, others, count = bodies[chasers[0]], np.empty_like(chasers), 0
    for slot in chasers:
        body = bodies[slot]
        if body.room == first.room and body.mask == first.mask and body.team == first.team:
            bodies[slot].field = field
        else:
            others[count] = slot
            count += 1
    return others[:count]
