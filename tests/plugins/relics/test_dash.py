"""The relics of dashes do what their cards say. A dash goes about 60 pixels east."""

import pytest

from support.benches import dealt, play
from support.claims import lost, things
from torchfall import api
from torchfall.testing import Input


def dash(arena, seconds=0.8, way=1):
    play(arena, 2, dash=True, move_x=way)
    arena.wait(seconds)


def test_razor_spurs(arena):
    arena.player.give("base:razor_spurs")
    foes = [arena.spawn("test:dummy", *at) for at in ((15, 0), (45, 0), (30, 50))]
    dash(arena)
    dash(arena, way=-1)
    assert [*map(lost, foes)] == [16, 16, 0]


def test_parting_gift(arena):
    arena.player.give("base:parting_gift")
    foe = arena.spawn("test:dummy", -20)
    dash(arena)
    assert (lost(foe), lost(arena.player)) == (14, 0)


def test_coiled_spring(arena):
    arena.player.give("base:coiled_spring")
    dash(arena)
    foe = arena.spawn("test:dummy", 20)
    play(arena, use=True)
    arena.wait(0.5)
    assert lost(foe) == 24 and arena.player.distance_to(foe) > 40
    assert not arena.player.has("base:wound_up")


def test_sleeve_knives(arena):
    arena.player.give("base:sleeve_knives")
    foe = arena.spawn("test:dummy", -30)
    dash(arena)
    assert lost(foe) == 15


@pytest.mark.parametrize("friends", [0, 1])
def test_swallow_kite(arena, friends):
    everyone = [arena.player, *(arena.join() for _ in range(friends))]
    arena.player.give("base:swallow_kite")
    dash(arena)
    for each in everyone:
        assert each.stat("attack_speed") == pytest.approx(1.2)
        assert each.stat("speed") == pytest.approx(1.2 * each.speed, rel=0.03)
    arena.wait(1.3)
    assert arena.player.stat("attack_speed") == 1


def test_matadors_cape(arena):
    arena.player.give("base:matadors_cape")
    foe = arena.spawn("test:dummy", -45)
    foe.shoot("base:orb", 0, count=2, spread=10)
    dash(arena, 0.6)
    assert not arena.shots("base:orb") and lost(foe) == 24


def test_straw_double(arena):
    arena.player.give("base:straw_double")
    foe = arena.spawn("base:slime", -40)
    dash(arena, 2.7)
    (double,) = things(arena, "base:straw_decoy")
    assert foe.nearest_foe() is double and lost(double) and not lost(arena.player)
    arena.wait(0.5)
    assert not double.alive


def test_bonfire_night(arena):
    arena.player.give("base:straw_double")
    arena.player.give("base:parting_gift")
    foe = arena.spawn("test:dummy", -46)
    dash(arena, 3.2)
    assert lost(foe) == 40 and foe.has("base:burning")


def test_red_shoes(arena):
    player = arena.player
    player.give("base:red_shoes")
    arena.wait(3.5)
    assert dealt(arena, arena.spawn("test:dummy", 0, 60)) == pytest.approx(13)
    for way in (1, -1):
        dash(arena, 2, way)
    assert not lost(player)
    arena.wait(1.5)
    assert lost(player) == 2
    player.health = 2
    arena.wait(6)
    assert player.health == 1


def test_meteor_greaves(arena):
    arena.player.give("base:meteor_greaves")
    there, behind = arena.spawn("test:dummy", 80), arena.spawn("test:dummy", -10)
    dash(arena)
    assert (lost(there), lost(behind)) == (30, 0) and there.has("base:dazed")


def test_dust_devil(arena):
    for relic in ("swallow_kite", "matadors_cape", "razor_spurs"):
        arena.player.give(f"base:{relic}")
    foe = arena.spawn("test:dummy", 0, 70)
    for way in (1, -1, 1):
        assert not lost(foe) and not arena.shots()
        dash(arena, 0.9, way)
    assert lost(foe) == 18


def test_blade_dancer(arena):
    arena.player.give("base:sleeve_knives")
    arena.player.give("base:dagger")
    arena.spawn("test:dummy", 0, -30)
    behind = arena.spawn("test:dummy", -40)
    dash(arena, 0)
    assert len(arena.shots("base:dancing_knife")) == 8
    arena.wait(1)
    assert lost(behind) >= 14


def test_a_thousand_copies_of_all_dash_relics(make_arena):
    arena = make_arena(players=2)
    for player in arena.players:
        for relic in arena.game.content(api.Relic, "dash"):
            player.give(relic.id, 1000)
            assert "{" not in arena.card(player, relic.id)
        arena.hold(player, Input(use=True, dash=True, ability=True, move_x=0.1))
    for _ in range(4):
        for index, enemy in enumerate(("skeleton", "cultist", "slime", "bat")):
            arena.spawn(f"base:{enemy}", *api.offset(90 * index, 24))
        arena.player.damage(5)
        arena.wait(1)
    assert len(arena.room.entities()) < 70 and len(arena.shots()) < 100
