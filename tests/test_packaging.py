"""The ways in for somebody who has only Python."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from support.mods import EXAMPLES
from support.network import identity
from support.programs import ROOT, serving, wait_for
from torchfall.bots import Bot
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.protocol import messages


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("version", [(3, 10, 0), (3, 15, 0)])
def test_run_py_names_the_versions_that_work(version):
    pretend = f"import sys; sys.version_info = {version}; import run; run.main([])"
    done = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "Torchfall needs Python 3.11 to 3.14, and this is Python 3.{1}.\n".format(
        *version
    )


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A wheel's own environment. It borrows this one's dependencies, so no registry is needed."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "torchfall/py.typed" in names
    assert not {name.split("/")[0] for name in names} & {
        "core",
        "plugins",
        "launcher",
        "assets",
        "tests",
    }
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths(
        "venv", vars={"base": tmp_path / "env", "platbase": tmp_path / "env"}
    )
    python = shutil.which("python", path=paths["scripts"])
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps", wheel
    )
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = run(python, "-c", "import torchfall_assets as a; print(a.__file__)", cwd=tmp_path)
    assert where.startswith(str(tmp_path))
    return shutil.which("torchfall", path=paths["scripts"])


def test_a_wheel_works_outside_the_checkout(installed, tmp_path):
    command = installed
    plugins = json.loads(run(command, "plugins", "--json", cwd=tmp_path))
    assert len(plugins) >= 5 and {plugin["status"] for plugin in plugins} == {"loaded"}
    examples = json.loads(run(command, "mod", "list", "--json", cwd=tmp_path))
    assert {mod["name"] for mod in examples} == set(EXAMPLES)
    assert {mod["name"] for mod in examples if mod["state"] != "off"} == {
        "arena",
        "siege",
        "skirmish",
    }
    (mods := tmp_path / "mods").mkdir()
    run(command, "mod", "new", "imp", "--mods", mods, cwd=tmp_path)
    content = json.loads(run(command, "content", "--json", "--mods", mods, cwd=tmp_path))
    assert content["enemies"][-1]["id"] == "imp:creature"
    result = run(
        command,
        "simulate",
        "--seed",
        1,
        "--ticks",
        30,
        "--json",
        cwd=tmp_path,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    assert json.loads(result)["faults"] == []


def test_the_template_plugin_is_installed_and_met_by_a_client_that_lacks_it(installed, tmp_path):
    run(installed, "plugin", "new", "imps", cwd=tmp_path)
    offline = "--no-index", "--no-build-isolation"
    assert "imps" in run(installed, "plugin", "install", "imps", *offline, cwd=tmp_path)
    (file := tmp_path / "server.toml").write_text('disabled_plugins = ["bestiary"]\nseed = 1')
    with serving(tmp_path, "--config", file, command=[installed], NUMBA_DISABLE_JIT="1") as server:
        client = Client(server.address, Credentials("Ada", identity("Ada"), ""), tmp_path / "cache")
        session = wait_for(lambda: client.poll() or client.session, "a welcome")
        wait_for(lambda: client.poll() or (session.seat and session.downloads.done), "the assets")
        client.send(messages.Choose(session.seat.hero, True))
        client.send(messages.Start())
        wait_for(lambda: client.poll() or session.view.complete, "the run")
        bot, things = Bot(session.view, "1"), session.catalog.things

        def meets():
            client.poll()
            client.play(bot.controls(*session.prediction.position()))
            seen = (things[kind] for kind in session.view.frame.actors["kind"])
            return next((thing for thing in seen if thing.id == "imps:creature"), None)

        sprite = session.catalog.sprites[wait_for(meets, "the plugin's enemy").sprite]
        client.close()
    drawn = tmp_path / "imps/torchfall_imps/assets/sprites/creature.png"
    assert session.downloads.found(sprite).read_bytes() == drawn.read_bytes()
    assert importlib.util.find_spec("torchfall_imps") is None
    run(installed, "plugin", "uninstall", "imps", cwd=tmp_path)
    assert "imps" not in run(installed, "plugins", cwd=tmp_path)
