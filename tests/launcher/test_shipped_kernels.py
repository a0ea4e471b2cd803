"""The kernels that come with a bundle, compiled for this system and for the others."""

import os
import shutil
import subprocess
import sys

import pytest

from support.programs import ROOT
from torchfall_launcher.bundling.targets import SYSTEMS, this_system

KERNEL = """
import math
from torchfall.kernels.tables import kernel

@kernel
def is_far(x):
    return math.hypot(x, 4.0) > 4.5
"""
CROSS = """
import sys
from torchfall_launcher.bundling import cross_compiling, targets
cross_compiling.aim_at(targets.SYSTEMS[sys.argv[1]])
from torchfall.reach import is_far
from numba import types
is_far.compile((types.float64,))
library = is_far.overloads[types.float64,].library
print(library.serialize_using_object_code()[2][0].hex(), library.get_llvm_str())
"""
ELF, MACH_O = b"\x7fELF", b"\xcf\xfa\xed\xfe"
HEADERS = {
    "windows": (ELF, 18, b"\x3e\0"),  # as LLVM loads code there
    "linux": (ELF, 18, b"\x3e\0"),
    "linux-arm": (ELF, 18, b"\xb7\0"),
    "macos-intel": (MACH_O, 4, b"\x07\0\0\x01"),
    "macos-arm": (MACH_O, 4, b"\x0c\0\0\x01"),
}
"""How a system's code begins, where it names the processor, and by which number."""


@pytest.fixture
def made(tmp_path):
    """A game of one kernel, which has the folder that a bundle's has."""
    package = tmp_path / "made" / "torchfall"
    (package / "kernels" / "shipped").mkdir(parents=True)
    (package / "__init__.py").touch()
    shutil.copy(ROOT / "core/torchfall/errors.py", package)
    for name in ("tables.py", "shipped_cache.py"):
        shutil.copy(ROOT / "core/torchfall/kernels" / name, package / "kernels")
    (package / "reach.py").write_text(KERNEL)
    return package.parent


def run(folder, code, *arguments, ships=""):
    given = {"NUMBA_DISABLE_JIT": "0", "NUMBA_CPU_NAME": "generic", "TORCHFALL_SHIP_KERNELS": ships}
    command = [sys.executable, "-B", "-c", code, *arguments]
    return subprocess.check_output(command, cwd=folder, env=os.environ | given, text=True)


def results_and_hits(folder, values, ships=""):
    code = f"from torchfall.reach import is_far as f; print(*map(f, {values}))"
    said = run(folder, code + "; print(len(f.stats.cache_hits))", ships=ships)
    return said.split()


def test_they_are_found_once_moved_and_their_folder_is_not_written(made, tmp_path):
    assert results_and_hits(made, [3.0], ships="1") == ["True", "0"]
    moved = shutil.copytree(made, tmp_path / "moved", copy_function=shutil.copyfile)
    before = sorted(moved.rglob("*"))
    assert results_and_hits(moved, [3.0, 0]) == ["True", "False", "1"]
    assert sorted(moved.rglob("*")) == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_they_are_compiled_for_any_system_with_the_names_that_it_has(made, system):
    digits, _, listing = run(made, CROSS, system, ships="1").partition(" ")
    code = bytes.fromhex(digits)
    magic, at, processor = HEADERS[system]
    assert code.startswith(magic) and code[at:].startswith(processor)
    hypot, long = ("_hypot", "i32") if system == "windows" else ("hypot", "i64")
    assert f"@{hypot}(" in listing and f"@PyBool_FromLong({long}" in listing
    if system == this_system():
        assert results_and_hits(made, [3.0]) == ["True", "1"]
