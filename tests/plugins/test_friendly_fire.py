"""With friendly fire, all that a player attacks with hurts friends too, but never that player."""

import pytest

from support.benches import play, use_gear
from support.claims import lost
from torchfall import api
from torchfall_armoury import torchfall_weapons

WEAPONS = [f"base:{weapon.id}" for weapon in torchfall_weapons()]
THROWN = ["base:bomb", "base:oil_flask", "base:caltrops"]


def pair(make_arena, friendly_fire, hero="base:knight", apart=20):
    arena = make_arena(heroes=(hero, "base:knight"), friendly_fire=friendly_fire)
    arena.players[1].move_to(arena.player.x + apart, arena.player.y)
    return arena


@pytest.mark.parametrize("friendly_fire", [False, True])
@pytest.mark.parametrize("gear", WEAPONS + THROWN)
def test_gear_hurts_a_friend_only_with_friendly_fire(make_arena, gear, friendly_fire):
    arena = pair(make_arena, friendly_fire)
    if gear == "base:wisp_staff":  # its two shots part, and seek only enemies
        arena.players[1].move_to(arena.player.x + 12, arena.player.y)
    use_gear(arena, gear, 80)
    assert (lost(arena.player), lost(arena.players[1]) > 0) == (0, friendly_fire)


@pytest.mark.parametrize("friendly_fire", [False, True])
@pytest.mark.parametrize(
    "hero", ["knight", "ranger", "pyromancer", "tinker", "cleric", "alchemist"]
)
def test_an_ability_hurts_a_friend_with_friendly_fire_unless_it_heals(
    make_arena, hero, friendly_fire
):
    arena = pair(make_arena, friendly_fire, f"base:{hero}", apart=36)
    arena.spawn("test:dummy", 80)
    hits = arena.record(api.Damaged)
    play(arena, ability=True, reach=36)
    arena.step(80)
    hurt = [player for player in arena.players if any(hit.target is player for hit in hits)]
    assert hurt == arena.players[1:] * (friendly_fire and hero != "cleric")


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_what_leaps_spreads_and_rings_reaches_a_friend_with_friendly_fire(
    make_arena, friendly_fire
):
    arena = pair(make_arena, friendly_fire)
    player, friend = arena.players
    dummy = arena.spawn("test:dummy", 24)
    friend.move_to(dummy.x, dummy.y + 36)
    use_gear(arena, "base:arc_coil", 80)
    assert (lost(dummy) > 0, lost(friend) > 0) == (True, friendly_fire)
    use_gear(arena, "base:frost_bell", 80)
    assert (player.has("base:chilled"), friend.has("base:chilled")) == (False, friendly_fire)
    dummy.apply("base:poisoned")
    dummy.damage(1e4, source=player)
    arena.step()
    assert (player.has("base:poisoned"), friend.has("base:poisoned")) == (False, friendly_fire)


def test_a_shot_that_seeks_turns_to_an_enemy_and_not_to_a_nearer_friend(make_arena):
    arena = pair(make_arena, True)
    arena.players[1].move_to(arena.player.x + 30, arena.player.y - 30)
    dummy = arena.spawn("test:dummy", 80, 50)
    arena.player.shoot("base:wisp", 0)
    arena.step(90)
    assert (lost(dummy), lost(arena.players[1])) == (8, 0)


@pytest.mark.parametrize("friendly_fire", [False, True])
@pytest.mark.parametrize(
    "attack",
    [
        'pet:shoot("base:arrow", 0)',
        "pet.room:blast(pet.x, pet.y, 40, 5, { source = pet })",
        "pet:add({ strike = { seconds = 0, radius = 40, mask = game.Layer.ENEMY } })",
        "local _, m = me.room:ray(me.x + 10, me.y, 0, 50, me.targets) if m then m:damage(5) end",
        "me.touch_damage = 5 me:move_to(me.x + 20, me.y)",
    ],
)
def test_a_mods_attacks_follow_the_setting(make_bench, tmp_path, attack, friendly_fire):
    (tmp_path / "pets.lua").write_text(
        """
        game.chat_command("attack", { run = function(me)
          game.players[2]:move_to(me.x + 24, me.y)
          local pet = me.room:spawn("base:bones", me.x, me.y)
          pet.master = me
          ATTACK
        end })
    """.replace("ATTACK", attack)
    )
    bench = make_bench(players=2, mods=tmp_path, friendly_fire=friendly_fire)
    bench.say(bench.player, "/attack")
    bench.wait(0.5)
    assert [lost(player) > 0 for player in bench.players] == [False, friendly_fire]


def test_a_prop_with_no_master_hurts_no_player(make_bench):
    bench = make_bench(players=2, friendly_fire=True)
    bench.spawn("base:lit_bomb")
    dummy = bench.spawn("base:training_dummy", 20)
    hits = bench.record(api.Damaged)
    bench.wait(1.5)
    assert [hit.target for hit in hits] == [dummy]
