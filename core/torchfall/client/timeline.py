"""The frames of the current room: decodes snapshots, and places actors between two of them."""

from collections import deque

import numpy as np

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.client.view import Points, Rows, points_of
from torchfall.protocol import own_state, snapshots
from torchfall.protocol.catalog import Catalog
from torchfall.protocol.controls import MOST_DELAY
from torchfall.protocol.cues import Cue
from torchfall.protocol.messages import USUAL_PERIOD, Malformed, OwnState, Snapshot
from torchfall.protocol.snapshots import Frame, apply_part, empty_frame, find, with_part

KEPT_FRAMES = 80
MOST_AHEAD_TICKS = 12
CLOCK_JUMP = 0.3
EARLY_WEIGHT, LATE_WEIGHT = 0.2, 0.03
TELEPORT = 64.0
SHOT_DELAY_TICKS = 2  # so that a shot is seldom drawn beyond the place where it ended
GAPS_KEPT, GAPS_LET_PASS = 90, 2
DELAY_RISE, DELAY_FALL = 0.15, 0.02  # ticks for each snapshot, which is too slow to be seen


class Timeline:
    """The recent frames of the client's room, and its estimate of the server's clock."""

    def __init__(self, catalog: Catalog) -> None:
        self.use(catalog)
        self.room = 0
        self.tick = 0
        self.frame = empty_frame()
        """The newest state. Where a part was lost, it has that part's older rows."""
        self.acknowledged = self._baseline = 0
        self._whole: dict[int, Frame] = {}
        self._own: dict[int, own_state.Values] = {}
        self.delay: float = 2 * USUAL_PERIOD + 1
        """Others are drawn so many ticks in the past, so that one lost snapshot is not seen, and
        on an unsteady link so many more that the next frame is nearly always there in time."""
        self._gaps: deque[float] = deque(maxlen=GAPS_KEPT)
        self._parts_seen: set[int] = set()
        self._last_cue: int | None = None
        self._clock_offset = 0.0
        self.source = self
        """Where its frames come from: itself, or the timeline of another seat at the screen."""

    def use(self, catalog: Catalog) -> None:
        self._limits = {
            (0, "kind", 0): len(catalog.things),
            (0, "held", -1): len(catalog.things),
            (0, "state", 0): len(catalog.animations),
            (1, "kind", 0): len(catalog.shots),
            (2, "thing", -1): len(catalog.things),
            (2, "sprite", -1): len(catalog.sprites),
            (2, "sound", -1): len(catalog.sounds),
        }

    def enter(self, room: int) -> None:
        self.room, self.tick, self.acknowledged, self._last_cue = room, 0, 0, None
        self.frame, self._whole, self._own = empty_frame(), {}, {}

    def accept(self, snapshot: Snapshot, now: float) -> OwnState | None:
        """Take in one part. None if it is stale, or its baseline is not here."""
        keyframe = snapshot.baseline == 0
        baseline = empty_frame() if keyframe else self._whole.get(snapshot.baseline)
        if snapshot.room != self.room or baseline is None:
            return None
        if snapshot.tick < self.tick and not keyframe:
            return None
        piece = self._checked(apply_part(baseline, snapshot.data, snapshot.part, snapshot.parts))
        before = own_state.UNKNOWN if keyframe else self._own[snapshot.baseline]
        values, own = own_state.changed(before, snapshot.own_changed, snapshot.own)
        if snapshot.tick < self.tick:
            self._keep(snapshot.tick, piece, values)  # the server takes it that keyframes arrive
            return None
        self._baseline = snapshot.baseline or snapshot.tick
        if snapshot.tick > self.tick:
            self._adapt_delay(snapshot.tick, now, 2 * own.period + 1)
            self._set_clock(snapshot.tick, now)
            self.tick, self._parts_seen = snapshot.tick, set()
        self.frame = with_part(self.frame, piece, snapshot.part, snapshot.parts)
        if max(map(len, self.frame)) > snapshots.MAX_ROWS:
            raise Malformed("a snapshot with too many rows")
        self._parts_seen.add(snapshot.part)
        if len(self._parts_seen) == snapshot.parts:
            self._keep(snapshot.tick, self.frame, values)
        return own

    def _checked(self, piece: Frame) -> Frame:
        for (table, column, lowest), count in self._limits.items():
            values = piece[table][column].tolist()
            if values and not lowest <= min(values) <= max(values) < count:
                raise Malformed("a snapshot that names content which does not exist")
        return piece

    def _keep(self, tick: int, frame: Frame, own: own_state.Values) -> None:
        self._whole[tick], self._own[tick] = frame, own
        self.acknowledged = max(self.acknowledged, tick)
        if len(self._whole) > KEPT_FRAMES:
            oldest = min(self._whole)
            del self._whole[oldest], self._own[oldest]

    def baselines(self) -> list[tuple[int, Frame, own_state.Values]]:
        """The frames from which a later snapshot may be a change, and their ticks."""
        ticks = sorted(tick for tick in self._whole if tick >= self._baseline)
        return [(tick, self._whole[tick], self._own[tick]) for tick in ticks]

    def _adapt_delay(self, tick: int, now: float, least: int) -> None:
        """A gap is how old the newest frame had become by the time that the next one came."""
        clock = (now + self._clock_offset) * TICKS_PER_SECOND
        if self.acknowledged and abs(clock - tick) < CLOCK_JUMP * TICKS_PER_SECOND:
            self._gaps.append(clock - self.acknowledged)
        longest = (
            sorted(self._gaps)[-1 - GAPS_LET_PASS :] if len(self._gaps) > GAPS_LET_PASS else [0]
        )
        change = min(max(longest[0] - self.delay, -DELAY_FALL), DELAY_RISE)
        self.delay = min(max(self.delay + change, least), MOST_DELAY)

    def seen_at(self, tick: float) -> tuple[int, int]:
        """A `Controls`' `seen` and `shots_ahead`, for a picture that is drawn at a tick."""
        seen = max(1, min(round(tick - self.delay), self.source.acknowledged))
        return seen, min(max(round(tick - SHOT_DELAY_TICKS) - seen, 0), MOST_DELAY)

    def _set_clock(self, tick: int, now: float) -> None:
        """A snapshot can be late but never early, so early ones count for more."""
        error = tick / TICKS_PER_SECOND - now - self._clock_offset
        weight = EARLY_WEIGHT if error > 0 else LATE_WEIGHT
        self._clock_offset += error * (1 if abs(error) > CLOCK_JUMP else weight)

    def tick_at(self, now: float) -> float:
        """The server's tick, as near as it can be seen from here."""
        return min((now + self._clock_offset) * TICKS_PER_SECOND, self.tick + MOST_AHEAD_TICKS)

    def new_cues(self) -> list[Cue]:
        """Each cue once. Those from before the room was entered are passed over."""
        if not (source := self.source).acknowledged:
            return []
        cues = source._whole[source.acknowledged].cues
        if self._last_cue is None:
            self._last_cue = int(cues["id"][cues["tick"] < self.tick - self.delay].max(initial=0))
        fresh = [Cue(*row) for row in cues[cues["id"] > self._last_cue].tolist()]
        self._last_cue = fresh[-1].id if fresh else self._last_cue
        return fresh

    def smooth_points(self, actors: Rows, tick: float) -> Points:
        """Where these actors were a moment before `tick`, between the two frames around then."""
        shown, newest, whole = tick - self.delay, points_of(actors), self.source._whole
        earlier = max((t for t in whole if t <= shown), default=None)
        later = min((t for t in whole if t > shown), default=None)
        if later is None:
            return newest
        end = self._points_in(whole[later], actors, newest)
        if earlier is None:
            return end
        start = self._points_in(whole[earlier], actors, end)
        return start + (end - start) * ((shown - earlier) / (later - earlier))

    @staticmethod
    def _points_in(frame: Frame, actors: Rows, otherwise: Points) -> Points:
        if not len(frame.actors):
            return otherwise
        places, known = find(frame.actors["id"], actors["id"])
        points = points_of(frame.actors)[places]
        known &= np.abs(points - otherwise).max(axis=1) < TELEPORT
        return np.where(known[:, None], points, otherwise)
