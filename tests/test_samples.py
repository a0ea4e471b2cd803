"""A sample of each version of each stored format. They must always open whole: never edit one."""

import json
import shutil
import tomllib

import msgspec
import pytest

from support.network import key
from support.programs import ROOT
from torchfall import api
from torchfall.content.plugin_choices import disabled_plugins, stored_settings, switches_path
from torchfall.engine.tick import step
from torchfall.lua import manifest
from torchfall.lua.choices import choices_path, read_choices
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.net.invites import Invite
from torchfall.records.report import read_report
from torchfall.remembered import RememberedValues
from torchfall.replays.playback import Playback, read_through
from torchfall.replays.reader import Replay
from torchfall.saves.files import read_save
from torchfall.saves.restore import restore
from torchfall.server.bans import Bans
from torchfall.server.config import read_config
from torchfall.text_files import read_toml
from torchfall_launcher.user.profile import load_profile, profile_path
from torchfall_launcher.user.servers import certificate_at, known_servers
from torchfall_launcher.user.settings import load_settings, settings_path
from torchfall_levels.progress import progress
from torchfall_puzzles.cases import check_case
from torchfall_puzzles.rules import played
from torchfall_puzzles.sets import PuzzleSet

SAMPLES = ROOT / "tests" / "samples"


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def test_settings():
    shutil.copy(SAMPLES / "settings-1.json", settings_path())
    written = json.loads(settings_path().read_bytes())
    settings, trouble = load_settings()
    assert not trouble and as_json(settings).items() >= written.items()


def test_known_servers_and_an_invite(tmp_path):
    shutil.copy(SAMPLES / "servers-1.json", tmp_path / "servers.json")
    typed, invited = known_servers()
    assert (typed.name, certificate_at(typed.invite)) == ("Чердак", bytes(range(32)))
    ways = (("attic.example", 9), ("192.0.2.1", 27460)), ("relay.example", 27461)
    assert invited.favourite and invited.invite == Invite(*ways, bytes(range(20)))


def test_a_profile():
    profile_path().parent.mkdir()
    shutil.copy(SAMPLES / "profile-1.json", profile_path())
    profile, trouble = load_profile()
    assert (profile.name, profile.identity.key, trouble) == ("Ада", "w5gpqxdzvw7d2pzully3gozr", "")


def test_a_profile_that_has_earned_things():
    profile_path().parent.mkdir()
    shutil.copy(SAMPLES / "profile-1-earned.json", profile_path())
    assert as_json(load_profile()[0]).items() >= json.loads(profile_path().read_bytes()).items()


def test_a_profile_with_achievements():
    profile_path().parent.mkdir()
    shutil.copy(SAMPLES / "profile-1-achieved.json", profile_path())
    assert as_json(load_profile()[0]) == json.loads(profile_path().read_bytes())


@pytest.fixture
def resume(registry, tmp_path):
    """Gives a sample's world, a second after it has been resumed."""
    shutil.copytree(ROOT / "mods" / "siege", tmp_path / "mods" / "siege")

    def resume(name):
        save = read_save(SAMPLES / "saves-1" / name)
        world = restore(save, mods)
        assert [each.id for each in save.entities] == list(world.population.by_id)
        for _ in range(60):
            mods.update(world)
            step(world)
        assert [each.name for each in world.players] == ["Ada", "Боб"] and world.faults.all == []
        return world

    with Mods(registry, ModFolders([tmp_path / "mods"])) as mods:
        yield resume


def test_a_saved_crawl(resume):
    ada, bob = (world := resume("crawl.save")).players
    assert (world.floor, ada.key, ada.coins, ada.embers, bob.alive) == (2, key("Ada"), 17, 9, False)
    assert (ada.slots[1].id, ada.has("base:warded"), len(ada.discovered)) == ("base:whip", True, 2)
    assert ada.room.locked and len(ada.room.entities(api.Layer.ENEMY)) == 7


def test_a_crawl_from_before_relics_is_offered_those_of_its_first_floor(resume):
    for player in (world := resume("crawl.save")).players:
        props = (each for room in world.rooms for each in room.entities(api.Layer.PROP))
        (offer,) = (each for each in props if each.owner is player)
        assert (offer.definition.id, offer.data["left"]) == ("base:relic_offer", 5)


def test_a_saved_puzzle(resume):
    world = resume("puzzles.save")
    assert world.storage("puzzles")["title"] == "Stepping Stone"
    assert world.players[0].data["puzzles:status"]["moves"] == 4


def test_a_saved_siege(resume):
    world = resume("siege.save")
    ((tower, _),) = world.having(api.Shooter)
    assert (tower.data["mod:siege"], progress(world).wave) == ({"spent": 50}, 1)


def test_a_save_with_dormant_things(registry):
    with Mods(registry, ModFolders([SAMPLES / "dormant-1"])) as mods:
        (monk,) = restore(read_save(SAMPLES / "saves-1" / "dormant.save"), mods).players
    assert (monk.definition.id, monk.slots[0].id) == ("monks:monk", "monks:stick")
    assert monk.room.near(90, 90, 16, api.Layer.PROP)[0].definition.id == "base:statue"


