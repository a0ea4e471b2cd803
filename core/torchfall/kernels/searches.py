"""What scripts and mechanics look for among the bodies: in a circle, in a sector, on a line."""

import math
from typing import Any

import numpy as np

from torchfall.kernels.contacts import entry_time, hit_box
from torchfall.kernels.tables import FIRST_TEAM_BIT, NOBODY, Rows, Slots, kernel, side_of


@kernel
def _is_in(body: Any, mask: int) -> bool:
    """A mask that has any team goes by sides, and one that has none by layers."""
    return bool((side_of(body) if mask >> FIRST_TEAM_BIT else body.layer) & mask)


@kernel
def within_reach(bodies: Rows, room: int, mask: int, x: float, y: float, radius: float) -> Slots:
    """The bodies whose hit box a circle touches. With radius 0, those at a point."""
    found = np.empty(len(bodies), np.int32)
    count = 0
    for slot in range(len(bodies)):
        if bodies[slot].room == room and _is_in(bodies[slot], mask):
            box_x, box_y, half_w, half_h = hit_box(bodies, slot)
            gap_x, gap_y = max(0.0, abs(box_x - x) - half_w), max(0.0, abs(box_y - y) - half_h)
            if gap_x**2 + gap_y**2 <= radius**2:
                found[count] = slot
                count += 1
    return found[:count]


@kernel
def first_on_ray(
    bodies: Rows, room: int, mask: int, x: float, y: float, dx: float, dy: float
) -> tuple[int, float]:
    """The first body on a line, or NOBODY, and how much of the line comes before it."""
    first, time = NOBODY, 1.0
    for slot in range(len(bodies)):
        if bodies[slot].room == room and _is_in(bodies[slot], mask):
            box_x, box_y, half_w, half_h = hit_box(bodies, slot)
            entered = entry_time(x - box_x, y - box_y, dx, dy, half_w, half_h)
            if entered <= time:
                first, time = slot, entered
    return first, time


@kernel
def _sorted_pairs(pairs: Rows) -> Rows:
    """By their second numbers. Equals keep their order."""
    return pairs if len(pairs) < 2 else pairs[np.argsort(pairs[:, 1].copy(), kind="mergesort")]


@kernel
def nearest_first(bodies: Rows, room: int, mask: int, x: float, y: float, radius: float) -> Slots:
    """As `within_reach`, by the distance to where each stands."""
    found = within_reach(bodies, room, mask, x, y, radius)
    pairs = np.empty((len(found), 2))
    for index in range(len(found)):
        body = bodies[found[index]]
        pairs[index, 0], pairs[index, 1] = found[index], (body.x - x) ** 2 + (body.y - y) ** 2
    return _sorted_pairs(pairs)[:, 0].astype(np.int32)


@kernel
def in_sector(
    bodies: Rows, own: int, mask: int, x: float, y: float,
    reach: float, middle: float, half: float, slack: float,
) -> Slots:  # fmt: skip
    """The others with health that a body reaches from (x, y), within `half` degrees of `middle`.

    One may stand `slack` to the side of that, or half of its width.
    """
    found, count = within_reach(bodies, bodies[own].room, mask, x, y, reach), 0
    for slot in found:
        body = bodies[slot]
        radius, distance = max(slack, body.box_half_w), math.hypot(body.x - x, body.y - y)
        wider = 180 if distance <= radius else math.degrees(math.asin(radius / distance))
        turn = (math.degrees(math.atan2(body.y - y, body.x - x)) - middle + 180) % 360 - 180
        found[count] = slot
        count += slot != own and body.health > 0 and abs(turn) <= half + wider
    return found[:count]


@kernel
def _may_see(viewer: Any, body: Any) -> bool:
    return bool(not body.owner or body.owner == viewer.id)


@kernel
def near_any(bodies: Rows, layer: int, also: Slots, others: Slots, radius: float) -> Rows:
    """Of the bodies of a layer and some more, those that stand near one of the others that may see
    them. The others are in one room. A row has the slot, and the distance to the nearest.
    """
    is_also, room = np.zeros(len(bodies), np.bool_), bodies[others[0]].room
    is_also[also] = True
    found, count = np.empty((len(bodies), 2)), 0
    for slot in range(len(bodies)):
        body = bodies[slot]
        if body.room == room and (body.layer == layer or is_also[slot]):
            square = math.inf
            for other in others:
                if _may_see(bodies[other], body):
                    dx, dy = bodies[other].x - body.x, bodies[other].y - body.y
                    square = min(square, dx * dx + dy * dy)
            found[count, 0], found[count, 1] = slot, math.sqrt(square)
            count += square <= radius**2
    return found[:count]


@kernel
def nearest_driven(bodies: Rows, own: int) -> int:
    """The living player who is nearest to a body in its room, or NOBODY."""
    found, least, x, y, room = NOBODY, math.inf, bodies[own].x, bodies[own].y, bodies[own].room
    for slot in range(len(bodies)):
        body = bodies[slot]
        if body.driven and side_of(body) and body.room == room:
            square = (body.x - x) ** 2 + (body.y - y) ** 2
            if square < least:
                found, least = slot, square
    return found


@kernel
def standing_near(bodies: Rows, own: int, others: Slots, radius: float) -> Rows:
    """Those of the others that may see a body and stand near it, nearest first: slot, distance."""
    found, count, body = np.empty((len(others), 2)), 0, bodies[own]
    for slot in others:
        other = bodies[slot]
        found[count, 0], found[count, 1] = slot, math.hypot(other.x - body.x, other.y - body.y)
        count += found[count, 1] <= radius and _may_see(other, body)
    return _sorted_pairs(found[:count])
