import pytest

from torchfall import api


@pytest.fixture
def bench(make_bench):
    return make_bench(mode="sandbox")


def answer(bench, line):
    bench.heard(bench.player)
    bench.say(bench.player, line)
    bench.step()
    return bench.heard(bench.player)


def tiles(room):
    xs, ys = range(0, room.width, api.TILE), range(0, room.height, api.TILE)
    return tuple(room.tile_at(x, y) for x in xs for y in ys)


def test_the_commands_work_in_the_test_room(bench):
    player = bench.player
    assert player.room.plan.type == "sandbox" and not player.room.doors
    assert bench.game.objective.text == "Type /help"
    assert answer(bench, "/god") == "Nothing can hurt you." and player.invulnerable
    assert answer(bench, "/spawn skelton") == "There is no skelton; did you mean skeleton?"
    assert answer(bench, "/spawn skeleton 3") == "Spawned base:skeleton."
    assert answer(bench, "/kill") == "Killed 3."
    answer(bench, "/give Bomb")
    assert "base:bomb" in [gear.id for gear in player.slots if gear]
    answer(bench, "/floor 2")
    assert (bench.game.floor, player.room.plan.type) == (2, "start")
    rooms = {answer(bench, "/room blobs") and tiles(player.room) for _ in range(2)}
    assert len(rooms) == 2 and player.room.plan.generator == "base:blobs"
    player.kill()
    bench.until(lambda: player.alive)
    assert bench.outcome is None


def test_a_click_kills_or_opens(bench):
    opened = bench.record(api.Interacted)
    skeleton, chest = bench.spawn("base:skeleton", 100), bench.spawn("base:chest", -100)
    skeleton.behave(None)
    for dx in (100, -100):
        bench.aim(bench.player, dx, 0)
        bench.step()
        bench.act(bench.player, "base:click")
        bench.step()
    assert not skeleton.alive and [event.entity for event in opened] == [chest]
