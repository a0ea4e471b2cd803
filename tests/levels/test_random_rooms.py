"""A room's random parts, its flips and turns, and that the editor keeps them."""

import tomllib
from random import Random

import pytest

from torchfall import api
from torchfall_launcher.editor.strokes import resized
from torchfall_levels.room_reading import parse_room, read_room
from torchfall_levels.room_writing import RoomWriter

TEXT = '''
grid = """
~........
.........
.aa...bb.
.........
..c...c..
.........
.........
"""

[legend]
a = { tile = "wall", chance = 0.5 }
b = { tile = "wall", unless = "a" }
c = { choices = "~P" }
P = { thing = "base:pillar" }
'''


def painted(text, seed, size=(13, 11), type="fight"):
    room = read_room("rooms/hall.toml", text)
    layout = api.Layout(api.RoomPlan(0, 0, type, 0), 1, size, {}, Random(seed), room)
    room.generate(layout)
    return layout


def test_each_character_is_decided_once_for_all_of_its_tiles():
    seen = set()
    for layout in (painted(TEXT, seed) for seed in range(30)):
        walls = tuple(x for x in range(2, 11) if layout.painted((x, 6)) == "wall")
        pits = sum(layout.painted((x, 4)) == "pit" for x in (4, 8))
        seen.add((walls, pits, len(layout.placements)))
    assert seen == {(w, *rest) for w in ((3, 4), (8, 9)) for rest in ((2, 0), (0, 2))}


@pytest.mark.parametrize(
    ("keys", "size", "type", "corners"),
    [
        ("", (13, 11), "fight", {(2, 8)}),
        ("mirror = true", (13, 11), "fight", {(2, 8), (10, 8), (2, 2), (10, 2)}),
        ("turn = true", (13, 11), "fight", {(2, 8), (10, 2)}),
        ("turn = true", (11, 13), "fight", {(2, 2), (8, 10)}),
        ("mirror = true\nturn = true", (13, 11), "level", {(2, 8)}),
    ],
)
def test_it_is_flipped_and_turned_only_with_leave_and_never_as_a_level(keys, size, type, corners):
    text = keys + TEXT.replace("~P", "P")
    layouts = [painted(text, seed, size, type) for seed in range(30)]
    assert {c for each in layouts for c in each.inside() if each.painted(c) == "pit"} == corners


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("0.5", "50", "line 13"),
        ('unless = "a"', 'unless = "P"', "line 14: `unless` must be"),
        ('"~P"', '"~Z"', "line 15: the choice 'Z'"),
        ('"~P"', '"~a"', "line 15: the choice 'a'"),
        ('"~P"', '"~P", tile = "pit"', "line 15: with `choices`"),
    ],
)
def test_a_mistake_in_a_random_part_is_named_with_its_line(right, wrong, words):
    with pytest.raises(api.Mistake, match=words):
        parse_room("rooms/hall.toml", TEXT.replace(right, wrong))


def test_the_editor_keeps_random_parts_through_painting_and_resizing():
    file = parse_room("rooms/hall.toml", TEXT)
    sketch = resized(file.sketch(), 11, 9, (1, 0.5), "ground")
    sketch.tiles[2, 2] = "wall"
    sketch.things.append(api.Placement("base:crate", 3, 2))
    written = tomllib.loads(RoomWriter(TEXT, file, str).written(sketch))
    rows = written["grid"].split()
    assert rows[3:6] == ["...aa...bb.", "...........", "....c...c.."] and rows[-1][0] == "#"
    assert written["legend"].items() >= tomllib.loads(TEXT)["legend"].items()
