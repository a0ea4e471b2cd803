"""Several players in one run, each through a real client."""

import pytest

from support.network import heard
from torchfall import api
from torchfall.client import client as clients
from torchfall.engine.floors import room_at
from torchfall.net.endings import LOST
from torchfall.protocol import messages
from torchfall.protocol.controls import Button
from torchfall.server.run import AWAITED_SECONDS


def party(table, *names):
    joined = list(map(table.join, names))
    table.start()
    return joined


def send_to(table, client, room_type):
    world = table.world
    room = room_at(world, next(p for p in world.layout.plans.values() if p.type == room_type))
    table.player(client).enter(room, *room.doors[0].point(2))
    table.until(lambda: client.session.view.room.serial == room.serial)
    return room


def test_each_sees_only_their_own_room_and_discoveries_and_where_the_other_is(table):
    ada, bob = party(table, "Ada", "Bob")
    shop, view = send_to(table, bob, "shop"), ada.session.view
    place = shop.plan.x, shop.plan.y
    table.until(lambda: (view.party[1].x, view.party[1].y) == place)
    table.until(lambda: len(bob.session.view.minimap.rooms) == 2)
    ada.send(messages.Watch(1))
    table.tick(12)
    assert [(room.x, room.y) for room in view.minimap.rooms] == [view.room.place] != [place]
    assert not {entity.id for entity in shop.entities()} & set(view.frame.actors["id"].tolist())


def test_two_players_buying_one_item_on_one_tick_get_one_and_pay_once(table):
    both = party(table, "Ada", "Bob")
    ware = next(each for each in send_to(table, both[0], "shop").entities() if each.price)
    players, price, taken = list(map(table.player, both)), ware.price, []
    table.world.on(api.Taken, taken.append)
    for player in players:
        player.coins = price
        player.enter(ware.room, ware.x, ware.y - 16)
    table.until(lambda: all(client.session.view.kit.prompt for client in both))
    assert [table.seat(client).inputs.applied for client in both] == [
        client.session.prediction.sent for client in both
    ]  # nothing is queued, so both presses are used on the next tick
    table.tick(players=both, buttons=Button.INTERACT)
    table.tick(10)
    assert len(taken) == 1 and sorted(player.coins for player in players) == [0, price]


def test_two_dead_players_spectate_the_living_and_never_each_other(table):
    ada, bob, cy, di = party(table, "Ada", "Bob", "Cy", "Di")
    shop, living = send_to(table, cy, "shop"), {table.player(each).id for each in (cy, di)}
    for client in (ada, bob):
        table.player(client).kill()
    table.until(lambda: all(c.session.view.own.watching in living for c in (ada, bob)))
    watched, bobs = [], bob.session.view.own.watching
    for _ in range(4):
        watched.append(ada.session.view.own.watching)
        ada.send(messages.Watch(1))
        table.until(lambda: ada.session.view.own.watching != watched[-1])
    assert set(watched) == living and bob.session.view.own.watching == bobs
    table.player(di).kill()
    table.until(lambda: all(c.session.view.room.serial == shop.serial for c in (ada, bob, di)))
    assert len(ada.session.view.minimap.rooms) == 1
    table.player(ada).revive(10)
    table.until(lambda: ada.session.view.own.watching == table.player(ada).id)
    table.until(lambda: ada.session.view.room.serial != shop.serial)


def test_a_player_joins_a_run_in_progress(table):
    (ada,) = party(table, "Ada")
    bob = table.join("Bob")
    assert bob.session.lobby.running and not bob.session.view.complete
    table.ready(bob)
    table.until(lambda: bob.session.view.complete and len(ada.session.view.party) == 2)
    before = table.player(bob).x
    table.tick(20, players=[bob], move_x=100)
    assert table.player(bob).x > before + 20


