"""A client's `Connection`, and the `Seat` of each player on it. Characters belong to the `Run`."""

from __future__ import annotations

from dataclasses import dataclass, field

from torchfall import api
from torchfall.content.reports import ModReport
from torchfall.net.rates import TokenBucket
from torchfall.net.transport import Link
from torchfall.protocol.messages import Access, Message, Notice, Standing, encode
from torchfall.server.feed import Subscriber
from torchfall.server.input_queue import InputQueue
from torchfall.server.seat_link import SeatLink
from torchfall.server.served_content import CatalogFile
from torchfall.server.spectators import Spectator
from torchfall.server.uploads import Uploads
from torchfall.text import shortened

CHAT_LINES, ACTIONS, RECORD_REQUESTS = (8, 1), (30, 20), (4, 0.5)  # at once, and each second
ANSWERS, SITS = (30, 20), (12, 0.5)


@dataclass(eq=False)
class Connection:
    """One admitted client: its link, its key, its rate limits and its uploads."""

    link: Link
    key: str
    admin: bool
    challenge: bytes = b""
    """What the keys of its further seats sign."""
    seats: list[Seat] = field(default_factory=list)
    """The first is that of the one who has dialled, and stays until the connection is removed."""
    sits: TokenBucket = field(default_factory=lambda: TokenBucket(*SITS))
    chat: TokenBucket = field(default_factory=lambda: TokenBucket(*CHAT_LINES))
    record_requests: TokenBucket = field(default_factory=lambda: TokenBucket(*RECORD_REQUESTS))
    uploads: Uploads = field(default_factory=Uploads)
    catalog: CatalogFile | None = None
    """The one that it has been told to fetch."""
    standing_sent: Standing = field(default_factory=Standing)
    access_sent: Access | None = None
    is_warned: bool = False
    """That it is idle."""
    lobby_sent: bytes = b""
    lobby_sent_at: int = -1
    mod_reports_sent: list[ModReport] = field(default_factory=list)

    def send(self, message: Message) -> None:
        self.link.send(encode(message))

    def seat_at(self, place: int) -> Seat | None:
        return next((each for each in self.seats if each.link.place == place), None)

    def tell(self, text: str) -> None:
        self.send(Notice("line", shortened(text)))


@dataclass(eq=False)
class Seat:
    """One player's place in the lobby: their name, class and inputs, and their character if any."""

    id: int
    connection: Connection
    name: str
    hero: api.HeroClass
    active_at: float
    key: str
    """What its character, its records and its earnings are filed under."""
    link: SeatLink
    ready: bool = False
    idle: bool = False
    spectates: bool = False
    spectator: Spectator | None = None
    """Set while it is shown a run."""
    unlocks: set[str] = field(default_factory=set)
    keys_down: set[str] = field(default_factory=set)
    """The ids of the actions that it has pressed, and not yet let go."""
    inputs: InputQueue = field(default_factory=InputQueue)
    subscriber: Subscriber | None = None
    """Set while it has a character in a run, which is `subscriber.player`."""
    actions: TokenBucket = field(default_factory=lambda: TokenBucket(*ACTIONS))
    answers: TokenBucket = field(default_factory=lambda: TokenBucket(*ANSWERS))

    def send(self, message: Message) -> None:
        self.link.send(encode(message))
