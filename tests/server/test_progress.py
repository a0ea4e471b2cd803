"""Conditions and achievements, as a mod adds them: in the lobby, the profile and the records."""

import pytest

from support.mods import Modded
from support.network import heard
from torchfall.engine.tick import step
from torchfall.protocol import messages
from torchfall.records.daily import WEEKLY_CONDITIONS, weekly_seed
from torchfall.records.database import records_path
from torchfall.records.report import read_report
from torchfall.saves.capture import capture
from torchfall.saves.format import RunInfo, from_bytes, to_bytes
from torchfall.saves.restore import restore
from torchfall_launcher.play.profile_sync import ProfileSync
from torchfall_launcher.user.achievements import progress_of
from torchfall_launcher.user.profile import ProfileFile, load_profile

MOD = """
game.run_condition("glass", {
  embers = 50, stats = { vulnerability = { factor = 2 } },
  each_second = function() storage.seconds = (storage.seconds or 0) + 1 end,
  on = { dashed = function(_, event) event.player.coins = event.player.coins + 1 end },
})
for n = 1, 4 do game.run_condition("spare_" .. n, {}) end
game.unlock("medal", { price = 0 })
game.achievement("dasher", {
  goal = 3, embers = 7, unlock = "medal",
  on = { dashed = function(_, event) event.player:advance("dasher") end },
})
game.achievement("sprinter", {
  goal = 3, in_one_run = true,
  on = { dashed = function(_, event) event.player:advance("sprinter") end },
})
game.achievement("all", { needs = { "dasher" } })
"""


@pytest.fixture
def mods(tmp_path, arena_base, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "home"))
    (tmp_path / "mods").mkdir()
    with Modded(tmp_path / "mods", {"subject": MOD}, base=arena_base) as game:
        yield game.mods


def number(client, id):
    return [each.id for each in client.session.catalog.conditions].index(id)


def dash(table, times):
    for _ in range(times):
        table.tick(move_x=100, buttons=4)
        table.tick(70)


def give_up(table, client):
    client.session.summary = None
    client.send(messages.GiveUp())
    return table.until(lambda: client.session.summary)


def test_a_condition_acts_pays_is_saved_and_has_its_own_records(lay_table, mods, tmp_path):
    table = lay_table(mods=mods, host="Ada", mode="base:crawl", data=tmp_path / "data")
    ada, bob = table.join(), table.join("Bob")
    chosen = messages.ChooseConditions([number(ada, "subject:glass")])
    assert "owner" in table.answer(bob, chosen)
    ada.send(chosen)
    world = table.start()
    player = table.player(ada)
    player.embers = 10
    dash(table, 2)
    assert bob.session.lobby.conditions == chosen.conditions
    assert (player.coins, player.stat("vulnerability"), ada.session.earnings.embers) == (2, 2, 15)
    assert world.storage("subject")["seconds"] == pytest.approx(world.time, abs=1)
    save = from_bytes(to_bytes(capture(world, RunInfo(id="0" * 16, started=0), mods.names)))
    assert "admin" in table.answer(bob, messages.GiveUp())
    assert give_up(table, ada).difficulty == "Normal + Glass"
    table.server.autosaver.wait()
    (entry,) = read_report(records_path(tmp_path / "data"), ada.who.identity.key).history
    assert (entry.difficulty, entry.outcome) == ("Normal + Glass", "lost")
    step(resumed := restore(save, mods))
    assert resumed.conditions == ["subject:glass"] and resumed.players[0].stat("vulnerability") == 2
    assert resumed.players[0].progress("subject:dasher") == 2


def test_the_weekly_run_has_its_own_conditions(lay_table, mods):
    table = lay_table(mods=mods, host="Ada", mode="base:crawl")
    ada = table.join()
    ada.send(messages.ChooseSeed(weekly_seed()))
    fixed = table.until(lambda: ada.session.lobby.conditions)
    ada.send(messages.ChooseConditions([]))
    assert len(fixed) == WEEKLY_CONDITIONS
    assert [number(ada, id) for id in table.start().conditions] == fixed


def test_runs_add_up_to_an_achievement_which_pays_once(lay_table, mods):
    table, file, sync = (
        lay_table(mods=mods, host="Ada", mode="base:crawl"),
        ProfileFile("default"),
        ProfileSync(),
    )
    ada = table.join()
    known = {each.id: each for each in ada.session.catalog.achievements}
    for _ in range(2):
        table.start()
        dash(table, 2)
        for each in (sync, ProfileSync()):  # as after a lost connection
            each.follow(file.profile, ada)
        file.sync()
        give_up(table, ada)
    profile, _ = load_profile()
    ours = [id for id in profile.achieved if id.startswith("subject:")]
    assert ours == ["subject:dasher", "subject:all"] and "subject:medal" in profile.unlocks
    assert profile.earned["subject:dasher"] == 7 and profile.embers == sum(profile.earned.values())
    assert progress_of(profile, known["subject:sprinter"]) == 2
    assert "subject:dasher" in [each.id for each in sync.earned]


def test_the_console_earns_no_achievement(lay_table, mods):
    table = lay_table(mods=mods, host="Ada", mode="base:crawl")
    ada = table.join()
    table.start()
    table.answer(ada, "/lua return 1")
    dash(table, 1)
    assert ada.session.earnings.progress == []


def test_the_summary_names_the_enemy_behind_a_fatal_mark(table):
    client = table.join()
    (player,) = table.start().players

    def lay_a_mark(self):
        self.room.spawn("base:earth_mark", player.x, player.y)
        yield self.wait(100)

    player.health = 1
    player.room.spawn("base:skeleton", 50, 50).behave(lay_a_mark)
    (result,) = table.until(lambda: client.session.summary).players
    assert result.killed_by == "Skeleton"


def test_a_heart_at_full_health_says_why_it_is_not_taken(table):
    client = table.join()
    (player,) = table.start().players
    heart = player.room.spawn("base:heart", player.x, player.y)
    table.tick(60)
    assert heart.alive and sum("health is full" in line for line in heard(client)) == 1


def test_a_resumed_fight_waits_for_a_countdown(lay_table, tmp_path):
    table = lay_table(host="Ada", data=tmp_path)
    ada = table.join()
    (player,) = table.start().players
    player.room.spawn("base:skeleton", 50, 50)
    table.leave(ada)
    table.until(lambda: not table.server.run)
    (ada := table.join()).send(messages.Resume())
    table.until(lambda: ada.session.lobby.countdown == 3 and ada.session.view.complete)
    tick = table.world.tick
    table.until(lambda: ada.session.lobby.countdown == 1)
    assert table.world.tick == tick
    table.until(lambda: table.world.tick > tick)
