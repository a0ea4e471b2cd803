"""Fetches files by digest, piece by piece, in the order in which they are wanted.

It keeps a window of pieces on their way. Once a round trip, that grows, or it shrinks if the delay
or a heavy loss shows a full queue. What has arrived is kept when the connection is made anew.
"""

import hashlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from torchfall.protocol.messages import Malformed, Piece, Wanted, WantPieces
from torchfall.protocol.messages.files import LONGEST_RUN, MOST_WANTED, PIECE_BYTES
from torchfall.zstandard import zstd

FIRST_WINDOW, LEAST_WINDOW, MOST_WINDOW = 96, 8, 768  # pieces
FAST_GROWTH, GROWTH, BACKING_OFF = 2.0, 1.2, 0.7
QUEUE_SECONDS, HEAVY_LOSS, LEAST_SAMPLE = 0.08, 0.25, 40
FIRST_TRIP, SLACK_SECONDS, SHORTEST_ROUND, LONGEST_WAIT = 0.25, 0.05, 0.03, 3.0
_Key = tuple[int, int]
"""A file's ticket, and the number of a piece."""


def _most_pieces(size: int) -> int:
    """A frame can be a little longer than what it holds."""
    return (size + size // 128 + 512) // PIECE_BYTES + 1


@dataclass
class _File:
    digest: str
    size: int
    count: int
    """Of its pieces. It is a guess until the first has come."""
    asked: int = 0
    pieces: dict[int, bytes] = field(default_factory=dict)

    def unpacked(self) -> bytes:
        packed = b"".join(self.pieces[number] for number in range(self.count))
        try:
            data = zstd.ZstdDecompressor().decompress(packed, self.size + 1)
        except zstd.ZstdError:
            raise Malformed("a file that cannot be unpacked") from None
        if len(data) != self.size or hashlib.sha256(data).hexdigest() != self.digest:
            raise Malformed("a file that does not match its digest")
        return data


class _Window:
    """How many pieces may be on their way, and how long one is waited for."""

    def __init__(self) -> None:
        self.size, self._growth = float(FIRST_WINDOW), FAST_GROWTH
        self._trip, self._swing, self._least = FIRST_TRIP, 0.0, math.inf
        self._round_ends, self._round_least = 0.0, math.inf
        self.arrived = self.lost = 0
        self.is_filled = False

    @property
    def patience(self) -> float:
        return min(self._trip + 3 * self._swing + SLACK_SECONDS, LONGEST_WAIT)

    def note_trip(self, seconds: float) -> None:
        if self._least == math.inf:
            self._trip, self._swing = seconds, seconds / 6
        self._swing += (abs(seconds - self._trip) - self._swing) / 16
        self._trip += (seconds - self._trip) / 16
        self._least, self._round_least = min(self._least, seconds), min(self._round_least, seconds)

    def adjust(self, now: float) -> None:
        counted = self.arrived + self.lost
        if now < self._round_ends or counted < min(LEAST_SAMPLE, self.size):
            return
        is_queueing = self._least + QUEUE_SECONDS < self._round_least < math.inf
        if is_queueing or self.lost > HEAVY_LOSS * counted:
            self.size, self._growth = max(LEAST_WINDOW, self.size * BACKING_OFF), GROWTH
            self._trip *= 2 if self._round_least == math.inf and self._trip < LONGEST_WAIT else 1
        elif self.is_filled:
            self.size = min(MOST_WINDOW, self.size * self._growth)
        self._round_ends, self._round_least = now + max(self._trip, SHORTEST_ROUND), math.inf
        self.arrived, self.lost, self.is_filled = 0, 0, False


class Fetcher:
    """Say what to `want`, send its `requests` at each poll, and `add` each piece that comes."""

    def __init__(self) -> None:
        self._files: dict[int, _File] = {}
        self._tickets: dict[str, int] = {}
        self._unasked: list[int] = []
        """The tickets of the files that have pieces yet to be asked for, the most needed last."""
        self._waited: dict[_Key, tuple[float, bool]] = {}
        """When each piece was asked for, and whether for the first time."""
        self._again: dict[_Key, None] = {}
        self._window = _Window()

    def want(self, sizes: Mapping[str, int], *, only: bool = True) -> None:
        """By digest, the most needed first. Unless `only`, the others are paused and kept."""
        tickets = [self._tickets.setdefault(digest, len(self._tickets)) for digest in sizes]
        files, self._files = self._files, {} if only else self._files
        for ticket, (digest, size) in zip(tickets, sizes.items(), strict=True):
            self._files[ticket] = files.get(ticket) or _File(digest, size, size // PIECE_BYTES + 1)
        self._unasked = tickets[::-1]

    def start_again(self) -> None:
        """On a new connection."""
        self._waited, self._again, self._unasked, self._window = {}, {}, [], _Window()
        for file in self._files.values():
            file.asked = 0

    @property
    def bytes_on_hand(self) -> int:
        """About how much of the unfinished files is here."""
        return sum(f.size * len(f.pieces) // f.count for f in self._files.values() if f.pieces)

    def _is_lacking(self, key: _Key) -> bool:
        file = self._files.get(key[0])
        return file is not None and key[1] < file.count and key[1] not in file.pieces

    def _due(self) -> Iterator[tuple[_Key, bool]]:
        while self._again:
            del self._again[key := next(iter(self._again))]
            yield key, False
        while self._unasked:
            file = self._files.get(ticket := self._unasked[-1])
            if file is None or file.asked >= file.count:
                self._unasked.pop()
            else:
                file.asked += 1
                yield (ticket, file.asked - 1), True

    def requests(self, now: float) -> list[WantPieces]:
        window, waited, runs = self._window, self._waited, list[list[int]]()
        while waited and now > waited[oldest := next(iter(waited))][0] + window.patience:
            del waited[oldest]
            if self._is_lacking(oldest):
                self._again[oldest], window.lost = None, window.lost + 1
        window.adjust(now)
        due = self._due()
        while len(waited) < window.size and (each := next(due, None)):
            if self._is_lacking(key := each[0]) and key not in waited:
                waited[key], last = (now, each[1]), runs[-1] if runs else [-1, 0, 0]
                if (last[0], last[1] + last[2]) == key and last[2] < LONGEST_RUN:
                    last[2] += 1
                else:
                    runs.append([*key, 1])
        window.is_filled |= len(waited) >= window.size
        wanted = [Wanted(bytes.fromhex(self._files[run[0]].digest), *run) for run in runs]
        starts = range(0, len(wanted), MOST_WANTED)
        return [WantPieces(wanted[start : start + MOST_WANTED]) for start in starts]

    def add(self, piece: Piece, now: float) -> tuple[str, bytes] | None:
        """The digest and the bytes of the file that it completes, if it does."""
        if piece.ticket >= len(self._tickets):
            raise Malformed("a file that was not asked for")
        if asked := self._waited.pop((piece.ticket, piece.number), None):
            self._window.arrived += 1
            if asked[1]:
                self._window.note_trip(now - asked[0])
        if not (file := self._files.get(piece.ticket)):
            return None
        is_another = bool(file.pieces) and piece.of != file.count
        if is_another or not piece.number < piece.of <= _most_pieces(file.size):
            raise Malformed("a piece that does not fit its file")
        if not file.pieces:
            for number in range(piece.of, file.asked):
                self._waited.pop((piece.ticket, number), None)
            if file.count <= file.asked < piece.of:
                self._unasked.append(piece.ticket)
        file.count, file.pieces[piece.number] = piece.of, piece.data
        if len(file.pieces) < file.count:
            return None
        return file.digest, self._files.pop(piece.ticket).unpacked()
