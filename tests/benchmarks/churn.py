"""For 20 real minutes, 16 bots join and leave a real `torchfall serve` while its mods reload.

    python tests/benchmarks/churn.py [MINUTES] [SEED]

Each bot has a link of its own with a round trip of 100 ms that loses 5% of the packets. After about
a minute it says goodbye, or vanishes, or has its link cut for a while and calls again by itself. It
returns as the same player or as a new one, some to fetch art. Runs are of Siege, then the crawl.
Every few seconds one of the example mods is rewritten, about one time in four with an error.

Play is stuck if for three minutes no bot sees a new run, floor, room, cleared room or wave. Every
warning in the log that is not about a planted error is a fault. Resident memory is sampled each
second. It is flat if the median of the last eighth of the time is under 10 MB above that of the
second eighth, and under 3 MB for the mods' worker.
"""

import collections
import itertools
import os
import random
import re
import shutil
import sys
import time
from pathlib import Path

import psutil
from footprint import Footprint
from timing import judge, run

from support.lossy import WEATHER
from support.mods import EXAMPLES
from support.programs import ROOT, serving, torchfall, torchfall_json
from support.proxy import Proxy
from torchfall.bots.network import NetworkBot
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.client.prediction import compile_kernels
from torchfall.lua.choices import Choice, choose, own_folder
from torchfall.net.identity import Identity
from torchfall.protocol import messages

BOTS, SEATS = 16, 40  # a seat is kept for a while for one who has vanished
STAY_SECONDS, AWAY_SECONDS, EDIT_SECONDS = (15, 90), (3, 12), (2, 5)
STUCK_SECONDS, LAST_SECONDS = 180, 15
FETCHING = 0.1  # the art fills such a link for minutes, in which its bot sees little
MODES = "siege:siege", "base:crawl"
ERRORS = (
    "planted planted",
    'error("planted")',
    'game.on("tick", function() error("planted") end)',
)


class Visitor:
    """One person's comings and goings. `live` is resumed once a tick."""

    def __init__(self, number, server, chance, tally):
        self._number, self._chance, self._tally = number, chance, tally
        self._names = (f"Bot {number}.{count}" for count in itertools.count())
        self.proxy = Proxy(server, **WEATHER, seed=chance.random())
        self.bot, self.troubles = None, []
        self.snapshots = 0

    @property
    def session(self):
        return self.bot and self.bot.client.session

    def _pass(self, seconds):
        end = time.monotonic() + self._chance.uniform(*seconds)
        while (now := time.monotonic()) < end:
            self.proxy.relay(now)
            if self.bot:
                self.bot.tick(now, may_start=False)
            yield

    def _cut_off(self):
        self.proxy.loss = 1
        yield from self._pass(AWAY_SECONDS)
        self.proxy.loss = WEATHER["loss"]

    def _stay(self):
        yield from self._pass(STAY_SECONDS)
        client = self.bot.client
        if client.ending or client.gives_up_at or not (self.session and self.session.seat):
            self.troubles.append(f"{client.who.name}: {client.ending or 'no seat'}")

    def live(self):
        chance, who = self._chance, None
        while True:
            is_new = who is None or chance.random() < 1 / 2
            self._tally["came as a new player" if is_new else "came back as the same"] += 1
            if is_new:
                who = Credentials(next(self._names), Identity(), "")
                art = Path(os.environ["TORCHFALL_HOME"], who.name)
                cache = art if chance.random() < FETCHING else None
            self.bot = NetworkBot(Client(self.proxy.address, who, cache), self._number)
            yield from self._stay()
            if chance.random() < 1 / 4:
                self._tally["was cut off"] += 1
                yield from self._cut_off()
                yield from self._stay()
            vanishes = chance.random() < 1 / 2
            self._tally["vanished" if vanishes else "said goodbye"] += 1
            self.leave()
            yield from self._cut_off() if vanishes else self._pass(AWAY_SECONDS)

    def leave(self):
        if self.bot:
            self.snapshots += self.bot.snapshots
            self.bot.client.close()
        self.bot = None


class Modder:
    """Rewrites copies of the example mods. An error is mended by the next edit."""

    def __init__(self, chance, tally):
        self._chance, self._tally, self._broken = chance, tally, None
        for name in EXAMPLES:
            shutil.copytree(ROOT / "mods" / name, own_folder() / name)
            choose(name, Choice(enabled=True))

    def _write(self, name, line):
        text = (ROOT / "mods" / name / "init.lua").read_text("utf-8")
        (own_folder() / name / "init.lua").write_text(f"{text}\n{line}\n", "utf-8")

    def edit(self):
        chance, name = self._chance, self._broken or self._chance.choice(EXAMPLES)
        self._broken = name if not self._broken and chance.random() < 1 / 3 else None
        self._tally["errors" if self._broken else "sound edits"] += 1
        self._write(name, chance.choice(ERRORS) if self._broken else f"-- {chance.random()}")

    def mend(self):
        if self._broken:
            self.edit()


