"""A level that is being played waits while its set is absent, and keeps its place among others."""

import pytest

from support.saves import reloaded
from torchfall_levels.progress import progress

MODE = """
    game.mode("trial", { setup = function() end, won = function() end, lost = function() end })
"""
SET = """
    mode = "subject:trial"
    time_limit = 60
    win = "time"
    [[levels]]
    room = "test:bare"
    name = "%s"
"""
FIRST, SECOND = "subject/levels/a.toml", "subject/levels/b.toml"
FILES = {"subject/init.lua": MODE, FIRST: SET % "One", SECOND: SET % "Two"}


@pytest.mark.parametrize("resumes", [False, True])
@pytest.mark.parametrize("absent", [[FIRST], [SECOND], [FIRST, SECOND]], ids=str)
def test_it_goes_on_where_it_was(modded, absent, resumes):
    game = modded(FILES, mode="subject:trial")
    game.world.storage("levels")["asked_for"] = 2
    game.run(60)
    tower, game.player.coins = game.spawn("base:statue", 30), 77
    for path in absent:
        (game.folder / path).unlink()
    game.mods.refresh()
    game.run(2)
    if resumes:
        reloaded(game, game.mods)
    game.run(120)
    assert ("Waiting for the levels" in game.world.objective.text) == (SECOND in absent)
    game.save(FILES)
    game.run(12)
    now = progress(game.world)
    assert (now.level, game.player.coins, game.faults) == (2, 77, [])
    assert game.world.entity(tower.id) and "Waiting" not in game.world.objective.text
    assert round(now.deadline - game.world.time) == (59 if SECOND in absent else 57)
