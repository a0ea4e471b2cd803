"""No idle, absent or newly come player keeps the party from the next floor."""

import pytest

from support.crawls import TWO, crawl, open_stairs, use

COUNTDOWN = 30 * 60


def join(game, count):
    hero = game.world.registry["classes"]["base:knight"]
    return [game.world.add_player(f"Newcomer {number}", hero) for number in range(count)]


def look_about(game, players, seconds):
    for turn in range(2 * seconds):
        game.run(30, players=players, aim_x=50, aim_y=turn % 2 * 50)


def test_newcomers_and_those_who_come_back_do_not_stop_the_countdown(registry):
    game = crawl(registry, TWO * 2)
    stairs = open_stairs(game)
    game.world.set_aside(game.players[2])
    game.players[3].kill()
    use(game, stairs, game.player)
    deadline = game.world.objective.deadline
    game.world.bring_back(game.players[2])
    game.players[3].revive(50)
    look_about(game, [*game.players[1:], *join(game, 3)], 10)
    assert game.world.objective.deadline == deadline
    game.until(lambda: game.world.floor == 2)
    assert game.world.time == pytest.approx(deadline, abs=0.2)


def test_newcomers_do_not_keep_it_from_beginning(registry):
    game = crawl(registry)
    stairs = open_stairs(game)
    join(game, 2)
    use(game, stairs, game.player)
    assert game.until(lambda: game.world.floor == 2) == pytest.approx(COUNTDOWN, abs=20)


def test_the_party_waits_for_a_majority_that_plays_and_not_for_one_that_is_idle(registry):
    game = crawl(registry, (*TWO, "base:cleric"))
    use(game, open_stairs(game), game.player)
    look_about(game, game.players[1:], 35)
    assert game.world.objective.deadline is None
    game.until(lambda: game.world.objective.deadline, 31 * 60)
    assert game.until(lambda: game.world.floor == 2) == pytest.approx(COUNTDOWN, abs=20)


def test_walking_away_from_the_stairs_stops_the_countdown(registry):
    game = crawl(registry, TWO * 2)
    stairs = open_stairs(game)
    for player in game.players[:2]:
        use(game, stairs, player)
    assert game.world.objective.deadline
    game.players[1].move_to(stairs.x - 80, stairs.y)
    game.run(12)
    assert game.world.objective.deadline is None
