import numpy as np
import pytest

from torchfall import api
from torchfall.protocol import messages
from torchfall.protocol.controls import Button
from torchfall.server.feed import SMALL_PARTY
from torchfall.server.room_frame import RoomFrame


def test_prediction_moves_at_once_and_agrees_with_the_server(table):
    client = table.join()
    (player,), prediction = table.start().players, client.session.prediction
    random, start = np.random.default_rng(1), prediction.position()
    table.tick(move_y=100)
    assert prediction.position()[1] > start[1]
    for _ in range(12):
        x, y = random.integers(-100, 101, 2).tolist()
        table.tick(move_x=x, move_y=y, buttons=Button.BURST)
        for _ in range(20):
            table.tick(move_x=x, move_y=y)
            assert prediction.last_correction == 0
    table.until(lambda: prediction.position() == pytest.approx((player.x, player.y)))


def test_a_knock_is_corrected_by_a_glide(table):
    client = table.join()
    (player,), prediction = table.start().players, client.session.prediction
    player.move_to(player.x + 20, player.y)
    places = []
    table.until(lambda: places.append(prediction.position()[0]) or abs(places[-1] - player.x) < 0.1)
    assert 0 < max(np.diff(places)) < 5


def test_a_client_sees_its_room_exactly_even_when_it_takes_many_datagrams(table):
    client = table.join()
    (player,) = table.start().players
    player.invulnerable, room = True, player.room
    for x, y in room.open_points() * 3:
        room.spawn("base:bat", x, y).shoot("base:orb", x * y)
    session, sent = client.session, {}
    for _ in range(40):
        table.tick()
        sent[table.world.tick] = RoomFrame(room).seen_by(player)
    seen = session.timeline.acknowledged
    assert len(session.view.frame.actors) > 500 and seen == session.view.tick
    assert [part.tobytes() for part in session.view.frame] == [
        part.tobytes() for part in sent[seen]
    ]


def test_a_large_party_is_sent_its_snapshots_in_turns(lay_table):
    table = lay_table(max_players=SMALL_PARTY)
    sessions = [table.join(f"Player {number}").session for number in range(SMALL_PARTY)]
    for player in table.start().players:
        player.coins = 77
    before = [session.snapshots for session in sessions]
    table.tick(60)
    counts = [session.snapshots - count for session, count in zip(sessions, before, strict=True)]
    assert counts == pytest.approx([30] * SMALL_PARTY, abs=1)
    assert {session.view.tick % 2 for session in sessions} == {0, 1}
    assert {session.view.coins for session in sessions} == {77}


def test_others_are_drawn_between_snapshots_and_each_cue_comes_once(table):
    client = table.join()
    (player,), session = table.start().players, client.session
    runner = player.room.spawn("base:slime", player.x - 100, player.y + 20)
    runner.behave(lambda self: (yield self.rush(0, 60, 9)))
    cues = session.timeline.new_cues()
    for count in range(40):
        player.effect(shake=count % 30 + 1)
        table.tick()
        cues += session.timeline.new_cues()
    table.until(
        lambda: (
            cues.extend(session.timeline.new_cues()) or sum(cue.amount > 0 for cue in cues) >= 40
        )
    )
    assert [cue.amount for cue in cues if cue.amount] == [count % 30 + 1 for count in range(40)]
    actors = session.view.frame.actors[session.view.frame.actors["id"] == runner.id]
    xs = [
        session.timeline.smooth_points(actors, session.view.tick + part / 4)[0, 0]
        for part in range(8)
    ]
    assert np.diff(xs) == pytest.approx([0.25] * 7)


def test_a_door_brings_the_next_room_and_adds_it_to_the_minimap(table):
    view = table.join().session.view
    (player,) = table.start().players
    first, (x, y) = view.room.serial, player.room.doors[0].side.step
    table.until(lambda: view.room.serial != first, move_x=100 * x, move_y=100 * y)
    table.until(lambda: view.room.data.locked and len(view.minimap.rooms) == 2)
    assert (view.room.solid == player.room.solid).all()


def test_the_host_pauses_the_world(lay_table):
    table = lay_table(host="Ada")
    client, world = table.join(), table.start()
    client.send(messages.Pause(True))
    table.until(lambda: client.session.lobby.paused)
    tick = world.tick
    table.tick(20)
    assert world.tick == tick
    client.send(messages.Pause(False))
    table.until(lambda: world.tick > tick)


def test_death_ends_on_a_summary_and_another_run_can_start(table):
    client, world = table.join(), table.start()
    world.on(api.Tick, lambda event: world.players[0].damage(500))
    summary = table.until(lambda: client.session.summary)
    assert (summary.won, summary.seed) == (False, 1)
    assert table.start() is not world
    start = client.session.prediction.position()
    table.tick(30, move_x=100)
    assert table.world.players[0].x > start[0] + 30


def test_a_plugins_chat_command_answers(table):
    client = table.join()
    table.start()
    client.send(messages.Say("/seed"))
    table.until(lambda: "The seed of this run is 1." in [n.text for n in client.session.notices])
