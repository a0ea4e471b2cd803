"""What each of four clients is sent in fights, and how play feels over a bad link.

python tests/benchmarks/traffic.py
"""

import os
import statistics
import sys
import time
from pathlib import Path

import numpy as np

from torchfall.engine.floors import room_at

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.lossy import walk
from support.network import Table
from torchfall.bots.network import NetworkBot
from torchfall.content.plugins import load_content
from torchfall.engine.warmup import compile_kernels

MOST_BYTES, MOST_PIXELS = 20_000, 1
LONGEST_FIGHT, WALK_SECONDS = 20, 120


def fights(registry):
    """Bytes of UDP payload to each client, for each second of a fight and a boss on each floor."""
    with Table(registry) as table:
        bots = [NetworkBot(table.join(f"Bot {number}"), number) for number in range(4)]
        world, due = table.start(), time.monotonic()
        for floor, room_type in ((n, kind) for n in (1, 2, 3) for kind in ("fight", "exit")):
            if floor != world.floor:
                world.open_floor(floor)
                table.tick(2)
            room = room_at(
                world, next(p for p in world.layout.plans.values() if p.type == room_type)
            )
            for player in world.players:
                player.invulnerable = True
                player.enter(room, *room.doors[0].point(2))
            for _ in range(LONGEST_FIGHT):
                before = [bot.client.link.bytes_in for bot in bots]
                for _ in range(60):
                    time.sleep(max(0, (due := due + 1 / 60) - time.monotonic()))
                    table.tick_server()
                    for bot in bots:
                        bot.tick(time.monotonic(), may_start=False)
                if not room.locked:
                    break
                yield from (
                    b.client.link.bytes_in - was for b, was in zip(bots, before, strict=True)
                )


def main():
    os.environ["TORCHFALL_INTERFACE"] = "127.0.0.1"
    compile_kernels()
    seconds = list(fights(registry := load_content()))
    print(
        f"A four-player fight: {statistics.fmean(seconds) / 1000:.1f} kB/s down each, and"
        f" {max(seconds) / 1000:.1f} in the worst of {len(seconds) // 4} seconds"
    )
    result = walk(registry, WALK_SECONDS)
    correction = np.percentile(result.corrections, 99)
    print(
        f"A bad link, which lost {result.lost:.1%}: {result.late_steps} late steps; corrections"
        f" {correction:.2f} px at the 99th percentile of {len(result.corrections)}, and"
        f" {max(result.corrections):.2f} at most; {result.pressed} presses each of dash and attack"
        f" gave {result.outcomes}"
    )
    exact = set(result.outcomes) == {result.pressed} and not result.late_steps
    return max(seconds) > MOST_BYTES or correction >= MOST_PIXELS or not exact


if __name__ == "__main__":
    sys.exit(main())
