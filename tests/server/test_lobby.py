import pytest

from support.network import heard, key
from torchfall.protocol import messages
from torchfall.server.lobby import COUNTDOWN_SECONDS, IDLE_SECONDS


def owner(client):
    lobby = client.session.lobby
    return next((seat.name for seat in lobby.seats if seat.id == lobby.owner), None)


def test_the_owner_starts_once_all_are_ready_with_the_classes_that_they_chose(table):
    ada, bob = table.join(), table.join("Bob")
    ranger = [thing.id for thing in bob.session.catalog.things].index("base:ranger")
    table.ready(ada)
    assert table.answer(ada, messages.Start()) == "Not everyone is ready."
    bob.send(messages.Choose(ranger, True))
    table.until(lambda: ada.session.lobby.seats[1].hero == ranger)
    assert table.answer(bob, messages.Start()) == "Only the lobby's owner may do that."
    assert [player.hero.id for player in table.start().players] == ["base:knight", "base:ranger"]


def test_a_ready_players_slot_is_refilled_by_one_who_is_not_ready(lay_table):
    table = lay_table(max_players=2)
    ada, bob = table.join(), table.join("Bob")
    table.ready(ada, bob)
    table.leave(bob)
    assert not table.join("Cy").session.seat.ready
    assert table.answer(ada, messages.Start()) == "Not everyone is ready."


@pytest.mark.parametrize("auto_start", [False, True])
def test_the_game_can_start_when_the_only_unready_player_leaves(lay_table, auto_start):
    table = lay_table(auto_start=auto_start)
    ada, bob, cy = map(table.join, ("Ada", "Bob", "Cy"))
    table.ready(ada, bob)
    table.skipped += 2 * COUNTDOWN_SECONDS
    table.leave(cy)
    if auto_start:
        table.until(lambda: ada.session.lobby.countdown)
        table.skipped += COUNTDOWN_SECONDS
    else:
        ada.send(messages.Start())
    table.until(lambda: bob.session.view.complete)
    assert [player.name for player in table.world.players] == ["Ada", "Bob"]


def test_ownership_passes_on_when_the_owner_leaves_or_idles(table):
    ada, bob, cy = map(table.join, ("Ada", "Bob", "Cy"))
    assert owner(cy) == "Ada"
    table.leave(ada)
    table.until(lambda: owner(cy) == "Bob")
    table.skipped += IDLE_SECONDS + 1
    table.ready(cy)
    table.until(lambda: owner(cy) == "Cy" and bob.session.seat.idle)
    cy.send(messages.Start())
    table.until(lambda: cy.session.view.complete)
    table.ready(bob)
    table.until(lambda: bob.session.view.complete)
    assert owner(cy) == "Cy"


@pytest.mark.parametrize(
    "request_",
    [messages.Kick(2), messages.ChooseSeed(5), messages.Pause(True), "/kick Bob", "/STOP"],
)
def test_the_owner_of_a_dedicated_server_is_no_admin(table, request_):
    ada, bob = table.join(), table.join("Bob")
    assert table.answer(ada, request_).startswith("Only an admin may")
    assert (bob.ending, table.server.stopping, table.server.lobby.seed) == (None, False, 1)


def test_whoever_hosts_is_owner_and_admin_and_has_a_seat_kept(lay_table):
    table = lay_table(host="Ada", max_players=2)
    bob = table.join("Bob")
    assert "full" in table.refusal("Cy")
    ada = table.join()
    assert owner(ada) == "Ada" and ada.session.seat.admin
    ada.send(messages.ChooseSeed(77))
    table.until(lambda: bob.session.lobby.seed == 77)
    ada.send(messages.Kick(bob.session.you))
    assert "kicked" in table.until(lambda: bob.ending).text


def test_an_admins_name_gives_no_rights(lay_table):
    table = lay_table(admins=[key("Ada")])
    assert not table.join("Ada", key_of="Eve").session.seat.admin
    assert table.join("Anything", key_of="Ada").session.seat.admin


@pytest.mark.parametrize("name", ["Ada", "ADA", " ada ", "\uff21da", "A\u200dda"])
def test_a_name_is_taken_however_it_is_spelt(table, name):
    table.join()
    assert table.refusal(name, key_of="Eve").endswith("is taken. Choose another.")


def test_a_second_window_on_one_profile_is_a_second_player(table):
    first, second = table.join(), table.join("Bob", key_of="Ada")
    table.start()
    assert table.player(first) is not table.player(second)


def test_names_and_chat_in_any_script_stay_plain_text(table, caplog):
    caplog.set_level("INFO")
    ada, odd = table.join(), table.join("Zoë\x1b[2J\n火")
    odd.send(messages.Say("\x01red\x01 Привет\r\n\u202eمرحب"))
    table.until(lambda: ada.session.notices[-1].style == "chat")
    assert ada.session.notices[-1] == messages.Notice("chat", "red Привет مرحب", "Zoë[2J 火")
    assert all(line.isprintable() for line in caplog.messages)


def test_a_chatterer_is_slowed_and_stays(table):
    ada, bob = table.join(), table.join("Bob")
    for number in range(30):
        bob.send(messages.Say(f"line {number}"))
    table.until(lambda: any("too fast" in text for text in heard(bob)))
    assert 8 <= sum(text.startswith("line") for text in heard(ada)) < 15 and not bob.ending


def test_the_welcome_has_the_name_and_the_message_of_the_day(lay_table):
    session = lay_table(name="Кузница", motd="Be kind.").join().session
    assert (session.name, session.motd) == ("Кузница", "Be kind.")


def test_the_owner_chooses_the_difficulty_among_the_modes_own(table):
    ada, bob = table.join(), table.join("Bob")
    assert bob.session.lobby.difficulty == "Normal"
    assert (
        table.answer(bob, messages.ChooseDifficulty("Easy"))
        == "Only the lobby's owner may do that."
    )
    for asked, given in (("Easy", "Easy"), ("Nightmare", "Normal"), ("Hard", "Hard")):
        ada.send(messages.ChooseDifficulty(asked))
        table.until(lambda given=given: bob.session.lobby.difficulty == given)
    assert table.start().difficulty == "Hard"


def test_the_summary_tells_what_each_player_did(table):
    ada, bob = table.join(), table.join("Bob")
    table.start()
    first, second = table.player(ada), table.player(bob)
    first.room.spawn("base:bat", 60, 60).damage(500, source=first)
    table.tick(60)
    second.damage(500)
    table.tick(2)
    first.kill()
    deeds = table.until(lambda: bob.session.summary).players
    figures = [
        (each.name, each.kills, each.damage_dealt, each.damage_taken, each.deaths) for each in deeds
    ]
    assert figures == [("Ada", 1, 21, 0, 1), ("Bob", 0, 0, 145, 1)]


def test_a_dead_spectator_is_not_taken_for_ready_when_the_run_has_ended(table):
    ada, bob = table.join("Ada"), table.join("Bob")
    table.start()
    table.player(ada).kill()
    table.skipped += 600
    bob.send(messages.Active())
    table.tick(8)
    table.player(bob).kill()
    table.until(lambda: ada.session.summary)
    table.ready(bob)
    assert not table.server.lobby.can_start and not ada.session.seat.idle
    assert ada.session.lobby.owner == ada.session.you
