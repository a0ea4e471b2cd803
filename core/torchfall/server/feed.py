"""Keeps clients up to date with a run: their room, snapshots of it, and the slow parts of the HUD.

A frame is taken once for each watched room, and a change is encoded once for all who see the same
and share a baseline. A large party is sent snapshots less often, and takes turns.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.engine.menus import Menu
from torchfall.engine.state import Player, Room, World
from torchfall.kernels.packing import Matrix
from torchfall.net.transport import MAX_DATAGRAM
from torchfall.protocol import messages, own_state
from torchfall.protocol.messages import USUAL_PERIOD, encode
from torchfall.protocol.snapshots import NOTHING, Matrices, encode_change
from torchfall.server import observe
from torchfall.server.room_frame import NEAR_FRIENDS, RoomFrame
from torchfall.server.roster import Roster
from torchfall.server.seat_link import SeatLink
from torchfall.text import shortened

SMALL_PARTY = 12  # a larger one takes turns, or every second tick would have all the work
PARTY_PER_TICK = 32  # as many snapshots as this in one tick at most, up to the longest period
LONGEST_PERIOD = 4
HUD_TURNS, MAP_TURNS = 3, 15  # these are looked at with every so many snapshots
PARTY_TICKS = 6
KEPT_TICKS = 120
HEADER_BYTES = 50 + messages.ENVELOPE_BYTES  # the most that a snapshot takes around its data
VALUE_BYTES = 9  # and for one of its own values
MOST_PARTS = 12  # a larger change goes on the stream, which datagrams would otherwise starve
BUSY_BACKLOG = 16_384


class Sent(NamedTuple):
    """What a snapshot has told one client."""

    frame: Matrices
    own: own_state.Values


@dataclass(eq=False)
class Subscriber:
    """A seat's character, and what its client has been sent of the run so far."""

    link: SeatLink
    player: Player
    watched: Player
    """Whose room it is sent: its own player's while that lives."""
    alive_at: int = 0
    applied: int = 0
    baseline: int = 0
    """The newest frame that the client has, or will have before any change from it matters."""
    sent: dict[int, Sent] = field(default_factory=dict)
    """By tick, from the baseline on."""
    turns: int = 0
    parts: int = 1
    """How many the last change would have needed."""
    near: Matrix = field(default_factory=lambda: np.zeros(NEAR_FRIENDS, np.int32))
    stamp: tuple[object, ...] = (0,)
    menu: Menu | None = None
    health: float = 0
    lasting: object = None
    party: list[messages.Member] = field(default_factory=list)
    windows: dict[int, list[messages.Node]] = field(default_factory=dict)
    last_sent: dict[str, bytes] = field(default_factory=dict)
    room_data: bytes = b""
    sees_with: "Subscriber | None" = None
    """The seat at its screen that is sent their room for both."""
    mates: list["Subscriber"] = field(default_factory=list)
    """All at its screen, if that has several."""

    @property
    def viewer(self) -> int:
        """The id of the player whose own things it is shown."""
        return self.player.id

    def told_of_itself(self, own: messages.OwnState) -> messages.OwnState:
        return own

    def acknowledge(self, tick: int) -> None:
        if self.baseline < tick and self.baseline and tick in self.sent:
            self.baseline = tick

    def send_if_changed(self, subject: str, message: bytes) -> None:
        if self.last_sent.get(subject) != message:
            self.last_sent[subject] = message
            self.link.send(message)

    def send_room(self, room: Room) -> bool:
        """True if it is another room."""
        stamp = observe.room_stamp(room, self.player)
        moved = stamp[0] != self.stamp[0]
        if stamp != self.stamp:
            data, self.stamp = encode(observe.room_data(room, self.player)), stamp
            same = (messages.SameRoom(m.link.place) for m in self.mates if m.room_data == data)
            self.link.send(next(map(encode, same), data))
            self.room_data = data
        if moved:
            self.baseline = 0
            self.sent.clear()
        return moved

    def note_sent(self, tick: int, now: Sent) -> Sent:
        """While the world stands still a tick is sent again, and either copy may have arrived."""
        sent = self.sent
        while sent and (oldest := next(iter(sent))) < max(self.baseline, tick - KEPT_TICKS):
            del sent[oldest]
        if before := sent.get(tick):
            certain = [a if a == b else None for a, b in zip(before.own, now.own, strict=True)]
            sent[tick], now = Sent(before.frame, certain), Sent(before.frame, now.own)
        else:
            sent[tick] = now
        return now

    def send_hud(self, *, everything: bool) -> None:
        player, turn = self.player, self.turns + self.player.slot
        if everything or turn % HUD_TURNS == 0:
            self.send_if_changed("kit", encode(observe.kit(player)))
        if everything or turn % MAP_TURNS == 1:
            self.send_if_changed("minimap", encode(observe.minimap(player)))
        is_urgent = player.is_hud_stale or player.menu is not self.menu
        if everything or is_urgent or turn % HUD_TURNS == 0 or player.row.health < self.health:
            self.health, player.is_hud_stale = player.health, False
            self.patch_windows(observe.hud(player, self.watched.room))
        if self.lasting is not player.lasting:
            self.lasting = player.lasting
            self.send_if_changed("relics", encode(observe.relics(player)))
        if player.menu is not self.menu:
            self.menu = player.menu
            self.send_if_changed("menu", encode(observe.menu(player)))
        while player.notices:
            style, text, detail = player.notices.popleft()
            self.link.send(encode(messages.Notice(style, shortened(text), shortened(detail))))

    def patch_windows(self, new: dict[int, list[messages.Node]]) -> None:
        old, self.windows = self.windows, new
        for number in old.keys() - new.keys():
            self.link.send(encode(messages.WindowPatch(number, 0, [])))
        for number, nodes in new.items():
            if (before := old.get(number, [])) is not nodes and before != nodes:
                self.link.send(encode(messages.WindowPatch.between(number, before, nodes)))


