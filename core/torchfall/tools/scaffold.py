"""`torchfall mod new`: a copy of `template/`, with the stubs that an editor completes from."""

import json
import shutil
from pathlib import Path

from torchfall.content.assets import files_in
from torchfall.content.data import formats_of
from torchfall.content.plugins import load_content
from torchfall.errors import Mistake
from torchfall.folders import move_over, portable
from torchfall.lua.loader import reserved_names
from torchfall.lua.manifest import mod_name
from torchfall.lua.mod_folders import ModFolders
from torchfall.tools.stubs import stubs

TEMPLATE = Path(__file__).with_name("template")
STUBS = "types/torchfall.lua"
FOR_EDITORS = {STUBS}
LANGUAGE_SERVER = {
    "runtime.version": "Lua 5.4",
    "runtime.builtin": {"io": "disable"},
    "workspace.library": ["types"],
    "workspace.checkThirdParty": False,
}


def make_mod(asked: str, folders: list[Path]) -> Path:
    """It is made in the first of the folders."""
    registry, name = load_content(), mod_name(asked)
    if not name or name in reserved_names(registry):
        raise Mistake(f"a mod cannot be called {asked!r}: choose another name")
    made = folders[0] / portable(name)
    found = ModFolders(folders)
    found.formats = formats_of(registry.packs)
    if made.exists() or any(source.name == name for source in found.sources()):
        raise Mistake(f"there is a mod called {name} already, and it is left as it is")
    texts = {
        "mod.toml": (TEMPLATE / "mod.toml").read_text("utf-8").replace("my_mod", name),
        STUBS: stubs(registry),
        ".luarc.json": json.dumps(LANGUAGE_SERVER, indent=2) + "\n",
        ".vscode/extensions.json": json.dumps({"recommendations": ["sumneko.lua"]}) + "\n",
    }
    files = files_in(TEMPLATE) | {path: text.encode() for path, text in texts.items()}
    return write_folder(made, files)


def write_folder(made: Path, files: dict[str, bytes]) -> Path:
    """In one step, so that a running game never sees half of it."""
    partial = made.with_name(f".{made.name}.part")
    try:
        for path, data in files.items():
            (partial / path).parent.mkdir(parents=True, exist_ok=True)
            (partial / path).write_bytes(data)
        return move_over(partial, made)
    except OSError as error:
        shutil.rmtree(partial, ignore_errors=True)
        raise Mistake(f"{made} cannot be made: {error.strerror}") from None
