"""Every boss does what its description says, has its lines, and asks what it asks of a party."""

import itertools

import pytest

from support.arena_plugin import stand_still
from support.benches import dealt, play, speed
from support.claims import Claims, lost, things
from support.foes import await_hit, await_pose, await_shots, await_things
from torchfall import api
from torchfall_bestiary import torchfall_enemies

claims = Claims()
BOSSES = [f"base:{each.id}" for each in torchfall_enemies() if "boss" in each.tags]


def friend_at(arena, dx, dy):
    friend = arena.join()
    friend.move_to(arena.player.x + dx, arena.player.y + dy)
    friend.invulnerable = True
    return friend


@claims("sexton")
def _(arena, foe):
    ring = await_shots(arena, "base:bolt")
    gaps = sorted((b - a) % 360 for a, b in zip(ring, [*ring[1:], ring[0]], strict=True))
    assert gaps[-1] > 55 and gaps[-2] < 12


@claims("bog_mother")
def _(arena, foe):
    arena.until(lambda: things(arena, "base:slam_mark"))
    (mark,) = things(arena, "base:slam_mark")
    play(arena, 30, move_x=-1)
    await_shots(arena, "base:spore")
    assert foe.distance_to(mark) < 4


@claims("ashen_king")
def _(arena, foe):
    assert len(await_shots(arena, "base:cinder")) >= 16 and arena.animation(foe) != "cast"
    arena.until(lambda: len(arena.shots("base:cinder")) > 35)


@claims("winter_queen")
def _(arena, foe):
    assert len(await_shots(arena, "base:snowflake")) == 18
    foe.health /= 2
    arena.until(lambda: things(arena, "base:ice_mark"))
    foe.health /= 2
    arena.until(lambda: foe.data["phase"] == 2)
    hits = arena.record(api.Damaged)
    arena.until(lambda: any(hit.source is foe and not arena.shots() for hit in hits))


@claims("widow")
def _(arena, foe):
    (cocoon,) = await_things(arena, "base:web_cocoon")
    for _ in range(2):
        assert cocoon.alive
        play(arena, use=True, reach=20)
        arena.step(35)
    assert not cocoon.alive
    friend = friend_at(arena, 0, 30)
    (cocoon,) = await_things(arena, "base:web_cocoon")
    arena.step(3)
    captive, other = sorted((arena.player, friend), key=cocoon.distance_to)
    assert captive.has("base:wrapped") and not other.has("base:wrapped")
    for cutter in (captive, captive, other, other):
        assert cocoon.alive
        cocoon.damage(1, source=cutter)
        arena.step(2)
    assert not cocoon.alive
    (cocoon,) = await_things(arena, "base:web_cocoon")
    arena.wait(3.5)
    assert await_hit(arena, min((captive, other), key=cocoon.distance_to)).damage_type == "poison"


@claims("gaoler")
def _(arena, foe):
    (stake,) = await_things(arena, "base:chain_stake")
    foe.behave(stand_still)
    arena.player.invulnerable = False
    arena.wait(2)
    assert not lost(arena.player)
    play(arena, 200, move_x=-1)
    assert lost(arena.player) and stake.distance_to(arena.player) < 200


@claims("rose_regent")
def _(arena, foe):
    friend_at(arena, 0, 30)
    cut, spared = await_things(arena, "base:rose_bud")
    assert cut.distance_to(spared) > 150
    foe.health -= 100
    foe.behave(stand_still)
    arena.player.move_to(spared.x - 25, spared.y)
    cut.damage(100, source=arena.player)
    arena.until(lambda: not spared.alive)
    assert not cut.alive and lost(foe) == pytest.approx(100 - 0.025 * foe.max_health)
    assert await_hit(arena, arena.player).cause == "base:petal"


@claims("crucible")
def _(arena, foe):
    assert len(await_things(arena, "base:slag_pool")) > 10
    await_things(arena, "base:quake_mark")
    assert dealt(arena, foe) == 10
    await_pose(arena, foe, "spent")
    assert dealt(arena, foe) == 15


