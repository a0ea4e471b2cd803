"""The steps that make a bundle, in their order."""

import importlib.metadata
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from torchfall.bundled import PINS
from torchfall_launcher.bundling import (
    additions,
    game,
    interpreter,
    licences,
    precompiling,
    pruning,
    shrinking,
    starters,
    wheels,
    writing,
)
from torchfall_launcher.bundling.targets import SYSTEMS, Target

HOOK = "import torchfall.bundled; torchfall.bundled.enter()\n"
SAME_IN_THE_COMPILER = "numba", "llvmlite", "numpy"
"""What kernels depend on, in a bundle and in the Python that compiles them for it."""


@dataclass(frozen=True)
class Order:
    """What a bundle is to be. `here` is this computer, with the same version of Python."""

    target: Target
    here: Target
    with_mods: bool = False
    with_plugins: bool = False


def _install(wanted: list[str], pins: list[str], target: Target, python: Path) -> list[str]:
    """Gives the pins of what is then in that Python."""
    site = python / target.site
    wheels.install(wanted, pins, target, site)
    found = importlib.metadata.distributions(path=[str(site)])
    held = sorted(f"{each.name}=={each.version}" for each in found)
    (python / PINS).write_text("".join(f"{pin}\n" for pin in held), "utf-8")
    # Its name comes last, so that other packages' paths are there before it.
    (site / "zz-torchfall-bundle.pth").write_text(HOOK, "ascii")
    return held


def _install_game(
    order: Order, pythons: dict[Target, Path], scratch: Path, say: Callable[[str], None]
) -> None:
    """In each of them, with the same numba. An Intel Mac has the oldest, so it chooses."""
    if root := game.checkout():
        own, pins = wheels.build_wheel(root, scratch / "game"), game.tested_versions(root)
    else:
        own, pins = game.repacked_wheel(importlib.metadata.distribution("torchfall"), scratch), []
    plugins = additions.plugin_requirements(scratch) if order.with_plugins else {}
    if order.with_plugins:
        say(f"Plugins: {', '.join(plugins) or 'none of your own is on'}")
    for target in sorted(pythons, key=lambda each: each.system != SYSTEMS["macos-intel"]):
        wanted = [str(own), *(plugins.values() if target == order.target else ())]
        held = _install(wanted, pins, target, pythons[target])
        pins = [pin for pin in pins if pin.partition("==")[0] not in SAME_IN_THE_COMPILER]
        pins += [pin for pin in held if pin.partition("==")[0] in SAME_IN_THE_COMPILER]


def make_bundle(order: Order, place: Path, say: Callable[[str], None]) -> None:
    target, here = order.target, order.here
    writing.check_free(place, target)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        inside = (folder := scratch / "bundle") / target.inside
        python = inside / "python"
        if order.with_mods:
            mods = additions.pack_mods(inside / "mods")
            say(f"Mods: {', '.join(mods) or 'none of your own is on'}")
        say(f"Fetching Python {target.python}")
        of_python = interpreter.unpack_python(target, python, inside / "licences")
        compiler = python if target == here else scratch / "compiler"
        if target != here:
            interpreter.unpack_python(here, compiler, compiler / "licences")
        say("Fetching what the game needs")
        _install_game(order, {target: python, here: compiler}, scratch, say)
        licences.gather(python / target.site, inside / "licences", of_python)
        licences.fetch_inside_panda3d(inside / "licences" / "inside-Panda3D")
        pruning.prune(python / target.site)
        programs = [python / target.executable, *starters.write_starters(folder, target)]
        shrinking.strip_symbols(python, target)
        shrinking.keep_one_processor(python, target)
        say("Compiling, which takes a minute or two")
        precompiling.precompile(python, target, compiler, here)
        shrinking.zip_modules(python, target)
        say("Packing, which takes a few minutes")
        writing.publish(folder, place, target, programs)
