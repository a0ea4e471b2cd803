import pytest

from support.worlds import Playing
from torchfall import api
from torchfall.server import observe


@pytest.mark.parametrize("side", api.Side)
def test_a_hidden_door_is_left_off(registry, side):
    game = Playing(registry, "base:crawl")
    beyond = api.RoomPlan(*side.step, "secret", int(side.opposite))
    game.world.open_floor(1, [api.RoomPlan(0, 0, "bare", int(side)), beyond])
    game.run()
    assert observe.minimap(game.player).rooms[0].doors == 0
    game.room.hidden_doors = 0
    assert observe.minimap(game.player).rooms[0].doors == side


def test_a_new_floor_has_only_its_start(registry):
    game = Playing(registry, "base:crawl")
    game.visit("fight")
    game.world.open_floor(2)
    places = [(room.x, room.y) for room in observe.minimap(game.player).rooms]
    assert places == [(game.room.plan.x, game.room.plan.y)]