class Progress:
    """Starts each run, and notes when any bot sees something new in it."""

    def __init__(self):
        self.runs, self.longest_wait = set(), 0
        self._seen, self._news_at = set(), time.monotonic()

    def _start(self, client):
        lobby, modes = client.session.lobby, [mode.id for mode in client.session.catalog.modes]
        wanted = modes.index(MODES[len(self.runs) % len(MODES)])
        client.send(messages.Start() if lobby.mode == wanted else messages.ChooseMode(wanted))

    def follow(self, client):
        session, now = client.session, time.monotonic()
        view, lobby = session.view, session.lobby
        self.longest_wait = max(self.longest_wait, now - self._news_at)
        if lobby and not lobby.running and lobby.owner == session.you:
            self._start(client)
        elif lobby and view.complete and session.earnings:
            self.runs.add(session.earnings.run)
            waves = tuple(text for text in view.texts if text.startswith("Wave"))
            sight = len(self.runs), view.minimap.floor, view.room.place, view.room.data.locked
            if (sight, waves) not in self._seen:
                self._seen.add((sight, waves))
                self._news_at = now


def churn(visitors, modder, chance, seconds, each_second):
    lives, began = [visitor.live() for visitor in visitors], time.monotonic()
    due = edit_at = look_at = began
    while (now := time.monotonic()) < began + seconds:
        for life in lives:
            next(life)
        if now > edit_at:
            edit_at = now + chance.uniform(*EDIT_SECONDS)
            modder.edit()
        if now > look_at:
            look_at = now + 1
            each_second()
        time.sleep(max(0, (due := max(due + 1 / 60, now)) - time.monotonic()))


def judge_log(log, tally):
    print(*re.findall(r".*(?:A run has started|The run is over).*", log), sep="\n")
    warnings = re.findall(r".*(?:WARNING|ERROR|CRITICAL|Warning).*", log)
    faults = [line for line in warnings if "planted" not in line]
    for line in faults:
        print(line)
    print(f"{len(warnings) - len(faults)} lines of the log tell of planted errors")
    judge("reloads", log.count("is reloaded"), "times", least=tally["sound edits"] * 9 // 10)
    judge("faults", len(faults), "faults", under=1)
    judge("tracebacks", log.count("Traceback"), "tracebacks", under=1)


def main(minutes=20, seed=0):
    chance, tally = random.Random(int(seed)), collections.Counter()
    modder = Modder(chance, tally)
    compile_kernels()
    with serving(os.environ["TORCHFALL_HOME"], "--max-players", SEATS) as server:
        process, progress = psutil.Process(server.process.pid), Progress()
        (worker,) = family = set(process.children(recursive=True))
        footprints = Footprint("the server", process, 10), Footprint("the worker", worker, 3)
        visitors = [Visitor(number, server.address, chance, tally) for number in range(BOTS)]

        def look():
            assert server.process.poll() is None and worker.is_running(), server.said()[-9999:]
            family.update(process.children(recursive=True))
            for footprint in footprints:
                footprint.sample()
            for visitor in (visitor for visitor in visitors if visitor.session):
                progress.follow(visitor.bot.client)

        churn(visitors, modder, chance, float(minutes) * 60, look)
        modder.mend()
        for visitor in visitors:
            visitor.leave()
            visitor.proxy.close()
        time.sleep(LAST_SECONDS)
        states = torchfall("admin", "mods").stdout
        seats = torchfall_json("status", server.written)["players"]
    print(", ".join(f"{what}: {count}" for what, count in sorted(tally.items())))
    lost, passed = (sum(getattr(v.proxy, name) for v in visitors) for name in ("lost", "passed"))
    print(f"{lost} of {lost + passed} packets were lost, counting those on links that were cut")
    judge_log(server.said(), tally)
    troubles = [trouble for visitor in visitors for trouble in visitor.troubles]
    for trouble in troubles:
        print(trouble)
    judge("bots refused or dropped for good", len(troubles), "bots", under=1)
    rate = sum(visitor.snapshots for visitor in visitors) / (BOTS * float(minutes) * 60)
    judge("snapshots to each bot, counting its time away", rate, "a second", least=10)
    judge("the longest wait for progress", progress.longest_wait, "s", under=STUCK_SECONDS)
    judge("mods running at the end", states.count(": on\n"), "mods", least=len(EXAMPLES))
    judge("seats taken after all had left", seats, "seats", under=1)
    for footprint in footprints:
        footprint.judge()
    judge("the server's exit code", abs(server.process.returncode), "", under=1)
    judge("processes left", sum(each.is_running() for each in family), "processes", under=1)


if __name__ == "__main__":
    run(lambda: main(*sys.argv[1:]))
