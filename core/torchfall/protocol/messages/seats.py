"""Several players on one connection. Each has a `place` there; the one who has dialled has 0.

What is for or from another place travels inside a `ForSeat`.
"""

from typing import Annotated

from msgspec import Meta

from torchfall.protocol.catalog import Text
from torchfall.protocol.messages.base import (
    MAX_NAME,
    MAX_SEATS,
    Count,
    Message,
    Token,
    encode,
)

FurtherPlace = Annotated[int, Meta(ge=1, lt=MAX_SEATS)]
ENVELOPE_BYTES = 13


class ForSeat(Message, frozen=True):
    """Goes both ways, around an encoded message."""

    place: FurtherPlace
    message: bytes


class Sit(Message, frozen=True):
    """Asks for a further seat. The proof is of the challenge that the connection was greeted by."""

    place: FurtherPlace
    name: Annotated[str, Meta(max_length=4 * MAX_NAME)]
    public_key: Token
    proof: Token


class Stand(Message, frozen=True):
    """Gives up a further seat."""

    place: FurtherPlace


class Seated(Message, frozen=True):
    place: FurtherPlace
    you: Count


class Unseated(Message, frozen=True):
    """A `Sit` has been refused, or the seat is gone. After a `Stand`, it has no reason."""

    place: FurtherPlace
    reason: Text


class SameRoom(Message, frozen=True):
    """Stands for the `RoomData` that the seat at `place` was last sent."""

    place: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]


def for_seat(place: int, message: bytes) -> bytes:
    return encode(ForSeat(place, message)) if place else message
