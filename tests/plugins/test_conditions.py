"""Each condition does what its description says, and only in a run that has chosen it."""

import math

import pytest

from support.benches import play
from support.crawls import crawl, find
from torchfall import api
from torchfall.api import Layer
from torchfall_dungeon import FloorCleared


@pytest.fixture
def under(make_bench):
    return lambda *names, **more: crawl(make_bench, conditions=[f"base:{n}" for n in names], **more)


def still(bench, enemy="base:skeleton"):
    foe = bench.spawn(enemy, 60, 0)
    foe.behave(None)
    bench.step(2)
    return foe


def count(room, thing):
    return sum(each.definition.id == thing for each in room.entities())


def descend(bench):
    bench.game.emit(FloorCleared(leaving=False))
    bench.step(3)


def test_there_are_twelve_and_a_first_win_opens_them(bench):
    conditions = bench.game.content(api.RunCondition)
    assert len({each.icon for each in conditions}) == len(conditions) == 12
    assert {each.unlock for each in conditions} == {"base:snuffing"}
    assert bench.game.find(api.Achievement, "base:the_lamp_relit").unlock == "base:snuffing"


def test_frenzy(under):
    bench = under("frenzy")
    bench.room.locked, whole, hurt = True, still(bench), still(bench)
    hurt.health *= 0.4
    bench.wait(1.1)
    assert hurt.stat("speed") == pytest.approx(1.25 * whole.stat("speed"))
    assert hurt.stat("damage") > whole.stat("damage") == 1


def test_shells(under):
    foe = still(bench := under("shells"))
    bench.wait(2)
    for _ in range(3):
        foe.damage(3)
        bench.wait(0.1)
    assert foe.health == foe.max_health
    bench.wait(0.1)
    foe.damage(3)
    bench.step(2)
    assert foe.health == foe.max_health - 3 and not foe.has("base:shelled")


def test_spite(under):
    bench = under("spite")
    bench.player.invulnerable = False
    for _ in range(6):
        foe = still(bench)
        foe.move_to(bench.player.x, bench.player.y)
        foe.kill()
    bench.step(2)
    assert count(bench.room, "base:spite_mark") == 2 and not bench.player.damage_taken
    bench.wait(1)
    assert bench.player.damage_taken


def test_champions(under):
    bench = under("champions")
    foes = [still(bench) for _ in range(14)]
    assert [n for n, each in enumerate(foes) if each.data.get("elite")] == [6, 13]
    assert foes[6].health == 2 * foes[5].health


def test_second_wind(under):
    bench = under("second_wind")
    room = bench.visit("exit")
    (boss,) = bench.until(lambda: room.entities(Layer.ENEMY))
    boss.behave(None)
    boss.health = 0.2 * boss.max_health
    bench.wait(2.1)
    assert boss.health == pytest.approx(0.4 * boss.max_health)
    assert len(room.entities(Layer.ENEMY)) > 1
    boss.health = 0.2 * boss.max_health
    bench.wait(1.1)
    assert boss.health == pytest.approx(0.2 * boss.max_health)


@pytest.mark.parametrize(("names", "share"), [((), 1), (("famine",), 0.5)])
def test_famine(under, names, share):
    bench = under(*names)
    spoils = bench.record(api.Loot)
    for _ in range(60):
        still(bench, "base:golem").kill()
    bench.step(3)
    due = sum(each.thing == "base:heart" for each in spoils)
    assert due > 3 and count(bench.room, "base:heart") == math.ceil(share * due)
    assert count(bench.room, "base:coin")


def test_usury(under):
    bench = under("usury")
    bench.player.coins, ware = 100, bench.spawn("base:spear", 0, 8)
    ware.price = 20
    bench.step(30)
    play(bench, 9, interact=True)
    assert bench.player.coins == 70
    descend(bench)
    assert bench.player.coins == 35


def test_guttering(under):
    bench = under("guttering")
    bench.game.storage("dungeon")["floor_began"] = -237
    bench.wait(2)
    assert bench.player.stat("vulnerability") == 1
    bench.wait(2.1)
    assert bench.player.stat("vulnerability") == pytest.approx(1.25)
    descend(bench)
    bench.wait(2)
    assert not bench.player.has("base:benighted")


def test_tremors(under):
    bench = under("tremors")
    bench.player.invulnerable = False
    bench.wait(11.5)
    assert not bench.player.damage_taken
    bench.room.locked = True
    bench.until(lambda: count(bench.room, "base:falling_stone"), 11)
    assert find(bench.room, "base:falling_stone").distance_to(bench.player) < 2
    bench.wait(1)
    assert not bench.player.damage_taken
    bench.wait(0.2)
    assert bench.player.damage_taken


def test_open_wounds(under):
    bench = under("open_wounds")
    player, full = bench.player, bench.player.max_health
    player.invulnerable = False
    player.give(next(i.id for i in bench.game.content(api.Item) if api.Damaged in i.on and i.use))
    bench.wait(1.1)
    player.damage(40)
    bench.wait(1.1)
    assert player.max_health == pytest.approx(full - 0.1 * player.damage_taken) != full
    descend(bench)
    assert player.max_health == pytest.approx(full)


def test_forgetting(under):
    bench = under("forgetting")
    bench.player.give("base:hawks_eye", 3)
    descend(bench)
    assert bench.player.count("base:hawks_eye") == 2


def test_leaden_feet(under):
    bench = under("leaden_feet")
    speed = bench.player.stat("speed")
    play(bench, 20, move_x=1, dash=True)
    assert bench.player.stat("speed") < 0.7 * speed
    play(bench, 70)
    assert bench.player.stat("speed") == speed
