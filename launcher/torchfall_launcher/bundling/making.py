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
from torchfall_launcher.bundling.targets import Target

HOOK = "import torchfall.bundled; torchfall.bundled.enter()\n"


@dataclass(frozen=True)
class Order:
    """What a bundle is to be. `runner` is as in `precompile`; with None, nothing is compiled."""

    target: Target
    runner: list[str] | None
    with_mods: bool = False
    with_plugins: bool = False


def _install_game(order: Order, python: Path, scratch: Path, say: Callable[[str], None]) -> Path:
    """Gives the folder of its packages."""
    if root := game.checkout():
        own, pins = wheels.build_wheel(root, scratch / "game"), game.tested_versions(root)
    else:
        own, pins = game.repacked_wheel(importlib.metadata.distribution("torchfall"), scratch), None
    plugins = additions.plugin_requirements(scratch) if order.with_plugins else {}
    if order.with_plugins:
        say(f"Plugins: {', '.join(plugins) or 'none of your own is on'}")
    site = python / order.target.site
    wheels.install([str(own), *plugins.values()], pins, order.target, site)
    held = importlib.metadata.distributions(path=[str(site)])
    (python / PINS).write_text("".join(sorted(f"{d.name}=={d.version}\n" for d in held)), "utf-8")
    # Its name comes last, so that other packages' paths are there before it.
    (site / "zz-torchfall-bundle.pth").write_text(HOOK, "ascii")
    return site


def make_bundle(order: Order, place: Path, say: Callable[[str], None]) -> None:
    target = order.target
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
        say("Fetching what the game needs")
        site = _install_game(order, python, scratch, say)
        licences.gather(site, inside / "licences", of_python)
        licences.fetch_inside_panda3d(inside / "licences" / "inside-Panda3D")
        pruning.prune(site)
        programs = [python / target.executable, *starters.write_starters(folder, target)]
        shrinking.strip_symbols(python, target)
        shrinking.keep_one_processor(python, target)
        if order.runner is not None:
            say("Compiling, which takes a minute or two")
            precompiling.precompile(python, target, order.runner)
            shrinking.zip_modules(python, target)
        say("Packing, which takes a few minutes")
        writing.publish(folder, place, target, programs)
