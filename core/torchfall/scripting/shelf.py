"""The mods on disk and the host's choices, and whether either has changed since they were read."""

import contextlib
import logging
import threading
from collections.abc import Sequence
from pathlib import Path

from torchfall.errors import Mistake
from torchfall.scripting.choices import Choices, choices_path, overlaid, read_choices
from torchfall.scripting.sources import Formats, Source, Stamp, candidates, read_source, stamp_of

log = logging.getLogger(__name__)

MOST_MODS = 256
QUIET_MILLISECONDS, LONGEST_MILLISECONDS = 60, 400  # an editor saves in several steps
LOOK_MILLISECONDS = 200


def _state(path: Path) -> tuple[int, int] | None:
    try:
        return path.stat().st_ino, 0 if path.is_dir() else path.stat().st_mtime_ns
    except OSError:
        return None


class Shelf:
    """`places` are folders of mods, and `singles` are mods. `fixed` overrides stored choices."""

    def __init__(
        self, places: Sequence[Path], fixed: Choices | None = None, singles: Sequence[Path] = ()
    ) -> None:
        self.places, self.fixed, self._singles = places, fixed or {}, singles
        self.alone: Choices | None = None
        """If set, these are the choices, and the stored ones are not read."""
        self.formats: Formats = ()
        """Of the plugins, to be set before any mod is read."""
        self.changed = threading.Event()
        self.trouble = ""
        """Why the stored choices cannot be read, in which case those last read still hold."""
        self._stored: Choices = {}
        self._read: dict[Path, tuple[Stamp, Source]] = {}
        self._closing = threading.Event()
        self._watcher: threading.Thread | None = None

    def sources(self) -> list[Source]:
        """A mod that has not been touched is the same object as before."""
        paths = [*self._singles, *(path for place in self.places for path in candidates(place))]
        before, self._read = self._read, {}
        for path in list(dict.fromkeys(path.absolute() for path in paths))[:MOST_MODS]:
            stamp, known = stamp_of(path, self.formats), before.get(path)
            if stamp or not path.is_dir() or any(map(Path.exists, path.glob("[!.]*"))):
                self._read[path] = (
                    known
                    if known and known[0] == stamp
                    else (stamp, read_source(path, self.formats))
                )
        return [source for _, source in self._read.values()]

    def choices(self) -> Choices:
        if self.alone is not None:
            return self.alone
        try:
            self._stored, self.trouble = read_choices(), ""
        except Mistake as mistake:
            self.trouble = str(mistake)
        return overlaid(self._stored, self.fixed)

    def watch(self) -> None:
        for place in self.places[:1]:
            with contextlib.suppress(OSError):
                place.mkdir(parents=True, exist_ok=True)
        self._watcher = threading.Thread(target=self._keep_watch, daemon=True)
        self._watcher.start()

    def _keep_watch(self) -> None:
        import watchfiles

        while not self._closing.is_set():
            # A file that is replaced, or a folder that is made anew, takes no watch along.
            watched = [*self.places, choices_path()]
            states, noticed = list(map(_state, watched)), False
            try:
                for changes in watchfiles.watch(
                    *filter(Path.is_dir, self.places), watch_filter=None, stop_event=self._closing,
                    step=QUIET_MILLISECONDS, debounce=LONGEST_MILLISECONDS,
                    rust_timeout=LOOK_MILLISECONDS, yield_on_timeout=True,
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
