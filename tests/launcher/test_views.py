"""Views never overlap, and never hide a place from which their players can be attacked."""

import itertools
from types import SimpleNamespace as Fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchfall.engine.bodies import has_in_view
from torchfall.render.camera import Camera
from torchfall.render.scene import Hero
from torchfall.render.viewport import fit_of
from torchfall_launcher.play import views
from torchfall_launcher.ui.canvas import Rect

SIZES = [s for n in range(1, 5) for s in itertools.product(range(1, 5), repeat=n) if sum(s) <= 4]
SHARES = st.tuples(st.floats(0, 1), st.floats(0, 1))


@pytest.mark.parametrize("sizes", SIZES, ids=str)
def test_views_fill_the_window_and_each_player_has_a_quarter_of_its_own(sizes):
    boxes = views.layout(sizes, (1281, 721))
    tiles = list(itertools.chain(*boxes.tiles))
    assert [*map(len, boxes.tiles)] == list(sizes) and len(boxes.views) == len(sizes)
    assert all(width >= 640 and height >= 360 for _, _, width, height in tiles)
    for apart in (tiles, parts := [*boxes.views, *filter(None, [boxes.spare])]):
        assert not any(Rect(*a).touches(Rect(*b)) for a, b in itertools.combinations(apart, 2))
    assert sum(width * height for _, _, width, height in parts) == 1281 * 721


def hero_at(room, share):
    view = Fields(room=room, own=Fields(is_free=True, team=1), kit=Fields(camera=None))
    return Hero(Fields(view=view), (share[0] * room.width, share[1] * room.height), 0j)


def room_of(columns, rows):
    return Fields(serial=1, width=16 * columns, height=16 * rows, data=Fields(fog=False))


@given(
    st.builds(room_of, st.integers(15, 80), st.integers(11, 80)),
    st.lists(st.tuples(SHARES, SHARES), min_size=2, max_size=4),
    st.sampled_from([(0, 0, 1280, 720), (0, 0, 640, 720)]),
)
def test_a_shared_view_holds_all_that_may_attack_even_while_it_glides(room, moves, box):
    camera = views.SharedCamera()
    for shares in zip(*moves, strict=True):
        area = camera.follow(heroes := [hero_at(room, each) for each in shares], 1, 1 / 60)
    scale = fit_of(box) * min(1, views.zoom_for(area, box))
    size = box[2] / scale, box[3] / scale
    x, y = Camera().follow(sum(area) / 2, 0j, size, (room.width, room.height), 0)
    seen = Rect(x - size[0] / 2, y - size[1] / 2, *size).inset(-0.01)
    for point in itertools.product(range(0, room.width, 40), range(0, room.height, 40)):
        players = (Fields(x=h.place[0], y=h.place[1], room=room, is_bodiless=False) for h in heroes)
        may_attack = any(has_in_view(each, Fields(x=point[0], y=point[1])) for each in players)
        assert seen.holds(point) or not may_attack


def test_in_a_long_hall_two_part_when_far_apart_and_meet_only_when_nearer():
    room, groups, found = room_of(120, 17), [], []
    for share in (0.3, 0.42, 0.5, 0.42, 0.3):
        groups = views.grouped(
            {0: hero_at(room, (0.2, 0.5)), 1: hero_at(room, (share, 0.5))}, groups
        )
        found.append(len(groups))
    assert found == [1, 1, 2, 2, 1]
