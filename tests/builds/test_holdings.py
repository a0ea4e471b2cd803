"""What a player holds: relics with counts, gear with levels and data, and their events."""

import pytest

from support.saves import reloaded
from torchfall import api
from torchfall.protocol.controls import Button

MOD = """
    game.relic("swift_boots", {
      sprite = "base:cultist",
      stats = { speed = { add = 10 } },          -- for each copy held; also `percent` and `factor`
    })
    game.branch("edge", { stats = { attack_damage = { percent = 30 } } })
    game.item("cup", { sprite = "base:potion", consumed = true,
      use = function(player) storage.held = player.held.id end,
      on = { gear_lost = function(player, event) storage.lost = event.gear end } })

    game.on("run_started", function()
      local player = game.players[1]
      player:give("swift_boots")
      storage.said = player:count("swift_boots") .. " " .. player:stat("speed")
    end)
"""


def swing(game, dummy):
    dummy.move_to(game.player.x + 20, game.player.y)
    health = dummy.health
    game.run(buttons=Button.USE)
    game.run(20)
    return round(health - dummy.health, 6)


def test_a_mod_gives_a_relic_and_reads_its_count_and_its_stat(modded):
    assert modded(MOD).storage()["said"] == "1 90.0"


def test_each_holder_and_each_copy_has_data_of_its_own_which_is_saved(modded):
    game = modded(MOD, heroes=("base:knight",) * 2)
    game.lua("@subject game.players[2]:give('swift_boots', 3)")
    game.lua("@subject for n, p in ipairs(game.players) do p:holding('swift_boots').data.n = n end")
    game.lua("@subject me:holding('base:sword').data.kills = 7 me:give('base:sword')")
    reloaded(game, game.mods).run(slot=1)
    read = "@subject game.players[%d]:holding('swift_boots').data.n"
    assert [game.lua(read % n) for n in (1, 2)] == ["1", "2"]
    assert game.lua("@subject me:holding('base:sword').data.kills or 0") == "0"
    game.run(slot=0)
    assert game.lua("@subject me:holding('base:sword').data.kills") == "7"
    assert game.players[1].count("subject:swift_boots") == 3


def test_a_weapon_takes_its_level_branches_and_data_along_to_a_friend(modded):
    game = modded(MOD, heroes=("base:knight", "base:pyromancer"))
    sword, dummy, friend = (
        game.player.holding("base:sword"),
        game.spawn("test:dummy"),
        game.players[1],
    )
    sword.level, sword.data["name"] = 3, "Biter"
    sword.add_branch("subject:edge")
    assert swing(game, dummy) == pytest.approx(10 * (1 + 0.1 + 0.3))
    game.run(buttons=Button.DROP)
    reloaded(game, game.mods)
    friend = game.players[1]
    (loose,) = game.room.entities(api.Layer.PICKUP)
    friend.move_to(loose.x, loose.y)
    game.run(2)
    game.run(players=[friend], buttons=Button.INTERACT)
    sword = friend.holding("base:sword")
    assert (sword.level, sword.branches, sword.data) == (3, ("subject:edge",), {"name": "Biter"})
    assert friend.stat("attack_damage") == 1 and game.player.holding("base:sword") is None
    game.run(players=[friend], slot=1)
    assert friend.stat("attack_damage") == pytest.approx(1.4)


def test_gaining_and_losing_is_heard_however_it_happens(modded):
    game = modded(MOD)
    game.run()
    gained, lost, player = game.record(api.GearGained), game.record(api.GearLost), game.player
    player.give("subject:cup")
    game.run(buttons=Button.SECOND_ITEM)
    game.run(buttons=Button.DROP)
    game.run(2)
    game.run(buttons=Button.INTERACT)
    player.take_away("subject:swift_boots")
    game.spawn("subject:swift_boots", 4)
    game.run(2)
    game.run(buttons=Button.INTERACT)
    told = ["subject:cup", "base:sword", "subject:swift_boots"]
    assert [each.gear for each in gained] == [each.gear for each in lost] == told
    assert game.storage()["lost"] == game.storage()["held"] == "subject:cup"


def test_an_items_key_uses_it_while_the_weapon_goes_on(arena):
    arena.player.health, uses = 50, arena.record(api.Used)
    arena.run(buttons=Button.HOLD | Button.FIRST_ITEM)
    assert sorted(each.gear for each in uses) == ["base:potion", "base:sword"]
    assert (arena.player.health, arena.player.held.id, arena.player.slots[2]) == (
        85,
        "base:sword",
        None,
    )


def test_relics_and_levels_lie_dormant_with_their_mod(modded):
    game = modded(MOD + 'game.weapon("club", { sprite = "base:hammer" })')
    game.lua("@subject me:give('swift_boots', 2) me:give('club') me:holding('club').level = 4")
    game.save({"subject": 'game.enemy("other", { sprite = "base:bat" })'})
    assert (game.player.relics, game.player.stat("speed")) == ([], 80)
    reloaded(game, game.mods).save(
        {"subject": MOD + 'game.weapon("club", { sprite = "base:hammer" })'}
    )
    assert (game.player.stat("speed"), game.player.holding("subject:club").level) == (110, 4)


def test_a_relic_is_written_in_toml_with_no_code(modded):
    game = modded({"m/content/a.toml": """
        [relics.spark]
        sprite = "base:pot"
        description = "Hits deal {damage} more."
        stats.attack_speed = { percent = 10 }
        triggers = [{ when = "hit", cooldown = 5, damage = 4, gives = "base:burning" }]
    """})  # fmt: skip
    game.player.give("m:spark", 2)
    dummy = game.spawn("test:dummy")
    assert swing(game, dummy) == 10 + 8 and dummy.has("base:burning") and game.faults == []
