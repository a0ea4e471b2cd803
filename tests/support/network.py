"""A real server and real clients on loopback, ticked in turn by the test."""

import time

from torchfall.client.client import Client
from torchfall.controls import Controls
from torchfall.net import messages
from torchfall.server.server import Options, Server


class Table:
    def __init__(self, registry, folder, **options):
        self.server = Server(registry, Options(**{"seed": 1} | options))
        self.clients = []
        self._folder = folder

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for client in self.clients:
            client.close()
        self.server.close()

    def tick(self, count=1, **controls):
        """The first client plays these controls; the others stand still."""
        for _ in range(count):
            for index, client in enumerate(self.clients):
                if client.session and client.session.view.complete:
                    client.play(Controls(**{} if index else controls))
            self.server.tick()
            for client in self.clients:
                client.poll()

    def until(self, condition, **controls):
        for _ in range(20_000):
            if result := condition():
                return result
            self.tick(**controls)
            time.sleep(0.0005)  # QUIC's timers run on the real clock
        raise AssertionError("it never came to that")

    def dial(self, name="Ada", **options):
        self.clients.append(Client(self.server.listener.address, name, self._folder, **options))
        return self.clients[-1]

    def join(self, name="Ada", **options):
        client = self.dial(name, **options)
        self.until(
            lambda: (
                client.ended
                or (client.session and client.session.seat and client.session.downloads.done)
            )
        )
        assert not client.ended, client.ended
        return client

    def start(self):
        for client in self.clients:
            client.send(messages.Choose(client.session.seat.hero, True))
        self.until(lambda: all(guest.ready for guest in self.server.guests))
        self.clients[0].send(messages.Start())
        self.until(lambda: all(client.session.view.complete for client in self.clients))
        return self.server.world
