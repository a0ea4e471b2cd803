import pytest

from support.worlds import Arena
from torchfall import api
from torchfall.content.plugins import load_content
from torchfall.controls import Button

BUILT_IN = load_content()


def ids(kind):
    return list(BUILT_IN[kind])


def use_item(arena, item, **controls):
    arena.player.give(item)
    slot = max(slot for slot, gear in enumerate(arena.player.slots) if gear and gear.id == item)
    arena.run(buttons=Button.USE, slot=slot, **controls)
    return slot


@pytest.mark.parametrize("name", ids("enemies"))
def test_every_enemy_is_animated_has_a_weakness_and_hurts_a_player_who_stands_still(arena, name):
    definition = BUILT_IN["enemies"][name]
    animations = BUILT_IN["sprites"][definition.sprite].sheet.animations
    assert {"idle", "move", "windup", "attack", "death"} <= animations.keys()
    assert definition.weak_to and definition.resists not in ("", definition.weak_to)
    arena.spawn(name, 90, 20)
    arena.until(lambda: arena.player.health < arena.player.max_health, 1500)
    assert arena.world.faults.all == []


@pytest.mark.parametrize("name", ids("weapons"))
def test_every_weapon_hurts_what_it_is_aimed_at(arena, name):
    arena.player.give(name)
    dummy = arena.spawn("test:dummy", 24)
    arena.run(buttons=Button.USE, slot=1)
    arena.run(20, slot=1)
    assert dummy.max_health - dummy.health >= BUILT_IN["weapons"][name].damage
    assert arena.world.faults.all == []


@pytest.mark.parametrize("name", ids("classes"))
def test_every_ability_hurts_and_then_cools_down(name):
    arena = Arena(heroes=(name,))
    dummy, hits = arena.spawn("test:dummy", 30), arena.record(api.Damaged)
    arena.run(20, buttons=Button.ABILITY)
    count = len(hits)
    dummy.move_to(arena.player.x + 30, arena.player.y)
    arena.run(8, buttons=Button.ABILITY)
    assert len(hits) == count > 0


def test_a_slime_splits_and_the_king_calls_guards_at_half_health(arena):
    arena.player.invulnerable = True
    arena.spawn("base:slime", 100).kill()
    king = arena.spawn("base:ashen_king", -100)
    king.health /= 3
    arena.until(lambda: len(arena.room.entities(api.Layer.ENEMY)) > 3)
    names = sorted(each.definition.id for each in arena.room.entities(api.Layer.ENEMY))
    assert names == ["base:ashen_king", *["base:skeleton"] * 2, *["base:slimelet"] * 2]


def test_a_potion_is_kept_until_it_is_needed(arena):
    arena.run(buttons=Button.USE, slot=2)
    assert arena.player.slots[2]
    arena.player.health = 20
    arena.run(buttons=Button.USE, slot=2)
    assert (arena.player.health, arena.player.slots[2]) == (55, None)


def test_a_bomb_lands_where_it_is_aimed_and_spares_its_thrower(arena):
    there, elsewhere = arena.spawn("test:dummy", 100), arena.spawn("test:dummy", 0, 60)
    use_item(arena, "base:bomb", aim_x=100)
    arena.run(70)
    assert (there.health, elsewhere.health, arena.player.health) == (945, 1000, 120)


def test_the_bell_shatters_shots_and_chills(arena):
    enemy = arena.spawn("test:dummy", 60)
    enemy.shoot("base:bolt", 180, count=5, spread=30)
    use_item(arena, "base:frost_bell")
    assert enemy.has("base:chilled") and arena.world.shots.table.count == 0


def test_passive_items_work_only_while_carried(arena):
    player = arena.player
    for item in ("base:winged_boots", "base:vampire_fang"):
        player.drop_slot(2)
        player.give(item)
        start, player.health = player.x, 50
        arena.spawn("test:dummy", 0, 80).damage(5000, source=player)
        arena.run(60, move_x=-100)
        expected = (100, 50) if "boots" in item else (80, 52)
        assert (start - player.x, player.health) == pytest.approx(expected)
    player.give("base:soul_lantern")
    player.energy = 0
    arena.run(60)
    assert player.energy == pytest.approx(16)
