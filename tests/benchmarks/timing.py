"""What the benchmarks share: a home of their own, a server whose ticks are timed, and verdicts."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
from unittest import mock

from support.programs import COMMAND, running
from torchfall.client.hosting import ServerOptions
from torchfall.server import loop
from torchfall.server.hosted import hosted

missed = []


def judge(work, figure, unit, *, under=None, least=None):
    met = figure < under if under is not None else figure >= least
    target = f"under {under}" if under is not None else f"at least {least}"
    print(f"{'met' if met else 'MISSED':7}{work}: {figure:.3g} {unit} ({target})", flush=True)
    missed.extend([work] * (not met))


def run(main):
    """Exits with 1 if a target was missed."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            TORCHFALL_HOME=home, TORCHFALL_INTERFACE="127.0.0.1", ALSOFT_DRIVERS="null"
        )
        main()
    sys.exit(bool(missed))


class Tick(NamedTuple):
    cpu: float
    """Milliseconds, of the server's main thread."""
    wall: float
    note: object


class TimedServer(contextlib.ExitStack):
    """The whole game with its default mods, served by the real loop in this thread."""

    def __init__(self, **config):
        super().__init__()
        config = {"port": 0, "announce": False, "seed": 1, "max_players": 64} | config
        self.server = self.enter_context(hosted(ServerOptions(config, "")))
        self.address = self.server.folder.listener.address
        self.written = "{}:{}".format(*self.address)

    @property
    def world(self):
        return self.server.run and self.server.run.world

    @property
    def megabytes(self):
        """Resident, with the process in which mods run."""
        pids = os.getpid(), self.server.mods.shared.worker.process.pid
        return sum(psutil.Process(pid).memory_info().rss for pid in pids) / 1e6

    def bots(self, count, seconds, *more):
        command = [*COMMAND, "bots", self.written, f"--count={count}", f"--seconds={seconds}"]
        return self.enter_context(running([*command, *more, "--json"], stdout=subprocess.PIPE))

    def serve(self, is_done, note):
        """Both are called between ticks, off the clock."""
        ticks, tick = [], loop.tick

        def timed(server):
            cpu, wall = time.thread_time(), time.perf_counter()
            tick(server)
            cpu, wall = time.thread_time() - cpu, time.perf_counter() - wall
            ticks.append(Tick(cpu * 1000, wall * 1000, note()))

        with mock.patch.object(loop, "tick", timed):
            loop.serve(self.server, is_done)
        return ticks
