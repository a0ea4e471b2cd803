"""Synergies: what a player has for holding certain relics and gear together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from torchfall import api
from torchfall.engine.marks import DERIVED
from torchfall.engine.state import Entity, Influence, MechanicState, Player
from torchfall.rules.relics import relics_of
from torchfall.rules.slots import carried
from torchfall.translatable import tr

OPTIONAL = True


class Synergies(MechanicState):
    """The ids of those that a player has."""

    formed: Annotated[list[str], DERIVED] = []


def things_of(player: Player) -> list[api.Thing]:
    return [*filter(None, carried(player)), *(relic for relic, _ in relics_of(player))]


def missing_for(synergies: Sequence[api.Synergy], things: Sequence[api.Thing]) -> list[int]:
    """For each, how many more things it needs."""
    by_id = {thing.id: thing for thing in things}
    tags = Counter(tag for thing in by_id.values() for tag in set(thing.tags))
    return [
        sum(id not in by_id for id in each.needs)
        + sum(max(0, count - tags[tag]) for tag, count in each.needs_tags.items())
        for each in synergies
    ]


def synergies_of(entity: Entity) -> list[api.Synergy]:
    known = entity.world.registry["synergies"]
    ids = Synergies.of(entity).formed if Synergies in entity.states else ()
    return [known[id] for id in ids if id in known]


def _look(player: Player) -> list[api.Synergy]:
    """Returns those that are new."""
    every, state = player.world.registry.all(api.Synergy), Synergies.of(player)
    lacks = missing_for(every, things_of(player))
    now = [each for each, lack in zip(every, lacks, strict=True) if not lack]
    before, state.formed = state.formed, [each.id for each in now]
    return [each for each in now if each.id not in before]


def on_gear_changed(player: Player) -> None:
    for synergy in _look(player):
        player.notices.append(("banner", synergy.name, tr("A synergy has formed")))
        player.world.bus.emit(api.SynergyFormed(player, synergy.id))


def on_restored(entity: Entity) -> None:
    if isinstance(entity, Player):
        _look(entity)


def on_adopt(entity: Entity) -> None:
    on_restored(entity)


def on_influences(entity: Entity) -> Iterator[Influence]:
    return (Influence(each, each.stats) for each in synergies_of(entity))
