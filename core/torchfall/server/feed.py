"""Keeps clients up to date with a run: their room, snapshots of it, and the slow parts of the HUD.

A frame is taken once for each watched room, and a change is encoded once for each baseline. Only
while a room has something with an `owner` is it encoded for each player.
"""

from dataclasses import dataclass, field

from torchfall.engine.menus import Menu
from torchfall.engine.state import Player, Room, World
from torchfall.net.transport import MAX_DATAGRAM, Link
from torchfall.protocol import messages
from torchfall.protocol.messages import encode
from torchfall.protocol.snapshots import empty_frame, encode_change
from torchfall.server import observe
from torchfall.text import shortened

SNAPSHOT_TICKS = 2
HUD_TICKS = 6
SMALL_PARTY = 12  # each is told of each, so a larger party is told less often
KEPT_TICKS = 120
HEADER_BYTES = 210  # the most that a snapshot takes around its data
MOST_PARTS = 12  # a larger change goes on the stream, which datagrams would otherwise starve
BUSY_BACKLOG = 16_384


@dataclass
class Subscriber:
    """A seat's character, and what its client has been sent of the run so far."""

    link: Link
    player: Player
    watched: Player
    """Whose room it is sent: its own player's while that lives."""
    alive_at: int = 0
    applied: int = 0
    baseline: int = 0
    """The newest frame that the client has, or will have before any change from it matters."""
    stamp: tuple[object, ...] = (0,)
    menu: Menu | None = None
    health: float = 0
    bonuses: object = None
    widgets: list[messages.Widget] = field(default_factory=list)
    last_sent: dict[str, bytes] = field(default_factory=dict)

    def acknowledge(self, tick: int) -> None:
        if self.baseline and tick <= self.player.world.tick:
            self.baseline = max(self.baseline, tick)

    def send_if_changed(self, subject: str, message: bytes) -> None:
        if self.last_sent.get(subject) != message:
            self.last_sent[subject] = message
            self.link.send(message)

    def send_relics(self) -> None:
        if self.bonuses is not self.player.bonuses:  # which is made anew with each change
            self.bonuses = self.player.bonuses
            self.send_if_changed("relics", encode(observe.relics(self.player)))

    def patch_hud(self) -> None:
        old, self.widgets, self.health = self.widgets, observe.hud(self.player), self.player.health
        changed = [(i, each) for i, each in enumerate(self.widgets) if old[i : i + 1] != [each]]
        if changed or len(old) != len(self.widgets):
            self.link.send(encode(messages.Hud(len(self.widgets), changed)))


class Feed:
    """The recent frames of each watched room, from which subscribers' snapshots are made."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._history: dict[int, dict[int, observe.RoomFrame]] = {}
        self._changes: dict[tuple[int, int, int], list[bytes]] = {}
        self._calls, self._party = 0, b""

    def publish(
        self, subscribers: list[Subscriber], awaited: list[Player], tick_seconds: float
    ) -> None:
        """Once a tick, also while the world stands still, so that a newcomer sees it then too."""
        world, self._calls = self._world, self._calls + 1
        in_turns = len(world.players) >= SMALL_PARTY  # or every second tick would have all the work
        if self._calls % SNAPSHOT_TICKS and not in_turns:
            return
        self._changes.clear()
        if (
            self._calls % (HUD_TICKS * (1 + len(world.players) // SMALL_PARTY)) == 0
            or not self._party
        ):
            self._party = encode(observe.party(world, awaited))
        for subscriber in subscribers:
            player, room = subscriber.player, subscriber.watched.room
            turn = self._calls + player.id * (1 if in_turns else SNAPSHOT_TICKS)
            if turn % SNAPSHOT_TICKS or subscriber.link.backlog > BUSY_BACKLOG:
                continue
            moved = self._send_room(subscriber, room)
            self._send_snapshot(subscriber, room, tick_seconds)
            if moved or turn % HUD_TICKS == 0:
                subscriber.send_if_changed("kit", encode(observe.kit(player)))
                subscriber.send_relics()
                subscriber.send_if_changed("minimap", encode(observe.minimap(player)))
            if moved or turn % HUD_TICKS == 0 or player.health < subscriber.health:
                subscriber.patch_hud()
            if player.menu is not subscriber.menu:
                subscriber.menu = player.menu
                subscriber.link.send(encode(observe.menu(player)))
            subscriber.send_if_changed("party", self._party)
            while player.notices:
                style, text, detail = player.notices.popleft()
                subscriber.link.send(
                    encode(messages.Notice(style, shortened(text), shortened(detail)))
                )
        for serial, frames in list(self._history.items()):
            while frames and (oldest := next(iter(frames))) <= world.tick - KEPT_TICKS:
                del frames[oldest]
            if not frames:
                del self._history[serial]

    def _send_room(self, subscriber: Subscriber, room: Room) -> bool:
        stamp = observe.room_stamp(room)
        moved = stamp[0] != subscriber.stamp[0]
        if stamp != subscriber.stamp:
            subscriber.stamp = stamp
            subscriber.link.send(encode(observe.room_data(room)))
        if moved:
            subscriber.baseline = 0
        return moved

    def _change(self, room: Room, baseline: int, viewer: Player) -> list[bytes]:
        frames = self._history[room.serial]
        old, new = frames[baseline] if baseline else None, frames[self._world.tick]
        is_public = new.is_public and (old is None or old.is_public)
        if (key := (room.serial, baseline, 0 if is_public else viewer.id)) not in self._changes:
            before = old.seen_by(viewer) if old else empty_frame()
            limit = MAX_DATAGRAM - HEADER_BYTES if old else None
            self._changes[key] = encode_change(before, new.seen_by(viewer), limit, MOST_PARTS)
        return self._changes[key]

    def _send_snapshot(self, subscriber: Subscriber, room: Room, tick_seconds: float) -> None:
        tick, frames = self._world.tick, self._history.setdefault(room.serial, {})
        if tick not in frames:
            frames[tick] = observe.RoomFrame(room)
        own = observe.own(subscriber.player, subscriber.applied, subscriber.watched, tick_seconds)
        baseline, edition = subscriber.baseline, self._world.registry.edition
        parts = self._change(room, baseline, subscriber.player) if baseline in frames else []
        if parts:
            for part, data in enumerate(parts):
                snapshot = messages.Snapshot(
                    room.serial, tick, baseline, part, len(parts), own, data, edition
                )
                subscriber.link.send_datagram(encode(snapshot))
        else:
            subscriber.baseline = tick
            (whole,) = self._change(room, 0, subscriber.player)
            keyframe = messages.Snapshot(room.serial, tick, 0, 0, 1, own, whole, edition)
            subscriber.link.send(encode(keyframe))
