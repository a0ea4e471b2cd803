"""A player's `OwnState` as a flat list, of which a snapshot has only what has changed."""

import operator
from itertools import compress, takewhile

import msgspec
from msgspec.structs import astuple

from torchfall.protocol.controls import SLOT_COUNT
from torchfall.protocol.messages import Malformed, Motion, OwnState
from torchfall.text import shortened

Values = list[bool | int | float | None]
"""None stands for what is not known, and so differs from anything."""

_WAITS_AT = len(Motion.__struct_fields__)
_REST_AT = _WAITS_AT + SLOT_COUNT + 1
COUNT = _REST_AT + len(OwnState.__struct_fields__) - 2
_BITS = [1 << place for place in range(COUNT)]
UNKNOWN: Values = [None] * COUNT


def flat(own: OwnState) -> Values:
    motion, waits, *rest = astuple(own)
    return [*astuple(motion), *waits, *rest]


def change(old: Values, new: Values) -> tuple[int, Values]:
    """A bit for each value that differs, and those values."""
    differs = list(map(operator.ne, old, new))
    return sum(compress(_BITS, differs)), list(compress(new, differs))


def changed(old: Values, mask: int, values: Values) -> tuple[Values, OwnState]:
    """What `change` was given as `new`, and that with its bounds checked."""
    if mask >> COUNT or mask.bit_count() != len(values):
        raise Malformed("a player's state with the wrong number of values")
    given = iter(values)
    new = [next(given) if mask & bit else before for bit, before in zip(_BITS, old, strict=True)]
    try:
        rest = takewhile(lambda each: each is not None, new[_REST_AT:])  # a replay may have fewer
        nested = [new[:_WAITS_AT], new[_WAITS_AT:_REST_AT], *rest]
        return new, msgspec.convert(nested, OwnState)
    except msgspec.ValidationError as error:
        raise Malformed(f"an unreadable message ({shortened(error, 100)})") from None
