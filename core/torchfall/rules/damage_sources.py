"""Damage by source: what each of a player's weapons, relics and the like has dealt in this run."""

from typing import Annotated

from torchfall.engine.entity_state import Figure
from torchfall.engine.hits import cause_of
from torchfall.engine.marks import SAVED
from torchfall.engine.state import MechanicState, World
from torchfall.kernels.hits import sums_by_cause
from torchfall.kernels.tables import Rows

MOST_SOURCES = 512


class DamageSources(MechanicState):
    """By the id of a hit's `cause`, or for a burn or the like, of its status effect."""

    damage_by_source: Annotated[dict[str, Figure], SAVED] = {}


def on_hits_applied(world: World, hits: Rows) -> None:
    for slot, cause, amount in sums_by_cause(world.bodies.used, hits).tolist():
        player = world.population.by_slot[int(slot)]
        id, lingering = cause_of(world, int(cause), player)
        sums, name = DamageSources.of(player).damage_by_source, lingering or id
        if name in sums or len(sums) < MOST_SOURCES:
            sums[name] = sums.get(name, 0) + amount
