"""Each fire relic and synergy does what its card says."""

import pytest

from support.benches import brawl, finish_off, play, slash_at, tally
from support.claims import lost, things


def hold(arena, *names, copies=1):
    for name in names:
        arena.player.give(f"base:{name}", copies)
    return tally(arena)


def test_sulphur_match_lights_the_unlit(arena):
    hits, foe, other = (
        hold(arena, "sulphur_match"),
        arena.spawn("test:dummy", 20),
        arena.spawn("test:dummy", 40),
    )
    slash_at(arena, foe, 4)
    assert hits("sulphur_match", foe) == hits("sulphur_match", other) == [5]
    assert foe.has("base:burning") and other.has("base:burning")


def test_leaky_lamp_oils(arena):
    assert "20% of hits" in arena.card(arena.player, "base:leaky_lamp")
    hits, foe = hold(arena, "leaky_lamp", copies=1000), arena.spawn("test:dummy", 20)
    slash_at(arena, foe, 2)
    assert hits("leaky_lamp", foe) == [6, 12] and foe.has("base:oiled")


def test_cinder_soles_leave_a_fire_that_goes_out(arena):
    hits, foe = hold(arena, "cinder_soles"), arena.spawn("test:dummy", -12)
    play(arena, dash=True, move_x=1)
    arena.wait(1.2)
    assert hits("cinder_soles", foe) == [4, 4] and foe.has("base:burning")
    arena.wait(2.2)
    assert not things(arena, "base:floor_fire")


def test_smiths_bellows_blow_fire_through_a_burning_foe(arena):
    hits = hold(arena, "smiths_bellows")
    foe, behind, aside = (arena.spawn("test:dummy", *at) for at in ((20, 0), (70, 0), (70, 40)))
    slash_at(arena, foe)
    assert not lost(behind)
    foe.apply("base:burning")
    slash_at(arena, foe)
    assert [hits("smiths_bellows", each) for each in (foe, behind, aside)] == [[7], [7], []]


@pytest.mark.parametrize("friends", [0, 1])
def test_signal_beacon_rings_everyone(arena, friends):
    hits, near, far = (
        hold(arena, "signal_beacon"),
        arena.spawn("test:dummy", 40),
        arena.spawn("test:dummy", 150),
    )
    if friends:
        arena.join().move_to(far.x - 30, far.y)
    play(arena, 5, ability=True)
    assert (hits("signal_beacon", near), hits("signal_beacon", far)) == ([16], [16] * friends)


@pytest.mark.parametrize("friends", [0, 1])
def test_ash_urn_looses_an_ember_from_everyone(arena, friends):
    hold(arena, "ash_urn")
    if friends:
        arena.join()
    foe = arena.spawn("test:dummy", 80, 30)
    finish_off(arena, arena.spawn("test:dummy", -60))
    assert not arena.shots()
    finish_off(arena, arena.spawn("test:dummy", -60), "base:burning")
    assert len(arena.shots("base:urn_ember")) == 1 + friends
    assert arena.until(lambda: lost(foe), 2) in (18, 36) and foe.has("base:burning")


def test_caged_sun_makes_the_burning_erupt(arena):
    hits = hold(arena, "caged_sun")
    foe, beside, far = (arena.spawn("test:dummy", x) for x in (60, 78, -60))
    foe.apply("base:burning")
    arena.wait(1)
    assert [hits("caged_sun", each) for each in (foe, beside, far)] == [[16], [16], []]
    assert beside.has("base:burning")


def test_martyrs_stake_burns_foes_at_a_price(arena):
    hits, foe = hold(arena, "martyrs_stake"), arena.spawn("test:dummy", 40)
    arena.wait(1.1)
    assert hits("martyrs_stake", foe)[:2] == [7, 7] and foe.has("base:burning")
    assert arena.player.stat("vulnerability") == pytest.approx(1.25)


def test_scorched_earth_leaves_fire_where_the_burning_die(arena):
    hits, foe = (
        hold(arena, "sulphur_match", "leaky_lamp", "signal_beacon"),
        arena.spawn("test:dummy", 94),
    )
    finish_off(arena, arena.spawn("test:dummy", 80), "base:burning")
    arena.wait(1.2)
    assert hits("scorched_earth", foe) == [5, 5]


def test_greek_fire_oils_on_a_dash(arena):
    hits, foe = hold(arena, "leaky_lamp", "cinder_soles"), arena.spawn("test:dummy", -12)
    play(arena, dash=True, move_x=1)
    arena.wait(0.7)
    assert foe.has("base:oiled") and hits("cinder_soles", foe) == [8]


def test_forge_breath_adds_flames(arena):
    hold(arena, "smiths_bellows", "fire_staff")
    play(arena, 3, use=True)
    assert len(arena.shots("base:flame")) == 5


def test_a_thousand_copies_of_all_fire_relics(arena):
    assert brawl(arena, ["fire"]) < 200
