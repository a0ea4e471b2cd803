"""No idle, absent or newly come player keeps the party from the next floor."""

import pytest

from support.benches import seconds_until
from support.crawls import TWO, crawl, open_stairs, use
from torchfall.testing import Input

COUNTDOWN = pytest.approx(30, abs=1 / 3)


def join(bench, count):
    for _ in range(count):
        bench.join()


def look_about(bench, players, seconds):
    for turn in range(2 * seconds):
        for player in players:
            bench.hold(player, Input(aim=turn % 2 * 45))
        bench.wait(0.5)


def test_newcomers_and_those_who_come_back_do_not_stop_the_countdown(make_bench):
    bench = crawl(make_bench, TWO * 2)
    stairs = open_stairs(bench)
    bench.leave(bench.players[2])
    bench.players[3].kill()
    use(bench, stairs, bench.player)
    deadline = bench.game.objective.deadline
    bench.rejoin(bench.players[2])
    bench.players[3].revive(50)
    join(bench, 3)
    look_about(bench, bench.players[1:], 10)
    assert bench.game.objective.deadline == deadline
    bench.until(lambda: bench.game.floor == 2)
    assert bench.game.time == pytest.approx(deadline, abs=0.2)


def test_newcomers_do_not_keep_it_from_beginning(make_bench):
    bench = crawl(make_bench)
    stairs = open_stairs(bench)
    join(bench, 2)
    use(bench, stairs, bench.player)
    assert seconds_until(bench, lambda: bench.game.floor == 2) == COUNTDOWN


def test_the_party_waits_for_a_majority_that_plays_and_not_for_one_that_is_idle(make_bench):
    bench = crawl(make_bench, (*TWO, "base:cleric"))
    use(bench, open_stairs(bench), bench.player)
    look_about(bench, bench.players[1:], 35)
    assert bench.game.objective.deadline is None
    bench.until(lambda: bench.game.objective.deadline, 31)
    assert seconds_until(bench, lambda: bench.game.floor == 2) == COUNTDOWN


def test_walking_away_from_the_stairs_stops_the_countdown(make_bench):
    bench = crawl(make_bench, TWO * 2)
    stairs = open_stairs(bench)
    for player in bench.players[:2]:
        use(bench, stairs, player)
    assert bench.game.objective.deadline
    bench.players[1].move_to(stairs.x - 80, stairs.y)
    bench.step(12)
    assert bench.game.objective.deadline is None
