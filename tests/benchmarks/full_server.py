"""What a dedicated server costs when empty, and with 64 bots playing on it over loopback.

python tests/benchmarks/full_server.py
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.programs import COMMAND, running, serving
from torchfall.client.inquiries import ask_status

BOTS, SECONDS, IDLE_SECONDS = 64, 120, 20
SAMPLE_SECONDS = 5  # the span over which a server reports its ticks a second
LEAST_RATE, MOST_MEGABYTES = 59.5, 400


def cpu_share(process, seconds):
    began, used = time.monotonic(), sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return (sum(process.cpu_times()[:2]) - used) / (time.monotonic() - began)


def main(folder):
    os.environ.update(TORCHFALL_INTERFACE="127.0.0.1", TORCHFALL_HOME=folder)
    with serving(folder, "--max-players", BOTS, "--seed", 1) as server:
        process, samples = psutil.Process(server.process.pid), []
        print(f"Empty: {cpu_share(process, IDLE_SECONDS):.2%} of a core")
        command = [*COMMAND, "bots", server.written, f"--count={BOTS}", f"--seconds={SECONDS}"]
        with running([*command, "--json"], stdout=subprocess.PIPE) as bots:
            while bots.poll() is None:
                before = ask_status(server.address, "")
                share, status = cpu_share(process, SAMPLE_SECONDS), ask_status(server.address, "")
                if all(s.status.floor and s.status.players == BOTS for s in (before, status)):
                    samples.append(
                        (status.status.ticks_per_second, share, process.memory_info().rss)
                    )
            report = json.load(bots.stdout)
    rates, shares, sizes = zip(*samples, strict=True)
    print(f"{BOTS} bots: {report}")
    print(f"Ticks a second: {statistics.fmean(rates):.1f}, and {min(rates)} at worst")
    print(f"Of a core: {statistics.fmean(shares):.0%}, and {max(shares):.0%} at worst")
    print(f"Memory: {max(sizes) / 1e6:.0f} MB at most, in {len(samples)} samples")
    held = min(rates) >= LEAST_RATE and max(shares) < 1 and max(sizes) < MOST_MEGABYTES * 1e6
    return not held or (report["joined"], report["dropped"]) != (BOTS, 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        sys.exit(main(home))
