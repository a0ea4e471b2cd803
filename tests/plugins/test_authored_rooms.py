"""The dungeon's rooms that are drawn by hand."""

from importlib.resources import files
from random import Random

import pytest

from torchfall import api

NAMES = sorted(
    file.name.removesuffix(".toml")
    for file in (files("torchfall_dungeon") / "assets" / "rooms").iterdir()
    if file.name.endswith(".toml")
)
each_room = pytest.mark.parametrize("name", NAMES)


def painted(registry, name, sides=tuple(api.Side)):
    room = registry["room_generators"][f"base:{name}"]
    layout = api.Layout(
        api.RoomPlan(0, 0, "fight", sum(sides)), room.first_floor, (room.width[0], room.height[0]),
        dict.fromkeys(sides, "fight"), Random(1), room, find=registry.lookup,
    )  # fmt: skip
    room.generate(layout)
    return layout


def test_twelve_ship_and_are_about_a_quarter_of_the_fights(registry):
    fights = {room.id: room for room in registry.all(api.RoomGenerator) if "fight" in room.types}
    authored = sum(fights[f"base:{name}"].weight for name in NAMES)
    assert len(NAMES) == 12
    assert 0.2 < authored / sum(room.weight for room in fights.values()) < 0.3


@each_room
def test_a_room_with_all_four_doors_has_no_problems(registry, name):
    assert painted(registry, name).problems() == []


@each_room
def test_nothing_stands_in_a_doorway(registry, name):
    layout = painted(registry, name)
    ways = {cell for door in layout.doors for inward in range(4) for cell in door.cells(inward)}
    assert [placed for placed in layout.placements if placed.cell in ways] == []


@each_room
def test_a_room_holds_only_props_and_leaves_its_enemies_to_the_waves(registry, name):
    things = {placed.thing for placed in painted(registry, name).placements}
    assert {registry["things"][thing].kind for thing in things} == {"props"}
    assert "levels:spawner" not in things
