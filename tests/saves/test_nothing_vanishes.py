"""No timeout, limit, second process, failing disk or closed terminal costs a save or a result."""

import contextlib
import errno
import os
import shutil
import signal
import sqlite3
import sys
import threading

import pytest

from support.network import key
from support.programs import torchfall_json
from support.served import Served
from torchfall import signals
from torchfall.records.database import records_path
from torchfall.records.report import read_report
from torchfall.remembered import RememberedValues
from torchfall.saves.files import SaveFolder, read_save
from torchfall.server import autosaver, run, runs


def on_disk(table):
    table.server.autosaver.wait()
    return table.server.autosaver.saves.files()


def outcomes(data):
    return [each.outcome for each in read_report(records_path(data), key("Ada")).history]


@pytest.fixture
def party(lay_table, tmp_path):
    table = lay_table(data=tmp_path)
    clients = table.join("Ada"), table.join("Bob"), table.join("Cy")
    table.start()
    table.tick(autosaver.NEW_FLOOR_TICKS + 1)
    return table, *clients


@pytest.mark.parametrize("how", ["one drops", "two drop", "two leave at once", "the other falls"])
def test_the_run_is_saved_and_not_lost_when_the_living_are_gone(party, tmp_path, how):
    table, ada, bob, cy = party
    characters = [table.player(each) for each in (ada, bob, cy)]
    characters[2].kill()
    if how == "one drops":
        characters[1].kill()
    if how == "two leave at once":
        for client in (ada, bob):
            client.close()
            table.clients.remove(client)
    else:
        for client in (ada, bob)[: 1 + (how == "two drop")]:
            table.leave(client, dropping=True)
    if how == "the other falls":
        characters[1].kill()
    table.tick(3)
    table.skipped += run.AWAITED_SECONDS + 1
    summary = table.until(lambda: cy.session.summary)
    assert (summary.unfinished, summary.saved, len(on_disk(table))) == (True, True, 1)
    assert outcomes(tmp_path) == ["unfinished"]
    table.until(lambda: table.server.autosaver.offer)
    ada = table.join("Ada")
    runs.resume_offered(table.server)
    table.until(lambda: ada.session.view.complete and not table.server.run.paused)
    assert table.player(ada).alive and not table.world.outcome


def test_a_newcomer_who_falls_does_not_lose_the_run_of_one_who_has_dropped(party, tmp_path):
    table, ada, bob, cy = party
    table.leave(bob)
    table.leave(cy)
    table.leave(ada, dropping=True)
    dan = table.join("Dan")
    table.ready(dan)
    table.skipped += run.AWAITED_SECONDS + 1
    table.tick(3)
    table.player(dan).kill()
    table.until(lambda: dan.session.summary)
    assert len(on_disk(table)) == 1 and outcomes(tmp_path) == ["unfinished"]


def test_a_party_that_falls_after_a_friend_has_gone_has_lost(party, tmp_path):
    table, ada, bob, cy = party
    table.leave(bob, dropping=True)
    table.skipped += run.AWAITED_SECONDS + 1
    table.tick(3)
    for client in (ada, cy):
        table.player(client).kill()
    assert not table.until(lambda: ada.session.summary).unfinished
    assert on_disk(table) == [] and outcomes(tmp_path) == ["lost"]


def test_passers_by_do_not_crowd_out_the_character_of_a_friend(party, monkeypatch):
    table, _, bob, _ = party
    monkeypatch.setattr(run, "MOST_ABSENT", 2)
    table.player(bob).counts["seconds"] = 3600
    table.leave(bob)
    for number in range(4):
        table.ready(stranger := table.join(f"Stranger {number}"))
        table.leave(stranger)
    assert table.server.run.knows(key("Bob")) and len(table.world.absent) <= 3


def test_no_save_is_deleted_to_make_room(party, tmp_path):
    (path,), folder = on_disk(party[0]), SaveFolder(tmp_path)
    kept = shutil.copy(path, path.with_name("KEEP - before the last boss.save"))
    os.utime(kept, (0, 0))
    for _ in range(55):
        folder.write(folder.claim(read_save(path).header.run_info, None), read_save(path))
    assert len(folder.files()) == 57 and folder.files()[-1] == kept


