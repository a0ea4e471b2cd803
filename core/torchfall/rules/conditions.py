"""Conditions: the ways in which a party has made its run harder. One with no definition is kept."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from torchfall import api
from torchfall.engine.marks import DERIVED, SAVED
from torchfall.engine.run_handlers import call_each_second, listen
from torchfall.engine.state import Entity, Influence, MechanicState, Player, World


class Conditions(MechanicState):
    """A world's."""

    conditions: Annotated[list[str], SAVED] = []
    active: Annotated[list[Any], DERIVED] = []
    listening: Annotated[list[Any], DERIVED] = []


def conditions_of(world: World) -> list[api.RunCondition]:
    return Conditions.of(world).active


def choose(world: World, ids: Iterable[str]) -> None:
    """For a new run, before its players. An id may lack its namespace."""
    chosen = {world.registry.find(api.RunCondition, id).id for id in ids}
    Conditions.of(world).conditions = sorted(chosen)
    on_content(world)


def ember_factor(world: World) -> float:
    return 1 + sum(each.embers for each in conditions_of(world)) / 100


def on_content(world: World) -> None:
    state, offered = (
        Conditions.of(world),
        world.registry.offered(api.RunCondition, world.current_mode),
    )
    state.active = [each for each in offered if each.id in state.conditions]
    state.listening = listen(world, state.listening, state.active)


def on_tick(world: World) -> None:
    call_each_second(world, Conditions.of(world).active)


def on_influences(entity: Entity) -> Iterator[Influence]:
    for each in conditions_of(entity.world) if isinstance(entity, Player) else ():
        yield Influence(each, each.stats, listens=False)
