"""`state_hash` tells two runs apart by any part of their state, and by nothing else."""

import pytest

from support.worlds import Arena
from torchfall import api
from torchfall.rules.cooldowns import start_cooldown
from torchfall.saves.state_hash import state_hash

CHANGES = {
    "storage": lambda game: game.world.storage("mod").update(score=1),
    "a table in storage": lambda game: game.world.storage("kept")["deep"][0].append(2),
    "an entity's data": lambda game: game.dummy.data.update(mood="sour"),
    "a room's data": lambda game: game.room.data.update(seen=True),
    "embers": lambda game: setattr(game.player, "embers", 1),
    "coins": lambda game: setattr(game.player, "coins", 1),
    "energy": lambda game: setattr(game.player, "energy", 1),
    "a tile": lambda game: game.room.set_tile(56, 56, "base:grotto_floor"),
    "a component": lambda game: game.dummy.add((api.Lifetime(seconds=9),)),
    "a status effect": lambda game: game.dummy.apply("base:unwarded"),
    "gear": lambda game: game.player.give("base:potion"),
    "a cooldown": lambda game: start_cooldown(game.player, "ability", 5),
    "a counter": lambda game: game.player.add_to_counter("mod:count"),
    "a place": lambda game: game.dummy.move_to(80, 80),
    "a shot": lambda game: game.player.shoot("base:arrow", 0),
    "hostility": lambda game: game.world.set_hostile("a", "b", False),
    "the objective": lambda game: setattr(game.world, "objective", api.Objective("Go")),
    "a random stream": lambda game: game.world.random("loot").random(),
}


def arena(*, backwards=False):
    game = Arena()
    game.dummy, items = game.spawn("test:dummy", 40), [("deep", [[1]]), (1, "one"), ("b", 2.5)]
    game.world.storage("kept").update(reversed(items) if backwards else items)
    game.world.storage("kept")["itself"] = game.world.storage("kept")
    return game


@pytest.mark.parametrize("change", CHANGES)
def test_each_part_of_the_state_counts(change):
    game = arena()
    before = state_hash(game.world)
    CHANGES[change](game)
    assert state_hash(game.world) != before


def test_neither_reading_state_nor_the_order_of_keys_counts():
    game, other = arena(), arena(backwards=True)
    assert (game.player.charge, game.player.embers, game.world.storage("empty")) == (0, 0, {})
    assert state_hash(game.world) == state_hash(other.world)