def test_one_who_drops_reconnects_by_itself_to_the_same_character(table):
    cable = table.proxy(round_trip=0.1)
    ada, bob = table.join(), table.join("Bob", through=cable)
    table.start()
    player, session = table.player(bob), bob.session
    player.coins, player.health, cable.loss = 42, 77, 1
    table.until(lambda: bob.gives_up_at and ada.session.view.party[1].away)
    assert player not in table.world.players, "nothing can hurt it meanwhile"
    cable.loss = 0
    table.until(lambda: bob.ending or (bob.session is not session and bob.session.view.complete))
    assert table.player(bob) is player and not bob.ending
    assert (bob.session.view.coins, bob.session.view.own.health) == (42, 77)
    table.until(lambda: "Bob is back." in heard(ada))
    before = player.x
    table.until(lambda: player.x > before + 10, players=[bob], move_x=100)


def test_a_lost_connection_is_given_up_with_its_own_message(table, monkeypatch):
    monkeypatch.setattr(clients, "RECONNECT_SECONDS", 0.1)
    ada = table.join(through=(cable := table.proxy()))
    cable.loss = 1
    assert table.until(lambda: ada.ending) == LOST


def test_a_name_does_not_take_an_absent_players_character(table):
    _, bob = party(table, "Ada", "Bob")
    character = table.player(bob)
    table.leave(bob, dropping=True)
    assert "is taken" in table.refusal("Bob", key_of="Eve")
    table.skipped += AWAITED_SECONDS + 1
    eve = table.join("Bob", key_of="Eve")
    table.ready(eve)
    assert table.player(eve) is not character
    assert table.player(table.join("Robert", key_of="Bob")) is character


def test_leaving_and_returning_cures_no_death(table):
    _, bob = party(table, "Ada", "Bob")
    table.player(bob).kill()
    table.leave(bob)
    bob = table.join("Bob")
    table.until(lambda: bob.session.view.complete)
    assert not bob.session.view.own.alive


@pytest.mark.parametrize("returns", [True, False])
def test_the_last_client_dropping_holds_the_run_for_a_while(table, returns):
    (ada,) = party(table, "Ada")
    world = table.world
    table.leave(ada, dropping=True)
    tick = world.tick
    table.tick(20)
    assert (world.tick, world.outcome) == (tick, None)
    table.skipped += 0 if returns else AWAITED_SECONDS + 1
    table.tick()
    ada = table.join()
    assert ada.session.lobby.running is returns
    if not returns:
        assert table.start() is not world
    table.until(lambda: ada.session.view.complete and table.world.tick > tick)


def test_the_last_player_leaving_ends_the_run_at_once(table):
    table.leave(*party(table, "Ada"))
    assert table.server.run is None


def test_the_run_is_not_lost_while_its_last_living_player_is_awaited(table):
    ada, bob = party(table, "Ada", "Bob")
    table.player(ada).kill()
    table.leave(bob, dropping=True)
    table.until(lambda: ada.session.lobby.paused)
    assert table.world.outcome is None
    table.skipped += AWAITED_SECONDS + 1
    assert not table.until(lambda: ada.session.summary).won


def test_a_pause_ends_when_the_admin_who_made_it_leaves(lay_table):
    table = lay_table(host="Ada")
    ada, bob = party(table, "Ada", "Bob")
    ada.send(messages.Pause(True))
    table.until(lambda: bob.session.lobby.paused)
    table.leave(ada)
    table.until(lambda: not bob.session.lobby.paused)


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_players_hurt_each_other_only_if_the_host_says_so(lay_table, friendly_fire):
    table = lay_table(friendly_fire=friendly_fire)
    ada, bob = map(table.player, party(table, "Ada", "Bob"))
    bob.move_to(ada.x + 16, ada.y)
    ada.row.safe_ticks = bob.row.safe_ticks = 0
    table.tick(30, aim_x=50, buttons=Button.HOLD)
    assert (bob.health < bob.max_health, ada.health) == (friendly_fire, ada.max_health)
