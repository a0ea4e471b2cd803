"""The two ways in which an achievement is counted: deeds that add up, and a best of one run."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from torchfall.api import Achievement, Entity, Event, Game, HeroClass, Player

EMBERS = 10
SMALL_WORDS = {"a", "and", "for", "is", "the"}


def _title(id: str) -> str:
    first, *rest = id.split("_")
    return " ".join([first.title(), *(w if w in SMALL_WORDS else w.title() for w in rest)])


def player_of(entity: Entity | None) -> list[Player]:
    """A list of the entity, if it is a player."""
    return [cast(Player, entity)] if entity and isinstance(entity.definition, HeroClass) else []


def deed(
    id: str,
    description: str,
    event: type[Event],
    doers: Callable[[Game, Any], Iterable[Player]],
    **fields: Any,
) -> Achievement:
    """Each such event advances it by one, for the players whom `doers` names."""

    def count(game: Game, heard: Event) -> None:
        for player in doers(game, heard):
            player.advance(f"base:{id}")

    fields.setdefault("embers", EMBERS)
    fields.setdefault("name", _title(id))
    fields["on"] = {**fields.get("on", {}), event: count}
    return Achievement(id, description=description, mode="crawl", **fields)


def best(
    id: str, description: str, goal: int, measure: Callable[[Player], int], **fields: Any
) -> Achievement:
    """It stands at the most that `measure` has given for a player in one run."""

    def look(game: Game) -> None:
        for player in game.players:
            if (more := min(measure(player), goal) - player.progress(f"base:{id}")) > 0:
                player.advance(f"base:{id}", more)

    fields.setdefault("embers", EMBERS)
    fields.setdefault("name", _title(id))
    return Achievement(
        id,
        description=description,
        goal=goal,
        in_one_run=True,
        each_second=look,
        mode="crawl",
        **fields,
    )


def all_of(id: str, description: str, needs: Iterable[Achievement], **fields: Any) -> Achievement:
    ids = tuple(each.id for each in needs)
    return Achievement(id, description=description, needs=ids, mode="crawl", **fields)
