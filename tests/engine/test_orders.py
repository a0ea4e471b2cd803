import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.worlds import Arena
from torchfall import api
from torchfall.engine.floors import room_at


def obey(arena, make_order, dx=100, dy=0):
    """Has a dummy carry out one order. Returns it, and what the order's `yield` gave."""
    results = []

    def behaviour(self):
        results.append((yield make_order(self)))

    enemy = arena.spawn("test:dummy", dx, dy)
    enemy.behave(behaviour)
    arena.until(lambda: results)
    return enemy, results[0]


def divided(layout):
    x, _ = layout.centre
    layout.paint("wall", api.line((x + 3, 4), (x + 3, layout.height)))


def test_the_shortest_definition_chases_and_hurts():
    arena = Arena(api.Enemy("plain", sprite="base:slime", health=5, speed=60))
    arena.spawn("test:plain", 100, 40)
    arena.until(lambda: arena.player.health < arena.player.max_health, 200)


def test_a_chase_goes_around_a_wall_and_says_that_it_arrived():
    arena = Arena(paint=divided)
    enemy, arrived = obey(arena, lambda self: self.chase(within=20))
    assert arrived and 19 < enemy.distance_to(arena.player) <= 20


def test_an_order_that_runs_out_of_time_says_so(arena):
    enemy, arrived = obey(arena, lambda self: self.chase(0.5, within=5))
    assert not arrived and enemy.distance_to(arena.player) == pytest.approx(80)


def test_walkers_each_reach_their_own_point():
    ghost = api.Enemy("ghost", sprite="base:bat", touch_damage=0, components=(api.Collider(),))
    arena = Arena(ghost, paint=divided)
    goals = {}
    for index in range(30):
        walker, goal = arena.spawn("test:ghost", 120), (60 + index % 6 * 32, 60 + index // 6 * 32)
        walker.behave(lambda self, goal=goal: (yield self.walk_to(*goal, pace=3)))
        goals[walker] = goal
    arena.run(420)
    assert all(math.dist((walker.x, walker.y), goal) < 1 for walker, goal in goals.items())


def test_a_flyer_crosses_a_pit_that_a_walker_goes_around():
    def moat(layout):
        layout.paint("pit", api.rectangle(layout.centre[0] + 2, 4, 2, 13))

    kinds = [
        api.Enemy(name, sprite="base:bat", flying=name == "flyer") for name in ("flyer", "walker")
    ]
    arena = Arena(*kinds, paint=moat)
    flyer, walker = arena.spawn("test:flyer", 90), arena.spawn("test:walker", 90, 20)
    arena.run(130)
    assert flyer.distance_to(arena.player) < 20 < 60 < walker.distance_to(arena.player)


def test_fleeing_circling_and_rushing(arena):
    enemy, away = obey(arena, lambda self: self.flee(5, beyond=120), dx=40)
    assert away and enemy.distance_to(arena.player) == pytest.approx(120, abs=1)
    enemy, _ = obey(arena, lambda self: self.circle(2, radius=50), dx=50)
    assert enemy.distance_to(arena.player) == pytest.approx(50, abs=1)
    assert arena.player.angle_to(enemy) == pytest.approx(math.degrees(80 / 50), abs=3)
    enemy, met_wall = obey(arena, lambda self: self.rush(90, 300, 5))
    assert met_wall and enemy.y == pytest.approx(arena.room.height - 32 - 4)


@settings(max_examples=12)
@given(st.sampled_from(["chase", "flee", "circle", "telegraph"]), st.integers(1, 5))
def test_enemies_exactly_on_their_target_make_no_nan(order, count):
    arena = Arena(
        api.Enemy(
            "biter", sprite="base:bat", behaviour=lambda self: (yield getattr(self, order)(1))
        )
    )
    for _ in range(count):
        arena.spawn("test:biter").shoot("base:bolt", 0, speed=0)
    arena.room.blast(arena.player.x, arena.player.y, 10, 1, source=arena.player)
    arena.run(30)
    for table in (arena.world.bodies.used, arena.world.shots.table.used):
        assert all(np.isfinite(table[column]).all() for column in table.dtype.names)
    assert arena.world.faults.all == []


def test_a_crowd_on_one_point_spreads_out(arena):
    crowd = [arena.spawn("test:dummy", 80) for _ in range(8)]
    arena.run(120)
    assert min(a.distance_to(b) for a in crowd for b in crowd if a is not b) > 8


def test_nothing_attacks_from_off_screen():
    def snipe(self):
        self.shoot("base:bolt", self.angle_to_player())
        yield self.telegraph(0.1)
        self.shoot("base:bolt", self.angle_to_player())

    arena = Arena(api.Enemy("sniper", sprite="base:bat", speed=200, behaviour=snipe), size=(61, 21))
    sniper = arena.spawn("test:sniper", 400)
    arena.until(lambda: arena.world.shots.table.count)
    assert sniper.distance_to(arena.player) < 240 - 30


def test_an_empty_room_sleeps_and_wakes_when_entered(arena):
    first, other = arena.room, room_at(arena.world, arena.world.layout.plans[1, 0])
    skeleton = other.spawn("base:skeleton", 400, 100)
    arena.run(60)
    assert (skeleton.x, skeleton.y) == (400, 100)
    arena.until(lambda: arena.room is not first, move_x=100)
    arena.run(60)
    assert arena.room is other and skeleton.x < 400


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda self: 1 / 0, "ZeroDivisionError"),
        (lambda self: self.shoot("base:blot", 0), "did you mean 'base:bolt'"),
        (lambda self: self.rush(math.nan, 10, 1), "must be a number"),
        (lambda self: 2.0, "must yield an order"),
    ],
)
def test_a_faulty_behaviour_stops_alone_and_is_named_once(mistake, message):
    def faulty(self):
        yield mistake(self)

    arena = Arena(api.Enemy("faulty", sprite="base:bat", behaviour=faulty))
    for _ in range(3):
        arena.spawn("test:faulty", 60)
    healthy = arena.spawn("base:skeleton", -100)
    arena.run(30)
    (fault,) = arena.world.faults.all
    assert fault.where.startswith("test_orders.py:") and message in fault.message
    assert healthy.distance_to(arena.player) < 90
