"""A `setup` runs again on resuming and after a reload, and what the run had wins over it."""

import pytest

from support.saves import reloaded
from support.worlds import Playing, content
from torchfall import api
from torchfall.lua.mods import Mods

MODE = """
    game.mode("race", { won = function() end, lost = function() end, setup = function()
      local state = { laps = 0, alive = { ada = true, bob = true }, %s }
      storage.score, storage.bonus, storage.state, storage.queue = 0, true, state, { 1, 2, 3 }
      game.objective, game.floors_cleared = { text = "Get ready" }, 0
      game.open_floor(1)
      for _, player in ipairs(game.players) do
        player.coins, player.data.best = 0, 0
        player.room:spawn("base:pot", 90, 90)
      end
      game.on("subject:play", function()
        storage.score, storage.bonus, state.laps, state.alive.bob = 500, nil, 3, nil
        table.remove(storage.queue)
        game.objective, game.floors_cleared = { text = "Run" }, 1
        game.players[1].coins, game.players[1].data.best = 9, 8
      end)
      game.on("subject:lap", function()
        state.laps, storage.score = state.laps + 1, storage.score + 1
      end)
    end })
"""


def emit(game, name):
    game.lua(f"game.emit('subject:{name}')")
    game.run(2)


@pytest.mark.parametrize("resumes", [False, True], ids=["reloading", "resuming"])
def test_what_the_run_had_wins_and_a_new_name_stays(modded, resumes):
    game = modded(MODE % "", mode="subject:race")
    game.run(2)
    game.world.open_floor(2)
    emit(game, "play")
    game.save({"subject": MODE % "fuel = 7"})
    if resumes:
        reloaded(game, game.mods)
    emit(game, "lap")
    assert game.storage() == {
        "score": 501,
        "state": {"laps": 4, "alive": {"ada": True}, "fuel": 7},
        "queue": {1: 1, 2: 2},
    }
    world, player = game.world, game.player
    assert (world.floor, world.floors_cleared, world.objective.text) == (2, 1, "Run")
    assert (player.coins, player.data["mod:subject"]) == (9, {"best": 8})
    assert game.room.entities() == [player] and game.faults == []


def test_a_plugin_may_hold_on_to_what_its_setup_stores():
    def setup(game):
        tally = game.storage("test")["tally"] = {"rooms": [], "kills": 0}
        game.on(api.Dashed, lambda event: tally["rooms"].append(tally["kills"]))

    mods = Mods(content(setup=setup))
    game = Playing(mods.registry, "base:crawl")
    game.mods = mods
    game.world.storage("test")["tally"] |= {"rooms": [1], "kills": 5}
    reloaded(game, mods).world.emit(api.Dashed(game.player))
    game.run()
    assert game.world.storage("test") == {"tally": {"rooms": [1, 5], "kills": 5}}
