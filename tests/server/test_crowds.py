"""What a crowd is sent: all that matters to each, and the details of only those who are near."""

import numpy as np
import pytest

from support.worlds import Arena
from torchfall import api
from torchfall.engine.tick import step
from torchfall.protocol import messages
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.cues import CueKind
from torchfall.protocol.snapshots import frame_of
from torchfall.server import observe
from torchfall.server.feed import PARTY_PER_TICK
from torchfall.server.room_frame import CROWD, NEAR_FRIENDS, RoomFrame


def lined_up(count):
    """The first player stands furthest west, and each of the others further from it."""
    arena = Arena(heroes=("base:knight",) * count, size=(41, 21))
    for place, player in enumerate(arena.players):
        player.move_to(60 + 30 * place, 100)
    return arena


def seen(arena, near=None):
    near = np.zeros(NEAR_FRIENDS, np.int32) if near is None else near
    return frame_of(RoomFrame(arena.room).seen_by(arena.player, arena.player.id, near))


def all_shoot(arena):
    for player in arena.players:
        player.shoot("base:arrow", 90)


def test_a_party_sees_all_its_shots_and_a_crowd_those_of_the_nearest():
    for count, shown in (CROWD, CROWD), (CROWD + 1, 1 + NEAR_FRIENDS):
        all_shoot(arena := lined_up(count))
        frame, ids = seen(arena), [player.id for player in arena.players]
        assert frame.shots["source"].tolist() == ids[:shown]
        assert set(ids) <= set(frame.actors["id"].tolist())


@pytest.mark.parametrize("danger", ["friendly fire", "another team"])
def test_whatever_can_hurt_a_player_is_sent(danger):
    arena = lined_up(CROWD + 1)
    far, bat = arena.players[-1], arena.spawn("base:bat", 0, 60)
    if danger == "friendly fire":
        arena.world.teams.friendly_fire = True
    else:
        far.team = "rivals"
    (servant := arena.room.spawn("base:bones", far.x, far.y)).master = far
    far.shoot("base:arrow", 90)
    bat.shoot("base:orb", 0)
    frame = seen(arena)
    assert frame.shots["source"].tolist() == [far.id, bat.id]
    assert servant.id in frame.actors["id"]


def test_a_far_friends_servant_is_left_out_with_what_follows_it_but_no_loot():
    arena = lined_up(CROWD + 1)
    things = "base:bones", "base:bones", "base:coin", "base:chest", "base:bones"
    servant, follower, *wanted = (arena.room.spawn(each, 300, 200) for each in things)
    for each in (servant, *wanted):
        each.master = arena.players[-1]
    wanted[-1].master = arena.players[1]
    follower.attach(servant)
    ids = set(seen(arena).actors["id"].tolist())
    assert ids.isdisjoint({servant.id, follower.id}) and ids >= {each.id for each in wanted}


def test_an_enemys_answer_to_a_far_friend_is_shown_and_so_are_its_ping_and_its_kill():
    arena = lined_up(CROWD + 1)
    far, bat = arena.players[-1], arena.spawn("base:bat", 0, 60)
    bat.on(api.Damaged, lambda _: bat.effect("base:alert"))
    far.on(api.Damaged, lambda _: far.effect("base:pop"))
    bat.damage(1000, source=far)
    arena.run()
    far.pending.append(Controls(buttons=Button.PING))
    step(arena.world)
    cues = {(kind, entity) for kind, entity in seen(arena).cues[["kind", "entity"]].tolist()}
    assert cues == {(CueKind.EFFECT, bat.id), (CueKind.DEATH, bat.id), (CueKind.PING, far.id)}


def test_two_friends_who_are_about_as_near_do_not_flicker():
    arena, near = lined_up(CROWD + 1), np.zeros(NEAR_FRIENDS, np.int32)
    inside, outside = arena.players[NEAR_FRIENDS : NEAR_FRIENDS + 2]
    seen(arena, near)
    outside.move_to(inside.x - 5, inside.y)
    seen(arena, near)
    assert inside.id in near and outside.id not in near
    outside.move_to(arena.player.x, arena.player.y)
    seen(arena, near)
    assert outside.id in near


def test_a_crowd_plays_at_a_lower_rate_and_each_ends_up_knowing_the_same(lay_table):
    count = 2 * PARTY_PER_TICK + 1
    table = lay_table(max_players=count)
    clients = []
    for number in range(count):  # a few at a time, since one process reads all their welcomes
        clients.append(table.dial(f"Player {number}"))
        if number % 8 == 0:
            table.until(lambda: all(each.session and each.session.seat for each in clients))
    world, first = table.start(), clients[0].session
    player, before = table.player(clients[0]), first.snapshots
    start = player.x
    table.tick(30, move_x=100)
    assert first.snapshots - before == pytest.approx(10, abs=1)
    world.players[-1].health = 7
    table.leave(clients[1])
    table.tick(60)
    assert player.x - start == pytest.approx(player.stat("speed") / 2, abs=0.01)
    party = [observe.member(each, []) for each in world.players]
    for client in table.clients:
        session, own = client.session, table.player(client)
        assert session.view.party == party and len(session.lobby.seats) == count - 1
        assert session.prediction.position() == pytest.approx((own.x, own.y), abs=0.01)


def test_a_players_own_state_is_sent_only_as_it_changes_and_survives_a_bad_link(table):
    client = table.join(through=table.proxy(round_trip=0.1, jitter=0.02, loss=0.2, seed=1))
    (player,) = table.start().players
    link, sizes = table.seat(client).connection.link, []
    send, decode = link.send_datagram, messages.Decoder(messages.FromServer)
    link.send_datagram = lambda data: sizes.append(len(decode(data).own)) or send(data)
    for health in (50, 90, 50, 70):
        player.health = health
        table.tick(4, move_y=100)
    table.tick(90)
    own = client.session.view.own
    assert own == observe.own(player, own.applied, None, own.tick_microseconds)
    assert max(sizes[-5:]) <= 2  # the inputs that were applied, and now and then the tick's time
