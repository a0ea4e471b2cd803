"""What fights ask, what they give, and how doors and the map show that."""

import pytest

from support.benches import seconds_until
from support.crawls import TWO, crawl, find, gear_in, lone_fight, shaped_crawl, use, win_fight
from torchfall import api
from torchfall.api import Layer
from torchfall_dungeon import aims, itinerary, places


def is_over(bench):
    return "waves" not in bench.room.data


def test_a_run_has_every_aim_and_prize_and_about_twenty_relics(make_bench):
    bench, dealt = crawl(make_bench), []
    for number in range(2, 6):
        fights = [plan for plan in bench.plans if plan.type == "fight"]
        dealt += [
            (itinerary.aim_of(bench.game, p), itinerary.prize_of(bench.game, p)) for p in fights
        ]
        bench.game.open_floor(number)
        bench.step()
    met, prizes = zip(*dealt, strict=True)
    assert set(met) == {"clear", "survive", "guard", "hunt", "hold", "dark"}
    assert set(prizes) == {"relic", "coins", "health", "item", "anvil"}
    assert prizes.count("relic") + 4 == 18


def test_survival_ends_on_time_however_many_are_killed(make_bench):
    bench = lone_fight(make_bench, "survive")
    began, deaths = bench.game.time, bench.record(api.EnemyDied)
    bench.wait(0.2)
    assert "Survive" in bench.hud(bench.player)
    win_fight(bench)
    assert bench.game.time - began == pytest.approx(aims.SURVIVE_SECONDS, abs=0.5)
    assert len(deaths) > 15 and bench.room.data["aim_met"] and not bench.room.locked


def test_a_circle_fills_only_while_it_is_stood_in(make_bench):
    bench = lone_fight(make_bench, "hold")
    bench.wait(2)
    assert bench.room.data["task"]["part"] == 0 and "Hold" in bench.hud(bench.player)
    circle = find(bench.room, "base:holding_circle")
    seconds = seconds_until(
        bench, lambda: bench.player.move_to(circle.x, circle.y) or is_over(bench)
    )
    assert seconds == pytest.approx(aims.HOLD_SECONDS, abs=0.5)
    assert not (bench.room.entities(Layer.ENEMY) or bench.room.locked or circle.alive)


def test_the_wick_thief_runs_stops_for_breath_and_ends_the_fight_when_caught(make_bench):
    bench = lone_fight(make_bench, "hunt")
    bench.wait(2.5)
    thief = find(bench.room, "base:wick_thief")
    bench.player.move_to(thief.x - 12, thief.y)
    bench.until(lambda: thief.distance_to(bench.player) > 60, 5)
    bench.until(lambda: bench.animation(thief) == "attack", 3)
    thief.kill()
    bench.until(lambda: is_over(bench), 0.5)
    assert bench.room.data["aim_met"] and not bench.room.entities(Layer.ENEMY)


def test_enemies_go_for_the_lantern_and_the_partys_blows_do_it_no_harm(make_bench):
    bench = lone_fight(make_bench, "guard")
    lantern = find(bench.room, "base:last_lantern")
    lantern.damage(500, source=bench.player)
    bench.step(2)
    assert lantern.alive and not lantern.data.get("hits")
    bench.until(lambda: lantern.data.get("hits"), 15)
    win_fight(bench)
    assert bench.room.data["aim_met"]


@pytest.mark.parametrize("aim", ["hold", "hunt", "guard"])
def test_a_failed_task_leaves_a_fight_to_clear_and_its_prize(make_bench, aim):
    bench = lone_fight(make_bench, aim)
    bench.wait(2)
    bench.room.data["task"]["seconds"] = 60
    for lantern in places.props(bench.room, "base:last_lantern"):
        lantern.data["hits"] = aims.LANTERN_HITS
    bench.wait(0.2)
    assert "Clear the room" in bench.hud(bench.player)
    win_fight(bench)
    bench.step(2)
    assert not bench.room.data["aim_met"] and find(bench.room, "base:relic_offer")


def test_in_the_dark_enemies_glimmer_and_the_light_comes_back(make_bench):
    bench = lone_fight(make_bench, "dark")
    bench.wait(3)
    room, lamp = bench.room, find(bench.room, "base:brazier")
    assert room.darkness > 0.8 and lamp.light_radius < 20
    assert len(places.props(room, "base:glimmer")) == len(room.entities(Layer.ENEMY)) > 0
    win_fight(bench)
    assert room.darkness == 0 and lamp.light_radius > 100


@pytest.mark.parametrize("prize", ["coins", "health", "item", "anvil"])
def test_a_fight_gives_its_prize_and_its_coins_fly_to_the_party(make_bench, prize):
    bench = lone_fight(make_bench, prize=prize)
    room, player = bench.room, bench.player
    bench.until(lambda: room.locked)
    room.data["waves"] = []
    room.spawn("base:coin", *max(room.open_points()))
    win_fight(bench)
    bench.wait(3)
    assert "base:coin" not in [each.definition.id for each in room.entities()]
    assert (player.coins > 20) == (prize == "coins")
    assert bool(gear_in(room)) == (prize == "item")
    assert bool(places.props(room, "base:smiths_anvil")) == (prize == "anvil")
    if prize == "health":
        player.health, full = 10, player.max_health
        use(bench, find(room, "base:great_heart"), player)
        assert player.health >= 40 and player.max_health == full + 5


def test_door_and_map_show_a_prize_until_it_is_won_and_then_what_is_left(make_bench):
    bench = shaped_crawl(make_bench, "gauntlet", heroes=TWO)
    start, (player, friend), first = bench.room, bench.players, bench.plans[1]
    prize = itinerary.prize_of(bench.game, first)
    assert bench.animation(find(start, "base:door_sign")) == prize
    assert bench.marks(player) == {(first.x, first.y, f"base:map_{prize}")}
    room = bench.visit(first)
    assert room.data["prize"] == prize and len(bench.marks(player)) > len(bench.marks(friend))
    win_fight(bench)
    room.drop("base:sword", *room.centre, owner=player)
    player.enter(start)
    bench.wait(1.1)
    assert not places.props(start, "base:door_sign")
    assert {m for m in bench.marks(player) if m[:2] == (first.x, first.y)} == {
        (first.x, first.y, "base:map_loot")
    }


def test_the_bosss_door_is_marked(make_bench):
    bench = shaped_crawl(make_bench, "gauntlet")
    boss = next(plan for plan in bench.plans if plan.type == "exit")
    room = bench.visit(
        next(p for p in bench.plans if (p.type, p.depth) == ("fight", boss.depth - 1))
    )
    assert "boss" in map(bench.animation, places.props(room, "base:door_sign"))
    assert (boss.x, boss.y, "base:map_exit") in bench.marks(bench.player)
