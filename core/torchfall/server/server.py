"""The server: it admits clients to a lobby, and runs one run at a time for them."""

import itertools
import logging
import secrets
import threading
import time

from msgspec import Struct

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.content.registry import Registry
from torchfall.errors import Mistake
from torchfall.net import messages
from torchfall.net.certificate import make_certificate
from torchfall.net.messages import Malformed, Message, encode
from torchfall.net.transport import Link, Listener
from torchfall.server import observe
from torchfall.server.describe import describe
from torchfall.server.feed import Feed, Subscriber
from torchfall.server.guest import Guest
from torchfall.sim.tick import step
from torchfall.sim.world import World
from torchfall.text import shortened

log = logging.getLogger(__name__)

TICK_SECONDS = 1 / TICKS_PER_SECOND
MOST_TICKS_BEHIND = 15  # further behind than this, the game slows down instead of racing
AFTERMATH_TICKS = 100  # the world goes on for a moment after a loss, so the death can be seen
RANDOM_SEEDS = 1_000_000


class Options(Struct, frozen=True, kw_only=True):
    bind: str = "127.0.0.1"
    port: int = 0
    token: str = ""
    """What a client must show, so that a solo game is nobody else's on this machine."""
    mode: str | None = None
    hero: str | None = None
    seed: int | None = None


