"""Kills a server again and again, and checks each time that its save loads and is young.

    python tests/benchmarks/kills.py [--kills 200] [--seed 1]

Each server is a real one, forked so as to start at once, with a client that walks about in a fight.
It resumes what the one before has left, and ticks as fast as it can, so ages are in game time.
Every second kill waits until a file is being written. Each world is then saved again, and timed.
This needs `fork`, which the game itself does not.
"""

import collections
import gc
import mmap
import os
import random
import signal
import struct
import sys
import tempfile
import time
import traceback
from pathlib import Path

import click

from torchfall.engine.floors import room_at

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.network import Table
from torchfall.content.plugins import load_content
from torchfall.engine.warmup import compile_kernels
from torchfall.lua.mods import Mods
from torchfall.saves.capture import capture
from torchfall.saves.files import SaveFolder, read_save
from torchfall.saves.restore import restore
from torchfall.server import runs

CLOCK = struct.Struct("q")
LONGEST_LIFE, PATIENCE = 1.5, 20
UNHEARD_TICKS = 8  # after each with input, or the client would be thrown out for flooding


def serve(registry, data, clock):
    table = Table(registry, data=data)
    runs.resume_if_interrupted(table.server)
    ada = table.join()
    if not table.server.run:
        table.start().open_floor(4)
        for plan in table.world.layout.plans.values():
            room_at(table.world, plan)
        table.tick()
        table.player(ada).enter(next(room for room in table.world.rooms if "waves" in room.data))
        table.player(ada).invulnerable = True
        table.tick(10)
        table.server.autosaver.wait()
    while True:
        table.tick(move_x=100 if table.world.tick % 120 < 60 else -100)
        for _ in range(UNHEARD_TICKS):
            table.tick_server()
            clock[:] = CLOCK.pack(table.world.tick)


@click.command()
@click.option("--kills", default=200)
@click.option("--seed", default=1)
def main(kills, seed):
    os.environ["TORCHFALL_INTERFACE"] = "127.0.0.1"
    registry, chance, clock = load_content(), random.Random(seed), mmap.mmap(-1, CLOCK.size)
    compile_kernels()
    gc.freeze()  # as a server does
    ages, costs, found = [], [], collections.Counter()
    with tempfile.TemporaryDirectory() as data:
        folder = SaveFolder(Path(data))
        for kill in range(kills):
            clock[:] = bytes(CLOCK.size)
            if not (child := os.fork()):
                try:
                    serve(registry, Path(data), clock)
                finally:
                    traceback.print_exc()
                    os._exit(1)
            deadline = time.monotonic() + PATIENCE
            while not CLOCK.unpack(clock)[0]:
                assert time.monotonic() < deadline, "the server has not resumed"
                time.sleep(0.001)
            old = set(folder.path.glob("*.part"))
            time.sleep(0 if kill % 2 else chance.uniform(0, LONGEST_LIFE))
            while (
                kill % 2
                and time.monotonic() < deadline
                and not set(folder.path.glob("*.part")) - old
            ):
                time.sleep(0.0002)
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            found["during a write"] += bool(set(folder.path.glob("*.part")) - old)
            (path,), (tick,) = folder.files(), CLOCK.unpack(clock)
            world = restore(save := read_save(path), Mods(registry))
            ages.append((tick - world.tick) / 60)
            began = time.thread_time()
            capture(world, save.header.run_info, [])
            costs.append(time.thread_time() - began)
        size, count = path.stat().st_size, len(world.population.by_id)
    print(f"{kills} kills, {found['during a write']} during a write: every save loads")
    print(f"The oldest is {max(ages):.1f} s old")
    costs.sort()
    print(
        f"A save of {count} entities is {size / 1000:.0f} kB, and takes a tick"
        f" {costs[len(costs) // 2] * 1000:.1f} ms of CPU; at worst {costs[-1] * 1000:.1f}"
    )
    sys.exit(max(ages) > 60)


if __name__ == "__main__":
    main()
