"""What a client knows from one `Welcome` on: the content, the lobby, and its view of a run."""

from collections import deque
from pathlib import Path

from torchfall.client.checks import check_catalog, check_message
from torchfall.client.downloads import Downloads
from torchfall.client.prediction import Prediction
from torchfall.client.timeline import Timeline
from torchfall.client.view import RoomView, View
from torchfall.content.reports import ModReport
from torchfall.protocol import messages
from torchfall.protocol.catalog import AssetInfo, Catalog
from torchfall.protocol.messages import Message

KEPT_NOTICES = 64


class Session:
    """The client's side of one stay on a server. `handle` applies each message to it."""

    def __init__(self, welcome: messages.Welcome, cache: Path | None) -> None:
        check_catalog(welcome.catalog)
        self.you, self.name, self.motd = welcome.you, welcome.name, welcome.motd
        self.catalog: Catalog = welcome.catalog
        self.downloads = Downloads(self.catalog, cache)
        self.lobby: messages.Lobby | None = None
        self.summary: messages.Summary | None = None
        """How the last run ended, until someone has looked at it."""
        self.notices: deque[messages.Notice] = deque(maxlen=KEPT_NOTICES)
        self.snapshots = 0
        self.earnings: messages.Earnings | None = None
        self.records: messages.Records | None = None
        self.mods: list[ModReport] = []
        self.view = View(self.catalog)
        self.timeline = Timeline(self.catalog)
        self.prediction = Prediction()
        self._next_room: RoomView | None = None

    @property
    def seat(self) -> messages.Seat | None:
        return next((s for s in self.lobby.seats if s.id == self.you), None) if self.lobby else None

    def handle(self, message: Message, now: float) -> None:
        check_message(message, self.catalog)
        match message:
            case messages.Snapshot() if message.edition <= self.catalog.edition:
                self._take_snapshot(message, now)
            case messages.RoomData():
                self._take_room(RoomView(message, self.catalog))
            case messages.Kit():
                self.view.kit = message
            case messages.WindowPatch():
                self.view.patch_window(message)
            case messages.Relics():
                self.view.relics = message
            case messages.Build():
                self.view.build = message
            case messages.Minimap():
                self.view.minimap = message
            case messages.Party():
                self.view.patch_party(message)
            case messages.Notice():
                self.notices.append(message)
            case messages.AssetPiece():
                self.downloads.add(message)
            case messages.Revision():
                self._take_catalog(message.applied_to(self.catalog))
            case messages.Menu():
                self.view.menu = message
            case messages.Earnings():
                self.earnings = message
            case messages.Records():
                self.records = message
            case messages.ModStates():
                self.mods = message.reports
            case messages.Lobby():
                self.lobby = message
            case messages.Summary():
                self._next_room = None
                self.summary = message
                self.view, self.timeline = View(self.catalog), Timeline(self.catalog)

    def _take_catalog(self, catalog: Catalog) -> None:
        check_catalog(catalog, self.catalog)
        self.catalog = self.view.catalog = catalog
        self.timeline.use(catalog)
        self.downloads.use(catalog)

    @property
    def looks(self) -> tuple[int, bool]:
        """Changes whenever there is other art to draw with."""
        return self.catalog.edition, self.downloads.done

    def asset(self, info: AssetInfo) -> bytes | None:
        """None until it has arrived."""
        return path.read_bytes() if (path := self.downloads.found(info)) else None

    def _take_room(self, room: RoomView) -> None:
        """A new room is held back until its keyframe comes, so it is never seen empty."""
        if self.view.room and room.serial == self.view.room.serial and not self._next_room:
            self.view.room = room
        else:
            self._next_room = room

    def _take_snapshot(self, snapshot: messages.Snapshot, now: float) -> None:
        view, timeline = self.view, self.timeline
        if self._next_room and snapshot.baseline == 0 and snapshot.room == self._next_room.serial:
            view.room, self._next_room = self._next_room, None
            timeline.enter(snapshot.room)
        if view.room and (own := timeline.accept(snapshot, now)):
            self.snapshots += snapshot.tick != view.tick
            view.tick, view.frame, view.own = timeline.tick, timeline.frame, own
            self.prediction.correct(own, view.room)
