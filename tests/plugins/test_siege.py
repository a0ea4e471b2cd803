"""Siege as a whole. Its parts are tested in `mods/siege/tests`."""

import itertools
import math
import shutil

import pytest

from support.network import Table, heard
from support.programs import ROOT
from torchfall import api
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall_levels.progress import progress

ORDER = "Ballista", "Mortar", "Repeater", "Ballista", "Frost", "Repeater"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "mods" / "siege", tmp_path / "siege").parent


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


def test_two_clients_build_and_share_the_bounty(registry, folder):
    with Mods(registry, ModFolders([folder])) as mods, Table(registry, mods=mods) as table:
        ada, ben = table.join("Ada"), table.join("Ben")
        catalog = ada.session.catalog
        ada.send(messages.ChooseMode([mode.id for mode in catalog.modes].index("siege:siege")))
        world, actions = table.start(), [action.id for action in catalog.actions]
        for client in (ada, ben):
            table.player(client).move_to(120, 160)
            view, column = client.session.view, 8 if client is ada else 10
            client.send(messages.Act(actions.index("siege:build"), 0, 0))
            table.until(lambda view=view: view.menu.options)
            client.send(messages.Pick(view.menu.serial, 0))
            cursor = table.until(lambda view=view: view.kit.cursor)
            for cell in ((9, 11), (30, 3), (column, 11)):  # the road, too far, and bare ground
                client.send(messages.PointAt(cursor.serial, cell))
            table.until(lambda view=view: view.kit.coins == 70)
        ben.send(messages.Act(actions.index("siege:call_wave"), 0, 0))
        table.until(lambda: world.kills)
        table.tick(12)
        assert ada.session.view.kit.coins == ben.session.view.kit.coins > 80
        seen = [catalog.things[kind].id for kind in ben.session.view.frame.actors["kind"]]
        assert seen.count("siege:ballista_1") == 2 and "The Long Gallery" in heard(ben)
        assert world.faults.all == []


def test_unlocks_give_more_coins_cheaper_upgrades_and_a_whole_refund(make_bench, folder):
    bench = make_bench(mode="siege", mods=folder)
    player = bench.player
    player.unlocks = {"siege:war_chest", "siege:masonry", "siege:salvage"}
    usual = player.coins
    bench.wait(0.2)
    assert player.coins == usual + 30
    tower = bench.spawn("siege:repeater_1", 16)
    tower.data["mod:siege"] = {"spent": 30}
    for option in ("Upgrade for 35", "Sell for 58"):
        bench.game.emit(api.Interacted(player, tower))
        bench.step()
        bench.pick(player, option)
        bench.step()
    assert player.coins == usual + 30 - 28 + 58
