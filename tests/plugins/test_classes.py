import pytest

from support.claims import lost, shots, things
from support.worlds import Arena
from torchfall import api
from torchfall.protocol.controls import Button


def use_ability(hero, ticks=20):
    """With a friend beside, who is hurt and has no energy, and a foe ahead."""
    arena = Arena(heroes=(f"base:{hero}", "base:knight"))
    friend, foe = arena.players[1], arena.spawn("test:dummy", 30)
    friend.move_to(arena.player.x, arena.player.y + 20)
    friend.health, friend.energy = 50, 0
    arena.spawn("test:dummy", 0, -70).shoot("base:orb", 0)
    arena.run(buttons=Button.ABILITY, aim_x=100)
    arena.run(ticks)
    return arena, friend, foe


@pytest.mark.parametrize("hero", ["knight", "ranger", "pyromancer", "cleric", "tinker"])
def test_every_ability_hurts_foes_on_its_users_account_and_cools_down(hero):
    arena, _, foe = use_ability(hero, 40)
    assert arena.player.row.damage_dealt >= lost(foe) > 0
    assert arena.player.ready_at["ability"] > arena.world.tick and arena.world.faults.all == []


def test_each_class_starts_with_its_own_damage_type(registry):
    def damage_type(hero):
        weapon = registry["weapons"][hero.weapons[0]]
        return registry["projectiles"].get(weapon.projectile, weapon).damage_type

    assert len(set(map(damage_type, registry["classes"].values()))) == 5


def test_what_each_class_does_for_the_party():
    assert not len(shots(use_ability("knight")[0]))
    assert use_ability("pyromancer")[2].has("base:burning")
    assert use_ability("tinker", 62)[1].energy > 14
    arena, friend, foe = use_ability("ranger", 30)
    before = foe.health
    foe.damage(10, source=friend)
    arena.run()
    assert before - foe.health == pytest.approx(13)


def test_a_sanctuary_heals_only_in_a_fight():
    arena, friend, _ = use_ability("cleric", 35)
    assert (health := friend.health) > 50
    for enemy in arena.room.entities(api.Layer.ENEMY):
        enemy.remove()
    arena.run(120)
    assert friend.health == health and things(arena, "base:sanctuary")
