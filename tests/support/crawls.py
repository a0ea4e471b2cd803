"""A crawl whose players cannot be hurt, and what they do in it."""

from support.worlds import Playing
from torchfall import api
from torchfall.api import Layer
from torchfall.protocol.controls import Button

TWO = ("base:knight", "base:ranger")


def crawl(registry, heroes=("base:knight",), floors=0, **more):
    game = Playing(registry, "base:crawl", heroes=heroes, floors=floors, **more)
    for player in game.players:
        player.invulnerable = True
    return game


def find(room, thing):
    return next(each for each in room.entities() if each.definition.id == thing)


def gear_in(room):
    return [each for each in room.entities(Layer.PICKUP) if isinstance(each.definition, api.Gear)]


def use(game, thing, player):
    player.enter(thing.room, thing.x, thing.y - 14)
    game.run(2, players=[player])
    game.run(players=[player], buttons=Button.INTERACT)
    game.run(8)


def open_stairs(game):
    room = game.visit("exit")
    game.win_fight()
    game.run(2)
    return find(room, "base:stairs")
