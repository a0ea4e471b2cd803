import pytest

from support.network import key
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


def test_an_admin_is_answered_and_clicks_where_they_aim(table):
    player = table.player(ada := table.clients[0])
    assert table.answer(ada, "/god") == "Nothing can hurt you." and player.invulnerable
    skeleton = player.room.spawn("base:skeleton", player.x + 100, player.y)
    skeleton.behave(None)
    press(table, "base:click", 100)
    assert not skeleton.alive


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


def test_other_modes_have_none_of_it(lay_table):
    table = lay_table(admins=[key("Ada")])
    ada = table.join("Ada")
    table.start()
    assert table.answer(ada, "/god").startswith("Commands: ")
    press(table, "base:pause")
    assert not table.world.paused
