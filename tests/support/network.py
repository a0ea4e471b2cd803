"""A real server and real clients on loopback, ticked in turn by the test."""

import contextlib
import hashlib
import time

from support.proxy import Proxy
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.lua.mods import Mods
from torchfall.net.endings import LOST
from torchfall.net.identity import Identity
from torchfall.protocol import messages
from torchfall.protocol.controls import Controls
from torchfall.server.config import checked
from torchfall.server.folder import ServerFolder
from torchfall.server.server import Server
from torchfall.server.tick import shut_down, tick

FASTEST_TICK = 0.004  # any faster, and the server would take its clients for a flood


def identity(name):
    return Identity(hashlib.sha256(name.encode()).digest())


def key(name):
    return identity(name).key


def heard(client):
    return [notice.text for notice in client.session.notices]


class Table:
    """Players have the key that goes with their name. With no `cache`, they fetch no assets."""

    def __init__(
        self, registry, cache=None, *, host=None, mods=None, pace=FASTEST_TICK, data=None, **config
    ):
        config = checked({"seed": 1, "port": 0, "announce": False} | config)
        self.clients, self.proxies, self.ticks = [], [], 0
        self.skipped = 0
        """Seconds by which the server's clock is ahead."""
        self._cache, self._pace, self._ticked_at = cache, pace, 0
        with contextlib.ExitStack() as stack:
            server_folder = ServerFolder(config, lasting=bool(config.data_folder))
            stack.callback(server_folder.close)
            self.server = Server(
                mods or Mods(registry), config, server_folder, host=key(host) if host else "",
                clock=lambda: time.perf_counter() + self.skipped, data=data,
            )  # fmt: skip
            stack.callback(shut_down, self.server)
            self._stack = stack.pop_all()
        self.address = server_folder.listener.address

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for each in (*self.clients, *self.proxies):
            each.close()
        self._stack.close()

    @property
    def world(self):
        return self.server.run.world

    @property
    def seats(self):
        """The clients, and the further players at their screens."""
        return [each for client in self.clients for each in (client, *client.further.values())]

    def sit(self, client, name, key_of=None):
        """One more at a client's screen. Returns it, or the words of its refusal."""
        place = min({1, 2, 3} - client.further.keys())
        seat = client.add_seat(place, Credentials(name, identity(key_of or name)))
        self.until(lambda: client.session.refusals or (seat.session and seat.session.seat))
        if refusal := client.session.refusals.get(place):
            client.remove_seat(place)
        return refusal or seat

    def seat(self, client):
        return next(s for s in self.server.lobby.seats if s.key == client.who.identity.key)

    def player(self, client):
        return self.seat(client).subscriber.player

    def tick(self, count=1, players=None, **controls):
        """The `players`, or else the first client, play these controls. The others stand still."""
        for _ in range(count):
            time.sleep(max(0, self._ticked_at + self._pace - time.perf_counter()))
            self._ticked_at, self.ticks = time.perf_counter(), self.ticks + 1
            for client in self.seats:
                if client.session and client.session.view.complete:
                    acts = client in (players or self.clients[:1])
                    client.play(Controls(**controls if acts else {}))
            self._relay()
            self.tick_server()
            self._relay()
            for client in self.clients:
                client.poll()

    def tick_server(self):
        tick(self.server)

    def _relay(self):
        for proxy in self.proxies:
            proxy.relay(self.ticks / 60)

    def until(self, condition, **controls):
        for _ in range(10_000):
            if result := condition():
                return result
            self.tick(**controls)
        raise AssertionError("it never came to that")

    def proxy(self, **weather):
        self.proxies.append(Proxy(self.address, **weather))
        return self.proxies[-1]

    def dial(
        self,
        name="Ada",
        passcode="",
        *,
        key_of=None,
        through=None,
        at=None,
        spectates=False,
        **options,
    ):
        who = Credentials(name, identity(key_of or name), passcode, spectates)
        self.clients.append(Client(at or (through or self).address, who, self._cache, **options))
        return self.clients[-1]

    def settle(self, client):
        """Waits until it has a seat or has been refused. Returns the refusal's words, if any."""
        self.until(
            lambda: (
                client.ending
                or (client.session and client.session.seat and client.session.downloads.done)
            )
        )
        if client.ending:
            self.clients.remove(client)
            return client.ending.text

    def join(self, *arguments, **options):
        refusal = self.settle(client := self.dial(*arguments, **options))
        assert refusal is None
        return client

    def refusal(self, *arguments, **options):
        return self.settle(self.dial(*arguments, **options))

    def leave(self, client, *, dropping=False):
        seat = self.seat(client)
        client.close(*[LOST] * dropping)
        self.clients.remove(client)
        self.until(lambda: seat not in self.server.lobby.seats)

    def ready(self, *clients):
        for client in clients:
            client.send(messages.Choose(client.session.seat.hero, True))
        self.until(lambda: all(client.session.seat.ready for client in clients))

    def start(self):
        self.ready(*(each for each in self.seats if not each.session.seat.spectates))
        self.clients[0].send(messages.Start())
        self.until(lambda: all(client.session.view.complete for client in self.seats))
        return self.world

    def answer(self, client, message):
        """The first line that a client is told after it sends a message, or says a text."""
        self.tick(8)
        client.session.notices.clear()
        client.send(messages.Say(message) if isinstance(message, str) else message)
        return self.until(lambda: heard(client))[0]
