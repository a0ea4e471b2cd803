"""What differs when the game runs from a bundle, a folder with a Python of its own.

A `.pth` file there calls `enter` as each process starts, so this imports little.
"""

import os
import site
import sys
import sysconfig
from pathlib import Path

PINS = "bundle-pins.txt"
"""In the bundle's Python: the version of each package that it holds."""


def bundle_folder() -> Path | None:
    """It has `python`, `licences` and perhaps `mods`."""
    return Path(sys.prefix).parent if Path(sys.prefix, PINS).is_file() else None


def pip_options() -> list[str]:
    """A bundle is never written to: a plugin goes to the user's folder, and replaces nothing."""
    return ["--user", "--constraint", Path(sys.prefix, PINS).as_uri()] if bundle_folder() else []


def enter() -> None:
    """The starters run Python isolated. The processes that follow have what is set here."""
    if Path(__file__).with_name("kernels").joinpath("shipped").is_dir():
        os.environ["NUMBA_CPU_NAME"] = "generic"
    if sys.flags.isolated:
        from torchfall.folders import data_folder

        for name in [name for name in os.environ if name.startswith("PYTHON")]:
            del os.environ[name]
        os.environ["PYTHONUSERBASE"] = base = str(data_folder().absolute() / "plugins")
        scheme = sysconfig.get_preferred_scheme("user")
        site.addsitedir(sysconfig.get_path("purelib", scheme, {"userbase": base}))
