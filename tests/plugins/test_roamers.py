"""The mini-bosses, and how they prowl the crawl."""

import pytest

from support.benches import seconds_until, speed
from support.claims import Claims, things
from support.crawls import crawl
from support.foes import await_shots, await_things
from torchfall import api
from torchfall_bestiary import torchfall_enemies

claims = Claims()


@claims("headsman")
def _(arena, foe):
    marks = await_things(arena, "base:slam_mark")
    assert len(marks) >= 4 and all(abs(each.y - foe.y) < 2 for each in marks)
    (out,) = await_shots(arena, "base:hurled_axe")
    arena.until(lambda: any(abs(api.turn(out, back)) > 90 for back in arena.shots()), 2.5)


@claims("grim")
def _(arena, foe):
    (mark,) = await_things(arena, "base:void_mark")
    assert mark.distance_to(foe) < 8 and speed(arena, foe) > 3 * foe.speed
    assert len(await_shots(arena, "base:skull")) == 5


@claims("plague_doctor")
def _(arena, foe):
    pools = await_things(arena, "base:bile_pool")
    assert len(pools) == 4 and all(each.distance_to(arena.player) < 45 for each in pools)
    assert len(await_shots(arena, "base:needle")) == 3


@claims("tithe_taker")
def _(arena, foe):
    assert len(await_shots(arena, "base:false_coin")) == 6
    arena.player.coins = 80
    await_things(arena, "base:quake_mark")
    arena.room.clear_shots(foe.x, foe.y, 1000)
    arena.player.move_to(foe.x - 80, foe.y)
    arena.step()
    assert len(await_shots(arena, "base:false_coin")) == 14


def test_each_has_its_claim():
    assert claims.keys() == {f"base:{e.id}" for e in torchfall_enemies() if "roamer" in e.tags}


@pytest.mark.parametrize("name", claims)
def test_it_does_what_it_says(arena, name):
    arena.player.invulnerable = True
    claims[name](arena, arena.spawn(name, 100))


def prowl(game):
    return game.storage("bestiary").get("prowl")


def roamers(room):
    return [each for each in room.entities(api.Layer.ENEMY) if "roamer" in each.definition.tags]


def open_floor(bench, number):
    bench.game.open_floor(number)
    bench.step()
    return prowl(bench.game)


@pytest.fixture
def prowled(make_bench):
    """On a floor that has a roamer, in a fight room that leads to another."""
    bench = crawl(make_bench)
    assert any(open_floor(bench, 2) for _ in range(20))
    rooms = (bench.visit(plan) for plan in bench.plans if plan.type == "fight")
    next(room for room in rooms if any(door.leads_to == "fight" for door in room.doors))
    return bench


def test_about_half_of_the_floors_after_the_first_have_one_in_the_crawl_alone(make_bench, arena):
    bench = crawl(make_bench)
    assert not any(open_floor(bench, 1) for _ in range(8))
    assert 12 <= sum(bool(open_floor(bench, 3)) for _ in range(40)) <= 28
    assert not any(open_floor(arena, 2) for _ in range(8))


def test_it_is_announced_warns_joins_a_fight_and_pays(prowled):
    (shadow,) = prowled.until(lambda: things(prowled, "base:roamers_shadow"), 120)
    told = prowled.heard(prowled.player)
    assert "prowls this floor" in told and "is coming" in told
    assert seconds_until(prowled, lambda: roamers(prowled.room)) > 2.5
    (roamer,) = roamers(prowled.room)
    assert roamer.distance_to(shadow) < 16 and roamer.distance_to(prowled.player) > 48
    embers, drops = prowled.player.embers, prowled.record(api.Loot)
    roamer.kill()
    prowled.step(4)
    assert sum(each.count for each in drops if each.thing == "base:coin") >= 20
    assert any(prowled.game.find(api.Relic, e.thing) and e.owner is prowled.player for e in drops)
    assert prowled.player.embers > embers and not prowl(prowled.game)


def test_left_behind_it_keeps_its_wounds_and_to_fight_rooms(prowled):
    haunt = prowled.room
    (roamer,) = prowled.until(lambda: roamers(haunt), 120)
    roamer.health /= 2
    prowled.wait(0.5)
    start, visited = prowled.visit("start"), set()
    for _ in range(5):
        prowled.wait(15)
        visited.add(tuple(prowl(prowled.game)["at"]))
    assert not roamer.alive and not roamers(start) and len(visited) > 1
    assert visited <= {(plan.x, plan.y) for plan in prowled.plans if plan.type == "fight"}
    room = prowled.visit(
        next(p for p in prowled.plans if (p.x, p.y) == tuple(prowl(prowled.game)["at"]))
    )
    (again,) = prowled.until(lambda: roamers(room), 5)
    assert again.health == pytest.approx(again.max_health / 2, rel=0.1)
