"""A plugin declares settings, and gets what the user, a server's file or a test has chosen."""

import json
import types

import pytest
from click.testing import CliRunner

from support.programs import serving
from support.screens import Desk, install_plugin
from support.worlds import plugin
from torchfall import api
from torchfall.content.plugin_choices import disabled_plugins, store_setting, switches_path
from torchfall.content.plugins import load_content
from torchfall.errors import Mistake
from torchfall_launcher import cli

IMPS = """
from torchfall import api

@api.hookimpl
def torchfall_settings():
    return [
        api.PluginSetting("health", 20, "Of an imp.", min=0, max=50),
        api.PluginSetting("temper", "calm", choices=("calm", "wild")),
        api.PluginSetting("loud", False),
    ]

@api.hookimpl
def torchfall_enemies(settings):
    print("imps have", dict(settings), flush=True)
    return [api.Enemy("imp", sprite="base:bat", health=settings["health"])]

@api.hookimpl
def torchfall_setup(game, settings):
    game.storage("imps")["temper"] = settings["temper"]
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))
    environment = install_plugin(tmp_path, "imps", IMPS)
    monkeypatch.syspath_prepend(tmp_path)
    return environment


def command(*words):
    return CliRunner().invoke(cli.torchfall, ["plugin", *words], catch_exceptions=False).stdout


def test_the_command_sets_them_and_keeps_what_was_stored(installed):
    switches_path().write_text('{"version": 1, "disabled": ["puzzles"]}')
    command("set", "imps", "health", "0")  # with which the plugin does not load
    assert command("set", "Imps", "Health", "35") == "imps: health = 35\n"
    assert disabled_plugins() == {"puzzles"}
    command("disable", "sandbox")
    assert load_content()["enemies"]["imps:imp"].health == 35
    assert [each["value"] for each in json.loads(command("settings", "--json"))["imps"]] == [
        35, "calm", False,
    ]  # fmt: skip
    assert "one of calm, wild" in command("settings")
    for words, message in (
        (("imps", "health", "-1"), "whole number from 0 to 50"),
        (("imps", "helth", "1"), "did you mean 'health'"),
        (("levels", "health", "1"), "levels has no settings"),
    ):
        with pytest.raises(Mistake, match=message):
            command("set", *words)


def test_a_servers_file_counts_over_what_is_stored(installed, tmp_path):
    store_setting("imps", "health", 35)
    store_setting("imps", "loud", True)
    text = (
        "announce = false\n[plugin_settings]\nIMPS = { Health = 9, temper = 3, lod = 1 }\nips = {}"
    )
    (file := tmp_path / "server.toml").write_text(text)
    with serving(tmp_path, "--config", file, **installed) as server:
        said = server.said()
    assert "imps have {'health': 9, 'temper': 'calm', 'loud': True}" in said
    assert "temper must be one of calm, wild" in said
    assert "did you mean 'loud'" in said and "did you mean 'imps'" in said


def test_a_bench_takes_them(make_bench):
    exec(IMPS, vars(module := types.ModuleType("imps")))
    bench = make_bench(plugins={"imps": module}, settings={"imps": {"temper": "wild"}})
    assert bench.game.storage("imps") == {"temper": "wild"} and bench.spawn("imps:imp").health == 20
    with pytest.raises(pytest.fail.Exception, match="health must be a whole number"):
        make_bench(plugins={"imps": module}, settings={"imps": {"health": 99}})


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ([api.PluginSetting("size", 9, max=5)], "the default of size must be"),
        ([api.PluginSetting("size", 1), api.PluginSetting("Size", 1)], "two settings"),
        ([api.PluginSetting("size", None)], "size.default"),
        ([api.PluginSetting("sizes", 1)], "unknown setting 'size'; did you mean 'sizes'"),
    ],
)
def test_a_wrong_declaration_or_name_fails_the_plugin(declared, message):
    loader = plugin(settings=lambda: declared, props=lambda settings: [] * settings["size"])
    assert message in load_content({"test": loader}).plugins[0].error


def test_the_mods_screen_edits_them(installed, tmp_path):
    (tmp_path / "none").mkdir()
    with Desk() as desk:
        desk.open(tmp_path, "--mods", tmp_path / "none", **installed)
        desk.click("Mods")
        desk.read("Of an imp.")
        desk.click("Loud")
        desk.click("Done")
    assert json.loads(switches_path().read_text())["settings"] == {"imps": {"loud": True}}
