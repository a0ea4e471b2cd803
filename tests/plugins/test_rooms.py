"""Secret rooms, shrines, hazards, the first room's lessons, and travel."""

import pytest

from support.benches import dealt, play, speed
from support.claims import lost, things
from support.crawls import TWO, crawl, find, gear_in, use, win_fight
from torchfall import api
from torchfall.testing import Input


@pytest.mark.parametrize("side", api.Side)
@pytest.mark.parametrize("hero", ["base:knight", "base:ranger", "base:tinker"])
def test_a_secret_door_is_off_the_map_until_its_crack_is_broken(make_bench, side, hero):
    bench, (x, y) = crawl(make_bench, (hero,)), side.step
    plans = [
        api.RoomPlan(0, 0, "bare", int(side)),
        api.RoomPlan(x, y, "secret", int(side.opposite)),
    ]
    bench.game.open_floor(1, plans)
    bench.step()
    bench.player.move_to(*bench.room.doors[0].point(3))
    way, outside = {"move_x": x, "move_y": y, "aim": api.direction(x, y)}, bench.room
    play(bench, 90, **way)
    assert bench.room is outside and outside.hidden_doors == side
    bench.hold(bench.player, Input(use=True, **way))
    bench.until(lambda: bench.room.plan.type == "secret", 4)
    bench.hold(bench.player)
    assert not outside.hidden_doors
    use(bench, find(bench.room, "base:chest"), bench.player)
    assert [each.definition.rarity > 1 for each in gear_in(bench.room)] == [True]


def at_shrine(make_bench, name, seed=1):
    bench = crawl(make_bench, TWO, seed=seed)
    bench.game.open_floor(1, [api.RoomPlan(0, 0, "bare", 0)])
    bench.player.coins, shrine = 20, bench.spawn(f"base:{name}", 0, 48)
    for _ in range(2):
        bench.game.emit(api.Interacted(bench.player, shrine))
        bench.step(2)
    return bench, shrine


def test_the_altar_takes_health_for_a_weapon_once_from_each(make_bench):
    bench, altar = at_shrine(make_bench, "blood_altar")
    assert bench.player.max_health == 145 - 15 and altar.get(api.Interactive).verb
    use(bench, altar, bench.players[1])
    assert bench.players[1].max_health == 85 - 15 and not altar.get(api.Interactive).verb
    assert [each.definition.rarity > 1 for each in gear_in(bench.room)] == [True, True]


def test_the_fonts_curse_lasts_for_the_floor_and_its_gift_for_good(make_bench):
    bench, _ = at_shrine(make_bench, "cursed_font")
    bench.player.kill()
    bench.player.revive(145)
    bench.step(60)
    bench.player.invulnerable = False
    assert dealt(bench, bench.player) == 15 * bench.player.vulnerability
    bench.player.heal(15)
    bench.game.open_floor(2)
    bench.step()
    assert (bench.player.health, bench.player.has("base:cursed")) == (145, False)


def test_a_wish_is_paid_for_and_may_come_to_nothing(make_bench):
    benches = [at_shrine(make_bench, "wishing_well", seed)[0] for seed in range(8)]
    assert {(each.player.coins, len(gear_in(each.room))) for each in benches} == {(5, 0), (5, 1)}


def test_the_idols_fight_has_elites_and_an_item_for_each(make_bench):
    bench, _ = at_shrine(make_bench, "war_idol")
    bench.until(lambda: any(each.data.get("elite") for each in bench.room.entities()))
    assert bench.room.locked and not bench.room.waypoint
    win_fight(bench)
    bench.step(2)
    assert {each.owner for each in gear_in(bench.room)} == set(bench.players)


def test_a_whirlpool_draws_in_and_slows(arena):
    pool = arena.spawn("base:whirlpool", 14)
    arena.step(120)
    assert arena.player.distance_to(pool) < 6 and arena.player.has("base:soaked")
    pool.remove()
    arena.wait(1)
    arena.player.apply("base:soaked")
    arena.hold(arena.player, Input(move_y=1))
    assert 0 < speed(arena, arena.player) < 60


def test_a_vent_spouts_only_in_a_fight(arena):
    arena.spawn("base:flame_vent", 40)
    arena.step(400)
    assert not lost(arena.player) and not arena.shots()
    arena.room.locked = True
    arena.until(lambda: lost(arena.player), 400 / 60)


def test_a_rune_drops_an_icicle_that_can_be_dodged_and_hits_foes_too(arena):
    arena.spawn("base:frost_rune", 10)
    arena.until(lambda: things(arena, "base:icicle"))
    foe = arena.spawn("test:dummy")
    play(arena, 70, move_x=-1)
    assert lost(foe) and not lost(arena.player)


def test_powder_barrels_set_each_other_off(arena):
    barrels = [arena.spawn("base:powder_barrel", 64 + 16 * index) for index in range(3)]
    foe = arena.spawn("test:dummy", 116)
    barrels[0].kill()
    arena.step(180)
    assert lost(foe) and not any(each.alive for each in barrels)


def test_the_first_room_teaches_with_signs_a_dummy_and_a_gift(make_bench):
    bench = crawl(make_bench)
    signs = {sign.control for each in bench.room.entities() if (sign := each.get(api.Sign))}
    assert signs >= {"move", "use", "dash", "ability", "interact"}
    (dummy := find(bench.room, "base:training_dummy")).damage(500, source=bench.player)
    bench.step(40)
    (gift,) = gear_in(bench.room)
    use(bench, gift, bench.player)
    assert not lost(dummy) and bench.player.slots[3].id == "base:bomb"


def test_travel_is_only_between_calm_rooms_that_one_has_found(make_bench):
    def arrives(player, goal):
        bench.travel(player, goal)
        bench.step(2)
        return player.room is goal

    bench = crawl(make_bench, TWO)
    (player, friend), start, room = bench.players, bench.room, bench.visit("fight")
    assert not arrives(player, start) and player.room is room
    win_fight(bench)
    room.locked = True
    assert not arrives(player, start) and player.room is room
    room.locked = False
    assert not arrives(friend, room) and friend.room is start
    assert arrives(player, start) and arrives(player, room)
