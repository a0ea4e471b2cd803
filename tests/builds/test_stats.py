"""A stat is (base + adds) x (1 + percents) x factors, within its range, whatever changes it."""

import pytest

from support.saves import reloaded
from support.worlds import Arena, content, plugin
from torchfall import api
from torchfall.api import Bonus, Item, Relic, Stat, StatusEffect
from torchfall.content.plugins import installed_plugins, load_content
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button


def relic(id, **stats):
    return Relic(id, sprite="base:pot", stats=stats)


def test_adds_percents_and_factors_of_all_sources_combine():
    arena = Arena(
        relic("add", speed=Bonus(add=10)),
        relic("more", speed=Bonus(percent=25, factor=1.1)),
        StatusEffect("rush", stats={"speed": Bonus(percent=50)}),
    )
    player = arena.player
    player.give("test:add", 2)
    player.give("test:more", 2)
    player.give("base:winged_boots")
    player.apply("test:rush")
    x = player.x
    arena.run(6, move_x=100)
    assert player.stat("speed") == pytest.approx((80 + 20) * 2 * 1.1**2 * 1.25)
    assert (player.x - x) * 10 == pytest.approx(player.stat("speed")) and player.speed == 80
    player.take_away("test:more")
    player.cure("test:rush")
    assert player.stat("speed") == pytest.approx(100 * 1.25 * 1.1 * 1.25)


def test_stacked_factors_are_clamped_and_do_not_overflow():
    def double(player, hit):
        hit.amount *= 1e9

    huge = Item("huge", sprite="base:pot", damage_factor=100, on={api.Damage: double})
    arena = Arena(huge, relic("up", damage=Bonus(factor=100)), relic("no", damage=Bonus(factor=0)))
    for id in ("test:huge", "test:huge", "test:up"):
        arena.player.give(id, 1000)
    dummy = arena.spawn("test:dummy", 20)
    arena.run(20, buttons=Button.USE)
    assert arena.player.stat("damage") == 100 and not dummy.alive and arena.world.faults.all == []
    arena.player.give("test:no")
    assert arena.player.stat("damage") == 0


def test_a_plugin_declares_a_stat_of_its_own():
    arena = Arena(Stat("mana", default=5, high=12), relic("orb", mana=Bonus(add=4)))
    seen = [arena.player.stat("test:mana")]
    for _ in range(2):
        arena.player.give("test:orb")
        seen.append(arena.player.stat("test:mana"))
    assert seen == [5, 9, 12]


def test_a_misspelt_stat_is_named():
    loaded = load_content({**installed_plugins(), "test": plugin(relic("it", sped=Bonus(add=1)))})
    assert "stat 'test:sped'" in loaded.plugins[-1].error and "speed" in loaded.plugins[-1].error


def test_the_games_own_stats_can_be_changed():
    registry = content(changes=lambda: [api.Change("stats", "speed", {"high": 90})])
    assert registry["stats"]["speed"].high == 90


def test_full_health_follows_its_stat_and_a_save_neither_adds_nor_takes():
    arena = Arena(relic("heart", max_health=Bonus(add=20, percent=50), max_energy=Bonus(add=40)))
    arena.mods, player = Mods(arena.world.registry), arena.player
    player.health, player.energy = 100, 30
    player.give("test:heart")
    assert (player.health, player.max_health, player.energy) == (202.5, 247.5, 50)
    for _ in range(2):
        player = reloaded(arena, arena.mods).player
        assert (player.health, player.max_health, player.energy) == (202.5, 247.5, 50)
    player.take_away("test:heart")
    assert (player.health, player.max_health) == (145, 145)


def test_a_crit_multiplies_a_weapons_hit_as_often_as_its_chance_says():
    arena = Arena(relic("eye", crit_chance=Bonus(add=0.25)))
    arena.player.give("test:eye")
    hits, dummy = arena.record(api.Damaged), arena.spawn("test:dummy", 20)
    dummy.health = 100_000
    for _ in range(4800):
        dummy.move_to(arena.player.x + 20, arena.player.y)
        arena.run(buttons=Button.HOLD)
    assert {(hit.critical, hit.amount) for hit in hits} == {(False, 10), (True, 20)}
    assert sum(hit.critical for hit in hits) / len(hits) == pytest.approx(0.25, abs=0.06)
