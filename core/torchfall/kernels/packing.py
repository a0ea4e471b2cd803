"""Kernels that write and read the change to one table of int32, whose rows are sorted by an id.

A change is a run of entries, in the order of their ids, and then a 0:

    gap      its id less the entry's before, or plus 1 for the first
    mask     0 if the row is gone; or else bit 0, and a bit for each column that differs
    values   for each such column, the new value less the old

A new row's old values are those of the new row before it, or else 0: shots of one fan are alike.
Each number is written seven bits to a byte, lowest first. A value has its sign in its lowest bit.
Part `k` of `n` has the ids that leave `k` when divided by `n`.
"""

import numpy as np
from numpy.typing import NDArray

from torchfall.kernels.tables import kernel

Matrix = NDArray[np.int32]
Bytes = NDArray[np.uint8]

LONGEST_NUMBER = 5
BAD = -1
_MORE = 0x80
_NO_ID = 1 << 31


@kernel
def _write(out: Bytes, at: int, number: int) -> int:
    while number >= _MORE:
        out[at] = number % _MORE + _MORE
        at, number = at + 1, number // _MORE
    out[at] = number
    return at + 1


@kernel
def _read(data: Bytes, at: int) -> tuple[int, int]:
    """A number and the place after it; `BAD` if it is cut short or too long."""
    number = 0
    for count in range(min(LONGEST_NUMBER, len(data) - at)):
        number += int(data[at + count]) % _MORE << 7 * count
        if data[at + count] < _MORE:
            return number, at + count + 1
    return BAD, at


@kernel
def _id(table: Matrix, row: int) -> int:
    return int(table[row, 0]) if row < len(table) else _NO_ID


@kernel
def _pack(old: Matrix, new: Matrix, part: int, parts: int, out: Bytes, at: int) -> int:
    """Returns where the change ends. `out` must have room for every row of both tables."""
    changes = np.zeros(new.shape[1], np.int64)
    old_row, new_row, last, model = 0, 0, -1, -1
    while old_row < len(old) or new_row < len(new):
        this = min(_id(old, old_row), _id(new, new_row))
        existed, exists = _id(old, old_row) == this, _id(new, new_row) == this
        if parts == 1 or this % parts == part:
            mask = 1 if exists else 0
            if exists and (existed or model >= 0):
                before, row = old[old_row] if existed else new[model], new[new_row]
                differs = 0
                for column in range(1, len(row)):  # most rows are as they were, so this is first
                    differs |= row[column] ^ before[column]
                for column in range(1, len(row) if differs else 0):
                    changes[column] = int(row[column]) - int(before[column])
                    mask |= (changes[column] != 0) << column
            elif exists:
                for column in range(1, new.shape[1]):
                    changes[column] = new[new_row, column]
                    mask |= (changes[column] != 0) << column
            model = model if existed else new_row
            if not (existed and mask == 1):
                at, last = _write(out, _write(out, at, this - last), mask), this
                for column in range(1, new.shape[1]):
                    if mask >> column & 1:
                        change = int(changes[column])
                        at = _write(out, at, 2 * change if change >= 0 else -2 * change - 1)
        old_row, new_row = old_row + existed, new_row + exists
    return _write(out, at, 0)


@kernel
def pack_all(
    old_a: Matrix, old_b: Matrix, old_c: Matrix, new_a: Matrix, new_b: Matrix, new_c: Matrix,
    part: int, parts: int,
) -> Bytes:  # fmt: skip
    """The changes to three tables, one after another."""
    rows = len(old_a) + len(old_b) + len(old_c) + len(new_a) + len(new_b) + len(new_c)
    numbers = 2 * rows + new_a.size + new_b.size + new_c.size + 3
    out, at = np.empty(numbers * LONGEST_NUMBER, np.uint8), 0
    for old, new in ((old_a, new_a), (old_b, new_b), (old_c, new_c)):
        at = _pack(old, new, part, parts, out, at)
    return out[:at]


@kernel
def _change_row(row: NDArray[np.int32], mask: int, data: Bytes, at: int) -> int:
    for column in range(1, len(row)):
        if mask >> column & 1:
            number, at = _read(data, at)
            value = int(row[column]) + (-(number + 1) // 2 if number & 1 else number // 2)
            if number == BAD or not -_NO_ID <= value < _NO_ID:
                return BAD
            row[column] = value
    return at


@kernel
def unpack(
    old: Matrix, data: Bytes, at: int, part: int, parts: int, most: int
) -> tuple[Matrix, int]:
    """One part's rows as they now are, and where its change ends. That is `BAD` for bad data."""
    new = np.empty((len(old) + min(most + 1, (len(data) - at) // 2), old.shape[1]), np.int32)
    old_row, count, last, model = 0, 0, -1, -1
    while True:
        gap, at = _read(data, at)
        this = last + gap if gap else _NO_ID
        if gap == BAD or (gap != 0 and (this >= _NO_ID or this % parts != part)):
            return new, BAD
        while old_row < len(old) and old[old_row, 0] <= this:
            if old[old_row, 0] % parts == part:
                for column in range(old.shape[1]):
                    new[count, column] = old[old_row, column]
                count += 1
            old_row += 1
        if gap == 0:
            return new[:count].copy(), at if count <= most else BAD
        mask, at = _read(data, at)
        if mask == BAD or count > most:
            return new, BAD
        existed, last = count > 0 and new[count - 1, 0] == this, this
        if mask == 0:
            count -= existed
            continue
        if not existed:
            for column in range(1, old.shape[1]):
                new[count, column] = new[model, column] if model >= 0 else 0
            new[count, 0], model, count = this, count, count + 1
        at = _change_row(new[count - 1], mask, data, at)
        if at == BAD:
            return new, BAD


@kernel
def merge(whole: Matrix, piece: Matrix, part: int, parts: int) -> Matrix:
    """A table in which the rows of one part have been replaced."""
    merged = np.empty((len(whole) + len(piece), whole.shape[1]), np.int32)
    whole_row, piece_row, count = 0, 0, 0
    while whole_row < len(whole) or piece_row < len(piece):
        from_piece = _id(piece, piece_row) <= _id(whole, whole_row)
        row = piece[piece_row] if from_piece else whole[whole_row]
        if from_piece or row[0] % parts != part:
            for column in range(len(row)):
                merged[count, column] = row[column]
            count += 1
        whole_row, piece_row = whole_row + (not from_piece), piece_row + from_piece
    return merged[:count]
