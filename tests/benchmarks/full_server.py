"""What a dedicated server costs when empty, and with 64 bots playing on it over loopback.

The bots are mortal, and play for two minutes. Ticks count while all of them are in a run.
"""

import json
import os
import statistics
import time

import numpy as np
import psutil
from timing import TimedServer, judge, run

from support.programs import serving

BOTS, SECONDS, IDLE_SECONDS = 64, 120, 10


def idle_share():
    with serving(os.environ["TORCHFALL_HOME"]) as server:
        process = psutil.Process(server.process.pid)
        used = sum(process.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        return (sum(process.cpu_times()[:2]) - used) / IDLE_SECONDS


def main():
    print(f"Empty: {idle_share():.2%} of a core")
    with TimedServer() as served:
        bots, sizes = served.bots(BOTS, SECONDS), []

        def is_full():
            if (world := served.world) and world.tick % 60 == 0:
                sizes.append(served.megabytes)
            return world and len(world.players) == BOTS

        ticks = served.serve(lambda: bots.poll() is not None, is_full)
        report = json.load(bots.stdout)
    times = [tick.cpu for tick in ticks if tick.note]
    print(f"{report}\n{len(times)} ticks, of {statistics.fmean(times):.1f} ms on average")
    judge("bots that stayed", report["joined"] - report["dropped"], "bots", least=BOTS)
    judge("the 99th percentile of ticks", np.percentile(times, 99), "ms of CPU", under=12)
    judge("memory", max(sizes), "MB", under=400)


if __name__ == "__main__":
    run(main)
