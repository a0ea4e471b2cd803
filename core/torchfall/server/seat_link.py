"""The way to one seat's client: its connection's link, and any replay that is being recorded."""

from collections.abc import Callable

from torchfall.net.transport import Link
from torchfall.protocol.messages import for_seat


class SeatLink:
    """Sends encoded messages to the seat at `place`. A bot's has no `link`, and only records."""

    def __init__(self, link: Link | None, place: int = 0) -> None:
        self.link, self.place = link, place
        self.record: Callable[[bytes], object] | None = None

    @property
    def backlog(self) -> int:
        return self.link.backlog if self.link else 0

    def send(self, message: bytes) -> None:
        message = for_seat(self.place, message)
        if self.link:
            self.link.send(message)
        if self.record:
            self.record(message)

    def send_datagram(self, message: bytes, *, is_news: bool) -> None:
        """A replay does without the repeats that are sent while the world stands still."""
        message = for_seat(self.place, message)
        if self.link:
            self.link.send_datagram(message)
        if self.record and is_news:
            self.record(message)
