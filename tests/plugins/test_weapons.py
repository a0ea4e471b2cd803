"""Every weapon does what its description says. Each is in the second slot, and aimed east."""

import pytest

from support.benches import play
from support.claims import Claims, lost, things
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


@claims("meat_cleaver")
def _(arena, damage):
    foes = dummies(arena, (20, 0), (46, 16), (90, 0))
    attack(arena, 10)
    assert [lost(each) for each in foes] == [damage, 0, 0]
    assert [each.has("base:bleeding") for each in foes] == [True, True, False]


@claims("quarterstaff")
def _(arena, damage):
    jab, spin = [damage, 0], [2 * damage, damage]
    assert [harm(arena, (26, 0), (-26, 0)) for _ in range(4)] == [jab, jab, spin, jab]


@claims("ferry_oar")
def _(arena, damage):
    (foe,) = dummies(arena, (26, 0))
    attack(arena)
    assert lost(foe) == damage and foe.has("base:wet") and arena.player.distance_to(foe) > 44
    gap, _ = arena.room.ray(arena.player.x, 60, 0, 1000)
    arena.player.move_to(arena.player.x + gap - 40, 60)
    assert harm(arena, (26, 0)) == [2 * damage]


@claims("moon_sabre")
def _(arena, damage):
    assert harm(arena, (24, 0)) == [damage]
    play(arena, dash=True, move_x=-1, slot=2)
    play(arena, 30, slot=2)
    assert [harm(arena, (24, 0), ticks=26) for _ in range(2)] == [[2 * damage], [damage]]


@claims("lodestone_maul")
def _(arena, damage):
    foe, beside = dummies(arena, (30, 0), (66, 14))
    apart = foe.distance_to(beside)
    attack(arena)
    assert lost(foe) == damage and foe.has("base:shocked") and foe.distance_to(beside) < apart - 5


@claims("glutton_axe")
def _(arena, damage):
    for kills, factor in ((0, 1), (10, 1.1), (60, 1.5)):
        for _ in range(kills):
            arena.spawn("test:dummy", 60).damage(5000, source=arena.player)
            play(arena, slot=2)
        assert harm(arena, (24, 0)) == [pytest.approx(damage * factor)]


@claims("pepperbox")
def _(arena, damage):
    assert [harm(arena, (24, 0), ticks=20) for _ in range(2)] == [[5 * damage], [damage]]
    play(arena, 45, slot=2)
    assert harm(arena, (24, 0)) == [3 * damage]


@claims("tar_sling")
def _(arena, damage):
    foes = dummies(arena, (60, 0), (56, 20), (60, 70))
    attack(arena)
    assert [each.has("base:oiled") for each in foes] == [True, True, False]


@claims("tide_conch")
def _(arena, damage):
    foes = dummies(arena, (24, 0), (64, 0), (104, 0), (140, 0))
    attack(arena, 60)
    assert [each.has("base:wet") for each in foes] == [True, True, True, False]
    assert damage <= lost(foes[0]) < lost(foes[1]) < lost(foes[2])


@claims("chakram")
def _(arena, damage):
    foes = dummies(arena, (-28, 0), (110, 0))
    attack(arena, 90)
    assert all(each.has("base:bleeding") and lost(each) >= damage for each in foes)


@claims("geode_cannon")
def _(arena, damage):
    (foe,) = dummies(arena, (60, 0))
    attack(arena, 1)
    arena.until(lambda: lost(foe))
    assert lost(foe) == damage and len(arena.shots()) == 5


@claims("thunder_javelin")
def _(arena, damage):
    foe, beside = dummies(arena, (80, 0), (76, 24))
    attack(arena, 50)
    assert (lost(foe), lost(beside)) == (damage + 22, 22) and beside.has("base:shocked")


@claims("gale_bellows")
def _(arena, damage):
    foes = dummies(arena, (44, 18), (44, -18), (-30, 0))
    foes[0].apply("base:oiled")
    attack(arena)
    assert [lost(each) for each in foes] == [damage, damage, 0]
    assert [each.has("base:oiled") for each in foes] == [True, True, False]


@claims("rain_stick")
def _(arena, damage):
    under, beside, before = dummies(arena, (100, 0), (100, 36), (30, 0))
    attack(arena, 16)
    assert (lost(under), lost(beside)) == (damage, 0) and under.has("base:wet")
    attack(arena, 70, held=130)
    assert beside.has("base:wet") and not lost(before)
    assert harm(arena, (100, -36)) == [0]


@claims("storm_stakes")
def _(arena, damage):
    first, between = dummies(arena, (30, 0), (70, 0))
    attack(arena, aim=30)
    assert (lost(first), lost(between)) == (damage, 0)
    attack(arena, aim=115)
    assert lost(between) == damage and between.has("base:shocked")
    attack(arena, 1, held=100)
    assert len(things(arena, "base:planted_stake")) == 3


@claims("poppet")
def _(arena, damage):
    foes = []
    for number in range(5):
        foes += dummies(arena, (60, 0))
        attack(arena, 24)
        foes[-1].move_to(arena.player.x - 60, arena.player.y - 50 + 25 * number)
    assert [lost(each) / damage for each in foes] == [2.5, 2.5, 2, 1.5, 1]
    assert [each.has("base:poppet_pinned") for each in foes] == [False] + [True] * 4


def test_every_weapon_has_its_claim(bench):
    assert claims.keys() == {each.id for each in bench.game.content(api.Weapon)}
    assert len(claims) >= 40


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
