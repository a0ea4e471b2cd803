"""What real runs leave in the records and in a profile."""

import sqlite3

import pytest

from support.mods import write
from support.network import identity, key
from support.programs import torchfall, torchfall_json
from torchfall import api
from torchfall.errors import Mistake
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall.records.daily import WEEKLY_CONDITIONS, daily_seed, weekly_conditions, weekly_seed
from torchfall.records.database import CharacterRow, RunRow, records_path, write_run
from torchfall.records.report import read_report
from torchfall.server import runs
from torchfall.shared_files import write_json
from torchfall_dungeon.exits import FloorCleared
from torchfall_dungeon.fights import RoomCleared
from torchfall_launcher.play.profile_sync import ProfileSync
from torchfall_launcher.user.profile import Profile, profile_path

NASTY = "'); DROP--[red]"


def asked(table, client):
    client.session.records = None
    client.send(messages.AskRecords())
    return table.until(lambda: client.session.records).report


def win(table):
    table.world.emit(FloorCleared(True))
    table.until(lambda: not table.server.run)
    table.tick(8)


def test_a_run_is_recorded_by_key_and_counts_once_however_often_it_is_resumed(lay_table, tmp_path):
    table = lay_table(data=tmp_path)
    ada, bob = table.join(NASTY, key_of="Ada"), table.join("Bob")
    table.start()
    player = table.player(ada)
    player.room.spawn("base:bat", 60, 60).damage(99, source=player)
    player.add_to_counter("test:mushrooms_collected", 3)
    table.tick(60, move_y=100)
    runs.finish(table.server, "a test")
    assert [each.outcome for each in asked(table, ada).history] == ["unfinished"]
    runs.resume_offered(table.server)
    table.tick(60)
    win(table)
    table.leave(ada)
    totals = (report := asked(table, table.join("Ada"))).totals
    assert (totals["runs"], totals["wins"], totals["kills"], totals["seconds"]) == (1, 1, 1, 2)
    assert totals["test:mushrooms_collected"] == 3 and 4 <= totals["distance"] <= 5
    assert asked(table, bob).totals["kills"] == 0
    (run,) = report.history
    assert (run.outcome, run.party_size, run.mods, run.console) == ("won", 2, "", False)
    assert NASTY in run.players and [each.level for each in report.leaderboards] == ["", "Floor 1"]


def test_mods_and_the_console_mark_a_run_and_the_sandbox_leaves_nothing(
    lay_table, registry, tmp_path
):
    with Mods(registry, ModFolders([write(tmp_path / "mods", {"easy": "-- nothing"})])) as mods:
        table = lay_table(data=tmp_path, mods=mods, host="Ada")
        ada = table.join()
        table.start()
        table.answer(ada, "/lua me.coins")
        win(table)
        ada.send(messages.ChooseMode(mods.registry["modes"].number("base:sandbox")))
        table.start()
        table.tick(20)
        runs.finish(table.server, "a test")
        assert [(each.mods, each.console) for each in asked(table, ada).history] == [("easy", True)]
        assert table.server.autosaver.saves.files() == []


def note(path, number, cleared, seconds, *, who="Ada", hero="Knight", seed=1, mods="", level=9.0):
    run = RunRow(
        str(number), number, "base:crawl", "Crawl", "Normal", seed, seed > 1,
        "won" if cleared == 4 else "lost", cleared, seconds, 1, mods, False,
    )  # fmt: skip
    write_run(path, run, [CharacterRow(key(who), who, hero, hero, {})], {"Floor 1": level})


