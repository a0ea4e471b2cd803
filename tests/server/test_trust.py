"""What a client that does not play by the rules can and cannot do."""

import msgpack
import pytest

from torchfall.engine.floors import room_at
from torchfall.net import transport
from torchfall.protocol import messages
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.messages import encode

BAD_MESSAGES = {
    "noise": b"\xc1\xff",
    "empty": b"",
    "unknown": msgpack.packb(["GiveCoins", 100]),
    "the server's own": encode(messages.Notice("line", "hi")),
    "too deep": b"\x91" * 4000,
    "a false length": b"\xdd\x7f\xff\xff\xff",
    "too fast": msgpack.packb(["Inputs", 0, [[10_000, 0, 1, 0, 0, 0]], 0]),
    "not a number": msgpack.packb(["Inputs", 0, [[float("nan"), 0, 1, 0, 0, 0]], 0]),
    "long chat": msgpack.packb(["Say", "a" * 201]),
    "oversize": bytes(5000),
    "no such asset": encode(messages.WantPieces([messages.Wanted(bytes(32), 0, 0, 1)])),
    "a path": msgpack.packb(["WantPieces", [["../../etc/passwd", 0, 0, 1]]]),
    "a second greeting": encode(messages.Hello(messages.PROTOCOL)),
}


@pytest.fixture
def pair(table):
    """An honest client, which plays, and one that is left to the test."""
    ada, eve = table.join(), table.join("Eve")
    table.start()
    return ada, eve


def assert_dropped_alone(table, ada, eve):
    assert table.until(lambda: eve.ending).text.startswith("Disconnected for")
    assert [seat.name for seat in table.server.lobby.seats] == ["Ada"]
    before = table.player(ada).x
    table.tick(10, move_x=100)
    assert table.player(ada).x > before


@pytest.mark.parametrize("data", BAD_MESSAGES.values(), ids=BAD_MESSAGES)
def test_a_bad_message_drops_that_client_alone(table, pair, data):
    pair[1].link.send(data)
    assert_dropped_alone(table, *pair)


def test_a_flood_drops_that_client_alone(table, pair):
    for _ in range(5000):
        pair[1].send(messages.Active())
    assert_dropped_alone(table, *pair)


def test_an_enemy_cannot_be_chosen_as_a_class(table):
    eve = table.join("Eve")
    boss = next(number for number, thing in enumerate(eve.session.catalog.things) if thing.boss)
    eve.send(messages.Choose(boss, True))
    assert "a choice that does not exist" in table.until(lambda: eve.ending).text


def test_sending_more_input_moves_nobody_faster(table, pair):
    ada, eve = map(table.player, pair)
    ada.move_to(ada.x - 40, ada.y)
    eve.move_to(ada.x, ada.y - 16)
    start, sent = ada.x, pair[1].session.prediction.sent
    table.clients.remove(pair[1])
    for tick in range(60):
        pair[1].send(messages.Inputs(sent + 32 * tick, [Controls(move_x=100)] * 32, 0))
        pair[1].poll()
        table.tick(move_x=100)
    pair[1].close()
    assert ada.x == pytest.approx(start + 80) and start + 70 < eve.x <= ada.x + 3


def test_nothing_is_bought_without_the_coins(table, pair):
    eve, world = table.player(pair[1]), table.world
    shop = room_at(world, next(p for p in world.layout.plans.values() if p.type == "shop"))
    table.tick()
    ware = next(each for each in shop.entities() if each.price)
    eve.enter(shop, ware.x, ware.y - 16)
    eve.coins = ware.price - 1
    table.until(lambda: pair[1].session.view.kit.prompt)
    table.tick(10, players=[pair[1]], buttons=Button.INTERACT)
    assert ware.alive and eve.coins == ware.price - 1


def test_a_client_that_stops_reading_costs_bounded_memory(table, pair):
    ada, eve = pair
    connection, most, line = (
        table.seat(eve).connection,
        0,
        encode(messages.Notice("line", "x" * 400)),
    )
    table.clients.remove(eve)
    for ticket, digest in enumerate(table.server.content.assets):
        wanted = messages.Wanted(bytes.fromhex(digest), ticket, 0, 32)
        connection.uploads.add(wanted, table.server.content.packed(digest))
    table.tick(30)
    assert 0 < connection.link.backlog < 400_000, "assets and snapshots wait for it"
    while connection.link.ending is None:
        connection.link.send(line)
        most = max(most, connection.link.backlog)
    eve.close()
    assert most < transport.MAX_BACKLOG + 1000 and "not keeping up" in connection.link.ending.text
    assert table.answer(ada, "still here") == "still here"