class Server:
    def __init__(self, registry: Registry, options: Options) -> None:
        self.registry, self.options = registry, options
        self.mode = registry.find(api.Mode, options.mode)
        self._default_hero = registry.find(api.HeroClass, options.hero)
        self.guests: list[Guest] = []
        self.world: World | None = None
        self.paused = False
        self._feed: Feed | None = None
        self._ended_at: int | None = None
        self._tick_seconds = 0.0
        self._catalog = describe(registry)
        self._assets = {
            a.digest: a for kind in ("sprites", "sounds") for a in registry[kind].values()
        }
        self._decode = messages.Decoder(messages.FromClient)
        self._ids = itertools.count(1)
        self._strangers: list[Link] = []
        self._lobby_told: messages.Lobby | None = None
        self.listener = Listener((options.bind, options.port), make_certificate())

    def serve(self, stop: threading.Event) -> None:
        """Tick sixty times a second until `stop` is set."""
        due = time.monotonic()
        while not stop.is_set():
            self.tick()
            due = max(due + TICK_SECONDS, time.monotonic() - MOST_TICKS_BEHIND * TICK_SECONDS)
            time.sleep(max(0.0, due - time.monotonic()))
        self.close()

    def close(self) -> None:
        self.listener.close("The server has stopped.")

    def tick(self) -> None:
        self.listener.receive()
        self._admit()
        for guest in list(self.guests):
            self._listen_to(guest)
        if self.world and self._feed and not self.paused:
            self._play(self.world, self._feed)
        if (lobby := self._lobby()) != self._lobby_told:
            self._lobby_told = lobby
            self._broadcast(lobby)
        self.listener.flush()

    def _broadcast(self, message: Message) -> None:
        data = encode(message)
        for guest in self.guests:
            guest.link.send(data)

    def _lobby(self) -> messages.Lobby:
        number = self.registry["things"].number
        return messages.Lobby(
            seats=[messages.Seat(g.id, g.name, number(g.hero.id), g.ready) for g in self.guests],
            owner=self.guests[0].id if self.guests else 0,
            mode=self.registry["modes"].number(self.mode.id),
            seed=self.options.seed,
            running=self.world is not None,
            paused=self.paused,
        )

    def _admit(self) -> None:
        while self.listener.arrivals:
            self._strangers.append(self.listener.arrivals.popleft())
        for link in [link for link in self._strangers if link.inbox or link.closed is not None]:
            self._strangers.remove(link)
            try:
                if link.inbox:
                    self._greet(link, self._decode(link.inbox.popleft()))
            except Malformed as error:
                link.close(f"Disconnected for sending {error}.")

    def _greet(self, link: Link, hello: Message) -> None:
        if not isinstance(hello, messages.Hello):
            raise Malformed("something before its greeting")
        if hello.protocol != messages.PROTOCOL:
            link.close("The server runs another version of Torchfall.")
        elif not secrets.compare_digest(hello.token.encode(), self.options.token.encode()):
            link.close("This game is private.")
        else:
            name = shortened(hello.name, messages.MAX_NAME) or "Player"
            self.guests.append(Guest(next(self._ids), link, name, self._default_hero))
            self.guests[-1].send(messages.Welcome(self.guests[-1].id, self._catalog))

    def _listen_to(self, guest: Guest) -> None:
        link = guest.link
        try:
            while link.inbox and link.closed is None:
                self._handle(guest, self._decode(link.inbox.popleft()))
        except Malformed as error:
            link.close(f"Disconnected for sending {error}.")
        guest.upload()
        if link.closed is not None:
            self.guests.remove(guest)
            if self.world and guest.subscriber:
                self.world.remove_player(guest.subscriber.player)

    def _handle(self, guest: Guest, message: Message) -> None:
        owner = guest is self.guests[0]
        match message:
            case messages.Inputs():
                guest.inputs.add(message)
                if guest.subscriber:
                    guest.subscriber.acknowledge(message.snapshot)
                if self.paused or not guest.subscriber:
                    guest.inputs.discard()
            case messages.WantAssets():
                for digest in message.digests:
                    if digest not in self._assets:
                        raise Malformed("a request for an asset that does not exist")
                    guest.request(self._assets[digest])
            case messages.Choose():
                things = self.registry["things"].by_number
                hero = things[message.hero] if 0 <= message.hero < len(things) else None
                if not isinstance(hero, api.HeroClass):
                    raise Malformed("a class that does not exist")
                guest.hero, guest.ready = hero, message.ready
            case messages.Start() if owner and not self.world and all(g.ready for g in self.guests):
                self._start()
            case messages.Pause() if owner and self.world:
                self.paused = message.paused
            case messages.Say():
                self._say(guest, shortened(message.text))

    def _say(self, guest: Guest, text: str) -> None:
        if not text.startswith("/"):
            self._broadcast(messages.Notice("chat", text, guest.name))
            return
        name, _, rest = text[1:].partition(" ")
        commands = {each.id.partition(":")[2]: each for each in self.registry.all(api.ChatCommand)}
        answer = "Commands: " + ", ".join(f"/{each}" for each in commands)
        if (command := commands.get(name)) and self.world and guest.subscriber:
            answer = self.world.faults.call(command.run, guest.subscriber.player, rest)
        if answer:
            guest.send(messages.Notice("line", shortened(answer)))

    def _start(self) -> None:
        seed = secrets.randbelow(RANDOM_SEEDS) if self.options.seed is None else self.options.seed
        try:
            world = World(self.registry, self.mode, seed)
        except Mistake as mistake:
            self._broadcast(messages.Notice("line", shortened(f"The run cannot start: {mistake}")))
            return
        for guest in self.guests:
            guest.subscriber = Subscriber(guest.link, world.add_player(guest.name, guest.hero))
        world.begin()
        self.world, self._feed, self._ended_at = world, Feed(world), None
        log.info("A run has started, with seed %d", seed)

    def _play(self, world: World, feed: Feed) -> None:
        began = time.perf_counter()
        subscribers = []
        for guest in self.guests:
            if subscriber := guest.subscriber:
                subscriber.player.pending += guest.inputs.take()
                subscriber.applied = guest.inputs.applied
                subscribers.append(subscriber)
        step(world)
        feed.publish(subscribers, self._tick_seconds)
        self._tick_seconds += (time.perf_counter() - began - self._tick_seconds) / TICKS_PER_SECOND
        if world.outcome and self._ended_at is None:
            self._ended_at = world.tick + (AFTERMATH_TICKS if world.outcome == "lost" else 0)
        if self._ended_at is not None and world.tick >= self._ended_at:
            self._broadcast(observe.summary(world))
            self.world = self._feed = None
            for guest in self.guests:
                guest.subscriber, guest.ready = None, False
