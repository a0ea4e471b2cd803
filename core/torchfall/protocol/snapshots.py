"""A room's state as three tables of integers, and the changes between two such states.

Each table is sorted by its first column, an id. A change is those of its tables, one after another,
as `packing.py` writes them. A straight shot or a cue never changes, and so is sent only until it
has been acknowledged. A change may be split into parts, of which each decodes without the others.
"""

import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from torchfall.kernels import packing
from torchfall.kernels.packing import Matrix
from torchfall.protocol.cues import Cue
from torchfall.protocol.messages import Malformed

SUBPIXELS = 8
SHOT_SUBPIXELS = 64
MAX_ROWS = 32_768
MAX_PARTS = 256
_RAW_DEFLATE = -15


def _columns(*names: str) -> np.dtype[Any]:
    return np.dtype((np.record, [(name, np.int32) for name in names]))


ACTOR = _columns(
    "id", "kind", "x", "y", "z", "facing", "state", "state_count", "health", "max_health", "layer",
    "flags", "parent", "owner", "held", "price", "light", "team",
    "half_w", "half_h", "box_x", "box_y", "box_half_w", "box_half_h", "master",
    "tint", "pose", "sight",
)  # fmt: skip
"""Lengths are in eighths of a pixel. With a `parent`, x and y are the offset from it."""
MOVING, BURSTING, SAFE, HARMFUL, PROMPTS = (1 << bit for bit in range(5))

SHOT = _columns("id", "kind", "x", "y", "vx", "vy", "tick", "hurts", "source", "size", "tint")
"""Where it was on `tick`, and its velocity, in sixty-fourths of a pixel. `hurts` has a bit for each
team that it can hit, from team 1 on, and it never hits its `source`. `size` is its width in
eighths of a pixel. `tint` has five bits each of red, green and blue, or is 0 for none."""
CUE = _columns(*Cue._fields)
_TABLES = ACTOR, SHOT, CUE


class Frame(NamedTuple):
    actors: NDArray[Any]
    shots: NDArray[Any]
    cues: NDArray[Any]


def empty_frame() -> Frame:
    return Frame(*(np.zeros(0, columns) for columns in _TABLES))


def matrix_of(table: NDArray[Any]) -> Matrix:
    return np.ndarray((len(table), table.itemsize // 4), np.int32, table)


def _table(matrix: Matrix, like: NDArray[Any]) -> NDArray[Any]:
    return np.ndarray(len(matrix), like.dtype, matrix)


Matrices = tuple[Matrix, Matrix, Matrix]
"""A frame as plain numbers, which kernels are called with sooner."""


def matrices_of(frame: Frame) -> Matrices:
    return matrix_of(frame.actors), matrix_of(frame.shots), matrix_of(frame.cues)


def frame_of(matrices: Matrices) -> Frame:
    pairs = zip(matrices, _TABLES, strict=True)
    return Frame(*(np.ndarray(len(matrix), columns, matrix) for matrix, columns in pairs))


NOTHING = matrices_of(empty_frame())


def find(ids: Matrix, wanted: Matrix) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """For each wanted id, a place among sorted ids, and whether it is really there."""
    if not len(ids):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), np.bool_)
    places = np.minimum(ids.searchsorted(wanted), len(ids) - 1)
    return places, ids[places] == wanted


def encode_change(
    baseline: Matrices, frame: Matrices, limit: int | None = None, most: int = MAX_PARTS,
    count: int = 1,
) -> list[bytes]:  # fmt: skip
    """Parts that keep within `limit` bytes each; none if `most` are not enough.

    `count` is the fewest that are worth trying.
    """
    while count <= most:
        parts = [packing.pack_all(*baseline, *frame, k, count).tobytes() for k in range(count)]
        largest = max(map(len, parts))
        if limit is None or largest <= limit:
            return parts
        count = max(count + 1, count * largest // limit + 1)
    return []


def apply_part(baseline: Frame, data: bytes, part: int, parts: int) -> Frame:
    """The rows that belong to one part, as they now are."""
    packed, at, tables = np.frombuffer(data, np.uint8), 0, []
    for old in baseline:
        new, at = packing.unpack(matrix_of(old), packed, at, part, parts, MAX_ROWS)
        if at == packing.BAD:
            raise Malformed("a snapshot that is damaged, or has too many rows")
        tables.append(_table(new, old))
    return Frame(*tables)


def with_part(frame: Frame, piece: Frame, part: int, parts: int) -> Frame:
    """A frame in which one part's rows have been replaced."""
    if parts == 1:
        return piece
    pairs = zip(frame, piece, strict=True)
    return Frame(
        *(_table(packing.merge(matrix_of(a), matrix_of(b), part, parts), a) for a, b in pairs)
    )


def compile_kernels() -> None:
    empty = empty_frame()
    with_part(empty, apply_part(empty, encode_change(NOTHING, NOTHING)[0], 0, 1), 0, 2)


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
