"""What a relay does for whom, and a real server and guests that use one on loopback."""

import pytest
from msgspec.structs import replace

from support.network import heard
from support.relays import LoopbackRelay, Party
from torchfall.client.server_lists import RelayServers, ServerWatch
from torchfall.net import path_finder, relay
from torchfall.net import relay_packets as packets
from torchfall.net.invites import Destination
from torchfall.net.relay import Relay, RelayLimits
from torchfall.protocol import messages

ADVERT = packets.Advert("ü" * 32, "Crawl", 1, 8, False, 3)


def joined(**limits):
    state = Relay(RelayLimits(**limits))
    host, guest = Party(state, "192.0.2.1"), Party(state, "192.0.2.2")
    assert host.register() == packets.Registered(host.nonce)
    return state, host, guest, guest.call(host).channel


def test_it_carries_only_between_two_who_have_both_asked():
    state, host, guest, channel = joined()
    stranger = Party(state, "192.0.2.3")
    assert guest.carry(channel) == host.carry(channel) == []
    assert stranger.accept(channel) is None and stranger.register() and not stranger.accept(channel)
    assert host.accept(channel) == packets.Introduced(guest.nonce, channel, host.address)
    assert (guest.carry(channel), host.carry(channel)) == ([host.address], [guest.address])
    assert stranger.carry(channel) == guest.carry(channel + 1) == []


def test_a_forged_sender_gets_nothing_done_and_no_more_than_it_sent():
    state, host, guest, _ = joined()
    for request in (
        packets.Call(guest.nonce, guest.cookie, host.digest), host.registration,
        packets.AskList(b"", guest.cookie, 0), packets.Leave(host.nonce, host.cookie),
        packets.Call(b"", b"", b"", b""), packets.AskList(b"", b"", 0, b""),
    ):  # fmt: skip
        sent = state.take(packet := packets.packet_of(request), victim := ("192.0.2.9", 53), 0)
        for answer, to in sent:
            assert to == victim and len(answer) <= len(packet)
            assert isinstance(packets.signal_in(answer), packets.Cookie)
    assert len(state.channels) == 1 and state.servers[host.digest].address == host.address


def test_nobody_takes_a_servers_place_without_its_key():
    state, host, guest, _ = joined()
    assert guest.ask(replace(host.registration, cookie=guest.cookie)) == (None, None)
    assert guest.ask(packets.Leave(host.nonce, guest.cookie)) == (None, None)
    assert state.servers[host.digest].address == host.address
    assert Party(state, "192.0.2.4").register(host.pem) and len(state.servers) == 1


def test_its_limits_of_number_go_by_prefix():
    state, host, _, _ = joined(servers=2)
    assert isinstance(Party(state, "192.0.2.5").register(), packets.Registered)
    assert Party(state, "192.0.2.6").register().reason == "full"
    home = [
        Party(state, f"2001:db8::{n + 1:x}").call(host) for n in range(relay.GUESTS_PER_NETWORK + 1)
    ]
    assert [type(each) for each in home[-2:]] == [packets.Incoming, packets.Refusal]
    assert isinstance(Party(state, "2001:db8:1::1").call(host), packets.Incoming)
    state.forget_the_silent(relay.SILENT_SECONDS + 1)
    assert not (state.servers or state.channels)


@pytest.mark.parametrize(("megabits", "most"), [(100, relay.CHANNEL_BYTES / 4), (1, 1e6 / 32)])
def test_its_limits_of_rate(megabits, most):
    _, host, guest, channel = joined(megabits=megabits)
    host.accept(channel)
    passed = sum(len(guest.carry(channel, bytes(1000))) for _ in range(1000))
    assert 0.8 * most < passed * 1000 < most
    guest.now = 1
    assert guest.carry(channel)


@pytest.mark.parametrize("lists", [True, False])
def test_it_lists_page_by_page_those_that_ask_for_it(lists):
    state, _, guest, _ = joined(lists=lists)
    for number in range(30):
        Party(state, f"198.51.100.{number}").register(advert=ADVERT)
    found = []
    while page := guest.ask(packets.AskList(guest.nonce, guest.cookie, len(found)))[0].servers:
        assert len(page) < 30
        found += page
    assert len(dict(found)) == 30 * lists


@pytest.fixture
def relayed(lay_table):
    table = lay_table(relay=(box := LoopbackRelay()).written, listed=True, name="Attic")
    table.proxies.append(box)
    table.until(lambda: box.state.servers)
    return table, box, Destination((), (box.address,), table.server.folder.certificate[:20])


@pytest.fixture
def no_holes(monkeypatch):
    monkeypatch.setattr(path_finder, "may_aim_at", lambda *_: False)
    monkeypatch.setattr(path_finder, "FOR_PUNCHING", 0)


def test_a_guest_who_can_be_reached_is_not_carried(relayed):
    table, box, destination = relayed
    assert not table.join(at=destination).call.is_relayed and box.state.carried_bytes == 0


def test_a_carried_guest_cannot_be_read_and_plays_on_from_a_new_address(relayed, no_holes):
    table, box, destination = relayed
    seen, take = bytearray(), box.state.take
    box.state.take = lambda packet, *more: seen.extend(packet) or take(packet, *more)
    ada = table.join(at=destination)
    table.start()
    assert table.answer(ada, "the password is mellon") and ada.call.is_relayed
    assert b"mellon" not in seen and b"Ada" not in seen and len(seen) > 50_000
    session, dialler = ada.session, ada.call._dialler
    dialler.socket.close()
    dialler.socket.__init__(("127.0.0.5", 0))
    assert table.answer(ada, "still here") == "still here" and ada.session is session


def test_a_ban_holds_for_a_carried_guests_own_address(relayed, no_holes):
    table, box, destination = relayed
    eve = table.join("Eve", at=destination)
    assert table.seat(eve).connection.link.address == eve.call._dialler.address
    table.server.folder.bans.add("127.0.0.0/24", "")
    again = table.dial("Eve", key_of="another", at=destination)
    table.until(lambda: len(box.state.channels) == 2)
    table.tick(30)
    assert not again.link.connected and not heard(eve)


def test_a_listed_game_is_found_with_its_ping_until_it_stops(relayed):
    table, box, _ = relayed
    listed, watch = RelayServers(box.address, "127.0.0.1"), ServerWatch("127.0.0.1")
    ((invite, advert),) = table.until(lambda: listed.servers)
    watch.watch([invite])
    listing = table.until(lambda: watch.listings.get(invite))
    assert advert.name == listing.status.name == "Attic" and listing.ping > 0
    listed.close()
    table.server.config = replace(table.server.config, relay="")
    table.until(lambda: not box.state.servers)


def test_a_guest_is_told_when_the_relay_does_not_know_the_game(relayed, monkeypatch):
    table, box, _ = relayed
    monkeypatch.setattr("torchfall.client.call.ANSWER_SECONDS", 0.3)
    assert "not running" in table.refusal(at=Destination((), (box.address,), bytes(20)))


def test_no_relay_is_called_until_the_host_names_one(lay_table):
    table = lay_table(host="Ada")
    ada, bob, box = table.join(), table.join("Bob"), LoopbackRelay()
    table.proxies.append(box)
    bob.send(messages.OpenUp("", False, box.written, False))
    table.tick(30)
    assert not box.state.servers and bob.session.access is None
    ada.send(messages.OpenUp("word", False, box.written, False))
    table.until(lambda: ada.session.access.relay == "registered" and bob.who.passcode == "word")
    assert "passcode" in table.refusal("Eve")
