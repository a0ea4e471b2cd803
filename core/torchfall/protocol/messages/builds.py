"""What a server sends of builds: cards, and a player's build page."""

from typing import Annotated

from msgspec import Meta

from torchfall.protocol.catalog import Lines, Number, Text
from torchfall.protocol.controls import SLOT_COUNT
from torchfall.protocol.messages.base import Count, Message, Part

MOST_LISTED, MOST_SOURCES, MOST_MOTES = 512, 8, 12


class Card(Part, frozen=True):
    """A relic, a synergy, a branch or gear, with what it does for one player."""

    name: Text
    icon: Number
    thing: Number
    count: Count
    """How many copies the player has."""
    lines: Lines


class StatRow(Part, frozen=True):
    """A stat, with what it means and where its value comes from."""

    name: Text
    value: Text
    lines: Lines


class Build(Message, frozen=True):
    """Answers `AskBuild`."""

    player: Count
    slots: Annotated[list[Card | None], Meta(min_length=SLOT_COUNT, max_length=SLOT_COUNT)]
    held: Annotated[list[Card], Meta(max_length=MOST_LISTED)]
    stats: Annotated[list[StatRow], Meta(max_length=MOST_LISTED)]


class Relics(Message, frozen=True):
    """The player's own relics, each with its count, and its synergies. Sent when they change."""

    relics: Annotated[list[tuple[Number, Count]], Meta(max_length=MOST_LISTED)] = []
    synergies: Annotated[list[Number], Meta(max_length=MOST_LISTED)] = []
