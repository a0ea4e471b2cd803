"""The relics of summons do what their cards say."""

import pytest

from support.benches import dealt, play
from support.claims import lost, things
from torchfall import api
from torchfall.testing import Input


def hits_on(arena, foe, seconds):
    heard = arena.record(api.Damaged)
    arena.wait(seconds)
    hits = [each for each in heard if each.target is foe and not each.status]
    assert all(each.source is arena.player for each in hits)
    return [round(each.amount, 2) for each in hits]


@pytest.mark.parametrize(
    ("relic", "hits"), [("wolf_whistle", [7] * 3), ("owl_quill", [5] * 3), ("dragon_egg", [3] * 9)]
)
def test_a_familiar_attacks_each_second(arena, relic, hits):
    arena.player.give(f"base:{relic}")
    assert hits_on(arena, arena.spawn("test:dummy", 40), 2.9) == hits


def test_a_dragon_egg_grows_up_to_double(arena):
    arena.player.give("base:dragon_egg")
    for _ in range(30):
        arena.player.trigger("cleared")
    assert set(hits_on(arena, arena.spawn("test:dummy", 120), 2)) == {6}


def test_familiars_go_along_and_never_pile_up(make_bench):
    bench = make_bench(mode="base:crawl")
    player = bench.player
    player.give("base:wolf_whistle", 5)
    bench.step(2)
    start = bench.room
    bench.visit("shop")
    assert len(things(bench, "base:wolf_pup")) == 1
    assert not any(each.master is player for each in start.entities())
    bench.game.open_floor(2)
    bench.step(2)
    assert len(things(bench, "base:wolf_pup")) == 1
    while player.take_away("base:wolf_whistle"):
        bench.wait(0.3)
    assert not things(bench, "base:wolf_pup")


def test_moth_lamp(arena):
    arena.player.give("base:moth_lamp", 5)
    arena.wait(1)
    moths = things(arena, "base:lamp_moth")
    assert [arena.player.distance_to(each) for each in moths] == pytest.approx([28, 28], abs=3)
    foe = arena.spawn("test:dummy", 28)
    foe.shoot("base:orb", 90, speed=1)
    assert set(hits_on(arena, foe, 2)) == {7} and not arena.shots()


def test_moths_to_a_flame(arena):
    arena.player.give("base:moth_lamp")
    arena.player.give("base:dragon_egg")
    foe = arena.spawn("test:dummy", -28)
    foe.shoot("base:orb", 90, speed=1)
    heard = arena.record(api.Damaged)
    arena.wait(2.5)
    assert foe.has("base:burning")
    assert any((each.damage_type, each.amount) == ("fire", 3) for each in heard)


@pytest.mark.parametrize("friends", [0, 1])
def test_toy_drum(arena, friends):
    others = [arena.join() for _ in range(friends)]
    arena.player.give("base:toy_drum")
    foe = arena.spawn("test:dummy", 90)
    arena.wait(0.5)
    assert dealt(arena, foe) == 12.5 and all(each.stat("damage") == 1.25 for each in others)
    arena.wait(2.5)
    assert dealt(arena, foe) == 10
    arena.wait(3)
    assert dealt(arena, foe) == 12.5


@pytest.mark.parametrize("with_a_friend", [False, True])
def test_fairy_jar(arena, with_a_friend):
    hurt = arena.join() if with_a_friend else arena.player
    hurt.move_to(arena.player.x + 100, arena.player.y)
    hurt.health = 50
    arena.player.give("base:fairy_jar")
    arena.wait(14)
    assert hurt.health == 53
    arena.player.trigger("cleared")
    arena.wait(1)
    assert hurt.health == 54


def test_snapdragon_seed(arena):
    arena.player.give("base:snapdragon_seed")
    foe = arena.spawn("test:dummy", 80)
    play(arena, ability=True)
    hits = hits_on(arena, foe, 8.6)
    assert set(hits) == {6} and len(hits) in (16, 17) and not things(arena, "base:snapdragon")


def test_grave_spade(arena):
    arena.player.give("base:grave_spade")
    for _ in range(4):
        arena.spawn("test:dummy", 50).damage(5000, source=arena.player)
        arena.step(2)
    assert len(things(arena, "base:bonekin")) == 2
    assert hits_on(arena, arena.spawn("test:dummy", 70), 1.8) == [7] * 4
    arena.wait(8.5)
    assert not things(arena, "base:bonekin")


@pytest.fixture
def charmed(arena):
    arena.player.give("base:love_philtre")
    foe = arena.spawn("base:slime", 22)
    foe.health = 500
    arena.spawn("test:dummy", 70)
    play(arena, use=True)
    arena.wait(0.3)
    assert foe.team == arena.player.team
    return foe


def test_love_philtre(arena, charmed):
    arena.wait(4.5)
    assert charmed.team == api.PLAYERS and lost(things(arena, "test:dummy")[0])
    arena.wait(0.7)
    assert charmed.team == api.ENEMIES and not things(arena, "base:smitten_heart")


def test_a_love_philtre_leaves_no_foe_in_a_room_that_is_won(arena, charmed):
    things(arena, "test:dummy")[0].kill()
    arena.wait(0.5)
    assert not arena.room.entities(api.Layer.ENEMY)


@pytest.mark.parametrize(("enemy", "others"), [("base:sexton", 1), ("test:dummy", 0)])
def test_a_love_philtre_spares_a_boss_and_the_last_foe(arena, enemy, others):
    arena.player.give("base:love_philtre")
    foe = arena.spawn(enemy, 22)
    foe.behave(None)
    for _ in range(others):
        arena.spawn("test:dummy", 90)
    play(arena, use=True)
    arena.wait(0.3)
    assert lost(foe) and foe.team == api.ENEMIES


def test_pack_tactics(arena):
    for relic in ("owl_quill", "fairy_jar", "grave_spade"):
        arena.player.give(f"base:{relic}")
    arena.wait(1)
    prey = arena.spawn("test:dummy", 22)
    play(arena, use=True)
    arena.wait(0.5)
    arena.spawn("test:dummy", -40, 10)
    assert set(hits_on(arena, prey, 2)) == {7.5}


def test_a_thousand_copies_of_all_summon_relics(make_arena):
    arena = make_arena(players=2)
    for player in arena.players:
        for relic in arena.game.content(api.Relic, "summon"):
            player.give(relic.id, 1000)
            assert "{" not in arena.card(player, relic.id)
        arena.hold(player, Input(use=True, dash=True, ability=True, move_x=0.1))
    for _ in range(4):
        for index, enemy in enumerate(("skeleton", "cultist", "slime", "bat")):
            arena.spawn(f"base:{enemy}", *api.offset(90 * index, 24))
        arena.player.damage(5)
        arena.wait(1)
    assert len(arena.room.entities()) < 70 and len(arena.shots()) < 100
