"""The relics of thorns do what their cards say. A knight has 145 health, and a sword of 10."""

import pytest

from support.benches import dealt, play
from support.claims import lost, things
from torchfall import api
from torchfall.testing import Input


def wound(arena, amount=10, by=None, player=None):
    (player or arena.player).damage(amount, source=by)
    arena.step(3)


def swing(arena, foe):
    foe.move_to(arena.player.x + 20, arena.player.y)
    before = foe.health
    play(arena, use=True)
    arena.step(17)
    return before - foe.health


def test_bramble_knot(arena):
    arena.player.give("base:bramble_knot")
    foe, friend = arena.spawn("test:dummy", 150), arena.join()
    wound(arena, by=foe)
    assert lost(foe) == 25 and foe.has("base:bleeding")
    arena.wait(1)
    wound(arena, by=friend)
    assert not lost(friend)


def test_burr_coat(arena):
    arena.player.give("base:burr_coat")
    near, far = arena.spawn("test:dummy", 25), arena.spawn("test:dummy", -50)
    arena.wait(2.2)
    assert (lost(near), lost(far)) == (12, 0)


def test_grudge_stone(arena):
    arena.player.give("base:grudge_stone")
    foe = arena.spawn("test:dummy", 20)
    wound(arena, 12)
    assert [swing(arena, foe), swing(arena, foe)] == [10 + 48, 10]


def test_bull_totem(arena):
    arena.player.give("base:bull_totem")
    foe = arena.spawn("test:dummy", 20)
    assert [swing(arena, foe), swing(arena, foe)] == pytest.approx([10 + 0.08 * 155, 10], abs=0.01)


def test_bark_buckler(arena):
    player = arena.player
    player.give("base:bark_buckler")
    arena.wait(0.3)
    wound(arena)
    arena.wait(7)
    (ring,) = things(arena, "base:bark_ring")
    assert lost(player) == 2 and arena.animation(ring) == "broken"
    arena.wait(3.1)
    wound(arena)
    assert lost(player) == 4
    player.take_away("base:bark_buckler")
    arena.wait(11)
    wound(arena)
    assert lost(player) == 14 and not ring.alive


def test_splintering_bark(arena):
    arena.player.give("base:bark_buckler")
    arena.player.give("base:burr_coat")
    foe = arena.spawn("test:dummy", 60)
    arena.wait(0.3)
    wound(arena)
    arena.wait(2)
    assert lost(foe) == 25


@pytest.mark.parametrize("with_a_friend", [False, True])
def test_wardens_oath(arena, with_a_friend):
    hurt = arena.join() if with_a_friend else arena.player
    hurt.move_to(arena.player.x + 100, arena.player.y)
    arena.player.give("base:wardens_oath")
    foe = arena.room.spawn("test:dummy", hurt.x + 30, hurt.y)
    arena.wait(1)
    foe.shoot("base:orb", 90, speed=1)
    wound(arena, player=hurt)
    assert lost(foe) == 25 and not arena.shots()


def test_iron_maiden(arena):
    player = arena.player
    player.give("base:iron_maiden")
    player.give("base:bramble_knot")
    arena.wait(1)
    assert not lost(player)
    foe = arena.spawn("test:dummy", 90)
    assert dealt(arena, foe) == 12.5
    arena.wait(5)
    assert lost(player) == 2 and lost(foe) > 50
    player.health = 10
    arena.wait(4)
    assert player.health == 10


def test_briar_crown(arena):
    arena.player.give("base:briar_crown")
    foes = [arena.spawn("test:dummy", dx) for dx in (30, -150)]
    wound(arena)
    assert all(lost(each) == 30 and each.has("base:briar_bound") for each in foes)


def test_overgrowth(make_arena):
    arena = make_arena(hero_class="test:archer")  # a knight's whirl would set off the crown too
    for relic in ("bramble_knot", "grudge_stone", "briar_crown"):
        arena.player.give(f"base:{relic}")
    near, far = arena.spawn("test:dummy", -70), arena.spawn("test:dummy", -120)
    play(arena, ability=True)
    arena.step(3)
    assert (lost(near), lost(far)) == (20, 0) and near.has("base:briar_bound")


def test_a_thousand_copies_of_all_thorns_relics(make_arena):
    arena = make_arena(players=2)
    for player in arena.players:
        for relic in arena.game.content(api.Relic, "thorns"):
            player.give(relic.id, 1000)
            assert "{" not in arena.card(player, relic.id)
        arena.hold(player, Input(use=True, dash=True, ability=True, move_x=0.1))
    for _ in range(4):
        for index, enemy in enumerate(("skeleton", "cultist", "slime", "bat")):
            arena.spawn(f"base:{enemy}", *api.offset(90 * index, 24))
        arena.player.damage(5)
        arena.wait(1)
    assert len(arena.room.entities()) < 70 and len(arena.shots()) < 100