def _share_frames(mates: list[Subscriber]) -> None:
    """Of one screen's seats in a room, the one that was there first is sent it for all."""
    leaders: list[Subscriber] = []
    for each in sorted(
        mates, key=lambda s: bool(s.sees_with) or s.stamp[0] != s.watched.room.serial
    ):
        room, team = each.watched.room, each.player.row.team
        here = (other for other in leaders if other.watched.room is room)
        fitting = (other for other in here if not room.fog or other.player.row.team == team)
        each.sees_with, each.mates = next(fitting, None), mates if len(mates) > 1 else []
        leaders += [] if each.sees_with else [each]


class Feed:
    """Sends each subscriber its turn's snapshot and news."""

    def __init__(self, world: World) -> None:
        self._world, self._roster = world, Roster()
        self._frames: dict[int, RoomFrame] = {}
        self._changes: dict[tuple[int, int, int], tuple[Matrices, Matrices, list[bytes]]] = {}
        self._calls = self._microseconds = 0
        self._period = USUAL_PERIOD

    def publish(
        self, subscribers: list[Subscriber], awaited: list[Player], tick_seconds: float
    ) -> None:
        """Once a tick, also while the world stands still, so that a newcomer sees it then too."""
        world, self._calls = self._world, self._calls + 1
        if self._calls % TICKS_PER_SECOND == 1:
            self._microseconds = min(round(tick_seconds * 1e6), messages.MAX_COUNT)
        every = PARTY_TICKS * (1 + len(world.players) // SMALL_PARTY)
        if self._calls % every == 0 or not self._roster.members:
            self._roster.update((*world.players, *awaited))
        screens = {each.link.link for each in subscribers if each.link.place or each.mates}
        for link in screens:
            _share_frames([each for each in subscribers if each.link.link is link])
        for subscriber in self._whose_turn(subscribers):
            if subscriber.link.backlog <= BUSY_BACKLOG:
                subscriber.turns += 1
                moved = subscriber.send_room(room := subscriber.watched.room)
                self._send_snapshot(subscriber, room)
                subscriber.send_hud(everything=moved)
                if subscriber.party is not self._roster.members:
                    subscriber.link.send(self._roster.patch_from(subscriber.party))
                    subscriber.party = self._roster.members
        self._frames.clear()
        self._changes.clear()

    def _whose_turn(self, subscribers: list[Subscriber]) -> list[Subscriber]:
        """Those of one room are kept together, so that its frame is taken less often."""
        count = len(subscribers)
        self._period = min(max(-(-count // PARTY_PER_TICK), USUAL_PERIOD), LONGEST_PERIOD)
        turn = self._calls % self._period
        if count < SMALL_PARTY:
            return [] if turn else subscribers
        by_room = sorted(subscribers, key=lambda each: each.watched.room.number)
        return by_room[count * turn // self._period : count * (turn + 1) // self._period]

    def _change(
        self, subscriber: Subscriber, old: Matrices, new: Matrices, own: int
    ) -> list[bytes]:
        limit = MAX_DATAGRAM - HEADER_BYTES - VALUE_BYTES * own
        if (key := (id(old), id(new), limit)) not in self._changes:
            parts = encode_change(old, new, limit, MOST_PARTS, subscriber.parts)
            self._changes[key] = old, new, parts  # the frames too, so that their ids stay theirs
        parts = self._changes[key][2]
        subscriber.parts = min(1 + sum(map(len, parts)) // limit, MOST_PARTS)
        return parts

    def _send_snapshot(self, subscriber: Subscriber, room: Room) -> None:
        tick, player, watched = self._world.tick, subscriber.player, subscriber.watched
        own = observe.own(player, subscriber.applied, watched, self._microseconds, self._period)
        own = subscriber.told_of_itself(own)
        if leader := subscriber.sees_with:
            frame, own = NOTHING, replace(own, sees_with=leader.link.place)
        else:
            if room.serial not in self._frames:
                self._frames[room.serial] = RoomFrame(room)
            also = [each.player.id for each in subscriber.mates if each.sees_with is subscriber]
            who = watched.row.id, subscriber.near, also, subscriber.viewer
            frame = self._frames[room.serial].seen_by(player, *who)
        is_news = tick not in subscriber.sent
        now = subscriber.note_sent(tick, Sent(frame, own_state.flat(own)))
        edition, parts = self._world.registry.edition, []
        if before := subscriber.sent.get(subscriber.baseline):
            mask, values = own_state.change(before.own, now.own)
            room_for = -(-len(values) // 12) * 12  # roughly, so that more share an encoding
            parts = self._change(subscriber, before.frame, now.frame, room_for)
            for part, data in enumerate(parts):
                head = room.serial, tick, subscriber.baseline, part, len(parts)
                snapshot = messages.Snapshot(*head, mask, values, data, edition)
                subscriber.link.send_datagram(encode(snapshot), is_news=is_news)
        if not parts:
            subscriber.baseline = tick
            (whole,) = encode_change(NOTHING, now.frame)
            mask, values = own_state.change(own_state.UNKNOWN, now.own)
            keyframe = messages.Snapshot(room.serial, tick, 0, 0, 1, mask, values, whole, edition)
            subscriber.link.send(encode(keyframe))
