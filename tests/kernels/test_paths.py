import heapq

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from torchfall.kernels.motion import drive
from torchfall.kernels.paths import DIAGONAL, STEP_BITS, STRAIGHT, UNREACHED, fill_field, heading
from torchfall.kernels.tables import BODY, Table

SIDE = 14


def maze(seed):
    random = np.random.default_rng(seed)
    solid = (random.random((SIDE, SIDE)) < 0.28).astype(np.uint16)
    row, column = random.permutation(np.argwhere(solid == 0))[0].tolist()
    field = np.empty(solid.shape, np.int32)
    fill_field(field, solid, 1, np.array([(column, row)], np.int32))
    return solid, field, (row, column)


def dijkstra(solid, goal):
    costs, queue = {}, [(0, goal)]
    free = {tuple(cell) for cell in np.argwhere(solid == 0).tolist()}
    while queue:
        cost, (row, column) = heapq.heappop(queue)
        if costs.setdefault((row, column), cost) == cost:
            for up, right in np.ndindex(3, 3):
                cell = row + up - 1, column + right - 1
                if {cell, (row, cell[1]), (cell[0], column)} <= free and cell not in costs:
                    heapq.heappush(
                        queue, (cost + (STRAIGHT if 1 in (up, right) else DIAGONAL), cell)
                    )
    return costs


@given(st.integers(0, 10**6))
def test_a_field_holds_the_cost_of_the_shortest_path(seed):
    solid, field, goal = maze(seed)
    cells = map(tuple, np.argwhere(field < UNREACHED).tolist())
    reached = {cell: field[cell] >> STEP_BITS for cell in cells}
    assert reached == dijkstra(solid, goal)


@given(st.integers(0, 10**6), st.sampled_from([(6.0, 4.0), (7.0, 5.0), (3.0, 3.0)]))
def test_following_a_field_arrives_from_the_farthest_cell_in_about_its_cost(seed, half):
    solid, field, (row, column) = maze(seed)
    start = np.unravel_index(np.where(field < UNREACHED, field, -1).argmax(), field.shape)
    table = Table(BODY, 1)
    body = table.append()
    body.y, body.x = (np.array(start) + 0.5) * 16
    (body.half_w, body.half_h), body.mask, body.speed = half, 1, 60
    goal = (column + 0.5) * 16, (row + 0.5) * 16
    for _ in range(int((field[start] >> STEP_BITS) / STRAIGHT * 16 * 1.3) + 5):
        drive(table.rows, 0, solid[None], *heading(field, body.x, body.y, *half, *goal), False)
    assert abs(complex(body.x, body.y) - complex(*goal)) < 2
