import contextlib
import socket
import time

import pytest

from support.network import Table, identity, key
from torchfall.client import call as calling
from torchfall.client.call import ScriptedConnection
from torchfall.errors import Mistake
from torchfall.net.endings import Cause, told
from torchfall.protocol import messages
from torchfall.server import handshake


def follow(table, script):
    """How a call that follows a script ends."""
    with contextlib.closing(ScriptedConnection(table.address, "", script)) as call:
        return table.until(lambda: call.poll() or call.ending)


def test_a_passcode_is_needed_and_must_be_right(lay_table):
    table = lay_table(passcode="Sésame 7")
    assert table.refusal() == "This game needs a passcode."
    assert table.refusal("Ada", "Sesame 7") == "That passcode is wrong."
    assert table.refusal("Ada", " Se\u0301same 7 ") is None


def test_repeated_guesses_are_slowed_but_not_a_player_who_had_it_right(lay_table, monkeypatch):
    monkeypatch.setattr(handshake, "GUESS_WAIT_SECONDS", 0)
    table = lay_table(passcode="right")
    table.leave(table.join("Ada", "right"))
    answers = [table.refusal(f"Eve {number}", f"guess {number}") for number in range(20)]
    assert answers[:10] == ["That passcode is wrong."] * 10
    assert sum("too many wrong passcodes" in answer for answer in answers) > 5
    assert table.refusal("Ada", "right") is None


def test_a_party_at_one_address_with_a_typo_each_never_waits(lay_table, monkeypatch):
    monkeypatch.setattr(handshake, "GUESS_WAIT_SECONDS", 0)
    table = lay_table(passcode="right", max_players=16)
    for number in range(16):
        assert table.refusal(f"Friend {number}", "rihgt") == "That passcode is wrong."
        table.join(f"Friend {number}", "right")


def test_a_full_server_says_so(lay_table):
    table = lay_table(max_players=1)
    table.join()
    assert table.refusal("Bob") == "The game is full: it has room for 1."


def test_an_allow_list_admits_its_keys_and_the_admins(lay_table):
    table = lay_table(allow=[key("Ada").upper()], admins=[key("Bob")])
    assert key("Eve") in table.refusal("Ada", key_of="Eve")
    assert table.refusal("Ada") is table.refusal("Bob") is None


def test_another_version_is_told_both_versions(table):
    def script(call):
        call.send(messages.Hello(messages.PROTOCOL + 1, "99.0"))
        yield

    ending = follow(table, script)
    assert ending.cause is Cause.VERSION and "you have 99.0" in ending.text


def test_a_port_in_use_is_named(registry, table):
    with pytest.raises(Mistake, match=f"Port {table.address[1]} is in use"):
        Table(registry, port=table.address[1])


def test_no_answer_hints_at_firewalls(table, monkeypatch):
    monkeypatch.setattr(calling, "ANSWER_SECONDS", 0.2)
    refusal = table.refusal(through=table.proxy(loss=1))
    assert refusal.startswith("No answer from 127.0.0.1:") and "firewall" in refusal


def test_knowing_a_public_key_is_not_enough_to_use_it(table):
    def script(call):
        call.send(messages.Hello(messages.PROTOCOL))
        challenge = yield
        proof = identity("Eve").prove(call.link.certificate, challenge.challenge)
        call.send(messages.Join("Ada", identity("Ada").public, proof))
        yield

    assert "a key that it cannot prove" in follow(table, script).text


def test_one_server_cannot_pass_a_players_proof_on_to_another(lay_table):
    honest, crooked = lay_table(), lay_table()

    def script(call):
        call.send(messages.Hello(messages.PROTOCOL))
        challenge = yield
        ada = identity("Ada")  # who is handed that challenge by the server that she has joined
        proof = ada.prove(crooked.server.folder.certificate, challenge.challenge)
        call.send(messages.Join("Ada", ada.public, proof))
        yield

    assert "a key that it cannot prove" in follow(honest, script).text


def test_nothing_is_done_for_one_who_has_not_joined(table):
    def script(call):
        call.send(messages.Say("/stop"))
        yield

    assert "wrong order" in follow(table, script).text and not table.server.stopping


def test_a_caller_who_says_nothing_is_sent_away(table, monkeypatch):
    monkeypatch.setattr(handshake, "DEADLINE_SECONDS", 1)
    assert follow(table, lambda call: (yield)).text == "The greeting took too long."


def test_stray_packets_disturb_nobody(table):
    client = table.join()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stray:
        stray.bind(("127.0.0.1", 0))
        for data in (b"", b"\xff" * 1300, b"\xc0\0\0\0\1\x08" + bytes(1300), b"GET / HTTP/1.1"):
            stray.sendto(data, table.address)
            table.tick(2)
    assert table.answer(client, "hello") == "hello"


@pytest.mark.parametrize("hitch", [0, 0.5])
def test_a_goodbye_is_sent_after_a_hitch_too_and_known_as_soon_as_it_has_arrived(table, hitch):
    ada = table.join()
    table.seat(ada).connection.link.close(told("Goodbye."))
    time.sleep(hitch)
    table.tick()
    assert ada.ending.text == "Goodbye."
