"""Reviving, and the part of the dead."""

import pytest

from support.benches import seconds_until
from support.crawls import TWO, crawl, find, use
from torchfall import api
from torchfall_dungeon import PlayerRevived, places


@pytest.fixture
def fallen(make_bench):
    """The first of two players has died on spikes, behind shut doors."""
    bench = crawl(make_bench, TWO)
    bench.game.open_floor(1, [api.RoomPlan(0, 0, "bare", 0)])
    bench.step()
    bench.spawn("base:spikes")
    bench.room.locked = True
    bench.player.kill()
    bench.wait(0.3)
    return bench


def test_a_rite_takes_time_and_health_and_is_held_clear_of_spikes(fallen):
    (dead, friend), heard = fallen.players, fallen.record(PlayerRevived)
    use(fallen, find(fallen.room, "base:grave"), friend)
    assert "Reviving" in fallen.hud(friend)
    assert seconds_until(fallen, lambda: dead.alive) == pytest.approx(2.8, abs=0.3)
    fallen.wait(0.3)
    assert (dead.health, friend.health) == (0.3 * dead.max_health, 0.85 * friend.max_health)
    assert dead.distance_to(find(fallen.room, "base:spikes")) > 32
    assert heard == [PlayerRevived(dead, friend)]
    assert not places.props(fallen.room, "base:grave", "base:rite_ring", "base:fallen_wisp")


def test_a_rite_that_is_left_lapses_and_one_that_is_held_never_kills(fallen):
    (dead, friend), grave = fallen.players, find(fallen.room, "base:grave")
    use(fallen, grave, friend)
    friend.move_to(grave.x, grave.y + 70)
    fallen.wait(4)
    assert not dead.alive and grave.get(api.Interactive).verb
    friend.health = 3
    use(fallen, grave, friend)
    fallen.until(lambda: dead.alive, 4)
    assert friend.health == 1


def test_a_wisp_flares_now_and_then_to_put_out_shots_and_hasten_its_rite(fallen):
    dead, friend = fallen.players
    use(fallen, find(fallen.room, "base:grave"), friend)
    assert find(fallen.room, "base:fallen_wisp").distance_to(friend) < 24
    for shots_left in (0, 1):
        archer = fallen.room.spawn("base:bones", friend.x + 30, friend.y)
        archer.shoot("base:vent_fire", 90, speed=1)
        fallen.act(dead, "base:flare")
        fallen.step(2)
        assert len(fallen.shots()) == shots_left
    assert seconds_until(fallen, lambda: dead.alive) < 2
