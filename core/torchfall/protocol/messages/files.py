"""How a client fetches the catalog and the assets: as datagrams, in pieces of a Zstandard frame.

On the stream, a loss of 5% would hold a download to 25 kB a second, since QUIC takes every loss
for congestion. `client/fetcher.py` asks at a rate that goes by delay, and by heavy loss only.
"""

from typing import Annotated

from msgspec import Meta

from torchfall.protocol.messages.base import Count, Message, Part

PIECE_BYTES, MOST_WANTED, LONGEST_RUN = 1050, 20, 64
MOST_CATALOG_BYTES = 8 << 20


class Wanted(Part, frozen=True):
    """Some pieces in a row. Those past the file's end are passed over."""

    digest: Annotated[bytes, Meta(min_length=32, max_length=32)]
    ticket: Count
    """The client's short name for the file."""
    first: Count
    pieces: Annotated[int, Meta(ge=1, le=LONGEST_RUN)]


class WantPieces(Message, frozen=True):
    wanted: Annotated[list[Wanted], Meta(max_length=MOST_WANTED)]


class Piece(Message, frozen=True):
    ticket: Count
    number: Count
    of: Annotated[int, Meta(ge=1, le=2**20)]
    data: Annotated[bytes, Meta(max_length=PIECE_BYTES)]
