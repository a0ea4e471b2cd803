"""Bundles of a stand-in for the game. Its needs, and a stand-in for Python, lie in folders."""

import hashlib
import importlib.metadata
import io
import json
import os
import plistlib
import struct
import subprocess
import sys
import tarfile
import tomllib
import zipfile

import pytest
from click.testing import CliRunner
from direct.dist import pefile
from packaging.specifiers import SpecifierSet

from support.programs import ROOT
from torchfall import VERSION, bundled
from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.lua.choices import Choice, choose, mod_folders, own_folder
from torchfall.zstandard import zstd
from torchfall_launcher import windowed
from torchfall_launcher.bundling import game, licences, packages, precompiling, shrinking, wheels
from torchfall_launcher.bundling.targets import PYTHONS, SYSTEMS, Target
from torchfall_launcher.cli import bundle, plugins

PYTHON = {
    "python.exe": "windows", "Lib/os.py": "", "Lib/test/big.py": "", "include/Python.h": "",
    "bin/python3.13": '#!/bin/sh\nprintf "%s|" "$@"', "lib/python3.13/os.py": "",
}  # fmt: skip


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "home"))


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


def tar_of(files):
    with tarfile.open(fileobj=(whole := io.BytesIO()), mode="w") as archive:
        for name, text in files.items():
            (entry := tarfile.TarInfo(name)).size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return whole.getvalue()


def conda_package(**parts):
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as outer:
        for part, files in parts.items():
            outer.writestr(f"{part}-python.tar.zst", zstd.compress(tar_of(files)))
    return whole.getvalue()


@pytest.fixture
def channel(tmp_path, monkeypatch):
    about = json.dumps({"name": "python", "version": "3.13.0", "license": "PSF"})
    data = conda_package(pkg=PYTHON, info={"info/index.json": about, "info/licenses/L": "Be kind"})
    pinned = {
        "pythons": {"3.13": "p.conda"},
        "sha256": {"p.conda": hashlib.sha256(data).hexdigest()},
    }
    for system in SYSTEMS.values():
        (folder := tmp_path / "channel" / system.conda).mkdir(parents=True)
        (folder / "p.conda").write_bytes(data)
    pins = {each.conda: pinned for each in SYSTEMS.values()} | {"licences": pinned["sha256"]}
    (lock := tmp_path / "lock").write_text(json.dumps(pins))
    monkeypatch.setattr(packages, "LOCK", lock)
    deb = b"!<arch>\n" + b"data.tar".ljust(60) + tar_of({"./usr/share/doc/cg/copyright": "Ours"})
    (tmp_path / "cg.deb").write_bytes(deb)
    monkeypatch.setattr(
        licences, "FROM_DEBIAN", {"cg": ("cg.deb", hashlib.sha256(deb).hexdigest())}
    )
    monkeypatch.setenv("TORCHFALL_DEBIAN_MIRROR", tmp_path.as_uri())
    monkeypatch.setenv("TORCHFALL_CONDA_CHANNEL", folder.parent.as_uri())
    return folder.parent


@pytest.fixture
def build(shelf, stick, channel, monkeypatch):
    def note_compiler(python, target, compiler, here):
        command.compilers_pins = pins_in(compiler)

    def command(system, *needs, options=(), here=None):
        own = make_wheel(shelf, "torchfall", "1", *needs)
        monkeypatch.setattr(game, "checkout", lambda: shelf)
        monkeypatch.setattr(wheels, "build_wheel", lambda root, scratch: own)
        monkeypatch.setattr(bundle, "this_system", lambda: here or system)
        monkeypatch.setattr(precompiling, "precompile", note_compiler)  # a stand-in cannot run
        monkeypatch.setattr("shutil.which", lambda program: None)  # no `strip` for stand-ins
        options = ["--system", system, "--python", "3.13", "--in", str(stick), *options]
        CliRunner().invoke(bundle.bundle, options, catch_exceptions=False)
        return stick / f"torchfall-{VERSION}-{system}-python3.13"

    return command


def pins_in(folder):
    return set(next(folder.rglob(bundled.PINS)).read_text().split())


