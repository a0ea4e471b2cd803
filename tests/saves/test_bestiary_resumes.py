"""Roamers, and what bosses have put down, go on from a save."""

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


def test_the_lamplighters_dark_can_be_lifted_after_a_save(registry):
    game, mods = Playing(registry, "base:crawl"), Mods(registry)
    game.mods, game.player.invulnerable = mods, True
    boss = game.spawn("base:lamplighter", 60)
    game.run(2)
    boss.health *= 0.6
    game.until(lambda: game.room.darkness > 0.7)
    reloaded(game, mods).run(15)
    lamp, *_ = things(game, "base:keepers_dark_lamp")
    game.player.move_to(lamp.x, lamp.y)
    game.run(20)
    assert 0.5 < game.room.darkness < 0.7
    things(game, "base:lamplighter")[0].kill()
    game.run(20)
    assert game.room.darkness == 0
