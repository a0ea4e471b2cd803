"""Invites, IPv6, and a player whose address changes."""

import textwrap

import pytest

from support.network import heard
from torchfall.errors import Mistake
from torchfall.net import path_finder
from torchfall.net.addresses import network_of
from torchfall.net.endings import Cause
from torchfall.net.invites import Destination, Invite, read_invite
from torchfall.server import commands

INVITE = Invite(
    (("attic.example", 9), ("192.0.2.1", 27460), ("2001:db8::7", 1)),
    ("relay.example", 27461),
    bytes(range(20)),
)
WORD = str(INVITE)


@pytest.mark.parametrize(
    "pasted",
    [
        WORD,
        WORD.upper(),
        f" <{WORD}>\r\n",
        f"`{WORD}`",
        f"\ufeff{WORD}.",
        "\r\n".join(textwrap.wrap(WORD, 60)),
    ],
)
def test_an_invite_is_read_with_what_pasting_brings_along(pasted):
    assert WORD.isalnum() and read_invite(pasted) == INVITE


def test_one_that_is_cut_or_mistyped_says_so():
    mistyped = [
        WORD[:at] + "ab"[WORD[at] == "a"] + WORD[at + 1 :] for at in range(10, len(WORD) - 1)
    ]
    for text in (*mistyped, *(WORD[:end] for end in range(40, len(WORD)))):
        with pytest.raises(Mistake, match="Copy all of it again"):
            read_invite(text)
    assert read_invite("torchfall1:99") == Invite((("torchfall1", 99),))


def test_of_an_invites_addresses_the_right_server_is_joined(lay_table):
    wrong, right = lay_table(), lay_table(name="Right")
    right.proxies.append(
        type("Ticked", (), {"relay": lambda *_: wrong.tick_server(), "close": int})()
    )
    invite = read_invite(commands.execute(right.server, "invite", "").lines[0])
    both = Destination((wrong.address, ("127.0.0.1", 9), *invite.addresses), (), invite.certificate)
    assert right.join(at=both).session.name == "Right" and not wrong.server.lobby.seats


@pytest.mark.parametrize("copies", [1, 2])
def test_another_server_is_told_nothing_of_the_player(table, monkeypatch, copies):
    monkeypatch.setattr(path_finder, "BEFORE_GUESSING", 0.1)
    client = table.dial(at=Destination((table.address,) * copies, (), bytes(20)))
    assert table.until(lambda: client.ending).cause is Cause.CERTIFICATE
    known = table.dial(known=bytes(32))
    assert table.until(lambda: known.ending).cause is Cause.CERTIFICATE
    assert (
        not table.server.lobby.seats and known.link.certificate == table.server.folder.certificate
    )


def test_a_game_on_ipv6_and_a_ban_by_prefix(lay_table, tmp_path):
    table = lay_table(bind="::1", data_folder=str(tmp_path))
    ada, bans = table.join(), table.server.folder.bans
    assert (
        table.start().players and "[::1]:" in commands.execute(table.server, "status", "").lines[0]
    )
    for banned in ("2001:DB8:0:1::7", "198.51.100.0/24", "::ffff:192.0.2.1"):
        commands.execute(table.server, f"ban {banned}", "")
    assert list(bans.names) == ["2001:db8:0:1::/64", "198.51.100.0/24", "192.0.2.1"]
    assert all(map(bans.has_address, ("2001:db8:0:1:a::b", "198.51.100.9", "192.0.2.1")))
    assert not any(map(bans.has_address, ("2001:db8:0:2::7", "192.0.2.2", "::1")))
    assert commands.execute(table.server, "unban 2001:db8:0:1::8", "").done
    commands.execute(table.server, "ban ::1", "")
    assert "banned" in table.until(lambda: ada.ending).text and "banned" in table.refusal("Bob")
    assert (
        network_of("2001:db8::1") == network_of("2001:db8::ff:2%3") != network_of("2001:db8:1::1")
    )


def test_a_player_whose_address_changes_in_mid_fight_plays_on(table):
    proxy, bob = table.proxy(round_trip=0.05), table.join("Bob")
    ada = table.join(through=proxy)
    table.start()
    session, link, player = ada.session, table.seat(ada).connection.link, table.player(ada)
    for host, way in (("127.0.0.1", 100), ("127.0.0.9", -100), ("127.0.0.1", 100)):
        before, x, sent = link.address, player.x, session.prediction.sent
        proxy.move(host)
        table.until(
            lambda sent=sent: session.view.own.applied > sent + 15, players=[ada], move_x=way
        )
        assert link.address != before and link.address[0] == host and (player.x - x) * way > 0
    assert (
        ada.session is session
        and not player.away
        and not any("lost" in each for each in heard(bob))
    )