def test_a_result_that_waits_for_the_records(tmp_path):
    (folder := tmp_path / "records-pending").mkdir()
    shutil.copy(SAMPLES / "records-pending-1.json", folder / "0123456789abcdef-won.json")
    report = read_report(tmp_path / "records.sqlite", key("Ada"))
    assert (report.history[0].outcome, report.totals["embers"]) == ("won", 44)
    assert list(folder.iterdir()) == []


def test_records(tmp_path):
    report = read_report(shutil.copy(SAMPLES / "records-1.sqlite", tmp_path / "copy"), key("Ada"))
    assert [report.totals[name] for name in ("runs", "embers", "sample:mushrooms")] == [3, 9, 3]
    assert {each.mode for each in report.history} == {"Crawl", "Puzzles", "Siege"}
    assert [each.level for each in report.leaderboards] == ["", "Floor 1"]


def test_a_servers_file():
    written = tomllib.loads((SAMPLES / "server-1.toml").read_text("utf-8"))
    written |= {"data_folder": str(SAMPLES / "data"), "mods_folder": str(SAMPLES / "mods")}
    assert as_json(read_config(SAMPLES / "server-1.toml")).items() >= written.items()


def test_bans():
    assert Bans(SAMPLES / "bans-1.json").names == {key("Bob"): "Bob", "192.0.2.7": ""}


def test_the_choices_for_mods():
    shutil.copy(SAMPLES / "mods-1.json", choices_path())
    assert as_json(read_choices()) == json.loads(choices_path().read_bytes())["mods"]


def test_a_mods_manifest():
    written = tomllib.loads((SAMPLES / "mod-1.toml").read_text("utf-8"))
    assert as_json(read_toml(SAMPLES / "mod-1.toml", manifest.checked)).items() >= written.items()


def test_the_plugins_that_are_off():
    shutil.copy(SAMPLES / "plugins-1.json", switches_path())
    assert disabled_plugins() == {"puzzles"}


def test_the_settings_of_plugins():
    shutil.copy(SAMPLES / "plugins-1-settings.json", switches_path())
    assert stored_settings() == json.loads(switches_path().read_bytes())["settings"]


def test_what_is_remembered():
    memory = RememberedValues(SAMPLES)
    assert (memory.recall("sample:best"), memory.recall("sample:réseau")) == (
        6,
        {"seen": [True, 1.5]},
    )


def test_what_is_remembered_with_numbers_for_keys():
    assert RememberedValues(SAMPLES).recall("second:by_level") == {1: "Ада", 7: [1.5]}


def test_a_room_a_level_set_definitions_and_a_puzzle_set(make_bench, tmp_path):
    shutil.copytree(SAMPLES / "levels-1", tmp_path / "mods" / "m")
    bench = make_bench(mode="m:trial", mods=tmp_path / "mods")
    bench.wait(3.5)
    standing = {each.definition.id for each in bench.room.entities()}
    assert {"m:imp", "m:turret", "base:brazier"} <= standing and len(bench.room.paths["lane"]) == 4
    assert bench.hud(bench.player) == "Level 1/2\nWave 1/1\nLives 5"
    (level,) = bench.game.find(PuzzleSet, "m:marsh").levels
    assert (level.title, played(level.stage, level.entry.solution).clear) == ("The Ford", True)


@pytest.mark.parametrize("level", [1, 2], ids=["xml", "json"])
def test_tileds_maps_with_a_tileset_and_a_template(make_bench, tmp_path, level):
    shutil.copytree(SAMPLES / "tiled-1", tmp_path / "mods" / "m")
    bench = make_bench(mode="m:stroll", mods=tmp_path / "mods")
    bench.say(bench.player, f"/level {level}")
    bench.wait(1)
    standing = {each.definition.id for each in bench.room.entities()}
    assert {"m:crab", "m:urn", "base:brazier"} <= standing and len(bench.room.paths["lane"]) == 6
    assert bench.hud(bench.player).startswith(f"Level {level}/2")


def test_a_recorded_puzzle_case():
    assert check_case(SAMPLES / "case-1.toml") is None


def test_a_replay_of_two_at_one_screen_with_a_mod_that_is_gone(tmp_path):
    playback = Playback(replay := Replay(SAMPLES / "replay-1.replay"), tmp_path)
    report = read_through(replay)
    assert (report.outcome, report.players, report.complete) == ("lost", ["Ada", "Бен"], True)
    assert [each["kind"] for each in report.marks] == ["boss", "death", "death"]
    playback.seek(350)
    playback.follow(playback.tracks[1])
    view = playback.session.view
    ids = {view.thing(kind).id for kind in view.frame.actors["kind"].tolist()}
    assert {"gone:blob", "base:knight", "base:sexton"} <= ids and len(view.frame.shots)
    assert (view.coins, view.own.sees_with, view.minimap.floor) == (7, 0, 1)
    assert "Floor 1/4" in view.texts and [each.name for each in view.party] == report.players
    assert playback.session.asset(view.catalog.sprites[view.thing(view.kit.hero).sprite])
    replay.close()
