"""A roamer goes on from a save: between rooms, during its warning, and in a fight."""

from support.claims import things
from support.saves import reloaded
from support.worlds import Playing
from torchfall.lua.mods import Mods


def test_a_roamer_outlives_saves(registry):
    game, mods = Playing(registry, "base:crawl"), Mods(registry)
    game.mods, game.player.invulnerable = mods, True

    def prowl():
        return game.world.storage("bestiary").get("prowl")

    for _ in range(20):
        if not prowl():
            game.world.open_floor(2)
            game.run()
    game.visit("fight")
    game.until(lambda: prowl()["at"])
    enemy = prowl()["enemy"]
    reloaded(game, mods).until(lambda: things(game, "base:roamers_shadow"), 7200)
    reloaded(game, mods).until(lambda: things(game, enemy), 240)
    reloaded(game, mods).run(60)
    (roamer,) = things(game, enemy)
    embers = game.player.embers
    roamer.kill()
    game.run(3)
    assert game.player.embers > embers and not prowl()
