"""Energy: what gear costs to use. It refills with time, and with each melee hit on a foe."""

import math
from collections.abc import Iterator
from typing import Annotated

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.engine.influences import influences_of
from torchfall.engine.marks import SAVED
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, MechanicState, Player
from torchfall.protocol.catalog import Amount, CardFact

OPTIONAL = True
FOR_A_MELEE_HIT = 5


class Energy(MechanicState):
    """A player's energy."""

    energy: Annotated[Amount, SAVED] = 0
    full: float = 0
    """Its class's, when that was last looked at."""


def set_energy(player: Player, amount: float) -> None:
    Energy.of(player).energy = min(max(number(amount, "energy"), 0), player.hero.energy)


def on_join(player: Player) -> None:
    set_energy(player, player.hero.energy)


def on_refresh(player: Player) -> None:
    """With another class, it keeps its share."""
    state, full = Energy.of(player), player.hero.energy
    if state.full != full:
        set_energy(player, state.energy * (full / (state.full or full)))
        state.full = full


def on_inputs_done(player: Player) -> None:
    if (energy := Energy.of(player).energy) < player.hero.energy:
        factor = math.prod(getattr(each, "energy_factor", 1) for each in influences_of(player))
        set_energy(player, energy + player.hero.energy_refill * factor / TICKS_PER_SECOND)


def on_may_use(player: Player, gear: api.Gear) -> bool:
    return Energy.of(player).energy >= gear.energy


def on_use(player: Player, gear: api.Gear) -> None:
    set_energy(player, Energy.of(player).energy - gear.energy)


def on_melee_hit(player: Player, target: Entity) -> None:
    if player.world.teams.are_hostile(player.row.team, target.row.team):
        set_energy(player, Energy.of(player).energy + FOR_A_MELEE_HIT)


def on_describe(thing: api.Thing) -> Iterator[CardFact]:
    if isinstance(thing, api.HeroClass):
        yield CardFact("Energy", thing.energy, f"{thing.energy:g}", "#3595dc")
    elif isinstance(thing, api.Gear) and thing.energy:
        yield CardFact("Cost", thing.energy, f"{thing.energy:g} energy")
