"""Records a run on the server: what each player is sent, and what each bot would be."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import BinaryIO

from torchfall.engine.state import Player, World
from torchfall.protocol import messages
from torchfall.protocol.catalog import AssetInfo
from torchfall.protocol.messages import encode
from torchfall.protocol.snapshots import frame_of
from torchfall.replays.format import Ending, Outcome, Track
from torchfall.replays.keyframes import keyframe
from torchfall.replays.writer import ReplayWriter
from torchfall.server import observe
from torchfall.server.feed import Feed, Subscriber
from torchfall.server.seat_link import SeatLink
from torchfall.server.served_content import ServedContent

_SLOW_PARTS = "kit", "minimap", "relics", "menu"


def _keyframe(subscriber: Subscriber) -> list[bytes]:
    if not subscriber.room_data:
        return [encode(messages.Seated(place, 0))] if (place := subscriber.link.place) else []
    serial, sent = subscriber.stamp[0], subscriber.sent
    assert isinstance(serial, int)
    frames = [(tick, *sent[tick]) for tick in sent if tick >= subscriber.baseline]
    others = [subscriber.last_sent[each] for each in _SLOW_PARTS if each in subscriber.last_sent]
    room, place = (serial, subscriber.room_data), subscriber.link.place
    return keyframe(place, room, frames, subscriber.party, subscriber.windows, others)


def _is_certain(subscriber: Subscriber) -> bool:
    """Just after the world has stood still, the server does not know what a client has."""
    return all(None not in each.own for each in subscriber.sent.values())


def _sounds(subscriber: Subscriber) -> Iterable[int]:
    yield from observe.music(subscriber.watched.room)
    yield observe.own_music(subscriber.player)
    yield from (node.sound for nodes in subscriber.windows.values() for node in nodes)


class RunRecorder:
    """Call `before_sending` and `after_sending` around each tick's feed."""

    def __init__(
        self, world: World, content: ServedContent, file: BinaryIO, most_bytes: float = float("inf")
    ) -> None:
        self._world, self._content = world, content
        self.writer = ReplayWriter(file, world.current_mode.name, self._read, most_bytes)
        self._tracks: dict[Subscriber, Track] = {}
        self._screens: dict[object, int] = {}
        self._screen_count = 0
        self._bots: dict[Player, Subscriber] = {}
        self._bots_feed = Feed(world)

    def _read(self, info: AssetInfo) -> bytes | None:
        return asset.data if (asset := self._content.assets.get(info.digest)) else None

    def _follow(self, subscribers: list[Subscriber]) -> None:
        writer, known = self.writer, self._tracks
        screens = {each: each.link.link or each for each in subscribers}
        self._screens = {k: n for k, n in self._screens.items() if k in screens.values()}
        self._tracks = {}
        for each, key in screens.items():
            if key not in self._screens:
                self._screens[key], self._screen_count = self._screen_count, self._screen_count + 1
            track = Track(self._screens[key], each.link.place, each.player.name)
            self._tracks[each] = known.get(each, track)
            if each not in known:
                each.link.record = partial(writer.add, track.screen)
                writer.add_track(track)
                for message in _keyframe(each):
                    writer.add(track.screen, message)

    def before_sending(self, subscribers: list[Subscriber]) -> None:
        writer, world = self.writer, self._world
        writer.tick = world.tick
        if (bots := [each for each in world.players if each.is_bot]) != list(self._bots):
            self._bots = {p: self._bots.get(p) or Subscriber(SeatLink(None), p, p) for p in bots}
        if (subscribers := [*subscribers, *self._bots.values()]) != list(self._tracks):
            self._follow(subscribers)
        if writer.is_due and subscribers and all(map(_is_certain, subscribers)):
            writer.use(self._content.catalog)
            writer.begin({track: _keyframe(each) for each, track in self._tracks.items()})

    def after_sending(self) -> None:
        if bots := list(self._bots.values()):
            self._bots_feed.publish(bots, [], 0)
            for each in bots:
                each.acknowledge(self._world.tick)
        if self.writer.wants_a_look:
            self._look()

    def _look(self) -> None:
        sent = (next(reversed(each.sent.values())) for each in self._tracks if each.sent)
        frames = {id(each.frame): each.frame for each in sent}.values()
        party = [observe.member(each, []) for each in self._world.players]
        sounds = {number for each in self._tracks for number in _sounds(each)}
        self.writer.use(self._content.catalog)
        self.writer.look(map(frame_of, frames), party, sounds)

    def close(self, unfinished: Outcome = "unfinished", then: Callable[[], object] = bool) -> None:
        world = self._world
        if self.writer.has_begun:
            self._look()
        for each in self._tracks:
            each.link.record = None
        self.writer.close(Ending(world.tick, world.outcome or unfinished, world.kills), then)
