"""Settings and profiles that are not as the game wrote them."""

import pytest

from torchfall_launcher.user.profile import load_profile, profile_path
from torchfall_launcher.user.settings import Settings, load_settings, settings_path


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))


def test_settings_read_the_same_however_they_were_saved():
    text = '\ufeff{\r\n\r\n"Shake": 10, "controls": {"Dash": ["X", "", ""]}}\r\n'
    settings_path().write_bytes(text.encode())
    assert load_settings() == (Settings(shake=10, controls={"dash": ("x", "", "")}), "")


def test_one_bad_value_loses_only_itself(tmp_path):
    text = '{"shake": 10,\n"port": -1,\n"controls": {"dash": ["x", "", ""],\n"up": 3}}'
    settings_path().write_text(text)
    settings, trouble = load_settings()
    assert settings == Settings(shake=10, controls={"dash": ("x", "", "")})
    assert "line 2: port is ignored" in trouble and "line 4: up is ignored" in trouble
    assert (tmp_path / "settings.damaged-1.json").read_text() == text
    assert load_settings() == (settings, "")


def test_each_damaged_file_is_set_aside_whole(tmp_path):
    damaged = b'{"shake": 10', b"", b"[1]", "{}".encode("utf-16"), b"[" * 100_000, b" " * 300_000
    for number, data in enumerate(damaged, 1):
        settings_path().write_bytes(data)
        settings, trouble = load_settings()
        assert settings == Settings() and f"settings.damaged-{number}.json" in trouble
    assert tuple(file.read_bytes() for file in sorted(tmp_path.glob("*.damaged-*"))) == damaged


def test_a_profile_keeps_its_key_and_a_damaged_one_is_set_aside():
    first, _ = load_profile()
    assert load_profile() == (first, "")
    profile_path().write_bytes(cut := profile_path().read_bytes()[:-9])
    second, trouble = load_profile()
    assert second.secret != first.secret and "You have a new key" in trouble
    assert profile_path().with_name("default.damaged-1.json").read_bytes() == cut
