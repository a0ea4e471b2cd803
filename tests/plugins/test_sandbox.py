import pytest

from support.network import key
from torchfall import api
from torchfall.protocol import messages


@pytest.fixture
def table(lay_table):
    table = lay_table(mode="sandbox", admins=[key("Ada")])
    table.join("Ada")
    table.start()
    return table


def press(table, name, x=0, y=0):
    ada = table.clients[0]
    number = [action.id for action in ada.session.catalog.actions].index(name)
    ada.send(messages.Act(number, x, y))
    table.tick(10)


def test_the_commands_work_in_the_test_room(table):
    ada, world = table.clients[0], table.world
    player = table.player(ada)
    assert player.room.plan.type == "sandbox" and not player.room.doors
    assert table.answer(ada, "/god") == "Nothing can hurt you." and player.invulnerable
    assert table.answer(ada, "/spawn skelton") == "There is no skelton; did you mean skeleton?"
    assert table.answer(ada, "/spawn skeleton 3") == "Spawned base:skeleton."
    assert table.answer(ada, "/kill") == "Killed 3."
    table.answer(ada, "/give Bomb")
    assert "base:bomb" in [gear.id for gear in player.slots if gear]
    table.answer(ada, "/floor 2")
    assert (world.floor, player.room.plan.type) == (2, "start")
    rooms = {table.answer(ada, "/room blobs") and player.room.tiles.tobytes() for _ in range(2)}
    assert len(rooms) == 2 and player.room.plan.generator == "base:blobs"
    player.kill()
    table.until(lambda: player.alive)
    assert world.faults.all == [] and world.outcome is None


def test_it_pauses_and_steps(table):
    press(table, "base:pause")
    tick = table.world.tick
    table.tick(10)
    assert table.world.tick == tick and table.clients[0].session.lobby.paused
    press(table, "base:step")
    assert table.world.tick == tick + 1
    table.until(lambda: table.clients[0].session.view.tick == tick + 1)
    press(table, "base:pause")
    assert table.world.tick > tick + 1


def test_a_click_kills_or_opens(table):
    player, opened = table.player(table.clients[0]), []
    table.world.on(api.Interacted, opened.append)
    slime = player.room.spawn("base:skeleton", player.x + 100, player.y)
    chest = player.room.spawn("base:chest", player.x - 100, player.y)
    slime.behave(None)
    press(table, "base:click", 100)
    press(table, "base:click", -100)
    assert not slime.alive and [event.entity for event in opened] == [chest]


def test_other_modes_have_none_of_it(lay_table):
    table = lay_table(admins=[key("Ada")])
    ada = table.join("Ada")
    table.start()
    assert table.answer(ada, "/god").startswith("Commands: ")
    press(table, "base:pause")
    assert not table.world.paused
