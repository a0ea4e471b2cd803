"""The tables that kernels work on, and the constants that they share.

Tiles are one array, `solid[room, row, column]`, of the layer bits that each cell blocks. Anything
outside a room blocks every layer. Row 0 is the southernmost. Boxes are a centre and half sizes.
"""

import mmap
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from torchfall.kernels import shipped_cache

_IS_SHIPPED = shipped_cache.FOLDER.is_dir()
Rows = NDArray[Any]
Solid = NDArray[np.uint16]
Slots = NDArray[np.int32]
_Function = TypeVar("_Function", bound=Callable[..., object])

TILE = 16.0
STEP = 1 / 60
EVERY_LAYER = 0xFFFF
NOBODY = -1

NO_ORDER, WAIT, CHASE, FLEE, CIRCLE, WALK, RUSH = range(7)
BODILESS = 128
"""The layer of a living player who has no body. It is on no side, so nothing finds it."""
FIRST_TEAM_BIT, MOST_TEAMS = 8, 23
"""A mask of sides has a bit for each layer, and above those a bit for each team."""


def kernel(function: _Function) -> _Function:
    """Compile on first use, and keep the result on disk."""
    compiled = numba.njit(cache=not _IS_SHIPPED, error_model="numpy", forceinline=True)(function)
    if _IS_SHIPPED:
        compiled._cache = shipped_cache.ShippedCache(function)
    return cast(_Function, compiled)


@kernel
def side_of(body: Any) -> int:
    """Its bit in a mask of sides: its team's, or with no team its layer. The dead have none."""
    layer = int(body.layer) & ~BODILESS
    return 1 << FIRST_TEAM_BIT + body.team - 1 if body.team and layer else layer


def _columns(**names_by_type: str) -> np.dtype[Any]:
    fields = [(name, kind) for kind, names in names_by_type.items() for name in names.split()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


BODY = _columns(
    float64="""
        x y z  vx vy vz  push_x push_y friction mass  crowd_x crowd_y  speed facing
        half_w half_h  box_x box_y box_half_w box_half_h  offset_x offset_y  burst_x burst_y
        burst_factor
        goal_x goal_y pace within  health max_health touch_damage touch_push  light
        damage_factor vulnerability  damage_dealt damage_taken distance
    """,
    float32="crit_chance crit_damage  blast chain pull",
    int32="""
        id kind room layer mask parent  team seeks  order order_ticks field target target_id
        burst_ticks burst_wait burst_length burst_rest  safe_ticks mercy_ticks
        touch_type touch_mask touch_wait  state state_count owner held price  runner
        tint pose sight  lag
    """,
    bool="driven bumped reached immortal watched due",
)
"""One entity. `id` is 0 in a free row. `half_*` is the box at its feet, which meets tiles;
`box_*` is its hit box. `layer` is what it is, and `mask` is what stops it. `seeks` has the teams
that its orders go for, or with none, they go for players. If its behaviour runs elsewhere,
`runner` says where, and `due` that it is to be resumed. `tint` and `pose` are as in
`protocol/looks.py`. `lag` is as in `engine/lag.py`."""

SHOT = _columns(
    float64="x y vx vy radius damage push origin_x origin_y homing",
    int32="""
        id kind room side mask seeks ticks origin_tick source source_id damage_type status
        pierce bounces last_hit author turns_at  lag lag_origin
    """,
    int64="chain",
    float32="power cruise heading",
    int16="orbit",
    uint16="tint",
    int8="split grow trail age walls",
    bool="reported is_attack",
)
"""One projectile. It has flown straight since it was at `origin_*`. One that returns does so
once it has `turns_at` ticks left. `traits.py` explains the columns from `power` on. While its
`origin_tick` is `lag_origin`, it meets bodies where they were `lag` ticks ago."""

KEPT_TICKS = 32
PAST = _columns(float32="x y box_x box_y touch_damage", int32="id tick room")
"""One body on one tick: its feet, and the middle of its hit box."""

HIT = _columns(
    float64="amount push_x push_y dealt power",
    int64="chain",
    int32="target target_id source source_id damage_type status effect cause",
    bool="landed killed watched is_attack critical lingers",
)
"""One blow, from when it is queued until it has been applied. `cause` is one more than the
number of a projectile, or 0 for a touch, or less than 0 for one in `Hits.causes`.
`chain` has the triggers that have led to it."""


def untouched(columns: np.dtype[Any], count: int) -> Rows:
    """Zeros that take memory only as they are used, and give all of it back. After the first few,
    `np.zeros` would take such sizes from the heap, fill them, and leave the heap that much larger.
    """
    return np.frombuffer(mmap.mmap(-1, count * columns.itemsize, access=mmap.ACCESS_COPY), columns)


class Table:
    """Room for a fixed number of rows, so that a view of one row stays valid."""

    def __init__(self, columns: np.dtype[Any], capacity: int) -> None:
        self.rows = untouched(columns, capacity)
        self.count = 0
        # Through ctypes, Python reads and writes single fields many times faster than numpy does.
        self._row_type: Any = np.ctypeslib.as_ctypes_type(columns)
        self._view = (self._row_type * capacity).from_buffer(self.rows)
        self._zeros = self._row_type()

    @property
    def used(self) -> Rows:
        return self.rows[: self.count]

    @property
    def full(self) -> bool:
        return self.count == len(self.rows)

    def row(self, slot: int) -> Any:
        """A live view of one row, with an attribute for each column."""
        return self._view[slot]

    def take(self, slot: int) -> Any:
        """A copy of one row, which is left as zeros."""
        copy = self._row_type.from_buffer_copy(self._view[slot])
        self._view[slot] = self._zeros
        return copy

    def blank(self) -> Any:
        """A row of zeros that is in no table."""
        return self._row_type()

    def fill(self, slot: int, pattern: Any) -> Any:
        """As `row`, once it has been made a copy of another."""
        self._view[slot] = pattern
        return self._view[slot]

    def append(self) -> Any:
        """A new row of zeros, to be filled in."""
        self.count += 1
        self._view[self.count - 1] = self._zeros
        return self._view[self.count - 1]
