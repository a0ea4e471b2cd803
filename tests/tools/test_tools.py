"""`torchfall mod`, and the pages that are generated or run."""

import importlib
import json
import re
import shutil
import subprocess
import zipfile

import pytest
from click.testing import CliRunner

from support.mods import CULTIST, EXAMPLES, write
from support.programs import ROOT, torchfall, torchfall_json
from torchfall import api
from torchfall.content.registry import KINDS
from torchfall.errors import Mistake
from torchfall.lua.game_table import GameTable
from torchfall.tools.catalogue import catalogue
from torchfall.tools.python_reference import python_reference
from torchfall.tools.reference import pages
from torchfall_launcher import cli


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def mod(*words, code=0):
    result = CliRunner().invoke(cli.torchfall, ["mod", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout


def test_the_tutorial_works_as_it_is_written(home):
    text, said = (ROOT / "docs/tutorial.md").read_text("utf-8"), []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "lua":
            path = home / "mods" / block.splitlines()[0].removeprefix("-- ")
            write(path.parent, {path.name: (path.read_text() if path.exists() else "") + block})
        for line in block.splitlines() if language == "sh" else ():
            if line.startswith("torchfall mod "):
                said.append(mod(*line.split()[2:]))
    assert "4 passed, 0 failed" in said[1] and mod("check", "cultist") == "cultist: no faults\n"
    (home / "friend").mkdir()
    (home / "cult-0.1.0.zip").rename(home / "friend" / "download.zip")
    assert "4 passed" in mod("test", "cult", "--mods", "friend")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_passes_its_tests_and_the_check(name):
    assert " 0 failed" in mod("test", name) and mod("check", name) == f"{name}: no faults\n"


def test_the_generated_pages_are_current(registry):
    for name, text in (made := pages(registry)).items():
        current = (ROOT / "docs" / name).read_text("utf-8") == text
        assert current, "run: python -m torchfall.tools.reference docs"
    assert all(f"`game.{name}" in made["lua-reference.md"] for name in GameTable.members())


def test_a_failing_test_names_its_line(home):
    write(home, {"m/init.lua": "", "m/tests/a.lua": """
        game.test("fails", function(t)
          game.wait(0.1)
          assert(#t.players == 1, "two players")
        end, { players = 2 })
        game.test("hangs", function() game.wait(9) end, { seconds = 0.2 })
        game.test("spins", function() while true do end end)
        game.test("starts afresh", function(t)
          assert(game.time < 0.1 and t.player.definition.id == "base:ranger")
          assert(t.player.room.plan.type == "start")
        end, { hero_class = "ranger", mode = "crawl" })
    """, "m/tests/b.lua": "if"})  # fmt: skip
    said = mod("test", home / "m", code=1)
    assert "m, tests/a.lua:3: two players" in said and "has not ended after 0.2 seconds" in said
    assert "tests/a.lua:6: it ran for too long" in said and "FAILED  tests/b.lua" in said
    assert said.endswith("1 passed, 4 failed\n")


@pytest.mark.parametrize(
    "script",
    [
        'game.enemy("a", { sprite = "", behaviour = function(me) me:wait(3) error("late") end })',
        'game.enemy("a", { sprite = "", on = { died = function() error("late") end } })',
        'game.item("a", { sprite = "", use = function() error("late") end })',
        'game.item("a", { sprite = "", on = { dashed = function() error("late") end } })',
        'game.room_generator("a", { generate = function() error("late") end })',
        'game.hud_widget("a", { text = function() error("late") end })',
        'game.on("enemy_died", function() error("late") end)',
        'error("late")',
    ],
)
def test_the_check_finds_a_fault_that_shows_only_in_play(home, script):
    write(home, {"m": script})
    assert mod("check", "m.lua", code=1) == "m, m.lua:1: late\n"


def test_a_host_manages_mods_from_the_command_line():
    def bounty():
        return next(each for each in json.loads(mod("list", "--json")) if each["name"] == "bounty")

    assert bounty()["state"] == "off"
    assert mod("enable", "Bounty") == "bounty: on\n"
    mod("set", "bounty", "coins", 7)
    assert bounty()["settings"][0]["value"] == 7
    for words, message in (
        (("set", "bounty", "coins", -1), "whole number from 0 to 20"),
        (("set", "bounty", "coin", 1), "did you mean 'coins'"),
        (("enable", "bonty"), "did you mean 'bounty'"),
    ):
        with pytest.raises(Mistake, match=message):
            mod(*words)
    assert mod("disable", "bounty") == "bounty: off\n"


def test_new_and_pack_overwrite_and_leak_nothing(home):
    mod("new", "Imp")
    with pytest.raises(Mistake, match="left as it is"):
        mod("new", "imp")
    with pytest.raises(Mistake, match="Windows allows no file called aux"):
        mod("new", "Aux")
    write(home / "mods/imp", {".git/config.toml": "", "notes.txt": "", "README.md": "Hello"})
    mod("pack", "imp", "--out", "imp.zip")
    assert {name.removeprefix("imp/") for name in zipfile.ZipFile("imp.zip").namelist()} == {
        "README.md", "init.lua", "mod.toml", "sprites/creature.png", "sprites/creature.toml",
        "tests/creature.lua",
    }  # fmt: skip
    write(home, {"broken": "if"})
    with pytest.raises(Mistake, match=r"^nothing was packed"):
        mod("pack", "broken.lua")


def test_the_catalogue_has_every_asset(home, registry):
    mod("catalogue", "--mods", home)
    page = (home / "catalogue.html").read_text()
    assert re.findall("<code>(.*?)</code>", page) == sorted(registry["sprites"]) + sorted(
        registry["sounds"]
    )
    bat = registry["enemies"]["base:bat"]
    assert f"<td>base:bat<td>{bat.health:g}<td>{bat.speed:g}" in page and "<td>roamer" in page


def test_the_catalogue_gives_numbers_tags_and_room_types(registry):
    page, bat = catalogue(registry), registry["enemies"]["base:bat"]
    (row,) = re.findall(r"## Enemies.*?\| `base:bat` \|(.*?)\n", page, re.DOTALL)
    assert row.startswith(f" {bat.health:g} | {bat.speed:g} |") and ", ".join(bat.tags) in row
    assert "| `base:throne_room` | exit |" in page and "| `exit` | room_generators 1 | It" in page
    assert all(f"`{id}`" in page for kind in KINDS for id in registry[kind])


WIDGETS = '''"""Parts of a screen."""
from typing import Annotated
from msgspec import Struct, field
from torchfall.api import Player, about
DEEPEST = 8
"""Of a tree."""
class _Widget(Struct, kw_only=True):
    gap: Annotated[int, about("Pixels.", 0, 9)] = 2
class Row(_Widget):
    """Side by side."""
    children: "list[Row]" = field(default_factory=list)
    def show(self, player: Player, *, now: bool = False) -> None:
        """Put it up."""
'''


def test_the_python_reference_has_every_name_and_takes_in_a_submodule(home, monkeypatch):
    write(home, {"some_widgets.py": WIDGETS})
    monkeypatch.syspath_prepend(home)
    monkeypatch.setattr(api, "parts", importlib.import_module("some_widgets"), raising=False)
    monkeypatch.setattr(api, "__all__", [*api.__all__, "parts"])
    page = python_reference()
    assert all(re.search(rf"(# |\| `){name}\b", page) for name in api.__all__)
    for line in (
        "### parts.Row\n\nSide by side.",
        "| `gap` | `int` | `2` | Pixels. 0 to 9. |\n| `children` | `list[Row]` | `[]` |",
        "| `show(player: Player, *, now: bool = False)` | Put it up. |",
        "| `parts.DEEPEST` | `8` | Of a tree. |",
    ):
        assert line in page


def test_commands_load_mods_and_keep_their_prints_out_of_the_result(home):
    folder = write(
        home / "my mods", {"cultist": CULTIST + 'print("hello")', "bad": "\n\nerror('no')"}
    )
    done = torchfall("simulate", "--seed", 1, "--ticks", 3000, "--mods", folder, "--json")
    assert done.returncode == 0 and "[cultist] hello" in done.stderr
    assert json.loads(done.stdout)["faults"] == [
        {"source": "bad", "where": "bad.lua:2", "message": "no"}
    ]
    assert torchfall_json("content", "--mods", folder)["enemies"][-1]["id"] == "cultist:cultist"


def test_the_language_server_accepts_the_examples_and_finds_mistakes(home):
    if not shutil.which("lua-language-server"):
        pytest.skip("needs lua-language-server")
    mod("new", "imp")
    folder = home / "mods" / "imp"
    for name in EXAMPLES:
        for path in (ROOT / "mods" / name).rglob("*.lua"):
            (folder / f"{name}_{path.name}").write_bytes(path.read_bytes())
    wrong = """
        game.enemy("a", { sprite = "base:bat", health = "lots" })
        game.on("enemy_died", function(event) print(event.enemy.helth) end)
        game.players[1]:heal()
    """
    write(folder, {"cultist": CULTIST, "wrong": wrong})
    command = [
        "lua-language-server",
        f"--check={folder}",
        f"--logpath={home}",
        f"--metapath={home}",
    ]
    subprocess.run([*command, "--check_format=json"], capture_output=True, timeout=120)
    found = json.loads((home / "check.json").read_text())
    lines = {
        (file.rpartition("/")[2], each["range"]["start"]["line"] + 1)
        for file in found
        for each in found[file]
    }
    assert lines == {("wrong.lua", 1), ("wrong.lua", 2), ("wrong.lua", 3)}, found
