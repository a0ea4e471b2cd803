"""`shoot`, `effect` and `animate` wait for the next message, and seem to have happened at once."""

import pytest

from torchfall.engine.shots import MOST_SHOTS

GUNNER = """
game.prop("gun", {{ sprite = "base:bones", behaviour = function(self)
  self:shoot("base:arrow", 0)
  {}
  self:wait(100)
end }})
"""


def fired(modded, lines):
    game = modded(GUNNER.format(lines))
    game.spawn("subject:gun", 40)
    trips, worker = [], game.mods.shared.worker
    exchange = worker.exchange
    worker.exchange = lambda *parts: trips.append(1) or exchange(*parts)
    game.run()
    return game, len(trips)


def test_a_hundred_shots_take_no_more_trips_than_one(modded):
    game, trips = fired(modded, 'for n = 1, 100 do self:shoot("base:arrow", n) end')
    assert game.world.shots.table.count == 101 and not game.faults and trips <= 3


def test_a_queued_volley_is_the_same_as_one_that_is_asked_for(modded):
    options = "{ count = 3, spread = 40, speed = 77, damage = 0 }"
    asked = 'self:shoot({ projectile = "base:arrow", angle = 9, count = 3, spread = 40, speed = 77'
    game, _ = fired(modded, f'self:shoot("base:arrow", 9, {options}) {asked}, damage = 0 }})')
    shots = game.world.shots.table.used[["x", "y", "vx", "vy", "damage", "author"]].tolist()
    assert len(shots) == 7 and shots[1:4] == shots[4:]


def test_a_queued_call_comes_before_whatever_is_asked_next(modded):
    lines = """
        local x = self.x
        self:shoot("base:arrow", 90)
        self:move_to(x + 50, self.y)
        storage.cleared = self.room:clear_shots(x, self.y, 20, game.Layer.ENTITIES)
    """
    assert fired(modded, lines)[0].storage()["cleared"] == 2


@pytest.mark.parametrize(
    "arguments",
    ['"nothing", 0', '"base:arrow", 0/0', '"base:arrow"', '"base:arrow", 0, { count = 999 }',
     '"base:arrow", 0, { sped = 1 }', '"base:arrow", 0, { speed = -1 }', '"base:arrow", 0, 1'],
)  # fmt: skip
def test_a_wrong_call_still_fails_at_once(modded, arguments):
    game, _ = fired(modded, f"storage.worked = pcall(self.shoot, self, {arguments})")
    assert game.storage()["worked"] is False and game.world.shots.table.count == 1


def test_a_queued_call_that_fails_names_its_line(modded):
    game = modded(GUNNER.format('self:wait(0.1)\nself:shoot("base:arrow", 0, { count = 300 })'))
    game.spawn("subject:gun", 40)
    game.run()
    while game.world.shots.table.count < MOST_SHOTS - 200:
        game.player.shoot("base:arrow", 0, count=100, speed=0)
    game.run(10)
    (fault,) = game.world.faults.all
    assert fault.where == "subject.lua:4" and "shots can be in the air" in fault.message
