"""The ways in for somebody who has only Python."""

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
from support.programs import ROOT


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


def test_a_wheel_works_outside_the_checkout(tmp_path):
    """It borrows this environment's dependencies, so that no registry is needed."""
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
    command = shutil.which("torchfall", path=paths["scripts"])
    plugins = json.loads(run(command, "plugins", "--json", cwd=tmp_path))
    assert len(plugins) >= 5 and {plugin["status"] for plugin in plugins} == {"loaded"}
    examples = json.loads(run(command, "mod", "list", "--json", cwd=tmp_path))
    assert {mod["name"] for mod in examples} == set(EXAMPLES)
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
