"""Several players on one connection, on a real server."""

import json

import pytest

from support.network import heard, identity, key
from support.programs import serving, torchfall
from torchfall.engine.floors import room_at
from torchfall.protocol import messages
from torchfall.records.database import records_path
from torchfall.records.report import read_report
from torchfall.server import runs
from torchfall_dungeon import offers


def sofa(table, first, *others):
    client = table.join(first)
    return client, *(table.sit(client, name) for name in others)


def kinds(seat):
    view = seat.session.view
    return [view.thing(kind).id for kind in view.frame.actors["kind"].tolist()]


def send_away(table, seat, kind="shop"):
    room = room_at(table.world, next(each for each in table.world.room_plans if each.type == kind))
    table.player(seat).enter(room, *room.doors[0].point(2))
    table.tick(8)
    return room


def test_two_at_one_screen_and_three_at_another_are_a_party_of_five(table):
    (ada, ben), (_, dov, _) = sofa(table, "Ada", "Ben"), sofa(table, "Cleo", "Dov", "Eve")
    world = table.start()
    starts = [player.x for player in world.players]
    table.tick(20, players=[ben, dov], move_x=100)
    moved = [p.name for p, x in zip(world.players, starts, strict=True) if p.x > x + 10]
    assert moved == ["Ben", "Dov"] and len(table.server.lobby.connections) == 2
    assert all(len(each.session.view.party) == 5 for each in table.seats)
    assert ben.session.prediction.position()[0] == pytest.approx(table.player(ben).x, abs=4)
    dov.send(messages.Say("hello"))
    table.tick(8)
    assert heard(ada).count("hello") == 1 and "hello" not in heard(ben)


def test_a_room_is_sent_to_a_screen_once_and_again_to_each_when_they_part(table):
    ada, ben = sofa(table, "Ada", "Ben")
    sent = []
    ada.listener = lambda _, place, message, data: sent.append((place, message))
    table.start()
    table.tick(10)
    assert [place for place, each in sent if isinstance(each, messages.RoomData)] == [0]
    assert max(len(m.data) for p, m in sent if p and isinstance(m, messages.Snapshot)) < 10
    assert ben.session.view.frame is ada.session.view.frame and "base:knight" in kinds(ben)

    shop = send_away(table, ada)
    assert ben.session.view.room.serial != shop.serial == ada.session.view.room.serial
    assert "base:training_dummy" in set(kinds(ben)) - set(kinds(ada))
    send_away(table, ben)
    assert (ada.session.view.own.sees_with, ben.session.view.own.sees_with) == (-1, 0)
    send_away(table, ada, "start")
    send_away(table, ada)
    assert (ada.session.view.own.sees_with, ben.session.view.own.sees_with) == (1, -1)


def test_a_screen_sees_what_its_own_players_own_and_no_more(table):
    (ada, _), cleo = sofa(table, "Ada", "Ben"), table.join("Cleo")
    room = table.start().players[0].room
    offers.make(room, *room.centre)
    table.tick(8)
    assert [kinds(each).count("base:relic_offer") for each in (ada, cleo)] == [2, 1]


def test_in_fog_each_side_of_one_screen_is_sent_its_own_sight(table):
    ada, ben = sofa(table, "Ada", "Ben")
    world = table.start()
    one, other = world.players
    one.room.fog, other.team = True, "enemies"
    one.move_to(*min(one.room.open_points()))
    other.move_to(*max(one.room.open_points()))
    table.tick(8)
    assert [kinds(each).count("base:knight") for each in (ada, ben)] == [1, 1]


def test_one_joins_in_mid_run_drops_out_and_has_its_character_back(table):
    ada = table.join("Ada")
    world = table.start()
    table.ready(ben := table.sit(ada, "Ben"))
    table.until(lambda: ben.session.view.complete)
    table.player(ben).coins = 9
    ada.remove_seat(ben.place)
    table.until(lambda: len(world.players) == 1 and 1 not in ada.sessions)
    ben = table.sit(ada, "Ben")
    table.until(lambda: ben.session.view.coins == 9)


def test_a_further_seat_is_refused_as_a_connection_would_be(lay_table):
    table = lay_table(
        max_players=3, allow=[key(name) for name in ("Ada", "Ben", "Cleo", "Dov", "Eve")]
    )
    ada, _ = table.join("Ada"), table.join("Cleo")
    table.server.folder.bans.add(key("Eve"), "Eve")
    assert "by invitation" in table.sit(ada, "Stranger")
    assert "banned" in table.sit(ada, "Eve")
    assert "is taken" in table.sit(ada, "cleo", "Ben")
    assert "in that game already" in table.sit(ada, "Again", "Ada")
    assert "in that game already" in table.sit(ada, "Again", "Cleo")
    assert table.sit(ada, "Ben").session and "is full" in table.sit(ada, "Dov")
    assert ada.ending is None


def test_a_key_must_be_proved_on_this_connection(table):
    ada, ben = table.join("Ada"), identity("Ben")
    ada.send(messages.Sit(1, "Ben", ben.public, ben.prove(ada.link.certificate, b"another")))
    assert "cannot prove" in table.until(lambda: ada.ending).text


def test_a_kick_takes_one_seat_and_a_ban_its_screen(lay_table):
    table = lay_table(host="Cleo")
    cleo, (ada, *_) = table.join("Cleo"), sofa(table, "Ada", "Ben", "Dov")
    cleo.send(messages.Say("/kick Ben"))
    assert "kicked" in table.until(lambda: ada.session.refusals)[1] and set(ada.sessions) == {0, 2}
    cleo.send(messages.Say("/ban Dov"))
    assert "banned" in table.until(lambda: ada.ending).text


def test_all_seats_come_back_with_a_connection_that_was_lost(table):
    ada = table.join("Ada", through=(proxy := table.proxy()))
    ben, world = table.sit(ada, "Ben"), table.start()
    before, proxy.loss = ben.session, 1
    table.until(lambda: ada.gives_up_at)
    proxy.loss = 0
    table.until(lambda: ben.session not in (None, before) and ben.session.view.complete)
    assert sorted(each.name for each in world.players) == ["Ada", "Ben"]


def test_a_sofa_leaves_resumes_where_it_stood_and_is_in_the_records(lay_table, tmp_path):
    table = lay_table(data=tmp_path)
    ada, ben = sofa(table, "Ada", "Ben")
    table.start()
    shop, table.player(ben).coins = send_away(table, ben).plan, 9
    table.leave(ada)
    table.until(lambda: not table.server.run)
    ada, ben = sofa(table, "Ada", "Ben")
    runs.resume_offered(table.server)
    table.until(lambda: ben.session.view.coins == 9)
    assert table.player(ben).room.plan == shop != table.player(ada).room.plan
    table.server.run.give_up()
    assert len(table.until(lambda: ben.session.summary).players) == 2
    table.server.autosaver.wait()
    assert read_report(records_path(tmp_path), key("Ben")) != read_report(
        records_path(tmp_path), ""
    )


def test_bots_count_their_seats(tmp_path):
    with serving(tmp_path) as server:
        flags = "--count=2", "--seats=3", "--seconds=4", "--json"
        report = json.loads(torchfall("bots", server.written, *flags).stdout)
    assert (report["joined"], report["dropped"], report["problems"]) == (6, 0, {})
    assert report["snapshots_per_second"] > 0
