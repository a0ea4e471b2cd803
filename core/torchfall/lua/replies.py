"""Reads what the worker sends. Mods run there, so its shape is not taken on trust."""

import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from torchfall.lua import wire
from torchfall.lua.references import Write

ENDINGS = "done", "failed", "stopped"
LONGEST_SECONDS, LARGEST_COUNT = 1e6, 2**63


class Garbled(Exception):
    """The worker has sent what the runtime's own Lua never does."""


class Reply(NamedTuple):
    """One message from the worker: its CPU time, writes, calls, released keys, and subject."""

    seconds: float
    writes: list[Write]
    calls: list[Any]
    returned: list[int]
    subject: str
    """One of `ENDINGS`, or a request."""
    details: list[Any]


def _writes(journal: list[Any]) -> list[Write]:
    writes = list(zip(journal[::3], journal[1::3], journal[2::3], strict=True))
    for table, key, _ in writes:
        if not (isinstance(table, dict) and isinstance(key, str | int | float)):
            raise Garbled
    return writes


def _is_an_ending(subject: str, details: list[Any]) -> bool:
    match details:
        case [int() | float() as left, float() as kilobytes, first, _]:
            counted = abs(left) <= LARGEST_COUNT and 0 <= kilobytes <= LARGEST_COUNT
            return counted and (subject == "done" or isinstance(first, dict))
    return False


def read_reply(data: bytes, resolve: Callable[[int, bytes], object]) -> Reply:
    try:
        seconds, journal, calls, returned, (subject, *details) = wire.unpacked(data, resolve)
        if (
            0 <= seconds < LONGEST_SECONDS
            and isinstance(subject, str)
            and isinstance(calls, list)
            and (subject not in ENDINGS or _is_an_ending(subject, details))
            and all(isinstance(key, int) for key in returned)
        ):
            writes = _writes(journal) if journal else []
            return Reply(seconds, writes, calls, returned, subject, details)
    except (ValueError, TypeError, LookupError, struct.error):
        pass
    raise Garbled


def are_orders(orders: object, ended: object) -> bool:
    """Whether behaviours gave back doubles, and for each that ended its slot and any fault."""
    if not (isinstance(orders, bytes) and len(orders) % 8 == 0 and isinstance(ended, list | dict)):
        return False
    for each in ended:
        match each:
            case [int()] | [int(), str(), str()]:
                continue
        return False
    return True
