"""`python -m torchfall.tools.example_index DIR`: the example mods and games, as an index."""

import sys
from pathlib import Path

from torchfall.content.data import formats_of
from torchfall.content.plugins import load_content
from torchfall.content.registry import Registry
from torchfall.errors import Mistake
from torchfall.lua.choices import mod_folders
from torchfall.lua.sources import candidates
from torchfall.sharing.index_builder import write_index
from torchfall.tools.mod_zip import pack_mod
from torchfall.tools.selected_mods import SelectedMods


def write_example_index(folder: Path, plugins: Registry) -> None:
    examples = mod_folders()[-1]
    for path in candidates(examples):
        selected = SelectedMods([str(path)], str(examples), plugins)
        (source,) = selected.sources
        pack_mod(selected, folder / f"{source.name}-{source.manifest.version}.zip")
    if faults := write_index(folder, formats_of(plugins.packs))[1]:
        raise Mistake("; ".join(faults))


if __name__ == "__main__":
    write_example_index(Path(sys.argv[1]), load_content())
