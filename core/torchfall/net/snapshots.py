"""A room's state as three tables of integers, and the changes between two such states.

Each table is sorted by its first column, an id. A change lists, for each table:

    counts   two int32: how many ids are gone, and how many rows are new or different
    gone     the gaps between those ids
    rows     column by column: the gaps between ids, then each value less the baseline's

Bytes are regrouped by significance and compressed, so an unchanged column costs almost nothing.
A straight shot or a cue never changes, and so is sent only until it has been acknowledged.
Part `k` of `n` holds the ids that leave `k` when divided by `n`, and decodes without the others.
"""

import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from torchfall.cues import Cue
from torchfall.net.messages import Malformed

Matrix = NDArray[np.int32]

SUBPIXELS = 8
SHOT_SUBPIXELS = 64
MAX_ROWS = 65_536
MAX_PARTS = 256
_RAW_DEFLATE = -15


def _columns(*names: str) -> np.dtype[Any]:
    return np.dtype([(name, "<i4") for name in names])


ACTOR = _columns(
    "id", "kind", "x", "y", "z", "facing", "state", "state_count", "health", "max_health", "layer",
    "flags", "parent", "owner", "held", "price",
    "half_w", "half_h", "box_x", "box_y", "box_half_w", "box_half_h",
)  # fmt: skip
"""Lengths are in eighths of a pixel. With a `parent`, x and y are the offset from it."""
MOVING, DASHING, SAFE, HARMFUL, PROMPTS = (1 << bit for bit in range(5))

SHOT = _columns("id", "kind", "x", "y", "vx", "vy", "tick", "hostile")
"""Where it was on `tick`, and its velocity, in sixty-fourths of a pixel."""
CUE = _columns(*Cue._fields)
_TABLES = ACTOR, SHOT, CUE
_MAX_BYTES = MAX_ROWS * ACTOR.itemsize


class Frame(NamedTuple):
    actors: NDArray[Any]
    shots: NDArray[Any]
    cues: NDArray[Any]


def empty_frame() -> Frame:
    return Frame(*(np.zeros(0, columns) for columns in _TABLES))


def _matrix(table: NDArray[Any]) -> Matrix:
    return table.view("<i4").reshape(len(table), table.itemsize // 4)


def find(ids: Matrix, wanted: Matrix) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """For each wanted id, a place among sorted ids, and whether it is really there."""
    if not len(ids):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), np.bool_)
    places = np.minimum(ids.searchsorted(wanted), len(ids) - 1)
    return places, ids[places] == wanted


def _old_values(old: Matrix, ids: Matrix) -> tuple[Matrix, NDArray[np.bool_]]:
    places, known = find(old[:, 0], ids)
    values = np.zeros((len(ids), old.shape[1]), np.int32)
    values[known] = old[places[known]]
    return values, known


def _gaps(ids: Matrix) -> Matrix:
    gaps = ids.copy()
    gaps[1:] -= ids[:-1]
    return gaps


def _difference(old: Matrix, new: Matrix) -> tuple[Matrix, Matrix]:
    """The ids that are gone, and the rows that differ, as changes behind their ids."""
    before, _ = _old_values(old, new[:, 0])
    changes = new - before
    differs = changes.any(axis=1)
    changes[:, 0] = new[:, 0]
    return old[~find(new[:, 0], old[:, 0])[1], 0], changes[differs]


def _pack(differences: list[tuple[Matrix, Matrix]], part: int, parts: int) -> bytes:
    pieces = []
    for gone, rows in differences:
        if parts > 1:
            gone, rows = gone[gone % parts == part], rows[rows[:, 0] % parts == part]
        counts = np.array((len(gone), len(rows)), np.int32)
        pieces += [counts, _gaps(gone), _gaps(rows[:, 0]), rows[:, 1:].T.ravel()]
    numbers = np.concatenate(pieces)
    zigzag = ((numbers << 1) ^ (numbers >> 31)).astype("<i4")  # small negatives become small
    planes = zigzag.view(np.uint8).reshape(-1, 4).T
    return zlib.compress(planes.tobytes(), 3, _RAW_DEFLATE)


def encode_change(baseline: Frame, frame: Frame, limit: int | None = None) -> list[bytes]:
    """As few parts as keep each within `limit` bytes; none if `MAX_PARTS` are not enough."""
    differences = [
        _difference(_matrix(a), _matrix(b)) for a, b in zip(baseline, frame, strict=True)
    ]
    count = 1
    while count <= MAX_PARTS:
        parts = [_pack(differences, part, count) for part in range(count)]
        largest = max(map(len, parts))
        if limit is None or largest <= limit:
            return parts
        count = max(count + 1, count * largest // limit + 1)
    return []


def inflate(data: bytes, most: int) -> bytes:
    try:
        inflater = zlib.decompressobj(_RAW_DEFLATE)
        plain = inflater.decompress(data, most + 1)
    except zlib.error as error:
        raise Malformed(f"data that does not decompress ({error})") from None
    if len(plain) > most or not inflater.eof:
        raise Malformed("compressed data of the wrong length")
    return plain


def deflate(data: bytes) -> bytes:
    return zlib.compress(data, wbits=_RAW_DEFLATE)


def apply_part(baseline: Frame, data: bytes, part: int, parts: int) -> Frame:
    """The rows that belong to one part, as they now are."""
    try:
        planes = np.frombuffer(inflate(data, _MAX_BYTES), np.uint8).reshape(4, -1)
        zigzag = planes.T.copy().view("<u4").ravel()
        numbers = (zigzag >> 1).astype(np.int32) ^ -(zigzag & 1).astype(np.int32)
        tables = []
        for table, columns in zip(baseline, _TABLES, strict=True):
            old, (gone_count, row_count) = _matrix(table), numbers[:2].tolist()
            if not (0 <= gone_count <= MAX_ROWS and 0 <= row_count <= MAX_ROWS):
                raise Malformed("a snapshot with an impossible count")
            middle, end = 2 + gone_count, 2 + gone_count + row_count * old.shape[1]
            gone = numbers[2:middle].cumsum(dtype=np.int32)
            changes = numbers[middle:end].reshape(old.shape[1], row_count).T
            tables.append(_changed(old, gone, changes, part, parts).view(columns).ravel())
            numbers = numbers[end:]
    except ValueError as error:
        raise Malformed(f"a snapshot that is cut short ({error})") from None
    return Frame(*tables)


def _changed(old: Matrix, gone: Matrix, changes: Matrix, part: int, parts: int) -> Matrix:
    if parts > 1:
        old = old[old[:, 0] % parts == part]
    if not len(gone) and not len(changes):
        return old
    ids = changes[:, 0].cumsum(dtype=np.int32)
    rows = _old_values(old, ids)[0] + changes
    rows[:, 0] = ids
    kept = ~(find(gone, old[:, 0])[1] | find(ids, old[:, 0])[1])
    rows = np.concatenate((old[kept], rows))
    if len(rows) > MAX_ROWS:
        raise Malformed("a snapshot with too many rows")
    return np.ascontiguousarray(rows[rows[:, 0].argsort()], "<i4")


def with_part(frame: Frame, piece: Frame, part: int, parts: int) -> Frame:
    """A frame in which one part's rows have been replaced."""
    if parts == 1:
        return piece
    tables = [
        np.concatenate((old[old["id"] % parts != part], new))
        for old, new in zip(frame, piece, strict=True)
    ]
    return Frame(*(table[table["id"].argsort()] for table in tables))
