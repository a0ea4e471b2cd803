"""Collects a replay's messages into stretches, which a thread compresses and adds to its file."""

import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

import msgspec

from torchfall import VERSION as GAME_VERSION
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.protocol import messages, texts
from torchfall.protocol.catalog import AssetInfo, Catalog
from torchfall.protocol.snapshots import Frame
from torchfall.replays import format
from torchfall.replays.format import Ending, Kind, Mark, Record, Stretch, Track, block
from torchfall.translatable import english

log = logging.getLogger(__name__)

STRETCH_TICKS, STRETCH_BYTES = 5 * TICKS_PER_SECOND, 4 << 20
LOOK_TICKS = 24  # within the time for which a cue is kept
MUSIC_BYTES = 100_000  # a larger sound is stored only once it has been heard


class ReplayWriter:
    """Its owner sets `tick`, calls `add` with each message, and `begin` whenever that `is_due`.

    A disk that fails, or a file that would grow past `most_bytes`, ends the recording and no more.
    """

    def __init__(
        self,
        file: BinaryIO,
        mode: str,
        read_asset: Callable[[AssetInfo], bytes | None],
        most_bytes: float = float("inf"),
    ) -> None:
        self.path, self.tick = Path(file.name), 0
        self.trouble = ""
        self._file, self._read_asset, self._bytes_left = file, read_asset, most_bytes
        self._thread = ThreadPoolExecutor(1, "replay")
        self._catalog: Catalog | None = None
        self._wanted: dict[str, AssetInfo] = {}
        self._stored: set[str] = set()
        self._stretch: Stretch | None = None
        self._keyframe: list[Record] = []
        self._records: list[Record] = []
        self._bytes = self._keyframe_tick = 0
        self._looked_at = -LOOK_TICKS
        self._bosses: set[int] = set()
        self._living: set[int] = set()
        about = format.About(GAME_VERSION, int(time.time()), english(mode))
        start = format.START.pack(format.MAGIC, format.VERSION)
        self._write(lambda: start + block(Kind.ABOUT, about))

    def _write(self, make: Callable[[], bytes]) -> None:
        def job() -> None:
            try:
                if self.trouble:
                    return
                self._bytes_left -= len(data := make())
                if self._bytes_left < 0:
                    raise OSError(0, "it is as large as one may be")
                self._file.write(data)
                self._file.flush()
            except OSError as error:
                self.trouble = f"The replay {self.path.name} ends here: {error.strerror}"
                log.warning("%s", self.trouble)

        self._thread.submit(job)

    def _store_assets(self) -> None:
        """Those that have yet to arrive are tried again with the next stretch."""
        wanted = list(self._wanted.values())

        def blocks() -> bytes:
            found = [(a, self._read_asset(a)) for a in wanted if a.digest not in self._stored]
            self._stored.update(a.digest for a, data in found if data is not None)
            return b"".join(
                block(Kind.ASSET, format.StoredAsset(a.digest), data)
                for a, data in found
                if data is not None
            )

        self._wanted = {each.digest: each for each in wanted if each.digest not in self._stored}
        self._write(blocks)

    def use(self, catalog: Catalog) -> None:
        if catalog is not self._catalog:
            self._catalog, things = catalog, catalog.things
            short = (each for each in catalog.sounds if each.size <= MUSIC_BYTES)
            self._wanted |= {a.digest: a for a in (*catalog.sprites, *catalog.translations, *short)}
            self._hear(n for each in things for n in (each.hurt_sound, each.death_sound))
            self._hear(each.gear.sound for each in things if each.gear)
            self._write(
                lambda: block(
                    Kind.CATALOG, None, msgspec.msgpack.encode(catalog, enc_hook=texts.packed)
                )
            )

    def _hear(self, sounds: Iterable[int]) -> None:
        known = self._catalog.sounds if self._catalog else []
        heard = (known[number] for number in sounds if 0 <= number < len(known))
        self._wanted |= {each.digest: each for each in heard if each.digest not in self._stored}

    @property
    def has_begun(self) -> bool:
        return self._stretch is not None

    @property
    def wants_a_look(self) -> bool:
        return self.has_begun and self.tick >= self._looked_at + LOOK_TICKS

    def look(
        self, frames: Iterable[Frame], party: list[messages.Member], sounds: Iterable[int]
    ) -> None:
        """For the timeline's marks, and for the long sounds that are needed."""
        assert self._catalog and self._stretch
        self._looked_at, things, marks = self.tick, self._catalog.things, self._stretch.marks
        self._hear(sounds)
        for actors, _, cues in frames:
            self._hear(set(cues["sound"].tolist()))
            for row, kind in enumerate(actors["kind"].tolist()):
                if things[kind].boss and (id := int(actors["id"][row])) not in self._bosses:
                    self._bosses.add(id)
                    marks.append(Mark(self.tick, "boss", english(things[kind].name)))
        fallen = (m for m in party if m.entity in self._living and not (m.health or m.away))
        marks += (Mark(self.tick, "death", each.name) for each in fallen)
        self._living = {each.entity for each in party if each.health}
        del marks[format.MOST_MARKS :]

    def add(self, screen: int, message: bytes) -> None:
        self._records.append((self.tick, screen, message))
        self._bytes += len(message)

    def add_track(self, track: Track) -> None:
        """One that begins within a stretch, with messages that need none before them."""
        if self._stretch and track not in self._stretch.tracks:
            self._stretch.tracks.append(track)

    @property
    def is_due(self) -> bool:
        is_long = self.tick >= self._keyframe_tick + STRETCH_TICKS or self._bytes > STRETCH_BYTES
        return self._stretch is None or is_long

    def _end_stretch(self) -> None:
        keyframe, records, self._records = self._keyframe, self._records, []
        if self._stretch:
            head = msgspec.structs.replace(self._stretch, last_tick=self.tick)
            self._store_assets()
            self._write(
                lambda: block(Kind.STRETCH, head, msgspec.msgpack.encode((keyframe, records)))
            )

    def begin(self, keyframes: dict[Track, list[bytes]], *, follows_on: bool = True) -> None:
        """A stretch."""
        self._end_stretch()
        self._stretch = Stretch(self.tick, self.tick, list(keyframes), [], True, follows_on)
        self._keyframe = [(self.tick, t.screen, m) for t, found in keyframes.items() for m in found]
        self._keyframe_tick, self._bytes = self.tick, 0

    def flush(self) -> None:
        """Waits until the file has all that has been added."""
        self._end_stretch()
        if self._stretch:
            tracks = list(self._stretch.tracks)
            self._stretch, self._keyframe = Stretch(self.tick, self.tick, tracks, [], False), []
        self._thread.submit(bool).result()

    def close(self, ending: Ending, then: Callable[[], object] = bool) -> None:
        """`wait` for the file, or do on the thread what must follow it."""
        self._end_stretch()
        self._stretch = None
        self._write(lambda: block(Kind.ENDING, ending))
        self._thread.submit(self._file.close)
        self._thread.submit(then)
        self._thread.shutdown(wait=False)

    def wait(self) -> None:
        self._thread.shutdown()
