"""The host's own mods and plugins, for a bundle that is to have them."""

import json
import urllib.parse
import urllib.request
from pathlib import Path

from torchfall.content.plugin_choices import disabled_plugins
from torchfall.content.plugins import entry_points, is_built_in, load_content
from torchfall.sharing.installed import ModLibrary
from torchfall.tools.mod_zip import pack_mod
from torchfall.tools.selected_mods import SelectedMods
from torchfall_launcher.bundling import game, wheels


def pack_mods(folder: Path) -> list[str]:
    """The user's own that are on, as `mod pack` would share them. Gives their names."""
    plugins = load_content()
    mods = ModLibrary(plugins).mods()
    names = [name for name, mod in mods.items() if mod.is_on and mod.kind != "example"]
    for name in names:
        pack_mod(SelectedMods([str(mods[name].path)], "", plugins), folder / f"{name}.zip")
    return names


def plugin_requirements(scratch: Path) -> dict[str, str]:
    """By name, what pip is to install for each plugin that is on and is not the game's."""
    off, found = disabled_plugins(), {}
    for name, point in entry_points().items():
        if (package := point.dist) is None or is_built_in(point) or name in off:
            continue
        origin = json.loads(package.read_text("direct_url.json") or "{}")
        if origin.get("dir_info", {}).get("editable"):
            source = Path(urllib.request.url2pathname(urllib.parse.urlsplit(origin["url"]).path))
            found[package.name] = str(wheels.build_wheel(source, scratch / package.name))
        elif "-none-any" in (package.read_text("WHEEL") or ""):
            found[package.name] = str(game.repacked_wheel(package, scratch))
        else:
            found[package.name] = f"{package.name}=={package.version}"
    return found
