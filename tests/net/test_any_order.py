"""Valid messages in any order, on either channel and at any stage, end only their connection."""

import contextlib
import logging
from random import Random

import msgpack
import pytest

from support.any_message import any_message
from support.programs import serving, torchfall, wait_for
from torchfall.client.queries import Probe
from torchfall.net.endpoints import Dialler
from torchfall.net.transport import MAX_DATAGRAM, Link
from torchfall.protocol import messages
from torchfall.protocol.messages import encode
from torchfall.server import handshake

PASSCODE = "sesame"
HELLO = encode(messages.Hello(messages.PROTOCOL))
STAGES = {
    "dialled": lambda client: True,
    "connected": lambda client: client.link.connected,
    "challenged": lambda client: "Challenge" in client.link.heard,
    "offered": lambda client: "Offer" in client.link.heard,
    "seated": lambda client: client.session and client.session.seat,
    "playing": lambda client: client.session and client.session.view.complete,
}
QUIC_MISCHIEF = (
    lambda quic: quic.stop_stream(0, 0),
    lambda quic: quic.reset_stream(0, 0),
    lambda quic: quic.send_stream_data(0, b"", end_stream=True),
    lambda quic: quic.send_stream_data(quic.get_next_available_stream_id(True), b"x"),
    lambda quic: quic.request_key_update(),
    lambda quic: quic.change_connection_id(),
)


@pytest.fixture
def game(lay_table, monkeypatch, caplog):
    """Ada plays on a locked server. Afterwards she still does, and no error has been logged."""

    def deliver(link, message, deliver=Link._deliver):
        link.heard, link.last = link.heard | {msgpack.unpackb(message)[0]}, message
        deliver(link, message)

    monkeypatch.setattr(Link, "heard", frozenset(), raising=False)
    monkeypatch.setattr(Link, "_deliver", deliver)
    monkeypatch.setattr(handshake, "GUESSES_PER_ADDRESS", (1000, 1))
    table = lay_table(passcode=PASSCODE, host="Ada", max_players=64)
    ada = table.join("Ada", PASSCODE)
    world, link, player = table.start(), ada.link, table.player(ada)
    yield table
    before = player.x
    table.until(lambda: player.x > before + 5, move_x=100)
    assert (table.world, ada.link, ada.ending, link.ending) == (world, link, None, None)
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def disturb(link, union, chance, replayed=()):
    """One thing that an honest end would not do just now."""
    if link.ending:
        return
    if chance.random() < 0.1:
        with contextlib.suppress(Exception):  # qh3 refuses some of it at some stages
            chance.choice(QUIC_MISCHIEF)(link._quic)
        return
    data = chance.choice(replayed) if replayed and chance.random() < 0.5 else None
    data = data or any_message(union, chance)
    is_datagram = chance.random() < 0.5 and len(data) <= MAX_DATAGRAM
    (link.send_datagram if is_datagram else link.send)(data)


def brought_to(stage, table, name):
    client = table.dial(name, PASSCODE)
    if stage == "playing":
        table.settle(client)
        client.send(messages.Choose(client.session.seat.hero, True))
    table.until(lambda: STAGES[stage](client))
    return client


def hang_up(table, client):
    client.close()
    table.clients.remove(client)


@pytest.mark.parametrize("stage", STAGES)
def test_from_a_client(game, stage):
    for seed in range(8):
        chance, client = Random(f"{stage}/{seed}"), brought_to(stage, game, f"Eve {seed}")
        for _ in range(30):
            disturb(client.link, messages.FromClient, chance, [HELLO])
            game.tick(chance.randrange(2))
        hang_up(game, client)


def test_from_a_client_that_has_opened_no_stream(game):
    for seed in range(12):
        chance, dialler = Random(seed), Dialler(game.address)

        def exchange(dialler=dialler):
            dialler.flush()
            game.tick()
            dialler.receive()
            return dialler.link.connected

        game.until(exchange)
        dialler.link.send_datagram(chance.choice((HELLO, encode(messages.Ask()))))
        for _ in range(8):
            exchange()
            disturb(dialler.link, messages.FromClient, chance, [HELLO])
        dialler.close()


@pytest.mark.parametrize("stage", STAGES)
def test_from_a_server(game, stage):
    real = []
    for seed in range(8):
        chance, client = Random(f"{stage}/{seed}"), brought_to(stage, game, f"Eve {seed}")
        address, links = client.call._dialler.address, game.server.folder.listener.links
        link = game.until(lambda links=links, address=address: links.get(address))
        for _ in range(30):
            real += [game.clients[0].link.last]
            disturb(link, messages.FromServer, chance, real)
            game.tick(chance.randrange(2))
        assert client.ending is None or client.ending.text
        hang_up(game, client)


def test_from_a_server_that_is_asked_for_its_status(game):
    for seed in range(12):
        chance, probe = Random(seed), Probe(game.address, "")
        for _ in range(8):
            probe.call.poll()
            game.tick()
            if link := game.server.folder.listener.links.get(probe.call._dialler.address):
                disturb(link, messages.FromServer, chance)
        probe.call.close()
        assert probe.listing is None or isinstance(probe.listing.status, messages.Status)


def test_a_request_that_the_server_fails_on_ends_only_its_connection(table, monkeypatch):
    ada, eve = table.join(), table.join("Eve")
    monkeypatch.setattr(table.server.autosaver, "send_records", lambda connection: 1 / 0)
    eve.send(messages.AskRecords())
    assert "failed on a request of yours" in table.until(lambda: eve.ending).text
    assert table.answer(ada, "still here") == "still here"


@pytest.mark.parametrize("stops_the_stream", [False, True])
def test_a_real_server_outlives_a_stream_that_it_cannot_answer_on(tmp_path, stops_the_stream):
    with serving(tmp_path, "--passcode", PASSCODE) as server:
        dialler = Dialler(server.address)

        def until(condition):
            wait_for(lambda: dialler.flush() or dialler.receive() or condition(), "the server")

        until(lambda: dialler.link.connected)
        if stops_the_stream:
            dialler.link.send(HELLO)
            dialler.link._quic.stop_stream(0, 0)
        else:
            dialler.link.send_datagram(HELLO)
        until(lambda: dialler.link.ending)
        dialler.close()
        assert torchfall("status", server.written).returncode == 0
        assert "Traceback" not in server.said()
