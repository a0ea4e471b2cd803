"""Compiles a bundle's kernels and the modules that the game uses, so that no start has to.

Only the bundle's own Python can do that. It runs this file, with `python -m`.
"""

import importlib
import os
import py_compile
import subprocess
import sys
import tempfile
from pathlib import Path

from torchfall.errors import Mistake
from torchfall_launcher.bundling.targets import Target

IMPORTED_ONLY_BY_OTHERS = "__main__", "testing", "plugin_template", "worker", "confinement"
IMPORTED_LATE = "sdl2", "soundfile", "lupa.lua54", "PIL.PngImagePlugin", "zeroconf", "watchfiles"


def precompile(folder: Path, target: Target, runner: list[str]) -> None:
    """`folder` is its Python's. `runner` goes before that to run it, as Wine does, or is empty."""
    (folder / target.site / "torchfall" / "kernels" / "shipped").mkdir()
    command = [*runner, str(folder / target.executable), "-I", "-B", "-W", "ignore", "-m", __name__]
    with tempfile.TemporaryDirectory() as home:
        given = {"TORCHFALL_HOME": home, "NUMBA_DISABLE_JIT": "0", "TORCHFALL_SHIP_KERNELS": "1"}
        try:
            status = subprocess.call(command, env=os.environ | given, cwd=home)
        except OSError as error:
            raise Mistake(f"{command[0]} cannot be run: {error.strerror}") from None
    if status:
        raise Mistake("the bundle could not be compiled; the reason is above")


def _compile_here() -> None:
    """Importing the whole game also shows that nothing it needs was pruned."""
    from torchfall.client import prediction
    from torchfall.engine import warmup

    site = Path(__file__).parents[2]
    ours = sorted(site.glob("torchfall*/**/*.py"))
    for parts in (path.relative_to(site).with_suffix("").parts for path in ours):
        is_the_games = parts[0] in ("torchfall", "torchfall_launcher")
        if is_the_games and not set(parts) & set(IMPORTED_ONLY_BY_OTHERS):
            importlib.import_module(".".join(parts).removesuffix(".__init__"))
    for name in IMPORTED_LATE:
        importlib.import_module(name)
    warmup.compile_kernels()
    prediction.compile_kernels()
    used = (Path(vars(each).get("__file__") or "") for each in list(sys.modules.values()))
    for path in {*ours, *(each for each in used if each.suffix == ".py" and each.is_file())}:
        if "plugin_template" not in path.parts:
            _compile_module(path, keeps_source=path in ours)


def _compile_module(path: Path, *, keeps_source: bool) -> None:
    """The game's own source stays, for tracebacks, for numba, and for modders to read."""
    py_compile.compile(
        str(path),
        cfile=None if keeps_source else str(path.with_suffix(".pyc")),
        dfile=str(path.relative_to(sys.prefix)),
        doraise=True,
        # A stick's clock and a zip's dates would make any compiled file look stale.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    if not keeps_source:
        path.unlink()


if __name__ == "__main__":
    _compile_here()
