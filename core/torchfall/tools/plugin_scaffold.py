"""`torchfall plugin new`: a copy of `plugin_template/` under another name."""

import re
from pathlib import Path

from torchfall.content.assets import files_in
from torchfall.content.plugins import entry_points, load_content
from torchfall.errors import Mistake
from torchfall.folders import portable
from torchfall.lua.loader import reserved_names
from torchfall.tools.scaffold import TEMPLATE, write_folder

PLUGIN_TEMPLATE = Path(__file__).with_name("plugin_template")
STAND_IN = "my_plugin"


def make_plugin(asked: str, parent: Path) -> Path:
    name = re.sub(r"[ -]+", "_", asked.strip().lower()).removeprefix("torchfall_")
    if not re.fullmatch(r"[a-z]([a-z0-9_]{0,38}[a-z0-9])?", name):
        raise Mistake(f"a plugin's name has letters a to z, digits and _, which {asked!r} has not")
    if name in {*reserved_names(load_content()), *entry_points(), "launcher"}:
        raise Mistake(f"the name {name} is taken: choose another")
    if (made := parent / portable(name)).exists():
        raise Mistake(f"{made} exists already, and is left as it is")
    files = {
        path.replace(STAND_IN, name): data.replace(STAND_IN.encode(), name.encode())
        for path, data in files_in(PLUGIN_TEMPLATE).items()
        if "__pycache__" not in path
    }
    sprites = files_in(TEMPLATE, "sprites").items()
    return write_folder(made, files | {f"torchfall_{name}/assets/{p}": data for p, data in sprites})
