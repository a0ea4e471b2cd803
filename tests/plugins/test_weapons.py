"""Every weapon does what its description says. Each is in the second slot, and aimed east."""

import pytest

from support.benches import play
from support.claims import Claims, lost
from torchfall import api

claims = Claims()


def dummies(arena, *places):
    return [arena.spawn("test:dummy", *place) for place in places]


def attack(arena, ticks=40, held=0, aim=100):
    play(arena, 1 + held, use=True, slot=2, reach=aim)
    play(arena, ticks, slot=2, reach=aim)


def harm(arena, *places, **how):
    """What one attack does to a dummy in each place."""
    targets = dummies(arena, *places)
    attack(arena, **how)
    taken = [lost(each) for each in targets]
    for each in targets:
        each.remove()
    return taken


@claims("sword")
def _(arena, damage):
    assert harm(arena, (16, 20), (16, -20), (-26, 0)) == [damage, damage, 0]


@claims("spear")
def _(arena, damage):
    assert harm(arena, (22, 0), (48, 0), (16, 24)) == [damage, damage, 0]


@claims("hammer")
def _(arena, damage):
    (foe,) = dummies(arena, (24, 0))
    attack(arena)
    assert (lost(foe), foe.has("base:dazed")) == (damage, True) and arena.player.distance_to(
        foe
    ) > 48


@claims("dagger")
def _(arena, damage):
    arena.player.energy = 0
    assert harm(arena, (16, 0), (36, 0), held=15, ticks=15)[1] == 0 and arena.player.energy > 15


@claims("flail")
def _(arena, damage):
    assert harm(arena, (26, 0), (0, 26), (-26, 0), (0, -26)) == [damage] * 4


@claims("rapier")
def _(arena, damage):
    start = arena.player.x
    assert harm(arena, (44, 0)) == [damage] and arena.player.x > start + 15


@claims("whip")
def _(arena, damage):
    assert harm(arena, (24, 0), (58, 0)) == [damage, 2 * damage]


@claims("scythe")
def _(arena, damage):
    ripe, green = dummies(arena, (24, 10), (24, -10))
    boss = arena.spawn("base:sexton", 30)
    boss.behave(None)
    ripe.health, green.health, boss.health = 330, 340, 100
    attack(arena)
    assert (ripe.alive, green.health, boss.health) == (False, 340 - damage, 100 - damage)


@claims("greatsword")
def _(arena, damage):
    near, far = harm(arena, (24, 0), (110, 0))
    assert near < damage / 3 and far == 0
    near, far = harm(arena, (24, 0), (110, 0), held=40)
    assert near > damage and far > 0


@claims("mirror_blade")
def _(arena, damage):
    (foe,) = dummies(arena, (70, 0))
    foe.shoot("base:bolt", 180)
    play(arena, 24, slot=2)
    attack(arena)
    assert lost(arena.player) == 0 and lost(foe) > 0


@claims("bow")
def _(arena, damage):
    assert harm(arena, (150, 0), (180, 0)) == [damage, 0]


@claims("crossbow")
def _(arena, damage):
    assert harm(arena, *((30 * n, 0) for n in range(1, 6))) == [damage] * 4 + [0]


@claims("blunderbuss")
def _(arena, damage):
    start = arena.player.x
    assert harm(arena, (140, 0)) == [0] and arena.player.x < start - 10
    assert harm(arena, (20, 0)) == [6 * damage]


@claims("boomerang")
def _(arena, damage):
    assert harm(arena, (60, 0), ticks=66) == [2 * damage] and not arena.shots()


@claims("blowpipe")
def _(arena, damage):
    victim, beside, apart = dummies(arena, (60, 0), (60, 30), (60, 90))
    victim.health = damage + 8
    attack(arena, 90)
    assert not victim.alive and beside.has("base:poisoned") and not apart.has("base:poisoned")


@claims("harpoon")
def _(arena, damage):
    (foe,) = dummies(arena, (100, 0))
    attack(arena)
    assert arena.player.distance_to(foe) < 70 and foe.has("base:dazed") and lost(foe) == damage


@claims("longbow")
def _(arena, damage):
    assert harm(arena, *((30 * n, 0) for n in range(1, 7)), held=40) == [damage] * 6
    assert harm(arena, (60, 0))[0] < damage / 3


@claims("bombard")
def _(arena, damage):
    assert harm(arena, (40, 0), (110, 10), (110, -10), ticks=50, aim=110) == [0, damage, damage]


@claims("fire_staff")
def _(arena, damage):
    foe, beside = dummies(arena, (60, 0), (56, 18))
    attack(arena)
    assert foe.has("base:burning") and lost(beside) > 0


@claims("frost_wand")
def _(arena, damage):
    arena.player.move_to(arena.room.width - 70, 60)
    (behind,) = dummies(arena, (-40, 0))
    attack(arena)
    assert lost(behind) == damage and behind.has("base:chilled")


@claims("arc_coil")
def _(arena, damage):
    assert harm(arena, (60, 0), (90, 35), (90, 80), (90, 125)) == [damage] * 3 + [0]


@claims("dragon_horn")
def _(arena, damage):
    near, next_, far = dummies(arena, (24, 0), (46, 8), (110, 0))
    attack(arena, held=11)
    assert near.has("base:burning") and next_.has("base:burning") and not lost(far)


@claims("wisp_staff")
def _(arena, damage):
    assert harm(arena, (20, 90), ticks=100) == [2 * damage]


@claims("sun_lens")
def _(arena, damage):
    assert harm(arena, (40, 0), (140, 0), (80, 30), held=24) == [5 * damage, 5 * damage, 0]


def test_every_weapon_has_its_claim(bench):
    assert claims.keys() == {each.id for each in bench.game.content(api.Weapon)}
    assert len(claims) >= 24


@pytest.mark.parametrize("name", claims)
def test_a_weapon_does_what_it_says(arena, name):
    arena.player.give(name)
    claims[name](arena, arena.game.find(api.Weapon, name).damage)


def test_switching_away_gives_up_a_charge(arena):
    arena.player.give("base:longbow")
    play(arena, 20, use=True, slot=2)
    assert 0.4 < arena.player.charge < 0.6
    play(arena, 2, slot=1)
    play(arena, 2, slot=2)
    assert (arena.player.charge, len(arena.shots()), arena.player.energy) == (0, 0, 60)
