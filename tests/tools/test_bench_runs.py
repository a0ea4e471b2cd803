"""A `Bench`'s floor, its party, and the content that several of them share."""

import contextlib
import importlib

import pytest

from support import arena_plugin
from support.mods import write
from torchfall import api
from torchfall.testing import Input
from torchfall.testing.fixtures import open_bench


def test_a_room_with_no_door_can_be_visited_and_one_that_is_absent_cannot(bench):
    bench.player.move_to(60, 60)
    assert bench.visit("empty").centre == (bench.player.x, bench.player.y)
    with pytest.raises(AssertionError, match="no room 'shop'"):
        bench.visit("shop")


def test_a_player_who_has_left_does_nothing_until_it_is_back(bench):
    friend = bench.join("ranger")
    start = friend.x
    bench.hold(friend, Input(move_x=1))
    bench.leave(friend)
    bench.wait(1)
    assert (bench.game.players, bench.players) == ([bench.player], [bench.player, friend])
    bench.rejoin(friend)
    bench.step()
    assert friend.definition.id == "base:ranger" and 0 < friend.x - start < 2


def test_nothing_that_one_bench_was_given_is_left_for_the_next(make_bench, tmp_path):
    def seen(**given):
        game = make_bench(**given).game
        enemies = {each.id for each in game.content(api.Enemy)}
        return enemies & {"test:dummy", "base:bat"}, game.find(api.Weapon, "base:sword").damage

    enemies, damage = usual = seen()
    write(tmp_path, {"sharp": 'game.change("weapons", "base:sword", { damage = 99 })'})
    assert seen(mods=tmp_path) == (enemies, 99)
    assert seen(plugins={"test": arena_plugin}) == ({"test:dummy", "base:bat"}, damage)
    assert seen(without="bestiary") == (set(), damage)
    assert seen() == usual


def test_the_plugin_under_test_is_read_anew_for_each_bench(tmp_path, monkeypatch):
    files = {
        "pyproject.toml": '[project.entry-points.torchfall]\nimps = "imps_that_are_patched"',
        "imps_that_are_patched.py": """
            from torchfall import api

            HEALTH = 1

            @api.hookimpl
            def torchfall_enemies():
                return [api.Enemy("imp", sprite="base:bat", health=HEALTH)]
        """,
    }
    monkeypatch.syspath_prepend(write(tmp_path, files))
    for health in (5, 7):
        monkeypatch.setattr(importlib.import_module("imps_that_are_patched"), "HEALTH", health)
        with contextlib.ExitStack() as stack:
            assert open_bench(stack, tmp_path).spawn("imps:imp").health == health
