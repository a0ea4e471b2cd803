"""The mod that is being edited: where it comes from, where it is saved, and how it loads now.

It loads from memory as a game would load it, with the mods that it requires and no others.
"""

from collections.abc import Sequence
from pathlib import Path

from torchfall.content.data import formats_of
from torchfall.content.registry import Registry
from torchfall.errors import Mistake
from torchfall.folders import portable
from torchfall.lua.choices import Choice, Choices
from torchfall.lua.loader import reserved_names
from torchfall.lua.manifest import mod_name
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.lua.naming import names_of
from torchfall.lua.sources import ENTRY, Source, files_of_mod, read_source, source_of, stamp_of
from torchfall.tools.scaffold import write_folder
from torchfall.translatable import tr
from torchfall_launcher.editor.journal import Journal, saving
from torchfall_launcher.editor.workspace import Workspace, backup_of


class _DraftFolders(ModFolders):
    """Mod folders that hold only the draft and the mods that it requires, all switched on."""

    draft: Source

    def sources(self) -> list[Source]:
        known = {each.name: each for each in (*reversed(super().sources()), self.draft)}
        needed = [self.draft.name]
        for name in needed:
            needed += [n for n in known[name].manifest.requires if n in known and n not in needed]
        return [known[name] for name in needed]

    def choices(self) -> Choices:
        return {each.name: Choice(True) for each in self.sources()}


def _whole(files: dict[str, bytes], path: Path) -> dict[str, bytes]:
    """A mod's files as a folder has them."""
    return {ENTRY if name == path.name else name: data for name, data in files.items()}


class Draft:
    """A mod that is being edited: its files in memory, their journal, and the loaded result.

    `asked` is a path, or the name of a mod in `places`, or of a new one. A folder that is given by
    its path, or lies in the first place, is edited where it is. Any other mod is saved as a folder
    in the first place, where it stands in for the original.
    """

    def __init__(self, asked: str, places: Sequence[Path], base: Registry) -> None:
        self.formats, self._folders = formats_of(base.packs), _DraftFolders(places)
        self._folders.formats = self.formats
        given, name = Path(asked).resolve(), mod_name(Path(asked).name)
        is_path = given.exists() and (given.is_dir() or given.suffix.lower() in (".lua", ".zip"))
        others = ModFolders.sources(self._folders)
        found = next((each for each in others if each.name == name), None)
        if is_path:
            listed = (each for each in others if each.path == given)
            found = next(listed, None) or read_source(given, self.formats)
        self.name = found.name if found else name
        if not is_path and Path(asked).name != asked:
            raise Mistake(
                tr("{name}: there is no such mod. A new one needs only a name", name=asked)
            )
        if not self.name or self.name in reserved_names(base):
            raise Mistake(
                tr("a mod cannot be called {name}: choose another name", name=repr(asked))
            )
        self._origin = found.path if found else places[0] / portable(name)
        root, files = files_of_mod(self._origin, self.formats) if found else ("", {})
        is_own = is_path or self._origin.parent == places[0]
        self._is_copy = not (is_own and self._origin.is_dir())
        home = self._origin.parent if is_own else places[0]
        self.folder = home / self.name if self._is_copy else self._origin / root
        self.workspace = Workspace(_whole(files, self._origin))
        self._stamp: object = None
        self._is_taken = self._is_copy and self.folder.exists()
        """Whether something else already had the name that it is to be saved under."""
        self._journal, self.trouble = Journal(self.folder), ""
        self.recovered = 0
        """How many windows had left unsaved work. That of one is back."""
        try:
            self.recovered = self._journal.recover(self.workspace)
        except Mistake as mistake:
            self.trouble = str(mistake)
        self._tried = self._noted = self._loaded = self.workspace.revision
        self._folders.draft = self._source()
        self.mods = Mods(base, self._folders, quiet=True)

    def close(self) -> None:
        self.mods.close()
        self._journal.close()

    def _source(self) -> Source:
        return source_of(self.name, self.folder, self.workspace.files, self.formats)

    @property
    def source(self) -> Source:
        """As it was last loaded."""
        return self._folders.draft

    @property
    def faulty(self) -> set[str]:
        """The files that keep it from loading, as far as they are known."""
        data, registry = self.source.data, self.mods.registry
        own = {*data.sprites, *data.sounds, *(each.id for each, _ in data.definitions)}
        lines = [each.where for each in self.mods.faults]
        if lines and not self.source.entry:  # or else Lua may define what seems to be missing
            prefix = f"{self.source.name}:"
            lines += [
                each.line
                for each in data.references
                if each.id not in own
                and (each.id.startswith(prefix) or each.id not in registry[each.kind])
            ]
        return {line.partition(":")[0] for line in lines}

    @property
    def is_loaded(self) -> bool:
        return self._loaded == self.workspace.revision

    def load(self) -> None:
        if not self.is_loaded:
            self._loaded, self._folders.draft = self.workspace.revision, self._source()
            self.mods.refresh()

    def write_journal(self, *, retry: bool = False) -> None:
        if (self._noted if retry else self._tried) != self.workspace.revision:
            self._tried = self.workspace.revision
            self._journal.write(self.workspace)
            self._noted = self._tried

    def check_disk(self) -> list[str]:
        """Returns the files that another program has changed."""
        if self._is_taken:
            return []
        if not self.folder.is_dir():
            if not self._is_copy:  # all that is left of it is here
                self._is_copy, self._stamp, self.workspace.saved = True, None, {}
            return []
        if (stamp := stamp_of(self.folder, self.formats)) == self._stamp:
            return []
        root, files = files_of_mod(self.folder, self.formats)
        if self._is_copy and not files:
            return []
        changed = self.workspace.merge_disk(
            {f"{root}/" * bool(root) + p: d for p, d in files.items()}
        )
        self._stamp, self._is_copy = stamp, False  # another window may have made the copy
        return changed

    def save(self) -> list[str]:
        """Returns the names of the backups that it has made."""
        with saving(self.folder):
            self.check_disk()
            kept = self._save_copy() if self._is_copy and self.workspace.unsaved else []
            kept += self.workspace.save(self.folder)
        self._journal.write(self.workspace)
        return kept

    def _save_copy(self) -> list[str]:
        write_folder(self.folder, self.workspace.files)
        self.workspace.saved = dict(self.workspace.files)
        self._is_copy = self._is_taken = False
        if not (self._origin.is_file() and self._origin.parent == self.folder.parent):
            return []
        try:
            return [self._origin.rename(backup_of(self._origin)).name]
        except OSError as error:
            raise Mistake(
                tr(
                    "it is saved, but {path} stays: {reason}",
                    path=self._origin,
                    reason=error.strerror,
                )
            ) from None

    def discard(self) -> None:
        self.workspace.change(
            {path: self.workspace.saved.get(path) for path in self.workspace.unsaved}
        )
        self.write_journal()

    def copy_to(self, folder: Path) -> list[str]:
        """It and what it requires, as a folder of mods. Returns their names."""
        sources = self._folders.sources()
        for each in sources:
            # With the `_`, which is no part of a name, `boss-v2` is not taken for a download.
            is_bare = names_of(folder / f"{each.name}.zip").short == each.name
            write_folder(
                folder / (each.name if is_bare else f"{each.name}_"), _whole(each.files, each.path)
            )
        return [each.name for each in sources]
