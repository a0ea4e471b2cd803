import re

import pytest

from support.programs import ROOT, torchfall, torchfall_json
from support.screens import install_plugin
from torchfall import api
from torchfall.content.plugins import installed_plugins
from torchfall.errors import Mistake
from torchfall.testing import Input
from torchfall.tools.plugin_scaffold import make_plugin

FAULTY = """
import click
from torchfall import api

def crash(layout):
    raise KeyError("in the generator")

@api.hookimpl
def torchfall_room_generators():
    return [api.RoomGenerator("r", generate=crash, types=("start",), weight=1e6)]

@click.command("play")
@click.pass_obj
def clashing(game):
    print(len(game.content(api.HeroClass)), "classes")

@click.command()
def burst():
    1 / 0

@api.hookimpl
def torchfall_commands():
    return [clashing, burst]
"""


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "home"))


def test_the_tutorial_works_as_it_is_written(tmp_path):
    assert torchfall("plugin", "new", "imps", "--in", tmp_path).returncode == 0
    page = (ROOT / "docs" / "plugins.md").read_text("utf-8")
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        file = "tests/test_imps.py" if "def test_" in block else "torchfall_imps/__init__.py"
        with (tmp_path / "imps" / file).open("a") as appended:
            appended.write(block)
    done = torchfall("plugin", "test", tmp_path / "imps", "-q")
    assert "5 passed" in done.stdout, done.stdout


@pytest.mark.parametrize("name", ["base", "Puzzles", "2d", "ёж", ""])
def test_a_name_that_would_not_work_is_refused(tmp_path, name):
    with pytest.raises(Mistake, match="name"):
        make_plugin(name, tmp_path)


def test_a_plugin_that_fails_to_import_spoils_nothing_else(tmp_path):
    environment = install_plugin(tmp_path, "broken", "\nimport nothing_of_the_kind")
    done = torchfall("--help", **environment)
    assert done.returncode == 0 and "puzzle" in done.stdout
    assert torchfall_json("plugins", **environment)[-1] == {
        "name": "broken", "status": "failed",
        "error": "broken_plugin.py:2: ModuleNotFoundError: No module named 'nothing_of_the_kind'",
    }  # fmt: skip
    assert "Traceback" in torchfall("plugins", "--debug", **environment).stderr


def test_an_exception_is_contained_and_named_unless_debugging(tmp_path):
    environment = install_plugin(tmp_path, "faulty", FAULTY)
    command = "simulate", "--seed", 1, "--ticks", 5, "--mods", tmp_path / "home"
    (tmp_path / "home").mkdir()
    assert torchfall_json(*command, **environment)["faults"] == [
        {
            "source": "faulty",
            "where": "faulty_plugin.py:6",
            "message": "KeyError: 'in the generator'",
        }
    ]
    done = torchfall(*command, "--debug", **environment)
    assert done.returncode == 1 and 'faulty_plugin.py", line 6, in crash' in done.stderr


def test_a_plugins_command_gets_the_content_and_fails_in_one_line(tmp_path):
    environment = install_plugin(tmp_path, "faulty", FAULTY)
    assert re.fullmatch(r"\d+ classes\n", torchfall("faulty:play", **environment).stdout)
    done = torchfall("burst", **environment)
    assert (
        done.stderr
        == "torchfall: faulty, faulty_plugin.py:19: ZeroDivisionError: division by zero\n"
    )


def test_with_every_plugin_disabled_the_core_says_that_there_is_no_mode():
    assert torchfall("plugin", "disable", *installed_plugins()).returncode == 0
    assert {each["status"] for each in torchfall_json("plugins")} == {"disabled"}
    done = torchfall("serve", "--port", 0)
    assert done.returncode == 1 and "there is no mode to play" in done.stderr.splitlines()[-1]
    assert torchfall("plugin", "enable", "puzzles").stdout == "puzzles: loaded\n"
    assert "part of the game" in torchfall("plugin", "uninstall", "puzzles").stderr


def test_a_bench_steps_records_and_gives_up(make_bench):
    bench = make_bench(players=2)
    dashes, start = bench.record(api.Dashed), bench.players[1].x
    bench.hold(bench.players[1], Input(move_x=1, dash=True))
    assert bench.until(lambda: dashes)[0].player is bench.players[1]
    bench.wait(0.5)
    assert bench.players[1].x > start + 30 and bench.outcome is None
    with pytest.raises(AssertionError, match="still not so after 1 seconds"):
        bench.until(lambda: False, seconds=1)
    bench.game.after(0.1, lambda: {}["key"])
    with pytest.raises(KeyError):
        bench.wait(1)
