"""The messages that give a seat its whole view, so that a replay can begin anywhere."""

from collections.abc import Iterable

from torchfall.protocol import messages, own_state
from torchfall.protocol.messages import encode
from torchfall.protocol.snapshots import NOTHING, Matrices, encode_change

Baseline = tuple[int, Matrices, own_state.Values]
"""A tick, and the frame and own state from which later snapshots may be changes."""


def keyframe(
    place: int,
    room: tuple[int, bytes],
    baselines: Iterable[Baseline],
    party: list[messages.Member],
    windows: dict[int, list[messages.Node]],
    others: Iterable[bytes],
) -> list[bytes]:
    """`room` is its serial and its `RoomData`. `others` are encoded too, and need no baseline."""
    serial, room_data = room
    found = [room_data, *others, encode(messages.Party(len(party), list(enumerate(party))))]
    found += (encode(messages.WindowPatch.between(n, [], nodes)) for n, nodes in windows.items())
    for tick, frame, own in baselines:
        (data,), changed = encode_change(NOTHING, frame), own_state.change(own_state.UNKNOWN, own)
        found.append(encode(messages.Snapshot(serial, tick, 0, 0, 1, *changed, data)))
    seated = [encode(messages.Seated(place, 0))] if place else []
    return seated + [messages.for_seat(place, each) for each in found]
