"""A shield soaks damage, recharges, and is on the HUD."""

import pytest

from torchfall.api import Damaged, RechargingShield


def test_it_soaks_damage_until_it_is_used_up(bench):
    foe = bench.spawn("base:skeleton", 200)
    foe.add((RechargingShield(strength=10),))
    hits = bench.record(Damaged)
    for amount in (4, 4, 4):
        foe.damage(amount)
    bench.step()
    assert [hit.amount for hit in hits] == [0, 0, 2] and foe.health == foe.max_health - 2


def test_hits_that_a_player_is_spared_cost_it_nothing(bench):
    bench.player.add((RechargingShield(strength=20),))
    for _ in range(3):
        bench.player.damage(5)
        bench.player.damage(5)
        bench.step()
    assert bench.player.get(RechargingShield).soaked == 5
    assert bench.player.health == bench.player.max_health


def test_it_recharges_once_its_delay_is_over(bench):
    bench.player.add((RechargingShield(strength=20, delay=2, rate=5),))
    shield = bench.player.get(RechargingShield)
    bench.player.damage(25)
    bench.wait(2)
    assert (shield.soaked, bench.player.max_health - bench.player.health) == (20, 5)
    bench.wait(2)
    assert shield.soaked == pytest.approx(10, abs=0.1)
    bench.wait(3)
    assert shield.soaked == 0
