"""The shapes that generators and the editor paint with, and the problems that both are told of."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.worlds import Arena
from torchfall import api

cells = st.tuples(st.integers(-20, 20), st.integers(-20, 20))


def drawn(shape):
    xs, ys = zip(*shape, strict=True)
    rows = range(max(ys), min(ys) - 1, -1)
    return ["".join(".#"[(x, y) in shape] for x in range(min(xs), max(xs) + 1)) for y in rows]


def test_shapes_look_as_they_are_called():
    assert drawn(api.circle(3, 3, 2)) == [".###.", "#####", "#####", "#####", ".###."]
    assert drawn(api.polygon([(0, 0), (4, 0), (2, 2)])) == ["..#..", ".###.", "#####"]
    assert drawn(api.outline(api.rectangle(0, 0, 4, 3))) == ["####", "#..#", "####"]
    assert drawn(api.line((0, 0), (2, 0), 2)) == ["####", "####"]


@given(cells, cells, st.integers(1, 4))
def test_a_line_can_be_walked_from_end_to_end(start, goal, thickness):
    line = api.line(start, goal, thickness)
    assert goal in line and api.reachable(start, line) == set(line)


@given(st.lists(cells, min_size=1, max_size=8))
def test_a_polygon_has_its_corners_and_stays_between_them(corners):
    shape = api.polygon(corners)
    assert set(corners) <= set(shape)
    for axis in (0, 1):
        ends = [corner[axis] for corner in corners]
        assert all(min(ends) <= cell[axis] <= max(ends) for cell in shape)


def bare(seed=1):
    return api.Layout(api.RoomPlan(0, 0, "fight", 0), 1, (41, 41), {}, Random(seed))


@given(st.integers(0, 1000))
def test_roughening_changes_only_the_edge(seed):
    rough = set(bare(seed).roughened(square := api.rectangle(5, 5, 12, 12), 1))
    assert set(api.rectangle(6, 6, 10, 10)) <= rough <= set(api.rectangle(4, 4, 14, 14))
    assert rough != set(square)
    assert all(rough.intersection(api.neighbours(cell)) for cell in rough)


def test_scattering_follows_the_weights_and_the_share():
    (layout := bare()).scatter({"wall": 3, "pit": 1, "paving": 0}, layout.inside(), 0.5)
    paints = [layout.painted(cell) for cell in layout.inside()]
    shares = [paints.count(each) / len(paints) for each in ("ground", "wall", "pit", "paving")]
    assert shares == pytest.approx([0.5, 0.375, 0.125, 0], abs=0.03)
    layout.strew({"base:pot": 1}, layout.inside())
    assert sorted(each.cell for each in layout.placements) == sorted(
        cell for cell in layout.inside() if layout.painted(cell) == "ground"
    )


def test_a_region_ends_at_other_paint():
    (layout := bare()).paint("wall", api.outline(api.rectangle(5, 5, 4, 4)))
    assert layout.region((6, 6)) == sorted(api.rectangle(6, 6, 2, 2))


def test_a_generator_is_told_what_is_wrong_with_its_room():
    told = []

    def paint(layout):
        told.append(layout.problems())
        layout.paint("wall", api.line((20, 0), (20, 20)))
        layout.paint("pit", [(25, 4)])
        for thing, cell in {"skeleton": (20, 9), "chest": (4, 4), "slime": (25, 4)}.items():
            layout.place(f"base:{thing}", *cell)
        layout.place("base:bat", 25, 4)
        layout.add_path("lane", [(18, 5), (22, 5)])
        told.append([(each.text, each.cells) for each in layout.problems()])

    Arena(paint=paint)
    assert told[:2] == [
        [],
        [
            ("Skeleton stands in a wall.", ((20, 9),)),
            ("Chest cannot be reached.", ((4, 4),)),
            ("Slime stands where nobody can walk.", ((25, 4),)),
            ("The path lane is broken: no way leads on.", ((20, 5),)),
        ],
    ]
