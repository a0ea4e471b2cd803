"""Each relic of the family `support` does what its card says, alone and with a friend."""

import pytest

from support.benches import dealt, play
from support.claims import lost, things
from torchfall import api
from torchfall.testing import Input


@pytest.fixture(params=[1, 2], ids=["alone", "together"])
def party(make_arena, request):
    """Of archers, whose ability goes east. The last is the first, or a friend far to the west."""
    arena = make_arena(players=request.param, hero_class="test:archer")
    arena.players[-1].move_to(arena.player.x - 130 * (request.param - 1), arena.player.y)
    return arena


def give(arena, relics):
    for relic in relics.split():
        arena.player.give(f"base:{relic}")


def beside(player, dx=0, dy=30):
    return player.room.spawn("test:dummy", player.x + dx, player.y + dy)


def test_rally_standard(party):
    give(party, "rally_standard")
    foe = beside(party.player)
    play(party, 2, ability=True)
    foe.damage(100, source=party.players[-1])
    party.step()
    assert lost(foe) == pytest.approx(118)
    party.wait(4)
    assert dealt(party, foe) == 10


def test_pilgrims_censer(party):
    give(party, "pilgrims_censer")
    near, far = beside(party.players[-1]), beside(party.player, 100)
    party.wait(2.9)
    assert (lost(near), lost(far)) == (15, 0)


def test_shared_loaf(party):
    give(party, "shared_loaf")
    party.player.health = 80
    party.players[-1].health = 20
    party.player.trigger("cleared")
    party.step()
    assert [each.health for each in party.players] == [80, 24][-len(party.players) :]


def test_wrath_chalice(arena):
    give(arena, "wrath_chalice")
    foes = beside(arena.player, 60, 0), beside(arena.player, 85, 0)
    arena.player.health = 20
    arena.wait(1)
    assert not lost(foes[0])
    arena.player.heal(5)
    arena.player.damage(10)
    arena.wait(1)
    assert [*map(lost, foes)] == [35, 35]
    arena.player.heal(90)
    arena.wait(1)
    assert lost(foes[0]) == 35 + 30 * 7


def test_communion(party):
    give(party, "wrath_chalice shared_loaf")
    beside(party.player)
    party.player.health = 20
    party.wait(1)
    party.player.trigger("cleared")
    party.wait(1)
    assert {each.stat("damage") for each in party.players} == {1.5}


def test_kindred_thread(party):
    give(party, "kindred_thread")
    if len(party.players) == 1:
        play(party, dash=True, move_x=1)
        party.wait(1)
        party.player.move_to(party.room.centre[0] + 130, party.player.y)
    between, aside = beside(party.player, -60, 0), beside(party.player, -60, 50)
    party.until(lambda: lost(between), 1)
    party.wait(0.6)
    assert (lost(between), lost(aside)) == (18, 0)


def test_judges_gavel(party):
    give(party, "judges_gavel")
    weak, strong = beside(party.player), beside(party.player, 70)
    weak.health = 500
    party.wait(1)
    strong.damage(100, source=party.players[-1])
    party.step()
    assert (lost(strong), weak.has("base:marked")) == (pytest.approx(142), False)


@pytest.mark.parametrize("is_full", [False, True])
def test_brimming_cruet(party, is_full):
    give(party, "brimming_cruet")
    foe = beside(party.player, -60, 60)
    for each in party.players:
        each.energy = 100 * is_full
    beside(party.player).damage(5000, source=party.player)
    party.step(2)
    assert party.players[-1].energy == pytest.approx(100 if is_full else 5, abs=0.5)
    party.wait(1)
    assert lost(foe) == 10 * len(party.players) * is_full


def test_sheltering_wing(party):
    give(party, "sheltering_wing")
    foe = beside(party.players[-1], 0, 25)
    foe.shoot("base:orb", 90, count=5, spread=40, speed=5)
    play(party, 2, dash=True, move_y=-1)
    assert (party.shots("base:orb"), len(party.shots("base:holy_mote"))) == ([], 3)
    party.wait(1.5)
    assert lost(foe) == 30


def test_last_trumpet(party):
    give(party, "last_trumpet")
    near, far = beside(party.player, 0, 80), beside(party.player, 0, -120)
    play(party, 3, ability=True)
    assert (lost(near), lost(far)) == (40, 0)


def test_last_trumpet_raises_friends_once_a_room(make_arena):
    give(arena := make_arena(players=2), "last_trumpet")
    friend = arena.players[1]
    arena.spawn("base:grave", 60).data["player"] = friend.id
    for health in 40, 0:
        friend.kill()
        play(arena, 3, ability=True)
        assert (friend.health, things(arena, "base:grave")) == (health, [])
        arena.wait(5)


def test_martyrs_halo(party):
    give(party, "martyrs_halo")
    foe = beside(party.players[-1], -10)
    play(party, 3, ability=True)
    assert (lost(foe), lost(party.player)) == (45, 2)
    party.player.health = 1
    party.wait(0.7 * 6)
    before = lost(foe)
    foe.move_to(party.player.x, party.player.y + 30)
    play(party, 3, ability=True)
    assert (lost(foe) - before, party.player.health) == (45, 1)


def test_guardian_angel(party):
    give(party, "shared_loaf rally_standard brimming_cruet sheltering_wing")
    beside(party.player, 0, 90)
    (hurt := party.players[-1]).health = 20
    for is_warded in True, False:
        play(party, 3, ability=True)
        assert hurt.has("base:warded") == is_warded
        hurt.cure("base:warded")
        party.wait(6)


def test_a_thousand_copies_of_all_hold_in_a_fight(make_arena):
    arena = make_arena(players=2, hero_class="test:archer")
    for player in arena.players:
        player.coins, player.invulnerable = 500, True
        for relic in arena.game.content(api.Relic, "support"):
            player.give(relic.id, 1000)
        arena.hold(player, Input(use=True, ability=True, dash=True))
    for _ in range(6):
        foes = [arena.spawn("test:dummy", 40, y) for y in range(-40, 41, 20)]
        arena.player.trigger("cleared")
        arena.wait(0.5)
        assert len(arena.shots()) < 2000
    assert any(map(lost, foes))
    assert len(arena.room.entities()) < 200
