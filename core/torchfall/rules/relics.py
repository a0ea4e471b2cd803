"""Relics: what a player collects in no slot. One with no definition is kept, and does nothing."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.engine.marks import SAVED
from torchfall.engine.state import Entity, Influence, MechanicState, Player
from torchfall.rules.slots import HELD_DATA, note_change


class Relics(MechanicState):
    """How many copies a player has, by id, in the order in which it got them."""

    relics: Annotated[dict[str, Annotated[int, Meta(ge=1, le=LARGEST)]], SAVED] = {}


def _counts(entity: Entity) -> dict[str, int]:
    return Relics.of(entity).relics if Relics in entity.states else {}


def relics_of(entity: Entity) -> list[tuple[api.Relic, int]]:
    known = entity.world.registry["relics"]
    return [(known[id], count) for id, count in _counts(entity).items() if id in known]


def count_of(player: Player, relic: api.Relic) -> int:
    return _counts(player).get(relic.id, 0)


def give(player: Player, relic: api.Relic, count: int = 1) -> None:
    Relics.of(player).relics[relic.id] = min(count_of(player, relic) + count, LARGEST)
    note_change(player, gained=relic.id)


def take_away(player: Player, relic: api.Relic) -> bool:
    if had := count_of(player, relic):
        _counts(player)[relic.id] = had - 1
        if had == 1:
            del _counts(player)[relic.id]
            player.data.get(HELD_DATA, {}).pop(relic.id, None)
        note_change(player, lost=relic.id)
    return bool(had)


def on_influences(entity: Entity) -> Iterator[Influence]:
    for relic, count in relics_of(entity):
        yield Influence(relic, relic.stats, min(count, relic.most_copies))


def on_needed_ids(entity: Entity) -> Iterator[str]:
    yield from _counts(entity)


def on_dormant_ids(entity: Entity) -> Iterator[str]:
    return (id for id in _counts(entity) if id not in entity.world.registry["relics"])
