"""Secret rooms, shrines, hazards, the first room's lessons, and travel."""

import pytest

from support.claims import lost, shots, things
from support.crawls import TWO, crawl, find, gear_in, use
from torchfall import api
from torchfall.protocol.controls import Button
from torchfall.server import observe


@pytest.mark.parametrize("side", api.Side)
@pytest.mark.parametrize("hero", ["base:knight", "base:ranger", "base:tinker"])
def test_a_secret_door_is_off_the_map_until_its_crack_is_broken(registry, side, hero):
    game, (x, y) = crawl(registry, (hero,)), side.step
    plans = [
        api.RoomPlan(0, 0, "bare", int(side)),
        api.RoomPlan(x, y, "secret", int(side.opposite)),
    ]
    game.world.open_floor(1, plans)
    game.run()
    game.player.move_to(*game.room.doors[0].point(3))
    way = {"move_x": 100 * x, "move_y": 100 * y, "aim_x": 50 * x, "aim_y": 50 * y}
    game.run(90, **way)
    assert game.room.plan.type == "bare" and observe.minimap(game.player).rooms[0].doors == 0
    game.until(lambda: game.room.plan.type == "secret", 240, buttons=Button.HOLD, **way)
    assert observe.minimap(game.player).rooms[0].doors == side
    use(game, find(game.room, "base:chest"), game.player)
    assert [each.definition.rarity > 1 for each in gear_in(game.room)] == [True]


def at_shrine(registry, name, seed=1):
    game = crawl(registry, TWO, seed=seed)
    game.world.open_floor(1, [api.RoomPlan(0, 0, "bare", 0)])
    game.player.coins, shrine = 20, game.spawn(f"base:{name}", 0, 48)
    for _ in range(2):
        game.world.emit(api.Interacted(game.player, shrine))
        game.run(2)
    return game, shrine


def test_the_altar_takes_health_for_a_weapon_once_from_each(registry):
    game, altar = at_shrine(registry, "blood_altar")
    assert game.player.max_health == 105 and altar.get(api.Interactive).verb
    use(game, altar, game.players[1])
    assert game.players[1].max_health == 85 and not altar.get(api.Interactive).verb
    assert [each.definition.rarity > 1 for each in gear_in(game.room)] == [True, True]


def test_the_fonts_curse_lasts_for_the_floor_and_its_gift_for_good(registry):
    game, _ = at_shrine(registry, "cursed_font")
    game.player.kill()
    game.player.revive(145)
    game.run(60)
    assert game.player.row.vulnerability == 1.5 * game.player.vulnerability
    game.world.open_floor(2)
    game.run()
    assert (game.player.health, game.player.has("base:cursed")) == (145, False)


def test_a_wish_is_paid_for_and_may_come_to_nothing(registry):
    games = [at_shrine(registry, "wishing_well", seed)[0] for seed in range(8)]
    assert {(game.player.coins, len(gear_in(game.room))) for game in games} == {(5, 0), (5, 1)}


def test_the_idols_fight_has_elites_and_an_item_for_each(registry):
    game, _ = at_shrine(registry, "war_idol")
    game.until(lambda: any(each.data.get("elite") for each in game.room.entities()))
    assert game.room.locked and not game.room.waypoint
    game.win_fight()
    game.run(2)
    assert {each.owner for each in gear_in(game.room)} == set(game.players)


def test_a_whirlpool_draws_in_and_slows(arena):
    pool = arena.spawn("base:whirlpool", 14)
    arena.run(120)
    assert arena.player.distance_to(pool) < 6 and arena.player.row.speed < 60


def test_a_vent_spouts_only_in_a_fight(arena):
    arena.spawn("base:flame_vent", 40)
    arena.run(400)
    assert not lost(arena.player) and not len(shots(arena))
    arena.room.locked = True
    arena.until(lambda: lost(arena.player), 400)


def test_a_rune_drops_an_icicle_that_can_be_dodged_and_hits_foes_too(arena):
    arena.spawn("base:frost_rune", 10)
    arena.until(lambda: things(arena, "base:icicle"))
    foe = arena.spawn("test:dummy")
    arena.run(70, move_x=-100)
    assert lost(foe) and not lost(arena.player)


def test_powder_barrels_set_each_other_off(arena):
    barrels = [arena.spawn("base:powder_barrel", 64 + 16 * index) for index in range(3)]
    foe = arena.spawn("test:dummy", 116)
    barrels[0].kill()
    arena.run(180)
    assert lost(foe) and not any(each.alive for each in barrels)


def test_the_first_room_teaches_with_signs_a_dummy_and_a_gift(registry):
    game = crawl(registry)
    signs = {sign.control for each in game.room.entities() if (sign := each.get(api.Sign))}
    assert signs >= {"move", "use", "dash", "ability", "interact"}
    (dummy := find(game.room, "base:training_dummy")).damage(500, source=game.player)
    game.run(40)
    (gift,) = gear_in(game.room)
    use(game, gift, game.player)
    assert not lost(dummy) and game.player.slots[3].id == "base:bomb"


def test_travel_is_only_between_calm_rooms_that_one_has_found(registry):
    game = crawl(registry, TWO)
    start, friend, room = game.room, game.players[1], game.visit("fight")
    game.player.travel(start.plan.x, start.plan.y)
    assert game.room is room
    game.win_fight()
    room.locked = True
    game.player.travel(start.plan.x, start.plan.y)
    assert game.room is room
    room.locked = False
    friend.travel(room.plan.x, room.plan.y)
    assert friend.room is start
    for goal in (start, room):
        game.player.travel(goal.plan.x, goal.plan.y)
        game.run(2)
        assert game.room is goal
