from torchfall.content.plugins import load_content
from torchfall.lua.mods import Mods
from torchfall.simulation import Simulation


def test_the_crawl_leaves_nothing_dangling_without_the_bestiary():
    result = Simulation(Mods(load_content(disabled={"bestiary"})), 1, floors=1).run()
    assert (result.outcome, result.faults) == ("won", [])
    assert result.kills == result.met["aims"].count("hunt")  # the thief is the dungeon's own
