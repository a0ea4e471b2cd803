import pytest

from support.worlds import Arena
from torchfall import api
from torchfall.errors import Mistake
from torchfall.protocol.controls import Button


class Chime(api.Event):
    count: int


def test_a_removed_entity_can_be_read_and_harms_nobody(arena):
    gone = arena.spawn("test:dummy", 40)
    place = gone.x, gone.y
    gone.remove()
    heir = arena.spawn("test:dummy", -40)
    assert heir.slot == gone.slot and not gone.alive and (gone.x, gone.y) == place
    gone.health, gone.speed = 1, 500
    gone.damage(50)
    gone.push(0, 900)
    gone.move_to(60, 60)
    gone.shoot("base:bolt", 0)
    gone.apply("base:burning")
    gone.attach(heir)
    gone.kill()
    arena.run(20)
    assert (heir.alive, heir.health, heir.x) == (True, 1000, arena.player.x - 40)
    assert (arena.world.kills, arena.world.shots.table.count, heir.children) == (0, 0, [])


def test_children_follow_through_doors_and_go_with_their_parent(arena):
    lamp, moth, first = arena.spawn("base:torch"), arena.spawn("base:candles"), arena.room
    moth.attach(lamp, y=5)
    lamp.attach(arena.player, 3, 10)
    with pytest.raises(Mistake):
        lamp.attach(moth)
    arena.until(lambda: arena.room is not first, move_x=100)
    arena.run(5, move_y=100)
    assert moth.room is arena.room
    assert (moth.x, moth.y) == pytest.approx((arena.player.x + 3, arena.player.y + 15))
    lamp.remove()
    assert not moth.alive


def test_no_handler_runs_inside_another_call(arena):
    order = []

    def ring(event):
        order.append(f"begin {event.count}")
        if event.count < 2:
            arena.world.emit(Chime(event.count + 1))
        order.append(f"end {event.count}")

    arena.world.on(Chime, ring)
    arena.world.emit(Chime(1))
    assert order == []
    arena.run()
    assert order == ["begin 1", "end 1", "begin 2", "end 2"]
    arena.world.off(Chime, ring)
    arena.world.emit(Chime(1))
    arena.run()
    assert len(order) == 4


def test_a_handler_that_feeds_itself_is_stopped(arena):
    arena.world.on(Chime, arena.world.emit)
    arena.world.emit(Chime(0))
    arena.run(2)
    assert "events in one tick" in arena.world.faults.all[0].message


def test_timers(arena):
    rung = []
    arena.world.after(0.5, lambda: rung.append(("once", arena.world.tick)))
    repeating = arena.world.every(0.2, lambda: rung.append(("again", arena.world.tick)))
    arena.run(30)
    repeating.cancel()
    arena.run(60)
    assert rung == [("again", 12), ("again", 24), ("once", 30)]


def test_a_turret_is_a_sensor_and_a_shooter_with_no_code():
    parts = (
        api.Sensor(reach=80, mask=api.Layer.ENEMY),
        api.Shooter(projectile="base:arrow", cooldown=0.5),
    )
    arena = Arena(api.Prop("turret", sprite="base:statue", components=parts))
    arena.spawn("test:turret", -20)
    near, far = arena.spawn("test:dummy", 20), arena.spawn("test:dummy", -150)
    arena.run(105)
    assert (near.health, far.health) == (970, 1000)


def test_a_spawner_spawns_until_its_lifetime_ends():
    parts = api.Spawner(thing="dummy", interval=0.5, count=9), api.Lifetime(seconds=1.6)
    arena = Arena(api.Prop("nest", sprite="base:pot", components=parts))
    nest = arena.spawn("test:nest", 60)
    arena.run(200)
    assert len(arena.room.entities(api.Layer.ENEMY)) == 3 and not nest.alive


def test_queries(arena):
    near, far, (x, y) = (
        arena.spawn("test:dummy", 40),
        arena.spawn("test:dummy", 90),
        arena.room.centre,
    )
    assert arena.room.near(x, y, 100, api.Layer.ENEMY) == [near, far]
    assert arena.room.near(far.x + 2, far.y, 0) == [far]
    assert arena.room.ray(x, y, 0, 500, api.Layer.ENEMY | api.Layer.WALL) == (
        pytest.approx(34),
        near,
    )
    assert arena.room.ray(x, y, 90, 500) == (pytest.approx(136, abs=0.1), None)
    arena.room.set_tile(x + 64, y, "base:crypt_wall")
    assert arena.room.tile_at(x + 64, y) == "base:crypt_wall"
    assert arena.player.sees(near) and not arena.player.sees(far)


def test_a_crate_blocks_until_it_is_broken(arena):
    start, crate = arena.player.x, arena.spawn("base:crate", 32)
    arena.run(60, move_x=100)
    assert arena.player.x == pytest.approx(start + 18)
    arena.run(60, move_x=100, buttons=Button.HOLD)
    assert not crate.alive and arena.player.x > start + 60


def test_taking_swapping_and_dropping_gear(arena):
    def carried():
        return [gear and gear.id.removeprefix("base:") for gear in arena.player.slots]

    for name in ("bow", "hammer"):
        arena.spawn(f"base:{name}", 10)
        arena.run(slot=1)
        arena.run(buttons=Button.INTERACT, slot=1)
    assert carried() == ["sword", "hammer", "potion", None]
    arena.run(buttons=Button.DROP, slot=2)
    assert carried() == ["sword", "hammer", None, None]
    lying = {each.definition.id for each in arena.room.entities(api.Layer.PICKUP)}
    assert lying == {"base:bow", "base:potion"}


def test_a_ware_is_sold_at_its_filtered_price_and_only_for_coins(arena):
    arena.world.on(api.Price, lambda event: setattr(event, "amount", event.amount - 5))
    ware = arena.spawn("base:bow", 10)
    ware.price, arena.player.coins = 30, 24
    arena.run(3, buttons=Button.INTERACT)
    assert ware.alive
    arena.player.coins = 26
    arena.run(buttons=Button.INTERACT)
    assert (ware.alive, arena.player.coins, arena.player.slots[1].id) == (False, 1, "base:bow")


def test_two_players_buying_one_item_on_one_tick_get_one():
    arena = Arena(heroes=("base:knight",) * 2)
    arena.spawn("base:bow").price = 10
    for player in arena.players:
        player.coins = 10
    arena.run(2)
    arena.run(players=arena.players, buttons=Button.INTERACT)
    assert sorted((p.coins, bool(p.slots[1])) for p in arena.players) == [(0, True), (10, False)]


def test_coins_fly_to_a_player_and_pay_everyone_while_hearts_wait_for_the_hurt():
    arena = Arena(heroes=("base:knight",) * 2)
    arena.world.on(api.Loot, lambda event: setattr(event, "count", event.count * 3))
    arena.room.drop("base:coin", arena.player.x + 20, arena.player.y)
    heart = arena.spawn("base:heart", 5)
    arena.run(120)
    assert [player.coins for player in arena.players] == [3, 3] and heart.alive
    arena.player.health = 50
    arena.run(10)
    assert arena.player.health == 65
