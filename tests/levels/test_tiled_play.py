"""Tiled's maps in the running game, and in the editor."""

import contextlib

import pytest

from support.benches import play
from support.editing import Author, Offscreen
from support.mods import write
from support.tiled import (
    CORNERS,
    PLAIN,
    SIDE,
    SPOT,
    WATER,
    box,
    layer,
    level,
    line,
    mod,
    objects,
    point,
    properties,
    tile,
    tileset,
)  # fmt: skip
from torchfall import api
from torchfall.api import BORDER, TILE
from torchfall.protocol.controls import FULL_TILT
from torchfall_launcher.editor.draft import Draft
from torchfall_levels.progress import progress

TILES = (
    tile(WATER, box(0, 0, 16, 16)),
    tile(CORNERS, box(4, 8, 8, 8), enemy="crab", speed=60, touch_damage=0, tags=""),
)
LANE = line(8, 8, (0, 0), (96, 0), (96, 48), type="spawner", **properties(thing="crab"))
HALL = level(
    layer({(3, 5): WATER}, fill=PLAIN), objects(point(8, 88, "start"), point(8, 40, "exit"), LANE),
    tilesets=[{"firstgid": 1, "source": "../art/art.tsx"}], **properties(types=""),
)  # fmt: skip
FILES = {
    "rooms/hall.tmx": HALL,
    "art/art.tsx": tileset(*TILES),
    "levels/trial.toml": 'lives = 2\n[[levels]]\nroom = "hall"\nwin = "exit"',
}


def place(x, y):
    """In the game, of a point in Tiled."""
    return BORDER * TILE + x, (BORDER + SIDE) * TILE - y


@pytest.fixture
def bench(make_bench, tmp_path):
    return make_bench(mods=write(tmp_path, mod(FILES)), mode="m:trial")


@pytest.fixture
def game(modded, registry):
    return modded(mod(FILES), base=registry, mode="m:trial")


def test_an_enemy_follows_a_polyline_to_its_end(bench):
    bench.until(lambda: bench.room.entities(api.Layer.ENEMY))
    (crab,) = bench.room.entities(api.Layer.ENEMY)
    assert (crab.x, crab.y) == pytest.approx(place(8, 8), abs=4)
    bench.until(lambda: (crab.x, crab.y) == pytest.approx(place(104, 8), abs=6))
    bench.until(lambda: (crab.x, crab.y) == pytest.approx(place(104, 48), abs=6))
    bench.until(lambda: progress(bench.game).lives == 1)
    assert crab.definition.id == "m:crab"


def test_a_collision_shape_stops_a_player_and_the_exit_wins(bench):
    assert (bench.player.x, bench.player.y) == place(8, 88)
    play(bench, 90, move_x=1)
    assert place(32, 0)[0] < bench.player.x < place(48, 0)[0]
    bench.player.move_to(*place(8, 40))
    bench.until(lambda: bench.outcome)
    assert bench.outcome == "won"


@pytest.mark.parametrize(("shape", "hurts"), [(box(0, 8, 16, 8), True), (box(0, -40, 8, 8), False)])
def test_the_shape_on_a_moving_enemys_frame_is_what_touches(make_bench, tmp_path, shape, hurts):
    tiles = (
        tile(CORNERS, box(0, -40, 8, 8), enemy="crab"),
        tile(SPOT, frames=[(WATER, 100)], enemy="crab", animation="move"),
        tile(WATER, shape),
    )
    write(tmp_path, mod(FILES | {"art/art.tsx": tileset(*tiles)}))
    bench = make_bench(mods=tmp_path, mode="m:trial")
    bench.player.move_to(*place(56, 8))
    health = bench.player.health
    bench.until(lambda: progress(bench.game).lives == 1)
    assert (bench.player.health < health) == hurts


def test_the_level_follows_a_tileset_that_is_saved(game):
    game.save(mod({"art/art.tsx": tileset(TILES[1])}))
    game.run(90, move_x=FULL_TILT)
    assert game.player.x > place(64, 0)[0] and game.faults == []


def test_a_misspelt_class_is_a_warning_with_its_line_and_a_suggestion(game):
    things = objects(point(8, 40, "exit"), point(8, 8, "base:brazer"))
    game.save(mod({"rooms/hall.tmx": HALL | {"layers": [things]}}))
    (warning,) = game.mods.reports()[0].warnings
    assert "rooms/hall.tmx:8: " in warning and "did you mean 'base:brazier'" in warning
    game.run()
    assert not game.room.paths and game.faults == []


def test_a_class_is_a_thing_once_lua_defines_it_and_else_its_tile_is_a_picture(game):
    def standing():
        things = (each.definition for each in game.room.entities())
        return [each.name for each in things if each.id.startswith("m:") and each.sprite]

    things = objects(point(8, 40, "exit"), box(48, 48, 16, 16, gid=WATER, type="sign"))
    game.save(mod({"rooms/hall.tmx": HALL | {"layers": [things]}}))
    game.run()
    assert standing() == ["A picture"] and "'m:sign'" in game.mods.reports()[0].warnings[0]
    assert place(56, 40) not in game.room.open_points()
    game.save({"m/init.lua": 'game.prop("sign", { sprite = "base:pedestal" })'})
    game.world.registry["chat_commands"]["levels:level"].run(game.player, "1")
    game.until(lambda: standing() == ["Sign"])
    assert (game.mods.reports()[0].warnings, game.faults) == ([], [])


def test_the_editor_shows_a_map_and_cannot_change_it(registry, tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "home"))
    layers = [*HALL["layers"], layer({(1, 1): SPOT}, parallaxx=2)]
    write(tmp_path / "mods", mod(FILES | {"rooms/hall.tmx": HALL | {"layers": layers}}))
    draft = Draft("m", [tmp_path / "mods"], registry)
    before = dict(draft.workspace.files)
    with draft.mods, contextlib.closing((desk := Offscreen(draft)).app):
        desk.click("open tiled map hall")
        author = Author(desk)
        author.size = SIDE, SIDE
        author.drag((2, 2), (5, 5))
        assert desk.sees("the program that made it") and desk.sees("parallax is not supported")
    assert dict(draft.workspace.files) == before
