import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchfall.protocol import messages
from torchfall.protocol.snapshots import (
    SHOT,
    Frame,
    apply_part,
    empty_frame,
    encode_change,
    matrices_of,
    with_part,
)


def encoded(baseline, frame, *limit):
    return encode_change(matrices_of(baseline), matrices_of(frame), *limit)


def random_frame(random, like=None):
    tables = []
    for index, empty in enumerate(empty_frame()):
        ids = np.sort(random.choice(300, random.integers(0, 120), replace=False)) + 1
        rows = random.integers(-(2**31), 2**31, (len(ids), len(empty.dtype)), dtype=np.int32)
        rows[:, 0] = ids
        table = rows.view(empty.dtype).ravel()
        for old in like[index][::2] if like else ():
            table[table["id"] == old["id"]] = old
        tables.append(table)
    return Frame(*tables)


def same(a, b):
    return all(x.tobytes() == y.tobytes() for x, y in zip(a, b, strict=True))


@given(st.integers(0, 10**6))
def test_parts_fit_their_limit_and_rebuild_the_frame_in_any_order(seed):
    random = np.random.default_rng(seed)
    baseline = random_frame(random)
    frame = random_frame(random, baseline)
    parts, rebuilt = encoded(baseline, frame, 900), random_frame(random)
    assert max(map(len, parts)) <= 900
    for part in random.permutation(len(parts)).tolist():
        rebuilt = with_part(
            rebuilt, apply_part(baseline, parts[part], part, len(parts)), part, len(parts)
        )
    assert same(rebuilt, frame)


def test_shots_that_fly_straight_cost_nothing_once_acknowledged():
    shots = np.zeros(500, SHOT)
    shots["id"], shots["vx"] = np.arange(1, 501), np.random.default_rng(1).integers(0, 9999, 500)
    frame = empty_frame()._replace(shots=shots)
    assert encoded(frame, frame) == encoded(empty_frame(), empty_frame())


@given(st.integers(0, 10**6))
def test_a_damaged_change_gives_sorted_tables_or_is_called_malformed(seed):
    random = np.random.default_rng(seed)
    baseline = random_frame(random)
    whole = encoded(baseline, random_frame(random, baseline))[0]
    with pytest.raises(messages.Malformed):
        apply_part(baseline, whole[: random.integers(len(whole))], 0, 1)
    for _ in range(20):
        data = bytearray(whole)
        data[random.integers(len(data))] = random.integers(256)
        with contextlib.suppress(messages.Malformed):
            frame = apply_part(baseline, bytes(data), 0, 1)
            assert all((np.diff(table["id"]) > 0).all() for table in frame)


def test_a_change_cannot_add_rows_without_end():
    with pytest.raises(messages.Malformed):
        apply_part(empty_frame(), b"\1\1" * 1_000_000 + bytes(3), 0, 1)


@given(st.binary(max_size=200))
def test_any_bytes_decode_or_are_called_malformed(data):
    with contextlib.suppress(messages.Malformed):
        assert isinstance(apply_part(empty_frame(), data, 0, 1), Frame)
    for union in (messages.FromClient, messages.FromServer):
        with contextlib.suppress(messages.Malformed):
            assert isinstance(messages.Decoder(union)(data), union)
