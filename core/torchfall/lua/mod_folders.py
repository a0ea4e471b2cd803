"""The mods on disk and the host's choices, and whether either has changed since they were read."""

import contextlib
import functools
import logging
import re
import threading
from collections.abc import Sequence
from pathlib import Path

from torchfall.errors import Mistake
from torchfall.lua.choices import Choices, choices_path, overlaid, read_choices
from torchfall.lua.naming import stored_names
from torchfall.lua.sources import Formats, Source, Stamp, candidates, read_source, stamp_of

log = logging.getLogger(__name__)

MOST_MODS = 256
QUIET_MILLISECONDS, LONGEST_MILLISECONDS = 60, 400  # an editor saves in several steps
POLL_MILLISECONDS = 200
_TEXTS = ".lua", ".toml"


def _state(path: Path) -> tuple[int, int] | None:
    try:
        return path.stat().st_ino, 0 if path.is_dir() else path.stat().st_mtime_ns
    except OSError:
        return None


def _by_age(source: Source) -> tuple[bool, list[int], str]:
    """Orders mods of one name, up to the one that has the best claim to it."""
    numbers = [int(each) for each in re.findall(r"\d+", source.long_name)]
    return not source.long_name, numbers, source.long_name


class ModFolders:
    """Reads and watches `places`, folders of mods, and `singles`. `fixed` overrides choices."""

    def __init__(
        self, places: Sequence[Path], fixed: Choices | None = None, singles: Sequence[Path] = ()
    ) -> None:
        self.places, self.fixed, self._singles = places, fixed or {}, singles
        self.alone: Choices | None = None
        """If set, these are the choices, and the stored ones are not read."""
        self.formats: Formats = ()
        """Of the plugins, to be set before any mod is read."""
        self.changed = threading.Event()
        self.error = ""
        """Why the stored choices cannot be read, in which case those last read still hold."""
        self._stored: Choices = {}
        self._read: dict[Path, tuple[Stamp, Source]] = {}
        self._long_named: dict[Path, tuple[str, str]] = {}
        """The mods that have their long names from now on, each with a note that says why."""
        self._closing = threading.Event()
        self._watcher: threading.Thread | None = None

    def sources(self) -> list[Source]:
        """A mod that has not been touched is the same object as before."""
        paths = [*self._singles, *(path for place in self.places for path in candidates(place))]
        before, self._read = self._read, {}
        paths = list(dict.fromkeys(path.absolute() for path in paths))
        if len(paths) > MOST_MODS:
            log.warning(
                "Only %d mods are read: not %s, nor later ones.", MOST_MODS, paths[MOST_MODS]
            )
        for path in paths[:MOST_MODS]:
            stamp, known = stamp_of(path, self.formats), before.get(path)
            if stamp or not path.is_dir() or any(map(Path.exists, path.glob("[!.]*"))):
                is_same = known and known[0] == stamp
                self._read[path] = known if known and is_same else (stamp, self._source(path))
        sources = [source for _, source in self._read.values()]
        for source in sources:
            if source.long_name and (reason := self._need_of_long_name(source, sources)):
                note = f"{source.path.name}: it is not called {source.name}, since {reason}"
                self._long_named[source.path] = source.long_name, note
                self._read[source.path] = self._read[source.path][0], self._source(source.path)
        return [source for _, source in self._read.values()]

    def _source(self, path: Path) -> Source:
        name, note = self._long_named.get(path, ("", ""))
        source = read_source(path, self.formats, name)
        if source.name == name:
            source.data.warnings.append(note)
        return source

    @functools.cached_property
    def _stored_names(self) -> set[str]:
        names = stored_names() | self.fixed.keys()
        with contextlib.suppress(Mistake):  # `choices` tells of it
            names |= read_choices().keys()
        return names

    def _need_of_long_name(self, source: Source, sources: list[Source]) -> str:
        """Why a mod must have its download's version in its name, if it must."""
        long = source.long_name
        if long in self._stored_names:
            return f"your saves, progress or choices know it as {long}"
        in_an_id = re.compile(f"[\"']{re.escape(long)}:".encode())
        for other in sources:
            texts = (data for name, data in other.files.items() if name.lower().endswith(_TEXTS))
            named = other.manifest.requires | other.manifest.optional
            if long in named or any(map(in_an_id.search, texts)):
                return f"{other.path.name} knows it as {long}"
            is_rival = other.name == source.name and other.path.parent == source.path.parent
            if is_rival and _by_age(other) > _by_age(source):
                return f"{other.path.name} is; if that is the same mod, remove one"
        return ""

    def choices(self) -> Choices:
        if self.alone is not None:
            return overlaid(self.alone, self.fixed)
        try:
            self._stored, self.error = read_choices(), ""
        except Mistake as mistake:
            self.error = str(mistake)
        return overlaid(self._stored, self.fixed)

    def watch(self) -> None:
        for place in self.places[:1]:
            with contextlib.suppress(OSError):
                place.mkdir(parents=True, exist_ok=True)
        self._watcher = threading.Thread(target=self._watch_loop, daemon=True)
        self._watcher.start()

    def _watch_loop(self) -> None:
        import watchfiles

        while not self._closing.is_set():
            # A file that is replaced, or a folder that is made anew, takes no watch along.
            watched = [*self.places, choices_path()]
            states, noticed = list(map(_state, watched)), False
            try:
                for changes in watchfiles.watch(
                    *filter(Path.is_dir, self.places), watch_filter=None, stop_event=self._closing,
                    step=QUIET_MILLISECONDS, debounce=LONGEST_MILLISECONDS,
                    rust_timeout=POLL_MILLISECONDS, yield_on_timeout=True,
                    ignore_permission_denied=True,
                ):  # fmt: skip
                    if changes or not noticed:  # the first look covers the time before the watch
                        self.changed.set()
                    noticed = True
                    if states != list(map(_state, watched)):
                        self.changed.set()
                        break
            except (OSError, RuntimeError) as error:
                log.warning("Mods will not reload by themselves; use `reload`. %s", error)
                return

    def close(self) -> None:
        self._closing.set()
        if self._watcher:
            self._watcher.join()
