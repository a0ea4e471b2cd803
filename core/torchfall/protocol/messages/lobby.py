"""What a server sends of itself, its content and its lobby."""

from typing import Annotated, Literal

from msgspec import Meta

from torchfall.content.reports import ModReport
from torchfall.protocol.catalog import Amount, Catalog, Digest, Number, Text
from torchfall.protocol.messages.base import (
    MOST_CONDITIONS,
    Count,
    Message,
    Part,
    PartySized,
    Seed,
    Token,
)
from torchfall.protocol.messages.builds import Card
from torchfall.protocol.messages.files import MOST_CATALOG_BYTES


class Status(Message, frozen=True):
    protocol: int
    version: Text
    name: Text
    players: Count
    max_players: Count
    locked: bool
    floor: Count
    """0 in the lobby."""
    mode: Text
    mods: Annotated[list[Text], Meta(max_length=64)]
    uptime_seconds: Count
    tick_microseconds: Count
    ticks_per_second: Amount


class Challenge(Message, frozen=True):
    challenge: Token
    locked: bool


class Offer(Message, frozen=True):
    """The server's half of the passcode exchange."""

    offer: Token


class Admitted(Message, frozen=True):
    """The client fetches the catalog as a file, and until then keeps what else it is sent."""

    you: Count
    catalog: Digest
    catalog_bytes: Annotated[int, Meta(ge=1, le=MOST_CATALOG_BYTES)]
    name: Text
    motd: Text


class Welcome(Message, frozen=True):
    """What a session begins with: `Admitted`, once its catalog is here. It is never sent."""

    you: Count
    catalog: Catalog
    name: Text
    motd: Text


class ModStates(Message, frozen=True):
    """For the player who hosts."""

    reports: Annotated[list[ModReport], Meta(max_length=256)]


class Menu(Message, frozen=True):
    """With no options, none is open."""

    serial: Count = 0
    title: Text = ""
    text: Text = ""
    options: Annotated[list[tuple[Text, Number, Text]], Meta(max_length=128)] = []
    """Each with its icon and its note."""
    cards: Annotated[list[Card], Meta(max_length=4)] = []
    """The first options are shown as these."""


class Answer(Message, frozen=True):
    """To a `Say` from `torchfall admin`, which gets no `Welcome` and takes no seat."""

    done: bool
    lines: list[Text]


class Seat(Part, frozen=True):
    id: Count
    name: Text
    hero: Number
    ready: bool
    admin: bool
    idle: bool
    playing: bool
    spectates: bool = False
    muted: bool = False


class Vote(Part, frozen=True):
    question: Text
    yes: Count
    no: Count
    needed: Count
    seconds: Count


class Lobby(Message, frozen=True):
    seats: Annotated[list[Seat], PartySized]
    owner: Count
    mode: Number
    seed: Seed | None
    running: bool
    paused: bool
    max_players: Count
    countdown: Count
    """Seconds until an automatic start, or until a resumed fight goes on; 0 if none is coming."""
    difficulty: Text = ""
    saved: Text = ""
    """What there is to resume, if anything."""
    waits_for: Literal["", "mode", "entities"] = ""
    """Whether the run is paused until its mode is defined again."""
    conditions: Annotated[list[Number], Meta(max_length=MOST_CONDITIONS)] = []
    vote: Vote | None = None
    has_votes: bool = False
    max_spectators: Count = 0
