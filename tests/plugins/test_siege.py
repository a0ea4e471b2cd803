"""Siege as a whole. Its parts are tested in `mods/siege/tests`."""

import itertools
import math
import shutil
from pathlib import Path

import pytest

from torchfall import api
from torchfall_levels.progress import progress

SIEGE = Path(__file__).parents[2] / "mods" / "siege"
ORDER = "Ballista", "Mortar", "Repeater", "Ballista", "Frost", "Repeater"


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(SIEGE, tmp_path / "siege")
    return tmp_path


def sites(room):
    """Bare tiles, those with the most of the paths in range first."""
    lines = [
        api.line(*((int(x // api.TILE), int(y // api.TILE)) for x, y in pair))
        for points in room.paths.values()
        for pair in itertools.pairwise(points)
    ]
    walked = [((x + 0.5) * api.TILE, (y + 0.5) * api.TILE) for line in lines for x, y in line]
    ground = room.game.current_floor_plan.ground
    bare = [point for point in room.open_points() if room.tile_at(*point) == ground]
    return sorted(bare, key=lambda at: -sum(math.dist(at, each) < 64 for each in walked))


def defend(bench):
    """One level, by building alone. Gives the lives that are left."""
    player, level, places, built = bench.player, bench.game.floor, sites(bench.room), 0
    player.invulnerable = True
    while not (progress(bench.game).cleared or bench.outcome):
        bench.wait(1)
        if player.coins >= 50:
            player.move_to(places[0][0], places[0][1] + api.TILE)
            bench.act(player, "siege:build")
            bench.step()
            name, built = ORDER[built % len(ORDER)], built + 1
            bench.pick(player, next(each for each in bench.options(player) if name in each))
            bench.step()
            bench.point(player, *places.pop(0))
            bench.step()
            player.move_to(0, 0)
    assert bench.game.floor == level
    return progress(bench.game).lives


def test_towers_hold_the_first_level_and_the_second_follows(make_bench, folder):
    bench = make_bench(mode="siege", mods=folder)
    assert defend(bench) > 0
    bench.until(lambda: bench.game.floor == 2)
    assert bench.player.coins == 160 and "Wave 0/6\nLives 20" in bench.hud(bench.player)


def test_an_undefended_heart_falls_on_the_last_level_too(make_bench, folder):
    bench = make_bench(mode="siege", mods=folder)
    bench.say(bench.player, "/level 3")
    assert bench.until(lambda: bench.outcome, seconds=300) == "lost"


def test_unlocks_give_more_coins_cheaper_upgrades_and_a_whole_refund(make_bench, folder):
    bench = make_bench(mode="siege", mods=folder)
    player = bench.join(unlocks={"siege:war_chest", "siege:masonry", "siege:salvage"})
    usual = bench.player.coins
    bench.wait(0.2)
    assert (bench.player.coins, player.coins) == (usual, usual + 30)
    tower = bench.spawn("siege:repeater_1", 16)
    tower.data["mod:siege"] = {"spent": 30}
    for option in ("Upgrade for 35", "Sell for 58"):
        bench.game.emit(api.Interacted(player, tower))
        bench.step()
        bench.pick(player, option)
        bench.step()
    assert player.coins == usual + 30 - 28 + 58
