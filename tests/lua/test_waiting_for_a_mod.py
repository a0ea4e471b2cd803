"""What is dormant is not dead: no verdict, fight or level is decided by a mod's absence."""

import shutil

from support.saves import reloaded, saved
from support.worlds import plugin
from torchfall import api
from torchfall.api import Layer
from torchfall.content.plugins import installed_plugins, load_content
from torchfall.saves.restore import restore
from torchfall_dungeon.fights import MOD_SECONDS, RoomCleared
from torchfall_levels.progress import progress
from torchfall_puzzles.controls import Asked

STAGE = "2 4\nL..+\n....\n"

BOSS = """
    game.enemy("ogre", { sprite = "base:bat", tags = { "boss" }, weight = 1e6, touch_damage = 0 })
"""
TRIAL = """
    game.mode("trial", { setup = function() end, won = function() end, lost = function() end })
"""
LEVELS = """
    mode = "subject:trial"
    [[levels]]
    room = "test:bare"
    win = "script"
    description = "%s"
"""


def at_the_boss(modded, registry):
    game = modded({"ogre": BOSS}, base=registry, mode="base:crawl")
    game.player.invulnerable, game.cleared = True, game.record(RoomCleared)
    game.visit("exit")
    game.until(lambda: game.room.entities(Layer.ENEMY))
    (game.folder / "ogre.lua").unlink()
    game.mods.refresh()
    game.run(120)
    return game


def test_a_boss_whose_mod_is_off_is_not_beaten(modded, registry):
    game = at_the_boss(modded, registry)
    assert not (game.cleared or game.room.locked or game.room.entities(Layer.ENEMY))
    game.save({"ogre": BOSS})
    game.run(12)
    assert [each.definition.id for each in game.room.entities(Layer.ENEMY)] == ["ogre:ogre"]
    assert game.room.locked and not game.cleared


def test_another_boss_stands_in_for_one_that_stays_away(modded, registry):
    game = at_the_boss(modded, registry)
    game.until(lambda: game.room.entities(Layer.ENEMY), (MOD_SECONDS + 5) * 60)
    assert "boss" in game.room.entities(Layer.ENEMY)[0].definition.tags and not game.cleared
    game.win_fight()
    game.run(2)
    assert game.cleared and game.faults == []


def test_a_verdict_that_comes_of_a_dormant_entity_waits(modded):
    guard = api.Mode(
        "guard",
        setup=lambda game: None,
        won=lambda game: False,
        lost=lambda game: game.tick > 1 and not game.entity(game.storage("test")["ward"]),
    )
    base = load_content({**installed_plugins(), "test": plugin(guard)})
    game = modded({"ogre": BOSS}, base=base, mode="test:guard")
    game.world.storage("test")["ward"] = game.spawn("ogre:ogre", 60).id
    game.save({"ogre": BOSS.replace('"ogre"', '"orge"')})
    game.run(3)
    assert game.world.waits_for_a_mod and not game.world.outcome
    reloaded(game, game.mods).run(3)
    assert game.world.waits_for_a_mod and not game.world.outcome
    game.save({"ogre": BOSS})
    game.run(3)
    assert not (game.world.waits_for_a_mod or game.world.outcome)


def test_a_level_outlives_a_new_description_and_its_own_absence(modded):
    path, two = "subject/levels/a.toml", LEVELS % "One" + '[[levels]]\nroom = "test:bare"\n'
    game = modded({"subject/init.lua": TRIAL, path: two + 'win = "script"'}, mode="subject:trial")
    game.world.storage("levels")["asked_for"] = 2
    game.run(12)
    tower = game.spawn("base:statue", 30)
    game.save({path: LEVELS % "One"})
    game.run(12)
    assert "Waiting for the levels" in game.world.objective.text
    game.save({path: two + 'win = "script"\ndescription = "Mended"'})
    game.run(12)
    assert progress(game.world).level == 2 and tower.alive and game.faults == []


def test_a_puzzle_whose_set_is_gone_goes_on_as_it_was_saved(modded, registry):
    files = {"mine/puzzles/own/set.toml": "order = -1", "mine/puzzles/own/one.txt": STAGE}
    game = modded(files, base=registry, mode="puzzles:puzzles")
    game.world.emit(Asked(game.player, "d"))
    game.run(20)
    board, save = game.room.data["puzzles:board"], saved(game.world, game.mods)
    shutil.rmtree(game.folder / "mine" / "puzzles")
    game.save({"mine/init.lua": ""})
    reloaded(game, game.mods, save).run(20)
    assert game.room.data["puzzles:board"] == board and board["moves"] == "d"


def test_a_save_from_before_setups_were_noted_takes_nothing_from_one(modded):
    mode = TRIAL.replace("setup = function() end", "setup = function() storage.key = true end")
    game = modded(mode, mode="subject:trial")
    game.lua("@subject storage.key, storage.used = nil, true")
    (save := saved(game.world, game.mods)).initial_keys = None
    assert restore(save, game.mods).storage("subject") == {"used": True}
