"""Records each run as a client was sent it. Chat and the server's other lines are left out."""

import logging

from torchfall.client.session import Session
from torchfall.protocol import messages
from torchfall.protocol.messages import Message, encode
from torchfall.protocol.snapshots import matrices_of
from torchfall.replays.folder import MOST_FILE_BYTES, ReplayFolder
from torchfall.replays.format import Ending, Outcome, Track
from torchfall.replays.keyframes import keyframe
from torchfall.replays.playback import HELD
from torchfall.replays.writer import ReplayWriter

log = logging.getLogger(__name__)


def _track(place: int, session: Session) -> Track:
    return Track(0, place, session.name_in_the_run)


def _keyframe(place: int, session: Session) -> list[bytes]:
    view = session.view
    assert view.room and view.kit
    frames = [(tick, matrices_of(frame), own) for tick, frame, own in session.timeline.baselines()]
    room = view.room.serial, encode(view.room.data)
    others = map(encode, (view.kit, view.minimap, view.relics, view.menu))
    return keyframe(place, room, frames, view.party, view.windows, others)


def _plays(session: Session) -> bool:
    """A spectator records nothing."""
    return session.view.complete and bool(session.view.own and session.view.own.entity)


def _is_shown(session: Session) -> bool:
    return session.view.complete and bool(session.name_in_the_run)


def _is_settled(session: Session) -> bool:
    """Whether its view is all that it has, so that a keyframe of that loses nothing."""
    view, timeline = session.view, session.timeline
    is_whole = _is_shown(session) and timeline.acknowledged == timeline.tick
    return not session.next_room and (is_whole or not view.room)


class ClientRecorder:
    """`hear` is a client's `listener`. `writer` is that of the present run, or else the last."""

    def __init__(self, folder: ReplayFolder) -> None:
        self._folder = folder
        self.writer: ReplayWriter | None = None
        self.is_recording = self._has_failed = False
        self._session: Session | None = None
        self._whole_ticks: dict[int, int] = {}

    def _start(self, session: Session) -> None:
        mode = session.catalog.modes[session.lobby.mode].name if session.lobby else ""
        try:
            file = self._folder.new_file()
        except OSError as error:
            log.warning("No replay is recorded in %s: %s", self._folder.recent, error.strerror)
            self._has_failed = True
            return
        self.writer = ReplayWriter(
            file, mode, lambda asset: (self._session or session).asset(asset), MOST_FILE_BYTES
        )
        self.is_recording = True

    def _is_news(self, place: int, seat: Session | None, message: Message) -> bool:
        """A world that stands still is sent again and again."""
        if isinstance(message, messages.Notice):
            return message.style == "banner"
        if isinstance(message, messages.Snapshot) and seat:
            before = self._whole_ticks.get(place)
            self._whole_ticks[place] = seat.timeline.acknowledged
            return not message.baseline or message.tick != before
        return isinstance(message, HELD)

    def hear(self, session: Session, place: int, message: Message, data: bytes) -> None:
        """`data` is the `message` as it came, for the seat at `place`."""
        if isinstance(message, messages.Summary):
            outcome: Outcome = "won" if message.won else "lost"
            self.finish("unfinished" if message.unfinished else outcome, message.kills)
        seats = session.seats
        if not (self.is_recording or self._has_failed) and _plays(session):
            self._start(session)
        if not (self.is_recording and (writer := self.writer)):
            return
        tick = max(each.view.tick for each in seats.values())
        if session is self._session:
            writer.tick = max(writer.tick, tick)
            if self._is_news(place, seats.get(place), message):
                writer.add(0, data)
        if (writer.is_due or session is not self._session) and isinstance(
            message, messages.Snapshot
        ):
            self._begin_stretch(writer, session, tick)
        if session is self._session and (
            writer.wants_a_look or isinstance(message, messages.Party)
        ):
            self._look(writer, session)

    def _begin_stretch(self, writer: ReplayWriter, session: Session, tick: int) -> None:
        shown = {place: each for place, each in session.seats.items() if _is_shown(each)}
        if shown and all(map(_is_settled, session.seats.values())):
            keyframes = {_track(*each): _keyframe(*each) for each in shown.items()}
            for place in session.seats.keys() - shown.keys() - {0}:
                keyframes[next(iter(keyframes))].append(encode(messages.Seated(place, 0)))
            writer.tick = max(writer.tick, tick)
            writer.begin(keyframes, follows_on=session is self._session)
            self._session = session

    def _look(self, writer: ReplayWriter, session: Session) -> None:
        shown = {place: each for place, each in session.seats.items() if _is_shown(each)}
        views, sounds = [each.view for each in shown.values()], list[int]()
        for view in views:
            assert view.room and view.kit
            sounds += view.room.data.music, view.room.data.music_layer, view.kit.music
            sounds += (node.sound for nodes in view.windows.values() for node in nodes)
        for each in shown.items():
            writer.add_track(_track(*each))
        writer.use(session.catalog)
        writer.look((view.frame for view in views), session.view.party, sounds)

    def finish(self, outcome: Outcome = "unfinished", kills: int = 0) -> None:
        if self.is_recording and self.writer:
            self.writer.close(Ending(self.writer.tick, outcome, kills), self._folder.prune)
        self.is_recording, self._session = False, None
