"""The dungeon's rooms that are drawn by hand, and how a run deals them out."""

import itertools
import statistics
from random import Random

import pytest

from torchfall import api
from torchfall.engine.faults import Faults
from torchfall.engine.generation import Floor
from torchfall_levels import turns
from torchfall_levels.room_problems import problems_of
from torchfall_levels.rooms import AuthoredRoom


@pytest.fixture(scope="module")
def drawn(registry):
    rooms = registry.all(api.RoomGenerator)
    return [room for room in rooms if isinstance(room, AuthoredRoom) and room.types]


def fights_of(registry, seed):
    """The generators of a run that takes its stairs at random."""
    met = []
    for number in range(1, 5):
        plan = Random(f"{seed}/{number}").choice(
            [p for p in registry.all(api.FloorPlan) if number in p.floors]
        )
        floor = Floor(registry, Faults(registry), seed, number, floor_plan=plan.id)
        rooms = [floor.generator_of(each) for each in floor.plans.values() if each.type == "fight"]
        assert all(set(room.floor_tags) <= set(plan.tags) for room in rooms)
        met += rooms
    return met


def test_150_fights_are_named_described_and_hold_only_props(registry, drawn):
    fights = [room for room in drawn if "fight" in room.types]
    assert len({room.file.name for room in fights}) == len(fights) == 150
    assert len({room.description for room in fights}) == 150
    things = {each.thing for room in fights for each in room.file.legend.values() if each.thing}
    assert {registry["things"][thing].kind for thing in things} == {"props"}


def test_each_can_be_walked_as_drawn_in_each_of_its_turns_with_any_random_parts(registry, drawn):
    for room in drawn:
        file = room.file
        seeds = {tuple(file.settled(Random(seed)).values()): seed for seed in range(16)}.values()
        allowed = turns.allowed(mirror=file.mirror, turn=file.turn)
        cases = zip(itertools.cycle(allowed), itertools.cycle(seeds))
        for turn, seed in itertools.islice(cases, max(len(allowed), len(seeds))):
            sketch = turn.of(file.sketch(Random(seed)))
            found = problems_of(sketch, api.Palette(doors=True), registry.lookup)
            assert found == [], (room.id, turn, seed)


def test_no_layout_comes_twice_in_a_run_and_two_runs_share_few(registry):
    runs = [fights_of(registry, seed) for seed in range(20)]
    layouts = [{room.id for room in run} for run in runs]
    assert [len(each) for each in layouts] == [len(run) for run in runs] == [42] * 20
    assert statistics.fmean(len(a & b) / 42 for a, b in itertools.combinations(layouts, 2)) < 1 / 3
    assert statistics.fmean(isinstance(room, AuthoredRoom) for run in runs for room in run) > 0.8


def test_a_drawn_room_gets_the_floors_own_props_and_lights_on_its_walls(registry):
    plans = [api.RoomPlan(0, 0, "fight", 0, generator="base:crossroads")]
    floor = Floor(registry, Faults(registry), 1, 3, plans, floor_plan="base:forge")
    room = floor.build(plans[0])
    assert "base:flame_vent" in {placed.thing for placed in room.placements}
    assert not [placed for placed in room.placements if "any_" in placed.thing]
    assert [placed for placed in room.placements if placed.y > len(room.tiles) - 3]
