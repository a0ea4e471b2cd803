"""Votes, mutes, spectators, idle players and the rotation of modes."""

import pytest

from support.network import heard, key
from torchfall.client.call import Credentials
from torchfall.net.endings import LOST, Cause
from torchfall.protocol import messages
from torchfall.server import commands, votes


def party(table, *names):
    return [table.join(name) for name in names]


def call(table, client, line):
    client.send(messages.Say(f"/vote {line}"))
    return table.until(lambda: client.session.lobby.vote)


def mode_of(table):
    table.tick(8)
    session = table.clients[0].session
    return session.catalog.modes[session.lobby.mode].id


def test_a_majority_kicks_for_ten_minutes(table):
    ada, bob = party(table, "Ada", "Bob")
    assert "three screens" in table.answer(ada, "/vote kick bob")
    eve = table.join("Eve")
    assert call(table, ada, "kick eve") == messages.Vote("Kick Eve?", 1, 1, 2, votes.VOTE_SECONDS)
    late = table.join("Late")
    assert [each.session.standing.may_vote for each in (ada, bob, eve, late)] == [0, 1, 0, 0]
    for each in (ada, eve, late):
        assert "nothing for you" in table.answer(each, "/vote yes")
    bob.send(messages.CastVote(True))
    assert "voted you out" in table.until(lambda: eve.ending).text
    assert "voted you out" in table.refusal("Eve")
    table.skipped += votes.BARRED_SECONDS
    table.join("Eve")


def test_windows_at_one_public_address_share_a_voice(table):
    ada, bob, *puppets = party(table, "Ada", "Bob", "E1", "E2", "E3")
    for number, each in enumerate(puppets):
        table.seat(each).connection.link.address = f"2600::{number + 1}", 1
    assert call(table, puppets[0], "kick Ada").needed == 2
    for each in puppets[1:]:
        each.send(messages.CastVote(True))
    table.until(lambda: bob.session.lobby.vote and bob.session.lobby.vote.yes == 1)
    table.skipped += votes.VOTE_SECONDS + 1
    table.until(lambda: "The vote has failed." in heard(bob))
    assert not ada.ending and "Wait a minute" in table.answer(puppets[1], "/vote mode puzzles")


def test_an_admin_cannot_be_voted_out_and_can_stop_a_vote(lay_table):
    table = lay_table(host="Ada")
    ada, bob, *_ = party(table, "Ada", "Bob", "Cleo", "Dov")
    assert "cannot be voted out" in table.answer(bob, "/vote kick Ada")
    call(table, bob, "mode puzzles")
    ada.send(messages.CastVote(False))
    table.until(lambda: "The vote has failed." in heard(bob))
    assert "no votes" in (strict := lay_table(votes=False)).answer(
        strict.join(), "/vote mode crawl"
    )


def test_the_rotation_moves_on_after_a_loss_and_a_skip_and_a_vote_changes_the_mode(lay_table):
    table = lay_table(rotation=["crawl", "sandbox", "puzzles"])
    ada, bob = party(table, "Ada", "Bob")
    for player in table.start().players:
        player.kill()
    table.until(lambda: ada.session.summary)
    assert mode_of(table) == "base:sandbox"
    table.start()
    assert call(table, bob, "skip").question == "End this run?"
    ada.send(messages.Say("/vote yes"))
    table.until(lambda: not table.server.run)
    assert mode_of(table).endswith(":puzzles")
    call(table, bob, "mode Sandbox")
    ada.send(messages.CastVote(True))
    table.until(lambda: mode_of(table) == "base:sandbox")
    assert "crawl" in table.answer(ada, "/vote mode chess")


def test_muting_for_oneself_and_for_all_outlasts_a_return_under_another_name(lay_table):
    table = lay_table(host="Ada")
    ada, bob, eve = party(table, "Ada", "Bob", "Eve")
    bob.send(messages.Mute(eve.session.you, True))
    bob.send(messages.Mute(eve.session.you, True, for_all=True))  # which is not his to do
    table.until(lambda: bob.session.standing.ignored == [eve.session.you])
    table.leave(eve)
    eve = table.join("Eva", key_of="Eve")
    assert table.answer(eve, "boo") == "boo" and table.answer(bob, "/ignore eva")
    assert "boo" in heard(ada) and "boo" not in heard(bob) and not bob.session.standing.ignored[1:]
    assert "Muted Eva" in table.answer(ada, "/mute Eva")
    assert "muted you" in table.answer(eve, "boo again") and "boo again" not in heard(ada)
    assert "cannot call" in table.answer(eve, "/vote mode puzzles") and eve.session.seat.muted
    commands.execute(table.server, "unmute Eva", "")
    assert table.answer(eve, "sorry") == "sorry" and table.until(lambda: "sorry" in heard(bob))


def test_an_idle_player_is_warned_and_then_removed_but_no_admin(lay_table):
    table = lay_table(admins=[key("Ada")], idle_minutes=3)
    ada, bob, cleo = party(table, "Ada", "Bob", "Cleo")
    table.skipped += 150
    table.until(lambda: any("Press a key" in each for each in heard(cleo)))
    cleo.send(messages.Active())
    table.tick(8)
    table.skipped += 31
    assert "idle for too long" in table.until(lambda: bob.ending).text
    assert not (ada.ending or cleo.ending)


@pytest.fixture
def watched(lay_table):
    table = lay_table(max_players=2, max_spectators=1)
    ada, bob = party(table, "Ada", "Bob")
    turned_away = table.dial("Sam")
    table.settle(turned_away)
    assert turned_away.ending.cause is Cause.FULL
    sam = table.join("Sam", spectates=True)
    table.start()
    return table, ada, bob, sam


def test_a_spectator_takes_no_players_seat_and_sees_nothing_private(watched):
    table, ada, bob, sam = watched
    view, player = sam.session.view, table.player(ada)
    assert "no seat free" in table.refusal("Tom", spectates=True) and len(table.world.players) == 2
    secret, open_to_all = (
        player.room.spawn("base:whip", player.x + 30, player.y) for _ in range(2)
    )
    secret.owner = player
    player.tell("For Ada alone")
    table.tick(12, players=[sam], move_x=100)
    assert view.own.watching == player.id and not view.own.alive and "For Ada alone" in heard(ada)
    assert open_to_all.id in view.frame.actors["id"] and secret.id not in view.frame.actors["id"]
    assert "For Ada alone" not in heard(sam) and not view.texts and view.kit.slots == [-1] * 4
    assert "party" in [node.name for nodes in view.windows.values() for node in nodes]
    assert "cannot be shared" in table.sit(sam, "Sam's friend")
    sam.send(messages.Watch(1))
    table.until(lambda: view.own.watching == table.player(bob).id)
    table.leave(bob)
    table.until(lambda: view.own.watching == player.id)
    commands.execute(table.server, "end", "")
    table.until(lambda: sam.session.summary)


def test_a_spectator_returns_as_one_and_plays_once_there_is_room(watched):
    table, _, bob, sam = watched
    before = sam.session
    sam.who = Credentials(*sam.who[:3])
    sam.call.close(LOST)
    table.until(lambda: sam.session is not before and sam.session.view.complete)
    assert "full" in table.answer(sam, messages.Spectate(False))
    table.leave(bob)
    sam.send(messages.Spectate(False))
    table.until(lambda: not sam.session.view.complete)
    table.ready(sam)
    table.until(lambda: sam.session.view.complete and sam.session.view.own.alive)
    assert "no seat free" in table.answer(sam, messages.Spectate(True))
