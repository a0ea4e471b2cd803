"""A shield that a mod gives is on the HUD, and is saved as it is."""

from support.saves import reloaded
from torchfall.server import observe


def bar(game):
    windows = observe.hud(game.player).values()
    return [nodes[-1].value for nodes in windows if nodes[0].id == "base:shield"]


def test_its_bar_shows_what_is_left_before_and_after_a_save(modded):
    game = modded("")
    assert bar(game) == []
    game.lua(
        "me:add({ recharging_shield = { strength = 40, delay = 1, rate = 600 } }) me:damage(10)"
    )
    game.run(30)
    assert bar(game) == bar(reloaded(game, game.mods)) == [0.75]
    game.run(29)
    assert bar(game) == [0.75]
    game.run(4)
    assert bar(game) == [1]
