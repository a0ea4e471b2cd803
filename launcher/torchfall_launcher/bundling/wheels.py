"""Runs pip, to build wheels and to install them for another computer.

pip does the resolving, from wherever the user has told it to fetch. uv would need no help with
markers, but it ignores pip's settings and would add 18 MB to every bundle.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from torchfall.errors import Mistake
from torchfall_launcher.bundling.targets import Target

_CROSS_PIP = Path(__file__).with_name("cross_pip.py")


def _run_pip(pip: list[str], *arguments: str | Path, purpose: str) -> None:
    quiet = "--quiet", "--disable-pip-version-check"
    if subprocess.call([sys.executable, "-P", *pip, *quiet, *arguments]):
        raise Mistake(f"pip could not {purpose}, and says why above")


def build_wheel(checkout: Path, folder: Path) -> Path:
    options = "--no-deps", "--wheel-dir", folder
    _run_pip(["-m", "pip"], "wheel", *options, checkout, purpose=f"build a wheel of {checkout}")
    return next(folder.glob("*.whl"))


def install(wanted: list[str], pins: list[str], target: Target, folder: Path) -> None:
    """With all that they need. `pins` are the lines of a constraints file."""
    pip = [str(_CROSS_PIP), json.dumps(target.markers())]
    options = ["--target", str(folder), "--no-compile", "--no-user", *target.pip_options()]
    options += ["--no-warn-conflicts", "--root-user-action=ignore"]
    purpose = f"fetch the wheels for Python {target.python}"
    with tempfile.TemporaryDirectory() as scratch:
        (constraints := Path(scratch, "pins.txt")).write_text("\n".join(pins), "utf-8")
        _run_pip(pip, "install", *options, "--constraint", constraints, *wanted, purpose=purpose)
