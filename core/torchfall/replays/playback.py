"""Plays a replay's messages into a client's session, as if they came from a server."""

import bisect
import contextlib
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from torchfall.client.session import Session, opened
from torchfall.client.view import View
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.protocol.cues import CueKind
from torchfall.protocol.messages import Malformed
from torchfall.replays.format import Mark, Outcome, Record, Stretch, Track
from torchfall.replays.reader import DamagedReplay, Replay
from torchfall.replays.writer import LOOK_TICKS

HELD = (
    messages.RoomData | messages.SameRoom | messages.Snapshot | messages.Kit | messages.Minimap
    | messages.Party | messages.Relics | messages.Menu | messages.WindowPatch | messages.Notice
    | messages.Seated | messages.Unseated
)  # fmt: skip
"""The messages that a replay shows. They are part of its stored format."""
SCREENS_READ, MOST_LOOKS = 8, 50
_decode = messages.Decoder(messages.FromServer, translatable=True)


class Playback:
    """One screen of a replay at `tick`. `session` is that of the followed `track`.

    The assets are put into `cache`. With none, there is nothing to draw with.
    """

    def __init__(self, replay: Replay, cache: Path | None) -> None:
        self.replay, self.tick = replay, replay.first_tick
        with self._blaming_the_file():
            self._first = Session(messages.Welcome(0, replay.catalog(), "", ""), cache)
            downloads = self._first.downloads
            for digest in list(downloads.missing):
                if block := replay.assets.get(digest):
                    downloads.add(digest, replay.body(block))
        tracks = (track for each in replay.stretches for track in each.tracks)
        if not (track := next(tracks, None)):
            raise DamagedReplay(replay.path, "no player")
        self.track, self._stretch, self._coming = track, 0, deque[Record]()
        self._starts = [each.first_tick for each in replay.stretches]
        self.jumps = 0
        """Counts the seeks, after each of which the view is another object."""
        self.seek(self.tick)

    @contextlib.contextmanager
    def _blaming_the_file(self) -> Iterator[None]:
        try:
            yield
        except Malformed as error:
            raise DamagedReplay(self.replay.path, error) from None
        except OSError as error:
            raise Mistake(f"{error.filename or self.replay.path}: {error.strerror}") from None

    @property
    def session(self) -> Session:
        return self._first.seats.get(self.track.place, self._first)

    @property
    def tracks(self) -> list[Track]:
        """Those that there are now."""
        return self.replay.stretches[self._stretch].tracks

    def follow(self, track: Track) -> None:
        self.track = track
        self.seek(self.tick)

    def _take(self, record: Record) -> None:
        tick, screen, data = record
        if screen == self.track.screen:
            message = _decode(data)
            if isinstance(opened(message)[1], HELD):
                self._first.handle(message, tick)

    def _choose_track(self) -> bool:
        """One who has reconnected has another. True if that is on another screen."""
        before, tracks = self.track, self.tracks
        if tracks and before not in tracks:
            self.track = next((each for each in tracks if each.name == before.name), tracks[0])
        return self.track.screen != before.screen

    def _open(self, stretch: int, *, afresh: bool) -> None:
        self._stretch, head = stretch, self.replay.stretches[stretch]
        keyframe, records = self.replay.records(stretch)
        if afresh or not head.follows_on or (head.has_keyframe and self._choose_track()):
            self._choose_track()
            self._first.seats.clear()
            self._first.seats[0], self.jumps = self._first, self.jumps + 1
            self._first.forget_run()
            for record in keyframe:
                self._take(record)
        self._coming = deque(records)

    def advance(self, tick: int) -> None:
        """Onward to a tick, through every message."""
        self.tick = tick = min(max(tick, self.tick), self.replay.last_tick)
        with self._blaming_the_file():
            while True:
                while self._coming and self._coming[0][0] <= tick:
                    self._take(self._coming.popleft())
                following = self._stretch + 1
                if self._coming or following == len(self._starts) or self._starts[following] > tick:
                    return
                self._open(following, afresh=False)

    def seek(self, tick: int) -> None:
        """To any tick, from the keyframe before it."""
        self.tick = tick = min(max(tick, self.replay.first_tick), self.replay.last_tick)
        stretch = bisect.bisect_right(self._starts, tick) - 1
        while not self.replay.stretches[stretch].has_keyframe:
            stretch -= 1
        with self._blaming_the_file():
            self._open(stretch, afresh=True)
        self.advance(tick)
        for each in self._first.seats.values():
            each.notices.clear()


class Report(Struct):
    """What `torchfall replay --json` prints."""

    ticks: int
    outcome: Outcome
    kills: int
    complete: bool
    """False if the file was cut off. The kills are then those that its players saw."""
    first_tick: int
    mode: str
    players: list[str]
    marks: list[dict[str, object]]


def _fields(mark: Mark) -> dict[str, object]:
    return {"tick": mark.tick, "kind": mark.kind, "name": mark.name}


def _slain(view: View) -> set[int]:
    """The ids of the enemies whose deaths it still shows."""
    deaths = view.frame.cues[view.frame.cues["kind"] == CueKind.DEATH][["entity", "thing"]]
    return {id for id, kind in deaths.tolist() if (thing := view.thing(kind)) and thing.enemy}


def read_through(replay: Replay) -> Report:
    """Checks every block, and every message of the first few screens."""
    playback, seen = Playback(replay, None), set[int]()
    for block in replay.assets.values():
        replay.body(block)
    screens: dict[int, list[tuple[Track, Stretch]]] = {}
    for number, stretch in enumerate(replay.stretches):
        replay.records(number)
        for track in stretch.tracks:
            screens.setdefault(track.screen, []).append((track, stretch))
    for (track, first), *later in list(screens.values())[:SCREENS_READ]:
        playback.tick = first.first_tick
        playback.follow(track)
        for stretch in (first, *(each for _, each in later)):
            looks = range(playback.tick, stretch.last_tick, LOOK_TICKS)[:MOST_LOOKS]
            for tick in () if replay.ending else looks:
                playback.advance(tick)
                seen |= _slain(playback.session.view)
            playback.advance(stretch.last_tick)
    ending = replay.ending
    return Report(
        ticks=ending.ticks if ending else replay.last_tick,
        outcome=ending.outcome if ending else "unfinished",
        kills=ending.kills if ending else len(seen),
        complete=ending is not None,
        first_tick=replay.first_tick,
        mode=replay.about.mode,
        players=replay.players,
        marks=[*map(_fields, replay.marks)],
    )
