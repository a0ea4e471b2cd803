"""Bundles of a tiny stand-in for the game, whose needs lie in a folder and not in a registry."""

import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.specifiers import SpecifierSet

from support.programs import ROOT
from torchfall import VERSION
from torchfall.errors import Mistake
from torchfall.folders import cache_folder
from torchfall_launcher.bundling import game, wheels, writing
from torchfall_launcher.bundling.targets import PYTHONS, SYSTEMS, Target, this_python, this_system
from torchfall_launcher.cli.bundle import bundle

GAME = """
import json, sys
print(json.dumps([sys.prefix, *sys.argv[1:]]))
sys.exit(3 if "fail" in sys.argv else 0)
"""
posix = pytest.mark.skipif(os.name == "nt", reason="starts a shell script")


def make_wheel(folder, name, version="1", *needs, tag="py3-none-any", files=None):
    about = f"{name}-{version}.dist-info"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Provides-Extra: {n.split()[-1][1:-1]}" for n in needs if "extra ==" in n]
    files = (files or {}) | {
        f"{about}/METADATA": "\n".join(metadata + [f"Requires-Dist: {need}" for need in needs]),
        f"{about}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{about}/RECORD": "",
    }
    with zipfile.ZipFile(path := folder / f"{name}-{version}-{tag}.whl", "w") as archive:
        for inner, text in files.items():
            archive.writestr(inner, text)
    return path


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    (folder := tmp_path / "shelf").mkdir()
    (folder / "constraints.txt").write_text("")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return folder


@pytest.fixture
def stick(tmp_path):
    (folder := tmp_path / "Clé & флешка").mkdir()
    return folder


@pytest.fixture
def build(shelf, stick, monkeypatch):
    def command(system, python, *needs):
        own = make_wheel(shelf, "torchfall", "1", *needs)
        monkeypatch.setattr(game, "checkout", lambda: shelf)
        monkeypatch.setattr(wheels, "build_wheel", lambda root, scratch: own)
        options = ["--system", system, "--python", python, "--in", str(stick)]
        CliRunner().invoke(bundle, options, catch_exceptions=False)
        return stick / f"torchfall-{VERSION}-{system}-python{python}"

    return command


def wheels_in(folder):
    return {"-".join(path.name.split("-")[:2]) for path in (folder / "wheels").iterdir()}


def test_conditions_are_read_for_the_target_at_every_depth(build, shelf, tmp_path):
    make_wheel(
        shelf, "menu", "1", "colours; os_name == 'nt'", "curses; sys_platform == 'linux'",
        "backport; python_version < '3.14'", "sound; extra == 'loud'", "lint; extra == 'lint'",
    )  # fmt: skip
    make_wheel(shelf, "colours", "1", tag="cp314-cp314-win_amd64")
    make_wheel(shelf, "colours", "2", tag="cp311-cp311-win_amd64")
    make_wheel(shelf, "sound")
    made = build("windows", "3.14", "menu[loud]")
    assert wheels_in(made) == {"torchfall-1", "menu-1", "colours-1", "sound-1"}

    starter = (made / "Torchfall.bat").read_bytes()
    assert b"py -3.14" in starter and starter.count(b"\n") == starter.count(b"\r\n")
    for file in filter(Path.is_file, made.iterdir()):
        text = file.read_text("ascii")
        assert not any(each in text for each in (tmp_path.name, str(ROOT), "://", "@PYTHON"))


def test_pins_hold_and_a_wheel_that_another_rules_out_is_exchanged(build, shelf):
    make_wheel(shelf, "compiler", "1", "arrays<2", tag="cp311-abi3-macosx_10_15_x86_64")
    make_wheel(shelf, "compiler", "2")
    make_wheel(shelf, "arrays", "1")
    make_wheel(shelf, "arrays", "2", "absent")
    (shelf / "constraints.txt").write_text(
        "# Pins\ncompiler==1; sys_platform == 'darwin'\ncompiler==2; sys_platform != 'darwin'\n"
        "unused==1\n"
    )
    made = build("macos-intel", "3.13", "arrays", "compiler")
    assert wheels_in(made) == {"torchfall-1", "compiler-1", "arrays-1"}
    assert b"\r" not in (made / "Torchfall.command").read_bytes()


def test_a_failure_leaves_nothing(build, stick):
    with pytest.raises(Mistake, match="pip could not fetch"):
        build("linux", "3.12", "absent")
    with pytest.raises(Mistake, match=r"choose --python 3\.13"):
        build("macos-intel", "3.14")
    assert not list(stick.iterdir())


def test_nothing_is_overwritten(build):
    readme = build("linux", "3.12") / "README.txt"
    readme.write_text("mine")
    with pytest.raises(Mistake, match="exists already"):
        build("linux", "3.12")
    assert readme.read_text() == "mine"


def test_the_choices_and_the_pins_are_those_of_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(30))
    assert tuple(allowed) == PYTHONS
    assert game.checkout() == ROOT
    assert "\nnumba==" in game.tested_versions(ROOT).read_text("utf-8")


@pytest.fixture(scope="module")
def pip_wheel(tmp_path_factory):
    installed = importlib.metadata.distribution("pip")
    return game.repacked_wheel(installed, tmp_path_factory.mktemp("pip"))


def test_an_installed_package_is_packed_without_its_installers_additions(pip_wheel):
    names = zipfile.ZipFile(pip_wheel).namelist()
    assert "pip/__main__.py" in names and len(names) == len(set(names))
    assert not [name for name in names if name.endswith((".pyc", "INSTALLER")) or ".." in name]


@pytest.fixture
def packed(tmp_path, stick, pip_wheel):
    own = make_wheel(tmp_path, "torchfall", files={"torchfall_launcher.py": GAME})

    def pack(system=None):
        target = Target(SYSTEMS[system or this_system()], this_python())
        writing.pack(stick, [own, pip_wheel], target)
        return stick / writing.STARTERS[target.system.family]

    return pack


def start(starter, *arguments, stdin=subprocess.DEVNULL):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    return subprocess.run(
        ["sh", starter, *arguments], env=os.environ | {"PATH": path, "PIP_USER": "1"},
        stdin=stdin, capture_output=True, text=True, timeout=120,
    )  # fmt: skip


@posix
def test_the_starter_installs_once_and_passes_arguments_on(packed, stick):
    starter = packed()
    starter.chmod(0o444)
    (stick / "wheels/._torchfall-1-py3-none-any.whl").write_text("left by macOS")
    before = set(stick.rglob("*"))
    first = start(starter, "join", "--name", "Zoë K", "")
    assert first.returncode == 0, first.stderr
    folder, *arguments = json.loads(first.stdout)
    assert arguments == ["join", "--name", "Zoë K", ""]
    assert Path(folder).parent == (cache_folder() / "bundles").resolve()
    assert set(stick.rglob("*")) == before

    shutil.rmtree(stick / "wheels")
    again = start(starter, "fail")
    assert (again.returncode, again.stderr) == (3, "")
    shutil.rmtree(folder)
    assert "missing or damaged" in start(starter).stderr


@posix
def test_the_starter_names_the_python_that_it_lacks_and_waits_at_a_terminal(packed):
    other = "linux-arm" if this_system() == "linux" else "linux"
    starter = packed(other)
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\n")
    done = start(starter, stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 1
    assert f"needs Python {this_python()} for {SYSTEMS[other].title}" in done.stderr
    assert "Press Enter" in done.stderr and "Press Enter" not in start(starter).stderr
