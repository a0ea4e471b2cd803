"""Weakness: one type of damage hurts a kind of actor more, and another hurts it less."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from torchfall.engine.marks import DERIVED
from torchfall.engine.state import MechanicState, World
from torchfall.kernels.hits import scale_hits
from torchfall.kernels.tables import NOBODY, Rows
from torchfall.protocol.cues import HitStrength

OPTIONAL = True
WEAK_FACTOR, RESISTED_FACTOR = 1.5, 0.5
_EFFECTS = np.array([(WEAK_FACTOR, HitStrength.WEAK), (RESISTED_FACTOR, HitStrength.RESISTED)])


class Weaknesses(MechanicState):
    """By a thing's number, the numbers of the types of damage that it is weak to and resists."""

    table: Annotated[Any, DERIVED] = None
    types: Annotated[int, DERIVED] = 0
    """How many types of damage the run had named when that was made."""


def on_content(world: World) -> None:
    Weaknesses.of(world).table = None


def _table(world: World) -> NDArray[np.int32]:
    numbers = {name: number for number, name in enumerate(world.hits.types)}
    rows = [
        [numbers.get(getattr(thing, field, ""), NOBODY) for field in ("weak_to", "resists")]
        for thing in world.registry["things"].by_number
    ]
    return np.array(rows, np.int32)


def on_hits(world: World, hits: Rows) -> None:
    state = Weaknesses.of(world)
    if state.table is None or state.types != len(world.hits.types):
        state.table, state.types = _table(world), len(world.hits.types)
    scale_hits(world.bodies.used, hits, state.table, _EFFECTS)
