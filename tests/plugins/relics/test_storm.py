"""Each storm relic and synergy does what its card says."""

import pytest

from support.benches import brawl, finish_off, play, slash_at, tally
from support.claims import lost, things
from torchfall import api


def hold(arena, *names, copies=1):
    for name in names:
        arena.player.give(f"base:{name}", copies)
    return tally(arena)


def test_bottomless_pail_soaks_a_group(arena):
    hits = hold(arena, "bottomless_pail", copies=1000)
    foe, other = arena.spawn("test:dummy", 20), arena.spawn("test:dummy", 45)
    slash_at(arena, foe)
    assert hits("bottomless_pail", other) == [5] and foe.has("base:wet") and other.has("base:wet")


def test_amber_comb_is_charged_by_moving(arena):
    hits, foe = hold(arena, "amber_comb"), arena.spawn("test:dummy", 20)
    slash_at(arena, foe, 2)
    assert not hits("amber_comb", foe)
    arena.player.move_to(arena.player.x - 161, arena.player.y)
    arena.wait(0.6)
    slash_at(arena, foe, 2)
    assert hits("amber_comb", foe) == [13] and foe.has("base:shocked")


@pytest.mark.parametrize(("kills", "bolts"), [(0, 1), (2, 3), (7, 6)])
def test_leyden_jar_stores_kills(arena, kills, bolts):
    hits, foe = hold(arena, "leyden_jar"), arena.spawn("test:dummy", 100)
    for _ in range(kills):
        finish_off(arena, arena.spawn("test:dummy", -60), "base:wet")
    play(arena, 4, ability=True)
    assert hits("leyden_jar", foe) == [15] * bolts and foe.has("base:shocked")


@pytest.mark.parametrize("friends", [0, 1])
def test_rain_drum_rains_on_everyone(arena, friends):
    hits, foe = hold(arena, "rain_drum"), arena.spawn("test:dummy", -120 if friends else -30)
    alight = arena.join() if friends else arena.player
    alight.move_to(foe.x + 30, foe.y)
    alight.apply("base:burning")
    play(arena, 4, dash=True, move_x=1)
    assert hits("rain_drum", foe) == [6] and foe.has("base:wet") and not alight.has("base:burning")


@pytest.mark.parametrize("friends", [0, 1])
def test_copper_spool_shocks_what_is_on_the_wire(arena, friends):
    hits, player = hold(arena, "copper_spool"), arena.player
    x, y = player.x, player.y
    if friends:
        arena.join().move_to(x, y)
    else:
        play(arena, 20, dash=True, move_x=1)
    player.move_to(x + 120, y)
    on, off = arena.spawn("test:dummy", -60), arena.spawn("test:dummy", -60, 40)
    arena.wait(1.1)
    assert hits("copper_spool", on)[:2] == [8, 8] and on.has("base:shocked") and not lost(off)


def test_storm_eel_leaps_between_the_wet_and_shocked(arena):
    hits = hold(arena, "storm_eel")
    foe, shocked, dry = (arena.spawn("test:dummy", x) for x in (20, 90, 70))
    foe.apply("base:wet")
    shocked.apply("base:shocked")
    slash_at(arena, foe)
    assert hits("storm_eel", shocked) == [pytest.approx(0.4 * lost(foe))] and not lost(dry)


@pytest.mark.parametrize("friends", [0, 1])
def test_eye_of_thunder_answers_a_reaction(arena, friends):
    hits, foe, strong = (
        hold(arena, "eye_of_thunder"),
        arena.spawn("test:dummy", 40),
        arena.spawn("test:dummy", 120),
    )
    foe.health = 500
    foe.apply("base:burning", source=arena.player)
    foe.apply("base:chilled", source=arena.join() if friends else arena.player)
    arena.step(3)
    assert hits("eye_of_thunder", strong) == [24] and strong.has("base:shocked")
    assert hits("thermal_shock", foe) == [72 if friends else 45]


@pytest.mark.parametrize("stays", [True, False])
def test_doomed_kite_strikes_where_you_stood(arena, stays):
    hold(arena, "doomed_kite")
    foe, taken = arena.spawn("test:dummy", 30), arena.record(api.Damage)
    arena.until(lambda: things(arena, "base:rod_mark"), 1)
    if not stays:
        arena.player.move_to(arena.player.x - 30, arena.player.y)
    arena.wait(1.2)
    assert lost(foe) == 50 and not things(arena, "base:rod_mark")
    assert [hit.amount for hit in taken if hit.target is arena.player] == [10] * stays


def test_monsoon_soaks_all_in_range(arena):
    hold(arena, "amber_comb", "leyden_jar", "storm_eel")
    foes = [arena.spawn("test:dummy", x) for x in (-100, 100, 200)]
    arena.wait(0.6)
    assert [foe.has("base:wet") for foe in foes] == [True, True, False]


def test_ball_lightning_rolls_through_foes(arena):
    hold(arena, "amber_comb", "arc_coil")
    foes = [arena.spawn("test:dummy", x) for x in (60, 100)]
    play(arena, 3, use=True)
    arena.wait(1.6)
    assert all(lost(foe) == 14 and foe.has("base:shocked") for foe in foes)


def test_a_thousand_copies_of_all_storm_relics(arena):
    assert brawl(arena, ["storm"]) < 200
