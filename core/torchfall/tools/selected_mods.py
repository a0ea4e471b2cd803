"""The mods that a tool is asked to work on, named or given by path."""

from collections.abc import Sequence
from pathlib import Path

from torchfall.content.data import formats_of
from torchfall.content.plugins import load_content
from torchfall.content.registry import Registry
from torchfall.errors import unknown
from torchfall.lua.choices import Choice, mod_folders
from torchfall.lua.game_table import GameTable
from torchfall.lua.manifest import mod_name
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.lua.naming import names_of
from torchfall.lua.sources import Source, candidates, read_source


class SelectedMods:
    """The mods that a tool works on. With none named, those that the host has switched on."""

    def __init__(self, asked: Sequence[str], folder: str, base: Registry | None = None) -> None:
        self._base, places = base or load_content(), mod_folders(folder)
        formats = formats_of(self._base.packs)
        paths = [Path(each).resolve() for each in asked if Path(each).exists()]
        for path in paths:  # what a mod needs may lie beside it
            names = read_source(path, formats).manifest.requires
            beside = (each for each in candidates(path.parent) if names.keys() & names_of(each))
            paths += [each for each in beside if each not in paths]
        self._folders = ModFolders(places, None, paths)
        self._folders.formats = formats
        found = {source.path: source for source in self._folders.sources()}
        known = {source.name: source for source in reversed(found.values())}
        self.sources: list[Source] = []
        for each in asked:
            path = Path(each).resolve()
            name = found[path].name if path in found else mod_name(each)
            if name not in known:
                raise unknown("mod or path", each, known)
            self.sources.append(known[name])
        needed = [source.name for source in self.sources]
        for name in needed:
            needed += [n for n in known[name].manifest.requires if n in known and n not in needed]
        if asked:
            self._folders.alone = {name: Choice(name in needed) for name in known}

    def load(self, vocabulary: type[GameTable] = GameTable) -> Mods:
        """They and what they need, with their default settings. Nothing is logged."""
        return Mods(self._base, self._folders, vocabulary, quiet=True)
