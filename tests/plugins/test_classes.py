import pytest

from support.benches import play
from support.claims import lost, things
from torchfall import api

each_hero = pytest.mark.parametrize("hero", ["knight", "ranger", "pyromancer", "cleric", "tinker"])


def use_ability(make_arena, hero, ticks=20):
    """With a friend beside, who is hurt and has no energy, and a foe ahead."""
    arena = make_arena(heroes=(f"base:{hero}", "base:knight"))
    friend, foe = arena.players[1], arena.spawn("test:dummy", 30)
    friend.move_to(arena.player.x, arena.player.y + 20)
    friend.health, friend.energy = 50, 0
    arena.spawn("test:dummy", 0, -70).shoot("base:orb", 0)
    hits = arena.record(api.Damaged)
    play(arena, ability=True)
    arena.step(ticks)
    return arena, friend, foe, hits


@each_hero
def test_every_ability_hurts_foes_on_its_users_account(make_arena, hero):
    arena, _, foe, hits = use_ability(make_arena, hero, 40)
    own = [hit.amount for hit in hits if hit.target is foe and hit.source is arena.player]
    assert sum(own) == pytest.approx(lost(foe)) and lost(foe) > 0


@each_hero
def test_every_ability_cools_down(make_arena, hero):
    def works():
        before, foe = len(arena.room.entities()), arena.spawn("test:dummy", 30)
        play(arena, ability=True)
        foe.remove()
        return bool(lost(foe) or arena.shots() or len(arena.room.entities()) > before)

    arena = make_arena(hero_class=hero)
    assert works()
    arena.wait(arena.player.definition.ability.cooldown - 0.5)
    assert not works()
    arena.wait(0.5)
    assert works()


def test_each_class_starts_with_its_own_damage_type(bench):
    def damage_type(hero):
        weapon = bench.game.find(api.Weapon, hero.weapons[0])
        return (bench.game.find(api.Projectile, weapon.projectile) or weapon).damage_type

    assert len(set(map(damage_type, bench.game.content(api.HeroClass)))) == 5


def test_what_each_class_does_for_the_party(make_arena):
    assert not use_ability(make_arena, "knight")[0].shots()
    assert use_ability(make_arena, "pyromancer")[2].has("base:burning")
    assert use_ability(make_arena, "tinker", 62)[1].energy > 14
    arena, friend, foe, _ = use_ability(make_arena, "ranger", 30)
    before = foe.health
    foe.damage(10, source=friend)
    arena.step()
    assert before - foe.health == pytest.approx(13)


def test_a_sanctuary_heals_only_in_a_fight(make_arena):
    arena, friend, *_ = use_ability(make_arena, "cleric", 35)
    assert (health := friend.health) > 50
    for enemy in arena.room.entities(api.Layer.ENEMY):
        enemy.remove()
    arena.step(120)
    assert friend.health == health and things(arena, "base:sanctuary")
