"""Energy: what gear costs to use. It refills with time, and with each melee hit on a foe."""

from collections.abc import Iterator
from typing import Annotated

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.engine.marks import DERIVED, SAVED
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, MechanicState, Player, World
from torchfall.engine.stats import stat
from torchfall.protocol.catalog import Amount, CardFact
from torchfall.translatable import tr

OPTIONAL = True
FOR_A_MELEE_HIT = 5


class Energy(MechanicState):
    """A player's energy."""

    energy: Annotated[Amount, SAVED] = 0
    full: float = 0
    """Its maximum, when that was last looked at."""
    refill: Annotated[float, DERIVED] = 0
    """For each tick."""


def set_energy(player: Player, amount: float) -> None:
    Energy.of(player).energy = min(max(number(amount, "energy"), 0), stat(player, "max_energy"))


def on_join(player: Player) -> None:
    set_energy(player, stat(player, "max_energy"))


def on_refresh(player: Player) -> None:
    """As its maximum changes, it keeps its share."""
    state, full = Energy.of(player), stat(player, "max_energy")
    state.refill = stat(player, "energy_refill") / TICKS_PER_SECOND
    if state.full != full:
        set_energy(player, state.energy * (full / (state.full or full)))
        state.full = full


def on_inputs_done(world: World) -> None:
    for player in world.players:
        state = Energy.of(player)
        if state.energy < state.full and player.row.layer:
            state.energy = min(state.energy + state.refill, state.full)


def cost_of(player: Player, gear: api.Gear) -> float:
    """A weapon that has been made quicker costs no more in a second."""
    quicker = max(1, stat(player, "attack_speed")) if isinstance(gear, api.Weapon) else 1
    return min(
        gear.energy * stat(player, "energy_cost") / quicker,
        max(gear.energy, stat(player, "max_energy")),
    )


def on_may_use(player: Player, gear: api.Gear) -> bool:
    return not gear.energy or Energy.of(player).energy >= cost_of(player, gear)


def on_use(player: Player, gear: api.Gear) -> None:
    set_energy(player, Energy.of(player).energy - cost_of(player, gear))


def on_restored(entity: Entity) -> None:
    """What was saved is an amount, and not a share of the maximum as it was before."""
    if Energy in entity.states:
        Energy.of(entity).full = 0


def on_melee_hit(player: Player, target: Entity) -> None:
    if player.world.teams.are_hostile(player.row.team, target.row.team):
        set_energy(player, Energy.of(player).energy + FOR_A_MELEE_HIT)


def on_describe(thing: api.Thing) -> Iterator[CardFact]:
    if isinstance(thing, api.HeroClass):
        yield CardFact(tr("Energy"), thing.energy, f"{thing.energy:g}", "#3595dc")
    elif isinstance(thing, api.Gear) and thing.energy:
        yield CardFact(tr("Cost"), thing.energy, tr("{energy} energy", energy=f"{thing.energy:g}"))
