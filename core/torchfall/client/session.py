"""What a client knows from one `Welcome` on: the content, the lobby, and its view of a run."""

from collections import deque
from pathlib import Path

from msgspec.structs import replace

from torchfall.client.checks import check_catalog, check_message
from torchfall.client.downloads import Downloads
from torchfall.client.installed import InstalledAssets
from torchfall.client.own_attacks import OwnAttacks
from torchfall.client.prediction import Prediction
from torchfall.client.timeline import Timeline
from torchfall.client.view import RoomView, View, place_children
from torchfall.content.reports import ModReport
from torchfall.protocol import messages
from torchfall.protocol.catalog import AssetInfo, Catalog
from torchfall.protocol.controls import Controls
from torchfall.protocol.messages import Message

KEPT_NOTICES = 64


_decode = messages.Decoder(messages.FromServer, translatable=True)


def opened(message: Message) -> tuple[int, Message]:
    """The place that a message is for, and the message without its envelope."""
    if isinstance(message, messages.ForSeat):
        return message.place, _decode(message.message)
    return 0, message


class Session:
    """One seat's side of a stay on a server. `handle` applies each message to it.

    The `first` of a screen takes all messages, and passes on those for its further `seats`.
    """

    def __init__(
        self,
        welcome: messages.Welcome,
        cache: Path | None,
        first: "Session | None" = None,
        *,
        installed: InstalledAssets | None = None,
    ) -> None:
        if not first:
            check_catalog(welcome.catalog)
        self.you, self.name, self.motd = welcome.you, welcome.name, welcome.motd
        self.catalog: Catalog = welcome.catalog
        self.downloads: Downloads = (
            first.downloads if first else Downloads(self.catalog, cache, installed)
        )
        self.lobby: messages.Lobby | None = first.lobby if first else None
        self.seats: dict[int, Session] = first.seats if first else {0: self}
        """All of this screen, by place."""
        self.refusals: dict[int, str] = {}
        """By place: why a further seat has been refused or taken away."""
        self.summary: messages.Summary | None = None
        """How the last run ended, until someone has looked at it."""
        self.notices: deque[messages.Notice] = deque(maxlen=KEPT_NOTICES)
        self.snapshots = 0
        self.earnings: messages.Earnings | None = None
        self.records: messages.Records | None = None
        self.mods: list[ModReport] = []
        self.access: messages.Access | None = None
        self.standing = messages.Standing()
        self.prediction = Prediction()
        self.forget_run()

    def forget_run(self) -> None:
        self.view, self.timeline = View(self.catalog), Timeline(self.catalog)
        self.next_room: RoomView | None = None
        self.attacks = OwnAttacks()

    @property
    def seat(self) -> messages.Seat | None:
        return next((s for s in self.lobby.seats if s.id == self.you), None) if self.lobby else None

    @property
    def name_in_the_run(self) -> str:
        own = self.view.own.entity if self.view.own else 0
        return next((each.name for each in self.view.party if each.entity == own), "")

    def handle(self, message: Message, now: float) -> tuple[int, Message]:
        """Returns the place that it was for, and the message without its envelope."""
        place, message = opened(message)
        if seat := self.seats.get(place):
            seat._apply(message, now)
        return place, message

    def _apply(self, message: Message, now: float) -> None:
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
            case messages.Access():
                self.access = message
            case messages.Standing():
                self.standing = message
            case messages.Dismissed():
                self.forget_run()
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
                for each in self.seats.values():
                    each.lobby = message
            case messages.Summary():
                self.summary = message
                self.forget_run()
            case messages.Seated():
                welcome = messages.Welcome(message.you, self.catalog, self.name, self.motd)
                self.seats[message.place] = Session(welcome, None, self)
            case messages.Unseated():
                self.seats.pop(message.place, None)
                self.refusals |= {message.place: message.reason} if message.reason else {}
            case messages.SameRoom():
                other = self.seats.get(message.place)
                if not (other and (room := other.next_room or other.view.room)):
                    raise messages.Malformed("a room that was never sent")
                self._take_room(room)

    def _take_catalog(self, catalog: Catalog) -> None:
        check_catalog(catalog, self.catalog)
        for each in self.seats.values():
            each.catalog = each.view.catalog = catalog
            each.timeline.use(catalog)
        self.downloads.use(catalog)

    @property
    def looks(self) -> tuple[int, bool]:
        """Changes whenever there is other art to draw with."""
        return self.catalog.edition, self.downloads.has_art

    def asset(self, info: AssetInfo) -> bytes | None:
        """None until it has arrived."""
        return path.read_bytes() if (path := self.downloads.found(info)) else None

    def _take_room(self, room: RoomView) -> None:
        """A new room is held back until its keyframe comes, so it is never seen empty."""
        if self.view.room and room.serial == self.view.room.serial and not self.next_room:
            self.view.room = room
        else:
            self.next_room = room

    def _take_snapshot(self, snapshot: messages.Snapshot, now: float) -> None:
        view, timeline = self.view, self.timeline
        if self.next_room and snapshot.baseline == 0 and snapshot.room == self.next_room.serial:
            view.room, self.next_room = self.next_room, None
            timeline.enter(snapshot.room)
        if view.room and (own := timeline.accept(snapshot, now)):
            self.snapshots += snapshot.tick != view.tick
            view.tick, view.own = timeline.tick, own
            self.prediction.correct(own, view.room)
            for each in self.seats.values():
                each._choose_frame()
            if self.prediction.confirmed.seen:
                self.attacks.correct(
                    view, self.prediction.unconfirmed, self.prediction.confirmed.slot
                )

    def advance(self, controls: Controls, tick: float | None) -> None:
        """By one input. With the `tick` at which the room is drawn, attacks are foreseen too."""
        view, prediction, shots = self.view, self.prediction, self.attacks.shots
        if tick is None or not view.room:
            prediction.advance(controls)
            return
        seen, ahead = self.timeline.seen_at(tick)
        prediction.advance(replace(controls, seen=seen, shots_ahead=ahead))
        self.attacks.advance(view, prediction.sent, controls, prediction.place)
        if self.attacks.is_attacking(prediction.sent):
            prediction.tell_place()
        if shots.all:
            points = self.timeline.smooth_points(actors := view.frame.actors, tick)
            shots.fly(view, prediction.sent, tick, place_children(actors, points))

    def _choose_frame(self) -> None:
        """Its own, or that of the seat which is sent their room. That one may just have left it."""
        view, timeline = self.view, self.timeline
        other = self.seats.get(view.own.sees_with) if view.own else None
        is_shared = other is not None and other.timeline.room == timeline.room
        timeline.source = other.timeline if other and is_shared else timeline
        if len(timeline.source.frame.actors) or not other:
            view.frame = timeline.source.frame
