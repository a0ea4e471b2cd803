"""The shapes of floors, the key, the choice of stairs, and the way to the hidden boss."""

from random import Random

import pytest

from support.benches import play
from support.crawls import TWO, crawl, find, open_stairs, shaped_crawl, use, win_fight
from torchfall import api
from torchfall.engine.generation import joined_up
from torchfall_dungeon import SecretFound, floors, lair, places


@pytest.mark.parametrize("shape", floors.SHAPES)
def test_a_shape_is_what_it_is_called_and_has_every_kind_of_room(shape):
    for seed in range(120):
        number = 1 + seed % 4
        plans = list(joined_up(floors.shaped(shape, Random(seed), number)).values())
        fights = [plan for plan in plans if plan.type == "fight"]
        others = sorted(plan.type for plan in plans if plan.type not in ("fight", "key", "lair"))
        assert (len(fights), others) == (8 + number, ["chest", "exit", "shop", "start"])
        assert sum(plan.type == "lair" for plan in plans) == (number == 4)
        passages = sum(plan.doors.bit_count() for plan in plans) // 2
        boss = next(plan for plan in plans if plan.type == "exit")
        assert (passages == len(plans)) == (shape == "loop")
        assert (boss.depth == len(fights) + 1) == (shape == "gauntlet")
        assert any(plan.type == "key" for plan in plans) == (boss.depth == 1) == (shape == "wings")
        assert shape != "hub" or fights[0].doors == sum(api.Side)


def test_the_seal_holds_until_anyone_has_taken_the_key(make_bench):
    bench = shaped_crawl(make_bench, "wings", heroes=TWO)
    start = bench.room
    door = next(door for door in start.doors if door.leads_to == "exit")
    way = dict(zip(("move_x", "move_y"), door.side.step, strict=True))
    bench.player.move_to(*door.point(2))
    play(bench, 60, **way)
    assert bench.room is start and "key" in bench.game.objective.text
    friend = bench.players[1]
    use(bench, find(bench.visit("key", friend), "base:seal_key"), friend)
    bench.leave(friend)
    play(bench, 90, **way)
    assert bench.room.plan.type == "exit" and not start.hidden_doors


@pytest.mark.parametrize("which", [0, 1])
def test_each_of_two_stairs_names_its_floor_and_leads_there(make_bench, which):
    bench = crawl(make_bench)
    ways = places.props(open_stairs(bench).room, "base:stairs")
    assert {way.data["floor_plan"] for way in ways} == {"base:grotto", "base:garden"}
    plan = bench.game.find(api.FloorPlan, ways[which].data["floor_plan"])
    prompt = ways[which].get(api.Interactive)
    assert plan.name in prompt.verb and prompt.lines[0] == plan.description
    use(bench, ways[which], bench.player)
    assert (bench.game.floor, bench.game.current_floor_plan) == (2, plan)


def test_a_strangers_floor_is_offered_too(make_bench):
    class Cellars:
        @api.hookimpl
        def torchfall_floor_plans(self):
            tiles = {"ground": "base:crypt_floor", "wall": "base:crypt_wall"}
            return [
                api.FloorPlan("cellar", floors=(2,), weight=1e5, plan=floors.any_shape, **tiles)
            ]

    bench = crawl(make_bench, plugins={"test": Cellars()})
    use(bench, open_stairs(bench), bench.player)
    assert bench.game.current_floor_plan.id == "test:cellar"


@pytest.mark.parametrize("lamps", [2, 3])
def test_three_lamps_open_the_lair_behind_the_last_boss(make_bench, lamps):
    bench = crawl(make_bench)
    game, player, secrets = bench.game, bench.player, bench.record(SecretFound)
    assert "three" in find(bench.room, "base:old_plaque").definition.description
    for number in range(lamps):
        room = bench.visit(lair.lamp_room(game))
        use(bench, find(room, "base:dead_lamp"), player)
        assert player.health == player.max_health - 15 * (number + 1)
        game.floors_cleared += 1
        game.open_floor(number + 2)
    game.floors_cleared = 3
    game.open_floor(4)
    stairs = open_stairs(bench)
    assert bool(stairs.room.hidden_doors) == (lamps < 3) and not secrets
    if lamps == 3:
        room = bench.visit("lair")
        (boss,) = bench.until(lambda: room.entities(api.Layer.ENEMY))
        assert boss.definition.id == "base:lamplighter"
        win_fight(bench)
        bench.step(2)
    assert bool(game.storage("dungeon").get("lamplighter_slain")) == (lamps == 3)
    use(bench, find(stairs.room, "base:way_out"), player)
    assert (bench.outcome, game.floors_cleared) == ("won", 4)
