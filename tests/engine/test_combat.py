import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.worlds import Arena, stand_still
from torchfall import api
from torchfall.protocol.controls import Button


def lost(entity):
    return entity.max_health - entity.health


def screen(layout):
    x, y = layout.centre
    layout.paint("wall", api.line((x + 1, y - 3), (x + 1, y + 3)))


def test_a_swing_hits_each_target_in_its_arc_once_and_refills_energy(arena):
    ahead, aside = arena.spawn("test:dummy", 24), arena.spawn("test:dummy", 14, 20)
    behind, far = arena.spawn("test:dummy", -24), arena.spawn("test:dummy", 50)
    arena.player.energy = 0
    arena.run(buttons=Button.USE)
    arena.run(11)
    assert [lost(each) for each in (ahead, aside, behind, far)] == [10, 10, 0, 0]
    assert arena.player.energy > 10


def test_a_hit_names_the_weapon_or_the_projectile_that_caused_it(arena):
    dummy, hits = arena.spawn("test:dummy", 24), arena.record(api.Damaged)
    arena.run(buttons=Button.USE)
    arena.run(11)
    arena.player.shoot("base:arrow", 0)
    arena.run(30)
    dummy.damage(1)
    arena.run()
    assert [hit.cause for hit in hits] == ["base:sword", "base:arrow", ""]


def test_a_blast_hits_the_layers_of_its_mask(arena):
    dummy, player = arena.spawn("test:dummy", 24), arena.player
    player.row.safe_ticks = 0
    arena.room.blast(player.x, player.y, 80, 10)
    arena.room.blast(player.x, player.y, 80, 3, mask=api.Layer.PLAYER)
    arena.run()
    assert (lost(dummy), lost(player)) == (10, 3)


def test_holding_attacks_at_the_weapons_rate(arena):
    used = arena.record(api.Used)
    arena.run(60, buttons=Button.HOLD)
    assert len(used) == 5


def test_a_press_just_before_the_cooldown_ends_is_not_lost(arena):
    used = arena.record(api.Used)
    for _ in range(2):
        arena.run(buttons=Button.USE)
        arena.run(7)
    arena.run(30)
    assert len(used) == 2


def test_neither_swings_shots_nor_blasts_pass_a_wall():
    arena = Arena(paint=screen, heroes=("base:ranger",))
    arena.run(20, move_x=100)
    hidden = arena.spawn("test:dummy", 29)
    arena.player.give("base:spear")
    arena.run(40, buttons=Button.HOLD)
    arena.run(40, buttons=Button.HOLD, slot=1)
    arena.player.shoot("base:arrow", 0)
    arena.room.blast(arena.player.x, arena.player.y, 80, 10)
    arena.run(10)
    assert lost(hidden) == 0


@settings(max_examples=25)
@given(st.floats(0, 360), st.floats(100, 200_000))
def test_a_shot_hits_the_first_body_on_its_line_at_any_speed(angle, speed):
    arena = Arena()
    near, far = (arena.spawn("test:dummy", *api.offset(angle, reach)) for reach in (50, 90))
    arena.player.shoot("base:arrow", angle, speed=speed, damage=7)
    arena.run(60)
    assert (lost(near), lost(far), arena.world.shots.table.count) == (7, 0, 0)


def test_a_piercing_shot_hits_so_many_once_each(arena):
    row = [arena.spawn("test:dummy", 30 + 16 * index) for index in range(6)]
    arena.player.shoot("base:quarrel", 0, speed=200, damage=5)
    arena.run(60)
    assert [lost(each) for each in row] == [5, 5, 5, 5, 0, 0]


def test_a_shot_bounces_and_spares_its_own_side():
    arena = Arena(paint=screen, heroes=("base:knight",) * 2)
    arena.players[1].move_to(arena.player.x - 20, arena.player.y)
    behind = arena.spawn("test:dummy", -60)
    arena.player.shoot("base:ice_shard", 0)
    arena.run(30)
    assert behind.has("base:chilled") and lost(behind) == 10
    assert [lost(player) for player in arena.players] == [0, 0]


