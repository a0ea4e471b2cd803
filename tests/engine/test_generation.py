import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.worlds import Arena, content
from torchfall import api
from torchfall.api import Side
from torchfall.engine.faults import Faults
from torchfall.engine.generation import Floor

seeds = st.integers(-(2**53), 2**53)


def assert_all_reachable(registry, room):
    walkable = {(x, y) for y, x in np.argwhere(room.walkable).tolist()}
    assert api.reachable(min(walkable), walkable) == walkable
    height, width = room.walkable.shape
    on_edge = {(x, y) for x, y in walkable if x in (0, width - 1) or y in (0, height - 1)}
    assert on_edge == {cell for door in room.doors for cell in door.cells(-1)}
    assert sum(door.side for door in room.doors) == room.plan.doors
    for placed in room.placements:
        thing, cell = registry["things"][placed.thing], (round(placed.x), round(placed.y))
        is_used = thing.get(api.Interactive) or thing.get(api.Pickup)
        if isinstance(thing, api.Enemy | api.Gear) or is_used:
            assert walkable & {cell, *api.neighbours(cell)}, placed


@settings(max_examples=300)
@given(seeds, st.integers(1, 9))
def test_a_floor_has_paired_doors_and_each_kind_of_room(registry, seed, number):
    floor = Floor(registry, Faults(registry), seed, number)
    plans = floor.plans.values()
    doors = [(plan, side) for plan in plans for side in Side if plan.doors & side]
    assert all(floor.beyond(plan, side).doors & side.opposite for plan, side in doors)
    others = "fight", "puzzle", "secret", "shrine", "event", "key", "lair"
    special = sorted(plan.type for plan in plans if plan.type not in others)
    assert special == ["chest", "exit", "shop", "start"]
    assert floor.start.type == "start"


@settings(max_examples=50)
@given(seeds, st.integers(1, 4))
def test_every_door_tile_and_reward_is_reachable(registry, seed, number):
    faults = Faults(registry)
    floor = Floor(registry, faults, seed, number)
    for plan in floor.plans.values():
        assert_all_reachable(registry, floor.build(plan))
    assert faults.all == []


def scribble(layout):
    random, cells = layout.random, layout.inside()
    layout.keep_clear(random.sample(cells, 3))
    for paint in ("wall", "pit"):
        layout.paint(paint, random.sample(cells, random.randrange(len(cells))))
    things = ["base:chest", "base:skeleton", "base:sword", *["base:pillar"] * 30]
    for thing, cell in zip(things, random.sample(cells, len(things)), strict=True):
        layout.place(thing, *cell)


@pytest.fixture(scope="module")
def scribbled():
    return content(api.RoomGenerator("scribble", generate=scribble, weight=1e6))


@settings(max_examples=60)
@given(seeds)
def test_a_careless_generator_cannot_cut_anything_off(scribbled, seed):
    floor = Floor(scribbled, Faults(scribbled), seed, 1)
    room = floor.build(next(plan for plan in floor.plans.values() if plan.type == "fight"))
    assert_all_reachable(scribbled, room)
    assert {"base:chest", "base:skeleton", "base:sword"} <= {p.thing for p in room.placements}


def test_a_room_does_not_depend_on_the_order_of_visits(registry):
    forwards, backwards = (Floor(registry, Faults(registry), 5, 2) for _ in range(2))
    rooms = {plan: forwards.build(plan) for plan in forwards.plans.values()}
    for plan in reversed(backwards.plans.values()):
        again = backwards.build(plan)
        assert (again.tiles == rooms[plan].tiles).all() and again.placements == rooms[
            plan
        ].placements


def test_a_generator_that_fails_leaves_a_bare_room_and_a_fault():
    arena = Arena(paint=lambda layout: layout.place("base:crat", 5, 5))
    assert "did you mean 'base:crate'" in arena.world.faults.all[0].message
    assert len(arena.room.open_points()) > 100


def test_a_plan_with_an_unpaired_door_gives_way_to_the_next():
    broken = api.FloorPlan(
        "broken", weight=1e6, ground="base:crypt_floor", wall="base:crypt_wall",
        plan=lambda random, number: [api.RoomPlan(0, 0, "start", Side.NORTH)],
    )  # fmt: skip
    registry = content(broken)
    assert Floor(registry, faults := Faults(registry), 1, 1).definition.id == "base:crypt"
    assert [fault.message for fault in faults.all] == ["the north door at 0, 0 has no partner"]
