"""Quick fights bring more waves and long ones fewer, and a boss does not hold out for ever."""

import pytest

from support.crawls import crawl, win_fight
from torchfall import api
from torchfall.api import Layer, Side
from torchfall_dungeon import Wave

ROOMS = 12


@pytest.fixture
def row(make_bench):
    """A crawl with a row of fights, each of which has three waves at an even pace."""

    def make(aim="clear", **more):
        bench, both = crawl(make_bench, **more), Side.WEST | Side.EAST
        fights = [
            api.RoomPlan(x, 0, "fight", both if x < ROOMS else Side.WEST, 4, "base:star_chamber")
            for x in range(1, ROOMS + 1)
        ]
        bench.game.open_floor(1, [api.RoomPlan(0, 0, "bare", Side.EAST), *fights])
        bench.step()
        places = [f"{plan.x},0" for plan in fights]
        bench.game.storage("dungeon").update(
            aims=dict.fromkeys(places, aim), prizes=dict.fromkeys(places, "coins")
        )
        return bench, iter(fights)

    return make


def stall(bench, seconds):
    """The foes stand still, and are scratched now and then, so that the doors stay shut."""
    foes = bench.until(lambda: bench.room.entities(Layer.ENEMY))
    for _ in range(seconds // 5):
        for foe in bench.room.entities(Layer.ENEMY):
            foe.behave(None)
            foe.health -= 0.01
        bench.wait(5)
    return foes


def waves_in(bench, plan, seconds=0):
    waves = bench.record(Wave)
    bench.visit(plan)
    stall(bench, seconds)
    win_fight(bench)
    return len(waves)


def test_a_party_that_is_far_ahead_meets_up_to_three_more_waves_and_is_told_once(row):
    bench, plans = row()
    counts = [waves_in(bench, plan) for plan in plans]
    assert counts == sorted(counts) and counts[:4] == [3] * 4 and set(counts) == {3, 4, 5, 6}
    assert bench.heard(bench.player).count("More foes will come") == 1


def test_a_party_that_lags_meets_fewer_waves_but_always_one(row):
    bench, plans = row()
    assert [waves_in(bench, next(plans), 75) for _ in range(7)] == [3, 3, 3, 2, 1, 1, 1]
    assert "Fewer foes will come" in bench.heard(bench.player)


def test_neither_one_stalled_fight_nor_a_rest_thins_the_waves(row):
    bench, plans = row()
    waves_in(bench, next(plans), 200)
    bench.wait(150)
    assert waves_in(bench, next(plans)) == 3


def test_a_fight_that_runs_by_its_own_clock_does_not_count(row):
    bench, plans = row("survive")
    waves_in(bench, next(plans))
    assert bench.game.storage("dungeon")["lead"] == 0


@pytest.mark.parametrize(("difficulty", "seconds"), [("Normal", 90), ("Hard", 103)])
def test_a_boss_grows_reckless_in_a_long_fight(make_bench, difficulty, seconds):
    bench = crawl(make_bench, difficulty=difficulty)
    bench.visit("exit")
    (boss,) = stall(bench, 85)
    assert not boss.has("base:reckless")
    began = bench.game.time
    bench.until(lambda: boss.has("base:reckless"))
    assert 86 + bench.game.time - began == pytest.approx(seconds, abs=1.5)
    health = boss.health
    boss.damage(10)
    bench.step(2)
    assert health - boss.health == pytest.approx(20) and boss.stat("damage") == 1.5
