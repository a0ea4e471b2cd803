"""A floor's marks and layouts in a save."""

from support.crawls import crawl
from support.saves import saved
from torchfall.engine.tick import step
from torchfall.lua.mods import Mods
from torchfall.saves.restore import restore


def test_marks_and_layouts_outlast_a_save_and_an_older_save_gets_prizes(make_bench):
    bench = crawl(make_bench)
    world, mods = bench.game, Mods(bench.game.registry)
    world.mark_map(0, 0, "test:mine", "base:map_key", owner=bench.player)
    again = restore(saved(world, mods), mods)
    assert again.layout.marks == world.layout.marks
    assert all(again.layout.generator_of(p) == world.layout.generator_of(p) for p in bench.plans)
    world.storage("dungeon").clear()
    world.layout.marks.clear()
    step(older := restore(saved(world, mods), mods))
    assert len(older.layout.marks) >= 7
