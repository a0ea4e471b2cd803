"""A sample of each version of each stored format. They must always open whole: never edit one."""

import json
import shutil
import tomllib

import msgspec
import pytest

from support.network import key
from support.programs import ROOT
from torchfall.scripting import manifest
from torchfall.scripting.choices import choices_path, read_choices
from torchfall.server.bans import Bans
from torchfall.server.config import read_config
from torchfall.written import read_toml
from torchfall_launcher.profile import load_profile, profile_path
from torchfall_launcher.settings import load_settings, settings_path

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


def test_a_profile():
    profile_path().parent.mkdir()
    shutil.copy(SAMPLES / "profile-1.json", profile_path())
    profile, trouble = load_profile()
    assert (profile.name, profile.identity.key, trouble) == ("Ада", "w5gpqxdzvw7d2pzully3gozr", "")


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