@pytest.mark.parametrize("name", ["backup.save", "{stem} - Copy.save", "{stem}.save"])
def test_a_copy_is_resumed_only_when_asked_and_never_changed(party, lay_table, tmp_path, name):
    (path,), data = on_disk(party[0]), tmp_path / "friend"
    (data / "saves").mkdir(parents=True)
    copy = shutil.copy(path, data / "saves" / name.format(stem=path.stem))
    (broken := data / "saves" / "half copied.save").write_bytes(path.read_bytes()[:99])
    table, before = lay_table(data=data), copy.read_bytes()
    runs.resume_if_interrupted(table.server)
    assert not table.server.run
    runs.resume_offered(table.server)
    ada = table.join("Ada")
    table.tick(autosaver.NEW_FLOOR_TICKS + 3)
    assert len(on_disk(table)) == 3
    table.world.outcome = "won"
    table.until(lambda: ada.session.summary)
    assert {*on_disk(table)} == {copy, broken} and copy.read_bytes() == before


def test_a_run_that_two_servers_resume_is_saved_twice(party, lay_table, tmp_path):
    (path,), second = on_disk(party[0]), lay_table(data=tmp_path)
    runs.resume(second.server, path)
    runs.save(second.server)
    assert len(on_disk(second)) == 2
    second.world.outcome = "lost"
    runs.finish(second.server, "a test")
    assert on_disk(second) == [path]


def test_a_win_is_written_once_the_disk_works_again(party, tmp_path, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    table, ada, *_ = party
    on_disk(table)
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", refuse)
        table.world.remember("m:wins", 1)
        table.world.outcome = "won"
        table.until(lambda: ada.session.summary)
        assert len(on_disk(table)) == 1 and not table.server.autosaver.offer
    table.until(lambda: not on_disk(table) and RememberedValues(tmp_path).recall("m:wins"))
    assert outcomes(tmp_path) == ["won"]


def test_a_player_who_is_cut_off_as_the_run_ends_is_told_their_embers_later(party):
    table, ada, bob, _ = party
    player = table.player(bob)
    table.leave(bob, dropping=True)
    player.embers, table.world.outcome = 12, "won"
    table.until(lambda: ada.session.summary)
    bob = table.join("Bob")
    assert table.until(lambda: bob.session.earnings).embers == 12


WINNABLE = """
    game.mode("race", { won = function() return storage.won end, lost = function() end,
      setup = function() end })
"""


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_win_outlives_locked_records(tmp_path, is_killed):
    with Served(tmp_path, {"m": WINNABLE}, mode="race").start() as served:
        ada = served.play()
        served.until(lambda: served.saves() and not list(served.data.glob("records-pending/*")))
        with contextlib.closing(sqlite3.connect(served.data / "records.sqlite")) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            served.lua("@m storage.won = true")
            served.until(lambda: ada.session.summary and "is locked" in served.server.said())
            if is_killed:
                served.server.process.kill()
                served.server.process.wait()
        if is_killed:
            torchfall_json("stats", "--data", served.data, **served.home)
        served.until(lambda: served.outcomes() == ["won"])
        assert served.saves() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_closing_the_terminal_saves_the_run(tmp_path):
    with Served(tmp_path, {"m": WINNABLE}).start(prefix=["env", "--default-signal=HUP"]) as served:
        served.play()
        served.until(served.saves)
        served.lua("me.coins = 321")
        served.stop(signal.SIGHUP)
        characters = [each.character for each in read_save(served.saves()[0]).entities]
        assert [each["coins"] for each in characters if each] == [321]


def test_the_handler_of_a_closing_console_waits_until_all_is_saved():
    stop, stopped = threading.Event(), threading.Event()
    assert not signals.on_console_event(0, stop, stopped) and not stop.is_set()
    closing = threading.Thread(
        target=signals.on_console_event, args=(signals.CLOSE_EVENT, stop, stopped)
    )
    closing.start()
    assert stop.wait(60) and closing.is_alive()
    stopped.set()
    closing.join()
