"""Snapshots of a fight, as `visits` shows them: both as they are packed, and as rows of numbers."""

import numpy as np
from msgspec.structs import replace

from fuzz.cases import Case
from fuzz.hosting import decoded
from fuzz.mutation import packed, unpacked
from fuzz.targets.visits import Visits
from torchfall.client.timeline import Timeline
from torchfall.protocol import messages
from torchfall.protocol.snapshots import (
    NOTHING,
    Frame,
    apply_part,
    empty_frame,
    encode_change,
    matrices_of,
)

FIGHT = "/spawn sexton", "/spawn cultist 2", "/spawn slime 2", "/spawn chest", "/give bow"
SHOWN, PART_BYTES = 3, 150


def _frame_of(tables):
    rows = [
        sorted({row[0]: tuple(row) for row in table if row[0] >= 0}.values()) for table in tables
    ]
    return Frame(*(np.array(a, b.dtype) for a, b in zip(rows, empty_frame(), strict=True)))


class Snapshots(Visits):
    """In the setting `rows`, each part is a frame's three tables, which are packed here."""

    def gather_seeds(self, folder):
        opening, run = self.record("sandbox", *FIGHT, ticks=150)
        snapshots = [each for each in map(decoded, run) if isinstance(each, messages.Snapshot)]
        frames = {0: empty_frame()}
        for each in snapshots:
            frames[each.tick] = apply_part(frames[each.baseline], each.data, 0, 1)
        self._first = snapshots[0]
        opening += [data for data in run[:12] if decoded(data) not in snapshots[1:]]
        self._openings |= {"rows": opening, "packed": opening}
        frames = list(frames.values())
        for start in range(2, len(frames) - SHOWN, 18):
            rows = [packed([t.tolist() for t in each]) for each in frames[start : start + SHOWN]]
            self.seeds += [Case("rows", rows), Case("packed", self._packed(rows))]

    def _packed(self, parts):
        before, baseline, written = empty_frame(), 0, []
        for tick, part in enumerate(parts, self._first.tick + 2):
            try:
                frame = _frame_of(unpacked(part))
            except Exception:  # it is no tables, and so is sent as it is
                written.append(part)
                continue
            pieces = encode_change(
                matrices_of(before), matrices_of(frame), PART_BYTES if baseline else None
            )
            snapshot = replace(self._first, tick=tick, baseline=baseline, parts=len(pieces))
            written += [replace(snapshot, part=n, data=data) for n, data in enumerate(pieces)]
            before, baseline = frame, tick
        return [each if isinstance(each, bytes) else messages.encode(each) for each in written]

    def screen(self, case, part):
        if case.setting == "rows":
            data = encode_change(NOTHING, matrices_of(_frame_of(unpacked(part))))[0]
            (timeline := Timeline(self.catalog)).enter(self._first.room)
            timeline.accept(replace(self._first, data=data), 0)
        else:
            super().screen(case, part)

    def messages_of(self, case):
        return self._packed(case.parts) if case.setting == "rows" else case.parts
