"""Weakness: one type of damage hurts a kind of actor more, and another hurts it less."""

from typing import Annotated

from torchfall.engine.marks import DERIVED
from torchfall.engine.state import MechanicState, World
from torchfall.kernels.tables import Rows
from torchfall.protocol.cues import HitStrength

OPTIONAL = True
WEAK_FACTOR, RESISTED_FACTOR = 1.75, 0.5


class Weaknesses(MechanicState):
    """By a thing's number and a type of damage: the factor, and how such a hit is shown."""

    table: Annotated[dict[tuple[int, str], tuple[float, int]], DERIVED] = {}


def on_content(world: World) -> None:
    table = Weaknesses.of(world).table = {}
    for kind, thing in enumerate(world.registry["things"].by_number):
        table[kind, getattr(thing, "resists", "")] = RESISTED_FACTOR, HitStrength.RESISTED
        table[kind, getattr(thing, "weak_to", "")] = WEAK_FACTOR, HitStrength.WEAK


def on_hits(world: World, hits: Rows) -> None:
    table, types = Weaknesses.of(world).table, world.hits.types
    pairs = world.bodies.rows["kind"][hits["target"]] * len(types) + hits["damage_type"]
    for pair in set(pairs.tolist()):
        kind, damage_type = divmod(pair, len(types))
        if found := table.get((kind, types[damage_type])):
            hits["dealt"][chosen := pairs == pair] *= found[0]
            hits["effect"][chosen] = found[1]