def test_a_windows_bundle_has_what_windows_needs_and_no_more(build, shelf, tmp_path):
    make_wheel(
        shelf, "menu", "1", "colours; os_name == 'nt'", "curses; sys_platform == 'linux'",
        "backport; python_version < '3.13'", "sound; extra == 'loud'", "lint; extra == 'lint'",
        files={"menu/__init__.py": "", "menu/menu.h": "", "menu/COPYING": "Share it"},
    )  # fmt: skip
    make_wheel(shelf, "colours", "1", tag="cp313-cp313-win_amd64")
    make_wheel(shelf, "colours", "2", tag="cp311-cp311-win_amd64")
    make_wheel(shelf, "sound")
    made = build("windows", "menu[loud]")
    assert pins_in(made) == {"torchfall==1", "menu==1", "colours==1", "sound==1"}
    names = {path.name for path in made.rglob("*")}
    assert {"python.exe", "python313.zip", "__init__.py"} <= names
    assert zipfile.ZipFile(made / "python/python313.zip").namelist() == ["os.py"]
    assert not {"Python.h", "menu.h", "direct_url.json"} & names
    assert (made / "licences/menu/COPYING").read_text() == "Share it"
    assert (made / "licences/python/L").read_text() == "Be kind"
    assert (made / "licences/inside-Panda3D/python/L").read_text() == "Be kind"
    assert (made / "licences/inside-Panda3D/cg/copyright").read_text() == "Ours"
    assert "python 3.13.0: PSF\n" in (made / "licences/README.txt").read_text()

    starter = (made / "Torchfall.bat").read_bytes()
    assert starter.count(b"\n") == starter.count(b"\r\n")
    (program := pefile.PEFile()).open(str(made / "Torchfall.exe"))
    program.close()
    assert len(program.resources[pefile.IconGroupResource.type]) == 1
    assert b"windowed" in zipfile.ZipFile(made / "Torchfall.exe").read("__main__.py")
    for file in filter(os.path.isfile, made.rglob("*")):
        assert not any(os.fsencode(each) in file.read_bytes() for each in (tmp_path, ROOT)), file


def test_pins_hold_and_a_macs_app_can_be_run_from_the_zip(build, shelf):
    make_wheel(shelf, "compiler", "1", "arrays<2", tag="cp311-abi3-macosx_10_15_x86_64")
    make_wheel(shelf, "compiler", "2")
    parts = {"panda3d/libpandafx.1.10.dylib": "", "panda3d/libpandabullet.1.10.dylib": ""}
    make_wheel(shelf, "arrays", "1", files=parts)
    make_wheel(shelf, "arrays", "2", "absent")
    (shelf / "constraints.txt").write_text(
        "compiler==1; sys_platform == 'darwin'\ncompiler==2; sys_platform != 'darwin'\nunused==1\n"
    )
    made = build("macos-intel", "arrays", "compiler")
    assert pins_in(made) == {"torchfall==1", "compiler==1", "arrays==1"}
    assert [path.name for path in made.rglob("*.dylib")] == ["libpandafx.1.10.dylib"]
    archive, app = zipfile.ZipFile(f"{made}.zip"), f"{made.name}/Torchfall.app/Contents"
    about = plistlib.loads(archive.read(f"{app}/Info.plist"))
    assert archive.read(f"{app}/Resources/{about['CFBundleIconFile']}").startswith(b"icns")
    for program in (f"MacOS/{about['CFBundleExecutable']}", "Resources/python/bin/python"):
        assert archive.getinfo(f"{app}/{program}").external_attr >> 16 & 0o111
    with tarfile.open(f"{made}.tar.xz") as tar:
        packed = {each.name: (each.mode, tar.extractfile(each).read()) for each in tar}
    assert packed == {
        each.filename: (each.external_attr >> 16 & 0o777, archive.read(each))
        for each in archive.infolist()
    }


@pytest.mark.parametrize(("system", "here"), [("macos-intel", "linux"), ("windows", "macos-intel")])
def test_a_bundle_for_another_system_is_compiled_by_its_own_numba(build, shelf, system, here):
    make_wheel(shelf, "numba", "1")
    for tag in ("win_amd64", "manylinux2014_x86_64"):
        make_wheel(shelf, "numba", "2", tag=f"cp313-cp313-{tag}")
    (shelf / "constraints.txt").write_text("numba==2; sys_platform != 'darwin'\n")
    made = build(system, "numba", here=here)
    assert pins_in(made) == build.compilers_pins == {"torchfall==1", "numba==1"}


