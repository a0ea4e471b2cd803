"""The painting tools, through the real editor."""

import dataclasses
import tomllib
from random import Random

import pytest

from torchfall import api
from torchfall_launcher.editor import pages
from torchfall_launcher.editor.pages import Page
from torchfall_launcher.editor.tile_image import TileImage

HALL = "rooms/hall.toml"


@pytest.fixture
def hall(editing):
    desk, author = editing()
    author.make("room", "hall")
    return desk, author


def file(desk, path=HALL):
    return tomllib.loads(desk.draft.workspace.text(path))


def places(desk, character):
    rows = enumerate(file(desk)["grid"].split(), 1)
    return {(x, y) for y, row in rows for x, each in enumerate(row, 1) if each == character}


def test_each_shape_paints_what_the_public_function_gives(hall):
    desk, author = hall
    strokes = [
        ("b", [(2, 2), (5, 2), (5, 4)], {*api.line((2, 2), (5, 2)), *api.line((5, 2), (5, 4))}),
        ("l", [(2, 2), (9, 9), (8, 2)], api.line((2, 2), (8, 2))),
        ("r", [(6, 5), (3, 3)], api.rectangle(3, 3, 4, 3)),
        ("c", [(6, 6), (8, 6)], api.circle(6, 6, 2)),
    ]
    for key, points, cells in strokes:
        desk.press(key)
        author.drag(*points)
        assert places(desk, "#") == set(cells)
        desk.press("ctrl+z")
    desk.press("p")
    author.tap((2, 2), (6, 2), (2, 6), (2, 6))
    assert places(desk, "#") == set(api.polygon([(2, 2), (6, 2), (2, 6)]))


def test_a_thick_line_an_outline_and_a_fill(hall):
    desk, author = hall
    desk.press("r")
    desk.click("filled")
    author.drag((2, 2), (6, 5))
    desk.press("f")
    desk.click("ink pit")
    author.tap((3, 3))
    desk.press("l")
    desk.click("ink paving")
    desk.click("size")
    desk.click("size")
    author.drag((15, 10), (18, 10))
    assert places(desk, "#") == set(api.outline(api.rectangle(2, 2, 5, 4)))
    assert places(desk, "~") == set(api.rectangle(3, 3, 3, 2))
    assert places(desk, "_") == set(api.rectangle(14, 9, 6, 3))


def test_scatter_follows_its_weights_and_roughening_changes_only_the_edge(hall):
    desk, author = hall
    desk.press("r")
    author.drag((4, 3), (20, 11))
    block, core = places(desk, "#"), set(api.rectangle(5, 4, 15, 7))
    desk.press("u")
    author.tap((9, 6))
    assert core < places(desk, "#") < set(api.rectangle(3, 2, 19, 11))
    assert places(desk, "#") != block
    desk.press("ctrl+z", "ctrl+z", "s")
    for widget in (*["ink pit"] * 9, "ink paving", *["size"] * 15, *["share"] * 3):
        desk.click(widget)
    author.drag((4, 7), (20, 7))
    assert not places(desk, ".")
    assert len(places(desk, "~")) > 3 * len(places(desk, "_")) > 0


def test_a_stroke_shows_before_it_ends_and_escape_drops_it(hall):
    desk, author = hall
    before = desk.app.canvas._under.copy()
    author.point(3, 3)
    desk.do("mousedown", 1)
    author.point(3, 3)
    assert (desk.app.canvas._under != before).any()
    desk.press("Escape")
    desk.do("mouseup", 1)
    desk.settle()
    assert (desk.app.canvas._under == before).all()
    assert not places(desk, "#")


def test_the_right_button_takes_a_thing_away_and_then_its_tile(hall):
    desk, author = hall
    desk.click("ink paving")
    author.tap((4, 4))
    desk.click("tab Things")
    author.choose("Find", "barrel")
    author.tap((4, 4))
    assert file(desk)["legend"] == {"b": {"tile": "paving", "thing": "base:barrel"}}
    author.tap((4, 4), button=3)
    assert places(desk, "_") == {(4, 4)}
    author.tap((4, 4), button=3)
    assert set(file(desk)["grid"]) == {".", "\n"}


