"""A real `torchfall serve` with a folder of mods, and players who call it from this process."""

import contextlib
import sqlite3

from support.mods import write
from support.network import heard, identity, key
from support.programs import free_port, serving, torchfall, wait_for
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.protocol import messages


class Served(contextlib.ExitStack):
    """Ada is its admin. `start` may be called again after `stop`."""

    def __init__(self, folder, mods=(), mode=""):
        super().__init__()
        self.folder, self.data, self.mods = folder, folder / "data", folder / "mods"
        self.mods.mkdir(exist_ok=True)
        write(self.mods, dict(mods))
        self._port, self._mode, self.clients = free_port(), mode, []
        self.home = {"TORCHFALL_HOME": str(folder / "home")}
        (folder / "server.toml").write_text(
            f'data_folder = "data"\nmods_folder = "mods"\nannounce = false\nseed = 1\n'
            f'admins = ["{key("Ada")}"]\n'
        )

    def start(self, **options):
        flags = "--config", self.folder / "server.toml", "--port", self._port, "--mode", self._mode
        self.server = self.enter_context(serving(self.folder, *flags, **self.home | options))
        self._mode = ""
        return self

    def stop(self, signal=None):
        self.server.process.send_signal(signal) if signal else self.server.process.terminate()
        assert self.server.process.wait(60) == 0, self.server.said()
        for client in self.clients:
            client.close()
        self.clients.clear()

    def until(self, condition, what="the server"):
        return wait_for(lambda: [c.poll() for c in self.clients] * 0 or condition(), what)

    def join(self, name="Ada"):
        client = Client(self.server.address, Credentials(name, identity(name)), None)
        self.callback(client.close)
        self.clients.append(client)
        self.until(lambda: client.session and client.session.seat)
        return client

    def play(self):
        """Ada, in a new run."""
        ada = self.join()
        ada.send(messages.Choose(ada.session.seat.hero, True))
        ada.send(messages.Start())
        self.until(lambda: ada.session.view.complete)
        return ada

    def lua(self, line):
        """What it gives, as Ada's console shows it."""
        (ada := self.clients[0]).session.notices.clear()
        ada.send(messages.Say(f"/lua {line}"))
        ada.send(messages.Say("/say done"))
        self.until(lambda: "[Server] done" in heard(ada))
        return " ".join(each.text for each in ada.session.notices if each.style == "line")[:-14]

    def command(self, *words):
        done = torchfall(*words, **self.home)
        assert done.returncode == 0, done.stderr

    def saves(self):
        return sorted(self.data.glob("saves/*.save"))

    def outcomes(self):
        with contextlib.closing(sqlite3.connect(self.data / "records.sqlite")) as database:
            return [outcome for (outcome,) in database.execute("SELECT outcome FROM runs")]
