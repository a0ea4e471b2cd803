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


def painted(game, name, sides=tuple(api.Side)):
    def find(kind, id):
        return game.find({"things": api.Thing, "tiles": api.Tile}[kind], id)

    room = game.find(api.RoomGenerator, f"base:{name}")
    layout = api.Layout(
        api.RoomPlan(0, 0, "fight", sum(sides)), room.first_floor, (room.width[0], room.height[0]),
        dict.fromkeys(sides, "fight"), Random(1), room, find=find,
    )  # fmt: skip
    room.generate(layout)
    return layout


def test_twelve_ship_and_are_about_a_quarter_of_the_fights(bench):
    rooms = bench.game.content(api.RoomGenerator)
    fights = {room.id: room for room in rooms if "fight" in room.types}
    authored = sum(fights[f"base:{name}"].weight for name in NAMES)
    assert len(NAMES) == 12
    assert 0.2 < authored / sum(room.weight for room in fights.values()) < 0.3


@each_room
def test_a_room_with_all_four_doors_has_no_problems(bench, name):
    assert painted(bench.game, name).problems() == []


@each_room
def test_nothing_stands_in_a_doorway(bench, name):
    layout = painted(bench.game, name)
    ways = {cell for door in layout.doors for inward in range(4) for cell in door.cells(inward)}
    assert [placed for placed in layout.placements if placed.cell in ways] == []


@each_room
def test_a_room_holds_only_props_and_leaves_its_enemies_to_the_waves(bench, name):
    things = {placed.thing for placed in painted(bench.game, name).placements}
    assert {bench.game.find(api.Thing, thing).kind for thing in things} == {"props"}
    assert "levels:spawner" not in things