@claims("curator")
def _(arena, foe):
    line = sorted(each.y for each in await_things(arena, "base:hanging_rune"))
    gaps = sorted(b - a for a, b in itertools.pairwise(line))
    assert gaps[-1] > 40 and gaps[-2] < 13
    near, far = friend_at(arena, 0, 0), friend_at(arena, 0, 0)
    assert len(await_things(arena, "base:wax_seal")) == 3
    arena.wait(2.4)
    arena.room.clear_shots(foe.x, foe.y, 1000)
    for player, x in (arena.player, 80), (near, 110), (far, 300):
        player.move_to(x, 60)
        player.invulnerable = False
    arena.wait(0.4)
    assert lost(arena.player) and lost(near) and not lost(far)


@claims("star_eater")
def _(arena, foe):
    await_pose(arena, foe, "windup")
    arena.player.move_to(foe.x - 110, foe.y)
    arena.room.clear_shots(foe.x, foe.y, 1000)
    assert await_hit(arena, arena.player).amount == 18
    arena.player.invulnerable, friend = True, friend_at(arena, 0, 0)
    await_pose(arena, foe, "windup")
    arena.player.move_to(foe.x - 110, foe.y)
    friend.move_to(foe.x - 50, foe.y)
    arena.until(lambda: arena.animation(foe) == "blinded", 2)
    assert dealt(arena, foe) == 15


@claims("lamplighter")
def _(arena, foe):
    assert len(await_things(arena, "base:keepers_lamp")) == 4 and dealt(arena, foe) == 10
    foe.health *= 0.6
    lamps = await_things(arena, "base:keepers_dark_lamp")
    arena.step(15)
    assert arena.room.darkness > 0.7 and dealt(arena, foe) == 5
    for lamp in lamps:
        arena.player.move_to(lamp.x, lamp.y)
        arena.step(15)
    assert arena.room.darkness == 0 and dealt(arena, foe) == 10
    foe.health *= 0.4
    await_things(arena, "base:fire_mark")
    await_things(arena, "base:keepers_dark_lamp")
    foe.kill()
    arena.step(20)
    assert arena.room.darkness == 0 and not things(arena, "base:keepers_dark_lamp")


def test_ten_are_drawn_and_one_is_hidden(bench):
    bosses = bench.game.content(api.Enemy, "boss")
    assert claims.keys() == {each.id for each in bosses} and len(bosses) == 11
    assert [(e.id, e.tags) for e in bosses if not e.weight] == [
        ("base:lamplighter", ("boss", "hidden"))
    ]


def test_the_gaoler_chains_friends_to_each_other(arena):
    arena.player.invulnerable, friend = True, friend_at(arena, 0, 30)
    foe = arena.spawn("base:gaoler", 100)
    (stake,) = await_things(arena, "base:chain_stake")
    for player in arena.player, friend:
        player.move_to(stake.x - 150, player.y)
    arena.step(10)
    assert speed(arena, friend) == 0
    friend.move_to(foe.x, friend.y)
    arena.step(10)
    assert speed(arena, friend) > 10 and speed(arena, arena.player) > 10


@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_speaks_as_it_rises_turns_and_falls(arena, name):
    arena.player.invulnerable, boss = True, arena.spawn(name, 100)

    def lines():
        start = f'{boss.definition.name}: "'
        return [line for line in arena.heard(arena.player).splitlines() if line.startswith(start)]

    arena.wait(3)
    (first,) = lines()
    boss.health = 1
    arena.wait(14)
    turns = lines()
    boss.kill()
    arena.step(2)
    (last,) = lines()
    assert len(turns) == boss.data["phase"] > 0 and len({first, *turns, last}) == len(turns) + 2


@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_makes_an_entrance_and_calls_minions_in_a_new_phase(arena, name):
    arena.player.invulnerable, boss = True, arena.spawn(name, 100)
    arena.step(5)
    assert arena.animation(boss) == "rise" and not dealt(arena, boss)
    arena.until(lambda: dealt(arena, boss))
    boss.health *= 0.45
    arena.until(lambda: len(arena.room.entities(api.Layer.ENEMY)) > 1)
    boss.behave(boss.definition.behaviour)  # as after a reload
    arena.step(900)
    assert boss.data["phase"] == 1 and not boss.invulnerable
    boss.kill()
    arena.step(2)
    assert not arena.room.entities(api.Layer.ENEMY)


@pytest.mark.parametrize("name", claims)
def test_it_does_what_it_says(arena, name):
    arena.player.invulnerable = True
    claims[name](arena, arena.spawn(name, 100))
