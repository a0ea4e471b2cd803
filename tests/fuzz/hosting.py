"""A real server with no socket, whose every word to a seated player is read by a real session."""

import contextlib
import functools
from collections import deque
from types import SimpleNamespace
from unittest import mock

from fuzz.cases import nothing_swallowed
from support.network import identity, key
from torchfall.client.session import Session
from torchfall.net.transport import FROM_CLIENT, Link
from torchfall.protocol import messages
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.messages import encode
from torchfall.server import served_content
from torchfall.server.bans import Bans
from torchfall.server.build_catalog import describe
from torchfall.server.config import checked
from torchfall.server.reachability import Reachability
from torchfall.server.server import Server
from torchfall.server.tick import shut_down, tick

ADDRESS, CERTIFICATE = ("127.0.0.1", 1), bytes(32)
LENGTH_BYTES = 4
BUSY = Controls(100, 40, 30, 5, Button.HOLD | Button.USE | Button.INTERACT | Button.ABILITY)
# The catalog and the installed plugins are mostly the same, and would take most of the time.
decoded = functools.lru_cache(64)(messages.Decoder(messages.FromServer))
_described = functools.lru_cache(2)(describe)
_files, _packed = {}, served_content._as_file


def _as_file(catalog):
    if id(catalog) not in _files:
        _files.clear()
        _files[id(catalog)] = catalog, _packed(catalog)
    return _files[id(catalog)][1]


def _nothing(*arguments, **options):
    return None


def unplugged_link(sent):
    """What it sends is added to a list."""
    connection = SimpleNamespace(
        send_stream_data=lambda stream, data: sent.append(data[LENGTH_BYTES:]),
        send_datagram_frame=sent.append, get_send_buffer_size=lambda stream: 0,
        close=_nothing, get_peercert=_nothing,
    )  # fmt: skip
    link = Link(connection, ADDRESS, FROM_CLIENT)
    link.connected, link.certificate = True, CERTIFICATE
    return link


class Caller:
    def __init__(self, content):
        self._content = content
        self.heard, self.session, self._read, self._inputs = [], None, 0, 0
        self.link = unplugged_link(self.heard)

    def send(self, message):
        self.link.inbox.append(message if isinstance(message, bytes) else encode(message))

    def play(self, controls):
        self.send(messages.Inputs(self._inputs, [controls], self.session.timeline.acknowledged))
        self._inputs += 1

    def read(self):
        """It is a finding if that raises `Malformed`: an honest server has lost its player."""
        news, self._read = self.heard[self._read :], len(self.heard)
        for message in map(decoded, news):
            if isinstance(message, messages.Admitted):
                self.session = Session(
                    messages.Welcome(message.you, self._content.catalog, "", ""), None
                )
            elif self.session and not isinstance(message, messages.Piece):
                self.session.handle(message, 0)


class Hosted(contextlib.ExitStack):
    """Ada is its host."""

    def __init__(self, mods, options=None, **config):
        super().__init__()
        self.callers, self._ticks = [], 0
        self._listener = SimpleNamespace(
            arrivals=deque(),
            address=ADDRESS,
            receive=_nothing,
            flush=_nothing,
            close=_nothing,
            registration=None,
        )
        server_folder = SimpleNamespace(
            listener=self._listener, certificate=CERTIFICATE, console=identity("console"),
            bans=Bans(None), keep_alive=_nothing,
        )  # fmt: skip
        self.enter_context(
            mock.patch.multiple(
                served_content, entry_points=dict, describe=_described, _as_file=_as_file
            )
        )
        self.enter_context(mock.patch.object(Reachability, "follow", _nothing))  # it would call out
        self.server = Server(
            mods, checked({"seed": 1} | config), server_folder,
            host=key("Ada"), options=options, clock=lambda: 1000 + self._ticks / 60,
        )  # fmt: skip
        self.callback(shut_down, self.server)
        self.enter_context(nothing_swallowed())

    @property
    def world(self):
        return self.server.run and self.server.run.world

    def tick(self, count=1):
        for _ in range(count):
            self._ticks += 1
            tick(self.server)
            for caller in self.callers:
                caller.read()

    def play(self, count):
        for _ in range(count):
            for caller in self.callers:
                caller.play(BUSY)
            self.tick()

    def call(self):
        self.callers.append(caller := Caller(self.server.content))
        self._listener.arrivals.append(caller.link)
        return caller

    @staticmethod
    def proof_for(caller, name):
        return identity(name).prove(CERTIFICATE, decoded(caller.heard[0]).challenge)

    def join(self, name="Ada"):
        (caller := self.call()).send(messages.Hello(messages.PROTOCOL))
        self.tick()
        caller.send(messages.Join(name, identity(name).public, self.proof_for(caller, name)))
        self.tick()
        return caller

    def start(self):
        """Gives the world, unless the run cannot start."""
        self.callers[0].send(messages.Say("/start"))
        self.tick()
        return self.world