def test_a_path_gets_a_spawner_which_follows_it_through_a_new_name(hall):
    desk, author = hall
    desk.press("a")
    author.tap((2, 2), (9, 2), (9, 9), (15, 9))
    author.drag((9, 9), (9, 8))
    author.tap((9, 2), button=3)
    desk.press("n")
    author.tap((2, 2))
    author.choose("field thing", "bat")
    author.fill_in("count", "12")
    desk.press("Escape", "a")
    author.choose("Rename", "road")
    assert file(desk)["paths"] == {"road": [[2, 2], [9, 8], [15, 9]]}
    assert file(desk)["spawners"] == [
        {"thing": "base:bat", "at": [2, 2], "count": 12, "interval": 2, "path": "road"}
    ]


def test_a_wall_across_the_room_is_marked_as_cutting_off_a_door_and_a_path(hall):
    desk, author = hall
    desk.press("a")
    author.tap((2, 2), (9, 2))
    desk.press("l")
    author.drag((5, 1), (5, 13))
    assert desk.sees("The west door cannot be reached. (and 1 more)")
    desk.click("problems")
    assert desk.sees("The path path_1 is broken")


def test_resizing_keeps_what_is_there_and_refuses_a_room_that_is_too_small(hall):
    desk, author = hall
    author.tap((12, 5))
    desk.click("Resize")
    desk.press("ctrl+a")
    desk.type("3\n")
    assert desk.sees("Sides are 7 to 123")
    desk.type("1\n")
    assert len(file(desk)["grid"].split()[0]) == 31
    assert places(desk, "#") == {(16, 5)}


def test_a_room_starts_from_every_generator_and_still_loads(drafted):
    draft = drafted()
    document = next(each for each in pages.documents(draft) if each.title == "Room")
    page = pages.make_file(draft, document, "hall")
    ways = pages.opened(draft, page).generators()
    assert len(ways) > 20
    for name, generate in ways.items():
        sketch = generate(Random(1))
        draft.workspace.write(HALL, pages.opened(draft, page).written(sketch))
        draft.load()
        again = pages.opened(draft, Page(document, HALL)).sketch()
        assert (draft.mods.faults, again.tiles) == ([], sketch.tiles), name
        assert len(again.things) == len(sketch.things), name


def test_a_puzzle_stage_is_painted_and_told_to_be_unsolvable(editing):
    desk, author = editing()
    author.make("puzzle stage", "pond")
    author.size, author.side = (11, 7), 48
    desk.click("ink puzzles:water")
    desk.press("l")
    author.drag((6, 1), (6, 7))
    assert desk.draft.workspace.text("puzzles/keep/pond.txt").split("\n")[4] == "..L..~..+.."
    assert desk.sees("It cannot be solved.")


def test_shrinking_a_room_says_what_is_lost(hall):
    desk, author = hall
    desk.click("tab Things")
    author.tap((1, 1), (2, 1), (12, 7))
    desk.click("Resize")
    desk.click("Width")
    desk.press("ctrl+a")
    desk.type("7\n")
    assert desk.sees("What stood outside is gone: 2 in all")


def test_a_stroke_leaves_the_picture_as_a_fresh_one_would_be(hall):
    desk, author = hall
    author.drag((2, 2), (9, 2), (9, 8))
    author.drag((5, 1), (5, 13))
    author.drag((9, 4), (9, 5), button=3)
    editor = desk.screen._page
    parsed, context = editor.parsed, desk.screen._context
    plan = next(iter(context.registry["floor_plans"].values()))
    fresh = TileImage(context).picture(parsed.sketch, parsed.palette, plan)
    stepwise = TileImage(context)
    bare = dataclasses.replace(parsed.sketch, tiles=dict.fromkeys(parsed.sketch.tiles, "ground"))
    for cell, tile in parsed.sketch.tiles.items():
        bare = dataclasses.replace(bare, tiles=bare.tiles | {cell: tile})
        picture = stepwise.picture(bare, parsed.palette, plan)
    assert places(desk, "#") and (picture == fresh).all()
