"""Whatever repeats keeps its rate, though its period is no whole number of ticks."""

import pytest

from support.claims import lost, things
from support.worlds import Arena
from torchfall import api
from torchfall.protocol.controls import Button

SECONDS = 6


@pytest.mark.parametrize("period", [0.004, 0.01, 0.025, 0.04, 0.125, 0.31, 1.5])
def test_a_timer_rings_on_the_ticks_nearest_to_its_times(arena, period):
    arena.run(7)
    start, times = arena.world.time, []
    arena.world.every(period, lambda: times.append(arena.world.time - start))
    arena.run(SECONDS * 60)
    assert len(times) == pytest.approx(SECONDS / period, abs=max(1, 1 / 120 / period))
    exact = [max(1 / 60, period * turn) for turn in range(1, len(times) + 1)]
    assert times == pytest.approx(exact, abs=1 / 119)


@pytest.mark.parametrize(("period", "calls"), [(0, 60), (1e-12, 1008)])
def test_no_period_means_every_tick_and_a_tiny_one_is_bounded(arena, period, calls):
    rung = []
    arena.world.every(period, lambda: rung.append(True))
    arena.run(60)
    assert len(rung) == calls


def test_a_timer_that_cancels_itself_has_no_further_turn_in_that_tick(arena):
    rung = []
    timer = arena.world.every(0.002, lambda: (rung.append(True), timer.cancel()))
    arena.run(3)
    assert rung == [True]


@pytest.mark.parametrize("interval", [0.01, 0.025, 0.125])
def test_a_system_keeps_its_rate(interval):
    turns = []
    system = api.System(
        "count", component=api.Sign, run=lambda *_: turns.append(True), interval=interval
    )
    arena = Arena(system)
    arena.spawn("base:move_lesson")
    arena.run(SECONDS * 60)
    assert len(turns) == pytest.approx(SECONDS / interval, abs=1)


@pytest.mark.parametrize("period", [0.05, 0.15, 0.25, 0.3])
def test_a_spawner_and_a_shooter_keep_their_rates(arena, period):
    arena.spawn("base:bones").add((api.Spawner(thing="base:rug", interval=period, count=999),))
    shooter = api.Shooter(projectile="base:sentry_shot", cooldown=period, damage=1)
    arena.spawn("base:bones", 20).add((api.Sensor(mask=api.Layer.ENEMY), shooter))
    dummy = arena.spawn("test:dummy", 50)
    dummy.add((api.Collider(mass=1e6),))
    arena.run(SECONDS * 60)
    assert len(things(arena, "base:rug")) == round(SECONDS / period)
    assert lost(dummy) + arena.world.shots.table.count == round(SECONDS / period)


def test_a_shooter_saves_up_no_shots_while_it_has_no_target(arena):
    shooter = api.Shooter(projectile="base:sentry_shot", cooldown=0.15)
    arena.spawn("base:bones").add((api.Sensor(mask=api.Layer.ENEMY), shooter))
    arena.run(120)
    arena.spawn("test:dummy", 90)
    arena.run(12)
    assert arena.world.shots.table.count == 1


@pytest.mark.parametrize("cooldown", [0.025, 0.04, 0.125])
def test_a_held_weapon_keeps_its_rate(cooldown):
    arena = Arena(api.Weapon("quick", sprite="base:sword", cooldown=cooldown))
    arena.player.give("test:quick")
    used = arena.record(api.Used)
    arena.run(SECONDS * 60, buttons=Button.HOLD, slot=1)
    assert len(used) == round(SECONDS / cooldown)


@pytest.mark.parametrize("seconds", [0.3, 1, 1.2])
def test_a_status_effect_deals_its_damage_for_all_of_its_time(seconds):
    arena = Arena(api.StatusEffect("sting", seconds=seconds, damage_per_second=10))
    dummy = arena.spawn("test:dummy", 50)
    dummy.apply("test:sting")
    arena.run(120)
    assert lost(dummy) == pytest.approx(10 * seconds)
