"""Adds to and removes from the list of indexes in the settings."""

from torchfall.errors import Mistake
from torchfall.sharing.places import place_of
from torchfall.translatable import tr
from torchfall_launcher.user.settings import MOST_INDEXES


def with_index(indexes: tuple[str, ...], typed: str) -> tuple[str, ...]:
    more = tuple(dict.fromkeys((*indexes, place_of(typed))))
    if len(more) > MOST_INDEXES:
        raise Mistake(tr("there may be {count} indexes: remove one first", count=MOST_INDEXES))
    return more


def without_index(indexes: tuple[str, ...], typed: str) -> tuple[str, ...]:
    place = typed if typed in indexes else place_of(typed)
    if place not in indexes:
        raise Mistake(tr("{place} is not among your indexes", place=place))
    return tuple(each for each in indexes if each != place)