@pytest.mark.skipif(os.name == "nt", reason="starts a shell script")
def test_a_bundle_has_the_hosts_mods_passes_arguments_on_and_is_not_overwritten(build, monkeypatch):
    for name in ("hats/init.lua", "hats/server.toml", "wigs/init.lua"):
        (own_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        (own_folder() / name).write_text("")
    choose("wigs", Choice(enabled=False))
    made = build("linux", options=["--with-mods"])
    (mod,) = (made / "mods").iterdir()
    assert zipfile.ZipFile(mod).namelist() == ["hats/init.lua", "hats/mod.toml"]

    def started(*arguments):
        command = [made / "Torchfall.sh", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert started("join", "Zoë K", "") == "-I|-m|torchfall_launcher|join|Zoë K||"
    assert started() == "-I|-m|torchfall_launcher.windowed|"
    with pytest.raises(Mistake, match="exists already"):
        build("linux")
    assert not bundled.pip_options()
    monkeypatch.setattr(sys, "prefix", str(made / "python"))
    assert mod_folders()[:2] == [own_folder(), made / "mods"] and "--user" in bundled.pip_options()


def universal(*slices):
    table, at = b"", 8 + 20 * len(slices)
    for processor, code in slices:
        table, at = table + struct.pack(">5I", processor, 0, at, len(code), 0), at + len(code)
    return struct.pack(">2I", 0xCAFEBABE, len(slices)) + table + b"".join(c for _, c in slices)


def test_a_macs_bundle_keeps_only_its_own_processors_code_but_never_changes_cg(build, shelf):
    old, intel, arm = (7, b"old"), (0x1000007, b"intel"), (0x100000C, b"arm")
    files = {"both.dylib": universal(intel, arm), "libCg.dylib": universal(old, intel)}
    make_wheel(shelf, "engine", files=files)
    for system, kept in (
        ("macos-arm", {"both.dylib": b"arm"}),
        ("macos-intel", files | {"both.dylib": b"intel"}),
    ):
        made = build(system, "engine")
        assert {path.name: path.read_bytes() for path in made.rglob("*.dylib")} == kept


@pytest.mark.parametrize(("system", "beside"), [("windows", "."), ("linux", "lib")])
def test_zipped_modules_are_where_python_looks_for_them(tmp_path, system, beside):
    target = Target(SYSTEMS[system], "3.13")
    site = tmp_path / target.site
    for name in ("../colours.py", "../lib-dynload/fast.so", "idna/__init__.py", "game/__init__.py"):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).touch()
    shrinking.zip_modules(tmp_path, target)
    assert zipfile.ZipFile(tmp_path / beside / "python313.zip").namelist() == ["colours.py"]
    assert sorted(each.name for each in site.parent.iterdir()) == ["lib-dynload", "site-packages"]
    code = "import site, sys; site.addsitedir(sys.argv[1]); import idna, game; print(idna.__file__)"
    found = subprocess.check_output([sys.executable, "-S", "-c", code, site], text=True)
    assert "packages.zip" in found


def test_a_failure_leaves_nothing(build, stick, channel):
    (channel / "win-64" / "p.conda").write_text("another")
    with pytest.raises(Mistake, match="is not the file that was expected"):
        build("windows")
    with pytest.raises(Mistake, match="pip could not fetch"):
        build("linux", "absent")
    with pytest.raises(Mistake, match=r"choose --python 3\.13"):
        build("macos-intel", options=["--python", "3.14"])
    assert not list(stick.iterdir())


def test_the_choices_and_the_pins_are_those_of_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(30))
    assert tuple(allowed) == PYTHONS
    assert game.checkout() == ROOT
    assert any(line.startswith("numba==") for line in game.tested_versions(ROOT))
    lock = packages.pins()
    assert all(tuple(lock[each.conda]["pythons"]) == PYTHONS for each in SYSTEMS.values())
    assert "icu-" not in json.dumps(lock)
    assert not any("pytest" in each for each in project["dependencies"])


def test_an_installed_package_is_packed_without_its_installers_additions(tmp_path):
    wheel = game.repacked_wheel(importlib.metadata.distribution("pip"), tmp_path)
    names = zipfile.ZipFile(wheel).namelist()
    assert "pip/__main__.py" in names and len(names) == len(set(names))
    assert not [name for name in names if name.endswith((".pyc", "INSTALLER")) or ".." in name]


def test_with_no_terminal_a_failure_is_shown_with_its_log(monkeypatch):
    shown = []
    monkeypatch.setattr(windowed, "show_failure", lambda *words: shown.append(words))
    monkeypatch.setattr(sys, "argv", ["Torchfall", "--mods", "nowhere", "no-such-command"])
    assert windowed.main() == 2
    ((reason, advice),), log = shown, data_folder() / "errors.log"
    assert reason and reason in log.read_text("utf-8") and str(log) in advice


def test_without_pytest_a_plugins_tests_name_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pytest", None)
    with pytest.raises(Mistake, match=r"torchfall\[testing\]"):
        CliRunner().invoke(plugins.test, catch_exceptions=False)
