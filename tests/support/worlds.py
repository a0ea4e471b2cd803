"""A small real world for tests: one bare room, with the built-in content and any that is added."""

import functools
import types

from torchfall import api
from torchfall.content.plugins import installed_plugins, load_content
from torchfall.engine.floors import room_at
from torchfall.engine.tick import step
from torchfall.engine.worlds import begin
from torchfall.handles.game import add_player, new_world
from torchfall.protocol.controls import Controls


def plugin(*definitions, **hooks):
    """A plugin that offers these definitions. Other hooks are given by name, less the prefix."""
    module = types.ModuleType(__name__)
    for kind in {definition.kind for definition in definitions}:
        hooks[kind] = _returning([each for each in definitions if each.kind == kind])
    for name, function in hooks.items():
        setattr(module, f"torchfall_{name}", api.hookimpl(function))
    return lambda: module


def _returning(value):
    return lambda: value


@functools.cache
def _installed_packs():
    return load_content(installed_plugins()).packs


def content(*definitions, **hooks):
    loaders = {**installed_plugins(), "test": plugin(*definitions, **hooks)}
    registry = load_content(loaders, known=_installed_packs())
    assert [report.error for report in registry.plugins if report.error] == []
    return registry


def stand_still(self):
    while True:
        yield self.wait(1000)


DUMMY = api.Enemy(
    "dummy", sprite="base:slime", health=1000, touch_damage=0, behaviour=stand_still, tags=()
)
CALM = api.Mode("calm", setup=lambda game: None, won=lambda game: False, lost=lambda game: False)


def arena_content(*definitions, paint=lambda layout: None, size=(31, 21)):
    return content(
        DUMMY,
        CALM,
        *definitions,
        api.RoomGenerator(
            "bare", generate=paint, types=("arena",), width=size[:1] * 2, height=size[1:] * 2
        ),
        api.FloorPlan(
            "arena",
            weight=1e6,
            ground="base:crypt_floor",
            wall="base:crypt_wall",
            pit="base:crypt_pit",
            plan=lambda random, number: [
                api.RoomPlan(0, 0, "arena", 4),
                api.RoomPlan(1, 0, "arena", 1),
            ],
        ),
    )


class Playing:
    """Steps a world in which each player repeats the controls that it was last given."""

    def __init__(self, registry, mode, seed=1, heroes=("base:knight",), floors=0):
        self.world = new_world(registry, registry["modes"][mode], seed, floors)
        self.players = [
            add_player(self.world, f"Player {number}", registry["classes"][hero])
            for number, hero in enumerate(heroes, 1)
        ]
        self.player = self.players[0]
        begin(self.world)

    @property
    def room(self):
        return self.player.room

    def run(self, ticks=1, players=None, **controls):
        for _ in range(ticks):
            for player in players or self.players[:1]:
                player.pending.append(Controls(**controls))
            step(self.world)

    def until(self, condition, ticks=3600, **controls):
        """How many ticks it took."""
        for count in range(ticks):
            if condition():
                return count
            self.run(**controls)
        raise AssertionError(f"still not so after {ticks} ticks")

    def spawn(self, thing, dx=0, dy=0):
        return self.room.spawn(thing, self.player.x + dx, self.player.y + dy)

    def record(self, event):
        heard = []
        self.world.on(event, heard.append)
        return heard

    def visit(self, room_type, players=None):
        plan = next(plan for plan in self.world.layout.plans.values() if plan.type == room_type)
        room = room_at(self.world, plan)
        for player in players or self.players[:1]:
            player.enter(room, *room.doors[0].point(2))
        self.run()
        return room

    def win_fight(self):
        def slay():
            for enemy in self.room.entities(api.Layer.ENEMY):
                enemy.kill()
            return "waves" not in self.room.data

        self.until(slay)


class Arena(Playing):
    def __init__(self, *definitions, heroes=("base:knight",), **room):
        super().__init__(arena_content(*definitions, **room), "test:calm", heroes=heroes)
        for player in self.players:
            player.row.safe_ticks = 0
