"""A crawl whose players cannot be hurt, and what they do in it."""

from random import Random

from support.benches import play
from torchfall import api
from torchfall.api import Layer
from torchfall_dungeon import floors

TWO = ("base:knight", "base:ranger")


def crawl(make_bench, heroes=("base:knight",), **more):
    bench = make_bench(mode="base:crawl", heroes=heroes, **more)
    for player in bench.players:
        player.invulnerable = True
    return bench


def find(room, thing):
    return next(each for each in room.entities() if each.definition.id == thing)


def gear_in(room):
    return [each for each in room.entities(Layer.PICKUP) if isinstance(each.definition, api.Gear)]


def use(bench, thing, player):
    player.enter(thing.room, thing.x, thing.y - 14)
    bench.step(2)
    play(bench, 9, player, interact=True)


def win_fight(bench):
    def slay():
        for enemy in bench.room.entities(Layer.ENEMY):
            enemy.kill()
        return "waves" not in bench.room.data

    bench.until(slay)


def open_stairs(bench):
    room = bench.visit("exit")
    win_fight(bench)
    bench.step(2)
    return find(room, "base:stairs")


def shaped_crawl(make_bench, shape, **more):
    bench = crawl(make_bench, **more)
    bench.game.open_floor(1, floors.shaped(shape, Random(1), 1))
    bench.step(2)
    return bench


def lone_fight(make_bench, aim="clear", prize="relic", **more):
    """In an open room, with nothing else on its floor but a start."""
    bench = crawl(make_bench, **more)
    fight = api.RoomPlan(1, 0, "fight", api.Side.WEST, 1, "base:star_chamber")
    bench.game.open_floor(1, [api.RoomPlan(0, 0, "bare", api.Side.EAST), fight])
    bench.step()
    bench.game.storage("dungeon").update(aims={"1,0": aim}, prizes={"1,0": prize})
    bench.visit("fight")
    return bench
