"""Each frost relic and synergy does what its card says."""

import pytest

from support.benches import brawl, finish_off, play, slash_at, tally
from support.claims import lost, things
from torchfall import api


def hold(arena, *names, copies=1):
    for name in names:
        arena.player.give(f"base:{name}", copies)
    return tally(arena)


def boss_near(arena):
    boss = arena.spawn("base:sexton", 20)
    boss.behave(None)
    boss.touch_damage = 0
    return boss


def test_hoarfrost_nail_chills(arena):
    hits, foe = hold(arena, "hoarfrost_nail", copies=1000), arena.spawn("test:dummy", 20)
    slash_at(arena, foe)
    assert hits("hoarfrost_nail", foe) == [7] and foe.has("base:chilled")


def test_hail_cloud_falls_on_the_farthest(arena):
    hits, near, far = (
        hold(arena, "hail_cloud"),
        arena.spawn("test:dummy", 40),
        arena.spawn("test:dummy", 120),
    )
    arena.wait(3)
    assert hits("hail_cloud", far) == [9, 9] and far.has("base:chilled") and not lost(near)


def test_bone_skates_spray_ice(arena):
    hold(arena, "bone_skates")
    foe = arena.spawn("test:dummy", -50)
    play(arena, 2, dash=True, move_x=1)
    assert len(arena.shots()) == 8
    arena.wait(0.5)
    assert lost(foe) == 6 and foe.has("base:chilled")


@pytest.mark.parametrize(
    ("health", "status", "lives"),
    [(200, "chilled", False), (260, "chilled", True), (200, "wet", True)],
)
def test_glacier_chisel_shatters_the_weak_and_cold(arena, health, status, lives):
    hold(arena, "glacier_chisel")
    foe = arena.spawn("test:dummy", 20)
    foe.health = health
    foe.apply(f"base:{status}")
    slash_at(arena, foe)
    assert foe.alive == lives


def test_a_boss_is_neither_shattered_nor_frozen(arena):
    hold(arena, "glacier_chisel", "heart_of_ice")
    boss = boss_near(arena)
    boss.max_health, boss.health = 10_000, 1000
    slash_at(arena, boss, 2)
    assert boss.alive and boss.has("base:chilled") and not boss.has("base:frozen_solid")


def test_snow_globe_freezes_at_the_fourth_hit(arena):
    hits, foe = hold(arena, "snow_globe"), arena.spawn("test:dummy", 20)
    foe.apply("base:chilled")
    slash_at(arena, foe, 3)
    assert not foe.has("base:frozen_solid")
    slash_at(arena, foe)
    assert hits("snow_globe", foe) == [14 * 1.25] and foe.stat("speed") == 0


@pytest.mark.parametrize("friends", [0, 1])
def test_winter_mittens_stop_shots_and_chill(arena, friends):
    hits, foe = hold(arena, "winter_mittens"), arena.spawn("test:dummy", 120 if friends else 30)
    if friends:
        arena.join().move_to(foe.x - 30, foe.y)
    foe.shoot("base:orb", 180, speed=1)
    assert arena.shots()
    arena.wait(0.6)
    assert hits("winter_mittens", foe) == [12] and foe.has("base:chilled") and not arena.shots()


@pytest.mark.parametrize("friends", [0, 1])
def test_carrot_nose_builds_a_snowman_by_the_most_hurt(arena, friends):
    hold(arena, "carrot_nose", copies=2)
    foe, hits = arena.spawn("test:dummy", 90), arena.record(api.Damaged)
    hurt = arena.join() if friends else arena.player
    hurt.move_to(foe.x, foe.y + 70)
    hurt.health = 30
    arena.wait(2)
    (snowman,) = things(arena, "base:snowman")
    assert snowman.distance_to(hurt) < 16 and foe.has("base:chilled")
    assert (hits[0].amount, hits[0].source) == (20, arena.player)
    arena.wait(8)
    assert len(things(arena, "base:snowman")) == 1


def test_heart_of_ice_freezes_and_heals_less(arena):
    hits, foe = hold(arena, "heart_of_ice"), arena.spawn("test:dummy", 20)
    slash_at(arena, foe, 2)
    assert hits("heart_of_ice", foe) == [28 * 1.25] and foe.has("base:frozen_solid")
    arena.player.health = 10
    arena.player.heal(10)
    assert arena.player.health == pytest.approx(16)


def test_long_winter_freezes_the_next_foe(arena):
    hold(arena, "hoarfrost_nail", "bone_skates", "snow_globe")
    near, far = arena.spawn("test:dummy", 80), arena.spawn("test:dummy", 110)
    finish_off(arena, arena.spawn("test:dummy", 60), "base:chilled")
    assert near.has("base:frozen_solid") and not far.has("base:frozen_solid")


def test_hailstorm_falls_on_three(arena):
    hits, foes = (
        hold(arena, "hail_cloud", "bone_skates"),
        [arena.spawn("test:dummy", -x) for x in (30, 60, 90, 120)],
    )
    play(arena, 4, dash=True, move_x=1)
    assert [hits("hailstorm", foe) for foe in foes] == [[9], [9], [9], []]


def test_snowball_fight_throws_three(arena):
    hold(arena, "carrot_nose", "frost_wand")
    arena.spawn("test:dummy", 100)
    assert len(arena.until(lambda: arena.shots("base:packed_snow"), 3)) == 3


def test_a_thousand_copies_of_all_frost_relics(arena):
    assert brawl(arena, ["frost"]) < 200
