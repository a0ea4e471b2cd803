import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from torchfall.kernels.motion import drive, move_and_slide, overlaps
from torchfall.kernels.tables import BODY, Table

SIDE, DASH_TICKS = 24, 12


def walled(seed=None, density=0.0):
    solid = (np.random.default_rng(seed).random((1, SIDE, SIDE)) < density).astype(np.uint16)
    solid[0, [0, -1], :] = solid[0, :, [0, -1]] = 1
    return solid


def make_body(x, y, half_w=6.0, half_h=4.0):
    table = Table(BODY, 1)
    body = table.append()
    body.burst_length, body.burst_factor = DASH_TICKS, 4
    body.x, body.y, body.half_w, body.half_h, body.mask, body.speed = x, y, half_w, half_h, 1, 80
    return table.rows, body


def in_wall(solid, body):
    """Checked apart from the kernels, so that they are not their own judge."""
    rows, columns = np.nonzero(solid[0])
    wide = np.abs((columns + 0.5) * 16 - body.x) < 8 + body.half_w - 1e-4
    high = np.abs((rows + 0.5) * 16 - body.y) < 8 + body.half_h - 1e-4
    return bool((wide & high).any())


places = st.floats(0, SIDE * 16) | st.integers(0, SIDE * 8).map(lambda n: n * 2.0)
halves = st.sampled_from([0.5, 3.0, 4.0, 6.0, 8.0, 12.0]) | st.floats(0.5, 14)
speeds = st.floats(0, 1e3) | st.floats(1e3, 1e7)
angles = st.floats(0, 360) | st.sampled_from(range(0, 360, 45))
moves = st.lists(st.tuples(angles, speeds), min_size=1, max_size=12)


def set_velocity(body, angle, speed):
    body.vx = round(math.cos(math.radians(angle)), 12) * speed
    body.vy = round(math.sin(math.radians(angle)), 12) * speed


@settings(max_examples=400)
@given(st.integers(0, 999), places, places, halves, halves, moves)
def test_no_body_ends_in_a_wall_even_if_it_starts_in_one(seed, x, y, half_w, half_h, moves):
    solid = walled(seed, 0.2)
    rows, body = make_body(x, y, half_w, half_h)
    for angle, speed in moves:
        set_velocity(body, angle, speed)
        move_and_slide(rows, 0, solid)
        assert not in_wall(solid, body)


@settings(max_examples=300)
@given(st.sampled_from(["straight", "diagonal"]), halves, halves, moves)
def test_no_body_tunnels_through_a_wall_one_tile_thick(shape, half_w, half_h, moves):
    solid, cells = walled(), np.arange(SIDE)
    if shape == "straight":
        solid[0, :, 12] = 1
    else:  # its tiles touch only at their corners
        solid[0, cells, SIDE - 1 - cells] = 1
    rows, body = make_body(72.0, 72.0, half_w, half_h)
    for angle, speed in moves:
        set_velocity(body, angle, speed)
        move_and_slide(rows, 0, solid)
        assert body.x < 192 if shape == "straight" else body.x + body.y < SIDE * 16


@settings(max_examples=300)
@given(
    st.sampled_from([1, -1]),
    st.sampled_from([1, -1]),
    st.booleans(),
    st.floats(1, 89),
    halves,
    st.floats(1, 240),
)
def test_a_body_slides_along_any_wall_without_snagging(along, into, upright, lean, half, speed):
    solid, against = walled(), 192 + into * (176 - half)
    start = (against, 192 - along * 130.0) if upright else (192 - along * 130.0, against)
    rows, body = make_body(*start, half, half)
    slide, press = (
        along * speed * math.cos(math.radians(lean)),
        into * speed * math.sin(math.radians(lean)),
    )
    body.vx, body.vy = (press, slide) if upright else (slide, press)
    for _ in range(60):
        move_and_slide(rows, 0, solid)
    moved = body.x - start[0], body.y - start[1]
    assert moved == pytest.approx((0, slide) if upright else (slide, 0), abs=1e-5)


@given(st.floats(0, 360), st.floats(1, 1.5))
def test_speed_is_the_same_in_all_directions(angle, tilt):
    rows, body = make_body(192.0, 192.0)
    for _ in range(60):
        drive(
            rows,
            0,
            walled(),
            tilt * math.cos(math.radians(angle)),
            tilt * math.sin(math.radians(angle)),
            False,
        )
    assert math.hypot(body.x - 192, body.y - 192) == pytest.approx(80)


def test_a_dash_is_four_times_as_fast_for_a_fifth_of_a_second_and_then_cools_down():
    rows, body = make_body(40.0, 192.0)
    body.burst_rest = 6
    began = [drive(rows, 0, walled(), 1.0, 0.0, True) for _ in range(DASH_TICKS + 6)]
    assert began == [True] + [False] * (DASH_TICKS + 5)
    assert body.x - 40 == pytest.approx(320 * 0.2 + 80 * 0.1)
    assert drive(rows, 0, walled(), 1.0, 0.0, True)


def test_a_dash_needs_movement_cannot_be_reversed_and_takes_half_steering():
    rows, body = make_body(192.0, 192.0)
    assert not drive(rows, 0, walled(), 0.0, 0.0, True)
    drive(rows, 0, walled(), 1.0, 0.0, True)
    drive(rows, 0, walled(), -1.0, 0.0, False)
    assert (body.vx, body.vy) == pytest.approx((320, 0))
    drive(rows, 0, walled(), 0.0, 1.0, False)
    assert body.vy / body.vx == pytest.approx(0.5)


def test_only_the_layers_in_a_mask_block():
    solid = walled()
    solid[0, 5, 5] = 2
    assert overlaps(solid, 0, 3, 88.0, 88.0, 2.0, 2.0)
    assert not overlaps(solid, 0, 1, 88.0, 88.0, 2.0, 2.0)
