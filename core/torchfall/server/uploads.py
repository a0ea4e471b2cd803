"""Sends a client the pieces of files that it asks for, as `protocol/messages/files.py` says."""

import itertools

from torchfall.net.rates import TokenBucket
from torchfall.net.transport import Link
from torchfall.protocol.messages import Piece, Wanted, encode
from torchfall.protocol.messages.files import PIECE_BYTES

MOST_WAITING = 1024
PIECES_PER_TICK, PIECES_PER_TICK_IN_ALL = 96, 256
COPIES, FURTHER_PIECES = 4, (200, 20)
"""A client may have each file so many times over. After that: pieces at once, and each second."""


class Uploads:
    """The pieces that one client is waiting for."""

    def __init__(self) -> None:
        self.waiting: dict[tuple[int, int], bytes] = {}
        """By ticket and number, the packed file that each is of."""
        self._begun: set[bytes] = set()
        self._credit, self._further = 0, TokenBucket(*FURTHER_PIECES)

    def add(self, wanted: Wanted, packed: bytes) -> None:
        count = -(-len(packed) // PIECE_BYTES)
        if wanted.digest not in self._begun:
            self._begun.add(wanted.digest)
            self._credit += COPIES * count
        for number in range(wanted.first, min(wanted.first + wanted.pieces, count)):
            if len(self.waiting) < MOST_WAITING:
                self.waiting[wanted.ticket, number] = packed

    def send(self, link: Link, most: int, now: float) -> None:
        """Nothing while the stream has something to say, since datagrams would starve it."""
        for key in () if link.is_held_up else list(itertools.islice(self.waiting, most)):
            if not (self._credit or self._further.take(now)):
                return
            self._credit, packed = max(0, self._credit - 1), self.waiting.pop(key)
            start, count = key[1] * PIECE_BYTES, -(-len(packed) // PIECE_BYTES)
            link.send_datagram(encode(Piece(*key, count, packed[start : start + PIECE_BYTES])))
