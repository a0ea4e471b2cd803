"""What recording costs a tick, how large a replay is, and how long a seek takes.

The cost is the CPU of all the recorder's calls and of its thread, in a fight of four bots with 25
relics each, as a share of the rest of the server's ticks. The size is that of 25 minutes of a solo
bot that cannot die, less the assets. The seeks are to random moments of that replay.
"""

import contextlib
import os
import random
import statistics
import time
from pathlib import Path

from ordinary_fight import SECONDS, play
from timing import TimedServer, judge, run

from torchfall.content.plugins import load_content
from torchfall.lua.mods import Mods
from torchfall.replays.playback import Playback
from torchfall.replays.reader import Replay
from torchfall.replays.writer import ReplayWriter
from torchfall.server.recorder import RunRecorder
from torchfall.simulation import Simulation

SOLO_TICKS, SEEKS, FIRST_TICKS = 25 * 60 * 60, 200, 600


def cost():
    """The first seconds, in which the thread stores the assets, are left out."""
    spent, threads, ticks = [0.0], [], set()

    def timed(call):
        def wrapper(self, *arguments):
            began = time.thread_time()
            call(self, *arguments)
            writer = getattr(self, "writer", self)
            if writer.tick > FIRST_TICKS:
                spent[0] += time.thread_time() - began
                if writer.tick not in ticks and writer.tick % 60 == 0:
                    threads.append(writer._thread.submit(time.thread_time))
                ticks.add(writer.tick)

        return wrapper

    for kind, name in (
        (RunRecorder, "before_sending"),
        (RunRecorder, "after_sending"),
        (ReplayWriter, "add"),
    ):
        setattr(kind, name, timed(getattr(kind, name)))
    with TimedServer(record=True) as served:
        served.bots(4, 2 * SECONDS)
        tick = statistics.fmean(play(served))
    calls = 1000 * spent[0] / len(ticks)
    thread = 1000 * (threads[-1].result() - threads[0].result()) / len(ticks)
    print(f"Of a tick of {tick:.2f} ms, {calls:.3f} ms; and {thread:.3f} ms on the thread")
    judge("recording", 100 * (calls + thread) / (tick - calls), "% of a tick", under=5)


def size_and_seeks():
    path = Path(os.environ["TORCHFALL_HOME"], "solo.replay")
    simulation = Simulation(Mods(load_content()), 1, floors=8, invulnerable=True)
    recorder = simulation.record(path.open("xb"))
    assert simulation.run(SOLO_TICKS).ticks == SOLO_TICKS
    recorder.close()
    recorder.writer.wait()
    began = time.perf_counter()
    with contextlib.closing(Replay(path)) as replay:
        playback, times, dice = Playback(replay, path.with_name("cache")), [], random.Random(1)
        print(f"Opened in {time.perf_counter() - began:.2f} s")
        assets = sum(each.length for each in replay.assets.values())
        for _ in range(SEEKS):
            began = time.perf_counter()
            playback.seek(dice.randrange(SOLO_TICKS))
            times.append(time.perf_counter() - began)
    print(f"Assets: {assets / 1e6:.1f} MB. A mean seek: {statistics.fmean(times):.3f} s")
    judge("25 minutes", (path.stat().st_size - assets) / 1e6, "MB", under=10)
    judge("the longest seek", max(times), "s", under=0.3)


def main():
    size_and_seeks()
    cost()


if __name__ == "__main__":
    run(main)
