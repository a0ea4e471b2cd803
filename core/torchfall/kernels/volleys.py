"""Fans one shot out into a volley, and clears shots away."""

import math

from torchfall.kernels.motion import cast_ray, overlaps
from torchfall.kernels.tables import Rows, Solid, kernel

MUZZLE = 8.0  # how far ahead of the shooter a shot starts, unless a wall is nearer
LAST_ID = 2**31 - 1


@kernel
def heading_of(index: int, count: int, angle: float, spread: float) -> float:
    if count == 1 or spread >= 360:
        return angle + 360 * index / count
    return angle + spread * (index / (count - 1) - 0.5)


@kernel
def fan_out(
    shots: Rows, at: int, count: int, angle: float, spread: float, solid: Solid, last_id: int
) -> int:
    """The row `at` is a shot that flies east from its shooter. Returns how many there are now,
    from that row on: none if the shooter is inside a wall.
    """
    first = shots[at]
    x, y, speed, room, mask = first.x, first.y, first.vx, first.room, first.mask | first.walls
    if overlaps(solid, room, mask, x, y, 0.1, 0.1):
        return 0
    for index in range(count - 1, -1, -1):
        heading = heading_of(index, count, angle, spread)
        shots[at + index] = shots[at]
        shot = shots[at + index]
        way_x, way_y = math.cos(math.radians(heading)), math.sin(math.radians(heading))
        clear = MUZZLE * cast_ray(solid, room, mask, x, y, way_x * MUZZLE, way_y * MUZZLE)
        shot.id = (last_id + index) % LAST_ID + 1
        shot.x = shot.origin_x = x + way_x * clear
        shot.y = shot.origin_y = y + way_y * clear
        shot.vx, shot.vy = way_x * speed, way_y * speed
        if shot.orbit:
            shot.heading = (shot.heading + heading + 180) % 360 - 180
    return count


@kernel
def clear_circle(shots: Rows, room: int, mask: int, x: float, y: float, radius: float) -> int:
    count = 0
    for number in range(len(shots)):
        shot = shots[number]
        is_meant = shot.side & mask and shot.room == room and shot.ticks > 0
        if is_meant and math.hypot(shot.x - x, shot.y - y) <= radius:
            shot.ticks, count = 0, count + 1
    return count
