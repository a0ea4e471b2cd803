"""Bots play for eight hours of game time, unthrottled, in one process with every example mod on.

    python tests/benchmarks/long_play.py [HOURS] [FIRST_SEED]

For three quarters of the time, mortal parties play run after run of the crawl and of Siege. The
last quarter is one endless run of an invulnerable pair. A run is stuck if for ten minutes nobody
reaches a new room.
Resident memory is sampled each minute of play. It is flat if the median of the last eighth of the
time is under 10 MB above that of the second eighth, and under 3 MB for the mods' worker.
"""

import gc
import itertools
import sys
import time

import psutil
from footprint import Footprint
from timing import judge, run

from support.mods import EXAMPLES
from torchfall.lua.choices import Choice
from torchfall.lua.mods import watched_mods
from torchfall.simulation import Simulation
from torchfall_dungeon.crawl import ENDLESS

MINUTE = 3600
STUCK_TICKS = 10 * MINUTE
ROTA = (
    {"players": 1},
    {"players": 2, "difficulty": "easy"},
    {"players": 2, "mode": "siege:siege"},
    {"players": 4},
    {"players": 1, "difficulty": "hard"},
    {"players": 4, "mode": "siege:siege"},
    {"players": 3, "difficulty": "hard"},
)


class Evening:
    def __init__(self, mods):
        self.mods, self.ticks, self.stuck, self.faults = mods, 0, 0, []
        self.footprints = (
            Footprint("the game", psutil.Process(), 10),
            Footprint("the worker", psutil.Process(mods.shared.worker.process.pid), 3),
        )

    def play(self, seed, until, **options):
        self.mods.update(None)
        simulation = Simulation(self.mods, seed, **options)
        gc.collect()  # as the server's loop does when a run begins
        world, arrivals, stuck = simulation.world, {}, False
        while not (world.outcome or stuck) and self.ticks < until:
            simulation.step()
            self.ticks += 1
            arrived = arrivals.setdefault((world.floor, len(world.rooms)), world.tick)
            stuck = world.tick - arrived > STUCK_TICKS
            if self.ticks % MINUTE == 0:
                for footprint in self.footprints:
                    footprint.sample()
        faults = [*self.mods.faults, *world.faults.all]
        self.stuck, self.faults = self.stuck + stuck, self.faults + faults
        print(
            f"seed {seed}, {options}: {world.outcome or ('STUCK' if stuck else 'cut short')}"
            f" on floor {world.floor} after {world.tick / MINUTE:.1f} minutes",
            *faults,
            flush=True,
        )


def main(hours=8, first_seed=0):
    ticks, began = float(hours) * 60 * MINUTE, time.monotonic()
    seeds, rota = itertools.count(int(first_seed)), itertools.cycle(ROTA)
    with watched_mods("", dict.fromkeys(EXAMPLES, Choice(enabled=True))) as mods:
        evening, worker = Evening(mods), mods.shared.worker
        while evening.ticks < ticks * 3 / 4:
            evening.play(next(seeds), ticks * 3 / 4, **next(rota))
        while evening.ticks < ticks:
            evening.play(next(seeds), ticks, players=2, floors=ENDLESS, invulnerable=True)
        print(f"{hours} hours took {(time.monotonic() - began) / 60:.1f} minutes")
        judge("mods still running", len(mods.scripts), "mods", least=len(EXAMPLES))
        judge("the worker was replaced", mods.shared.worker is not worker, "times", under=1)
    judge("faults", len(evening.faults), "faults", under=1)
    judge("stuck runs", evening.stuck, "runs", under=1)
    for footprint in evening.footprints:
        footprint.judge()
    judge("processes left", len(psutil.Process().children(recursive=True)), "processes", under=1)


if __name__ == "__main__":
    run(lambda: main(*sys.argv[1:]))
