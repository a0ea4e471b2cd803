"""Opens the server of a game that is hosted from a window, in a child process or in its own."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from torchfall.client.hosting import ServerOptions
from torchfall.engine.warmup import compile_kernels
from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.logs import keep_log
from torchfall.lua.mods import watched_mods
from torchfall.net.addresses import Address
from torchfall.net.discovery import Announcement
from torchfall.server import runs
from torchfall.server.config import checked
from torchfall.server.folder import ServerFolder
from torchfall.server.loop import MOST_TICKS_BEHIND, TICK_SECONDS
from torchfall.server.server import Server
from torchfall.server.tick import shut_down, tick


@contextlib.contextmanager
def hosted(asked: ServerOptions) -> Iterator[Server]:
    try:
        config = checked({"idle_minutes": 0} | asked.config)
    except msgspec.ValidationError as error:
        raise Mistake(str(error)) from None
    with contextlib.closing(ServerFolder(config, lasting=asked.lasting)) as folder:
        if folder.path and not asked.debug:
            keep_log(folder.path / "server.log")
        with watched_mods(config.mods_folder, config.mods, debug=asked.debug) as mods:
            data = None if asked.is_trial else data_folder()
            server = Server(
                mods, config, folder, data, host=asked.host, hero=asked.hero, options=asked.options
            )
            compile_kernels()
            if asked.save:
                runs.resume(server, Path(asked.save))
                if asked.lasting and server.run and len(server.run.characters) > 1:
                    server.run.paused_by = asked.host  # until the others are back
            yield server


class InProcessServer:
    """A server in the window's thread, in place of `HostedServer`, so a debugger stops both."""

    def __init__(self, asked: ServerOptions) -> None:
        self.error: str | None = None
        self._held = contextlib.ExitStack()
        self._server = self._held.enter_context(hosted(asked))
        self.address: Address | None = self._server.folder.listener.address
        self._held.callback(shut_down, self._server)
        if self._server.config.announce:
            self._held.callback(Announcement(self.address).close)
        self._due = time.perf_counter()

    @property
    def has_ended(self) -> bool:
        return self._server.stopping

    def attend(self) -> None:
        now = time.perf_counter()
        self._due = max(self._due, now - MOST_TICKS_BEHIND * TICK_SECONDS)
        while self._due < now and not self.has_ended:
            self._due += TICK_SECONDS
            tick(self._server)
        if self.has_ended:
            self.stop()

    def stop(self) -> None:
        self._held.close()
