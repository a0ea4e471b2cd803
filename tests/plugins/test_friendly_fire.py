"""With friendly fire, all that a player attacks with hurts friends too, but never that player."""

import pytest

from support.claims import lost
from support.worlds import Playing, arena_content
from torchfall import api
from torchfall.content.plugins import load_content
from torchfall.protocol.controls import Button

WEAPONS = [weapon.id for weapon in load_content().all(api.Weapon)]
THROWN = ["base:bomb", "base:oil_flask", "base:caltrops"]


@pytest.fixture(scope="module")
def calm():
    return arena_content()


def pair(registry, friendly_fire, hero="base:knight", apart=20):
    game = Playing(registry, "test:calm", heroes=(hero, "base:knight"))
    game.world.friendly_fire = friendly_fire
    for player in game.players:
        player.row.safe_ticks = 0
    game.players[1].move_to(game.player.x + apart, game.player.y)
    return game


def attack_with(game, gear):
    game.player.give(gear)
    slot = [each and each.id for each in game.player.slots].index(gear)
    game.run(buttons=Button.USE | Button.HOLD, slot=slot, aim_x=20)
    game.run(80, slot=slot, aim_x=20)


@pytest.mark.parametrize("friendly_fire", [False, True])
@pytest.mark.parametrize("gear", WEAPONS + THROWN)
def test_gear_hurts_a_friend_only_with_friendly_fire(calm, gear, friendly_fire):
    game = pair(calm, friendly_fire)
    if gear == "base:wisp_staff":  # its two shots part, and seek only enemies
        game.players[1].move_to(game.player.x + 12, game.player.y)
    attack_with(game, gear)
    assert (lost(game.player), lost(game.players[1]) > 0) == (0, friendly_fire)


@pytest.mark.parametrize("friendly_fire", [False, True])
@pytest.mark.parametrize("hero", ["knight", "ranger", "pyromancer", "tinker", "cleric"])
def test_an_ability_hurts_a_friend_with_friendly_fire_unless_it_heals(calm, hero, friendly_fire):
    game = pair(calm, friendly_fire, f"base:{hero}", apart=36)
    game.spawn("test:dummy", 80)
    hits = game.record(api.Damaged)
    game.run(buttons=Button.ABILITY, aim_x=80)
    game.run(80)
    hurt = [player for player in game.players if any(hit.target is player for hit in hits)]
    assert hurt == game.players[1:] * (friendly_fire and hero != "cleric")


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_what_leaps_spreads_and_rings_reaches_a_friend_with_friendly_fire(calm, friendly_fire):
    game = pair(calm, friendly_fire)
    player, friend = game.players
    dummy = game.spawn("test:dummy", 24)
    friend.move_to(dummy.x, dummy.y + 36)
    attack_with(game, "base:arc_coil")
    assert (lost(dummy) > 0, lost(friend) > 0) == (True, friendly_fire)
    attack_with(game, "base:frost_bell")
    assert (player.has("base:chilled"), friend.has("base:chilled")) == (False, friendly_fire)
    dummy.apply("base:poisoned")
    dummy.damage(1e4, source=player)
    game.run()
    assert (player.has("base:poisoned"), friend.has("base:poisoned")) == (False, friendly_fire)


def test_a_shot_that_seeks_turns_to_an_enemy_and_not_to_a_nearer_friend(calm):
    game = pair(calm, True)
    game.players[1].move_to(game.player.x + 30, game.player.y - 30)
    dummy = game.spawn("test:dummy", 80, 50)
    game.player.shoot("base:wisp", 0)
    game.run(90)
    assert (lost(dummy), lost(game.players[1])) == (8, 0)


@pytest.mark.parametrize("friendly_fire", [False, True])
@pytest.mark.parametrize(
    "attack",
    [
        'pet:shoot("base:arrow", 0)',
        "pet.room:blast(pet.x, pet.y, 40, 5, { source = pet })",
        "pet:add({ strike = { seconds = 0, radius = 40, mask = game.Layer.ENEMY } })",
        "local _, met = me.room:ray(me.x + 10, me.y, 0, 50, me.foes) if met then met:damage(5) end",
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