def test_leaderboards_go_by_levels_then_time_with_marked_runs_last(tmp_path):
    path = records_path(tmp_path)
    note(path, 1, 2, 100)
    note(path, 2, 4, 900, who="Bob", level=5)
    note(path, 3, 4, 800, level=7)
    note(path, 4, 4, 10, mods="cheat", level=1)
    note(path, 5, 4, 850, hero="Ranger", seed=daily_seed())
    note(path, 6, 4, 870, seed=20200101)
    report = read_report(path, key("Ada"))
    overall, today, level = ([e.seconds for e in board.entries] for board in report.leaderboards)
    assert (overall, today, level) == ([800, 850, 870, 900, 100, 10], [850], [5, 7, 9, 9, 9, 1])
    best = [(each.hero_class, each.level, each.seconds) for each in report.best_times]
    assert best == [("Knight", "", 800), ("Ranger", "", 850), ("", "Floor 1", 7)]
    assert daily_seed(86_399) == 19700101 != daily_seed(86_400)


def test_every_week_draws_its_conditions_in_any_order_and_lists_them_as_offered():
    offered, drawn = [f"base:{letter}" for letter in "qwertyuiop"], set()
    for week in range(53):
        seed = weekly_seed(week * 7 * 86_400)
        chosen = weekly_conditions(seed, offered)
        assert len(chosen) == WEEKLY_CONDITIONS
        assert chosen == [id for id in offered if id in chosen]
        assert weekly_conditions(seed, offered[::-1]) == chosen[::-1]
        drawn.update(chosen)
    assert drawn == set(offered)


def test_stats_prints_them_for_the_chosen_profile(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))
    write_json(profile_path("player-2"), Profile(1, NASTY, identity(NASTY).secret, embers=12))
    note(records_path(tmp_path), 1, 4, 61.5, who=NASTY)
    assert torchfall_json("stats")["totals"]["runs"] == 0
    stats = torchfall_json("stats", "--profile", NASTY)
    assert (stats["totals"]["wins"], stats["profile"]["embers"], len(stats["history"])) == (
        1,
        12,
        1,
    )
    shown = torchfall("stats", "--profile", "player-2").stdout
    assert "1:01.5" in shown and NASTY in shown
    assert "unknown profile 'Cy'" in torchfall("stats", "--profile", "Cy").stderr


def test_records_that_are_damaged_or_newer_are_named_and_left_alone(tmp_path):
    (path := records_path(tmp_path)).write_bytes(b"not a database" * 99)
    with pytest.raises(Mistake, match=r"records\.sqlite cannot be used"):
        note(path, 1, 1, 1)
    assert path.read_bytes() == b"not a database" * 99
    sqlite3.connect(newer := tmp_path / "newer.sqlite").execute(
        "PRAGMA user_version = 2"
    ).connection.close()
    with pytest.raises(Mistake, match="newer Torchfall"):
        note(newer, 1, 1, 1)


def test_a_profile_takes_embers_once_fills_its_codex_and_brings_its_unlocks(lay_table, tmp_path):
    table, progress = lay_table(data=tmp_path), ProfileSync()
    profile = Profile(
        1, "Ada", identity("Ada").secret, unlocks=["base:knight_kit", "base:scythe", "gone:it"]
    )
    ada, bob = table.join(), table.join("Bob")
    progress.follow(profile, ada)
    world = table.start()
    assert [table.player(each).slots[1] for each in (ada, bob)] == [
        world.find(api.Gear, "base:boomerang"),
        None,
    ]
    locked = [each.id for each in world.content(api.Gear) if not world.has_unlocked(each)]
    assert "base:sun_lens" in locked and "base:scythe" not in locked
    world.emit(RoomCleared(world.rooms[0]))
    world.rooms[0].spawn("base:bat", 60, 60)
    table.until(lambda: progress.follow(profile, ada) or profile.embers)
    runs.finish(table.server, "a test")
    table.until(lambda: table.server.autosaver.offer)
    runs.resume_offered(table.server)
    table.world.emit(RoomCleared(table.world.rooms[0]))
    table.until(lambda: progress.follow(profile, ada) or profile.embers > 1)
    assert profile.embers == 2 and {"base:bat", "base:sword"} <= set(profile.met)
    assert "base:coin" not in profile.met and "base:skeleton" not in profile.met
