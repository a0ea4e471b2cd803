"""Each relic of the family `greed` does what its card says."""

import pytest

from support.benches import dealt, play
from support.claims import lost, things
from torchfall import api
from torchfall.testing import Input


def set_up(arena, relics, coins=0):
    for relic in relics.split():
        arena.player.give(f"base:{relic}")
    arena.player.coins = coins
    return arena.spawn("test:dummy", 90, 0)


def pick_up_a_coin(arena):
    arena.spawn("base:coin")
    arena.step(2)


def clear(arena):
    arena.player.trigger("cleared")
    arena.step()


@pytest.mark.parametrize(("coins", "damage"), [(0, 10), (80, 12), (5000, 13.75)])
def test_dragons_nest_egg(arena, coins, damage):
    assert dealt(arena, set_up(arena, "dragons_nest_egg", coins)) == pytest.approx(damage)


def test_gilt_ledger(arena):
    foe = set_up(arena, "gilt_ledger", 120)
    assert dealt(arena, foe) == 10
    arena.spawn("base:bow", 5).price = 100
    arena.step(3)
    play(arena, 2, interact=True)
    assert (arena.player.coins, dealt(arena, foe)) == pytest.approx((20, 11.2), abs=0.01)


@pytest.mark.parametrize(("coins", "left", "damage"), [(30, 29, 40), (20, 20, 0)])
def test_coin_sling(arena, coins, left, damage):
    foes = set_up(arena, "coin_sling", coins), arena.spawn("test:dummy", 130, 0)
    play(arena, 60, use=True)
    assert (arena.player.coins, *map(lost, foes)) == (left, damage, damage)


def test_coin_sling_wastes_nothing_on_an_empty_room(arena):
    set_up(arena, "coin_sling", 50).remove()
    play(arena, 20, use=True)
    assert arena.player.coins == 50


def test_pay_dirt(arena):
    foe = set_up(arena, "coin_sling blunderbuss", 30)
    play(arena, 2, use=True)
    assert (len(arena.shots("base:gold_slug")), arena.player.coins) == (5, 29)
    arena.step(30)
    assert lost(foe) == 20


def gild(arena, foe):
    arena.player.give("base:midas_finger", 1000)
    for _ in range(20):
        foe.move_to(arena.player.x + 20, arena.player.y)
        play(arena, 13, use=True)
        if foe.has("base:gilded"):
            return arena.step(12)
    pytest.fail("it is not gilded")


@pytest.mark.parametrize(("is_a_minion", "coins"), [(False, 2), (True, 0)])
def test_midas_finger(arena, is_a_minion, coins):
    gild(arena, foe := set_up(arena, ""))
    assert (dealt(arena, foe), foe.stat("speed")) == pytest.approx((13, foe.speed / 10))
    foe.master = arena.spawn("test:dummy", 0, 90) if is_a_minion else None
    foe.kill()
    arena.step(2)
    assert len(things(arena, "base:coin")) == coins


def test_midas_finger_holds_no_boss_still(arena):
    (boss := arena.spawn("base:sexton", 20)).behave(None)
    boss.touch_damage = 0
    gild(arena, boss)
    assert boss.stat("speed") == boss.speed


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(("coins", "interest"), [(0, 0), (50, 2), (900, 3)])
def test_piggy_bank(make_arena, players, coins, interest):
    set_up(arena := make_arena(players=players), "piggy_bank", coins)
    clear(arena)
    assert [each.coins for each in arena.players] == [coins + interest, interest][:players]


@pytest.mark.parametrize("players", [1, 2])
def test_beggars_bowl(make_arena, players):
    foe = set_up(arena := make_arena(players=players), "beggars_bowl")
    pick_up_a_coin(arena)
    arena.wait(1)
    assert lost(foe) == 20 * players


def test_loaded_die(arena):
    foe, near = set_up(arena, "loaded_die"), arena.spawn("test:dummy", 120, 0)
    hits = arena.record(api.Damaged)
    arena.until(lambda: lost(near), 120)
    assert {hit.amount for hit in hits if hit.target is foe} <= {4, 8, 12, 16, 20, 24}
    assert (lost(near), arena.player.stat("luck")) == pytest.approx((24, 1.1))


def test_jackpot(arena):
    set_up(arena, "loaded_die midas_finger")
    near = arena.spawn("test:dummy", 120, 0)
    arena.until(lambda: lost(near), 120)
    assert near.has("base:gilded")


def test_ferrymans_obol(arena):
    set_up(arena, "ferrymans_obol", 130)
    for coins, health in (90, 30), (10, 30), (10, 0):
        arena.player.kill()
        arena.step(2)
        assert (arena.player.coins, arena.player.health) == (coins, health)


@pytest.mark.parametrize(
    ("coins", "health", "after"), [(9, 50, (5, 50)), (1, 50, (0, 44)), (0, 3, (0, 1))]
)
def test_usurers_note(arena, coins, health, after):
    assert dealt(arena, set_up(arena, "usurers_note", coins)) == pytest.approx(13.5)
    arena.player.health = health
    clear(arena)
    assert (arena.player.coins, arena.player.health) == after


def test_gold_rush(arena):
    set_up(arena, "piggy_bank gilt_ledger coin_sling")
    pick_up_a_coin(arena)
    assert arena.player.stat("attack_speed") == pytest.approx(1.3)
    assert arena.player.stat("speed") == pytest.approx(1.2 * arena.player.speed)
    arena.wait(4)
    assert arena.player.stat("attack_speed") == 1


def test_a_thousand_copies_of_all_hold_in_a_fight(make_arena):
    arena = make_arena(players=2, hero_class="base:ranger")
    for player in arena.players:
        player.coins, player.invulnerable = 500, True
        for relic in arena.game.content(api.Relic, "greed"):
            player.give(relic.id, 1000)
        arena.hold(player, Input(use=True, ability=True, dash=True))
    for _ in range(6):
        foes = [arena.spawn("test:dummy", 40, y) for y in range(-40, 41, 20)]
        arena.player.trigger("cleared")
        arena.wait(0.5)
        assert len(arena.shots()) < 2000
    assert any(map(lost, foes))
    assert len(arena.room.entities()) < 200
