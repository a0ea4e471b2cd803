"""Loads the plugins, and the mods, for a command that needs them."""

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from torchfall_launcher.cli.options import debugging

if TYPE_CHECKING:
    from torchfall.content.registry import Registry
    from torchfall.lua.mods import Mods


@contextlib.contextmanager
def loaded_content(*, warn: bool = True) -> Iterator["Registry"]:
    """Inside, whatever a plugin prints goes to standard error, and so stays out of the result."""
    from torchfall.content.plugins import load_content, warn_of_failures

    with contextlib.redirect_stdout(sys.stderr):
        registry = load_content(debug=debugging())
        if warn:
            warn_of_failures(registry)
        yield registry


@contextlib.contextmanager
def loaded_mods(folder: str, *, quiet: bool = False) -> Iterator["Mods"]:
    from torchfall.lua.choices import mod_folders
    from torchfall.lua.mod_folders import ModFolders
    from torchfall.lua.mods import Mods

    with loaded_content() as base, Mods(base, ModFolders(mod_folders(folder)), quiet=quiet) as mods:
        yield mods
