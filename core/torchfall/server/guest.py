"""One connected client, as the server knows it."""

from collections import deque
from dataclasses import dataclass, field

from torchfall import api
from torchfall.content.assets import Asset
from torchfall.content.reports import ModReport
from torchfall.net.rates import Allowance
from torchfall.net.transport import Link
from torchfall.protocol.messages import AssetPiece, Message, Notice, encode
from torchfall.server.feed import Subscriber
from torchfall.server.input_queue import InputQueue
from torchfall.text import shortened

PIECE_BYTES = 32_768
UPLOAD_BACKLOG = 262_144
CHAT_LINES, ACTIONS, INQUIRIES = (8, 1), (30, 20), (4, 0.5)  # at once, and each second


@dataclass(eq=False)
class Guest:
    id: int
    link: Link
    key: str
    name: str
    hero: api.HeroClass
    admin: bool
    active_at: float
    ready: bool = False
    idle: bool = False
    chat: Allowance = field(default_factory=lambda: Allowance(*CHAT_LINES))
    inputs: InputQueue = field(default_factory=InputQueue)
    subscriber: Subscriber | None = None
    """Set while the guest has a character in a run."""
    uploads: deque[tuple[Asset, int]] = field(default_factory=deque)
    actions: Allowance = field(default_factory=lambda: Allowance(*ACTIONS))
    mods_told: list[ModReport] = field(default_factory=list)
    unlocks: set[str] = field(default_factory=set)
    inquiries: Allowance = field(default_factory=lambda: Allowance(*INQUIRIES))
    requested: set[str] = field(default_factory=set)

    def send(self, message: Message) -> None:
        self.link.send(encode(message))

    def tell(self, text: str) -> None:
        self.send(Notice("line", shortened(text)))

    def request(self, asset: Asset) -> None:
        """Each asset is sent to a client once, however often it asks."""
        if asset.digest not in self.requested:
            self.requested.add(asset.digest)
            self.uploads.extend((asset, at) for at in range(0, len(asset.data) or 1, PIECE_BYTES))

    def upload(self) -> None:
        while self.uploads and self.link.backlog < UPLOAD_BACKLOG:
            asset, start = self.uploads.popleft()
            self.send(AssetPiece(asset.digest, asset.data[start : start + PIECE_BYTES]))