def test_a_ranged_weapon_costs_energy_and_does_not_fire_without_it():
    arena = Arena(heroes=("base:ranger",))
    arena.run(buttons=Button.USE)
    assert arena.player.energy == pytest.approx(96, abs=0.5)
    arena.run(60)
    arena.player.energy = 1
    arena.run(buttons=Button.USE)
    assert arena.world.shots.table.count == 0


def test_weakness_and_resistance():
    arena = Arena(api.Enemy("odd", sprite="base:bat", health=100, weak_to="fire", resists="frost"))
    enemies = [arena.spawn("test:odd", 100) for _ in range(3)]
    for enemy, kind in zip(enemies, ("fire", "frost", "slash"), strict=True):
        enemy.damage(20, kind)
    arena.run()
    assert [lost(enemy) for enemy in enemies] == [30, 10, 20]


def test_a_hit_gives_a_moment_of_safety(arena):
    for expected, wait in ((10, 20), (10, 30), (20, 1)):
        arena.player.damage(10)
        arena.run(wait)
        assert lost(arena.player) == expected


@pytest.mark.parametrize(("tick", "hurt"), [(0, False), (5, False), (6, True)])
def test_the_first_half_of_a_dash_is_safe(arena, tick, hurt):
    for count in range(tick + 1):
        if count == tick:
            arena.player.damage(10)
        arena.run(move_x=100, buttons=0 if count else Button.BURST)
    assert bool(lost(arena.player)) == hurt


def test_an_animation_brings_its_own_hit_box_mirrored_by_facing():
    box = api.HitBox(box=api.Box(8, 8), states={"attack": api.Box(20, 8, x=20)})
    arena = Arena(
        api.Enemy("pike", sprite="base:skeleton", behaviour=stand_still, components=(box,))
    )
    pike = arena.spawn("test:pike", 25)
    arena.run(2)
    pike.animate("attack")
    arena.run(2)
    assert lost(arena.player) == 0
    pike.facing = 180
    arena.run(2)
    assert lost(arena.player) == 8


def test_a_filter_changes_or_cancels_damage(arena):
    shielded, doubled, plain = (arena.spawn("test:dummy", 40 * n) for n in (1, 2, 3))
    shielded.on(api.Damage, lambda event: setattr(event, "cancelled", True))
    doubled.on(api.Damage, lambda event: setattr(event, "amount", event.amount * 2))
    arena.room.blast(arena.player.x, arena.player.y, 200, 10, source=arena.player)
    arena.run()
    assert [lost(each) for each in (shielded, doubled, plain)] == [0, 20, 10]


def test_two_killing_blows_on_one_tick_are_one_death(arena):
    deaths, enemy = arena.record(api.EnemyDied), arena.spawn("test:dummy", 40)
    for _ in range(2):
        enemy.damage(5000, source=arena.player)
    arena.run()
    assert deaths == [api.EnemyDied(enemy, arena.player)] and arena.world.kills == 1


def test_a_status_effect_works_for_its_time_and_takes_its_prop_along(arena):
    enemy = arena.spawn("test:dummy", 40)
    enemy.apply("base:burning")
    arena.run(10)
    assert [child.definition.id for child in enemy.children] == ["base:flames"]
    arena.run(200)
    assert (lost(enemy), enemy.has("base:burning"), enemy.children) == (10, False, [])


def test_a_strike_on_a_player_comes_once_and_leaves_the_player(arena):
    foe = arena.spawn("test:dummy", 10)
    arena.player.add((api.Strike(seconds=0.1, damage=7, mask=api.Layer.ENEMY),))
    arena.run(30)
    assert (foe.health, arena.player.get(api.Strike), arena.world.faults.all) == (993, None, [])
