"""The enemies of the garden, archive and abyss do what their descriptions say."""

import pytest

from support.benches import dealt, play, seconds_until, speed
from support.claims import Claims, lost, things
from support.foes import await_hit, await_pose, await_shots, await_things, speed_of_attack
from torchfall import api
from torchfall_bestiary import torchfall_enemies

claims = Claims()


@claims("hedge_stag")
def _(arena, foe):
    dealt(arena, foe)
    arena.wait(1.8)
    assert lost(foe) == 10
    await_hit(arena, arena.player)
    assert speed(arena, arena.player) > 200
    arena.until(lambda: not lost(foe), 8)


@claims("mantis")
def _(arena, foe):
    await_pose(arena, foe, "guard")
    assert speed_of_attack(arena, foe) == 0
    await_pose(arena, foe, "guard")
    assert not dealt(arena, foe) and speed_of_attack(arena, foe) > 4 * foe.speed
    assert dealt(arena, foe)


@claims("hornet")
def _(arena, foe):
    (mark,) = await_things(arena, "base:thorn_mark")
    assert abs(foe.y - mark.y) > 5
    play(arena, 30, move_x=-1)
    await_pose(arena, foe, "stuck")
    arena.wait(1.5)
    assert foe.distance_to(mark) < 4


@claims("sower")
def _(arena, foe):
    hedge = sorted(arena.player.angle_to(each) for each in await_things(arena, "base:sown_briar"))
    gaps = sorted((b - a) % 360 for a, b in zip(hedge, [*hedge[1:], hedge[0]], strict=True))
    assert len(hedge) == 5 and gaps[-1] > 100 and gaps[-2] < 60


@claims("blowball")
def _(arena, foe):
    assert len(await_shots(arena, "base:fluff")) == 1
    dealt(arena, foe)
    arena.until(lambda: len(arena.shots()) >= 6, 2.5)


@claims("mandrake")
def _(arena, foe):
    await_things(arena, "base:scream_mark")
    dealt(arena, foe)
    arena.player.invulnerable = False
    arena.wait(1.5)
    assert not lost(arena.player) and not things(arena, "base:scream_mark")
    arena.until(lambda: arena.player.has("base:reeling"))


@claims("tin_sentry")
def _(arena, foe):
    warnings = []
    for _ in range(4):
        await_pose(arena, foe, "windup")
        warnings.append(seconds_until(arena, lambda: arena.animation(foe) == "attack"))
    assert warnings == sorted(set(warnings), reverse=True) and dealt(arena, foe) == 10
    await_pose(arena, foe, "winding")
    assert dealt(arena, foe) == 20


@claims("armillary")
def _(arena, foe):
    (weight,) = await_things(arena, "base:armillary_weight")
    arena.wait(1)
    first = foe.angle_to(weight)
    arena.wait(0.5)
    assert 36 < foe.distance_to(weight) < 46 and api.turn(first, foe.angle_to(weight)) > 90
    foe.kill()
    arena.step(6)
    assert not weight.alive


@claims("grimoire")
def _(arena, foe):
    assert speed_of_attack(arena, foe) > 3 * foe.speed
    await_pose(arena, foe, "open")
    foe.move_to(arena.player.x + 58, arena.player.y)
    arena.player.shoot("base:arrow", arena.player.angle_to(foe), count=3, spread=6)
    assert len(await_shots(arena, "base:rune")) == 3 and not lost(foe)


@claims("paper_crane")
def _(arena, foe):
    assert all(abs(angle) > 90 for angle in await_shots(arena, "base:paper_dart"))
    start = foe.y
    arena.until(lambda: any(abs(angle) < 90 for angle in arena.shots()), 2.5)
    assert abs(foe.y - start) > 15


@claims("ink_scribe")
def _(arena, foe):
    arena.until(lambda: len(things(arena, "base:hanging_rune")) == 5)
    assert not arena.shots() and len(await_shots(arena, "base:rune")) == 1
    foe.kill()
    arena.until(lambda: not things(arena, "base:hanging_rune"))
    assert len(arena.shots()) <= 1


@claims("cuckoo")
def _(arena, foe):
    (dial,) = await_things(arena, "base:time_dial")
    play(arena, 60, move_y=1)
    assert dial.distance_to(arena.player) > 60
    arena.wait(1.1)
    assert dial.distance_to(arena.player) < 1 and things(arena, "base:ink_mark")


@claims("gloom_angler")
def _(arena, foe):
    await_pose(arena, foe, "cast")
    first = foe.distance_to(arena.player)
    arena.wait(0.5)
    assert (second := foe.distance_to(arena.player)) < first - 12
    play(arena, 30, move_x=-1)
    assert foe.distance_to(arena.player) > second + 5


@claims("glass_hulk")
def _(arena, foe):
    arena.step(5)
    whole = speed(arena, foe)
    foe.health *= 0.6
    assert len(await_shots(arena, "base:glass_shard")) == 10
    arena.wait(0.5)
    assert speed(arena, foe) > 1.4 * whole > 0


@claims("umbra")
def _(arena, foe):
    x, y = foe.x, foe.y
    arena.step(5)
    play(arena, 30, move_y=1)
    play(arena, 20, move_x=1)
    arena.step(20)
    assert foe.y < y - 25 and foe.x < x - 15
    await_shots(arena, "base:glass_shard")


@claims("stray_star")
def _(arena, foe):
    assert speed_of_attack(arena, foe) > 3 * foe.speed
    arena.until(lambda: foe.x < 50, 3)
    arena.until(lambda: foe.x > 200 and arena.animation(foe) == "attack", 2)
    await_pose(arena, foe, "dim")


@claims("gazer")
def _(arena, foe):
    (mark,) = await_things(arena, "base:ink_mark")
    assert not arena.shots() and mark.distance_to(arena.player) < 1
    await_pose(arena, foe, "cast")
    play(arena, 25, move_y=1)
    assert arena.shots("base:dead_star")


@claims("snuffer")
def _(arena, foe):
    arena.room.darkness, other = 0.25, arena.spawn("base:snuffer", -100)
    await_shots(arena, "base:stolen_flame")
    foe.kill()
    arena.wait(0.5)
    assert arena.room.darkness > 0.5
    other.remove()
    arena.wait(0.5)
    assert arena.room.darkness == 0.25 and not things(arena, "base:snuffed_wick")


def test_each_has_its_claim():
    here = (e for e in torchfall_enemies() if {"garden", "archive", "abyss"}.intersection(e.tags))
    assert claims.keys() == {f"base:{each.id}" for each in here if "boss" not in each.tags}


@pytest.mark.parametrize("name", claims)
def test_it_does_what_it_says(arena, name):
    arena.player.invulnerable = True
    claims[name](arena, arena.spawn(name, 100))
