"""Two processes on one user's files, and a disk that fails for a while."""

import errno
import json
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from support.programs import wait_for
from support.screens import Desk, Spy
from torchfall.content.plugin_choices import disabled_plugins
from torchfall.lua.choices import read_choices
from torchfall.protocol.messages import Earnings
from torchfall.server.bans import Bans
from torchfall_launcher.play.profile_sync import ProfileSync
from torchfall_launcher.user.files import UserFiles
from torchfall_launcher.user.profile import load_profile, profile_path
from torchfall_launcher.user.settings import load_settings

WRITER = """
import sys
from torchfall.content.plugin_choices import switch
from torchfall.lua.choices import Choice, choose
from torchfall_launcher.user.files import UserFiles
files, who = UserFiles(""), sys.argv[1]
for number in range(10):
    name = f"{who}{number}"
    choose(name, Choice(True))
    switch(name, on=False)
    files.settings.controls[f"m:{name}"] = "a", "", ""
    files.current.profile.embers += 1
    files.current.profile.earned[name] = 1
    files.save()
print(files.current.profile.identity.key)
"""


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))


def earn(files, run, embers, *, second_seat=False):
    profile = files.current.profile
    who = profile.identity.companion("Two") if second_seat else profile.identity
    catalog = SimpleNamespace(unlocks=[], things=[], achievements=[])
    session = SimpleNamespace(
        catalog=catalog,
        earnings=Earnings(run, embers),
        view=SimpleNamespace(kit=None, tick=0, relics=None, menu=None),
    )
    client = SimpleNamespace(session=session, send=bool, who=SimpleNamespace(identity=who))
    ProfileSync().follow(profile, client)


@pytest.mark.parametrize(
    ("run", "second_seat", "total"), [("other", False, 51), ("one", True, 51), ("one", False, 50)]
)
def test_embers_add_up_and_a_run_that_is_heard_of_twice_counts_once(run, second_seat, total):
    first, second = UserFiles(""), UserFiles("")
    earn(first, "one", 50)
    earn(second, run, 1, second_seat=second_seat)
    for files in (first, second, first):
        files.save()
    assert load_profile()[0].embers == first.current.profile.embers == total


def test_a_purchase_a_name_and_settings_of_two_windows_are_all_kept():
    first, second = UserFiles(""), UserFiles("")
    earn(first, "one", 50)
    first.current.profile.embers -= 30
    first.current.profile.unlocks.append("base:kit")
    first.settings.shake, first.settings.controls["dash"] = 0, ("x", "", "")
    earn(second, "two", 5)
    second.current.profile.name, second.settings.music_volume = "Ada", 3
    first.save()
    second.save()
    profile, settings = load_profile()[0], load_settings()[0]
    assert (profile.embers, profile.unlocks, profile.name) == (25, ["base:kit"], "Ada")
    assert (settings.shake, settings.music_volume, [*settings.controls]) == (0, 3, ["dash"])


def test_processes_that_write_at_once_lose_nothing():
    command = [sys.executable, "-c", WRITER]
    writers = [subprocess.Popen([*command, who], stdout=subprocess.PIPE) for who in "abc"]
    assert len({each.communicate()[0] for each in writers}) == 1, "they have one key"
    counts = len(read_choices()), len(disabled_plugins()), len(load_settings()[0].controls)
    assert (*counts, load_profile()[0].embers) == (30, 30, 30, 30)


def test_embers_wait_for_a_disk_that_fails_and_the_player_is_told_once(monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    earn(files := UserFiles(""), "one", 50)
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", refuse)
        files.save()
        files.use_profile("player-2")
        files.use_profile("guest")
        files.save()
    assert [title for title, _ in files.troubles].count("Not saved yet") == 1
    files.close()
    assert load_profile()[0].embers == 50


def test_a_profile_that_is_damaged_while_in_use_keeps_its_key():
    earn(files := UserFiles(""), "one", 50)
    profile_path().write_text("{")
    files.save()
    assert load_profile() == (files.current.profile, "") and load_profile()[0].embers == 50


def test_a_ban_that_a_person_has_written_in_meanwhile_stays(tmp_path):
    bans = Bans(path := tmp_path / "bans.json")
    path.write_text(json.dumps({"version": 1, "bans": {"192.0.2.7": ""}}))
    bans.add("192.0.2.8", "")
    assert [*Bans(path).names] == ["192.0.2.7", "192.0.2.8"]


def test_two_real_windows_earn_and_save_as_their_terminals_close(tmp_path):
    home, games = tmp_path / "home", []
    with Desk() as one, Desk() as two:
        for desk, name in ((one, "one"), (two, "two")):
            (tmp_path / name).mkdir()
            spy = Spy(tmp_path / name)
            games.append((desk.open(home, "play", **spy.environment), spy))
            desk.read("Floor 1/4")
        for (game, spy), desk, embers in zip(games, (one, two), (50, 1), strict=True):
            spy.order(f"game.players[0].embers = {embers}")
            began = spy.state()["time"]
            wait_for(lambda spy=spy, began=began: spy.state()["time"] > began + 1, "a second")
            desk.settle()
            game.send_signal(signal.SIGHUP)
            assert game.wait(60) == 0
    assert json.loads((home / "profiles" / "default.json").read_text())["embers"] == 51
    assert len(list(home.glob("saves/*.save"))) == 2


def test_progress_alone_waits_for_the_end_of_a_fight():
    (files := UserFiles("")).save()
    files.current.profile.progress = {"one": {"base:grave_work": 3}}
    files.save(with_progress=False)
    assert load_profile()[0].progress == {}
    files.save()
    assert load_profile()[0].progress == {"one": {"base:grave_work": 3}}
