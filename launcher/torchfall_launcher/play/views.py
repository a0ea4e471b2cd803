"""Which players at one screen share a view, where each view is, and what a shared one shows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from torchfall.api.space import VIEW_HEIGHT, VIEW_MARGIN, VIEW_WIDTH
from torchfall.client.view import View, points_of
from torchfall.render.scene import Hero
from torchfall.render.viewport import Box, fit_of

SPLIT_ZOOM, MERGE_ZOOM = 0.5, 0.58
EASING_RATE = 5.0
Area = tuple[complex, complex]
"""Of a room: its lower left corner, and its upper right."""


class Layout(NamedTuple):
    """The boxes of the views, a tile for each of their players in turn, and any that is spare."""

    views: list[Box]
    tiles: list[list[Box]]
    spare: Box | None = None


def layout(sizes: Sequence[int], window: tuple[int, int]) -> Layout:
    """For views of so many players each. A tile is at least a quarter of the window."""
    width, height = window
    x, y = width // 2, height // 2
    halves = [(0, 0, x, height), (x, 0, width - x, height)]
    columns = [[(left, 0, wide, y), (left, y, wide, height - y)] for left, _, wide, _ in halves]
    quarters = [columns[column][row] for row in (0, 1) for column in (0, 1)]
    if len(sizes) == 1:
        whole = 0, 0, width, height
        return Layout([whole], [{1: [whole], 2: halves}.get(sizes[0], quarters[: sizes[0]])])
    if max(sizes) == 1 and len(sizes) > 2:
        views = quarters[: len(sizes)]
        return Layout(views, [[each] for each in views], quarters[3] if len(sizes) == 3 else None)
    if len(sizes) == 2 and max(sizes) <= 2:
        tiles = [columns[n] if size == 2 else [halves[n]] for n, size in enumerate(sizes)]
        return Layout(halves, tiles)
    most, side = max(sizes), int(sizes[0] == 1)
    others = iter(columns[1 - side])
    views = [halves[side] if size == most else next(others) for size in sizes]
    spare = next(others, None)
    tiles = [
        [*columns[side], *filter(None, [spare])] if size == most else [box]
        for size, box in zip(sizes, views, strict=True)
    ]
    return Layout(views, tiles, spare)


def _watched(hero: Hero) -> complex:
    view = hero.session.view
    if view.own and not view.own.is_free:
        for x, y in points_of(view.frame.actors[view.frame.actors["id"] == view.own.watching]):
            return complex(x, y)
    return complex(*hero.place)


def needed(heroes: Sequence[Hero], *, with_margin: bool = True) -> Area:
    """What their own views would show. With no margin, only from where they can be attacked."""
    room, places = heroes[0].session.view.room, [*map(_watched, heroes)]
    assert room
    xs, ys = [each.real for each in places], [each.imag for each in places]
    spans = []
    for centres, view, side in ((xs, VIEW_WIDTH, room.width), (ys, VIEW_HEIGHT, room.height)):
        inset = 0 if with_margin else VIEW_MARGIN
        low = min(max(min(centres) + inset - view / 2, 0), side - view)
        high = max(min(max(centres) - inset + view / 2, side), view)
        spans.append((0, side) if side <= view else (low, high))
    (left, right), (bottom, top) = spans
    return complex(left, bottom), complex(right, top)


def zoom_for(area: Area, box: Box, whole: bool = False) -> float:
    size, fit = area[1] - area[0], fit_of(box, whole)
    return min(box[2] / fit / size.real, box[3] / fit / size.imag)


def _may_share(one: View, other: View) -> bool:
    """A camera that a script or its player moves is that player's alone."""
    assert one.room and other.room and one.own and other.own and one.kit and other.kit
    cameras = (each.kit.camera for each in (one, other) if each.kit)
    is_taken = any(c and (c.free or c.point or c.entity) for c in cameras)
    is_secret = one.room.data.fog and one.own.team != other.own.team
    return one.room.serial == other.room.serial and not (is_taken or is_secret)


def grouped(heroes: dict[int, Hero], before: list[list[int]]) -> list[list[int]]:
    """The places of those who share each view. They part if it would have to be too small."""
    groups: list[list[int]] = []
    for place, hero in heroes.items():
        for group in groups:
            were_together = any(place in each and group[0] in each for each in before)
            if _may_share(heroes[group[0]].session.view, hero.session.view):
                area = needed([hero, *(heroes[each] for each in group)])
                zoom = zoom_for(area, (0, 0, VIEW_WIDTH, VIEW_HEIGHT))
                if zoom >= (SPLIT_ZOOM if were_together else MERGE_ZOOM):
                    group.append(place)
                    break
        else:
            groups.append([place])
    return groups


class SharedCamera:
    """Glides to hold its heroes, but never hides a place from which one can be attacked."""

    def __init__(self) -> None:
        self._area: Area | None = None
        self._room: object = None

    def follow(self, heroes: Sequence[Hero], room: object, seconds: float) -> Area:
        self._area, self._room = self._area if room == self._room else None, room
        goal, (low, high) = needed(heroes), needed(heroes, with_margin=False)
        behind = math.exp(-EASING_RATE * seconds)
        start, end = (
            to + (at - to) * behind for at, to in zip(self._area or goal, goal, strict=True)
        )
        self._area = (
            complex(min(start.real, low.real), min(start.imag, low.imag)),
            complex(max(end.real, high.real), max(end.imag, high.imag)),
        )
        return self._area
