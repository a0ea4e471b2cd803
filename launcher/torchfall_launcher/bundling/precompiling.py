"""Compiles a bundle's kernels and the modules that the game uses, so that no start has to.

That takes a *compiler*: a Python that runs here, of the bundle's version and with the same numba.
For this system it is the bundle's own, and for another a second one, which is thrown away. It runs
this file with `python -m`, once for each of the `STEPS` that it is needed for.
"""

import importlib
import os
import pickle
import py_compile
import subprocess
import sys
import tempfile
from pathlib import Path

from torchfall.errors import Mistake
from torchfall_launcher.bundling.targets import SYSTEMS, Target

IMPORTED_ONLY_BY_OTHERS = (
    "__main__", "testing", "plugin_template", "worker", "confinement", "cross_compiling",
)  # fmt: skip
IMPORTED_LATE = "sdl2", "soundfile", "lupa.lua54", "PIL.PngImagePlugin", "zeroconf", "watchfiles"
SHIPPED = Path("torchfall", "kernels", "shipped")
SIGNATURES = Path("signatures.pickle")
"""In the steps' working folder: the types that the game calls each kernel with."""


def precompile(python: Path, target: Target, compiler: Path, here: Target) -> None:
    """`python` is the folder of the bundle's Python, and `compiler` that of one for `here`."""
    site, shipped = python / target.site, compiler / here.site / SHIPPED
    shipped.mkdir()
    program = [str(compiler / here.executable), "-I", "-B", "-W", "ignore", "-m", __name__]
    with tempfile.TemporaryDirectory() as home:

        def run(step: str, argument: str, **variables: str) -> None:
            given = {"TORCHFALL_HOME": home, "NUMBA_DISABLE_JIT": "0", **variables}
            try:
                done = subprocess.run([*program, step, argument], env=os.environ | given, cwd=home)
            except OSError as error:
                raise Mistake(f"{program[0]} cannot be run: {error.strerror}") from None
            if done.returncode:
                raise Mistake("the bundle could not be compiled; the reason is above")

        if target == here:
            run("native", str(site), TORCHFALL_SHIP_KERNELS="1")
        else:
            run("native", str(site), NUMBA_OPT="0")  # its kernels only show their signatures
            run("cross", target.system.triple, TORCHFALL_SHIP_KERNELS="1")
            shipped.rename(site / SHIPPED)


def _compile_natively(bundles_site: str) -> None:
    """In a bundle's own Python, importing the whole game also shows that pruning has spared it."""
    from torchfall.client import prediction
    from torchfall.engine import warmup

    own_site = Path(__file__).parents[2]
    for path in sorted(own_site.glob("torchfall*/**/*.py")):
        parts = path.relative_to(own_site).with_suffix("").parts
        is_the_games = parts[0] in ("torchfall", "torchfall_launcher")
        if is_the_games and not set(parts) & set(IMPORTED_ONLY_BY_OTHERS):
            importlib.import_module(".".join(parts).removesuffix(".__init__"))
    for name in IMPORTED_LATE:
        importlib.import_module(name)
    warmup.compile_kernels()
    prediction.compile_kernels()
    _note_signatures()
    _compile_modules(own_site.parent, Path(bundles_site))


def _note_signatures() -> None:
    from numba.extending import is_jitted

    signatures = {
        (kernel.__module__, kernel.__name__): kernel.signatures
        for name, module in list(sys.modules.items())
        if name.startswith("torchfall.")
        for kernel in filter(is_jitted, vars(module).values())
    }
    SIGNATURES.write_bytes(pickle.dumps(signatures))


def _compile_across(triple: str) -> None:
    from torchfall_launcher.bundling.cross_compiling import aim_at

    aim_at(next(system for system in SYSTEMS.values() if system.triple == triple))
    for (module, name), signatures in pickle.loads(SIGNATURES.read_bytes()).items():
        for signature in signatures:
            getattr(importlib.import_module(module), name).compile(signature)


def _compile_modules(own_library: Path, site: Path) -> None:
    """The bundle's copies of those that this process has imported, and all of the game's.

    The game's own source stays, for tracebacks, for numba, and for modders to read.
    """
    library, ours = site.parent, set(site.glob("torchfall*/**/*.py"))
    imported = (Path(vars(each).get("__file__") or "") for each in list(sys.modules.values()))
    used = {library / p.relative_to(own_library) for p in imported if p.is_relative_to(own_library)}
    for path in ours | used:
        if path.suffix == ".py" and path.is_file() and "plugin_template" not in path.parts:
            py_compile.compile(
                str(path),
                cfile=None if path in ours else str(path.with_suffix(".pyc")),
                dfile=path.relative_to(library).as_posix(),
                doraise=True,
                # A stick's clock and a zip's dates would make any compiled file look stale.
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            if path not in ours:
                path.unlink()


STEPS = {"native": _compile_natively, "cross": _compile_across}

if __name__ == "__main__":
    STEPS[sys.argv[1]](sys.argv[2])
