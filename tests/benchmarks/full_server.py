"""What a dedicated server costs when empty, and with 128 players on it over loopback.

    python tests/benchmarks/full_server.py [PLAYERS] [SECONDS] [RELICS]

Each has 18 relics, as a winner does, and attacks without a pause: see `crowds.py`. They fight the
crawl's waves for their number, first all in one room, and then spread over the rooms of a floor.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
from crowds import EndlessFights
from timing import TimedServer, judge, run

from support.programs import running, serving

SETTLING_TICKS, IDLE_SECONDS = 180, 10


def idle_share():
    with serving(os.environ["TORCHFALL_HOME"]) as server:
        process = psutil.Process(server.process.pid)
        used = sum(process.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        return (sum(process.cpu_times()[:2]) - used) / IDLE_SECONDS


def crowd(count, seconds, rooms, relics):
    arguments = Path(__file__).with_name("crowds.py"), count, seconds
    with TimedServer(max_players=count) as served:
        command = [sys.executable, *map(str, (arguments[0], *served.address, *arguments[1:]))]
        clients = served.enter_context(running(command, stdout=subprocess.PIPE))
        sizes, fights, began = [], None, 0

        def is_full():
            nonlocal fights, began
            if not ((world := served.world) and len(world.players) == count):
                return False
            if not fights:
                fights, began = EndlessFights(world, rooms, relics), world.tick
            if world.tick % 30 == 0:
                fights.keep_up()
                sizes.append(served.megabytes)
            return world.tick > began + SETTLING_TICKS

        ticks = served.serve(lambda: clients.poll() is not None, is_full)
        report = json.load(clients.stdout)
    times, where = [tick.cpu for tick in ticks if tick.note], f"in {len(fights.rooms)} rooms"
    print(f"{len(times)} ticks {where}, of {statistics.fmean(times):.1f} ms on average")
    judge("players that stayed", report["stayed"], "players", least=count)
    judge("inputs from each", report["inputs"], "a second", least=59)
    judge(f"the 99th percentile of ticks {where}", np.percentile(times, 99), "ms of CPU", under=12)
    judge("sent to each", statistics.fmean(report["rates"]) / 1000, "kB/s", under=30)
    judge("memory", max(sizes), "MB", under=400)


def main(count=128, seconds=60, relics=18):
    for rooms in (1, 8):
        crowd(int(count), seconds, rooms, int(relics))
    print(f"Empty: {idle_share():.2%} of a core")


if __name__ == "__main__":
    run(lambda: main(*sys.argv[1:]))
