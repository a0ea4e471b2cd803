"""The relics of crits do what their cards say. A knight's sword deals 10."""

import pytest

from support.benches import dealt, play
from support.claims import lost
from torchfall import api
from torchfall.testing import Input


@pytest.fixture
def foe(arena):
    return arena.spawn("test:dummy", 20)


def swing(arena, foe):
    """What one cut of the sword, and all that it sets off at once, takes from a foe."""
    foe.move_to(arena.player.x + 20, arena.player.y)
    before = foe.health
    play(arena, use=True)
    arena.step(17)
    return before - foe.health


def crit(arena, foe):
    arena.player.apply("base:dead_aim")
    return swing(arena, foe)


def test_hawks_eye(arena, foe):
    arena.player.give("base:hawks_eye")
    assert arena.player.stat("crit_chance") == pytest.approx(0.12)
    arena.player.give("base:hawks_eye", 8)
    assert swing(arena, foe) == 20


def test_barbers_razor(arena, foe):
    arena.player.give("base:barbers_razor")
    assert crit(arena, foe) == 23 and foe.has("base:bleeding")


@pytest.mark.parametrize("close_shave", [False, True], ids=["trick_coin", "close_shave"])
def test_a_crit_glances(arena, foe, close_shave):
    others = [arena.spawn("test:dummy", 60 + 15 * index) for index in range(4)]
    arena.player.give("base:trick_coin")
    if close_shave:
        arena.player.give("base:barbers_razor")
    crit(arena, foe)
    assert lost(others[0]) == pytest.approx(12)
    assert [each.has("base:bleeding") for each in others] == [close_shave] * 3 + [False]


def test_metronome(arena, foe):
    arena.player.give("base:metronome")
    arena.wait(0.6)
    assert [swing(arena, foe), swing(arena, foe)] == [22.5, 10]
    arena.wait(2.5)
    assert swing(arena, foe) == 22.5


def test_duellists_glove(arena, foe):
    arena.player.give("base:duellists_glove")
    crit(arena, foe)
    assert arena.player.stat("attack_speed") == pytest.approx(1.2)
    arena.wait(2)
    assert arena.player.stat("attack_speed") == 1


@pytest.mark.parametrize(
    ("enemy", "share", "dies"),
    [("test:dummy", 0.36, True), ("test:dummy", 0.38, False), ("base:sexton", 0.2, False)],
)
def test_headsmans_hood(arena, enemy, share, dies):
    foe = arena.spawn(enemy, 20)
    foe.behave(None)
    foe.health, foe.invulnerable = share * foe.max_health, False
    arena.player.give("base:headsmans_hood")
    assert crit(arena, foe) and foe.alive is not dies


@pytest.mark.parametrize("friends", [0, 1])
def test_spotters_glass(arena, foe, friends):
    others = [arena.join("base:knight") for _ in range(friends)]
    arena.player.give("base:spotters_glass")
    crit(arena, foe)
    assert foe.has("base:marked") and not arena.player.has("base:dead_aim")
    assert all(each.stat("crit_chance") == 1 for each in others)


def test_cracked_monocle(arena, foe):
    arena.player.give("base:cracked_monocle")
    assert crit(arena, foe) == 22.5
    arena.player.damage(1)
    arena.step(2)
    assert crit(arena, foe) == 7.5
    arena.wait(4)
    assert dealt(arena, foe) == 10


def test_hanging_sword(arena, foe):
    arena.player.give("base:hanging_sword")
    beside = arena.spawn("test:dummy", 46, 12)
    for _ in range(3):
        assert not lost(beside)
        crit(arena, foe)
    arena.wait(0.3)
    assert (lost(foe), lost(beside)) == (3 * 20 + 40, 40)


def test_red_harvest(arena, foe):
    for relic in ("hawks_eye", "trick_coin", "duellists_glove"):
        arena.player.give(f"base:{relic}")
    arena.spawn("test:dummy", -90).damage(5000, source=arena.player)
    arena.step(2)
    assert arena.player.stat("crit_chance") == 1 and swing(arena, foe) == 20


def test_ambush(arena, foe):
    for relic in ("hawks_eye", "trick_coin", "swallow_kite", "matadors_cape"):
        arena.player.give(f"base:{relic}")
    play(arena, dash=True, move_x=-1)
    arena.step(15)
    assert arena.player.stat("crit_chance") == 1 and swing(arena, foe) == 20


def test_a_thousand_copies_of_all_crit_relics(make_arena):
    arena = make_arena(players=2)
    for player in arena.players:
        for relic in arena.game.content(api.Relic, "crit"):
            player.give(relic.id, 1000)
            assert "{" not in arena.card(player, relic.id)
        arena.hold(player, Input(use=True, dash=True, ability=True, move_x=0.1))
    for _ in range(4):
        for index, enemy in enumerate(("skeleton", "cultist", "slime", "bat")):
            arena.spawn(f"base:{enemy}", *api.offset(90 * index, 24))
        arena.player.damage(5)
        arena.wait(1)
    assert len(arena.room.entities()) < 70 and len(arena.shots()) < 100
